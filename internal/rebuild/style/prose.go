package style

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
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

// readProseStyles returns the declarations of each style attribute in running text that utilities can say.
// It fills in the variables of all, since the project drops the site's.
func (c *compiler) readProseStyles() map[*element]tailwind.Declarations {
	styles := map[*element]tailwind.Declarations{}
	for _, e := range c.elements {
		if !e.inProse {
			continue
		}
		if e.Is("img") && e.Has("align") {
			e.Set("style", strings.Trim(presentation(e)+e.Attr("style"), "; "))
		}
		if strings.Contains(e.Attr("style"), "var(") {
			e.Set("style", css.ReplaceValues(e.Attr("style"), func(_, value string) string {
				if resolved := e.proseCascade().resolve(value, "", e.page.Tree.DesktopWidth, ""); resolved != "unset" {
					return resolved
				}
				return value
			}))
		}
		// A highlighter's colours are better left as it wrote them.
		if !e.Has("style") || strings.Contains(e.Attr("style"), "url(") || e.Closest(dom.Tagged("pre", "code", "svg", "math")) != nil {
			continue
		}
		if own := longhandsIn(c.ownRule(e.Attr("style"), "", inlineLayer, e.page)); own != nil {
			styles[e] = own
			for property, value := range own {
				c.theme.Note(property, value)
			}
		}
	}
	return styles
}

// longhandsIn spells out a style attribute's declarations, or gives nil if one cannot be.
func longhandsIn(r *rule) tailwind.Declarations {
	own := tailwind.Declarations{}
	for _, d := range r.decls {
		parts, ok := expand(d, d.Value)
		if !ok || d.Important || d.isVariable() {
			return nil
		}
		for i, name := range d.longhands {
			if isReset := parts[i] == "initial" && (strings.HasPrefix(name, "background") || strings.HasPrefix(name, "border-image")); !isReset {
				own[name] = parts[i]
			}
		}
	}
	return own
}

// dressProse says the style attribute of an element in running text as utilities, where that reads better.
func (c *compiler) dressProse(e *element, own tailwind.Declarations, needs *needs) {
	if !e.Has("style") {
		return
	}
	utilities := c.theme.Utilities(own)
	isSpelt := slices.ContainsFunc(utilities, func(class string) bool { return class[0] == '[' })
	if testsClass := needs.anywhere["[class"]; len(utilities) > 0 && !isSpelt && !testsClass && !needs.has(e, "[style") {
		e.Remove("style")
		e.Classes = append(e.Classes, utilities...)
	} else {
		e.Set("style", css.ReplaceValues(e.Attr("style"), c.theme.InlineColours))
	}
}
