package style

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// proseTags are what a new article may hold, though none has yet.
var proseTags = strings.Fields("h2 h3 h4 p a ul ol li blockquote pre code strong em table th td img hr")

// dropDeadRules leaves the rules that win somewhere, and those for what a collection's next entry may hold.
func (c *compiler) dropDeadRules() {
	var holders []*element
	for _, e := range c.elements {
		if e.Prose && !slices.ContainsFunc(holders, func(h *element) bool { return h.position == e.parent.position }) {
			holders = append(holders, e.parent)
		}
	}
	for _, holder := range holders {
		for _, tag := range proseTags {
			sample := &element{Node: &dom.Node{Tag: tag, Attrs: []dom.Attr{{Name: "href"}}, Parent: holder.Node}, parent: holder, place: 2, page: holder.page}
			for _, r := range c.index[tag] {
				if _, ok := (&matcher{}).selector(r.selector, sample); ok && r.source.loads[holder.load] > 0 && !r.selector.Has(isStructural) {
					r.inProse, r.hits = true, append(r.hits, sample)
				}
			}
		}
	}
	for _, r := range c.rules {
		if r.inProse {
			c.keepWhole(r)
		}
	}
	c.rules = slices.DeleteFunc(c.rules, func(r *rule) bool { return !slices.ContainsFunc(r.decls, func(d *decl) bool { return d.live }) })
}

// keepWhole keeps every declaration of a rule for running text, where we do not work out what wins.
func (c *compiler) keepWhole(r *rule) {
	for _, d := range c.declarations(r) {
		isLocal := slices.ContainsFunc(variablesIn(d.Value), func(name string) bool { return c.isSetInProse(name) })
		if d.live = true; isLocal {
			d.varies = true
		} else if d.resolved == "" {
			above := r.hits[0]
			for above.cascade == nil {
				above = above.parent
			}
			d.resolved = above.cascade.resolve(d.Value, "", 0, "")
		}
	}
}

func (c *compiler) isSetInProse(variable string) bool {
	if c.proseVariables == nil {
		c.proseVariables = map[string]bool{}
		for _, r := range c.rules {
			for _, d := range r.source.Declarations {
				c.proseVariables[d.Name] = c.proseVariables[d.Name] || (r.inProse && r.selector.Subject().Parts[0].Name != "*")
			}
		}
	}
	return c.proseVariables[variable]
}

// proseCascade is that of the element which holds some running text.
func (e *element) proseCascade() *cascade {
	for e.cascade == nil {
		e = e.parent
	}
	return e.cascade
}

// resolveEach fills in the variables of a style attribute. Running text keeps that attribute, and the project drops the site's variables.
func (k *cascade) resolveEach(style string, width int) string {
	declarations := css.Split(style, ';')
	for i, d := range declarations {
		property, value, _ := strings.Cut(d, ":")
		if resolved := k.resolve(strings.TrimSpace(value), "", width, ""); resolved != "unset" {
			declarations[i] = property + ": " + resolved
		}
	}
	return strings.Join(declarations, "; ")
}
