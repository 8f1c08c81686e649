package behave

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// agreed holds in a form whose consent box is ticked.
var agreed = stateOf(":is(form:has([data-consent]:checked) *)", "agreed", "not-agreed")

// asConsent makes what a script did on ticking a form's box, such as showing the Send button, depend on the box itself.
func (o *opening) asConsent() bool {
	label := o.triggers[0]
	form := label.Closest(dom.Tagged("form"))
	if !label.Is("label") || form == nil || form.Find(func(n *dom.Node) bool { return n.Has("data-consent") }) != nil {
		return false
	}
	box := form.Find(func(n *dom.Node) bool {
		return n.Attr("type") == "checkbox" && (label.Holds(n) || (n.Has("id") && n.Attr("id") == label.Attr("for")))
	})
	edits := dom.Without(o.Edits, func(edit snapshot.Edit) bool {
		return !form.Holds(o.nodes[edit.Node]) || !slices.Contains([]string{"class", "style", "hidden"}, edit.Attribute)
	})
	if box == nil || box.Has("checked") || len(edits) == 0 {
		return false
	}
	box.Set("data-consent", "")
	for _, edit := range edits {
		apply(o.nodes[edit.Node], edit, agreed)
	}
	o.dropAdded()
	return true
}

// asSelect makes a real select of a form's field that a script drew, so that its value is sent.
func (o *opening) asSelect() bool {
	trigger := o.triggers[0]
	isList := trigger.Attr("aria-haspopup") == "listbox" || trigger.Attr("role") == "combobox"
	shown := trigger.Find(func(n *dom.Node) bool { return n.IsText() && strings.TrimSpace(n.Text) != "" })
	twin := trigger.Parent.Find(dom.Tagged("input", "select"))
	options := o.options(trigger.Words())
	if !isList || shown == nil || len(options) < 2 || hasParts(trigger) || twin == nil || twin.Seen.Box() != nil {
		return false
	}
	list := &dom.Node{Tag: "select"}
	list.SetChildren(options...)
	list.AddStyle("appearance: none; width: 100%; margin: 0px; padding: 0px; border-width: 0px; background-color: transparent; color: inherit; cursor: pointer; " +
		"font-family: inherit; font-size: inherit; line-height: inherit")
	list.Set("aria-label", trigger.Words())
	for _, name := range []string{"name", "required", "aria-label", "aria-labelledby"} {
		for _, from := range []*dom.Node{twin, trigger} {
			if value, has := from.Lookup(name); has {
				list.Set(name, value)
			}
		}
	}
	shown.ReplaceWith(list)
	twin.ReplaceWith()
	trigger.Attrs = dom.Without(trigger.Attrs, func(a dom.Attr) bool { return a.Name != "style" && a.Name != "id" })
	if trigger.Is("button", "a") {
		trigger.Tag = "span"
	}
	o.dropAdded()
	return true
}

// options are the panel's choices as option elements. The one that says chosen is the default.
func (o *opening) options(chosen string) (options []*dom.Node) {
	for _, panel := range o.panels {
		for n := range panel.All() {
			if n.Attr("role") != "option" {
				continue
			}
			option := &dom.Node{Tag: "option"}
			option.SetChildren(&dom.Node{Text: n.Words()})
			if n.Words() == chosen {
				option.Set("checked", "")
			}
			options = append(options, option)
		}
	}
	return options
}
