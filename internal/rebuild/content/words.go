package content

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/filler"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

var (
	// wordless are the attributes that hold only keywords and measures, or addresses that are the project's by now. Any other may carry words.
	wordless = strings.Fields("href src srcset poster type role rel target method width height colspan rowspan span start rows cols size maxlength minlength step tabindex lang dir " +
		"loading decoding media sizes autocomplete inputmode align valign border cellpadding cellspacing bgcolor color face command viewbox viewBox fill enctype accept scope shape coords style")
	labelAttrs      = strings.Fields("aria-label title placeholder alt label")
	identifierAttrs = strings.Fields("id name for list form aria-labelledby aria-describedby aria-controls aria-owns headers popovertarget commandfor usemap")
)

// id is an identifier itself if it is made of common words, and else a made-up one.
func (c *Content) id(id string) string {
	plain, err := url.PathUnescape(id)
	if c.Original || (naming.IsCommon(id) && !strings.Contains(id, "%")) || err != nil && id == "" {
		return id
	}
	if c.ids[plain] == "" {
		c.ids[plain] = fmt.Sprint("item-", len(c.ids)+1)
	}
	return c.ids[plain]
}

// replaceWords puts filler wherever a page may hold someone's data.
func (c *Content) replaceWords(page *dom.Page) {
	counts := map[string]int{}
	for n := range page.Body().All() {
		counts[strings.TrimSpace(n.Text)]++
	}
	for n := range page.Root.All() {
		place := placeOf(n)
		if place == tree.InRecord && counts[strings.TrimSpace(n.Text)] > 1 { // a status or an action, which many rows have
			place = tree.InProse
		}
		if n.IsText() {
			n.Text = c.text(n.Text, place)
			continue
		}
		n.Attrs, n.Switches = slices.Clone(n.Attrs), slices.Clone(n.Switches)
		for i, a := range n.Attrs {
			n.Attrs[i].Value = c.attribute(n, a, place)
		}
		for i, s := range n.Switches {
			if s.Name != "class" {
				n.Switches[i].Value = c.attribute(n, s.Attr, place)
			}
		}
		n.Remove("pattern")
		n.Marks = dom.Without(n.Marks, func(mark string) bool { return mark != dom.ScriptedMark && !naming.IsCommon(naming.Readable(mark)) })
		if strings.Contains(n.Tag, "-") && !naming.IsCommon(n.Tag) && !naming.IsVendors(n.Tag) && !strings.HasPrefix(n.Tag, "app-") {
			n.Tag = c.standIn("part-", n.Tag)
		}
	}
	parts := titleParts.Split(page.Title, -1)
	page.Title = SampleName
	if own := strings.TrimSpace(parts[0]); c.Wording.IsInterface(own, tree.InProse) && own != "" && filler.ForFigures(own) == own {
		page.Title = own + " | " + SampleName
	}
}

func placeOf(n *dom.Node) tree.Place {
	isRecord := func(a *dom.Node) bool { return a.Is("td") || (a.Is("th") && a.Parent.Find(dom.Tagged("td")) != nil) }
	switch {
	case n.Closest(isRecord) != nil && n.Closest(dom.Tagged("form")) == nil:
		return tree.InRecord
	case n.Closest(dom.Tagged("option", "datalist")) != nil:
		return tree.InProse // a bundle may hold a list of people too
	case n.Closest(func(a *dom.Node) bool {
		return a.Is("a", "button", "label", "th", "summary", "legend", "input", "textarea") || a.Attr("role") == "tab"
	}) != nil:
		return tree.InControl
	}
	return tree.InProse
}

func (c *Content) attribute(n *dom.Node, a dom.Attr, place tree.Place) string {
	isButton := slices.Contains([]string{"submit", "button", "reset"}, n.Attr("type"))
	switch {
	case slices.Contains(wordless, a.Name), a.Value == "true" || a.Value == "false", strings.HasPrefix(a.Name, "data-"): // HideData takes those
		return a.Value
	case slices.Contains(identifierAttrs, a.Name):
		ids := strings.Fields(a.Value)
		if a.Name == "name" || a.Name == "id" {
			ids = []string{a.Value}
		}
		for i, id := range ids {
			ids[i] = c.id(id)
		}
		return strings.Join(ids, " ")
	case slices.Contains(labelAttrs, a.Name) || (a.Name == "value" && isButton):
		return c.text(a.Value, min(place, tree.InControl))
	case a.Name == "value" && n.Is("input", "textarea") && !slices.Contains([]string{"checkbox", "radio", "range", "color"}, n.Attr("type")):
		return ""
	case a.Name == "min" || a.Name == "max" || (a.Name == "value" && (n.Is("progress", "meter", "li") || n.Attr("type") == "range")) || strings.HasPrefix(a.Name, "aria-value"):
		if _, _, isNumber := css.Dimension(a.Value); isNumber && len(a.Value) <= 3 {
			return a.Value
		}
	case a.Name == "value" && n.Attr("type") == "color":
		return a.Value
	case naming.IsCommon(a.Value):
		return a.Value
	}
	return filler.For(a.Value)
}
