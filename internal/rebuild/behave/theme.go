package behave

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// Theme says how a site turns dark.
type Theme struct {
	// ByClass is true where the project's html element gets the class "dark" for it.
	ByClass bool
	// FollowsSystem is true where the visitor's preference decides until they choose.
	FollowsSystem bool
	recorded      snapshot.ThemeSwitch
}

// ThemeOf reads the theme from the first page that has a dark one.
func ThemeOf(site *dom.Site) Theme {
	for _, page := range site.Pages {
		if view := page.Render.View(snapshot.Dark); view != nil && view.Theme != nil {
			hasSwitch := slices.ContainsFunc(page.Tree.Behaviours, func(b pagetree.Behaviour) bool { return b.Kind == pagetree.ThemeSwitch })
			return Theme{ByClass: view.Theme.Element != "" || hasSwitch, FollowsSystem: view.Theme.By == snapshot.ByPreference, recorded: *view.Theme}
		}
	}
	return Theme{}
}

// kindOf is the same for a control on each page that has it.
func kindOf(n *dom.Node) string { return n.Tag + " " + n.Attr("aria-label") + " " + cmp.Or(n.Marks...) }

// themeSwitches are the kinds of the controls that were seen to switch the theme, on any page.
func themeSwitches(site *dom.Site) map[string]bool {
	kinds := map[string]bool{}
	for _, page := range site.Pages {
		for _, b := range page.Tree.Behaviours {
			if b.Kind != pagetree.ThemeSwitch || page.Grafted {
				continue
			}
			for _, control := range (&marker{Page: page, nodes: page.Index()}).find(b.Nodes) {
				kinds[kindOf(control)] = control.Has("aria-label")
			}
		}
	}
	return kinds
}

func (m *marker) markTheme(theme Theme, switches map[string]bool) {
	if !theme.ByClass {
		return
	}
	n, dark := m.Root, stateOf(".dark", "dark", "not-dark")
	if theme.recorded.Element == "body" {
		n, dark = m.Body(), stateOf(":is(.dark *)", "dark", "not-dark")
	}
	if class := theme.recorded.Class; class != "" {
		n.SplitClasses(append(dom.Without(n.Classes, func(c string) bool { return strings.Contains(c, "light") }), class), dark.on, dark.off)
	} else if name := theme.recorded.Attribute; name != "" {
		if light, had := n.Lookup(name); had {
			n.AddSwitch(dark.off, name, light)
		}
		n.Remove(name)
		n.AddSwitch(dark.on, name, theme.recorded.Value)
	}
	for _, edit := range m.Tree.Dark {
		if edit.Node == n.Seen.ID && edit.Attribute != theme.recorded.Attribute {
			apply(n, edit, dark)
		}
	}
	dropStyles(m.Root, "color-scheme")
	for _, b := range m.Tree.Behaviours {
		for _, control := range m.find(b.Nodes) {
			if b.Kind != pagetree.ThemeSwitch || control.Is("input") {
				continue
			}
			control.Remove("href", "disabled")
			control.AddPart(0, "ThemeToggle")
			// The control that leads back to the light theme stands beside it, hidden.
			for _, twin := range control.Parent.Elements() {
				if twin != control && twin.Tag == control.Tag && !hasParts(twin) && strings.Contains(strings.Join(twin.Marks, " "), "theme") {
					twin.Remove("href")
					twin.AddPart(0, "ThemeToggle")
				}
			}
		}
	}
	for n := range m.Body().All() {
		if n.Is("button", "a") && !hasParts(n) && switches[kindOf(n)] {
			n.Remove("href", "disabled")
			n.AddPart(0, "ThemeToggle")
		}
	}
}
