package behave

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// opening is a recorded state with its nodes at hand.
type opening struct {
	*marker
	*pagetree.State
	triggers, panels, closers []*dom.Node
}

// rebuilds are the ways to rebuild a state. The first that takes it wins.
var rebuilds = []func(*opening) bool{
	(*opening).asSliderControl,
	(*opening).asDetails,
	(*opening).asDetailsClose,
	(*opening).asConsent,
	(*opening).isNative,
	(*opening).asSelect,
	(*opening).asLightbox,
	(*opening).asNativeDialog,
	(*opening).asMenu,
	(*opening).asDialog,
	(*opening).asDisclosure,
}

func (m *marker) markStates() {
	m.dropStrays()
	var tabs, others []*opening
	for i := range m.Tree.States {
		s := &m.Tree.States[i]
		o := &opening{m, s, outermost(m.find(s.Triggers)), m.find(s.Panels), m.find(s.Closers)}
		switch {
		case len(o.triggers) == 0:
		case o.isDecoration():
			o.dropAdded()
		case s.Kind == pagetree.Tab:
			tabs = append(tabs, o)
		default:
			others = append(others, o)
		}
	}
	m.unshareDialogs(others)
	for _, o := range append(others, m.markTabs(tabs)...) {
		if o.takePlaces(); !slices.ContainsFunc(rebuilds, func(rebuild func(*opening) bool) bool { return rebuild(o) }) {
			o.dropAdded()
		}
	}
	m.dropAlwaysShown()
}

// outermost leaves out the nodes that lie inside another of them, such as the link in a card that is pressed as a whole.
func outermost(nodes []*dom.Node) []*dom.Node {
	return dom.Without(nodes, func(n *dom.Node) bool {
		return slices.ContainsFunc(nodes, func(outer *dom.Node) bool { return outer != n && outer.Holds(n) })
	})
}

// isDecoration tells a ripple, or a tint under the pointer, from something that opens.
func (o *opening) isDecoration() bool {
	isOwn := func(panel *dom.Node) bool {
		isEmpty := panel.Words() == "" && panel.Find(dom.Tagged("a", "button", "input", "img", "svg", "video", "iframe")) == nil
		return isEmpty && (o.Hover || o.triggers[0].Holds(panel))
	}
	isRippled := func(edit snapshot.Edit) bool {
		return o.nodes[edit.Node] == nil || o.Hover || o.triggers[0].Holds(o.nodes[edit.Node])
	}
	return len(o.panels) > 0 && len(dom.Without(o.panels, isOwn)) == 0 && len(dom.Without(o.Edits, isRippled)) == 0
}

// isNative is true for what the browser does by itself, such as a popover or a checkbox's label.
func (o *opening) isNative() bool {
	trigger := o.triggers[0]
	isDeclared := trigger.Has("popovertarget") || trigger.Has("commandfor") || trigger.Is("label")
	return isDeclared || (len(o.Edits) == 0 && len(o.addedRoots()) == 0)
}

// asDetails leaves a details element to the browser. The classes that a script added to it follow its open attribute.
func (o *opening) asDetails() bool {
	summary := o.triggers[0]
	if !summary.Is("summary") {
		return false
	}
	summary.Remove("aria-expanded", "role")
	for _, edit := range o.Edits {
		switch n := o.nodes[edit.Node]; {
		case n == nil || edit.Attribute != "class":
		case n == summary.Parent:
			apply(n, edit, stateOf("[open]", "open", "not-open"))
		case summary.Parent.Holds(n) && !summary.Holds(n):
			bake(n, edit)
		}
	}
	return true
}

// asDetailsClose takes a button that closes the details element around it, as "Back" does in a menu of several levels.
func (o *opening) asDetailsClose() bool {
	trigger := o.triggers[0]
	details := trigger.Closest(dom.Tagged("details"))
	closes := func(e snapshot.Edit) bool {
		return o.nodes[e.Node] == details && (e.Attribute == "open" || e.Attribute == "class")
	}
	if details == nil || hasParts(trigger) || !slices.ContainsFunc(o.Edits, closes) || slices.ContainsFunc(o.panels, details.Holds) {
		return false
	}
	trigger.Remove("aria-expanded", "type")
	trigger.AddPart(0, "DetailsClose")
	return true
}

func (o *opening) editOf(n *dom.Node, attribute string) string {
	i := slices.IndexFunc(o.Edits, func(e snapshot.Edit) bool { return o.nodes[e.Node] == n && e.Attribute == attribute })
	if i < 0 {
		return n.Attr(attribute)
	}
	return o.Edits[i].Value
}

// isOnlyOpened is true if no panel shows at rest in any view, so that it need not exist until it is opened.
func (o *opening) isOnlyOpened() bool {
	shows := func(n *dom.Node) bool { return n.Seen.Desktop != nil || n.Seen.Mobile != nil || hasParts(n) }
	return len(o.panels) > 0 && len(o.triggers) == 1 && !o.Hover && !hasParts(o.triggers[0]) &&
		!slices.ContainsFunc(o.panels, func(n *dom.Node) bool { return shows(n) || n.Holds(o.triggers[0]) || o.triggers[0].Holds(n) })
}

