package fold

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

func (f *folder) nameSection(n *view.Node, owner string, isFirst bool) string {
	var phrases []string
	names, owner := f.sectionNames(n, isFirst), strings.TrimSuffix(owner, " entry")
	if words := strings.Fields(owner); len(words) > 2 {
		owner = strings.Join(words[len(words)-2:], " ")
	}
	for _, name := range names {
		if !dom.IsVague(name) || name == "header" || name == "footer" {
			phrases = append(phrases, name)
		}
	}
	if device := deviceOf(n); device != "" && len(phrases) > 0 { // the author wrote it once for each
		phrases = slices.Insert(phrases, 1, naming.Join(phrases[0], device))
	}
	for _, name := range names {
		phrases = append(phrases, naming.Join(owner, name), naming.Join(name, "section"))
	}
	if name := f.names.Free(phrases...); name != "" || n.Size() <= longFile || len(n.Children) == 1 {
		return name
	}
	if device := deviceOf(n); device != "" {
		phrases = append(phrases, naming.Join(owner, "section", device))
	}
	if picture := f.pictureName(n.Source); picture != "" {
		phrases = append(phrases, naming.Join(picture, "section"), naming.Join(owner, picture))
	}
	return f.names.Take(append(phrases, naming.Join(owner, "section"))...)
}

var hiddenWhenWide = regexp.MustCompile(`(^| )(sm|md|lg|xl|min-\[\w+\]):hidden( |$)`)

// deviceOf is "mobile" or "desktop" for a part that shows only there, and else "".
func deviceOf(n *view.Node) string {
	classes := n.Attr("class").Text
	if hiddenWhenWide.MatchString(classes) {
		return "mobile"
	} else if slices.ContainsFunc(strings.Fields(classes), func(class string) bool {
		return class == "hidden" || strings.HasPrefix(class, "max-") && strings.HasSuffix(class, ":hidden")
	}) && !strings.Contains(classes, "data-") {
		return "desktop"
	}
	return ""
}

// patterns name a section by what it holds.
var patterns = []struct {
	name  string
	holds func(*view.Node) bool
}{
	{"contact form", func(n *view.Node) bool { return n.Is("textarea") }},
	{"login form", func(n *view.Node) bool { return n.Attr("type").Text == "password" }},
	{"search form", func(n *view.Node) bool { return n.Attr("type").Text == "search" }},
	{"signup form", func(n *view.Node) bool { return n.Attr("type").Text == "email" }},
	{"chart card", func(n *view.Node) bool { return n.Is("Chart") }},
	{"slider", func(n *view.Node) bool { return n.Is("Carousel") }},
	{"tab group", func(n *view.Node) bool { return n.Is("Tabs") }},
	{"faq", func(n *view.Node) bool { return n.Is("details") }},
	{"pricing", func(n *view.Node) bool { return lists(n, "price") }},
	{"news", func(n *view.Node) bool { return lists(n, "date") }},
	{"testimonials", func(n *view.Node) bool { return n.Is("blockquote") }},
	{"data table", func(n *view.Node) bool { return n.Is("thead") }},
	{"access map", func(n *view.Node) bool { return n.Is("iframe") && n.Attr("title").Text == "Map" }},
	{"steps", func(n *view.Node) bool { return lists(n, "number") }},
	{"features", func(n *view.Node) bool { return lists(n, "title") }},
	{"social links", listsNetworks},
	{"gallery", func(n *view.Node) bool { return lists(n, "image") }},
	{"post meta", func(n *view.Node) bool { return n.Is("time") }},
	{"nav links", func(n *view.Node) bool { return lists(n, "href") }},
}

var network = regexp.MustCompile(`//(\w+\.)?(facebook|instagram|twitter|x|youtube|linkedin|tiktok|line)\.`)

// listsNetworks reports whether a list's first item leads to a social network.
func listsNetworks(n *view.Node) bool {
	return len(n.Value.Records) > 0 && slices.ContainsFunc(n.Item.Fields, func(f *view.Field) bool { return network.MatchString(n.Value.Records[0][f].Text) })
}

func lists(n *view.Node, field string) bool {
	return n.Item != nil && slices.ContainsFunc(n.Item.Fields, func(f *view.Field) bool { return f.Name == field })
}

