package behave

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

func partNamed(n *dom.Node, prefix string) int {
	return slices.IndexFunc(n.Parts, func(p dom.Part) bool { return strings.HasPrefix(p.Name, prefix) })
}

// asDisclosure takes whatever the site's own rules show and hide: a drawer, a dropdown, an accordion.
// Each element that the script changed gets the state, and its changes depend on that.
func (o *opening) asDisclosure() bool {
	trigger := o.triggers[0]
	group, isSecondView := 0, false
	if i := partNamed(trigger, "DisclosureTrigger"); i >= 0 {
		group, isSecondView = trigger.Parts[i].Group, true
	} else if hasParts(trigger) {
		return false
	} else if group = o.sharedGroup(); group == 0 {
		group = o.newGroup()
	}
	s, startsOpen := open, o.startsOpen()
	if startsOpen {
		s = s.reversed()
	}
	join := func(n *dom.Node) bool {
		if i := partNamed(n, "Disclosure"); i >= 0 {
			return n.Parts[i].Group == group
		}
		n.AddPart(group, "DisclosurePart")
		n.Parts[len(n.Parts)-1].OnlyForLooks = !slices.Contains(o.panels, n) && !o.Hover
		return true
	}
	for _, n := range dom.Without(o.triggers, hasParts) {
		markTrigger(n, group, "DisclosureTrigger", o.settings(startsOpen)...)
	}
	if isSecondView && o.dismisses() && o.View == snapshot.Mobile { // on a desktop the same button folds a sidebar, which stays as it is left
		part := trigger.Parts[partNamed(trigger, "DisclosureTrigger")]
		if !slices.ContainsFunc(part.Props, func(p dom.Prop) bool { return strings.HasPrefix(p.Name, "dismissible") }) {
			trigger.AddProp("DisclosureTrigger", prop("dismissibleBelow", o.Tree.PhoneBelow))
		}
	}
	isInLink := func(n *dom.Node) bool {
		return n.Closest(func(a *dom.Node) bool { return len(a.Attr("href")) > 1 && a != n }) != nil
	}
	if o.Kind != pagetree.Accordion {
		for _, n := range dom.Without(dom.Without(slices.Concat(o.closers, o.twinsInPanels()), hasParts), isInLink) {
			n.Remove("aria-expanded", "aria-controls")
			n.AddPart(group, "DisclosureClose")
		}
	}
	for _, edit := range o.ownEdits() {
		if n := o.nodes[edit.Node]; n.Is("html", "body") {
			apply(n, o.asOnDesktop(n, edit), o.seenFromRoot(startsOpen))
		} else if edit.Attribute == "aria-hidden" && !slices.Contains(o.panels, n) {
			continue
		} else if join(n) {
			if o.View == snapshot.Mobile && edit.Attribute == "class" {
				dropPhoneClasses(n, strings.Fields(edit.Value), s)
			}
			apply(n, edit, s)
			o.stretch(n, edit, s)
		}
	}
	o.markSwapped(s, join)
	o.showFadedContent()
	o.hideFromKeyboard(s, join)
	for _, n := range o.panels {
		if o.dismisses() && !trigger.Holds(n) && n.Find(dom.Tagged("a", "button", "input")) != nil {
			join(n) // a press inside it is no press outside
		}
	}
	if area := dom.Around(append(slices.Clone(o.panels), trigger)...); o.Hover && area != nil && join(area) {
		area.AddProp("Disclosure", prop("hover", true))
	}
	return true
}

// twinsInPanels are the buttons that the press shows and that have the trigger's label, such as the one that unfolds a sidebar again.
func (o *opening) twinsInPanels() (twins []*dom.Node) {
	label := o.triggers[0].Attr("aria-label")
	for _, panel := range o.panels {
		if twin := panel.Find(func(n *dom.Node) bool { return n.Is("button") && n.Attr("aria-label") == label }); twin != nil && label != "" {
			twins = append(twins, twin)
		}
	}
	return twins
}

