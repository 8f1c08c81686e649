package tsx

type (
	// Arrow is a function of one expression. Params must be our own.
	Arrow struct {
		Params string
		Body   Expr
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
	// Return is a function's last statement.
	Return struct{ Value Expr }
	// OneLine is an expression that stays on its line however long it is.
	OneLine struct{ Value Expr }
	// Table is an array with a line for each item.
	Table []Expr
	// Sequence is expressions written one after the other.
	Sequence []Expr
)

func (a Arrow) doc(f *File) Doc {
	head := "(" + a.Params + ") =>"
	switch a.Body.(type) {
	case Object:
		return concat{head + " (", a.Body.doc(f), ")"}
	case Element:
		return concat{head + " ", parenthesized(a.Body.doc(f))}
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

func (g Generic) doc(f *File) Doc  { return concat{g.Base.doc(f), "<", g.Arg.doc(f), ">"} }
func (r Return) doc(f *File) Doc   { return concat{"return ", r.Value.doc(f)} }
func (s Sequence) doc(f *File) Doc { return concat(docs(f, s)) }

func (o OneLine) doc(f *File) Doc { return flatten(o.Value.doc(f)) }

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

// Function adds an exported function. Each statement gets its semicolon.
func (f *File) Function(name string, params []Field, result Expr, statements ...Expr) {
	list := make([]Doc, len(params))
	for i, p := range params {
		if list[i] = (concat{p.Name + ": ", p.Type.doc(f)}); p.Default != nil {
			list[i] = concat{list[i], " = ", p.Default.doc(f)}
		}
	}
	var body concat
	for _, s := range statements {
		body = append(body, hardline, s.doc(f), ";")
	}
	f.statements = append(f.statements, concat{
		"export function " + name, bracketed("(", softline, list, ")"), ": ", result.doc(f), " {", indent(body), hardline, "}",
	})
}

// Unformatted asks Prettier to leave the latest statement as it is.
func (f *File) Unformatted() {
	last := &f.statements[len(f.statements)-1]
	*last = concat{"// prettier-ignore", hardline, *last}
}

// PropertyKey writes the key of an object or a type: bare if it is a name, and else quoted.
func PropertyKey(key string) string {
	if identifier.MatchString(key) {
		return key
	}
	return Quote(key)
}
