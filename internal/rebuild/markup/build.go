package markup

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

var (
	htmlTags = strings.Fields("a abbr address article aside b bdi bdo blockquote br button caption cite code col colgroup dd del details dfn div dl dt em fieldset " +
		"figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr i img input ins kbd label legend li main mark menu meter nav ol optgroup option p picture pre " +
		"progress q rp rt ruby s samp section select small span strong sub summary sup table tbody td textarea tfoot th thead time tr u ul var wbr")
	voidTags = strings.Fields("br col hr img input wbr textarea")
)

// tagFor is the element that stands for a node. Custom and obsolete ones become plain boxes.
func tagFor(n *pagetree.Node) string {
	switch {
	case slices.Contains(htmlTags, n.Tag):
		return n.Tag
	case n.Tag == "tt":
		return "code"
	case n.Find(func(d *pagetree.Node) bool { return d.Is("div", "p", "ul", "section") }) != nil && n.Closest(func(a *pagetree.Node) bool { return a.Is("p") }) == nil:
		return "div"
	}
	return "span"
}

// built is an element with what its neighbours need to know of it.
type built struct {
	*Element
	computed *tailwind.Computed
}

// element returns what stands for a node, if anything.
func (p *page) element(n *pagetree.Node, parent *tailwind.Computed) []built {
	style := p.wiring.styleOf(p, n)
	if p.isNeverShown(n, style) || isCanvasOverlay(n) {
		return nil
	}
	e := &Element{Tag: tagFor(n), Node: n}
	if p.switchesTheme(n) {
		e.Tag = "button"
	}
	p.name(e)
	style = p.withOwnLayer(n, p.backdropAsData(e, p.fluid(e, style)))
	if n.Picture != nil && n.Picture.Kind != pagetree.Backdrop {
		return []built{p.picture(e, style, parent)}
	}
	var computed *tailwind.Computed
	e.Classes, computed = p.classes(n, e.Tag, style, parent)
	p.addAttrs(e)
	if !slices.Contains(voidTags, e.Tag) {
		e.Children = p.children(n, computed)
	}
	p.addDrawnIcon(e, style)
	p.addBehaviour(e)
	if isVoid := e.Tag == "span" && len(e.Children)+len(e.Attrs) == 0 && (len(e.Classes) == 0 || slices.Contains(e.Classes, "contents")); isVoid && !parent.LaysOutItems() {
		return nil
	}
	return []built{{e, computed}}
}

// isNeverShown tells what no width and no state that the project has brings into sight.
func (p *page) isNeverShown(n *pagetree.Node, style snapshot.Style) bool {
	if n.Is("option", "optgroup", "rp", "br") || len(p.wiring.looks[n]) > 0 {
		return false
	}
	always := func(test func(d map[string]string) bool) bool {
		return !slices.ContainsFunc(pagetree.Edges(style), func(width int) bool { return !test(pagetree.At(style, width, "")) })
	}
	changes := func(properties ...string) bool {
		return slices.ContainsFunc(style, func(b snapshot.Block) bool {
			return !pagetree.Resting(b) && b.Pseudo == "" && slices.ContainsFunc(properties, func(name string) bool { return b.Declarations[name] != "" })
		})
	}
	isChoice := n.Is("input") && n.Attrs["name"] != "" // a label works it
	undisplayed := n.Box() == nil && !isChoice && !changes("display") && always(func(d map[string]string) bool { return d["display"] == "none" })
	if !undisplayed && n.Box() == nil && !isChoice && !changes("visibility", "opacity") {
		undisplayed = always(func(d map[string]string) bool {
			return (d["visibility"] == "hidden" || d["opacity"] == "0") && (d["position"] == "fixed" || d["position"] == "absolute")
		}) && n.Find(func(d *pagetree.Node) bool { return d.Box() != nil }) == nil
	}
	if n.OpenedBy != "" && len(p.State(n.OpenedBy).Triggers) == 0 {
		p.Losses[SelfOpening]++
		return true
	}
	if undisplayed && n.Words(5) != "" {
		p.Losses[HiddenText]++
	}
	return undisplayed || n.Is("audio")
}

