package recording

import (
	"bytes"
	"encoding/base64"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
)

var (
	passwordName = regexp.MustCompile(`(?i)passw(or)?d|passphrase|passcode|(^|[\W_])(pass|pwd?|retype)\]?$|secret|パスワード`)
	// An app keeps the user's name in a cookie, and its pages are of little use without it.
	userName = regexp.MustCompile(`(?i)(^|[\W_])(user_?(name)?|login|e?mail)\]?$`)
)

func (r *Recording) learnSecrets(e *entry, x *exchange, request http.Header, sent []byte, answer http.Header, body []byte) {
	v := r.Vault
	fields := fieldsOf(request.Get("Content-Type"), sent)
	isPassword := func(f field) bool {
		return passwordName.MatchString(f.Name) && !slices.Contains([]string{"on", "true", "false", "0", "1"}, f.Value)
	}
	for _, f := range fields {
		switch {
		case isPassword(f):
			r.addPassword(f.Value)
		case userName.MatchString(f.Name) && slices.ContainsFunc(fields, isPassword):
			v.Exempt(f.Value)
		default:
			v.AddField(f.Name, f.Value)
		}
	}
	scheme, credentials, _ := strings.Cut(request.Get("Authorization"), " ")
	if pair, err := base64.StdEncoding.DecodeString(credentials); err == nil && strings.EqualFold(scheme, "Basic") {
		_, password, _ := strings.Cut(string(pair), ":")
		r.addPassword(password)
	}
	if x.kind.IsPage() && x.isHTML && r.session.firstPage == nil {
		r.session.firstPage = body
	}
	for _, c := range slices.Concat(e.Request.Cookies, e.Response.Cookies) {
		v.AddCookie(c.Name, c.Value)
	}
	v.AddRequest(x.url, request, sent)
	v.AddResponse(answer, body)
	r.session.note(x, request, slices.ContainsFunc(fields, isPassword), body)
}

var plainWord = regexp.MustCompile(`^[a-zA-Z]{1,10}$`)

// addPassword leaves one such as "admin" alone if it is a word of the site's own, since the gaps would spell it.
func (r *Recording) addPassword(password string) {
	if plainWord.MatchString(password) && bytes.Contains(r.session.firstPage, []byte(password)) {
		r.HasPlainPassword = true
	} else {
		r.Vault.Add(password)
	}
}

// fieldsOf lists the short values of a form, or the strings of JSON, with their names.
func fieldsOf(contentType string, body []byte) (fields []field) {
	const longest = 1 << 10
	mediaType, params, _ := mime.ParseMediaType(contentType)
	var walk func(name string, value any)
	walk = func(name string, value any) {
		switch v := value.(type) {
		case string:
			fields = append(fields, field{name, v})
		case []any:
			for _, item := range v {
				walk(name, item)
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(v)) {
				walk(key, v[key])
			}
		}
	}
	var value any
	switch {
	case len(body) == 0:
	case mediaType == "multipart/form-data":
		parts := multipart.NewReader(bytes.NewReader(body), params["boundary"])
		for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
			text, _ := io.ReadAll(io.LimitReader(part, longest)) // a part that is cut still begins with its value
			fields = append(fields, field{part.FormName(), string(text)})
		}
	case jsonfile.Decode(body, "", &value) == nil:
		walk("", value)
	case mediaType == "application/x-www-form-urlencoded":
		form, _ := url.ParseQuery(string(body)) // the pairs that parse are enough
		for _, name := range slices.Sorted(maps.Keys(form)) {
			for _, text := range form[name] {
				fields = append(fields, field{name, text})
			}
		}
	}
	return fields
}
