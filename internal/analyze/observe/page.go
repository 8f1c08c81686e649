package observe

import (
	"iter"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// page is a document as a tree. A rendered view is turned into the same kind of
// tree as static HTML, so that one reading of forms, tables and text serves both.
type page struct {
	root, body *html.Node
	url, base  *url.URL
	ids        map[string]*html.Node // nil for an id that is used twice; see byID
	labels     map[string]*html.Node // by the id of their field
	areas      map[*html.Node]string // see areaIn
	roles      map[[3]string]string  // see roleOf
	dataTables []*html.Node          // see tables

	// The rest is set for a rendered page only.
	view    *snapshot.View
	nodes   []*html.Node // parallel to the layout's; nil inside another origin's frame
	looks   map[*html.Node]*look
	columns map[string]int
	colors  map[string]string // CSS to #rrggbbaa
}

// look is what the browser made of one node.
type look struct {
	*snapshot.Node
	style []string // the nearest laid-out element's
	// laidOut is true if the node or one inside it has a box; veiled, if it or
	// an ancestor is transparent or clipped to nothing.
	laidOut, veiled, shown bool
}

func newPage(root *html.Node, at *url.URL) *page {
	p := &page{root: root, body: htmltree.First(root, "body"), url: at, base: at, areas: map[*html.Node]string{}, roles: map[[3]string]string{}}
	if head := htmltree.First(root, "head"); head != nil {
		p.base = weburl.Base(head, at)
	}
	if p.body == nil { // a frameset
		p.body = root
	}
	return p
}

func newRenderedPage(layout *snapshot.Layout, view *snapshot.View, at *url.URL) *page {
	nodes, looks := make([]*html.Node, len(layout.Nodes)), make(map[*html.Node]*look, len(layout.Nodes))
	for i := range layout.Nodes {
		from := &layout.Nodes[i]
		if i > 0 && (from.Parent < 0 || from.Parent >= i || nodes[from.Parent] == nil || isForeignFrame(from, at)) {
			continue
		}
		nodes[i] = treeNode(from)
		looks[nodes[i]] = &look{Node: from}
		if i > 0 {
			nodes[from.Parent].AppendChild(nodes[i])
		}
	}
	if final, err := weburl.Absolute(layout.Nodes[0].Text); err == nil {
		at = final
	}
	p := newPage(nodes[0], at)
	p.view, p.nodes, p.looks, p.columns, p.colors = view, nodes, looks, map[string]int{}, map[string]string{}
	for i, property := range layout.Properties {
		p.columns[property] = i
	}
	for _, n := range nodes {
		if n != nil {
			p.settle(n, layout)
		}
	}
	return p
}

// isForeignFrame tells an embedded map or player, whose design is not the site's.
func isForeignFrame(n *snapshot.Node, at *url.URL) bool {
	if n.Tag != snapshot.TagDocument {
		return false
	}
	u, err := weburl.Absolute(n.Text)
	return err == nil && !weburl.SameSite(u, at)
}

func treeNode(from *snapshot.Node) *html.Node {
	switch from.Tag {
	case snapshot.TagText:
		return &html.Node{Type: html.TextNode, Data: from.Text}
	case snapshot.TagDocument:
		return &html.Node{Type: html.DocumentNode}
	}
	n := &html.Node{Type: html.ElementNode, Data: from.Tag}
	for key, value := range from.Attrs { // only ever looked up, so their order does not matter
		n.Attr = append(n.Attr, html.Attribute{Key: key, Val: value})
	}
	return n
}

// settle works out whether a node can be seen. Its parent is settled already.
func (p *page) settle(n *html.Node, layout *snapshot.Layout) {
	l := p.looks[n]
	if parent := p.looks[n.Parent]; parent != nil {
		l.style, l.veiled = parent.style, parent.veiled
	}
	if len(l.Box) != 4 {
		return
	}
	for a := n; a != nil && !p.looks[a].laidOut; a = a.Parent {
		p.looks[a].laidOut = true
	}
	x, y, width, height := l.Box[0], l.Box[1], l.Box[2], l.Box[3]
	if n.Type == html.ElementNode && l.Style < len(layout.Styles) {
		l.style = layout.Styles[l.Style]
		clipped := (width <= 1 || height <= 1) && p.style(n, "overflow-y") != "visible" && !htmltree.Is(n, "html", "body")
		l.veiled = l.veiled || clipped || p.style(n, "opacity") == "0"
	}
	onPage := x+width > 0 && y+height > 0 && x < float64(max(p.view.PageWidth, p.view.Width))
	l.shown = !l.veiled && onPage && width > 0 && height > 0 && p.style(n, "visibility") == "visible"
}

func (p *page) rendered() bool { return p.view != nil }

// shown reports whether a visitor sees n. Of static HTML, all is taken to be seen.
func (p *page) shown(n *html.Node) bool { return !p.rendered() || p.looks[n].shown }

// elements yields the shown elements under n.
func (p *page) elements(n *html.Node) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		for d := range n.Descendants() {
			if d.Type == html.ElementNode && p.shown(d) && !yield(d) {
				return
			}
		}
	}
}

