package tree

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

var (
	tagRoles = map[string]string{
		"button": "button", "summary": "button", "select": "combobox", "textarea": "textbox", "option": "option", "form": "form", "table": "table",
		"nav": "navigation", "main": "main", "aside": "complementary", "dialog": "dialog", "progress": "progressbar", "hr": "separator",
		"h1": "heading", "h2": "heading", "h3": "heading", "h4": "heading", "h5": "heading", "h6": "heading", "th": "columnheader",
	}
	inputRoles = map[string]string{
		"submit": "button", "button": "button", "reset": "button", "image": "button",
		"checkbox": "checkbox", "radio": "radio", "range": "slider", "number": "spinbutton", "search": "searchbox",
	}
	currentClass = regexp.MustCompile(`(^| )((is-)?(active|current|selected)|on|current[-_](menu|page)[-_]item)( |$)`)
)

// describe says what a node is to a visitor.
func (b *builder) describe(n *pagetree.Node) {
	if n.IsText() {
		return
	}
	n.Role, n.Picture = roleOf(n), b.pictureOf(n)
	n.Name = strings.Join(strings.Fields(cmp.Or(n.Attrs["aria-label"], n.Attrs["alt"], n.Attrs["title"])), " ")
	isOn := func(name string) bool { return n.Has(name) && n.Attrs[name] != "false" }
	chosen := currentClass.MatchString(n.Attrs["class"]) && n.Is("a", "li", "button")
	for _, flag := range []struct {
		pagetree.Flag
		set bool
	}{
		{pagetree.Disabled, n.Has("disabled") || isOn("aria-disabled") || slices.Contains(strings.Fields(n.Attrs["class"]), "disabled")},
		{pagetree.Checked, n.Has("checked") || isOn("aria-checked")},
		{pagetree.Current, isOn("aria-current") || isOn("aria-selected") || chosen},
		{pagetree.Expanded, isOn("aria-expanded") || n.Has("open")},
		{pagetree.Required, n.Has("required")},
	} {
		if flag.set {
			n.States = append(n.States, flag.Flag)
		}
	}
}

func roleOf(n *pagetree.Node) string {
	if role, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(n.Attrs["role"])), " "); role != "" && role != "presentation" && role != "none" {
		return role
	}
	switch {
	case n.Is("a") && n.Has("href"):
		return "link"
	case n.Is("input"):
		return cmp.Or(inputRoles[strings.ToLower(n.Attrs["type"])], "textbox")
	case n.Is("header", "footer") && n.Closest(func(a *pagetree.Node) bool { return a.Is("article", "aside", "main", "nav", "section", "li") }) == nil:
		return map[string]string{"header": "banner", "footer": "contentinfo"}[n.Tag]
	}
	return tagRoles[n.Tag]
}

// labelFields names each field by its label, or else by the text beside it.
func (b *builder) labelFields() {
	labels := map[string]*pagetree.Node{}
	for _, n := range slices.Backward(b.Nodes) {
		if n.Is("label") && n.Attrs["for"] != "" {
			labels[n.Attrs["for"]] = n
		}
	}
	for _, n := range b.Nodes {
		if !n.Is("input", "select", "textarea") || n.Role == "button" {
			continue
		}
		label := cmp.Or(labels[n.Attrs["id"]], n.Closest(func(a *pagetree.Node) bool { return a.Is("label") }))
		if label == nil && (n.Role == "radio" || n.Role == "checkbox") && len(n.Up.Children) <= 5 {
			label = n.Up
		}
		if label != nil && (n.Name == "" || !n.Has("aria-label")) && !label.Holds(cmp.Or(n.Find(func(d *pagetree.Node) bool { return d.Is("option") }), b.Nodes[0])) {
			n.Name = cmp.Or(label.Words(80), n.Name)
		}
	}
}

// Label is what a visitor would call a control: its words, its name, or its icon.
func Label(n *pagetree.Node) string {
	var words []string
	var read func(*pagetree.Node)
	read = func(d *pagetree.Node) {
		if d.IsText() && len(words) < 8 {
			words = append(words, strings.Fields(d.Text)...)
		}
		for _, child := range d.Children {
			if child.OpenedBy == "" && !child.Pictures(pagetree.Icon) && (child.IsText() || child.Box() != nil || n.Box() == nil) {
				read(child)
			}
		}
	}
	read(n)
	text := strings.Join(words, " ")
	if icon := n.Find(func(d *pagetree.Node) bool { return d.Picture != nil && d.Picture.Name != "" }); icon != nil && !hasLetters(text) {
		return cmp.Or(n.Name, icon.Picture.Name)
	}
	if !hasLetters(text) {
		return cmp.Or(n.Name, text)
	}
	return text
}

var letter = regexp.MustCompile(`\pL`)

func hasLetters(text string) bool { return letter.MatchString(text) }

var titleClass = regexp.MustCompile(`(?i)(title|heading|subheader|header|ttl)( |$)`)

// Heading is the first heading near the top of a subtree, or "".
func Heading(n *pagetree.Node) string {
	const reach = 60
	seen := 0
	for d := range n.All() {
		if words := d.Words(60); words != "" && d != n && (d.Role == "heading" || d.Is("legend", "caption") || (titleClass.MatchString(d.Attrs["class"]) && len(d.Elements()) == 0)) {
			return words
		}
		if seen++; seen > reach {
			break
		}
	}
	return ""
}
