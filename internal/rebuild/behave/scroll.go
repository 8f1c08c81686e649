package behave

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

func (m *marker) markScrolled(b pagetree.Behaviour) {
	for _, edit := range b.Edits {
		n, s := m.nodes[edit.Node], scrolled
		if n == nil || !m.Root.Holds(n) {
			continue
		}
		part := n
		if n.Is("html", "body") { // they follow the header, which a component renders
			if part = m.Body().Find(dom.Tagged("header", "nav")); part == nil {
				continue
			}
			s = stateOf(":has(:is(header, nav)"+":where("+scrolled.on.Marker+"))", "", "")
		}
		if partNamed(part, "Scrolled") < 0 {
			part.AddPart(0, "Scrolled", prop("after", b.After))
			part.Parts[len(part.Parts)-1].OnlyForLooks = part == n && !slices.ContainsFunc(b.Edits, func(e snapshot.Edit) bool { return m.nodes[e.Node].Is("html", "body") })
		}
		apply(n, edit, s)
	}
}

func (m *marker) markReveals(b pagetree.Behaviour) {
	for _, n := range m.find(b.Nodes) {
		// One view may have come to it and the other not. It is shown in both.
		for _, s := range n.Switches {
			if s.When.Marker == "" && s.When.From > 0 && s.Name == "class" {
				n.Classes = append(slices.Clip(n.Classes), s.Value)
			} else if s.When.Marker == "" && s.When.From > 0 && s.Value != "display: none" {
				n.AddStyle(s.Value)
			}
		}
		n.Switches = dom.Without(n.Switches, func(s dom.Switch) bool { return s.When.Marker == "" && s.Value != "display: none" })
		if m.Grafted || n.Parent.Closest(func(a *dom.Node) bool { return slices.Contains(a.Classes, dom.RevealClass) }) != nil {
			continue
		}
		n.Classes = append(slices.Clip(n.Classes), dom.RevealClass)
	}
}

// revealLike shows what faded in under shown in its twin too. Slides out of sight were never scrolled to, and would stay invisible.
func revealLike(twin, shown *dom.Node) {
	if slices.Contains(shown.Classes, dom.RevealClass) {
		lacking := dom.Without(shown.Classes, func(class string) bool { return slices.Contains(twin.Classes, class) })
		twin.Classes = dom.Without(slices.Concat(twin.Classes, lacking), func(class string) bool { return class == dom.RevealClass })
	}
	children := twin.Elements()
	for i, child := range shown.Elements() {
		if i < len(children) && children[i].Tag == child.Tag {
			poseLike(children[i], child)
			revealLike(children[i], child)
		}
	}
}

// poseLike gives a part of a slide the place and opacity that its twin in the shown slide has. A script would have moved it there.
func poseLike(twin, shown *dom.Node) {
	isPose := func(declaration string) bool {
		return strings.HasPrefix(declaration, "transform:") || strings.HasPrefix(declaration, "opacity:")
	}
	if !slices.Equal(twin.Marks, shown.Marks) || !slices.ContainsFunc(css.Split(twin.Attr("style"), ';'), isPose) {
		return
	}
	dropStyles(twin, "transform:", "opacity:")
	twin.AddStyle(strings.Join(dom.Without(css.Split(shown.Attr("style"), ';'), func(d string) bool { return !isPose(d) }), "; "))
}

var toTop = regexp.MustCompile(`(?i)(page|scroll|back|go|to)[-_ ]*(to)?[-_ ]*top([^a-z]|$)|scroll[-_]?up`)

// markBackToTop gives its job to a button that a script made scroll to the top. A link to "#" needs none.
func (m *marker) markBackToTop() {
	for n := range m.Body().All() {
		isControl := n.Is("button") || (n.Is("div", "span", "p") && n.Find(dom.Tagged("a", "button")) == nil && len(n.Words()) < 20)
		inControl := n.Parent.Closest(func(a *dom.Node) bool { return a.Is("a") || partNamed(a, "BackToTop") >= 0 }) != nil
		if isControl && !inControl && toTop.MatchString(strings.Join(n.Marks, " ")+" "+n.Attr("aria-label")) {
			n.AddPart(0, "BackToTop")
		}
	}
}
