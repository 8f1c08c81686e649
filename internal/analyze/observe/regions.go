package observe

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

const maxRegions = 30

var regions = define("layout-regions", blueprint.SectionScreens, ofSurveyor(func(v *surveyor) []blueprint.Element { return v.regions }))

// surveyor describes a page's elements, each with its place on a phone too.
type surveyor struct {
	*page
	mobile   *page // or nil
	tree     func() (*pagetree.Tree, error)
	regions  []blueprint.Element
	regionOf map[*html.Node]int
}

func ofSurveyor[T any](derive func(*surveyor) T) func(*Source, string) (T, error) {
	return ofWhole(func(s *Source) (none T, err error) {
		v := &surveyor{tree: s.tree, regionOf: map[*html.Node]int{}}
		if v.page, err = s.page(); err != nil {
			return none, err
		}
		if v.mobile, err = s.view(snapshot.Mobile); err != nil && !errors.Is(err, errNothing) {
			return none, err
		}
		v.findRegions()
		return derive(v), nil
	})
}

var (
	landmarks = map[string]string{
		"banner": "header", "navigation": "navigation", "main": "main", "complementary": "sidebar", "contentinfo": "footer", "search": "search", "region": "section",
	}
	regionTags = map[string]string{
		"header": "header", "nav": "navigation", "main": "main", "aside": "sidebar", "footer": "footer", "search": "search", "section": "section", "article": "section",
	}
	// regionName matches a whole class or id, since card-header and has-sidebar are no regions.
	regionName = regexp.MustCompile(`^(?:(?:site|page|global|app|main|l|g|nav|sphinx|sticky)[-_]?)?` +
		`(?:(header|masthead|topbar)|(footer)|(side[-_]?(?:bar|nav|menu))|(navi?|navbar|navigation)|(main|contents?)|(hero|jumbotron|mainvisual))(?:[-_]?(?:area|wrap|wrapper))?$`)
	regionNameRoles = []string{"header", "footer", "sidebar", "navigation", "main", "section"}
)

// regionRole is the kind of region that n's markup makes it, or "".
func regionRole(n *html.Node) string {
	if n.Type != html.ElementNode {
		return ""
	}
	if role := landmarks[htmltree.Keyword(n, "role")]; role != "" {
		return role
	}
	if role := regionTags[n.Data]; role != "" {
		if (role == "header" || role == "footer") && htmltree.Closest(n, "article", "aside", "main", "nav", "li", "dialog", "blockquote") != nil {
			return ""
		}
		return role
	}
	if !htmltree.Is(n, "div", "ul", "table", "td") {
		return ""
	}
	for name := range strings.FieldsSeq(strings.ToLower(htmltree.Attr(n, "id") + " " + htmltree.Attr(n, "class"))) {
		if groups := regionName.FindStringSubmatch(name); groups != nil {
			for i, role := range regionNameRoles {
				if groups[i+1] != "" {
					return role
				}
			}
		}
	}
	return ""
}

func (v *surveyor) findRegions() {
	sections, hasMain := 0, false
	declaresMain := htmltree.First(v.body, "main") != nil
	marked, alike := map[string]bool{}, map[string]int{}
	for n := range v.elements(v.body) {
		marked[v.roleOf(n)] = true
	}
	for n := range v.body.Descendants() {
		role := v.roleOf(n)
		if role == "" {
			if role = v.roleByPlace(n, marked["main"]); marked[role] {
				continue
			}
			marked[role] = true
		}
		if role == "" || len(v.regions) == maxRegions || !v.shown(n) && v.mobileBox(n) == nil || v.inside(n, role) {
			continue
		}
		switch role {
		case "main":
			if hasMain || declaresMain && n.Data != "main" {
				continue
			}
			hasMain = true
		case "section":
			// A narrow article is a card, and sections must leave room for the footer.
			if b := v.box(n); b != nil && b.Width < v.view.Width/3 || sections == maxRegions/2 {
				continue
			}
			sections++
		default: // each panel of a dashboard may have a row of tools named nav
			if alike[role+likeness(n)]++; alike[role+likeness(n)] > 2 {
				continue
			}
		}
		e := v.describe(n, "r", len(v.regions), role, boxStyle)
		if e.Name = v.label(n); e.Name == "" && role == "section" {
			e.Name = v.firstHeading(n)
		}
		v.regionOf[n], v.regions = len(v.regions), append(v.regions, e)
	}
}