func (p *page) style(n *html.Node, property string) string {
	if l := p.looks[n]; l != nil {
		if i, ok := p.columns[property]; ok && i < len(l.style) {
			return l.style[i]
		}
	}
	return ""
}

// color is a colour property as #rrggbbaa, or "" where it is transparent.
func (p *page) color(n *html.Node, property string) string {
	css := p.style(n, property)
	hex, known := p.colors[css]
	if !known && css != "" {
		hex = paintHex(css)
		p.colors[css] = hex
	}
	return hex
}

// box is where n is shown, or nil.
func (p *page) box(n *html.Node) *blueprint.Box {
	l := p.looks[n]
	if l == nil || !l.shown {
		return nil
	}
	round := func(i int) int { return int(math.Round(l.Box[i])) }
	return &blueprint.Box{X: round(0), Y: round(1), Width: round(2), Height: round(3)}
}

func (p *page) area(n *html.Node) int {
	if b := p.box(n); b != nil {
		return b.Width * b.Height
	}
	return 0
}

// text is what a reader sees in n, masked and cut to limit characters.
func (p *page) text(n *html.Node, limit int) string {
	// Read well past the limit, so that Mask sees the whole of what the cut would split.
	room := 4*limit + 200
	if !p.rendered() || !p.looks[n].laidOut {
		return clip(htmltree.TextWithout(n, room, func(c *html.Node) bool { return htmltree.Is(c, "select", "textarea", "svg") || p.isIcon(c) }), limit)
	}
	var b strings.Builder
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		for c := n.FirstChild; c != nil && b.Len() < room; c = c.NextSibling {
			switch l := p.looks[c]; {
			case c.Type == html.TextNode && (l.shown || c.Data == " "):
				b.WriteString(c.Data)
			case !l.laidOut || htmltree.Is(c, "rt", "select", "textarea") || p.isIcon(c):
			case p.style(c, "display") == "inline" && c.Data != "br":
				walk(c)
			default:
				b.WriteByte(' ')
				walk(c)
				b.WriteByte(' ')
			}
		}
	}
	walk(n)
	return clip(b.String(), limit)
}

// clip collapses white space, masks, and cuts to limit characters.
func clip(text string, limit int) string {
	text = strings.ToValidUTF8(text[:min(len(text), 16*limit+1000)], "")
	text = blueprint.Mask(strings.Join(strings.Fields(text), " "))
	if utf8.RuneCountInString(text) > limit {
		return strings.TrimSpace(string([]rune(text)[:limit-1])) + "…"
	}
	return text
}

// letters counts a text node's characters, less the white space around them.
func letters(n *html.Node) int { return utf8.RuneCountInString(strings.TrimSpace(n.Data)) }

// pixels reads a computed length such as 12.5px.
func pixels(css string) (float64, bool) {
	number, isPixels := strings.CutSuffix(css, "px")
	v, err := strconv.ParseFloat(number, 64)
	return v, isPixels && err == nil
}

var word = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)

// named reports whether a word of n's class or id is among words.
func named(n *html.Node, words ...string) bool {
	return hasWord(htmltree.Attr(n, "class")+" "+htmltree.Attr(n, "id"), words)
}

func hasWord(names string, words []string) bool {
	lower := strings.ToLower(names)
	if !slices.ContainsFunc(words, func(w string) bool { return strings.Contains(lower, w) }) {
		return false
	}
	return slices.ContainsFunc(word.FindAllString(names, -1), func(w string) bool { return slices.Contains(words, strings.ToLower(w)) })
}

// head returns at most the first n of list.
func head[T any](list []T, n int) []T { return list[:min(len(list), n)] }

// appendNew appends v unless it is zero, is there already, or the list has limit items.
func appendNew[T comparable](list []T, v T, limit int) []T {
	var zero T
	if v == zero || len(list) >= limit || slices.Contains(list, v) {
		return list
	}
	return append(list, v)
}
