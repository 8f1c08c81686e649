package behave

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// unshareDialogs gives each dialog a frame of its own, where a library fills one frame anew for each trigger.
func (m *marker) unshareDialogs(all []*opening) {
	users := map[*dom.Node]int{}
	dialogs := dom.Without(all, func(o *opening) bool { return o.Kind != pagetree.Dialog })
	for _, o := range dialogs {
		for _, panel := range o.panels {
			users[panel]++
		}
	}
	for _, o := range dialogs {
		for i, panel := range o.panels {
			if users[panel] > 1 && panel.Parent != nil {
				o.panels[i] = o.copyOf(panel)
				panel.ReplaceWith(o.panels[i], panel)
			}
		}
	}
	for panel, count := range users {
		if count > 1 {
			panel.ReplaceWith()
		}
	}
	for _, o := range all {
		if at := slices.IndexFunc(dialogs, func(outer *opening) bool { return outer.ID == o.Within }); at >= 0 && dialogs[at].marker != m {
			o.marker = dialogs[at].marker // it opens inside that copy
			if triggers := o.find(o.Triggers); triggers != nil {
				o.triggers, o.panels = triggers, o.find(o.Panels)
			}
		}
		o.closers = o.find(o.Closers)
	}
}

// copyOf copies a frame without what other presses put into it. The opening's edits then go to the copy.
func (o *opening) copyOf(panel *dom.Node) *dom.Node {
	copied, own := panel.Clone(), *o.marker
	own.nodes = maps.Clone(o.nodes)
	for n := range copied.All() {
		if n.Seen != nil {
			own.nodes[n.Seen.ID] = n
		}
	}
	for _, added := range addedUnder(copied) {
		isInner := func(look pagetree.OpenLook) bool { return o.Tree.State(look.State).Within == o.ID }
		if added != copied && !o.shows(added) && !slices.ContainsFunc(added.Seen.Open, isInner) {
			added.ReplaceWith()
		}
	}
	o.marker = &own
	return copied
}

// asNativeDialog has buttons open and close a dialog element by command, which needs no script.
func (o *opening) asNativeDialog() bool {
	i := slices.IndexFunc(o.panels, dom.Tagged("dialog"))
	if i < 0 || !o.triggers[0].Is("button") {
		return false
	}
	dialog := o.panels[i]
	dialog.Remove("open")
	if dialog.Attr("id") == "" || o.Root.Find(func(n *dom.Node) bool { return n != dialog && n.Attr("id") == dialog.Attr("id") }) != nil {
		dialog.Set("id", fmt.Sprint("dialog-", o.newGroup()))
	}
	for command, buttons := range map[string][]*dom.Node{"show-modal": o.triggers, "close": o.closers} {
		for _, button := range dom.Without(buttons, func(n *dom.Node) bool { return !n.Is("button") }) {
			button.Set("commandfor", dialog.Attr("id"))
			button.Set("command", command)
		}
	}
	return true
}

// asDialog takes a dialog that does not depend on where in the page it stands.
func (o *opening) asDialog() bool {
	withWords := dom.Without(o.panels, func(n *dom.Node) bool { return n.Words() == "" })
	if o.Kind != pagetree.Dialog || !o.isOnlyOpened() || len(withWords) != 1 || len(o.panels) > 2 {
		return false
	}
	content, group := withWords[0], o.newGroup()
	if !content.Parent.Is("body") && !slices.Contains(content.Classes, "modal") {
		return false
	}
	o.bakeInto(o.panels...)
	for _, backdrop := range dom.Without(o.panels, func(n *dom.Node) bool { return n == content }) {
		backdrop.AddPart(group, "DialogOverlay")
	}
	if placedByMeasure.MatchString(content.Attr("style")) {
		o.centre(content)
	}
	content.Remove("role", "aria-labelledby", "aria-describedby", "aria-hidden", "aria-modal", "tabindex")
	title := content.Find(dom.Tagged("h1", "h2", "h3", "h4", "h5", "h6"))
	content.Tag = "div"
	content.AddPart(group, "DialogContent", prop("title", cmp.Or(briefly(cmp.Or(title, o.triggers[0]).Words()), "Dialog")))
	markTrigger(o.triggers[0], group, "DialogTrigger")
	for n := range o.triggers[0].All() {
		if n != o.triggers[0] && strings.HasPrefix(n.Attr("href"), "#") { // it named the dialog for the old script
			n.Remove("href")
		}
	}
	for _, closer := range dom.Without(o.closers, hasParts) {
		closer.AddPart(group, "DialogClose")
	}
	return true
}

