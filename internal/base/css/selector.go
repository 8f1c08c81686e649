package css

import (
	"regexp"
	"slices"
	"strings"
)

// Selector is a complex selector. Its last compound is the subject.
type Selector []Compound

// Compound is the simple selectors that one element must match.
type Compound struct {
	// Combinator leads here from the compound before: ' ', '>', '+' or '~'. The first has 0, except in :has().
	Combinator byte
	Parts      []Simple
}

// Kind is the kind of a simple selector.
type Kind byte

// The kinds.
const (
	Tag Kind = iota
	Class
	ID
	Attribute
	PseudoClass
	PseudoElement
)

// Simple is one test of an element.
type Simple struct {
	Kind Kind
	Name string
	// Operator and Value belong to an attribute. Value is also the argument of a pseudo-class such as :nth-child.
	Operator, Value string
	AnyCase         bool
	// Inner are the arguments of :is, :where, :not and :has.
	Inner []Selector
}

// maxNesting is how deep :is and its like are read. Deeper ones stay text, and match nothing for certain.
const maxNesting = 12

// ParseSelectors reads a selector list. It does not validate: the browser has.
func ParseSelectors(list string) []Selector { return parseList(list, 0) }

func parseList(list string, depth int) (selectors []Selector) {
	for _, text := range Split(list, ',') {
		if selector := parseSelector(text, depth); len(selector) > 0 {
			selectors = append(selectors, selector)
		}
	}
	return selectors
}

func parseSelector(text string, depth int) (selector Selector) {
	var current Compound
	for i := 0; i < len(text); {
		if c := text[i]; strings.IndexByte(" >+~", c) >= 0 {
			if len(current.Parts) > 0 {
				selector, current = append(selector, current), Compound{Combinator: ' '}
			}
			if i++; c != ' ' {
				current.Combinator = c
			}
			continue
		}
		var part Simple
		part, i = parseSimple(text, i, depth)
		current.Parts = append(current.Parts, part)
	}
	if len(current.Parts) > 0 {
		selector = append(selector, current)
	}
	return selector
}

var attributeTest = regexp.MustCompile(`(?s)^\[([^~|^$*=\]]+)(?:([~|^$*]?=)(".*"|[^ \]]*)( [is])?)?\]$`)

func parseSimple(text string, i, depth int) (part Simple, next int) {
	switch text[i] {
	case '[':
		next = skip(text, i)
		if m := attributeTest.FindStringSubmatch(text[i:next]); m != nil {
			return Simple{Kind: Attribute, Name: Unquote(m[1]), Operator: m[2], Value: Unquote(m[3]), AnyCase: m[4] == " i"}, next
		}
		return Simple{Kind: Attribute, Name: "unreadable"}, next
	case '*':
		return Simple{Kind: Tag, Name: "*"}, i + 1
	case '.':
		part.Kind, i = Class, i+1
	case '#':
		part.Kind, i = ID, i+1
	case ':':
		if part.Kind, i = PseudoClass, i+1; strings.HasPrefix(text[i:], ":") {
			part.Kind, i = PseudoElement, i+1
		}
	}
	if next = nameEnd(text, i); next == i {
		return Simple{Kind: Tag, Name: "unreadable"}, min(i+1, len(text))
	}
	part.Name = Unquote(text[i:next])
	if part.Kind < PseudoClass || !strings.HasPrefix(text[next:], "(") {
		return part, next
	}
	end := skip(text, next)
	argument := strings.TrimSuffix(text[next+1:end], ")")
	if slices.Contains([]string{"is", "where", "not", "has", "-webkit-any"}, part.Name) && depth < maxNesting {
		part.Inner = parseList(argument, depth+1)
	} else {
		part.Value = argument
	}
	return part, end
}

func nameEnd(text string, i int) int {
	for i < len(text) {
		switch {
		case text[i] == '\\':
			i += max(1, len(escape.FindString(text[i:min(i+8, len(text))])))
		case isNameByte(text[i]):
			i++
		default:
			return i
		}
	}
	return min(i, len(text))
}

// Subject is the compound that the styled element itself matches.
func (s Selector) Subject() Compound { return s[len(s)-1] }

// Pseudo is the name of the subject's pseudo-element, or "".
func (s Selector) Pseudo() string {
	for _, part := range s.Subject().Parts {
		if part.Kind == PseudoElement {
			return part.Name
		}
	}
	return ""
}

// Specificity orders selectors as the cascade does.
func (s Selector) Specificity() (sum int) {
	for _, compound := range s {
		for _, part := range compound.Parts {
			switch {
			case part.Name == "*" || (part.Kind == PseudoClass && part.Name == "where"):
			case part.Inner != nil:
				strongest := 0
				for _, inner := range part.Inner {
					strongest = max(strongest, inner.Specificity())
				}
				sum += strongest
			case part.Kind == ID:
				sum += 1e6
			case part.Kind == Tag || part.Kind == PseudoElement:
				sum++
			default:
				sum += 1e3
			}
		}
	}
	return sum
}

// Has reports whether any simple selector, at any depth, passes the test.
func (s Selector) Has(test func(Simple) bool) bool {
	for _, compound := range s {
		for _, part := range compound.Parts {
			if test(part) || slices.ContainsFunc(part.Inner, func(inner Selector) bool { return inner.Has(test) }) {
				return true
			}
		}
	}
	return false
}

// Map returns the selector with each simple selector, at any depth, replaced by none, one or several.
func (s Selector) Map(replace func(Simple) []Simple) Selector {
	mapped := make(Selector, len(s))
	for i, compound := range s {
		mapped[i].Combinator = compound.Combinator
		for _, part := range compound.Parts {
			part.Inner = slices.Clone(part.Inner)
			for k, inner := range part.Inner {
				part.Inner[k] = inner.Map(replace)
			}
			mapped[i].Parts = append(mapped[i].Parts, replace(part)...)
		}
	}
	return mapped
}

func (s Selector) String() string {
	var out strings.Builder
	for i, compound := range s {
		if i > 0 {
			out.WriteByte(' ')
		}
		if compound.Combinator > ' ' {
			out.WriteString(string(compound.Combinator) + " ")
		}
		out.WriteString(compound.String())
	}
	return out.String()
}

func (c Compound) String() string {
	var out strings.Builder
	for _, part := range c.Parts {
		out.WriteString(part.String())
	}
	if out.Len() == 0 {
		return "*"
	}
	return out.String()
}

func (p Simple) String() string {
	switch {
	case p.Name == "*":
		return "*"
	case p.Kind == Attribute && p.Operator == "":
		return "[" + Name(p.Name) + "]"
	case p.Kind == Attribute && p.AnyCase:
		return "[" + Name(p.Name) + p.Operator + Quote(p.Value) + " i]"
	case p.Kind == Attribute:
		return "[" + Name(p.Name) + p.Operator + Quote(p.Value) + "]"
	}
	text := [...]string{Tag: "", Class: ".", ID: "#", PseudoClass: ":", PseudoElement: "::"}[p.Kind] + Name(p.Name)
	arguments := []string{p.Value}
	for _, inner := range p.Inner {
		arguments = append(arguments, inner.String())
	}
	if p.Value == "" && p.Inner == nil {
		return text
	} else if p.Value == "" {
		arguments = arguments[1:]
	}
	return text + "(" + strings.Join(arguments, ", ") + ")"
}