// roleByPlace is the kind of region that an unmarked box makes by where it lies, or "".
func (p *page) roleByPlace(n *html.Node, hasMain bool) string {
	b := p.box(n)
	if b == nil || n.Data != "div" {
		return ""
	}
	role, links := "", 1
	switch wide := b.Width >= p.view.Width*3/4; {
	case wide && b.Y <= 10 && b.Height >= 32 && b.Height <= 200:
		role = "header"
	case wide && b.Y+b.Height >= p.view.PageHeight-10 && b.Y > p.view.Height*3/4 && b.Height >= 32 && b.Height <= 600:
		role = "footer"
	case b.X <= 10 && b.Y <= 200 && b.Width >= 120 && b.Width <= 400 && b.Height >= p.view.Height*3/5:
		role, links = "sidebar", 3
	case !hasMain && b.Width >= p.view.Width/2 && b.Height >= p.view.PageHeight/2 && !p.holdsFrame(n):
		role, links = "main", 0
	}
	if role == "" || p.areaIn(n) != "" || len(htmltree.All(n, "a")) < links || role == "header" && htmltree.First(n, "nav") != nil {
		return ""
	}
	return role
}

// holdsFrame reports whether the page's header, sidebar or footer lies in n, or n is the whole page.
func (p *page) holdsFrame(n *html.Node) bool {
	for d := range p.elements(n) {
		if role := p.roleOf(d); role == "header" || role == "sidebar" || role == "footer" {
			return true
		}
	}
	return p.box(n).Height >= p.view.PageHeight && p.box(n).Width >= p.view.Width
}

// roleOf is regionRole, worked out once for each set of names.
func (p *page) roleOf(n *html.Node) string {
	if !htmltree.Is(n, "div", "ul", "table", "td") {
		return regionRole(n)
	}
	key := [3]string{htmltree.Attr(n, "role"), htmltree.Attr(n, "id"), htmltree.Attr(n, "class")}
	role, known := p.roles[key]
	if !known {
		role = regionRole(n)
		p.roles[key] = role
	}
	return role
}

// inside reports whether a region with that role lies around n.
func (v *surveyor) inside(n *html.Node, role string) bool {
	for a := range n.Ancestors() {
		if i, ok := v.regionOf[a]; ok && v.regions[i].Role == role {
			return true
		}
	}
	return false
}

func (p *page) firstHeading(n *html.Node) string {
	if h := htmltree.First(n, "h1", "h2", "h3", "h4", "h5", "h6", "legend", "caption"); h != nil {
		return clip(p.heading(h), labelLength)
	}
	return ""
}

func (v *surveyor) mobileBox(n *html.Node) *blueprint.Box {
	if v.mobile == nil {
		return nil
	}
	return v.mobile.box(v.counterpart(n, v.mobile))
}

func elementID(prefix string, i int) string { return fmt.Sprint(prefix, i+1) }

func (v *surveyor) describe(n *html.Node, prefix string, i int, role string, properties []string) blueprint.Element {
	e := blueprint.Element{
		ID: elementID(prefix, i), Role: role, Tag: n.Data, Locator: v.locator(n),
		Desktop: v.box(n), Mobile: v.mobileBox(n), Style: v.styles(n, properties),
	}
	for a := range n.Ancestors() {
		if i, ok := v.regionOf[a]; ok {
			e.Parent = v.regions[i].ID
			break
		}
	}
	return e
}

var (
	boxStyle     = strings.Fields("display position flex-direction grid-template-columns column-gap max-width background-color color padding border border-radius box-shadow")
	controlStyle = strings.Fields("background-color color font-size font-weight text-decoration-line padding border border-radius box-shadow")
	unremarkable = map[string]bool{"": true, "none": true, "normal": true, "static": true, "block": true, "row": true, "0px": true, "0px 0px 0px 0px": true}
)

// styles returns those of the properties that are not at their usual values.
func (p *page) styles(n *html.Node, properties []string) map[string]string {
	if !p.rendered() || !p.shown(n) || properties == nil {
		return nil
	}
	style := map[string]string{}
	for _, property := range properties {
		value := p.style(n, property)
		switch property {
		case "color", "background-color":
			value = p.color(n, property)
		case "padding":
			value = strings.Join([]string{p.style(n, "padding-top"), p.style(n, "padding-right"), p.style(n, "padding-bottom"), p.style(n, "padding-left")}, " ")
		case "border":
			maps.Copy(style, p.borders(n))
			continue
		case "box-shadow":
			value = ShadowCSS(ShadowLayers(value))
		}
		if !unremarkable[value] {
			style[property] = clip(value, 200)
		}
	}
	return style
}

var borderSides = []string{"border-bottom", "border-top", "border-left", "border-right"}

// borders gives n's visible borders by side, or as "border" where all four are the same.
func (p *page) borders(n *html.Node) map[string]string {
	sides := map[string]string{}
	for _, side := range borderSides {
		if hex := p.borderColor(n, side); hex != "" {
			sides[side] = p.style(n, side+"-width") + " " + hex
		}
	}
	if values := slices.Collect(maps.Values(sides)); len(values) == len(borderSides) && len(slices.Compact(values)) == 1 {
		return map[string]string{"border": values[0]}
	}
	return sides
}

func (p *page) borderColor(n *html.Node, side string) string {
	if p.style(n, side+"-width") == "0px" {
		return ""
	}
	return p.color(n, side+"-color")
}
