package tsx

import (
	"strings"
)

// Element is a JSX element. Without a Tag it is a fragment.
type Element struct {
	Tag   Expr
	Attrs []Attr
	// Children are elements, Space and other expressions.
	Children []Expr
}

// Attr is an attribute. With no Name, its value is spread.
type Attr struct {
	Name  string
	Value Expr
}

// Space is a space between two children.
const Space = String(" ")

// When is a child that is shown on a condition.
type When struct {
	If   Expr
	Then Expr
}

// Each is a child for each item of a list. Item names the item; its position is "index".
type Each struct {
	List Expr
	Item string
	Body Expr
}

// braced writes an expression inside JSX.
func braced(f *File, e Expr) Doc {
	switch e.(type) {
	case Array, Object, Call, When, Each, Arrow:
		return grouped("{", e.doc(f), "}")
	}
	return grouped("{", indent(softline, e.doc(f)), softline, "}")
}

// isPlain tells a string that can stand between an attribute's quotes, which know no escapes but entities.
func isPlain(e Expr) bool {
	s, ok := e.(String)
	return ok && Quote(string(s)) == `"`+string(s)+`"` && !strings.Contains(string(s), "&")
}

func (a Attr) doc(f *File) Doc {
	switch {
	case a.Name == "":
		return concat{"{...", a.Value.doc(f), "}"}
	case isPlain(a.Value):
		return concat{a.Name + "=", a.Value.doc(f)}
	}
	if code, ok := a.Value.(Code); ok && code == True {
		return a.Name
	}
	return concat{a.Name + "=", braced(f, a.Value)}
}

func (e Element) opening(f *File, name Doc) Doc {
	attrs, end := docs(f, e.Attrs), concat{softline, ">"}
	if len(e.Children) == 0 {
		end = concat{space, "/>"}
	}
	switch {
	case len(attrs) == 0 && len(e.Children) == 0:
		return concat{"<", name, " />"}
	case len(attrs) == 0:
		return concat{"<", name, ">"}
	case len(attrs) == 1 && isPlain(e.Attrs[0].Value) && len(e.Children) == 0:
		return concat{"<", name, " ", attrs[0], " />"}
	case len(attrs) == 1 && isPlain(e.Attrs[0].Value):
		return concat{"<", name, " ", attrs[0], ">"}
	}
	return grouped("<", name, indent(space, join(space, attrs)), end)
}

const rawSpace = `{" "}`

func (e Element) doc(f *File) Doc {
	var name Doc = ""
	if e.Tag != nil {
		name = e.Tag.doc(f)
	} else if len(e.Children) == 0 {
		return "<></>"
	}
	opening, closing := e.opening(f, name), concat{"</", name, ">"}
	if len(e.Children) == 0 {
		return opening
	}
	var lines fill
	var oneLine concat
	forced, expressions, spaced := len(e.Attrs) > 1, 0, false
	for _, child := range e.Children {
		if s, ok := child.(String); ok && s == Space {
			spaced, oneLine = true, append(oneLine, " ")
			continue
		}
		var d Doc
		if element, ok := child.(Element); ok {
			d, forced = element.doc(f), true
		} else {
			d, expressions = braced(f, child), expressions+1
		}
		switch {
		case len(lines) == 0 && spaced:
			lines = append(lines, rawSpace, hardline)
		case spaced:
			lines = append(lines, ifBreak{concat{rawSpace, softline}, " "})
		case len(lines) > 0:
			lines = append(lines, hardline)
		}
		lines, oneLine, spaced = append(lines, d), append(oneLine, d), false
	}
	if spaced && len(lines) == 0 {
		lines = fill{rawSpace}
	} else if spaced {
		lines[len(lines)-1] = concat{lines[len(lines)-1], rawSpace}
	}
	broken := grouped(opening, indent(hardline, lines), hardline, closing)
	if forced || expressions > 1 || breaks(oneLine) {
		return broken
	}
	return group{Doc: ifBreak{broken, concat{opening, oneLine, closing}}}
}

// parenthesized wraps an element that takes more than one line.
func parenthesized(d Doc) group {
	return grouped(ifBreak{"(", ""}, indent(softline, d), softline, ifBreak{")", ""})
}

func (w When) doc(f *File) Doc {
	switch then := w.Then.(type) {
	case Element:
		return concat{w.If.doc(f), " && ", parenthesized(then.doc(f))}
	default:
		return grouped(w.If.doc(f), " &&", indent(space, then.doc(f)))
	}
}

func (e Each) doc(f *File) Doc {
	body := parenthesized(e.Body.doc(f))
	body.broken = true
	head, arrow := concat{e.List.doc(f), ".map("}, concat{"(" + e.Item + ", index) => ", body}
	return choice{concat{head, arrow, ")"}, concat{head, indent(hardline, arrow, ","), hardline, ")"}}
}
