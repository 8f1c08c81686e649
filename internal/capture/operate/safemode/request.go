package safemode

import (
	"bytes"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
)

const verbs = `delete|del|destroy|remove|purge|wipe|erase|truncate|revoke|deactivate|` + lexicon.LogOut + `|shutdown|impersonate|sakujo|taikai`

var (
	// /delete_item.php and /itemDelete, but not /how-to-delete-a-branch.
	riskySegment = regexp.MustCompile(`^((` + verbs + `)( \S+){0,2}|(\S+ ){1,2}(` + verbs + `)|(reset|clear|flush|drop)( (all|db|data|database|demo|cache))?|(pay|purchase|export)( (csv|all|now))?)$`)
	// These name a page elsewhere, but after a record's id they act on it.
	transition = regexp.MustCompile(`^(toggle|(un)?(archive|publish|lock|block|follow|like|star|pin)|approve|reject|cancel|close|complete|done|disable|enable|activate|suspend|ban|restore|refund|ship|resend|duplicate|clone|mark)( \S+)?$`)
	verbFirst  = regexp.MustCompile(`/\d+/?$`)
	actionKey  = regexp.MustCompile(`(?i)^(_?(action|method)|act|a|do|mode|cmd|command|op|operation|task|intent|func|r|route)$`)
)

func address(raw string) string {
	u, err := weburl.Absolute(raw)
	if err != nil {
		return ""
	}
	return URL(u)
}

// URL judges an address that would be asked for.
func URL(u *url.URL) string {
	const reason = "its address looks as if it logs out, deletes or changes something"
	if lexicon.ChangesState(u) {
		return reason
	}
	fragment := ""
	if weburl.IsHashRoute(u) {
		fragment, _, _ = strings.Cut(u.Fragment, "?")
	}
	query := u.Query()
	// /toggle/3 names its record after the verb, as /archive/2024 names a year.
	ofRecord := query.Has("id") || verbFirst.MatchString(u.Path) && !strings.Contains(u.Path, "/archive/")
	segments := strings.Split(u.Path+"/"+fragment, "/")
	for key, values := range query {
		if actionKey.MatchString(key) {
			segments = append(segments, strings.Split(values[0], "/")...)
		} else if key == "del" || key == "toggle" {
			return reason
		}
	}
	for _, segment := range segments {
		ext := path.Ext(segment)
		said := spaced(strings.TrimSuffix(segment, ext))
		static := strings.HasPrefix(ext, ".htm") && u.RawQuery == ""
		if !static && riskySegment.MatchString(said) || ofRecord && transition.MatchString(said) {
			return reason
		}
		ofRecord = ofRecord || weburl.Placeholder(segment) != ""
	}
	return ""
}

var (
	// The operation that a form, JSON-RPC or GraphQL body names.
	operation = regexp.MustCompile(`(?i)(?:^|&|"|name=")(?:_?method|_?action|act|do|mode|cmd|command|op|operation(?:Name)?|intent)(?:=|"\s*:\s*"|"\r\n\r\n)([\w./-]+)`)
	mutation  = regexp.MustCompile(`\bmutation\b[^{]*\{(?:\s|\\[nrt])*(?:\w+\s*:\s*)?(\w+)`)
	graphQL   = regexp.MustCompile(`"query"\s*:\s*"(\s|\\n)*(query\b|\{|fragment\b)`)
	riskyCall = regexp.MustCompile(`\b(` + verbs + `|reset)\b`)
	reading   = regexp.MustCompile(`^(get|list|search|query|find|fetch|load|count|filter)\b|\b(search|query|find|refresh)$|^(csrf( \w+)?|refresh token|whoami)$`)
	ownData   = regexp.MustCompile(`(?i)/(me|self|my[-_]?(account|profile)|profile|account|current[-_]?user|(change|update)[-_]?(password|email)|password([-_]?change)?)(/(edit|update|password|email|settings))?(\.\w+)?/?$`)
	ownCall   = regexp.MustCompile(`\b(update|change|set|edit) (my |own |current )?(me|profile|account|password|viewer)\b`)
)

func operations(body []byte) (names []string) {
	for _, pattern := range []*regexp.Regexp{operation, mutation} {
		for _, m := range pattern.FindAllSubmatch(body, -1) {
			names = append(names, spaced(string(m[1])))
		}
	}
	return names
}

// IsWrite reports whether a request may change something. Many apps read by POST.
func IsWrite(method string, u *url.URL, body []byte) bool {
	switch {
	case method == http.MethodGet || method == http.MethodHead:
		return false
	case method != http.MethodPost || mutation.Match(body):
		return true
	case graphQL.Match(body) || bytes.Contains(body, []byte("grant_type=refresh_token")):
		return false
	}
	if len(bytes.Trim(body, "{} ")) == 0 && path.Base(u.Path) == "me" {
		return false
	}
	if named := operations(body); len(named) > 0 {
		for _, name := range named {
			if !reading.MatchString(name) {
				return true
			}
		}
		return false
	}
	return !reading.MatchString(spaced(path.Base(u.Path)))
}

// Request judges what the page is about to send, whatever its button said.
func Request(method string, u *url.URL, header http.Header, body []byte, loggedIn bool) string {
	if method == http.MethodDelete || strings.EqualFold(header.Get("X-Http-Method-Override"), http.MethodDelete) {
		return "it is a DELETE request"
	}
	write := IsWrite(method, u, body)
	for _, name := range operations(body) {
		if riskyCall.MatchString(name) {
			return `its body asks to "` + name + `"`
		}
		if loggedIn && write && ownCall.MatchString(name) {
			return changesAccount
		}
	}
	if loggedIn && write && ownData.MatchString(u.Path) {
		return changesAccount
	}
	return URL(u)
}
