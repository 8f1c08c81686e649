package plan

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	apinames "github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// Operation is one route of the server.
type Operation struct {
	Kind Kind
	// Endpoint is nil for one that the original was not seen to have.
	Endpoint *blueprint.Endpoint
	// Path has {id} where it names a record, or the one that its Parent column refers to.
	Method, Path string
	Parent       *Column
	// Call is the name of an operation of GraphQL or RPC, and IDKey the variable that names the record, or the member that lists the ids.
	Call, IDKey string
	Access      Access
	Params      []Param
	// Wrappers are the keys that lead to the record in the body.
	Wrappers []string
	Status   int
	// Answer is nil where the body is empty.
	Answer *Answer
	// Identity and Password are the keys of a login's body.
	Identity, Password string
}

// Role is what a parameter of a list does.
type Role string

// The roles.
const (
	Page     Role = "page"
	Limit    Role = "limit"
	Offset   Role = "offset"
	Search   Role = "search"
	Sort     Role = "sort"
	Filter   Role = "filter"
	NotBuilt Role = "not built"
)

// Param is a parameter of a list.
type Param struct {
	Name string
	Role Role
	// Column is what a Filter compares with. FromZero is true for a Page whose first is 0.
	Column   *Column
	FromZero bool
}

// Param returns the first one with that role, or nil.
func (op *Operation) Param(role Role) *Param {
	if i := slices.IndexFunc(op.Params, func(p Param) bool { return p.Role == role }); i >= 0 {
		return &op.Params[i]
	}
	return nil
}

var (
	roleNames = map[Role]apinames.Set{
		Page:   apinames.NewSet("page pagenumber pagenum pageno currentpage current paged"),
		Limit:  apinames.NewSet("limit perpage pagesize size count first take top pagelimit"),
		Offset: apinames.NewSet("offset start skip pageoffset"),
		Search: apinames.NewSet("q query search keyword keywords term s"),
		Sort:   apinames.NewSet("sort sortby orderby ordering"),
	}
	// harmless are the parameters that do not change which records come.
	harmless = apinames.NewSet("t ts timestamp v cachebust nocache action nonce fields select expand include embed populate skiptotal format lang locale")
)

// explain gives a resource the operations of the original, and the records that their answers had.
func (p *Plan) explain(r *Resource) {
	for _, e := range p.endpoints() {
		kind, _ := meaningOf(e, r.Entity)
		if kind == Unknown {
			continue
		}
		op := &Operation{Kind: kind, Endpoint: e, Method: e.Method, Path: withID(pathFor(e, r.Entity)), Access: p.accessOf(e, kind), Status: http.StatusOK, IDKey: idsKey(e)}
		if e.Protocol != blueprint.REST {
			op.Call, op.IDKey = callName(e), idKey(e, r.Entity)
		}
		if kind == List {
			op.Params = p.paramsOf(r, e)
		}
		if !r.takesPath(op) || (kind == UpdateMany && !slices.ContainsFunc(e.Body.Fields, func(m *blueprint.Member) bool { return r.Column(m.Key) != nil })) {
			continue
		}
		if kind == Create || kind == Update {
			op.Wrappers = r.wrappersIn(e.Body)
		}
		p.shapeAnswer(r, op)
		r.Operations = append(r.Operations, op)
		p.collect(r, op)
	}
	r.findOrder()
}

func withID(path string) string {
	steps := strings.Split(path, "/")
	for i, step := range steps {
		if isHole(step) {
			steps[i] = "{id}"
		}
	}
	return strings.Join(steps, "/")
}

// takesPath is false where the path picks by something that the resource cannot tell: a slug, or a parent that it has no key for.
func (r *Resource) takesPath(op *Operation) bool {
	steps := stepsOf(op.Path)
	at := slices.Index(steps, "{id}")
	if at < 0 {
		return true
	} else if op.Kind != List {
		name := strings.Trim(stepsOf(op.Endpoint.Path)[at], "{}")
		return r.Column(name) == nil || r.Column(name) == r.ID
	}
	for _, c := range r.Columns {
		if c.Refers != nil && c.Refers.Entity.Name == apinames.Entity(steps[at-1]) {
			op.Parent = c
		}
	}
	return op.Parent != nil
}

func (p *Plan) paramsOf(r *Resource, e *blueprint.Endpoint) (params []Param) {
	for _, name := range inputNames(e) {
		param, c := Param{Name: name, Role: NotBuilt}, r.Column(name)
		for role, names := range roleNames {
			if names.Has(name) && !slices.ContainsFunc(params, func(other Param) bool { return other.Role == role }) {
				param.Role = role
			}
		}
		switch {
		case param.Role == Page:
			param.FromZero = slices.ContainsFunc(p.callsOf[e], func(call Call) bool { return call.URL.Query().Get(name) == "0" })
		case param.Role != NotBuilt:
		case c != nil && !c.IsJSON():
			param.Role, param.Column = Filter, c
		case harmless.Has(name) || !isUsableKey(name):
			continue
		}
		params = append(params, param)
	}
	return params
}

// wrappersIn finds the record in a body such as {"data": {"attributes": {…}}}.
func (r *Resource) wrappersIn(body *blueprint.Shape) []string {
	for _, m := range membersOf(body) {
		if r.Column(m.Key) == nil && len(m.Fields) > 0 && m.Key != blueprint.AnyKey {
			if inner := r.wrappersIn(&m.Shape); inner != nil || slices.ContainsFunc(m.Fields, func(f *blueprint.Member) bool { return r.Column(f.Key) != nil }) {
				return append([]string{m.Key}, inner...)
			}
		}
	}
	return nil
}

