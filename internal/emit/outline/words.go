package outline

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/base/markdown"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// The most that is written of one text, one line and one list of options.
const (
	maxText    = 240
	maxLine    = 1200
	maxOptions = 30
)

func isLeaf(n *pagetree.Node) bool {
	return (n.IsText() && strings.TrimSpace(n.Text) != "") || n.Is("input", "select", "textarea") || (n.Picture != nil && n.Picture.Kind != pagetree.Backdrop)
}

func isControl(n *pagetree.Node) bool {
	return n.Opens != "" || slices.Contains([]string{"link", "button", "tab", "menuitem", "progressbar", "switch"}, n.Role)
}

func isRegion(n *pagetree.Node) bool {
	return n.Is("header", "nav", "main", "aside", "footer", "section", "form", "table") || n.Role == "navigation" || n.Role == "main"
}

func quoted(text string) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > maxText {
		runes = append(runes[:maxText], '…')
	}
	return `"` + markdown.Escape(string(runes)) + `"`
}

// title says what a part of the page is, or is "" for a plain box.
func (w *writer) title(n *pagetree.Node) string {
	var words []string
	if state := w.State(n.OpenedBy); state != nil {
		words = append(words, fmt.Sprintf("**%s %s** %s", state.Kind, state.ID, quoted(state.Name)))
	}
	if n.Component != "" {
		words = append(words, n.Component)
	} else if isRegion(n) {
		words = append(words, n.Tag)
	}
	if len(words) == 0 && !n.IsText() && !isLeaf(n) && !isControl(n) && w.look(n) != "" {
		words = append(words, tree.ClassNoun(n))
	}
	return strings.Join(words, " ")
}

// inline writes subtrees on one line. What a state shows comes in braces.
func (w *writer) inline(nodes ...*pagetree.Node) string {
	var parts []string
	length := 0
	for _, n := range nodes {
		if length > maxLine {
			parts = append(parts, "…")
			break
		}
		if w.facts[n.ID].leaves == 0 {
			continue
		}
		part := w.piece(n)
		if n.OpenedBy != "" && len(nodes) > 1 {
			part = "{" + n.OpenedBy + ": " + part + "}"
		}
		parts, length = append(parts, part), length+len(part)
	}
	if len(nodes) > 0 && nodes[0].Up.Is("tr") {
		return strings.Join(parts, " ¦ ")
	}
	return strings.Join(parts, " ")
}

func (w *writer) piece(n *pagetree.Node) string {
	switch {
	case n.IsText():
		return quoted(n.Text)
	case n.Is("input", "select", "textarea"):
		return field(n)
	case isLeaf(n):
		return picture(n)
	}
	inner := w.inline(n.Children...)
	if n.Picture != nil {
		inner = strings.TrimSpace(picture(n) + " " + inner)
	}
	if n.Role == "heading" {
		return n.Tag + " " + inner
	}
	return cmp.Or(w.control(n, inner), strings.TrimSpace(inner+" "+flags(n)))
}

// control writes a link or a button around what it shows, or returns "" for another node.
func (w *writer) control(n *pagetree.Node, inner string) string {
	if !isControl(n) {
		return ""
	}
	words := []string{cmp.Or(n.Role, "button"), inner, flags(n)}
	if marks := w.paint(n); inner != "" && slices.Contains(n.States, pagetree.Current) && marks != nil {
		words = append(words, markdown.Code(strings.Join(marks, "; ")))
	}
	if n.Name != "" && n.Name != n.Words(maxText) {
		words = append(words, "name="+quoted(n.Name))
	}
	if state := w.State(n.Opens); state != nil {
		words = append(words, fmt.Sprintf("⇒ %s %s", state.Kind, state.ID))
		if state.Hover {
			words = append(words, ":hover")
		}
	} else if href := w.relative(n.Attrs["href"]); href != "" && href != "#" {
		words = append(words, "→ "+markdown.Code(href))
	}
	return "⟨" + strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ") + "⟩"
}

func (w *writer) relative(address string) string {
	const longest = 80
	if page, err := url.Parse(w.URL); err == nil {
		address = strings.TrimPrefix(address, page.Scheme+"://"+page.Host)
	}
	if runes := []rune(address); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return address
}

func flags(n *pagetree.Node) string {
	if len(n.States) == 0 {
		return ""
	}
	return strings.NewReplacer("[", "(", "]", ")").Replace(fmt.Sprint(n.States))
}

func field(n *pagetree.Node) string {
	words := []string{cmp.Or(tree.Words(n.Attrs["type"], 2), n.Tag)}
	if n.Name != "" {
		words = append(words, quoted(n.Name))
	}
	for _, name := range []string{"name", "placeholder", "value", "pattern", "min", "max", "maxlength"} {
		if value := n.Attrs[name]; value != "" {
			words = append(words, name+"="+quoted(value))
		}
	}
	var options []string
	for d := range n.All() {
		if d.Is("option") {
			options = append(options, quoted(d.Words(maxText)))
		}
	}
	if len(options) > maxOptions {
		options = append(options[:maxOptions], fmt.Sprintf("+%d", len(options)-maxOptions))
	}
	return "⟨" + strings.TrimSpace(strings.Join(slices.Concat(words, options, []string{flags(n)}), " ")) + "⟩"
}

func picture(n *pagetree.Node) string {
	p := n.Picture
	if p.Kind == pagetree.Icon {
		return strings.TrimSuffix("icon:"+markdown.Escape(p.Name), ":")
	}
	words := []string{string(p.Kind)}
	if p.Name != "" {
		words = append(words, quoted(p.Name))
	}
	if box := n.Box(); box != nil {
		words = append(words, fmt.Sprintf("%d×%d", box.Width, box.Height))
	}
	words = append(words, p.Mean)
	for _, label := range p.Labels[:min(len(p.Labels), maxOptions)] {
		words = append(words, quoted(label.Text))
	}
	return "⟨" + strings.TrimSpace(strings.Join(words, " ")) + "⟩"
}
