package crawl

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// Two pages of one template share at least this much of their frame and of
// their main content's boxes. The two are compared apart, or a large frame
// would make all pages alike.
const (
	sameFrame      = 0.7
	sameContent    = 0.5
	closeContent   = 0.75
	structureDepth = 8
)

// structure is a page's layout boxes, each named with its parent.
type structure struct {
	frame, content boxSet
	// needs is what only a render can show of a page: its language, styles, forms, canvases and kinds of control, and a table that fills it.
	needs string
}

type boxSet map[string]bool

// likeness is 1 or more for pages of one template.
func (s structure) likeness(other structure) float64 {
	return min(s.frame.overlap(other.frame)/sameFrame, s.content.overlap(other.content)/sameContent)
}

// closeLikeness is a stricter likeness. It has more pages rendered, and their files fetched, so it is for the user's own site.
func (s structure) closeLikeness(other structure) float64 {
	likeness := min(s.frame.overlap(other.frame)/sameFrame, s.content.overlap(other.content)/closeContent)
	if s.needs != other.needs {
		return min(likeness, 1) / 2
	}
	return likeness
}

func (s boxSet) overlap(other boxSet) float64 {
	shared := 0
	for name := range s {
		if other[name] {
			shared++
		}
	}
	if all := len(s) + len(other) - shared; all > 0 {
		return float64(shared) / float64(all)
	}
	return 1
}

func structureOf(body *html.Node) structure {
	s := structure{boxSet{}, boxSet{}, needsOf(body.Parent)}
	var add func(b *box, into boxSet, depth int)
	add = func(b *box, into boxSet, depth int) {
		if isMain(b.node) {
			into, depth = s.content, 1
			if b.tabular*2 > b.text {
				s.needs += " table"
			}
		}
		for _, child := range b.children {
			if child.isChapter() {
				into[b.name+">chapter"] = true
				continue
			}
			into[b.name+">"+child.name] = true
			// What is inside the site's chrome is the same everywhere, and prose is different everywhere.
			if n := child.node; depth < structureDepth && htmltree.Is(n, "div", "main", "section", "article") && htmltree.Attr(n, "role") != "navigation" && !child.isProse() {
				add(child, into, depth+1)
			}
		}
	}
	root := measure(body)
	root.name = "body"
	add(root, s.frame, 1)
	return s
}

// scripted matches the classes of controls whose work is learnt by pressing them.
var scripted = regexp.MustCompile(`accordion|carousel|swiper|slick|splide|slider|tab-?pane`)

func needsOf(root *html.Node) string {
	needs := []string{htmltree.Keyword(root, "lang")} // scripts draw a menu in the page's language
	for n := range root.Descendants() {
		needs = append(needs, scripted.FindString(strings.ToLower(htmltree.Attr(n, "class"))))
		switch {
		case htmltree.Is(n, "style") && n.FirstChild != nil && htmltree.Closest(n, "svg") == nil:
			needs = append(needs, snapshot.Hash([]byte(n.FirstChild.Data)))
		case htmltree.Is(n, "link") && htmltree.Keyword(n, "rel") == "stylesheet":
			file, _, _ := strings.Cut(htmltree.Attr(n, "href"), "?")
			needs = append(needs, path.Base(file))
		case htmltree.Is(n, "canvas", "textarea"), htmltree.Is(n, "form") && htmltree.Keyword(n, "method") == "post":
			needs = append(needs, n.Data)
		}
	}
	slices.Sort(needs)
	return strings.Join(slices.Compact(needs), " ")
}

var mainIDs = []string{"main", "content", "contents", "main-content", "primary"}

func isMain(n *html.Node) bool {
	return htmltree.Is(n, "main") || htmltree.Attr(n, "role") == "main" || slices.Contains(mainIDs, htmltree.Attr(n, "id"))
}

// box is an element that may be layout, with how much text it holds.
type box struct {
	node     *html.Node
	name     string
	children []*box
	// text counts the bytes of its text, and tabular those of them in tables.
	text, tabular int
	// paragraphs counts its own that are sentences, and running those of all its descendants that follow another.
	paragraphs, running int
	headed              bool
}

var digits = regexp.MustCompile(`\d+`)

func measure(n *html.Node) *box {
	const sentence = 60 // bytes
	b := &box{node: n}
	for c := range n.ChildNodes() {
		switch {
		case c.Type == html.TextNode:
			b.text += len(strings.TrimSpace(c.Data))
			continue
		case c.Type != html.ElementNode || htmltree.Is(c, "script", "style", "template"):
			continue
		}
		child := measure(c)
		b.text, b.tabular, b.running = b.text+child.text, b.tabular+child.tabular, b.running+child.running
		class, _, _ := strings.Cut(strings.TrimSpace(htmltree.Attr(c, "class")), " ")
		switch {
		case htmltree.Is(c, "p", "pre", "blockquote") && child.text >= sentence:
			b.paragraphs++
		case htmltree.Is(c, "h1", "h2", "h3"):
			b.headed = true
		case htmltree.Is(c, "div", "main", "section", "article", "header", "footer", "nav", "aside", "form", "canvas", "iframe"),
			htmltree.Is(c, "table", "ul", "ol") && class != "": // a bare list or table is part of the text
			child.name = c.Data + "." + digits.ReplaceAllString(class, "")
			b.children = append(b.children, child)
		}
	}
	if htmltree.Is(n, "table") {
		b.tabular = b.text
	}
	b.running += max(0, b.paragraphs-1)
	return b
}

// isProse reports whether the box is a run of paragraphs.
func (b *box) isProse() bool { return b.paragraphs >= 3 }

// isChapter reports whether the box is a document's text: a bare section under
// a heading, or alike sections of running paragraphs.
func (b *box) isChapter() bool {
	if b.headed && htmltree.Is(b.node, "section", "article") && !htmltree.Has(b.node, "class") {
		return true
	}
	if b.running < 3 {
		return false
	}
	text, count := map[string]int{}, map[string]int{}
	return slices.ContainsFunc(b.children, func(child *box) bool {
		text[child.name] += child.text
		count[child.name]++
		return count[child.name] > 1 && text[child.name] > b.text*2/3
	})
}
