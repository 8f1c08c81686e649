package looks

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// tree is a Layout with its styles parsed and its children linked.
type tree struct {
	nodes    []snapshot.Node
	styles   []style
	children [][]int
	// rank counts from 1 among the siblings with a node's tag, and is 0 for the only one.
	rank []int
	ids  map[string]int
}

func newTree(l *snapshot.Layout) (*tree, error) {
	t := &tree{nodes: l.Nodes, children: make([][]int, len(l.Nodes)), rank: make([]int, len(l.Nodes)), ids: map[string]int{}}
	for _, row := range l.Styles {
		t.styles = append(t.styles, parseStyle(func(property string) string {
			if i := slices.Index(l.Properties, property); i >= 0 && i < len(row) {
				return row[i]
			}
			return ""
		}))
	}
	for i, n := range l.Nodes {
		if n.Parent >= i || (n.Parent < 0) != (i == 0) || n.Tag == "" {
			return nil, errors.New("its nodes are not a tree")
		}
		if i > 0 {
			t.children[n.Parent] = append(t.children[n.Parent], i)
		}
		t.ids[n.Attrs["id"]]++
	}
	for _, siblings := range t.children {
		seen := map[string]int{}
		for _, i := range siblings {
			seen[l.Nodes[i].Tag]++
			t.rank[i] = seen[l.Nodes[i].Tag]
		}
		for _, i := range siblings {
			if seen[l.Nodes[i].Tag] == 1 {
				t.rank[i] = 0
			}
		}
	}
	return t, nil
}

func (t *tree) box(node int) (Rect, bool) {
	if b := t.nodes[node].Box; len(b) == 4 {
		return Rect{b[0], b[1], b[2], b[3]}, true
	}
	return Rect{}, false
}

// style is nil for a node that is no element, or has no box.
func (t *tree) style(node int) *style {
	n := &t.nodes[node]
	if n.Tag[0] == '#' || len(n.Box) != 4 || n.Style < 0 || n.Style >= len(t.styles) {
		return nil
	}
	return &t.styles[n.Style]
}

// link is the href of the link around a node, or "".
func (t *tree) link(node int) string {
	for ; node > 0; node = t.nodes[node].Parent {
		if t.nodes[node].Tag == "a" {
			return t.nodes[node].Attrs["href"]
		}
	}
	return ""
}

var plainName = regexp.MustCompile(`^[A-Za-z][\w-]{0,40}$`)

// selector is a CSS selector for an element, in which " >>> " enters a shadow tree.
func (t *tree) selector(node int) string {
	path := ""
	for i := node; i > 0; i = t.nodes[i].Parent {
		n, parent := &t.nodes[i], &t.nodes[t.nodes[i].Parent]
		if id := n.Attrs["id"]; plainName.MatchString(id) && t.ids[id] == 1 && !n.Shadow {
			return "#" + id + path
		}
		switch {
		case n.Tag[0] == '#' || n.Shadow && !t.nodes[node].Shadow:
			continue
		case n.Tag == "body" || n.Tag == "html":
			return n.Tag + path
		case !plainName.MatchString(n.Tag):
			path = "*" + path
		case t.rank[i] == 0:
			path = n.Tag + path
		default:
			path = fmt.Sprintf("%s:nth-of-type(%d)%s", n.Tag, t.rank[i], path)
		}
		if n.Shadow && parent.Host {
			path = " >>> " + path
		} else {
			path = " > " + path
		}
	}
	return ":root" + path
}

// style is what a row of computed values says about the looks.
type style struct {
	inline, hidden, clipsX, clipsY bool
	position                       string
	// isBelow is true for a negative z-index.
	isBelow                    bool
	opacity                    float64
	colour, background, border observe.Color
	// pictured is true for a background that is a file, and shaded for a gradient.
	pictured, shaded bool
	backgroundImage  string
	sides            sides
	radius           string
	shadow           bool
	font             font
	lineHeight       float64
}

type font struct {
	family       string
	size, weight float64
	italic       bool
}

// sides has a bit for each of sideNames that shows a border.
type sides uint8

var sideNames = []string{"top", "right", "bottom", "left"}

func (s sides) String() string {
	var names []string
	for i, name := range sideNames {
		if s&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, " ")
}

var computedColour = regexp.MustCompile(`\b(?:rgba?|oklch|oklab|lab|lch|color)\([^()]*\)`)

func parseStyle(value func(property string) string) style {
	clips := func(overflow string) bool { return overflow != "" && overflow != "visible" }
	family, _, _ := strings.Cut(value("font-family"), ",")
	s := style{
		inline: value("display") == "inline" || strings.HasPrefix(value("display"), "ruby"), hidden: value("visibility") != "visible",
		clipsX: clips(value("overflow-x")), clipsY: clips(value("overflow-y")),
		position: value("position"), opacity: number(value("opacity"), 1), isBelow: strings.HasPrefix(value("z-index"), "-"),
		colour: colour(value("color")), background: colour(value("background-color")),
		pictured: strings.Contains(value("background-image"), "url("), radius: value("border-radius"),
		shadow: slices.ContainsFunc(computedColour.FindAllString(value("box-shadow"), -1), func(c string) bool { return colour(c).A > 0 }),
		font:   font{strings.Trim(family, `"' `), number(value("font-size"), 16), number(value("font-weight"), 400), value("font-style") == "italic"},
	}
	if value("clip") == "rect(0px, 0px, 0px, 0px)" && s.position != "static" { // for screen readers only
		s.opacity = 0
	}
	s.backgroundImage = value("background-image")
	s.lineHeight = number(value("line-height"), 1.2*s.font.size)
	stops := computedColour.FindAllString(value("background-image"), -1)
	// A gradient that ends in one colour twice is how CSS writes a plain picture. Colours that no eye tells apart are one.
	if len(stops) > 1 {
		const unseen = 0.025
		a, b := colour(stops[len(stops)-1]), colour(stops[len(stops)-2])
		s.pictured = s.pictured || max(math.Abs(a.R-b.R), math.Abs(a.G-b.G), math.Abs(a.B-b.B), math.Abs(a.A-b.A)) < unseen
	}
	if len(stops) > 0 && !s.pictured {
		s.shaded = true
		if c := colour(stops[0]); c.A == 1 || s.background.A == 0 {
			s.background = c
		}
	}
	widest := 0.0
	for i, side := range sideNames {
		if width, c := number(value("border-"+side+"-width"), 0), colour(value("border-"+side+"-color")); width > 0 && c.A > 0 {
			s.sides |= 1 << i
			if width > widest {
				widest, s.border = width, c
			}
		}
	}
	return s
}

// cornerOf is the first corner's radius in pixels, as it shows on box.
func (s *style) cornerOf(box Rect) float64 {
	first, _, _ := strings.Cut(s.radius, " ")
	shorter := min(box.W, box.H)
	if share, ok := strings.CutSuffix(first, "%"); ok {
		return min(number(share, 0)/100, 0.5) * shorter
	}
	return min(number(first, 0), shorter/2)
}

func number(css string, otherwise float64) float64 {
	if v, err := strconv.ParseFloat(strings.TrimSuffix(css, "px"), 64); err == nil {
		return v
	}
	return otherwise
}

func colour(css string) observe.Color {
	c, _ := observe.ParseColor(css)
	return c
}