// stretch gives a height to an overlay that a script made as tall as the page. Its content gives it none.
func (o *opening) stretch(n *dom.Node, edit snapshot.Edit, s state) {
	isStretched := edit.Attribute == "style" && strings.Contains(withoutMeasures(edit.Value, ""), "height: auto")
	if isStretched && o.Kind == pagetree.Navigation && o.Tree.Value(n.Seen, "position") == "absolute" {
		n.AddSwitch(s.on, "style", "min-height: 100vh")
	}
}

// hideFromKeyboard takes a closed phone menu out of the tab order, where the site only made it clear or moved it aside.
func (o *opening) hideFromKeyboard(s state, join func(*dom.Node) bool) {
	for _, panel := range o.panels {
		if o.Kind != pagetree.Navigation || panel.Seen.Desktop != nil || panel.Find(dom.Tagged("a")) == nil || wasAdded(panel) {
			continue
		}
		resting := pagetree.At(o.Tree.StyleOf(panel.Seen), o.Tree.MobileWidth, "")
		if resting["display"] != "none" && resting["visibility"] == "" && resting["position"] == "fixed" && join(panel) {
			panel.AddSwitch(s.off, "style", "visibility: hidden")
			panel.Parts = slices.Clone(panel.Parts)
			panel.Parts[partNamed(panel, "Disclosure")].OnlyForLooks = false
		}
	}
}

// showFadedContent shows what a script was to fade in once the panel had opened.
func (o *opening) showFadedContent() {
	for _, panel := range o.panels {
		for n := range panel.All() {
			if n != panel && faded.MatchString(o.editOf(n, "style")) && 2*len(n.Words()) > len(panel.Words()) {
				dropStyles(n, "opacity", "transform")
			}
		}
	}
}

var (
	faded = regexp.MustCompile(`opacity: 0(;|$)`)
	// moving matches a style that was read in the middle of an endless animation.
	moving = regexp.MustCompile(`(transform|opacity|background|mask):[^;]*\d\.\d{4}`)
)

// startsOpen is true where the press closed what was open.
func (o *opening) startsOpen() bool {
	return len(o.panels) == 0 && o.triggers[0].Attr("aria-expanded") == "true"
}

func (o *opening) dismisses() bool {
	return o.Kind == pagetree.Menu || o.Kind == pagetree.Dialog || o.Kind == pagetree.Navigation
}

// settings are the provider's props. They wait on the trigger until Place makes the provider.
func (o *opening) settings(startsOpen bool) (props []dom.Prop) {
	if startsOpen {
		props = append(props, prop("defaultOpen", true))
	}
	if o.dismisses() {
		props = append(props, prop("dismissible", true))
	} else if o.Group != "" {
		props = append(props, prop("group", o.groupName()))
	}
	return props
}

// groupName names the accordion whose items close each other.
func (o *opening) groupName() string {
	var groups []string
	for _, s := range o.Tree.States {
		if s.Group != "" && !slices.Contains(groups, s.Group) {
			groups = append(groups, s.Group)
		}
	}
	if len(groups) == 1 {
		return "accordion"
	}
	return fmt.Sprint("accordion-", slices.Index(groups, o.Group)+1)
}

// ownEdits leaves out what an accordion or a menu did to close its neighbours.
func (o *opening) ownEdits() []snapshot.Edit {
	scope := dom.Around(append(slices.Clone(o.panels), o.triggers...)...)
	isLocal := scope != nil && (o.Kind == pagetree.Accordion || o.Kind == pagetree.Menu || o.isFoldingTab())
	return dom.Without(o.Edits, func(edit snapshot.Edit) bool {
		n := o.nodes[edit.Node]
		if n == nil || !o.Root.Holds(n) || (edit.Attribute == "style" && scope != nil && !scope.Holds(n) && moving.MatchString(edit.Value)) {
			return true
		}
		if edit.Attribute == "style" && !slices.Contains(o.panels, n) && isLeftover(n.Attr("style"), edit.Value) {
			return true
		}
		if o.isOthers(n) {
			return true
		}
		isClosedAgain := n.Seen.OpenedBy != "" && n.Seen.OpenedBy != o.ID && strings.Contains(edit.Value, "display: none")
		isNeighbour := n.Seen.Opens != "" && !slices.Contains(o.triggers, n) || n.Seen.HidesIn(o.ID) && !o.triggers[0].Holds(n) || isClosedAgain
		return isLocal && (!scope.Holds(n) && !n.Holds(scope) || isNeighbour)
	})
}

