package tsx

import "strings"

type (
	// Arrow is a function of one expression. Params must be our own.
	Arrow struct {
		Params string
		// Result is its type, or nil.
		Body, Result Expr
	}
	// CallWith is a call whose last argument is an object, which shares the call's brackets.
	CallWith struct {
		Func   Expr
		Before []Expr
		Arg    Object
	}
	// CallWithList is a call whose second argument is an array, which shares the call's brackets.
	CallWithList struct {
		Func, First Expr
		List        Array
	}
	// Generic is a type with one argument.
	Generic struct{ Base, Arg Expr }
	// Index reads from a table by a key that is worked out.
	Index struct{ Of, Key Expr }
	// Return is a function's last statement.
	Return struct{ Value Expr }
	// Table is an array with a line for each item.
	Table []Expr
	// Rows is an object with a line for each property.
	Rows Object
	// Sequence is expressions written one after the other.
	Sequence []Expr
)

func (a Arrow) doc(f *File) Doc {
	head := concat{"(" + a.Params + ") =>"}
	if a.Result != nil {
		head = concat{"(" + a.Params + "): ", a.Result.doc(f), " =>"}
	}
	switch a.Body.(type) {
	case Object:
		return concat{head, " (", a.Body.doc(f), ")"}
	case Array:
		return concat{head, " ", a.Body.doc(f)}
	case Element:
		return concat{head, " ", parenthesized(a.Body.doc(f))}
	}
	return grouped(head, indent(space, a.Body.doc(f)))
}

func (c CallWith) doc(f *File) Doc {
	// Prettier keeps an object open that begins with a line break.
	object, _ := c.Arg.doc(f).(group)
	args := append(docs(f, c.Before), object)
	if c.Before == nil {
		object.broken = len(c.Arg) > 0
		return concat{c.Func.doc(f), "(", object, ")"}
	}
	return concat{c.Func.doc(f), choice{concat{"(", join(", ", args), ")"}, bracketed("(", softline, args, ")")}}
}

func (c CallWithList) doc(f *File) Doc {
	return concat{c.Func.doc(f), "(", c.First.doc(f), ", ", c.List.doc(f), ")"}
}

func (r Return) doc(f *File) Doc   { return concat{"return ", r.Value.doc(f)} }
func (s Sequence) doc(f *File) Doc { return concat(docs(f, s)) }

func (i Index) doc(f *File) Doc {
	return concat{i.Of.doc(f), grouped("[", indent(softline, i.Key.doc(f)), softline, "]")}
}

func (g Generic) doc(f *File) Doc {
	if ref, ok := g.Arg.(Ref); ok && (ref.After != "" || strings.HasPrefix(ref.Name, "typeof ")) { // a plain name stays on its line
		return concat{g.Base.doc(f), grouped("<", indent(softline, ref.doc(f)), softline, ">")}
	}
	return concat{g.Base.doc(f), "<", g.Arg.doc(f), ">"}
}

// flatten takes every break out of a doc.
func flatten(d Doc) Doc {
	switch d := d.(type) {
	case line:
		if d.soft {
			return ""
		}
		return " "
	case group:
		return flatten(d.Doc)
	case indented:
		return flatten(d.Doc)
	case choice:
		return flatten(d.first)
	case ifBreak:
		return flatten(d.flat)
	case concat:
		flat := make(concat, len(d))
		for i, part := range d {
			flat[i] = flatten(part)
		}
		return flat
	}
	return d
}

func (t Table) doc(f *File) Doc {
	list := bracketed("[", softline, docs(f, t), "]")
	list.broken = len(t) > 0
	return list
}

func (r Rows) doc(f *File) Doc {
	object, _ := Object(r).doc(f).(group)
	object.broken = len(r) > 0
	return object
}

// Function adds a function, whose declaration is such as "export async function load". Its result may be nil.
func (f *File) Function(declaration string, params []Field, result Expr, statements ...Expr) {
	list := make([]Doc, len(params))
	for i, p := range params {
		if list[i] = (concat{p.Name + ": ", p.Type.doc(f)}); p.Default != nil {
			list[i] = concat{list[i], " = ", p.Default.doc(f)}
		}
	}
	head := concat{declaration, bracketed("(", softline, list, ")")}
	if result != nil {
		head = append(head, ": ", result.doc(f))
	}
	f.statements = append(f.statements, concat{head, " ", block(f, statements)})
}

// PropertyKey writes the key of an object or a type: bare if it is a name, and else quoted.
func PropertyKey(key string) string {
	if identifier.MatchString(key) {
		return key
	}
	return Quote(key)
}

// Member reads a member of something that is ours: row.name, or row["a name"].
func Member(of string, keys ...string) Code {
	for _, key := range keys {
		if written := PropertyKey(key); written == key {
			of += "." + key
		} else {
			of += "[" + written + "]"
		}
	}
	return Code(of)
}
