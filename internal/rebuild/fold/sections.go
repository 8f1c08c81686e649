package fold

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// How many elements are worth a file, and how many make a file long.
const (
	smallestSection = 7
	longFile        = 36
)

// foldSections gives the parts of long templates files of their own.
func (f *folder) foldSections() {
	for _, layout := range f.Layouts {
		layout.Body = f.split(layout.Body, "", 0)
	}
	for _, page := range f.Pages {
		if view.Size(page.Body) > longFile*2/3 {
			page.Body = f.split(page.Body, page.Name, 0)
		}
	}
	for i := 0; i < len(f.Components); i++ { // it grows
		c := f.Components[i]
		c.Body = f.split(c.Body, strings.TrimSuffix(strings.Join(naming.Words(c.Name), " "), " section"), longFile)
	}
}

// split takes named parts out of the nodes, from the top down, until no more than limit elements are left.
func (f *folder) split(nodes sequence, owner string, limit int) sequence {
	left, whole, isFirst := view.Size(nodes), view.Size(nodes), owner != "" && limit == 0
	// A part that is nearly the whole, in tenths, would only move the file.
	most := 7
	if limit == 0 {
		most = 9
	}
	var visit func(nodes sequence, isSlotted bool) sequence
	visit = func(nodes sequence, isSlotted bool) sequence {
		done := make(sequence, len(nodes))
		for i, n := range nodes {
			size := n.Size()
			isPart := n.Kind <= view.Widget && !isSlotted && (size*10 < whole*most || owner == "") && !n.Is("main", "tbody", "tr", "td") && (limit > 0 || !isStack(n))
			isLarge := size >= smallestSection+limit/8 || (owner == "" && size >= 4 && isLandmark(n))
			if done[i] = n; left <= limit || !isLarge || n.Is("pre") {
				continue
			}
			if name := ""; isPart && view.FreeFields(sequence{n}) == nil && !view.Any(sequence{n}, func(d *view.Node) bool { return d.Kind == view.Outlet || d.Is("RecordView") }) {
				if name = f.nameSection(n, owner, isFirst); name != "" {
					c := &view.Component{Name: name, Props: &view.Shape{}, Body: sequence{n}, Serial: f.next()}
					f.Components, left = append(f.Components, c), left-size
					done[i], isFirst = &view.Node{Kind: view.Call, Component: c, Source: n.Source}, isFirst && isLandmark(n)
					continue
				}
			}
			done[i] = n.With(n.Attrs, visit(n.Children, takesChild(n)))
		}
		return done
	}
	return visit(nodes, false)
}

// isStack tells a wrapper around several sections from a section.
func isStack(n *view.Node) bool {
	sections := 0
	for _, child := range n.Children {
		if child.Size() >= smallestSection && (child.Is("section", "main") || (view.Any(sequence{child}, func(d *view.Node) bool { return d.Is("h2") }) && !n.Is("section"))) {
			sections++
		}
	}
	holdsHeader := len(n.Children) > 2 && n.Children[0].Is("header") && !n.Children[0].Source.IsInContent()
	return !isLandmark(n) && (sections > 1 || holdsHeader || (len(n.Children) == 1 && isStack(n.Children[0])))
}

func (f *folder) nameSection(n *view.Node, owner string, isFirst bool) string {
	var phrases []string
	names := f.sectionNames(n, isFirst)
	if words := strings.Fields(owner); len(words) > 2 {
		owner = strings.Join(words[len(words)-2:], " ")
	}
	for _, name := range names {
		if !dom.IsVague(name) || name == "header" || name == "footer" {
			phrases = append(phrases, name)
		}
	}
	for _, name := range names {
		phrases = append(phrases, naming.Join(owner, name), naming.Join(name, "section"))
	}
	if name := f.names.Free(phrases...); name != "" || n.Size() <= longFile || len(n.Children) == 1 {
		return name
	}
	return f.names.Take(append(phrases, naming.Join(owner, "section"))...)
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
	lead := cmp.Or(heading, f.leadWords(inner.Source))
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
