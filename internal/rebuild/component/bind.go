package component

import (
	"cmp"
	"maps"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// home is where a slot's value is written.
type home int

const (
	inCode home = iota
	inContent
	inProps
)

// slot is a value in a component: a text, an attribute, a variant, or the data of a call.
type slot struct {
	// attr is the attribute that it gives. Its Value is that of a slot that is no prop.
	attr markup.Attr
	home home
	name string
	// values are by instance. Fallback is what a prop is where it is not given.
	values   map[*markup.Element]tsx.Expr
	fallback tsx.Expr
	optional bool
}

// maxLifted is the most props that a call takes one by one. More come as an object.
const maxLifted = 3

// instances gives, for each instance of a component, its element at one part.
type instances map[*markup.Element]*markup.Element

// bind works out a component's props and content, after those of all that it calls.
func (c *Component) bind(taken map[string]bool) {
	if c.bound {
		return
	}
	c.bound, c.names = true, map[string]bool{}
	for _, word := range reserved {
		c.names[word] = true
	}
	if c.Name == "" && !c.isSmall() { // the types of what it calls inline will name its module
		c.takeName(taken)
	}
	at := instances{}
	for _, e := range c.root.elements {
		at[e] = e
	}
	if c.layout != nil {
		c.bindCall(c.layout, at, taken)
	}
	c.bindPart(c.root, at, taken)
	c.inline = c.isSmall() && len(c.content)+len(c.tables) == 0
	if c.sole = c.soleProp(); c.Name == "" && c.sole == nil && (!c.inline || len(c.props) > 0) {
		c.takeName(taken)
	}
}

// isSmall tells a component that would be more to read in a file of its own.
func (c *Component) isSmall() bool {
	const few = 4
	size, plain := 0, true
	var count func(*part)
	count = func(at *part) {
		size, plain = size+1, plain && at.call == nil
		for _, child := range at.children {
			count(child)
		}
	}
	count(c.root)
	return len(c.callers) == 1 && (c.callers[0].list || c.callers[0].optional) && size <= few && plain && c.root.first().Tag != markup.Fragment
}

// soleProp is the one prop of an inline component whose data is that value itself, or nil.
func (c *Component) soleProp() *slot {
	if len(c.props) != 1 || !c.inline {
		return nil
	}
	if only := c.props[0]; only.optional || isUnion(only.attr.Type) || slices.ContainsFunc(c.root.elements, func(e *markup.Element) bool { return isFalsy(only.values[e]) }) {
		return nil
	}
	return c.props[0]
}

func isFalsy(value tsx.Expr) bool {
	return tsx.Key(value) == tsx.Key(tsx.String("")) || tsx.Key(value) == tsx.Key(tsx.Number(0))
}

func (c *Component) bindPart(p *part, at instances, taken map[string]bool) {
	c.bindClasses(p, at)
	var names []string
	for _, e := range p.elements {
		for _, a := range e.Attrs {
			if !slices.Contains(names, a.Name) {
				names = append(names, a.Name)
				p.attrs = append(p.attrs, c.attrSlot(a, at))
			}
		}
	}
	for _, child := range p.children {
		if child.call != nil {
			c.bindCall(child, at, taken)
			continue
		}
		inner := instances{}
		for instance, e := range at {
			inner[instance] = child.under[e][0]
		}
		c.bindPart(child, inner, taken)
	}
}

func (c *Component) attrSlot(model markup.Attr, at instances) *slot {
	s := &slot{attr: model, values: map[*markup.Element]tsx.Expr{}}
	var literals tsx.Union
	for _, instance := range c.root.elements {
		a := at[instance].Attr(model.Name)
		if a == nil {
			continue
		}
		s.values[instance], s.attr.Words = a.Value, s.attr.Words || a.Words
		s.attr.Live = s.attr.Live || c.feeder.mayGive(a.Source)
		if a.Type == markup.RichType {
			s.attr.Type = a.Type
		} else if a.Type == nil && !slices.Contains(literals, a.Value) {
			literals = append(literals, a.Value)
		}
	}
	if s.attr.Type == nil {
		s.attr.Type = literals
	}
	return c.place(s)
}

// place makes a slot a prop if its value differs between instances.
func (c *Component) place(s *slot) *slot {
	instances := c.root.elements
	s.attr.Value = s.values[instances[0]]
	key := ""
	if len(instances) > 1 {
		key = tsx.Key(s.attr.Value)
	}
	noun, hints := s.attr.Noun, s.attr.Hints
	switch {
	case s.attr.Live && len(instances) > 1, s.attr.Words && c.isRareExtra(), slices.ContainsFunc(instances[1:], func(e *markup.Element) bool { return tsx.Key(s.values[e]) != key }):
		if i := slices.IndexFunc(c.props, s.repeats); i >= 0 {
			s.home, s.name = inProps, c.props[i].name
			return s
		}
		s.home, s.optional, c.props = inProps, len(s.values) < len(instances), append(c.props, s)
	case s.attr.Words && s.attr.Value != nil:
		// An aria-label or a data-text often says what the text does.
		isEcho := func(earlier *slot) bool {
			return earlier.attr.Name != "" && earlier.attr.Says != "" && tsx.Key(earlier.attr.Value) == tsx.Key(s.attr.Value)
		}
		if i := slices.IndexFunc(c.content, isEcho); i >= 0 {
			s.home, s.name = inContent, c.content[i].name
			return s
		}
		s.home, c.content = inContent, append(c.content, s)
		if s.attr.Says != "" && noun != "title" {
			noun, hints = s.attr.Says, append([]string{noun}, hints...)
		}
	default:
		return s
	}
	s.name = tree.Unique(c.names, markup.Camel, cmp.Or(noun, "value"), append(hints, c.noun)...)
	return s
}

// isRareExtra tells a part that one item of a list has and the others lack. Its words belong in that item.
func (c *Component) isRareExtra() bool {
	return len(c.root.elements) == 1 && len(c.callers) == 1 && c.callers[0].optional && c.root.first().Size() <= 12
}

// repeats reports whether a slot always has the value of an earlier one, as a picture's alt has the title's.
func (s *slot) repeats(earlier *slot) bool {
	return s.attr.Type == markup.StringType && earlier.attr.Type == markup.StringType && len(s.values) > 1 &&
		maps.EqualFunc(s.values, earlier.values, func(a, b tsx.Expr) bool { return tsx.Key(a) == tsx.Key(b) })
}
