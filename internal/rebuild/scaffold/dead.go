package scaffold

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/markdown"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// isDead tells a control that only the site's own script gave a job.
func isDead(n *dom.Node) bool {
	hasJob := func(a *dom.Node) bool {
		return a.Tag != "" && slices.ContainsFunc(a.Parts, func(p dom.Part) bool { return !isHolder.MatchString(p.Name) })
	}
	looksPressable := slices.Contains(n.Classes, "cursor-pointer") && n.Is("span", "li", "div") && n.Closest(dom.Tagged("label", "summary", "a", "button")) == nil &&
		n.Find(func(d *dom.Node) bool { return d.Is("a", "button", "input", "select") || d.Parts != nil }) == nil && n.Words() != ""
	isButton := n.Is("button") || n.Attr("role") == "button" || slices.Contains(n.Marks, dom.ScriptedMark) || looksPressable
	form := n.Closest(dom.Tagged("form"))
	goesNowhere := form != nil && !form.Has("action") && slices.ContainsFunc(form.Parts, func(p dom.Part) bool { return p.Name == "Form" })
	sendsForm := n.Is("button") && n.Attr("type") != "button" && form != nil && !goesNowhere
	isLink := n.Closest(func(a *dom.Node) bool { return len(a.Attr("href")) > 1 || (a.Is("a") && a.Bindings != nil) }) != nil
	if isSearchBox(n) {
		return isDeadSearch(n)
	} else if slices.ContainsFunc(n.Parts, func(p dom.Part) bool { return p.Name == "Segments" || p.Name == "Switch" }) {
		return true // it shows a choice that nothing follows
	}
	return isButton && !sendsForm && !isLink && !n.Has("commandfor") && !n.Has("popovertarget") && !n.Has("disabled") && n.Closest(hasJob) == nil
}

var searchWords = regexp.MustCompile(`(?i)search|検索`)

func isSearchBox(n *dom.Node) bool {
	if !n.Is("input") || !slices.Contains([]string{"", "text", "search"}, n.Attr("type")) {
		return false
	}
	form := cmp.Or(n.Closest(dom.Tagged("form")), n)
	return searchWords.MatchString(n.Attr("type") + n.Attr("enterkeyhint") + n.Attr("placeholder") + form.Attr("role"))
}

// isDeadSearch is true unless a table or a list of the page follows the box, or its form asks another site.
func isDeadSearch(box *dom.Node) bool {
	isSearchable := func(n *dom.Node) bool {
		return slices.ContainsFunc(n.Parts, func(p dom.Part) bool { return slices.Contains(p.Props, dom.Prop{Name: "searchable", Value: true}) })
	}
	form := cmp.Or(box.Closest(dom.Tagged("form")), box)
	return box.Parts == nil && !strings.Contains(form.Attr("action"), "://") && box.Closest(dom.Tagged("body")).Find(isSearchable) == nil
}

var isHolder = regexp.MustCompile(`(Part|Content|Viewport|List|Scrolled|Form|View|FilterItem|Rows)$`)

// deadControls names each control that does nothing yet, once, with the first page that has it.
func (g *guide) deadControls() string {
	var lines []string
	seen := map[string]bool{}
	for _, page := range g.site.Pages {
		for n := range page.Body().All() {
			if !isDead(n) {
				continue
			}
			const longest = 40
			label := []rune(cmp.Or(n.Words(), n.Attr("aria-label"), n.Attr("title"), dom.MarkName(n, g.Content != Original), n.Tag))
			if isSearchBox(n) {
				label = []rune(cmp.Or(cmp.Or(n.Closest(dom.Tagged("form")), n).Attr("aria-label"), n.Attr("aria-label"), "search"))
			}
			if name := string(label[:min(len(label), longest)]); !seen[name] {
				seen[name], lines = true, append(lines, g.Lang.T("scaffold.control-on", markdown.Code(name), markdown.Code(page.Path)))
			}
		}
	}
	if lines == nil {
		return ""
	}
	return g.Lang.T("scaffold.dead-controls") + "\n\n" + bullets(lines)
}
