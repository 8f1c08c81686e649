package behave

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// apply makes an edit depend on a state: what it adds holds in the state, and what it takes away holds otherwise.
func apply(n *dom.Node, edit snapshot.Edit, s state) {
	switch before, had := n.Lookup(edit.Attribute); {
	case edit.Attribute == "class":
		// Classes that an earlier state has made conditional are no gain of this one.
		classes := dom.Without(strings.Fields(edit.Value), func(class string) bool {
			return slices.Contains(strings.Fields(n.Seen.Attrs["class"]), class) && !slices.Contains(n.Classes, class)
		})
		own := dom.Without(n.Classes, func(class string) bool { return slices.Contains(strings.Fields(n.Seen.Attrs["class"]), class) })
		n.SplitClasses(append(slices.Clip(classes), own...), s.on, s.off)
	case edit.Attribute == "style":
		n.SplitStyle(withoutMeasures(edit.Value, n.Attr("style")), s.on, s.off)
	case edit.Attribute == "aria-label": // aria-expanded says the state, so the name at rest stays
	case edit.Attribute == "hidden":
		n.Remove("hidden")
		if had {
			s = s.reversed()
		}
		n.AddSwitch(s.on, "style", "display: none")
	case strings.HasPrefix(edit.Attribute, "aria-") || strings.HasPrefix(edit.Attribute, "data-") || edit.Attribute == "open":
		if n.Remove(edit.Attribute); had {
			n.AddSwitch(s.off, edit.Attribute, before)
		}
		if !edit.Removed {
			n.AddSwitch(s.on, edit.Attribute, edit.Value)
		}
	}
}

// withoutMeasures lets the content give the heights that a script measured to open something.
func withoutMeasures(style, before string) string {
	declarations := css.Split(css.ReplaceURLs(style, func(string) string { return "" }), ';')
	for i, d := range declarations {
		if property, _, _ := strings.Cut(d, ":"); dom.IsMeasured(d) && strings.HasSuffix(property, "height") && !strings.Contains(before, d) {
			declarations[i] = map[string]string{"height": "height: auto", "max-height": "max-height: none"}[property]
		}
	}
	return strings.Join(declarations, "; ")
}

// bake applies an edit for good, to an element that exists only while its state holds.
func bake(n *dom.Node, edit snapshot.Edit) {
	switch {
	case edit.Attribute == "class":
		n.Classes = strings.Fields(edit.Value)
	case edit.Attribute == "style":
		n.Set("style", withoutMeasures(edit.Value, n.Attr("style")))
	case edit.Removed:
		n.Remove(edit.Attribute)
	case strings.HasPrefix(edit.Attribute, "data-"):
		n.Set(edit.Attribute, edit.Value)
	}
}

// dropStyles takes properties out of an element's style attribute, at every width.
func dropStyles(n *dom.Node, properties ...string) {
	without := func(style string) string {
		return strings.Join(dom.Without(css.Split(style, ';'), func(d string) bool {
			return slices.ContainsFunc(properties, func(property string) bool { return strings.HasPrefix(d, property) })
		}), "; ")
	}
	n.Set("style", without(n.Attr("style")))
	n.Switches = slices.Clone(n.Switches)
	for i, s := range n.Switches {
		if s.Name == "style" {
			n.Switches[i].Value = without(s.Value)
		}
	}
}

var resting = regexp.MustCompile(`^(transform: none|opacity: 1|transform-origin:.*|will-change:.*)$`)

// isLeftover reports whether a style only gained what a library leaves on an element that it has moved out of the way and back.
func isLeftover(before, after string) bool {
	solid := func(style string) []string {
		return slices.Sorted(slices.Values(dom.Without(css.Split(style, ';'), resting.MatchString)))
	}
	return strings.Contains(after, "transform-origin") && slices.Equal(solid(before), solid(after))
}

// dropPhoneClasses makes the classes that an element has only on a phone depend on a state too, if the state takes them away.
func dropPhoneClasses(n *dom.Node, kept []string, s state) {
	n.Switches = slices.Clone(n.Switches)
	for i, sw := range n.Switches {
		if sw.Name == "class" && sw.When.Marker == "" && sw.When.Below > 0 && !slices.Contains(kept, sw.Value) {
			n.Switches[i].When.Marker, n.Switches[i].When.Variant = s.off.Marker, s.off.Variant
		}
	}
}
