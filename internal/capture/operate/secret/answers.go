package secret

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/base/ident"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
)

var (
	// credentialKey matches the end of a key, in lower case and without punctuation: smtp_password, but not password_changed_at.
	credentialKey = regexp.MustCompile(`(passw(or)?d|passphrase|passcode|pwd|secret|(^|smtp|db|user)pass|` +
		`(api|access|secret|private|signing|encryption|license|master|auth|client|ssh|deploy|stream)key(id)?|` +
		`(recovery|backup|scratch|mfa|otp|totp)(code|key)|(totp|otp|mfa)seed|mnemonic|credential|connectionstring|` +
		`パスワード|シークレット|秘密鍵)s?(hash|digest|salt|encrypted|pem|value)?$`)
	keyPunctuation = strings.NewReplacer("_", "", "-", "", ".", "", " ", "")
	// knownCredential has the form of one wherever it stands: a vendor's key, or a password's hash.
	knownCredential = regexp.MustCompile(`^(([sr]k|whsec|tok|key|pat|gh[pousr]|github_pat|glpat|xox[abprs]|shpat|npm)[_-]|AKIA|SG\.)[\w.-]{16,}$|` +
		`^(\$(2[abxy]|argon2\w+|scrypt|[56P])|pbkdf2_\w+)\$\S{16,}$`)
	passwordInURL = regexp.MustCompile(`://[^\s/?#@:"'<>]*:([^\s/?#"'<>]+)@`)
	sentence      = regexp.MustCompile(`^\p{Lu}.*\pL{2} \pL{2}|[^\x00-\x7f]|^\p{Lu}\p{Ll}+[:.?!…]*$|^[*x.-]+$|^(/|https?:|\{|\$\{)`)
)

// addCredentials keeps the passwords and keys that an answer in JSON holds as data, as a page of settings does.
func (v *Vault) addCredentials(body []byte) {
	d := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	// isSecret says, for each level that is open, whether its latest key names a credential. A list inherits its key.
	isSecret := []bool{false}
	for token, err := d.ReadToken(); err == nil; token, err = d.ReadToken() {
		last := len(isSecret) - 1
		switch token.Kind() {
		case '{', '[':
			isSecret = append(isSecret, isSecret[last])
		case '}', ']':
			isSecret = isSecret[:last]
		case '"':
			if holder, read := d.StackIndex(d.StackDepth()); holder == '{' && read%2 == 1 {
				isSecret[last] = namesCredential(token.String())
			} else {
				v.addValue(token.String(), isSecret[last])
			}
		}
	}
}

// keyHints spare most keys the pattern.
var keyHints = []string{"pass", "pwd", "secret", "key", "code", "seed", "mnemonic", "credential", "connection", "パス", "シーク", "鍵"}

func namesCredential(key string) bool {
	key = strings.ToLower(key)
	return slices.ContainsFunc(keyHints, func(hint string) bool { return strings.Contains(key, hint) }) && credentialKey.MatchString(keyPunctuation.Replace(key))
}

func (v *Vault) addValue(text string, underSecretKey bool) {
	if len(text) < shortest {
		return
	}
	if strings.Contains(text, "@") {
		if m := passwordInURL.FindStringSubmatch(text); m != nil {
			v.Add(m[0][len("://") : len(m[0])-len("@")]) // with the user's name, since a weak password alone may be any word
		}
	}
	isKeyBlock := strings.HasPrefix(text, "-----") && (underSecretKey || strings.Contains(text, "PRIVATE KEY"))
	isKnown := knownCredential.MatchString(text) && ident.MayBeToken(text)
	if isKeyBlock || isKnown || underSecretKey && !isCaption(text) && !v.isPublic(text) {
		v.Add(text)
	}
	if isKeyBlock { // a page may break its lines anew
		for line := range strings.FieldsSeq(text) {
			if ident.MayBeToken(line) && !strings.Contains(line, "---") {
				v.Add(line)
			}
		}
	}
}

// isCaption tells "password": "Enter your password", as translations and schemas have it, from a password.
func isCaption(text string) bool {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" _.-", r) })
	isPlain := !strings.ContainsAny(text, "0123456789") && !slices.ContainsFunc(words, func(word string) bool { return !lexicon.IsCommon(word) })
	return isPlain || sentence.MatchString(text)
}
