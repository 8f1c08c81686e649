package secret

import (
	"bytes"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/ident"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
)

// Exempt keeps the user's name readable, though a cookie may hold it.
func (v *Vault) Exempt(username string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.public = username
}

func (v *Vault) isPublic(value string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return value == v.public
}

// AddRequest keeps the cookies, tokens and passwords that a request carries.
func (v *Vault) AddRequest(u *url.URL, h http.Header, body []byte) {
	v.AddHeader(h)
	v.addAddress(u)
	v.AddBody(body)
	if strings.HasPrefix(h.Get("Content-Type"), "application/x-www-form-urlencoded") {
		v.addParameters("?" + string(body))
	}
}

// AddResponse keeps the cookies and tokens of an answer. Give it a body only if that is a page or data.
func (v *Vault) AddResponse(h http.Header, body []byte) {
	v.AddHeader(h)
	v.addParameters(h.Get("Location"))
	if isBinary(body) {
		return
	}
	v.clearRecordIDs(body)
	v.addCredentials(body)
	v.AddBody(body)
	v.addParameters(string(body))
	for _, token := range webToken.FindAll(body, -1) {
		v.Add(string(token))
	}
}

var (
	tokenParameter = regexp.MustCompile(`(?i)[?&;](` + names + `|pass|pwd?)=([\w.~+/=%:-]+)`)
	// A cursor is named like a token, and is needed to find the next page.
	cursorName = regexp.MustCompile(`(?i)page|next|continu|cursor|sync`)
)

// addAddress keeps the tokens in a URL's path and query, and in the JSON that a query may hold.
func (v *Vault) addAddress(u *url.URL) {
	v.clearRecordIDs([]byte(u.Path))
	v.addParameters(u.String())
	var candidates []string
	for pair := range strings.SplitSeq(u.RawQuery, "&") {
		name, value, _ := strings.Cut(pair, "=")
		if plain, err := url.QueryUnescape(value); err == nil && strings.HasPrefix(plain, "{") {
			v.AddBody([]byte(plain))
		} else if !cursorName.MatchString(name) {
			candidates = append(candidates, weburl.Secrets("?"+pair)...)
		}
	}
	for _, value := range append(candidates, weburl.Secrets(u.EscapedPath())...) {
		// The id of a tenant or an invitation stands in the same places, and masking it would garble the pages.
		if kind := ident.KindOf(value); ident.MayBeToken(value) && kind != ident.UUID && kind != ident.Number {
			v.Add(value)
		}
	}
}

func (v *Vault) addParameters(text string) {
	for _, m := range tokenParameter.FindAllStringSubmatch(text, -1) {
		if !cursorName.MatchString(m[1]) {
			v.AddNamed("", m[2])
		}
	}
}

// escapedSpellings are how a page and JSON write value.
func escapedSpellings(value string) []string {
	quoted, _ := jsonfile.Compact(value) // a string always encodes
	return []string{html.EscapeString(value), html.UnescapeString(value), string(quoted[1 : len(quoted)-1])}
}

var alphanumeric = regexp.MustCompile(`[A-Za-z0-9]{16,}`)

// randomParts are the long runs of a token, which stay the same however a page escapes the signs between them.
func randomParts(value string) (parts []string) {
	if strings.HasPrefix(value, "{") { // settings in JSON hold the ids of ordinary records
		return nil
	}
	for _, run := range alphanumeric.FindAllString(value, -1) {
		if ident.MayBeToken(run) {
			parts = append(parts, run)
		}
	}
	return parts
}

func isBinary(body []byte) bool { return bytes.IndexByte(body[:min(len(body), 1024)], 0) >= 0 }

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"(\s*:)?`)

// CleanBody masks the known secrets in a file. JSON stays JSON, and a binary file stays as it is.
func (v *Vault) CleanBody(body []byte) []byte {
	if isBinary(body) {
		return body
	}
	text := string(body)
	switch cleaned := v.CleanKnown(text); {
	case cleaned == text:
		return body
	case !jsonfile.Raw(body).IsValid():
		return []byte(cleaned)
	}
	// A weak password may also be a number or a key.
	const longestKey = 20
	return jsonString.ReplaceAllFunc(body, func(literal []byte) []byte {
		end := bytes.LastIndexByte(literal, '"') + 1
		var value string
		if isKey := end < len(literal); isKey && end <= longestKey || jsonfile.Decode(literal[:end], "", &value) != nil {
			return literal
		}
		cleaned := v.CleanKnown(value)
		if cleaned == value {
			return literal
		}
		quoted, _ := jsonfile.Compact(cleaned)
		return append(quoted, literal[end:]...)
	})
}

// WasCleaned reports whether CleanBody has masked something in body.
func (*Vault) WasCleaned(body []byte) bool { return bytes.Contains(body, []byte(Mask)) }