// bakeInto applies the edits inside the content for good, and makes those on the trigger and its parent follow it.
func (o *opening) bakeInto(content ...*dom.Node) {
	for _, added := range dom.Without(o.addedRoots(), func(n *dom.Node) bool { return slices.Contains(o.panels, n) }) {
		for _, old := range o.replaced(added) {
			old.ReplaceWith()
		}
	}
	trigger := o.triggers[0]
	for _, edit := range o.Edits {
		switch n := o.nodes[edit.Node]; {
		case n == nil:
		case slices.ContainsFunc(content, func(c *dom.Node) bool { return c.Holds(n) }):
			bake(n, edit)
		case n == trigger || n == trigger.Parent:
			apply(n, edit, open.seenFrom(n, trigger))
		}
	}
}

// asMenu takes a menu that a script placed by measuring. One that the site's own rules place needs no library for that.
func (o *opening) asMenu() bool {
	if !o.isOnlyOpened() || o.Kind == pagetree.Navigation {
		return false
	}
	var content *dom.Node
	for _, panel := range o.panels {
		for n := range panel.All() { // the innermost, since a layer over the whole window may be around it
			if o.isPlacedByScript(n) && n.Words() != "" && (content == nil || content.Holds(n) && n.Words() == content.Words()) {
				content = n
			}
		}
	}
	if content == nil || content.Find(dom.Tagged("input", "textarea", "select")) != nil {
		return false
	}
	trigger, group := o.triggers[0], o.newGroup()
	o.bakeInto(o.panels...)
	props := o.placement(content)
	if panel := content.Closest(func(n *dom.Node) bool { return slices.Contains(o.panels, n) }); wasAdded(panel) {
		props = append(props, prop("portal", true))
		o.panels = dom.Without(o.panels, func(n *dom.Node) bool { return n == panel })
		content.ReplaceWith()
		panel.ReplaceWith(content)
		if content == panel {
			o.Body().SetChildren(append(o.Body().Children, content)...)
		}
		o.dropAdded()
	}
	dropStyles(content, "position", "inset", "top", "left", "right", "bottom", "transform", "margin", "will-change", "max-height")
	content.AddStyle("position: relative; inset: auto; margin: 0px; float: none")
	content.Remove("role", "aria-labelledby", "aria-hidden", "tabindex")
	content.AddPart(group, "MenuContent", props...)
	markTrigger(trigger, group, "MenuTrigger")
	markItems(content, group)
	return true
}

func (o *opening) isPlacedByScript(n *dom.Node) bool {
	style := o.editOf(n, "style")
	return strings.Contains(style, "translate") && strings.Contains(style, "position") ||
		strings.Contains(style, "top: ") && (strings.Contains(style, "left: ") || strings.Contains(style, "right: ")) && wasAdded(n) ||
		strings.Contains(style, "inset: ") && wasAdded(n)
}

// placement says where the menu stood beside its trigger.
func (o *opening) placement(content *dom.Node) (props []dom.Prop) {
	menu, button := content.Seen.Box(), o.triggers[0].Seen.Box()
	if menu == nil || button == nil {
		return nil
	}
	offset := menu.Y - button.Y - button.Height
	if menu.Y+menu.Height <= button.Y+1 {
		props, offset = append(props, prop("side", "top")), button.Y-menu.Y-menu.Height
	}
	apart := func(a, b int) int { return max(a-b, b-a) }
	start, end := apart(menu.X, button.X), apart(menu.X+menu.Width, button.X+button.Width)
	if center := apart(menu.X+menu.Width/2, button.X+button.Width/2); center < min(start, end) {
		props = append(props, prop("align", "center"))
	} else if end < start {
		props = append(props, prop("align", "end"))
	}
	const near = 40
	if offset != 0 && apart(offset, 0) <= near {
		props = append(props, prop("sideOffset", offset))
	}
	return props
}

func markItems(n *dom.Node, group int) {
	for _, child := range n.Elements() {
		if role := child.Attr("role"); child.Is("a", "button") || strings.HasPrefix(role, "menuitem") || role == "option" {
			child.Remove("role", "tabindex", "aria-selected", "aria-checked")
			child.AddPart(group, "MenuItem")
			continue
		}
		if child.Remove("role", "tabindex"); child.Is("ul", "li") {
			child.Set("role", "none")
		}
		markItems(child, group)
	}
}

func markTrigger(n *dom.Node, group int, name string, props ...dom.Prop) {
	n.Remove("aria-expanded", "aria-controls", "aria-haspopup", "aria-selected", "role", "tabindex", "data-state")
	if n.Is("button") {
		n.Remove("type")
	} else if !n.Has("href") && (name == "MenuTrigger" || name == "DialogTrigger") { // the others say so themselves
		n.Set("role", "button")
		n.Set("tabindex", "0")
	}
	if href := n.Attr("href"); n.Is("a") && strings.HasPrefix(href, "#") {
		n.Set("href", "#")
	}
	hasName := func(d *dom.Node) bool {
		return d.Attr("aria-label")+d.Attr("aria-labelledby")+d.Attr("title")+d.Attr("alt") != ""
	}
	if n.Words() == "" && n.Find(hasName) == nil {
		n.Set("aria-label", "Menu")
	}
	n.AddPart(group, name, props...)
}