// fluid undoes what scripts have measured. A width in pixels that differs between the
// loads becomes a share of the parent, and one in percent, such as a bar's, is data.
func (p *page) fluid(e *Element, style snapshot.Style) snapshot.Style {
	n := e.Node
	wide, narrow := pagetree.Value(style, p.DesktopWidth, "width"), pagetree.Value(style, p.MobileWidth, "width")
	isInline := slices.Contains(n.Inline, "width")
	if isInline && wide == narrow && strings.HasSuffix(wide, "%") && len(n.Elements()) == 0 && !n.Is("img", "svg", "td", "th", "col") && wide != "100%" {
		e.Attrs = append(e.Attrs, Attr{Name: StylePrefix + "width", Value: tsx.String(wide), Type: StringType, Noun: "width", Words: true})
		return without(style, "width")
	}
	outer := n.Up.Closest(func(a *pagetree.Node) bool { return a.Desktop != nil })
	measured := (isInline || n.Is("svg", "canvas")) && wide != narrow && strings.HasSuffix(wide, "px") && strings.HasSuffix(narrow, "px")
	if !measured || n.Desktop == nil || outer == nil || outer.Desktop.Width == 0 || n.Pictures(pagetree.Icon, pagetree.Logo) {
		return style
	}
	share := "100%"
	const maxPadding = 64
	if margin := outer.Desktop.Width - n.Desktop.Width; margin > maxPadding || margin < -1 {
		share = strconv.Itoa(int(math.Round(100*float64(n.Desktop.Width)/float64(outer.Desktop.Width)))) + "%"
	}
	if n.Is("svg", "canvas") && keepsShape(n) {
		return with(style, map[string]string{"width": share, "height": "auto", "aspect-ratio": fmt.Sprint(n.Desktop.Width, " / ", n.Desktop.Height)})
	}
	return with(style, map[string]string{"width": share})
}

// withOwnLayer isolates a box whose idle transform, such as translateZ(0), keeps a z-index inside it from covering the page.
func (p *page) withOwnLayer(n *pagetree.Node, style snapshot.Style) snapshot.Style {
	transformed := slices.ContainsFunc(style, func(b snapshot.Block) bool {
		return b.Pseudo == "" && pagetree.Resting(b) && cmp.Or(b.Declarations["transform"], "none") != "none"
	})
	isRaised := func(d *pagetree.Node) bool { return d != n && cmp.Or(p.Value(d, "z-index"), "auto") != "auto" }
	if !transformed || n.Find(isRaised) == nil {
		return style
	}
	return with(style, map[string]string{"isolation": "isolate"})
}

// keepsShape reports whether a box is as much lower on a phone as it is narrower.
func keepsShape(n *pagetree.Node) bool {
	d, m := n.Desktop, n.Mobile
	return m != nil && m.Height != d.Height && math.Abs(float64(d.Width*m.Height)/float64(max(1, m.Width*d.Height))-1) < 0.02
}

// pixels is a length of a node's in a window of that width, or 0 if it has another unit.
func (p *page) pixels(n *pagetree.Node, width int, property string) float64 {
	v, _ := strconv.ParseFloat(strings.TrimSuffix(pagetree.Value(p.StyleOf(n), width, property), "px"), 64)
	return v
}

func (p *page) restyle(n *pagetree.Node, style snapshot.Style) {
	n.Style, p.Styles = len(p.Styles), append(p.Styles, style)
}

// with lays declarations over a style, at every width.
func with(style snapshot.Style, declarations map[string]string) snapshot.Style {
	return append(slices.Clone(style), snapshot.Block{Declarations: declarations})
}

// without takes properties of the element itself out of a style.
func without(style snapshot.Style, properties ...string) snapshot.Style {
	style = slices.Clone(style)
	for i, b := range style {
		if b.Pseudo == "" {
			style[i].Declarations = maps.Clone(b.Declarations)
			maps.DeleteFunc(style[i].Declarations, func(name, _ string) bool { return slices.Contains(properties, name) })
		}
	}
	return style
}
