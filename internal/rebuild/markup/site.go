package markup

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/assets"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// Site collects what the pages of a project share.
type Site struct {
	Sheet  *tailwind.Sheet
	Assets *assets.Shelf
	// Original is true where the site's own words and pictures are used.
	Original bool
	// DarkByClass is true where a control turns the dark theme on, and HasThemeButton once a page has that control.
	DarkByClass, HasThemeButton bool

	Icons    Table[Icon]
	Glyphs   Table[string]
	Kinds    Table[RichKind]
	Toggles  Table[ToggleEntry]
	Families []*Family
	// GlyphClasses are those that every icon of a font has.
	GlyphClasses []string
	// Losses counts what the project does not reproduce.
	Losses map[Loss]int
}

// Loss is a kind of thing that is left out, or only stood in for. It is a key of the catalogue "loss".
type Loss string

// The losses.
const (
	ChartStill   Loss = "chart"
	FrameStill   Loss = "frame"
	MissingImage Loss = "image"
	HiddenText   Loss = "hidden"
	LostState    Loss = "state"
	SelfOpening  Loss = "overlay"
	Animation    Loss = "animation"
	InertForm    Loss = "form"
	LostGlyph    Loss = "glyph"
	GuessedIcon  Loss = "icon"
)

// Table gives names to things, in the order in which they come.
type Table[T any] struct {
	Names  []string
	Values map[string]T
	byKey  map[string]string
	taken  map[string]bool
}

// name returns the name of the thing with that key, and adds it if it is new.
func (t *Table[T]) name(key string, value T, spell func(string) string, noun string, hints ...string) string {
	if t.byKey == nil {
		t.byKey, t.Values, t.taken = map[string]string{}, map[string]T{}, map[string]bool{}
	}
	if t.byKey[key] == "" {
		name := tree.Unique(t.taken, spell, noun, hints...)
		t.byKey[key], t.Values[name], t.Names = name, value, append(t.Names, name)
	}
	return t.byKey[key]
}

func kebab(words string) string { return strings.Join(strings.Fields(words), "-") }

// Camel joins words as a variable's name.
func Camel(words string) string {
	name := tree.Pascal(words)
	if name == "" {
		return ""
	}
	return strings.ToLower(name[:1]) + name[1:]
}

// page is one tree being turned into elements.
type page struct {
	*Site
	*pagetree.Tree
	render  *snapshot.Render
	url     *url.URL
	wiring  wiring
	targets map[string]bool // the ids that links and labels name
	brand   []string
	styled  map[styleKey]styled
	// ownBackdrops counts, by first class, the nodes whose style attribute gives them a picture.
	ownBackdrops map[string]int
	heads        map[*pagetree.Node]*pagetree.Node // by table
}

type styleKey struct {
	style    int
	tag, was string
	parent   *tailwind.Computed
}

type styled struct {
	classes  []string
	computed *tailwind.Computed
}

// Page returns a Document element with a page's body in it, and the page's title.
func (s *Site) Page(t *pagetree.Tree, render *snapshot.Render) (document *Element, title string) {
	p := &page{
		Site: s, Tree: t, render: render, targets: map[string]bool{}, styled: map[styleKey]styled{},
		ownBackdrops: map[string]int{}, heads: map[*pagetree.Node]*pagetree.Node{},
	}
	p.url, _ = url.Parse(t.URL)
	p.url = cmp.Or(p.url, &url.URL{})
	for _, n := range t.Nodes {
		_, fragment, _ := strings.Cut(n.Attrs["href"], "#")
		p.targets[fragment], p.targets[n.Attrs["for"]] = true, true
		if p.ownBackdrop(n) != "" {
			p.ownBackdrops[tree.FirstClass(n)]++
		}
		if words := n.Words(40); n.Is("a") && words != "" && isBrand(n) {
			p.brand = append(p.brand, strings.ToLower(strings.TrimRight(words, " 0123456789")))
		}
	}
	p.spreadOverflow()
	p.loosenSliders()
	p.wire()
	s.Sheet.URL = p.backdrop(nil)
	rootClasses, root := p.classes(t.Nodes[0], "html", p.rootStyle(), s.Sheet.Page(t))
	document = &Element{Tag: "Document", Node: t.Body(), Noun: "page"}
	var body *tailwind.Computed
	if document.Classes, body = p.classes(t.Body(), "body", t.StyleOf(t.Body()), root); len(rootClasses) > 0 {
		document.Attrs = append(document.Attrs, Attr{Name: "htmlClassName", Value: tsx.String(strings.Join(rootClasses, " ")), Type: StringType, Noun: "html class"})
	}
	document.Children = p.children(t.Body(), body)
	return document, p.reworded(t.Title)
}

// rootStyle is the html element's, less the font that the body replaces anyway.
func (p *page) rootStyle() snapshot.Style {
	style := p.StyleOf(p.Nodes[0])
	for property, value := range tailwind.Untouched("html") {
		own := pagetree.Value(p.StyleOf(p.Body()), 0, property)
		if property != "display" && own != "" && own != "inherit" && p.Value(p.Body(), property) != "" {
			style = with(style, map[string]string{property: value})
		}
	}
	return style
}

// classes styles a node as the given tag.
func (p *page) classes(n *pagetree.Node, tag string, style snapshot.Style, parent *tailwind.Computed) ([]string, *tailwind.Computed) {
	key := styleKey{n.Style, tag, n.Tag, parent}
	opened, own := p.wiring.looks[n], p.StyleOf(n)
	unchanged := len(opened) == 0 && len(style) == len(own) && (len(own) == 0 || &style[0] == &own[0]) && n.Picture == nil
	if known, ok := p.styled[key]; ok && unchanged {
		return slices.Clone(known.classes), known.computed
	}
	if name := pagetree.Value(style, p.DesktopWidth, "animation-name"); name != "" && name != "none" && n.Box() != nil {
		p.Losses[Animation]++
	}
	p.Sheet.URL = p.backdrop(n)
	classes, computed := parent.Classes(tailwind.Subject{Tag: tag, Was: n.Tag, Noun: nearestNoun(n), Style: p.withContent(style), Opened: opened})
	if unchanged {
		p.styled[key] = styled{slices.Clone(classes), computed}
	}
	return classes, computed
}

func nearestNoun(n *pagetree.Node) string {
	for d, depth := n, 0; d != nil && depth < 4; d, depth = d.Up, depth+1 {
		if noun := cmp.Or(tree.ClassNoun(d), tree.IDNoun(d)); noun != "" {
			return noun
		}
	}
	return cmp.Or(tree.Noun(n), "box")
}
