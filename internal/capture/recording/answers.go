package recording

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// keys find a request's answer: exactly, without what differs each time, and by its path alone.
type keys struct{ exact, loose, path string }

func keysOf(method string, u *url.URL, body []byte) keys {
	path := weburl.Origin(u) + u.EscapedPath()
	return keys{
		snapshot.Key(method, u.String(), body),
		snapshot.Key(method, "~"+path+"?"+steadyForm(u.RawQuery), steadyBody(body)),
		snapshot.Key(method, "*"+path, nil),
	}
}

var (
	// passingName is of a value that changes with the call, the session or the browser.
	passingName = regexp.MustCompile(`(?i)^(_+|_?(t|ts|cb|r|rnd|rand|random|rsc|dc)|(no)?cache(.?bust(er)?)?|time.?stamp|now|` +
		`(request|req|trace|correlation|client).?id|tz|time.?zone|locale|dpr|.*(` + lexicon.Token + `).*)$`)
	// A cursor is named like a token, and says which page of a list is meant.
	cursorName = regexp.MustCompile(`(?i)page|next|continu|cursor`)
	idName     = regexp.MustCompile(`(?i)(id|no|number|code)$`)
	// passingValue is a time or a random number.
	passingValue = regexp.MustCompile(`^([12]\d{9}(\d{3})?(\.\d+)?|0\.\d{6,}|\d{4}-\d\d-\d\d([T ].*)?)$`)
)

func isPassing(name, value string) bool {
	byName := passingName.MatchString(name) && !cursorName.MatchString(name)
	byValue := passingValue.MatchString(value) && !idName.MatchString(name)
	return byName || byValue
}

func steadyForm(encoded string) string {
	form, err := url.ParseQuery(encoded)
	if err != nil {
		return encoded
	}
	for name, values := range form {
		if isPassing(name, values[0]) || values[0] == "" && passingValue.MatchString(name) {
			delete(form, name)
		} else if strings.HasPrefix(values[0], "{") { // GraphQL and tRPC put JSON into a query
			values[0] = string(steadyBody([]byte(values[0])))
		}
	}
	return form.Encode()
}

func steadyBody(body []byte) []byte {
	const largest = 1 << 20
	var value any
	switch {
	case len(body) == 0 || len(body) > largest:
		return body
	case jsonfile.Decode(body, "", &value) != nil:
		return []byte(steadyForm(string(body)))
	}
	steady, _ := jsonfile.Compact(steadyValue("", value)) // it holds only what JSON can
	return steady
}

func steadyValue(name string, value any) any {
	switch v := value.(type) {
	case map[string]any:
		if v["jsonrpc"] != nil {
			delete(v, "id")
		}
		for key := range v {
			v[key] = steadyValue(key, v[key])
		}
	case []any:
		for i := range v {
			v[i] = steadyValue(name, v[i])
		}
	default:
		if text, _ := jsonfile.Compact(v); isPassing(name, strings.Trim(string(text), `"`)) {
			return nil
		}
	}
	return value
}

// answers finds the exchange that answers a request.
type answers struct {
	store *snapshot.Store
	// A page and a script's call may get different answers from one URL.
	forPages, forOthers map[string]*exchange
}

// worth ranks the answers to one request. Of equal ones, the last is replayed.
func (x *exchange) worth() int {
	switch {
	case x == nil:
		return 0
	case x.succeeded() && x.lacking == "":
		return 4
	case x.succeeded():
		return 3
	case x.location != "":
		return 2
	}
	return 1
}

func (a *answers) add(x *exchange) {
	index := a.forOthers
	if x.kind.IsPage() {
		index = a.forPages
	}
	for _, key := range []string{x.keys.exact, x.keys.loose, x.keys.path} {
		if x.worth() >= index[key].worth() {
			index[key] = x
		}
	}
}

// standIn lets x answer a visit to u, unless a page was loaded from there.
func (a *answers) standIn(u *url.URL, x *exchange) {
	if key := keysOf(http.MethodGet, weburl.Page(u), nil).exact; a.forPages[key] == nil || !a.forPages[key].succeeded() {
		a.forPages[key] = x
	}
}

func (a *answers) find(req *gate.Request) *exchange {
	k := keysOf(req.Method, req.URL, req.Body)
	switch {
	case req.Kind.IsPage():
		return cmp.Or(a.forPages[k.exact], a.forPages[k.loose])
	case req.Kind == ledger.KindData && strings.Contains(req.Header.Get("Accept"), "json"):
		return cmp.Or(a.forOthers[k.exact], a.forOthers[k.loose])
	case req.Kind == ledger.KindStylesheet || req.Kind == ledger.KindScript || req.Kind == ledger.KindFont || req.Kind == ledger.KindImage:
		// Another version or size of a file is better than none, unless the query says which file is meant.
		if weburl.IsFile(req.URL) {
			return cmp.Or(a.forOthers[k.exact], a.forOthers[k.loose], a.forOthers[k.path])
		}
	}
	return cmp.Or(a.forOthers[k.exact], a.forOthers[k.loose], a.forPages[k.exact])
}

// Answer gives the recorded answer to a request. The error is an *authz.Refusal where the recording has none.
func (r *Recording) Answer(req *gate.Request) (*gate.Response, error) {
	x, why := r.find(req), "the recording has no such request"
	if x != nil && x.lacking == "" {
		return r.responseOf(x)
	} else if x != nil {
		why = x.lacking
	}
	lack := &authz.Refusal{URL: req.URL.String(), Decision: authz.Denied(authz.NotRecorded, "%s", why)}
	if resp := r.renewal(req, lack); resp != nil {
		return resp, nil
	}
	return nil, lack
}

func (a *answers) responseOf(x *exchange) (_ *gate.Response, err error) {
	resp := &gate.Response{Response: x.stored, Content: x.unscrubbed}
	if resp.Header == nil {
		if resp.Response, err = a.store.Response(x.stored.ID); err != nil {
			return nil, err
		}
	}
	if resp.Content == nil {
		resp.Content, err = a.store.Body(x.stored.Body)
	}
	return resp, err
}