// sectionNames suggests names for a part of a page, the best first.
func (f *folder) sectionNames(n *view.Node, isFirst bool) []string {
	var names []string
	inner := n
	for inner.Kind == view.Widget && view.TagOf(inner) == "" && len(inner.Children) > 0 {
		inner = slices.MaxFunc(inner.Children, func(a, b *view.Node) int { return cmp.Compare(a.Size(), b.Size()) })
	}
	if inner.Source == nil {
		return nil
	}
	own, tag := f.markName(inner), view.TagOf(inner)
	heading := dom.HeadingName(inner.Source, f.OnlyCommon)
	lead := cmp.Or(heading, f.leadWords(inner.Source))
	if isHeadedByData(inner) { // the heading is only that of its first item, or of one entry
		heading, lead = "", ""
	}
	isInContent := inner.Source.IsInContent()
	switch {
	case n.Is("Menu", "Dialog"):
		label := cmp.Or(heading, naming.OfText(n.Source.Attr("aria-label"), f.OnlyCommon), naming.OfText(n.Source.Words(), true), own)
		return []string{naming.Join(label, strings.ToLower(n.Tag))}
	case (tag == "header" || tag == "footer") && !isInContent:
		return []string{tag, naming.Join(f.pageOf(n), tag), "site " + tag}
	case !isInContent && (lastWord(own) == "header" || lastWord(own) == "footer") && len(strings.Fields(own)) == 1:
		names = append(names, own)
	case !isInContent && isLandmark(n) && n.Kind == view.Widget && view.Any(sequence{n}, func(d *view.Node) bool { return d.Source.Is("header") }):
		return []string{"header", naming.Join(f.pageOf(n), "header"), "site header"}
	case isFirst && view.Any(sequence{n}, func(d *view.Node) bool { return d.Is("h1") }) && !isLandmark(n) && f.pageOf(n) == "home":
		names = append(names, "hero")
	}
	if !dom.IsVague(own) && naming.IsThing(own) {
		names = append(names, own)
	} else if !dom.IsVague(own) {
		own = naming.Join(own, "section")
	}
	if lead != "" && !naming.IsPattern(lastWord(lead)) && lexicon.English(lead) == "" {
		noun := "section"
		if strings.HasPrefix(own, "card") {
			noun = "card"
		}
		lead = naming.Join(lead, noun)
	}
	names = append(names, lead, map[string]string{"nav": "navigation", "aside": "sidebar"}[tag])
	if !dom.IsVague(own) {
		names = append(names, own)
	}
	if footer := inner.Source.Parent.Closest(dom.Tagged("footer")); footer != nil && !footer.IsInContent() && isHeadedByData(inner) {
		names = append(names, "footer columns")
	}
	for _, pattern := range patterns {
		if view.Any(sequence{n}, pattern.holds) {
			names = append(names, naming.Join(heading, lastWord(pattern.name)), pattern.name)
			break
		}
	}
	names = append(names, own)
	if isFirst && !isLandmark(n) {
		names = append(names, "intro")
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// leadWords names a section by the first words of a long heading.
func (f *folder) leadWords(n *dom.Node) string {
	heading := n.Find(dom.Tagged("h1", "h2", "h3"))
	if heading == nil {
		return ""
	}
	words := strings.Fields(heading.Words())
	for count := min(len(words), 5); count > 1; count-- {
		if name := naming.OfText(strings.Join(words[:count], " "), f.OnlyCommon); name != "" && strings.Count(name, " ") < 2 {
			return name
		}
	}
	return ""
}

// isHeadedByData reports whether a part's first heading shows a field, or stands in the template of a list.
func isHeadedByData(part *view.Node) bool {
	isHeading := func(n *view.Node) bool { return n.Is("h1", "h2", "h3", "h4", "h5", "h6") }
	for n := range view.All(part) {
		if isHeading(n) || (n.Kind == view.Each && view.Any(n.Children, isHeading)) {
			return n.Kind == view.Each || view.FreeFields(n.Children) != nil
		}
	}
	return false
}

// pictureWords say what kind of picture a file is, and not what it shows.
var pictureWords = strings.Fields("image icon logo arrow photo banner thumbnail hero")

// pictureName names a section by what its first picture is called, where its words give no name.
func (f *folder) pictureName(n *dom.Node) string {
	if n == nil || f.OnlyCommon {
		return ""
	}
	picture := n.Find(func(d *dom.Node) bool { return d.Is("img") && path.Ext(d.Attr("src")) != ".svg" }) // a drawing is mostly an arrow
	if picture == nil {
		return ""
	}
	file, _, _ := strings.Cut(path.Base(picture.Attr("src")), ".")
	words := dom.Without(strings.Fields(naming.OfMark(file, true)), func(word string) bool { return slices.Contains(pictureWords, word) })
	return strings.Join(words, " ")
}
