package content

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/filler"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// Placeholders change the ids, attributes and tags that may be someone's data. The site's rules must still find those elements.

// standIn is the made-up name for a data attribute or a custom element.
func (c *Content) standIn(prefix, name string) string {
	if c.standIns[name] == "" {
		c.standIns[name] = fmt.Sprint(prefix, len(c.standIns)+1)
	}
	return c.standIns[name]
}

// hidden is an attribute as a placeholder project may have it, if it is a data attribute of the site's.
func (c *Content) hidden(a dom.Attr) dom.Attr {
	if !strings.HasPrefix(a.Name, "data-") || a.Name == "data-toggles" || a.Name == "data-consent" {
		return a
	}
	if !naming.IsCommon(a.Name) {
		a.Name = c.standIn(dom.StandInAttr, a.Name)
	}
	if a.Value != "true" && a.Value != "false" && !naming.IsCommon(a.Value) {
		a.Value = filler.For(a.Value)
	}
	return a
}

// HideData returns the site with placeholders in its data attributes. The behaviours must be marked, since they add some.
func (c *Content) HideData(input *dom.Site) *dom.Site {
	if c.Original {
		return input
	}
	site := input.Clone()
	for _, page := range site.Pages {
		for n := range page.Root.All() {
			n.Attrs, n.Switches = slices.Clone(n.Attrs), slices.Clone(n.Switches)
			for i, a := range n.Attrs {
				n.Attrs[i] = c.hidden(a)
			}
			for i, s := range n.Switches {
				n.Switches[i].Attr = c.hidden(s.Attr)
			}
		}
	}
	return site
}

// Rename gives a part of a selector the names and the value that the project's elements have.
func (c *Content) Rename(part css.Simple) css.Simple {
	switch {
	case c.Original:
	case part.Kind == css.ID:
		part.Name = cmp.Or(c.ids[part.Name], part.Name)
	case part.Kind == css.Tag:
		part.Name = cmp.Or(c.standIns[part.Name], part.Name)
	case part.Kind == css.Attribute && slices.Contains(identifierAttrs, part.Name):
		part.Value = cmp.Or(c.ids[part.Value], part.Value)
	case part.Kind == css.Attribute && strings.HasPrefix(part.Name, "data-"):
		hidden := c.hidden(dom.Attr{Name: part.Name, Value: part.Value})
		part.Name, part.Value = hidden.Name, hidden.Value
	}
	return part
}
