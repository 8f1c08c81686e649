package observe

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// ColorsMethod is the method of the facts whose value is Colors.
const ColorsMethod = "style-colors"

// maxColors is far above a design's; a heat map or a colour picker has more.
const maxColors = 200

// Colors are those that a view shows.
type Colors struct {
	// Canvas is the innermost opaque background that covers most of the page,
	// or the browser's own. BodyText is the body element's colour.
	Canvas   string `json:"canvas"`
	BodyText string `json:"body_text,omitzero"`
	// PlainLink is the colour that the site's styles give a link with no class.
	PlainLink string     `json:"plain_link,omitzero"`
	Uses      []ColorUse `json:"uses"`
}

// ColorUse counts the visible elements that use a colour, in each way.
type ColorUse struct {
	Hex        string `json:"hex"`
	Text       int    `json:"text,omitzero"`
	Background int    `json:"background,omitzero"`
	Border     int    `json:"border,omitzero"`
	Fill       int    `json:"fill,omitzero"`
	Gradient   int    `json:"gradient,omitzero"`
	// Letters is the amount of text in the colour, outside links, buttons and code.
	Letters int `json:"letters,omitzero"`
	// Links counts those in the content, and NavLinks those in the navigation and the footer.
	Links    int `json:"links,omitzero"`
	NavLinks int `json:"nav_links,omitzero"`
	// ProseLinks counts the links that stand out, by this colour, from a sentence around them.
	ProseLinks int `json:"prose_links,omitzero"`
	Headings   int `json:"headings,omitzero"`
	// Buttons and Bars count the buttons, and the headers, navigations and footers, that it fills.
	Buttons int `json:"buttons,omitzero"`
	Bars    int `json:"bars,omitzero"`
	// Panels counts the boxes with content that it fills, and Area is all that it fills, in thousands of pixels.
	Panels int `json:"panels,omitzero"`
	Area   int `json:"area,omitzero"`
	// Badges counts the small labels and dots that have it, and Statuses those of them that say how something stands.
	Badges   int `json:"badges,omitzero"`
	Statuses int `json:"statuses,omitzero"`
	// Code counts the uses inside code samples, whose highlighting is not the site's design.
	Code int `json:"code,omitzero"`
	// Named lists the roles that the class names of its elements speak of.
	Named []string `json:"named,omitzero"`
}

// Count is the number of uses.
func (u ColorUse) Count() int { return u.Text + u.Background + u.Border + u.Fill + u.Gradient }

var colors = define(ColorsMethod, blueprint.SectionTokens, ofView((*page).countColors))

// roleWords are the words by which class names name a colour's role.
var roleWords = map[string][]string{
	"primary": {"primary", "brand"},
	"success": {"success", "positive"},
	"warning": {"warning", "warn", "caution"},
	"danger":  {"danger", "error", "destructive", "negative", "critical"},
	"muted":   {"muted", "subtle"},
}

// setting is what an element's ancestors make of its text.
type setting struct{ link, button, heading, code, navigation bool }

type colorCounter struct {
	*page
	uses   map[string]*ColorUse
	canvas string
}

func (p *page) countColors() Colors {
	c := &colorCounter{page: p, uses: map[string]*ColorUse{}, canvas: p.canvas()}
	c.walk(p.root, setting{})
	c.canvas = p.visibleCanvas(c.canvas)
	canvas := c.use(c.canvas)
	canvas.Background = max(canvas.Background, 1)
	result := Colors{Canvas: c.canvas, BodyText: p.color(p.body, "color"), PlainLink: paintHex(p.view.LinkColor)}
	for _, use := range slices.SortedFunc(maps.Values(c.uses), func(a, b *ColorUse) int { return cmp.Or(b.Count()-a.Count(), cmp.Compare(a.Hex, b.Hex)) }) {
		if len(result.Uses) < maxColors || use == canvas {
			slices.Sort(use.Named)
			result.Uses = append(result.Uses, *use)
		}
	}
	return result
}

// canvas is the colour behind everything. The body's background covers the window, whatever the body's size.
func (p *page) canvas() string {
	root := htmltree.First(p.root, "html")
	base := FromHex("#ffffffff")
	if scheme := p.style(root, "color-scheme"); strings.Contains(scheme, "dark") && (p.view.Name == blueprint.Dark || !strings.Contains(scheme, "light")) {
		base = FromHex("#121212ff") // Chromium's
	}
	return FromHex(cmp.Or(p.color(root, "background-color"), p.color(p.body, "background-color"))).Over(base).Hex()
}

func (c *colorCounter) use(hex string) *ColorUse {
	if c.uses[hex] == nil {
		c.uses[hex] = &ColorUse{Hex: hex}
	}
	return c.uses[hex]
}

