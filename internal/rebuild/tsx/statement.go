package tsx

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

type (
	// Assign is a statement such as "const row = …". Left must be our own.
	Assign struct {
		Left  string
		Value Expr
	}
	// Await waits for a promise.
	Await struct{ Value Expr }
	// Spread stands among an Object's properties, with no key.
	Spread struct{ Value Expr }
	// Lambda is a function with a body. Head is such as "async (c)", and must be our own.
	Lambda struct {
		Head       string
		Statements []Expr
	}
	// Hug is a call whose last argument, an object, an array or a Lambda, shares the call's brackets.
	Hug Call
	// Chain calls methods, each on the result of the one before. The Func of a link is its method's name.
	Chain struct {
		Head  Expr
		Links []Call
	}
	// Ternary is one of two values.
	Ternary struct{ If, Then, Else Expr }
)

// Gap is an empty line among statements.
const Gap Code = ""

func (a Assign) doc(f *File) Doc { return assigned(f, a.Left+" =", a.Value) }
func (a Await) doc(f *File) Doc  { return concat{"await ", a.Value.doc(f)} }
func (s Spread) doc(f *File) Doc { return concat{"...", s.Value.doc(f)} }
func (l Lambda) doc(f *File) Doc { return concat{l.Head + " => ", block(f, l.Statements)} }

func (t Ternary) doc(f *File) Doc {
	return grouped(t.If.doc(f), indent(space, "? ", t.Then.doc(f), space, ": ", t.Else.doc(f)))
}

func block(f *File, statements []Expr) Doc {
	var body concat
	for _, s := range statements {
		body = append(body, hardline)
		if code, isCode := s.(Code); !isCode || code != Gap {
			body = append(body, s.doc(f), ";")
		}
	}
	return concat{"{", indent(body), hardline, "}"}
}

func (h Hug) doc(f *File) Doc {
	switch h.Args[len(h.Args)-1].(type) {
	case Object, Rows, Array, Table, Lambda:
		args := docs(f, h.Args)
		hugged := slices.Clone(args)
		for i, arg := range hugged[:len(args)-1] {
			hugged[i] = flatten(arg)
		}
		return concat{h.Func.doc(f), choice{concat{"(", join(", ", hugged), ")"}, bracketed("(", softline, args, ")")}}
	}
	return Call(h).doc(f)
}

// Then returns the chain with one more call.
func (c Chain) Then(method string, args ...Expr) Chain {
	c.Links = append(slices.Clip(c.Links), Call{Func: Code(method), Args: args})
	return c
}

func (c Chain) doc(f *File) Doc {
	var links concat
	calls, hasFunction := len(c.Links), false
	if _, isCall := c.Head.(Call); isCall {
		calls++
	}
	for _, link := range c.Links {
		links = append(links, softline, ".", link.doc(f))
		hasFunction = hasFunction || slices.ContainsFunc(link.Args, func(arg Expr) bool { _, is := arg.(Arrow); return is })
	}
	if len(c.Links) < 2 {
		return concat{flatten(c.Head.doc(f)), links[min(1, len(links)):]}
	}
	// Prettier breaks a chain of three calls or more if one of them takes a function.
	return group{concat{c.Head.doc(f), indent(links)}, calls > 2 && hasFunction}
}

// Literal writes a JSON value.
func Literal(value any) Expr {
	switch value := value.(type) {
	case string:
		return String(value)
	case bool:
		return Code(strconv.FormatBool(value))
	case json.Number:
		n, _ := value.Float64() // it was read as a number
		return Number(n)
	case []any:
		list := Array{}
		for _, item := range value {
			list = append(list, Literal(item))
		}
		return list
	case map[string]any:
		object := Object{}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			object = append(object, Property{Key: key, Value: Literal(value[key])})
		}
		return object
	}
	return Code("null")
}
