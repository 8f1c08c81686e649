// Package secret learns the passwords, cookie values and tokens of a session as
// they pass by, and masks them in all that is written.
package secret

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/base/ident"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
)

// Mask stands in for a secret.
const Mask = ident.Redacted

// Vault is safe for use by several goroutines. Its zero value is ready.
type Vault struct {
	mu       sync.Mutex
	values   map[string]bool
	replacer *strings.Replacer
	// short are secrets so short that they also occur inside other words.
	short []*regexp.Regexp
	// public is the user's name, which some apps also keep in a cookie.
	public string
	// doubted holds the ids in cookies that may also name a record, and whether each still counts as a secret.
	doubted map[string]bool
}

const (
	names = `[\w.-]*(?:` + lexicon.Token + `|secret|passw(?:or)?d|api[-_]?key|access[-_]?key|sess(?:ion)?[-_]?(?:id|key)|signature|jwt)[\w.-]*`
	// quote is one as it stands, or as a string or an attribute escapes it.
	quote = `(?:\\*["']|&quot;|&#0?34;|&#x22;|\\u0022)`
	// shortest is the length from which a secret is masked inside longer words too.
	shortest = 6
	longest  = 8 << 10
)

var (
	secretName = regexp.MustCompile(`(?i)^(` + names + `|.*(sess|auth|sid\b|remember).*)$`)
	parameter  = regexp.MustCompile(`(?i)((?:[?&;]|%3F|%26)(?:` + names + `|pass|pwd?)(?:=|%3D))[^&#\s"'<>]+|((?:[?&;]|%3F|%26)(?:sid|session|sig|auth)(?:=|%3D))[^&#\s"'<>]{10,}`)
	webToken   = regexp.MustCompile(`eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*`)
	// A name and its value, in JSON, a script or an attribute.
	assigned = regexp.MustCompile(`(?i)^([\w.-]*)` + quote + `?\s*[:=]\s*` + quote + `([\w.~+/=%:|$-]{8,})` + quote)
	keyword  = regexp.MustCompile(`token|csrf|xsrf|nonce|secret|api_?key|session_?id|sesskey|jwt`)
	carrier  = regexp.MustCompile(`(?i)<(?:meta|input)\s[^>]*>`)
	named    = regexp.MustCompile(`(?i)\sname=["']?[\w.-]*(` + lexicon.Token + `)`)
	// Rails and Spring also put the names of the token's field and header into meta tags.
	secretParam = regexp.MustCompile(`(?i)name=["']?_?csrf[-_](param|header)`)
	content     = regexp.MustCompile(`(?i)\s(?:content|value)=["']?([^"'\s>]+)`)
	// Settings such as "dark" and "Asia/Tokyo", and addresses, are the app's own words.
	ordinary = regexp.MustCompile(`^(/.*|https?:.*|(?i:true|false|null|undefined|deleted)|[A-Za-z]{1,15}([/_ -][A-Za-z]{1,15})?|[\d.]{1,7})$`)
	// A cookie may hold the page to go back to.
	address  = regexp.MustCompile(`^(/[^+=]*$|/.*\?|https?:)`)
	keywords = regexp.MustCompile(`^(?i:true|false|null|undefined|deleted|bearer|none)$`)
)