// isFoldingTab tells a "tab" whose panel stands right beside it, as an accordion's does.
func (o *opening) isFoldingTab() bool {
	return o.Kind == pagetree.Tab && len(o.panels) > 0 && o.triggers[0].Parent.Holds(o.panels[0])
}

// sharedGroup is the disclosure that all the changed elements are parts of already, as when a second button folds the same sidebar. Else it is 0.
// What changes inside those does not count: a sidebar that folds also closes its open section.
func (o *opening) sharedGroup() (group int) {
	var changed []*dom.Node
	for _, edit := range o.ownEdits() {
		if n := o.nodes[edit.Node]; !n.Is("html", "body") && !o.triggers[0].Holds(n) {
			changed = append(changed, n)
		}
	}
	for _, n := range outermost(changed) {
		i := partNamed(n, "DisclosurePart")
		if i < 0 || (group != 0 && group != n.Parts[i].Group) || (o.Kind != pagetree.Navigation && o.Kind != pagetree.Toggle) {
			return 0
		}
		group = n.Parts[i].Group
	}
	return group
}

// asOnDesktop takes out of an edit on a phone the classes that the element has there at rest, such as is-mobile.
func (o *opening) asOnDesktop(n *dom.Node, edit snapshot.Edit) snapshot.Edit {
	if o.View == snapshot.Mobile && edit.Attribute == "class" {
		resting := strings.Fields(n.Seen.MobileAttrs["class"])
		isPhones := func(class string) bool { return slices.Contains(resting, class) && !slices.Contains(n.Classes, class) }
		edit.Value = strings.Join(dom.Without(strings.Fields(edit.Value), isPhones), " ")
	}
	return edit
}

// seenFromRoot is the state for html and body, which no component renders: they look for the open trigger.
func (o *opening) seenFromRoot(startsOpen bool) state {
	trigger := o.triggers[0]
	if !trigger.Has("data-toggles") {
		kind := "panel"
		if o.Kind == pagetree.Navigation {
			kind = "menu"
		}
		name := kind
		for number := 2; o.Root.Find(func(n *dom.Node) bool { return n.Attr("data-toggles") == name }) != nil; number++ {
			name = fmt.Sprint(kind, "-", number)
		}
		trigger.Set("data-toggles", name)
	}
	s := stateOf(fmt.Sprintf(`:has([data-toggles=%q]:where(%s))`, trigger.Attr("data-toggles"), open.on.Marker), "", "")
	if startsOpen {
		return s.reversed()
	}
	return s
}

// markSwapped shows what the script added only while the state holds, and hides what it took away then.
func (o *opening) markSwapped(s state, join func(*dom.Node) bool) {
	for _, added := range o.addedRoots() {
		if !join(added) {
			continue
		}
		if added.Has("style") {
			added.Set("style", withoutMeasures(added.Attr("style"), ""))
		}
		if value, has := added.Lookup("data-state"); has { // it was only ever seen open, and the widget now says which it is
			added.Remove("data-state")
			added.AddSwitch(s.on, "data-state", value)
		}
		added.AddSwitch(s.off, "style", "display: none")
		for _, old := range o.replaced(added) {
			if join(old) {
				old.AddSwitch(s.on, "style", "display: none")
			}
		}
	}
}
