package behave

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// families gives each provider the part that carries its props until it is placed.
var families = map[string]string{"Disclosure": "DisclosureTrigger", "Menu": "", "Dialog": "", "Tabs": "TabsList", "Filter": "FilterTrigger", "Pager": "PagerRows",
	"Carousel": "CarouselViewport"}

func familyOf(part string) string {
	for family := range families {
		if strings.HasPrefix(part, family) {
			return family
		}
	}
	return ""
}

// widget is the parts of one group.
type widget struct {
	group   int
	family  string
	members []*dom.Node
}

// Place returns the site with a provider around the parts of each widget.
func Place(input *dom.Site) *dom.Site {
	site := input.Clone()
	shareLogo(site)
	shareUnlinked(site)
	for _, page := range site.Pages {
		page.Body().Parts = nil // no component renders it
		widgets := widgetsOf(page.Body())
		for _, w := range widgets {
			w.gather()
		}
		depth := func(w *widget) (steps int) {
			for n := dom.Around(w.members...); n != nil; n = n.Parent {
				steps++
			}
			return steps
		}
		slices.SortStableFunc(widgets, func(a, b *widget) int { return cmp.Compare(depth(b), depth(a)) })
		providers := make([]*dom.Node, len(widgets))
		for i, w := range widgets {
			providers[i] = w.enclose()
		}
		names := naming.NewScope(naming.Kebab)
		for i, w := range widgets {
			w.nameIfShadowed(providers[i], names)
		}
	}
	return site
}

func widgetsOf(body *dom.Node) (widgets []*widget) {
	for n := range body.All() {
		for _, part := range n.Parts {
			i := slices.IndexFunc(widgets, func(w *widget) bool { return w.group == part.Group })
			if i < 0 && part.Group > 0 {
				i, widgets = len(widgets), append(widgets, &widget{group: part.Group, family: familyOf(part.Name)})
			}
			if i >= 0 {
				widgets[i].members = append(widgets[i].members, n)
			}
		}
	}
	return widgets
}

func (w *widget) member(name string) *dom.Node {
	if i := slices.IndexFunc(w.members, func(n *dom.Node) bool { return partNamed(n, name) >= 0 }); i >= 0 {
		return w.members[i]
	}
	return nil
}

// gather moves what opens in a portal next to its trigger, where a reader looks for it.
func (w *widget) gather() {
	trigger := w.member(w.family + "Trigger")
	if trigger == nil || (w.family != "Menu" && w.family != "Dialog") {
		return
	}
	for _, name := range []string{"Content", "Overlay"} {
		if n := w.member(w.family + name); n != nil && n.Parent != trigger.Parent {
			n.ReplaceWith()
			trigger.ReplaceWith(trigger, n)
		}
	}
	if overlay, content := w.member("DialogOverlay"), w.member("DialogContent"); overlay != nil && content != nil {
		overlay.ReplaceWith()
		content.ReplaceWith(overlay, content)
	}
}

// enclose puts the provider around the fewest nodes that hold all the parts, and returns it.
func (w *widget) enclose() *dom.Node {
	provider := &dom.Node{Parts: []dom.Part{{Name: w.family, Group: w.group}}}
	for _, n := range w.members {
		n.Parts = slices.Clone(n.Parts)
		for i, part := range n.Parts {
			if part.Group == w.group && part.Name == families[w.family] {
				stays := func(p dom.Prop) bool { return p.Name == "hover" || p.Name == "value" }
				if len(provider.Parts[0].Props) == 0 { // of several triggers, the first that has settings decides
					provider.Parts[0].Props = dom.Without(part.Props, stays)
				}
				n.Parts[i].Props = dom.Without(part.Props, func(p dom.Prop) bool { return !stays(p) })
			}
		}
	}
	around := dom.Around(w.members...)
	if slices.Contains(w.members, around) || (w.family == "Tabs" && !around.Is("body") && around.Tag != "") {
		provider.Flow = around.Flow
		around.ReplaceWith(provider)
		provider.SetChildren(around)
		return provider
	}
	holdsMember := func(child *dom.Node) bool { return slices.ContainsFunc(w.members, child.Holds) }
	children := around.Children
	first, end := slices.IndexFunc(children, holdsMember), len(children)
	for !holdsMember(children[end-1]) {
		end--
	}
	provider.SetChildren(slices.Clone(children[first:end])...)
	around.SetChildren(slices.Concat(children[:first], []*dom.Node{provider}, children[end:])...)
	return provider
}

// nameIfShadowed names a disclosure that has a part inside another's provider, where it would follow the wrong one.
func (w *widget) nameIfShadowed(provider *dom.Node, names *naming.Scope) {
	isShadowed := func(n *dom.Node) bool {
		return n.Closest(func(a *dom.Node) bool { return a.Tag == "" && partNamed(a, w.family) >= 0 }) != provider
	}
	if w.family != "Disclosure" || !slices.ContainsFunc(w.members, isShadowed) {
		return
	}
	var hints []string
	for _, n := range w.members {
		for _, mark := range n.Marks {
			hints = append(hints, naming.OfMark(mark, true))
		}
	}
	name := prop("name", names.Take(append(hints, "panel")...))
	for _, n := range append(dom.Without(w.members, func(n *dom.Node) bool { return !isShadowed(n) }), provider) {
		reference := prop("of", name.Value)
		if n == provider {
			reference = name
		}
		for i, part := range n.Parts {
			if part.Group == w.group {
				n.Parts[i].Props = append([]dom.Prop{reference}, part.Props...)
			}
		}
	}
}