// Add keeps value, in the spellings that a URL gives it too.
func (v *Vault) Add(value string) {
	if value == "" || len(value) > longest {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(value) < shortest {
		v.short = append(v.short, regexp.MustCompile(`(^|[^\pL\pN])`+regexp.QuoteMeta(value)+`($|[^\pL\pN])`))
		return
	}
	if v.values == nil {
		v.values = map[string]bool{}
	}
	decoded, _ := url.PathUnescape(value)
	query := url.QueryEscape(value)
	formEncoded := strings.NewReplacer("%2A", "*", "~", "%7E").Replace(query)
	component := strings.NewReplacer("+", "%20", "%21", "!", "%27", "'", "%28", "(", "%29", ")", "%2A", "*").Replace(query)
	spellings := []string{value, decoded, query, formEncoded, component, url.PathEscape(value), strings.Join(strings.Fields(value), " ")}
	for _, spelling := range slices.Concat(spellings, escapedSpellings(value), randomParts(decoded)) {
		if len(spelling) >= shortest && !v.values[spelling] {
			v.values[spelling], v.replacer = true, nil
		}
	}
}

// AddNamed keeps the value of a token or a stored item, unless it is a plain setting.
func (v *Vault) AddNamed(name, value string) {
	value = strings.Trim(value, `"`)
	if strings.HasPrefix(value, "{") {
		v.AddBody([]byte(value))
	}
	if decoded, err := url.PathUnescape(value); err == nil && address.MatchString(decoded) || v.isPublic(value) {
		return
	}
	if len(value) >= shortest && (!ordinary.MatchString(value) || secretName.MatchString(name) && value[0] != '/' && !keywords.MatchString(value)) {
		v.Add(value)
	}
}

var secretLabel = regexp.MustCompile(`(?i)` + lexicon.Token + `|secret|api.?key|access.?key|sess(ion)?.?(id|key)|トークン|シークレット|APIキー`)

// AddField keeps the value of a field or a header if its name says that it is a secret.
func (v *Vault) AddField(name, value string) {
	if secretLabel.MatchString(name) {
		v.AddNamed(name, value)
	}
}

// AddStored keeps the tokens in an item of localStorage, where apps also keep ordinary data.
func (v *Vault) AddStored(name, value string) {
	if v.AddBody([]byte(value)); secretName.MatchString(name) {
		v.AddNamed(name, value)
	}
}

// AddHeader keeps the cookies and tokens of a request or a response.
func (v *Vault) AddHeader(h http.Header) {
	for _, cookie := range slices.Concat((&http.Request{Header: h}).Cookies(), (&http.Response{Header: h}).Cookies()) {
		v.AddCookie(cookie.Name, cookie.Value)
	}
	for name, values := range h {
		for _, value := range values {
			if name == "Authorization" {
				v.AddNamed(name, value[strings.LastIndex(value, " ")+1:])
			}
			v.AddField(name, value)
		}
	}
}

// AddBody keeps the tokens that a page or a data call hands to scripts and forms.
func (v *Vault) AddBody(body []byte) {
	lower := make([]byte, len(body)) // bytes.ToLower would move the offsets
	for i, c := range body {
		if lower[i] = c; 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	for _, at := range keyword.FindAllIndex(lower, -1) {
		if m := assigned.FindSubmatch(body[at[1]:min(at[1]+longest, len(body))]); m != nil && !lexicon.IsCommon(strings.ToLower(string(m[2]))) {
			// "tokenLabel" may be a caption, but "token" is one.
			name := "token"
			if len(m[1]) > 0 {
				name = ""
			}
			v.AddNamed(name, string(m[2]))
		}
	}
	for _, tag := range carrier.FindAll(body, -1) {
		if m := content.FindSubmatch(tag); m != nil && named.Match(tag) && !secretParam.Match(tag) {
			v.AddNamed("token", string(m[1]))
		}
	}
}

// Values returns the secrets, longest first.
func (v *Vault) Values() []string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.sorted()
}

func (v *Vault) sorted() []string {
	return slices.SortedFunc(maps.Keys(v.values), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
}

// Clean masks the secrets in text, and whatever stands in a URL's token parameter.
func (v *Vault) Clean(text string) string {
	return webToken.ReplaceAllString(Parameters(v.CleanKnown(text)), Mask)
}

// CleanKnown masks the secrets that the vault has learnt, and changes nothing else.
func (v *Vault) CleanKnown(text string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.replacer == nil {
		var pairs []string
		for _, value := range v.sorted() {
			pairs = append(pairs, value, Mask)
		}
		v.replacer = strings.NewReplacer(pairs...)
	}
	text = v.replacer.Replace(text)
	for _, word := range v.short {
		text = word.ReplaceAllString(text, "${1}"+Mask+"${2}")
	}
	return text
}

// Parameters masks only the values of token parameters, so that a URL is the same in every session.
func Parameters(text string) string {
	if !strings.ContainsAny(text, "=%") {
		return text
	}
	return parameter.ReplaceAllString(text, "${1}${2}"+Mask)
}