func (c *colorCounter) walk(parent *html.Node, around setting) {
	for n := range parent.ChildNodes() {
		if n.Type == html.TextNode || !c.looks[n].laidOut {
			continue
		}
		region, button := c.roleOf(n), c.isButton(n)
		bar := region == "header" || region == "navigation" || region == "sidebar" || region == "footer"
		in := setting{
			link: around.link || controlRole(n) == "link", button: around.button || button, heading: around.heading || headingLevel(n) > 0,
			code: around.code || htmltree.Is(n, "pre", "code"), navigation: around.navigation || bar,
		}
		if n.Type == html.ElementNode {
			c.countText(n, in)
			if c.shown(n) {
				c.countBox(n, in, button, bar)
				c.countBadge(n, in)
			}
		}
		c.walk(n, in)
	}
}

// ownLetters counts the shown text that lies directly in n.
func (p *page) ownLetters(n *html.Node) (count int) {
	if p.isIcon(n) {
		return 0
	}
	for c := range n.ChildNodes() {
		if c.Type == html.TextNode && p.shown(c) {
			count += letters(c)
		}
	}
	return count
}

func (c *colorCounter) countText(n *html.Node, in setting) {
	count, hex := c.ownLetters(n), c.color(n, "color")
	// An icon font draws in an empty element.
	icon := n.FirstChild == nil && htmltree.Is(n, "i", "span") && c.shown(n) && c.style(n, "font-family") != c.style(n.Parent, "font-family")
	icon = icon || (c.isIcon(n) && c.shown(n))
	if hex == "" || count == 0 && !icon {
		return
	}
	use := c.use(hex)
	use.Text++
	switch {
	case in.button || icon:
	case in.link && in.navigation:
		use.NavLinks++
	case in.link:
		use.Links++
		if c.style(n, "display") == "inline" && c.ownLetters(n.Parent) >= 20 && c.color(n.Parent, "color") != hex {
			use.ProseLinks++
		}
	case in.code:
		use.Code++
	default:
		use.Letters += count
	}
	if in.heading {
		use.Headings++
	}
	// A class names a colour only where it changes it.
	if !in.code && !in.button && c.color(n.Parent, "color") != hex {
		noteNames(use, n)
	}
}

func (c *colorCounter) countBox(n *html.Node, in setting, button, bar bool) {
	area := c.area(n)
	if hex := c.color(n, "background-color"); hex != "" {
		use := c.use(hex)
		use.Background++
		use.Area += area / 1000
		b := c.box(n)
		switch {
		case button:
			use.Buttons++
		case bar || in.navigation && area >= 20_000:
			use.Bars++
		case b.Width >= 100 && b.Height >= 32 && n.FirstChild != nil && !htmltree.Is(n, "html", "body"):
			use.Panels++
		}
		noteNames(use, n)
		// A centred box is a sheet on the canvas, and a layer that is fixed or absolute lies over it.
		covers := area >= c.view.PageWidth*c.view.PageHeight*3/5 && (b.X <= 20 || b.X+b.Width >= c.view.Width-20)
		if position := c.style(n, "position"); covers && strings.HasSuffix(hex, "ff") && position != "fixed" && position != "absolute" {
			c.canvas = hex
		}
	}
	var borders []string
	for _, side := range borderSides {
		borders = appendNew(borders, c.borderColor(n, side), len(borderSides))
	}
	for _, hex := range borders {
		c.use(hex).Border++
		if len(borders) == 1 {
			noteNames(c.use(hex), n)
		}
	}
	if hex := c.color(n, "fill"); hex != "" && htmltree.Is(n, "path", "rect", "circle", "ellipse", "polygon", "use") {
		c.use(hex).Fill++
	}
	if image := c.style(n, "background-image"); strings.Contains(image, "gradient(") && !strings.Contains(image, "url(") {
		for i, css := range computedColor.FindAllString(image, 8) {
			if hex := paintHex(css); hex != "" {
				c.use(hex).Gradient++
				if i == 0 && button && c.color(n, "background-color") == "" {
					c.use(hex).Buttons++
				}
			}
		}
	}
}

// conditionalClass is a utility for another state or theme, or for the text on a colour.
var conditionalClass = regexp.MustCompile(`\S*(:|-foreground|\bon-)\S*`)

func noteNames(use *ColorUse, n *html.Node) {
	for role, words := range roleWords {
		if slices.Contains(use.Named, role) || !named(n, words...) {
			continue
		}
		if hasWord(conditionalClass.ReplaceAllString(htmltree.Attr(n, "class"), "")+" "+htmltree.Attr(n, "id"), words) {
			use.Named = append(use.Named, role)
		}
	}
}

// ThemeOf is the theme that a view shows.
func ThemeOf(view string) string {
	if view == snapshot.Dark {
		return blueprint.Dark
	}
	return blueprint.Light
}
