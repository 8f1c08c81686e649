package dom

import (
	"cmp"
	"maps"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// FromTree makes a document of a rendered page.
func FromTree(t *pagetree.Tree, base *url.URL) *Node {
	r := reader{t, base}
	root, body := r.element(t.Nodes[0]), r.node(t.Body())
	if root == nil || !root.Is("html") {
		root = &Node{Tag: "html"}
	}
	if !body.Is("body") {
		body = &Node{Tag: "body"}
	}
	root.SetChildren(body)
	for _, b := range t.Behaviours {
		if b.Paging != nil {
			r.addRows(root.Find(func(n *Node) bool { return n.Seen != nil && n.Seen.ID == b.Nodes[0] }), b.Paging)
		}
	}
	return root
}

// addRows gives a table the rows of its further pages, in place of those that it only hid. table may be nil.
func (r reader) addRows(table *Node, paging *pagetree.Paging) {
	context := &html.Node{Type: html.ElementNode, Data: "tbody", DataAtom: atom.Tbody}
	further, err := html.ParseFragment(strings.NewReader(strings.Join(paging.Rows, "")), context)
	if table == nil || err != nil || table.Find(Tagged("tbody")) == nil {
		return
	}
	body := table.Find(Tagged("tbody"))
	rows := Without(body.Elements(), func(row *Node) bool { return row.Seen.Desktop == nil })
	for _, row := range further {
		if htmltree.Is(row, "tr") {
			rows = append(slices.Clip(rows), storedNode(row, r.base, false))
		}
	}
	body.SetChildren(rows...)
}

type reader struct {
	tree *pagetree.Tree
	base *url.URL
}

func (r reader) node(seen *pagetree.Node) *Node {
	if seen.IsText() {
		if seen.Absent == "desktop" && seen.Mobile == nil {
			return nil
		}
		return &Node{Text: seen.Text, Seen: seen}
	}
	n := r.element(seen)
	if n == nil || seen.Has("data-esb-overlay") {
		return nil
	}
	for _, child := range seen.Children {
		if c := r.node(child); c != nil {
			c.Parent, n.Children = n, append(n.Children, c)
		}
	}
	return n
}

func (r reader) element(seen *pagetree.Node) *Node {
	var attrs []Attr
	for _, name := range slices.Sorted(maps.Keys(seen.Attrs)) {
		attrs = append(attrs, Attr{name, seen.Attrs[name]})
	}
	n := newElement(seen.Tag, attrs, r.base)
	if n == nil {
		return nil
	}
	if n.Seen = seen; seen.Picture != nil {
		n.Drawing = seen.Picture.Drawing
	}
	r.addPhoneLooks(n)
	if seen.Has("data-esb-revealed") { // it waited for a script to show it
		n.AddStyle("opacity: 1 !important; visibility: visible !important; " + restingTransform(seen) + " !important")
	}
	if seen.Has("data-esb-scripted") {
		n.Marks = append(slices.Clip(n.Marks), ScriptedMark)
	}
	return n
}

var transformDeclaration = regexp.MustCompile(`^transform: [\w(),.%+ -]+$`)

// restingTransform is the declaration that a node had once it had appeared. It may be what centres the node.
func restingTransform(seen *pagetree.Node) string {
	return cmp.Or(transformDeclaration.FindString(seen.Attrs["data-esb-rests"]), "transform: none")
}

// ScriptedMark is among the Marks of an element that had a handler.
const ScriptedMark = ":scripted"

// addPhoneLooks turns what scripts did only on a phone, or only on a desktop, into conditions of width.
func (r reader) addPhoneLooks(n *Node) {
	phone, wide := When{Below: r.tree.PhoneBelow}, When{From: r.tree.PhoneBelow}
	if r.tree.Viewport == "" {
		return // a phone shows such a page as a small desktop
	}
	if when, isAbsent := map[string]When{"desktop": wide, "mobile": phone}[n.Seen.Absent]; isAbsent {
		n.AddSwitch(when, "style", "display: none")
	}
	if classes, differs := n.Seen.MobileAttrs["class"]; differs {
		n.SplitClasses(strings.Fields(classes), phone, wide)
	}
	if style, differs := n.Seen.MobileAttrs["style"]; differs {
		style = r.followWindow(n, style)
		n.splitStyle(css.ReplaceURLs(style, func(ref string) string { return newElement("a", []Attr{{"href", ref}}, r.base).Attr("href") }), phone, wide, true)
	}
}

// followWindow says in vh a height that a script took from the window's, less a header, as for a hero that fills the screen.
// It changes the node's style, and returns the phone's.
func (r reader) followWindow(n *Node, phoneStyle string) string {
	const tallestHeader, headersDiffer = 200, 60
	styles, windows := []string{n.Attr("style"), phoneStyle}, []int{r.tree.DesktopHeight, r.tree.MobileHeight}
	for _, property := range []string{"height", "min-height"} {
		var heights [2]string
		var less [2]float64
		for i, style := range styles {
			heights[i] = declared(css.Split(style, ';'), property)
			height, _, _ := css.Dimension(heights[i])
			less[i] = math.Round(float64(windows[i]) - height)
		}
		if heights[0] == heights[1] || min(less[0], less[1]) < 0 || max(less[0], less[1]) > tallestHeader || math.Abs(less[0]-less[1]) > headersDiffer {
			continue
		}
		for i := range styles {
			value := strings.Replace("calc(100vh - "+css.Number(less[i])+"px)", "calc(100vh - 0px)", "100vh", 1)
			styles[i] = strings.Replace(styles[i], property+": "+heights[i], property+": "+value, 1)
		}
		n.Set("style", styles[0])
	}
	return styles[1]
}

// SplitClasses takes the classes that the node has under a condition. Those that it has only then, or only otherwise, become switches.
func (n *Node) SplitClasses(classes []string, then, otherwise When) {
	had := n.Classes
	n.Classes = Without(had, func(class string) bool { return !slices.Contains(classes, class) })
	for _, class := range had {
		if !slices.Contains(classes, class) {
			n.AddSwitch(otherwise, "class", class)
		}
	}
	for _, class := range classes {
		if !slices.Contains(had, class) {
			n.AddSwitch(then, "class", class)
		}
	}
}

// SplitStyle is SplitClasses for the style attribute.
func (n *Node) SplitStyle(style string, then, otherwise When) {
	n.splitStyle(style, then, otherwise, false)
}

func (n *Node) splitStyle(style string, then, otherwise When, byWidth bool) {
	had, has := css.Split(n.Attr("style"), ';'), css.Split(style, ';')
	only := func(these, those []string) string {
		return strings.Join(Without(these, func(d string) bool {
			return slices.Contains(those, d) || (byWidth && IsMeasured(d) && !n.Is("canvas"))
		}), "; ")
	}
	n.Set("style", strings.Join(Without(had, func(d string) bool { return !slices.Contains(has, d) }), "; "))
	for i, declarations := range []string{only(had, has), only(has, had)} {
		if declarations != "" {
			n.AddSwitch([]When{otherwise, then}[i], "style", declarations)
		}
	}
	// Where a script sets a height for each window, as equal-height cards do, the content gives it.
	if height := declared(had, "height"); byWidth && height != "" && height != declared(has, "height") && strings.TrimSpace(n.Seen.Words(2)) == "" {
		n.AddSwitch(otherwise, "style", "height: "+height)
		n.AddSwitch(then, "style", "height: "+cmp.Or(declared(has, "height"), "auto"))
	}
}

func declared(declarations []string, property string) string {
	for _, d := range declarations {
		if value, found := strings.CutPrefix(d, property+": "); found {
			return value
		}
	}
	return ""
}

// IsMeasured reports whether a declaration that differs between two loads or states is a size that a script measured.
func IsMeasured(declaration string) bool {
	property, value, _ := strings.Cut(declaration, ": ")
	isSize := slices.Contains([]string{"width", "height", "max-height", "max-width", "min-width"}, property)
	return isSize && strings.HasSuffix(value, "px") && value != "0px"
}