// placedByMeasure matches the style of a dialog that a script centred in the window of that moment.
var placedByMeasure = regexp.MustCompile(`(^|; )top: [1-9][\d.]*px;.* left: [1-9][\d.]*px|(^|; )left: [1-9][\d.]*px;.* top: [1-9][\d.]*px`)

// centre puts a dialog in the middle of any window. A frame whose parts lie on top of one another needs the height that it was given.
func (o *opening) centre(content *dom.Node) {
	height := "fit-content"
	isLayered := func(n *dom.Node) bool {
		return n.Seen != nil && o.Tree.Value(n.Seen, "position") == "absolute" && n.Words() == content.Words()
	}
	if box := content.Seen.Box(); box != nil && slices.ContainsFunc(content.Elements(), isLayered) {
		height = fmt.Sprint(box.Height, "px")
	}
	dropStyles(content, "position", "top", "left", "height", "overflow", "margin")
	content.AddStyle("position: fixed; inset: 0px; margin: auto; height: " + height + "; max-width: 100%; max-height: 100%; overflow: auto")
}

func briefly(words string) string {
	const longest = 60
	letters := []rune(words)
	return string(letters[:min(len(letters), longest)])
}

var (
	lightboxMark = regexp.MustCompile(`(?i)lightbox|fancybox|colorbox|cboxElement|swipebox|thickbox|magnific|image-popup|lity|luminous|modaal|venobox`)
	pictureFile  = regexp.MustCompile(`(?i)^/.*\.(jpe?g|png|gif|webp|avif)$`)
)

// markLightboxes takes the links to pictures that a library showed over the page. One that leads nowhere enlarges its own picture.
func (m *marker) markLightboxes() {
	for link := range m.Body().All() {
		if !link.Is("a") || hasParts(link) {
			continue
		}
		picture := link.Attr("href")
		if picture == "#" {
			picture = m.pictureIn(link)
		}
		if pictureFile.MatchString(picture) && lightboxMark.MatchString(fmt.Sprint(link.Marks, link.Attrs)) {
			link.Set("href", picture)
			link.Remove("rel", "target", "aria-haspopup")
			link.AddPart(0, "Lightbox")
		}
	}
}

// asLightbox takes a picture whose press opens a dialog with no words.
func (o *opening) asLightbox() bool {
	link := o.triggers[0]
	hasContent := func(panel *dom.Node) bool {
		return !wasAdded(panel) || panel.Words() != "" || panel.Find(dom.Tagged("iframe", "video")) != nil
	}
	if o.Kind != pagetree.Dialog || !link.Is("a") || hasParts(link) || slices.ContainsFunc(o.panels, hasContent) {
		return false
	}
	picture := o.pictureIn(link)
	if picture == "" {
		return false
	}
	o.dropAdded()
	link.Remove("aria-haspopup", "role", "tabindex")
	link.Set("href", picture)
	link.AddPart(0, "Lightbox")
	return true
}

// pictureIn is the project's address of the first picture that an element shows, or "".
func (m *marker) pictureIn(root *dom.Node) string {
	for n := range root.All() {
		found := append(css.URLs(m.rewrite("background-image", n.Attr("style"))), n.Attr("src"))
		if strings.HasPrefix(found[0], "/") {
			return found[0]
		}
	}
	return ""
}
