package script

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

var (
	methods = []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodHead}
	// fetchers are functions that take an address and options, and send a GET unless those say otherwise.
	fetchers = map[string]Use{
		"fetch": Fetched, "getJSON": Fetched, "ajax": Fetched, "$fetch": Requested, "ofetch": Requested, "useFetch": Requested,
		"useLazyFetch": Requested, "useSWR": Requested, "axios": Requested, "ky": Requested,
	}
	// comparisons test an address, or go to it.
	comparisons = []string{"startsWith", "endsWith", "includes", "indexOf", "match", "test", "replace", "split", "push", "navigate", "redirect"}
	linkKeys    = []string{"href", "src", "to", "link"}
)

// methodOf is the HTTP method that text names in any letter case, or "".
func methodOf(text string) string {
	if len(text) > len(http.MethodDelete) {
		return ""
	}
	if text = strings.ToUpper(text); slices.Contains(methods, text) {
		return text
	}
	return ""
}

func (r *reader) readCall(call *js.CallExpr) {
	first, second := argument(&call.Args, 0), argument(&call.Args, 1)
	if first == nil {
		return
	}
	name, options := calleeName(call.X), r.object(second)
	stated := methodOf(stringOf(member(options, "method", "type")))
	switch named := methodOf(strings.TrimPrefix(name, "$")); {
	case methodOf(stringOf(first)) != "" && second != nil: // xhr.open("GET", address) and its wrappers
		use := Requested
		if name == "open" {
			use = Fetched
		}
		r.mention(second, Mention{Use: use, Method: methodOf(stringOf(first))})
	case named != "":
		m := Mention{Use: Requested, Method: named}
		if named != http.MethodGet && named != http.MethodHead {
			m.Body = r.bodyOf(cmp.Or(member(options, "json", "data"), sentIn(options), withoutSettings(options)))
		}
		r.mention(first, m)
	case name == "sendBeacon":
		r.mention(first, Mention{Use: Fetched, Method: http.MethodPost})
	case fetchers[name] != "" || stated != "":
		if stated == "" && (second == nil || name == "getJSON" || name == "useSWR" || leavesMethodOut(options)) {
			stated = http.MethodGet
		}
		r.mention(first, Mention{Use: cmp.Or(fetchers[name], Requested), Method: stated, Body: r.bodyOf(cmp.Or(sentIn(options), member(options, "json", "data")))})
		if leavesMethodOut(first) {
			r.mention(member(first, "url"), Mention{Use: cmp.Or(fetchers[name], Requested), Method: http.MethodGet})
		}
	case slices.Contains(comparisons, name):
		r.claimLiteral(first)
	}
}

// minified is the longest name that a minifier gives.
const minified = 2

// readAwaited reads a call of a client whose name a minifier took: await (0, a.fG)(`${base}/notifications`).
func (r *reader) readAwaited(call *js.CallExpr) {
	if len(calleeName(call.X)) <= minified {
		r.mentionUnderBase(argument(&call.Args, 0))
	}
}

// mentionUnderBase takes only an address with a computed start, since a bare path may as well be a page's.
func (r *reader) mentionUnderBase(e js.IExpr) {
	if list := r.addresses(e); len(list) > 0 && !slices.ContainsFunc(list, func(m Mention) bool { return m.Base == "" }) {
		r.mention(e, Mention{Use: Requested})
	}
}

// leavesMethodOut reports whether options is a literal that surely names no method.
func leavesMethodOut(options js.IExpr) bool {
	o, ok := options.(*js.ObjectExpr)
	return ok && member(o, "method", "type") == nil && !slices.ContainsFunc(o.List, func(p js.Property) bool { return p.Spread })
}

// sentIn returns what the body option holds, or what it turns into JSON.
func sentIn(options js.IExpr) js.IExpr {
	body := member(options, "body")
	if call, ok := body.(*js.CallExpr); ok && calleeName(call.X) == "stringify" {
		return argument(&call.Args, 0)
	}
	if _, ok := body.(*js.ObjectExpr); ok {
		return body
	}
	return nil
}

// withoutSettings returns the second argument of client.post, unless it is the client's settings and not the data.
func withoutSettings(e js.IExpr) js.IExpr {
	if member(e, "headers", "params", "signal", "credentials", "withCredentials", "searchParams") != nil {
		return nil
	}
	return e
}

func (r *reader) readConstructor(n *js.NewExpr) {
	switch name := calleeName(n.X); {
	case strings.HasSuffix(name, "WebSocket"):
		r.mention(argument(n.Args, 0), Mention{Use: Socket, Method: http.MethodGet})
	case strings.HasSuffix(name, "EventSource"):
		r.mention(argument(n.Args, 0), Mention{Use: Events, Method: http.MethodGet})
	case name == "Request":
		r.mention(argument(n.Args, 0), Mention{Use: Fetched, Method: methodOf(stringOf(member(argument(n.Args, 1), "method")))})
	}
}

// readOptions reads {url, method}, a client's base, and the properties of a link.
func (r *reader) readOptions(o *js.ObjectExpr) {
	if method := methodOf(stringOf(member(o, "method", "type"))); method != "" {
		m := Mention{Use: Requested, Method: method}
		if method != http.MethodGet {
			m.Body = r.bodyOf(cmp.Or(sentIn(o), member(o, "data")))
		}
		r.mention(member(o, "url", "path", "endpoint"), m)
	} else if member(o, "title", "name", "label", "text") == nil { // those are a link's
		r.mentionUnderBase(member(o, "url"))
	}
	for _, m := range r.addresses(member(o, "baseURL", "baseUrl", "prefixUrl")) {
		r.claimed[m.Path] = true
		if !strings.Contains(m.Path, "{") {
			r.Bases = append(r.Bases, m.Origin+strings.TrimSuffix(m.Path, "/"))
		}
	}
	r.mention(member(o, linkKeys...), Mention{Use: Linked, Method: http.MethodGet})
}

// bodyOf gives the keys of an object literal, and the types of those that are literals too.
func (r *reader) bodyOf(e js.IExpr) *blueprint.Shape {
	o, ok := r.object(e).(*js.ObjectExpr)
	if !ok {
		return nil
	}
	s := &blueprint.Shape{Type: blueprint.TypeObject}
	for _, p := range o.List {
		if key := keyOf(p); identifier.MatchString(key) && s.Field(key) == nil {
			s.Fields = append(s.Fields, &blueprint.Member{Key: key, Shape: blueprint.Shape{Type: typeOf(p.Value)}})
		}
	}
	if s.Fields == nil {
		return nil
	}
	return s
}

func typeOf(e js.IExpr) blueprint.Type {
	switch n := e.(type) {
	case *js.ObjectExpr:
		return blueprint.TypeObject
	case *js.ArrayExpr:
		return blueprint.TypeArray
	case *js.TemplateExpr:
		return blueprint.TypeString
	case *js.UnaryExpr:
		if n.Op == js.NotToken {
			return blueprint.TypeBoolean
		}
	case *js.LiteralExpr:
		switch {
		case n.TokenType == js.StringToken:
			return blueprint.TypeString
		case n.TokenType == js.TrueToken || n.TokenType == js.FalseToken:
			return blueprint.TypeBoolean
		case js.IsNumeric(n.TokenType):
			return blueprint.TypeNumber
		}
	}
	return blueprint.TypeUnknown
}