// isPlain is true for an operation that takes and gives records as they are, so that the pages can call it.
func (op *Operation) isPlain() bool {
	reads := op.Kind == List || op.Kind == Get
	return op.Call == "" && op.Parent == nil && op.Wrappers == nil && (!reads || op.Answer.PathToRecords() != nil)
}

var plainMethods = map[Kind]string{List: http.MethodGet, Get: http.MethodGet, Create: http.MethodPost, Update: http.MethodPatch, Delete: http.MethodDelete}

// complete adds the operations that a resource lacks, in plain REST.
func (p *Plan) complete(r *Resource) {
	for _, op := range r.Operations {
		// Of two lists, the one that ends in the resource's name is the whole.
		if known := r.Plain[op.Kind]; op.isPlain() && (known == nil || (op.Kind == List && namesEntity(stepsOf(op.Path), r.Entity))) {
			r.Plain[op.Kind] = op
		}
	}
	base := p.freeBase(r)
	for _, kind := range []Kind{List, Get, Create, Update, Delete} {
		if r.Plain[kind] != nil {
			continue
		}
		op := &Operation{Kind: kind, Method: plainMethods[kind], Path: base + "/{id}", Access: p.addedAccess(r, kind), Status: http.StatusOK, Answer: &Answer{Kind: TheRecord}}
		switch kind {
		case List:
			op.Path, op.Answer = base, &Answer{Kind: Object, Members: []*Answer{{Key: "items", Kind: Rows, Item: op.Answer}, {Key: "total", Kind: Figure, Figure: Total}}}
		case Create:
			op.Path, op.Status = base, http.StatusCreated
		case Delete:
			op.Status, op.Answer = http.StatusNoContent, nil
		}
		r.Operations, r.Plain[kind] = append(r.Operations, op), op
	}
	list := r.Plain[List]
	for _, param := range []Param{{Name: "page", Role: Page}, {Name: "limit", Role: Limit}, {Name: "q", Role: Search}} {
		if list.Param(param.Role) == nil {
			list.addParam(param)
		}
	}
	for _, c := range r.Columns {
		if c.Refers != nil {
			r.FilterBy(c)
		}
	}
}

func (op *Operation) addParam(param Param) {
	for slices.ContainsFunc(op.Params, func(other Param) bool { return other.Name == param.Name }) {
		param.Name = "_" + param.Name
	}
	op.Params = append(op.Params, param)
}

// FilterBy lets the pages' list pick by a column.
func (r *Resource) FilterBy(c *Column) {
	if list := r.Plain[List]; !slices.ContainsFunc(list.Params, func(p Param) bool { return p.Column == c }) {
		list.addParam(Param{Name: c.Key, Role: Filter, Column: c})
	}
}

// freeBase is the path for added operations: the original's own, unless an endpoint there means something else.
func (p *Plan) freeBase(r *Resource) string {
	bases := []string{"/api/" + naming.Kebab(r.Many), "/api/records/" + naming.Kebab(r.Many)}
	if list := r.Plain[List]; list != nil && namesEntity(stepsOf(list.Path), r.Entity) {
		bases = append([]string{strings.TrimSuffix(list.Path, "/")}, bases...)
	}
	isTaken := func(base string) bool {
		for kind, method := range plainMethods {
			path := base
			if kind != List && kind != Create {
				path += "/{id}"
			}
			if r.Plain[kind] == nil && slices.ContainsFunc(p.endpoints(), func(e *blueprint.Endpoint) bool { return withID(e.Path) == path && e.Method == method }) {
				return true
			}
		}
		return false
	}
	return bases[max(0, slices.IndexFunc(bases, func(base string) bool { return !isTaken(base) }))]
}

// addedAccess opens an added operation only as far as the original was seen to be open.
func (p *Plan) addedAccess(r *Resource, kind Kind) Access {
	isOpen := func(kinds ...Kind) bool {
		return slices.ContainsFunc(r.Operations, func(op *Operation) bool {
			return op.Endpoint != nil && op.Access == Anyone && slices.Contains(kinds, op.Kind)
		})
	}
	isRendered := !slices.ContainsFunc(r.Operations, func(op *Operation) bool { return op.Endpoint != nil })
	reads := kind == List || kind == Get
	switch {
	case r.Entity == nil && kind == Create, isOpen(kind, Delete, DeleteMany), reads && isOpen(List):
		return Anyone
	case r.Entity == nil:
		return Owner
	case reads && isRendered && !p.Guarded && slices.ContainsFunc(r.Entity.Sources, apinames.NewSet("rows table").Has):
		return Anyone // a visitor saw the records on the pages
	case reads || kind == Create:
		return p.guard()
	}
	return Owner
}

// accountOperation returns the original's own way to log in or to renew a token, or nil.
func (p *Plan) accountOperation(e *blueprint.Endpoint) *Operation {
	login, answer := p.source.Login, e.Success()
	if login == nil || answer == nil || e.Protocol != blueprint.REST || e.Method != http.MethodPost {
		return nil
	}
	op := &Operation{Endpoint: e, Method: e.Method, Path: e.Path, Status: answer.Status, Identity: login.IdentityField, Password: login.PasswordField}
	switch step := api.StepOf(e); {
	case step == api.LogIn && e.Body.Field(op.Identity) != nil && e.Body.Field(op.Password) != nil:
		op.Kind = LogIn
	case step == api.Refresh && e.Body == nil:
		op.Kind = Refresh
	default:
		return nil
	}
	op.Answer = accountAnswer(cmp.Or(answer.Shape, &blueprint.Shape{Type: blueprint.TypeObject}), "")
	return op
}
