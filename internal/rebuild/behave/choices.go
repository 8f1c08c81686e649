package behave

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

var checked = stateOf(`[aria-checked="true"]`, "aria-checked", "not-aria-checked")

// markChoices makes switches and segmented controls work. A press on one shows nothing new, so only their markup tells them.
func (m *marker) markChoices() {
	for n := range m.Body().All() {
		if role := n.Attr("role"); (role == "switch" || role == "checkbox") && !n.Is("input") && !hasParts(n) && n.Has("aria-checked") {
			markSwitch(n)
		} else if isSegmented(n) {
			markSegments(n)
		}
	}
}

func markSwitch(n *dom.Node) {
	var props []dom.Prop
	if n.Attr("aria-checked") == "true" {
		props = append(props, prop("defaultChecked", true))
	}
	followChecked(n, "aria-checked", nil)
	n.Remove("role")
	n.AddPart(0, "Switch", props...)
}

// followChecked makes an attribute of the site's, and the classes of a chosen item, depend on the state.
func followChecked(n *dom.Node, attribute string, classes []string) {
	n.Remove(attribute, "type", "value", "tabindex")
	n.AddSwitch(checked.on, attribute, "true")
	n.AddSwitch(checked.off, attribute, "false")
	n.Classes = dom.Without(n.Classes, func(class string) bool { return slices.Contains(classes, class) })
	for _, class := range classes {
		n.AddSwitch(checked.on, "class", class)
	}
}

func isChosen(n *dom.Node) bool {
	return n.Attr("aria-pressed") == "true" || n.Attr("aria-checked") == "true" || slices.ContainsFunc(n.Classes, chosenClass.MatchString)
}

// isSegmented tells a row of plain buttons, of which exactly one is chosen.
func isSegmented(n *dom.Node) bool {
	items := n.Elements()
	isOther := func(item *dom.Node) bool {
		sends := item.Attr("type") != "button" && item.Closest(dom.Tagged("form")) != nil
		return !item.Is("button") || hasParts(item) || sends || item.Attr("role") == "tab" || item.Words() == ""
	}
	return len(items) > 1 && !hasParts(n) && !n.Is("body") && !slices.ContainsFunc(items, isOther) && len(dom.Without(items, isChosen)) == len(items)-1
}

func markSegments(group *dom.Node) {
	items, values := group.Elements(), naming.NewScope(naming.Kebab)
	chosen := items[slices.IndexFunc(items, isChosen)]
	classes := dom.Without(chosen.Classes, func(class string) bool {
		return slices.ContainsFunc(items, func(other *dom.Node) bool { return other != chosen && slices.Contains(other.Classes, class) })
	})
	for i, item := range items {
		value := values.Take(valueOf(item.Words()), fmt.Sprint("option ", i+1))
		attribute := "aria-checked"
		if item.Has("aria-pressed") {
			attribute = "aria-pressed"
		}
		followChecked(item, attribute, classes)
		item.Remove("role")
		item.AddPart(0, "SegmentsItem", prop("value", value))
		if item == chosen {
			group.Remove("role")
			group.AddPart(0, "Segments", prop("defaultValue", value))
		}
	}
}

// markButtonLists tells a screen reader that a list whose items have all become buttons is a group.
func (m *marker) markButtonLists() {
	isButton := func(item *dom.Node) bool {
		return partNamed(item, "CarouselDot") >= 0 || slices.ContainsFunc(item.Parts, func(p dom.Part) bool { return strings.HasSuffix(p.Name, "Trigger") })
	}
	for list := range m.Body().All() {
		if list.Is("ul", "ol") && !hasParts(list) && len(list.Elements()) > 0 && len(dom.Without(list.Elements(), isButton)) == 0 {
			list.Set("role", "group")
		}
	}
}
