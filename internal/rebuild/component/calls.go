package component

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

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
