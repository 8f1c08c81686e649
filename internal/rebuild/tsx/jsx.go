package tsx

import (
	"regexp"
	"strings"
	"unicode/utf16"
)

// Element is a JSX element. Without a Tag it is a fragment.
type Element struct {
	Tag   Expr
	Attrs []Attr
	// Children are elements, Text and other expressions.
	Children []Expr
}

// Attr is an attribute. With no Name, its value is spread.
type Attr struct {
	Name  string
	Value Expr
}

// Text is words among an element's children. Words makes one.
type Text string

func (t Text) doc(*File) Doc { return string(t) }

var (
	textEscapes = strings.NewReplacer("\u00a0", "&nbsp;", "<", "&lt;", ">", "&gt;", "{", "&#123;", "}", "&#125;")
	entityLike  = regexp.MustCompile(`&(#?\w+;)`)
	// fragile matches what JSX would trim or join, or a reader could not see.
	fragile = regexp.MustCompile(`[^\pL\pM\pN\pP\pS \x{a0}\x{3000}\x{200d}]|  |(^| )\x{3000}|\x{3000}( |$)|^ ?/[/*]`)
)

// Words writes a site's text among an element's children: bare where JSX keeps it as it is, and else as a string.
func Words(text string) Expr {
	if fragile.MatchString(text) {
		return String(text)
	}
	return Text(text)
}

// When is a child that is shown on a condition.
type When struct {
	If   Expr
	Then Expr
}

// Each is a child for each item of a list. Item is the callback's parameters.
type Each struct {
	List Expr
	Item string
	Body Expr
}

// braced writes an expression inside JSX.
func braced(f *File, e Expr) Doc {
	switch e.(type) {
	case Array, Object, Call, Hug, When, Each, Arrow, Template, Either, Ternary:
		return grouped("{", e.doc(f), "}")
	}
	return grouped("{", indent(softline, e.doc(f)), softline, "}")
}

// isPlain tells a string that can stand between an attribute's quotes, which know no escapes but entities.
func isPlain(e Expr) bool {
	s, ok := e.(String)
	return ok && Quote(string(s)) == `"`+string(s)+`"` && !entityLike.MatchString(string(s))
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
	if e, ok := a.Value.(Either); ok {
		return grouped(a.Name+"={", indent(softline, grouped(e[0].doc(f), " ??", space, e[1].doc(f))), softline, "}")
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

// piece is a word, an element or an expression among an element's children.
type piece struct {
	doc  Doc
	word string
	// selfClosing is true for an element with no children, and spaced where a space stands before the piece.
	isElement, selfClosing, spaced bool
}

// pieces splits the children, and reports whether a space ends them.
func (e Element) pieces(f *File) (all []piece, spaced bool) {
	for _, child := range e.Children {
		switch child := child.(type) {
		case Text:
			for i, word := range strings.Split(string(child), " ") {
				if spaced = spaced || i > 0; word == "" {
					continue
				}
				word = textEscapes.Replace(entityLike.ReplaceAllString(word, "&amp;$1"))
				if last := len(all) - 1; last >= 0 && !spaced && all[last].word != "" {
					word, spaced, all = all[last].word+word, all[last].spaced, all[:last]
				}
				all, spaced = append(all, piece{doc: word, word: word, spaced: spaced}), false
			}
		case Arrow: // a function among the children has its element on lines of its own
			body := parenthesized(child.Body.doc(f))
			body.broken = body.broken || len(child.Body.(Element).Children) > 0
			all, spaced = append(all, piece{doc: concat{"{(" + child.Params + ") => ", body, "}"}, spaced: spaced}), false
		case Element:
			all, spaced = append(all, piece{doc: child.doc(f), isElement: true, selfClosing: len(child.Children) == 0, spaced: spaced}), false
		default:
			all, spaced = append(all, piece{doc: braced(f, child), spaced: spaced}), false
		}
	}
	return all, spaced
}

// between is what separates two pieces on an element's several lines.
func between(a, b piece) Doc {
	word, other := a.word, b
	if word == "" {
		word, other = b.word, a
	}
	switch {
	case b.spaced && a.word != "" && b.word != "":
		return space
	case b.spaced:
		return ifBreak{concat{rawSpace, softline}, " "}
	case word == "", other.selfClosing && len(utf16.Encode([]rune(word))) > 1:
		return hardline
	}
	return softline
}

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
	if template, ok := e.Children[0].(Template); ok && len(e.Children) == 1 {
		return concat{opening, "{", template.doc(f), "}", closing}
	}
	var lines fill
	var oneLine concat
	pieces, endsSpaced := e.pieces(f)
	forced, expressions := len(e.Attrs) > 1 || breaks(opening), 0
	for i, p := range pieces {
		switch {
		case i > 0:
			lines = append(lines, between(pieces[i-1], p))
		case p.spaced:
			lines = append(lines, rawSpace, hardline)
		}
		if p.spaced {
			oneLine = append(oneLine, " ")
		}
		if forced = forced || p.isElement; !p.isElement && p.word == "" {
			expressions++
		}
		lines, oneLine = append(lines, p.doc), append(oneLine, p.doc)
	}
	if endsSpaced && len(lines) == 0 {
		lines = fill{rawSpace}
	} else if endsSpaced {
		lines[len(lines)-1] = concat{lines[len(lines)-1], rawSpace}
	}
	if endsSpaced {
		oneLine = append(oneLine, " ")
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
	head, arrow := concat{flatten(e.List.doc(f)), ".map("}, concat{"(" + e.Item + ") => ", body}
	return choice{concat{head, arrow, ")"}, concat{head, indent(hardline, arrow, ","), hardline, ")"}}
}

// Template is a template literal. Its Strings are text, and the rest expressions.
type Template []Expr

func (t Template) doc(f *File) Doc {
	parts := concat{"`"}
	for _, part := range t {
		if text, ok := part.(String); ok {
			quoted := Quote(string(text))
			quoted = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, `\'`, "'", "`", "\\`", "${", `\${`).Replace(quoted[1 : len(quoted)-1])
			parts = append(parts, quoted)
		} else {
			parts = append(parts, "${", flatten(part.doc(f)), "}")
		}
	}
	return append(parts, "`")
}

// Either is the first of two values that is there.
type Either [2]Expr

func (e Either) doc(f *File) Doc { return grouped(e[0].doc(f), " ??", indent(space, e[1].doc(f))) }
