package content

import (
	"cmp"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

//go:embed lucide.txt
var lucideText string

// Lucide gives the export of lucide-react for each name that icon sets use.
var Lucide = sync.OnceValue(func() map[string]string {
	exports := map[string]string{}
	for line := range strings.Lines(lucideText) {
		if words := strings.Fields(line); len(words) > 0 && !strings.HasPrefix(line, "#") {
			for _, name := range append(words[1:], strings.Join(naming.Words(words[0]), "-")) {
				exports[name] = words[0]
			}
		}
	}
	return exports
})

// stockIcon tries ever shorter runs of a name's words.
func stockIcon(name string) string {
	words := naming.Words(name)
	for length := len(words); length > 0; length-- {
		for start := 0; start+length <= len(words); start++ {
			if export := Lucide()[strings.Join(words[start:start+length], "-")]; export != "" {
				return export + "Icon"
			}
		}
	}
	return "CircleIcon"
}

// iconWords is what an icon is called, or else the control that it stands in.
func iconWords(n *dom.Node) string {
	control := cmp.Or(n.Closest(dom.Tagged("a", "button")), n.Parent, n)
	own := strings.Join(naming.Words(pictureOf(n).Name), " ")
	if pictureOf(n).Kind == pagetree.Logo {
		own = "logo"
	}
	return cmp.Or(naming.OfText(own, false), serviceOf(control), strings.TrimSuffix(dom.MarkName(n, false), "icon"), naming.OfText(cmp.Or(control.Attr("aria-label"), control.Words()), false),
		dom.MarkName(control, false), dom.HeadingName(cmp.Or(control.Parent, control), false))
}

// wordsBeside names an icon by the first words of the nearest text, or gives "".
func wordsBeside(icon *dom.Node) string {
	const reach, most = 3, 3
	for n, steps := icon.Parent, 0; n != nil && steps < reach; n, steps = n.Parent, steps+1 {
		if words := strings.Fields(n.FirstText()); len(words) > 0 {
			return naming.OfText(strings.Join(words[:min(len(words), most)], " "), false)
		}
	}
	return ""
}

var service = regexp.MustCompile(`^https?://(?:[\w-]+\.)?(facebook|twitter|instagram|youtube|linkedin|github|pinterest|tiktok|discord|line)\.\w+(/|$)`)

// serviceOf is the social network that a link without words leads to, or "".
func serviceOf(link *dom.Node) string {
	if found := service.FindStringSubmatch(link.Attr("href")); found != nil && link.Words() == "" {
		return found[1]
	}
	return ""
}

// addDrawing makes an icon of an svg element. A large drawing goes into a file, which the icon shows.
func (c *Content) addDrawing(n *dom.Node) {
	n.Attrs = dom.Without(n.Attrs, func(a dom.Attr) bool {
		return !slices.Contains([]string{"width", "height", "style", "id", "role"}, a.Name) && !strings.HasPrefix(a.Name, "aria-") && !strings.HasPrefix(a.Name, "data-")
	})
	if c.Original {
		n.Drawing = c.Shelf.Resolved(n.Drawing)
	}
	drawing, picture := n.Drawing, pictureOf(n)
	if id := n.Attr("aria-labelledby"); id != "" && !n.Has("aria-label") { // it named a title element, which no drawing keeps
		n.Remove("aria-labelledby")
		n.Set("aria-label", cmp.Or(picture.Name, strings.Join(naming.Words(id), " ")))
	}
	art := c.parseDrawing(drawing)
	const large = 2500
	isDrawn := art != nil && slices.ContainsFunc(art.Children, func(child *dom.Node) bool { return !child.Is("defs", "symbol", "linearGradient", "radialGradient", "") })
	if n.Drawing = ""; !isDrawn && (art == nil || art.Find(dom.Tagged("clipPath", "filter", "mask")) == nil || !c.Original) {
		if box := cmp.Or(n.Seen, &pagetree.Node{}).Box(); box == nil || box.Width*box.Height == 0 {
			n.ReplaceWith() // a sprite, whose symbols each icon has copied
		}
		return
	}
	name := iconWords(n)
	switch {
	case !c.Original && (picture.Kind == pagetree.Icon || n.Seen == nil):
		if n.Icon = stockIcon(name); picture.Width > 0 && !n.Has("width") && !n.Has("height") && len(n.Classes) == 0 {
			n.Set("width", fmt.Sprint(picture.Width))
			n.Set("height", fmt.Sprint(picture.Height))
		}
		n.AddStyle("fill: none")
		return
	case !c.Original:
		box := &dom.Node{Tag: "rect", Attrs: []dom.Attr{{Name: "width", Value: "100%"}, {Name: "height", Value: "100%"}, {Name: "fill", Value: cmp.Or(picture.Mean, neutral)}}}
		n.Set("viewBox", cmp.Or(art.Attr("viewBox"), "0 0 1 1"))
		n.SetChildren(box)
		return
	case len(drawing) > large && !strings.Contains(drawing, "currentColor") && !strings.Contains(drawing, "<image") && len(strings.Fields(art.Attr("viewBox"))) == 4:
		view := strings.Fields(art.Attr("viewBox"))
		file := &dom.Node{Tag: "image", Attrs: []dom.Attr{{Name: "href", Value: c.Shelf.Drawing(naming.Kebab(cmp.Or(name, "drawing")), drawing)}, {Name: "width", Value: view[2]}, {Name: "height", Value: view[3]}}}
		if n.Set("viewBox", "0 0 "+view[2]+" "+view[3]); art.Has("preserveAspectRatio") {
			n.Set("preserveAspectRatio", art.Attr("preserveAspectRatio"))
		}
		n.SetChildren(file)
		return
	}
	if c.icons[drawing] == nil {
		var scopes []string
		for above := n.Parent; above != nil && len(scopes) < 3; above = above.Parent {
			scopes = append(scopes, dom.Without([]string{dom.NameOf(above, false)}, func(s string) bool { return s == "" })...)
		}
		phrases := naming.Within(naming.Join(name, "icon"), scopes...)
		if name == "" {
			phrases = phrases[1:]
		}
		if beside := wordsBeside(n); beside != "" {
			phrases = slices.Insert(phrases, min(1, len(name)), naming.Join(beside, "icon"))
		}
		art.Icon = c.iconNames.Take(append(phrases, naming.Join(cmp.Or(name, "shape"), "icon"))...)
		c.icons[drawing] = art
	}
	n.Art, n.Icon = c.icons[drawing], c.icons[drawing].Icon
}

var (
	unsafeShape = regexp.MustCompile(`(?i)^(script|style|foreignobject|metadata|desc|title|set|handler|listener)$|[^a-z]`)
	idleAttr    = regexp.MustCompile(`(?i)^(on|xmlns|class$|version$|role$|aria-|focusable$|tabindex$|style$|enable-background$)|[^a-z0-9-]`)
)

// shapeAttrs are SVG's attributes that have no hyphen. Libraries leave others of their own.
var shapeAttrs = strings.Fields("id href d x y x1 x2 y1 y2 cx cy r rx ry fx fy dx dy width height points transform viewBox preserveAspectRatio offset pathLength fill stroke " +
	"opacity mask filter overflow rotate gradientUnits gradientTransform spreadMethod patternUnits patternContentUnits patternTransform clipPathUnits maskUnits maskContentUnits " +
	"markerWidth markerHeight markerUnits refX refY orient filterUnits primitiveUnits in in2 result mode type values stdDeviation operator radius k1 k2 k3 k4 baseFrequency " +
	"numOctaves seed scale slope intercept tableValues xChannelSelector yChannelSelector startOffset textLength attributeName begin dur from to by repeatCount keyTimes keySplines calcMode path")

// parseDrawing reads an svg element's markup, without what could run.
func (c *Content) parseDrawing(drawing string) *dom.Node {
	nodes, err := html.ParseFragment(strings.NewReader(drawing), &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	if err != nil || len(nodes) == 0 || !htmltree.Is(nodes[0], "svg") && nodes[0].Data != "svg" {
		return nil
	}
	art := c.shape(nodes[0])
	art.Remove("width", "height", "id", "x", "y")
	return art
}

func (c *Content) shape(e *html.Node) *dom.Node {
	if e.Type == html.TextNode && strings.TrimSpace(e.Data) != "" {
		return &dom.Node{Text: dom.Collapse(e.Data)}
	} else if e.Type != html.ElementNode || unsafeShape.MatchString(e.Data) || strings.Contains(htmltree.Attr(e, "attributeName"), "href") {
		return nil
	}
	n := &dom.Node{Tag: e.Data}
	if n.Is("a") {
		n.Tag = "g"
	}
	for _, a := range e.Attr {
		isPicture := e.Data == "image" && (a.Key == "data-image" || a.Key == "href")
		switch paint, isColour := colour.Parse(a.Val); {
		case isPicture && c.Original:
			n.Set("href", c.file(a.Val))
		case isPicture, !strings.Contains(a.Key, "-") && !slices.Contains(shapeAttrs, a.Key), idleAttr.MatchString(a.Key), strings.HasPrefix(a.Key, "data-"), a.Key == "href" && !strings.HasPrefix(a.Val, "#"):
		case isColour && strings.HasPrefix(a.Val, "rgb"):
			n.Set(a.Key, paint.Hex())
		case a.Key == "stroke-width":
			n.Set(a.Key, strings.TrimSuffix(a.Val, "px"))
		default:
			n.Set(a.Key, a.Val)
		}
	}
	for child := range e.ChildNodes() {
		if shape := c.shape(child); shape != nil {
			n.SetChildren(append(n.Children, shape)...)
		}
	}
	return n
}
