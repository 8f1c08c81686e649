package mockapi

import (
	"net/http"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/emit/madeup"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

const request = tsx.Code("request")

var totals = naming.NewSet("total count totalcount totalitems totalresults")

func store(name string, args ...tsx.Expr) tsx.Expr {
	return tsx.Call{Func: tsx.Ref{Name: name, From: "~/api/mock/store"}, Args: args}
}

// answerer writes the mock's function for one endpoint.
type answerer struct {
	*Mock
	e *endpoint
	// reads is true once the function needs its request, and changed once it has applied the change that was asked for.
	reads, changed bool
}

// answerOf returns the mock's function, or nil if it would do nothing.
func (m *Mock) answerOf(e *endpoint) *declaration {
	a := &answerer{Mock: m, e: e}
	var result tsx.Expr
	if e.answer != nil {
		result = a.value(e.answer, api.Noun(e.Endpoint))
	} else if m.resultOf(e) == tsx.Expr(tsx.Code("string")) {
		result = tsx.String("A made-up answer.")
	}
	var statements []tsx.Expr
	if lists := m.collectionsOf(naming.Entity(api.Noun(e.Endpoint))); !a.changed && len(lists) > 0 {
		if change := a.change(lists); change != nil {
			statements = append(statements, change)
		}
	}
	if result != nil {
		statements = append(statements, tsx.Return{Value: result})
	} else if statements == nil {
		return nil
	}
	return &declaration{e.name, e.group, func(f *tsx.File) {
		var params []tsx.Field
		if a.reads {
			params = []tsx.Field{{Name: string(request), Type: tsx.Ref{Name: "MockRequest", From: "~/api/request", Type: true}}}
		}
		kind := m.resultOf(e)
		if result == nil {
			kind = tsx.Code("void")
		}
		f.Function(e.name, params, kind, statements...)
	}}
}

// value makes up an envelope, and takes the records in it from their lists.
func (a *answerer) value(s *blueprint.Shape, key string) tsx.Expr {
	s = a.typeShape(s)
	if items := itemsOf(s); items != nil {
		c := a.collectionOf(items)
		if isMap(s) {
			return store("keyed", c.ref(), tsx.String(c.idKey()))
		}
		if a.e.query == nil {
			return c.ref()
		}
		a.reads = true
		return store("select", c.ref(), request)
	}
	if s.Entity != "" {
		return a.record(a.collectionOf(s))
	}
	if len(s.Fields) == 0 || isMap(s) {
		return literal(madeup.Value(s, madeup.Place{Key: key}))
	}
	object := tsx.Object{}
	list := slices.IndexFunc(s.Fields, func(m *blueprint.Member) bool { return itemsOf(&m.Shape) != nil })
	for _, m := range s.Fields {
		switch {
		case m.Key == blueprint.AnyKey || m.Optional && strings.HasPrefix(m.Key, "error"):
		case list >= 0 && m.Type == blueprint.TypeInteger && (totals.Has(m.Key) || naming.Fold(m.Key) == naming.Fold(s.Fields[list].Key)+"count"):
			length := a.collectionOf(itemsOf(&s.Fields[list].Shape)).ref()
			length.After = ".length"
			object = append(object, tsx.Property{Key: m.Key, Value: length})
		default:
			object = append(object, tsx.Property{Key: m.Key, Value: a.value(&m.Shape, m.Key)})
		}
	}
	return object
}

// lookup returns the field that the path's last parameter picks a record by, and its value. It is nil unless the path ends in one.
func (a *answerer) lookup(c *collection) []tsx.Expr {
	params := a.e.pathParameters()
	last := a.e.Path[strings.LastIndexByte(strings.TrimSuffix(a.e.Path, "/"), '/')+1:]
	if len(params) == 0 || !strings.HasPrefix(last, "{") {
		return nil
	}
	p, key := params[len(params)-1], c.idKey()
	for _, m := range c.Shape.Fields {
		if naming.Fold(m.Key) == naming.Fold(p.Name) {
			key = m.Key
		}
	}
	a.reads = true
	return []tsx.Expr{tsx.String(key), request + ".params" + tsx.Code(access(p.Name, false))}
}

func (a *answerer) record(c *collection) tsx.Expr {
	lists := a.collectionsOf(c.Shape.Entity)
	lists = slices.Insert(slices.DeleteFunc(lists, func(other *collection) bool { return other == c }), 0, c)
	if a.e.Method != http.MethodDelete && !a.changed {
		if change := a.change(lists); change != nil {
			return change
		}
	}
	return store("pick", append([]tsx.Expr{c.ref()}, a.lookup(c)...)...)
}

// change returns the call that does what the endpoint's method asks of the lists, or nil.
func (a *answerer) change(lists []*collection) tsx.Expr {
	if a.e.Protocol != blueprint.REST || a.e.Method == http.MethodGet {
		return nil
	}
	var refs []tsx.Expr
	for _, c := range lists {
		refs = append(refs, c.ref())
	}
	var call tsx.Expr
	switch lookup := a.lookup(lists[0]); {
	case a.e.Method == http.MethodPost && lookup == nil && strings.HasPrefix(a.e.Name, "create"):
		call = store("insert", slices.Concat([]tsx.Expr{request, tsx.String(lists[0].idKey())}, refs)...)
	case lookup == nil:
		return nil
	case a.e.Method == http.MethodDelete:
		call = store("remove", slices.Concat(lookup, refs)...)
	default:
		call = store("update", slices.Concat([]tsx.Expr{request}, lookup, refs)...)
	}
	a.reads, a.changed = true, true
	return call
}

// access reads a member: .name, or ["a name"].
func access(key string, maybeAbsent bool) string {
	dot := ""
	if maybeAbsent {
		dot = "?."
	}
	if written := tsx.PropertyKey(key); written != key {
		return dot + "[" + written + "]"
	}
	return strings.TrimSuffix(dot, ".") + "." + key
}
