package secret

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/ident"
)

var (
	credentialCookie = regexp.MustCompile(`(?i)login|logged|identity|cred|ticket|key|hash|sig|pass`)
	// choiceCookie remembers what the user last picked.
	choiceCookie = regexp.MustCompile(`(?i)last|current|selected|active|recent|default|workspace|project|org|team|tenant|board|store|shop|company|locale|theme`)
	slug         = regexp.MustCompile(`^[A-Za-z][a-z]{1,14}([-_]([A-Za-z][a-z]{1,14}|\d{1,4}))+$`)
)

// AddCookie keeps a cookie's value, unless it is a setting or names a record, as workspace=acme-labs
// does. Masking those would garble the pages and their addresses.
func (v *Vault) AddCookie(name, value string) {
	plain := strings.Trim(value, `"`)
	switch {
	case secretName.MatchString(name) || credentialCookie.MatchString(name):
	case slug.MatchString(plain), ident.IsID(plain) && choiceCookie.MatchString(name):
		return
	case ident.IsID(plain) && !v.doubt(plain):
		return
	}
	v.AddNamed(name, value)
}

// doubt notes an id that a cookie of no telling name holds. It is false if an address has shown that it names a record.
func (v *Vault) doubt(id string) (isSecret bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	isSecret, known := v.doubted[id]
	if !known && !v.values[id] {
		if v.doubted == nil {
			v.doubted = map[string]bool{}
		}
		v.doubted[id] = true
	}
	return isSecret || !known
}

// clearRecordIDs gives up the doubted ids that text has as a segment of a path, where no session's id stands.
func (v *Vault) clearRecordIDs(text []byte) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for id, isSecret := range v.doubted {
		if isSecret && bytes.Contains(text, []byte("/"+id)) {
			v.doubted[id], v.replacer = false, nil
			delete(v.values, id)
		}
	}
}
