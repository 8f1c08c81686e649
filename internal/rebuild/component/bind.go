package component

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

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

// table is the looks of one part, of which a prop chooses one.
type table struct {
	name     string
	variants []markup.Variant
	choice   *slot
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

func (c *Component) bindClasses(p *part, at instances) {
	var variants []markup.Variant
	if p.classes, variants = markup.Variants(p.elements, func(string) bool { return true }); len(variants) == 1 {
		return
	}
	chosen := map[*markup.Element]int{}
	for i, v := range variants {
		for _, e := range v.Members {
			chosen[e] = i
		}
	}
	lookOf := func(instance *markup.Element) int { return chosen[at[instance]] }
	noun := cmp.Or(p.first().Noun, "inner")
	p.variant = &table{variants: variants, name: "variants"}
	if len(c.tables) > 0 {
		p.variant.name = tree.Unique(c.names, markup.Camel, noun+" variants")
	}
	for _, earlier := range c.tables {
		if p.variant.follows(earlier.choice, lookOf, c.root.elements) {
			break
		}
	}
	for _, prop := range c.props {
		// A Card's variant can choose the colour of its title too.
		if isFree := prop.attr.Name == "variant" && !prop.optional && isRef(prop.attr.Type); isFree && p.variant.choice == nil && p.variant.follows(prop, lookOf, c.root.elements) {
			prop.attr.Type = tsx.Code("keyof typeof " + p.variant.name)
		}
	}
	if p.variant.choice == nil {
		s := &slot{attr: markup.Attr{Name: "variant", Noun: "variant", Hints: []string{noun}, Type: tsx.Code("keyof typeof " + p.variant.name)}, values: map[*markup.Element]tsx.Expr{}}
		for instance, e := range at {
			s.values[instance] = tsx.String(variants[chosen[e]].Name)
		}
		if p.variant.choice = c.place(s); len(variants[0].Members) > len(variants[1].Members) {
			s.fallback, s.optional = tsx.String(variants[0].Name), true
		}
	}
	c.tables = append(c.tables, p.variant)
}

// follows lets an earlier prop choose from this table too, if each of its values always goes with one look.
func (t *table) follows(choice *slot, lookOf func(*markup.Element) int, instances []*markup.Element) bool {
	looks := map[tsx.Expr]int{}
	var keyed []markup.Variant
	for _, instance := range instances {
		value, look := choice.values[instance], lookOf(instance)
		if known, seen := looks[value]; seen && known != look {
			return false
		} else if !seen {
			looks[value], keyed = look, append(keyed, markup.Variant{Name: fmt.Sprint(value), Classes: t.variants[look].Classes})
		}
	}
	t.variants, t.choice = keyed, choice
	return true
}

// dataOf is what a call passes for one instance.
func (c *Component) dataOf(instance *markup.Element) tsx.Expr {
	if only := c.sole; only != nil {
		return only.values[instance]
	}
	data := tsx.Object{}
	for _, prop := range c.props {
		if value := prop.values[instance]; value != nil && (prop.fallback == nil || tsx.Key(value) != tsx.Key(prop.fallback)) {
			data = append(data, tsx.Property{Key: prop.name, Value: value})
		}
	}
	return data
}

func (c *Component) module() string { return "./" + c.folder + "/" + c.Name }

// dataType is the type of dataOf, as seen from a caller.
func (c *Component) dataType(caller *Component, after string) tsx.Expr {
	if only := c.sole; only != nil {
		switch typ := only.attr.Type.(type) {
		case tsx.Ref:
			typ.After += after
			return typ
		case tsx.Code:
			return typ + tsx.Code(after)
		}
	}
	if c.inline {
		return tsx.Ref{Name: c.Name, From: caller.module(), Type: true, After: after}
	}
	return tsx.Ref{Name: c.Name + "Props", From: c.module(), Type: true, After: after}
}

func (c *Component) bindCall(p *part, at instances, taken map[string]bool) {
	callee := p.call
	callee.bind(taken)
	if !p.list && !p.optional && len(callee.props) <= maxLifted {
		c.liftProps(p, at)
		return
	}
	s := &slot{values: map[*markup.Element]tsx.Expr{}, attr: markup.Attr{Words: true, Noun: callee.noun, Hints: callee.hints}}
	if only := callee.sole; only != nil && !p.list {
		s.attr.Noun, s.attr.Hints = only.attr.Noun, only.attr.Hints
	}
	for instance, e := range at {
		items := tsx.Array{}
		for _, item := range p.under[e] {
			items = append(items, callee.dataOf(item))
		}
		switch {
		case len(items) == 0:
		case p.list:
			s.values[instance] = items
		case len(callee.props) == 0:
			s.values[instance] = tsx.True
		default:
			s.values[instance] = items[0]
		}
	}
	switch {
	case p.list && len(callee.props) == 0:
		s.attr.Noun, s.attr.Type = plural(callee.noun), tsx.Code("object[]")
	case p.list:
		s.attr.Noun, s.attr.Type = plural(callee.noun), callee.dataType(c, "[]")
		c.feeder.feed(c, p, s, at)
	case len(callee.props) == 0:
		s.attr.Noun, s.attr.Type, s.attr.Hints = "has "+callee.noun, markup.BooleanType, nil
	default:
		s.attr.Type = callee.dataType(c, "")
	}
	s.attr.Live = !p.fed && slices.ContainsFunc(callee.props, func(prop *slot) bool { return prop.attr.Live })
	if p.data = c.place(s); p.list && s.optional {
		s.fallback = tsx.Array{}
	}
}

func isRef(typ tsx.Expr) bool {
	_, is := typ.(tsx.Ref)
	return is
}

func isUnion(typ tsx.Expr) bool {
	_, is := typ.(tsx.Union)
	return is
}

// liftProps makes each prop of a call a slot of the caller's.
func (c *Component) liftProps(p *part, at instances) {
	for _, prop := range p.call.props {
		s := &slot{attr: prop.attr, values: map[*markup.Element]tsx.Expr{}}
		if s.attr.Name = prop.name; strings.HasPrefix(fmt.Sprint(prop.attr.Type), "keyof ") {
			s.attr.Type = tsx.Ref{Name: p.call.Name + "Props", From: p.call.module(), Type: true, After: `["` + prop.name + `"]`}
		}
		s.attr.Says, s.attr.Hints = "", append([]string{p.call.noun}, s.attr.Hints...)
		for instance, e := range at {
			item := p.under[e][0]
			if value := prop.values[item]; value != nil && (prop.fallback == nil || tsx.Key(value) != tsx.Key(prop.fallback)) {
				s.values[instance] = value
			}
		}
		if len(s.values) > 0 {
			p.attrs = append(p.attrs, c.place(s))
		}
	}
}
