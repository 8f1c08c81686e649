package script

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

const (
	// maxAlternatives is how many texts one expression may stand for, and maxSteps how much code is read to find them.
	maxAlternatives = 4
	maxSteps        = 60
	maxAddress      = 400
)

// addressMember is a member whose name is particular enough to be followed across a script, such as apiURL.
var addressMember = regexp.MustCompile(`(?i)^\w+(url|uri|endpoint)$|^(api|base)_?(base|path|root|prefix)$`)

// values holds what a script assigns, so that an address can be followed from its use to its text.
type values struct {
	variables map[*js.Var][]js.IExpr
	members   map[string][]js.IExpr
	steps     int
}

func assignmentsIn(tree *js.AST) *values {
	v := &values{variables: map[*js.Var][]js.IExpr{}, members: map[string][]js.IExpr{}}
	js.Walk(assignments{v}, tree)
	return v
}

type assignments struct{ *values }

func (a assignments) Exit(js.INode) {}

func (a assignments) Enter(n js.INode) js.IVisitor {
	switch n := n.(type) {
	case *js.BindingElement:
		a.assign(n.Binding, n.Default)
	case *js.BinaryExpr:
		if n.Op == js.EqToken {
			a.assign(n.X, n.Y)
		}
	case *js.ClassDecl:
		for _, element := range n.List {
			a.assignMember(string(element.Name.Literal.Data), element.Init)
		}
	}
	return a
}

func (a assignments) assign(target js.INode, value js.IExpr) {
	switch target := target.(type) {
	case *js.Var:
		if v := declared(target); value != nil && len(a.variables[v]) <= maxAlternatives {
			a.variables[v] = append(a.variables[v], value)
		}
	case *js.DotExpr:
		a.assignMember(calleeName(target), value)
	}
}

func (a assignments) assignMember(name string, value js.IExpr) {
	if value != nil && len(a.members[name]) <= maxAlternatives && addressMember.MatchString(name) {
		a.members[name] = append(a.members[name], value)
	}
}

func declared(v *js.Var) *js.Var {
	for v.Link != nil {
		v = v.Link
	}
	return v
}

// assigned returns what a variable or a member may hold. One that is assigned often could hold anything.
func (v *values) assigned(e js.IExpr) (list []js.IExpr) {
	switch n := e.(type) {
	case *js.Var:
		list = v.variables[declared(n)]
	case *js.DotExpr:
		if value := member(v.object(n.X), calleeName(n)); value != nil {
			return []js.IExpr{value}
		}
		list = v.members[calleeName(n)]
	}
	if len(list) > maxAlternatives {
		return nil
	}
	return list
}

// object returns the object literal that e is or holds, or nil.
func (v *values) object(e js.IExpr) js.IExpr {
	if variable, ok := e.(*js.Var); ok && len(v.assigned(variable)) == 1 {
		e = v.assigned(variable)[0]
	} else if dot, ok := e.(*js.DotExpr); ok {
		e = member(v.object(dot.X), calleeName(dot))
	}
	if o, ok := e.(*js.ObjectExpr); ok {
		return o
	}
	return nil
}

// texts returns what e may evaluate to, with {name} for what cannot be known.
func (v *values) texts(e js.IExpr) []string {
	v.steps = 0
	return v.join(e)
}

func (v *values) join(e js.IExpr) []string {
	texts := []string{""}
	pieces := piecesOf(bare(e))
	if len(pieces) > maxSteps {
		return []string{"{}"}
	}
	for _, p := range pieces {
		endings := []string{p.text}
		if p.code != nil {
			endings = v.follow(bare(p.code))
		}
		var longer []string
		for _, text := range texts {
			for _, ending := range endings {
				if len(longer) < maxAlternatives {
					longer = append(longer, (text + ending)[:min(len(text)+len(ending), maxAddress)])
				}
			}
		}
		texts = longer
	}
	return texts
}

// follow returns the parts of an address that code gives, or else a placeholder for it.
func (v *values) follow(e js.IExpr) (texts []string) {
	if v.steps++; v.steps > maxSteps {
		return []string{"{}"}
	}
	sources := v.assigned(e)
	switch n := e.(type) {
	case *js.CondExpr:
		sources = []js.IExpr{n.X, n.Y}
	case *js.BinaryExpr:
		switch n.Op {
		case js.OrToken, js.NullishToken:
			sources = []js.IExpr{n.X, n.Y}
		case js.AddToken:
			sources = []js.IExpr{n}
		}
	case *js.TemplateExpr, *js.LiteralExpr:
		if _, isText := literalOf(n); isText || len(piecesOf(n)) > 1 {
			sources = []js.IExpr{n}
		}
	case *js.NewExpr:
		if calleeName(n.X) == "URL" && argument(n.Args, 0) != nil {
			sources = []js.IExpr{argument(n.Args, 0)}
		}
	case *js.CallExpr:
		sources = passedThrough(n)
	}
	for _, source := range sources {
		for _, text := range v.join(source) {
			if strings.ContainsAny(text, "/?") && !slices.Contains(texts, text) {
				texts = append(texts, text)
			}
		}
	}
	if texts == nil {
		return []string{"{" + v.nameOf(e) + "}"}
	}
	return texts
}

var (
	// keepsAddress are methods that return the address that they are called on.
	keepsAddress = []string{"toString", "replace", "trim"}
	// makesValue are functions of a text that return no address.
	makesValue = regexp.MustCompile(`^(encodeURI(Component)?|join|split|get|getAttribute|getItem|t|fetch|(last)?[iI]ndexOf)$`)
)

// passedThrough returns the address that a call such as resolve("/api/tags") most likely gives back.
func passedThrough(call *js.CallExpr) []js.IExpr {
	name := calleeName(call.X)
	dot, isMethod := call.X.(*js.DotExpr)
	switch {
	case isMethod && name == "concat":
		return []js.IExpr{call}
	case isMethod && slices.Contains(keepsAddress, name):
		return []js.IExpr{dot.X}
	case len(call.Args.List) == 1 && !makesValue.MatchString(name):
		return []js.IExpr{call.Args.List[0].Value}
	}
	return nil
}

// nameOf is the name that the code has for a value, unless a minifier took it.
func (v *values) nameOf(e js.IExpr) string {
	if call, ok := e.(*js.CallExpr); ok && len(call.Args.List) == 1 {
		e = argument(&call.Args, 0)
	}
	name := calleeName(e)
	if _, isVariable := e.(*js.Var); isVariable && len(name) <= 2 && name != "id" {
		name = ""
		if sources := v.assigned(e); len(sources) == 1 {
			if dot, ok := sources[0].(*js.DotExpr); ok {
				name = calleeName(dot)
			}
		}
	}
	if !identifier.MatchString(name) {
		return ""
	}
	return name
}
