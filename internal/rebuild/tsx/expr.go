package tsx

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Expr is an expression. Writing it in a file adds the imports that it needs.
type Expr interface{ doc(f *File) Doc }

type (
	// String is a string literal: the one way for a site's text into code.
	String string
	// Number is a number literal.
	Number float64
	// Code is written as it is, and so must be our own.
	Code string
	// Array is an array literal.
	Array []Expr
	// Object is an object literal.
	Object []Property
	// Union is a type of several alternatives.
	Union []Expr
)

// True is the literal.
const True Code = "true"

// Property is a member of an Object.
type Property struct {
	Key   string
	Value Expr
}

// Ref is a name that a module exports. From is a package, or a path under src/ that begins with "~/".
type Ref struct {
	Name, From string
	// Type marks a type. After is written after the name: "[]", or ".title" for a Namespace.
	Type      bool
	Namespace bool
	// Default marks a default export. A Ref with no Name imports its module for its effects.
	Default bool
	After   string
}

// Call is a call of a function.
type Call struct {
	Func Expr
	Args []Expr
}

func (s String) doc(*File) Doc { return Quote(string(s)) }
func (c Code) doc(*File) Doc   { return string(c) }
func (n Number) doc(*File) Doc { return strconv.FormatFloat(float64(n), 'f', -1, 64) }

func (r Ref) doc(f *File) Doc {
	f.Use(r)
	return r.Name + r.After
}

// Quote writes a string literal. What a reader could not see is escaped.
func Quote(text string) string {
	quote := '"'
	if strings.Count(text, `"`) > strings.Count(text, "'") {
		quote = '\''
	}
	var b strings.Builder
	b.WriteRune(quote)
	for _, r := range strings.ToValidUTF8(text, "\ufffd") {
		switch {
		case r == quote || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\t':
			b.WriteString(`\t`)
		case unicode.IsPrint(r) || r == '\u3000':
			b.WriteRune(r)
		case r > 0xffff:
			fmt.Fprintf(&b, `\u{%x}`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	b.WriteRune(quote)
	return b.String()
}

func docs[T Expr](f *File, exprs []T) []Doc {
	all := make([]Doc, len(exprs))
	for i, e := range exprs {
		all[i] = e.doc(f)
	}
	return all
}

// bracketed is a list that stands on one line or has one for each item.
func bracketed(opening string, padding line, items []Doc, closing string) group {
	if len(items) == 0 {
		return grouped(opening + closing)
	}
	return grouped(opening, indent(padding, join(concat{",", space}, items), ifBreak{",", ""}), padding, closing)
}

func (a Array) doc(f *File) Doc {
	items := docs(f, a)
	if len(a) > 1 && !slices.ContainsFunc(a, func(e Expr) bool { _, isNumber := e.(Number); return !isNumber }) {
		for i := range items[1:] {
			items[i] = concat{items[i], ","}
		}
		return grouped("[", indent(softline, fill(join(space, items)), ifBreak{",", ""}), softline, "]")
	}
	list := bracketed("[", softline, items, "]")
	smallObject := func(e Expr) bool { o, ok := e.(Object); return !ok || len(o) < 2 }
	smallArray := func(e Expr) bool { inner, ok := e.(Array); return !ok || len(inner) < 2 }
	list.broken = list.broken || (len(a) > 1 && (!slices.ContainsFunc(a, smallObject) || !slices.ContainsFunc(a, smallArray)))
	return list
}

// U+2E2F is the one letter that JavaScript allows in no name.
var identifier = regexp.MustCompile(`^([_$]|[^\PL\x{2e2f}])([\d_$]|[^\PL\x{2e2f}])*$`)

func (o Object) doc(f *File) Doc {
	members := make([]Doc, len(o))
	for i, p := range o {
		if spread, ok := p.Value.(Spread); ok {
			members[i] = spread.doc(f)
			continue
		}
		key := PropertyKey(p.Key)
		const shortKey = 5 // breaking after one would gain no room
		_, isElement := p.Value.(Element)
		if members[i] = assigned(f, key+":", p.Value); width(key) < shortKey && !isElement {
			members[i] = concat{key + ": ", p.Value.doc(f)}
		}
		if name, ok := p.Value.(Code); ok && string(name) == key {
			members[i] = key
		}
	}
	return bracketed("{", space, members, "}")
}

// assigned puts a value after its key or its "=". One that cannot break inside may move to the next line.
func assigned(f *File, left Doc, value Expr) Doc {
	switch value.(type) {
	case String, Ref:
		return concat{left, grouped(indent(space, value.doc(f)))}
	case Union:
		return concat{left, value.doc(f)}
	case Element:
		return concat{left, " ", parenthesized(value.doc(f))}
	case Template, Chain, Await, TypeLiteral:
		return concat{left, " ", value.doc(f)}
	}
	d := value.doc(f)
	return concat{left, unlessCrowded{d}}
}

func (c Call) doc(f *File) Doc {
	return concat{c.Func.doc(f), bracketed("(", softline, docs(f, c.Args), ")")}
}

func (u Union) doc(f *File) Doc {
	return grouped(indent(space, grouped(ifBreak{"| ", ""}, join(concat{space, "| "}, docs(f, u)))))
}

// Key is equal for equal data: literals, references and calls.
func Key(e Expr) string {
	var b strings.Builder
	writeKey(&b, e)
	return b.String()
}

func writeKey(b *strings.Builder, e Expr) {
	switch e := e.(type) {
	case nil:
	case String:
		b.WriteString(strconv.Itoa(len(e)) + `"` + string(e))
	case Array:
		b.WriteByte('[')
		for _, item := range e {
			writeKey(b, item)
			b.WriteByte(',')
		}
		b.WriteByte(']')
	case Object:
		b.WriteByte('{')
		for _, p := range e {
			b.WriteString(p.Key + ":")
			writeKey(b, p.Value)
		}
		b.WriteByte('}')
	default:
		fmt.Fprint(b, e, ";")
	}
}
