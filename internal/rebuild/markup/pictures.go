package markup

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// neutralColor stands for a picture that no screenshot shows.
const neutralColor = "#d4d4d8"

func (p *page) picture(e *Element, style snapshot.Style, parent *tailwind.Computed) built {
	n, picture := e.Node, e.Node.Picture
	e.Part = false
	switch {
	case picture.Kind == pagetree.Icon || (p.Original && takesTextColor(picture)):
		return p.icon(e, style, parent)
	case n.Is("img"):
		return p.image(e, style, parent)
	case picture.Kind == pagetree.Chart || picture.Kind == pagetree.Map:
		p.Losses[ChartStill]++
	case !n.Is("svg"):
		p.Losses[FrameStill]++
	}
	var computed *tailwind.Computed
	e.Tag, e.Attrs = "Still", []Attr{{Name: "of", Value: tsx.String(picture.Kind), Noun: "kind"}}
	e.Classes, computed = p.classes(n, "svg", sized(style, n, p.PhoneBelow), parent)
	view, box := snapshot.Desktop, n.Desktop
	if box == nil {
		view, box = snapshot.Mobile, n.Box()
	}
	shots := tsx.Array{p.shot(e, computed, picture, view, box)}
	if picture.Mobile != nil && n.Desktop != nil && (p.Original || len(picture.Labels) > 0) {
		shots = append(shots, p.shot(e, computed, picture.Mobile, snapshot.Mobile, n.Mobile))
	}
	typ := tsx.Ref{Name: "Shot", From: "./components/Still", Type: true, After: "[]"}
	e.Attrs = append(e.Attrs, Attr{Name: "shots", Value: shots, Type: typ, Words: true, Noun: string(picture.Kind), Hints: nounsAround(n)})
	return built{e, computed}
}

// takesTextColor tells a small ornament, such as the wave between two sections, that must stay inline to follow the theme.
func takesTextColor(picture *pagetree.Picture) bool {
	const small = 2000
	return picture.Kind == pagetree.Image && len(picture.Drawing) < small && len(picture.Labels) == 0 && strings.Contains(picture.Drawing, "currentColor")
}

// sized gives a drawing the sides that it took from its own shape, which its stand-in does not have.
func sized(style snapshot.Style, n *pagetree.Node, phoneBelow int) snapshot.Style {
	style = slices.Clone(style)
	for _, view := range []struct {
		box   *blueprint.Box
		block snapshot.Block
		width int
	}{{cmp.Or(n.Mobile, n.Box()), snapshot.Block{BelowWidth: phoneBelow}, 0}, {n.Box(), snapshot.Block{MinWidth: phoneBelow}, math.MaxInt32}} {
		if view.box == nil || view.box.Height == 0 {
			continue
		}
		width, height := cmp.Or(pagetree.Value(style, view.width, "width"), "auto"), cmp.Or(pagetree.Value(style, view.width, "height"), "auto")
		view.block.Declarations = map[string]string{}
		if width == "auto" {
			width = fmt.Sprint(view.box.Width, "px")
			if outer := n.Up.Box(); outer != nil && height == "auto" && n.Box().Width > 64 && max(outer.Width-n.Box().Width, n.Box().Width-outer.Width) <= 2 {
				width = "100%"
			}
			view.block.Declarations["width"] = width
		}
		if height == "auto" && strings.HasSuffix(width, "px") {
			view.block.Declarations["height"] = fmt.Sprint(view.box.Height, "px")
		} else if height == "auto" {
			view.block.Declarations["aspect-ratio"] = fmt.Sprint(n.Box().Width, " / ", max(1, n.Box().Height))
		}
		style = append(style, view.block)
	}
	return style
}

func (p *page) image(e *Element, style snapshot.Style, parent *tailwind.Computed) built {
	n := e.Node
	var computed *tailwind.Computed
	if p.leavesNoGapBelow(n) {
		style = with(style, map[string]string{"vertical-align": "bottom"})
	}
	e.Classes, computed = p.classes(n, "img", style, parent)
	if source := p.file(n.Picture); source != nil {
		e.Attrs = append(e.Attrs, Attr{Name: "src", Value: source, Type: StringType, Words: true, Noun: "image", Hints: nounsAround(n)})
	}
	alt := p.reworded(n.Attrs["alt"])
	e.Attrs = append(e.Attrs, Attr{Name: "alt", Value: tsx.String(alt), Type: StringType, Words: alt != "", Noun: "alt", Hints: nounsAround(n)})
	if phone := n.Picture.Mobile; phone != nil && p.file(phone) != nil && !sameShape(phone, n.Picture) {
		e.Tag = "Picture"
		e.Attrs = append(e.Attrs, Attr{Name: "phoneSrc", Value: p.file(phone), Type: StringType, Words: true, Noun: "phone image"},
			Attr{Name: "phoneBelow", Value: tsx.Number(p.PhoneBelow), Type: numberType, Noun: "phone below"})
	}
	p.addBehaviour(e)
	return built{e, computed}
}

// leavesNoGapBelow tells an image on a line without text in a page with an old doctype, where the line has no room for descenders.
func (p *page) leavesNoGapBelow(n *pagetree.Node) bool {
	block := n.Up.Closest(func(a *pagetree.Node) bool {
		return !a.Is("a", "span", "font", "picture") || p.Value(a, "display") != ""
	})
	inPlainLine := p.Value(n, "vertical-align")+p.Value(n, "display")+p.Value(n, "float")+p.Value(n, "position") == ""
	if !inPlainLine || n.Desktop == nil || block == nil || block.Desktop == nil || strings.HasSuffix(p.Value(block, "display"), "flex") || block.Words(1) != "" {
		return false
	}
	below := float64(block.Desktop.Y+block.Desktop.Height-n.Desktop.Y-n.Desktop.Height) - p.pixels(block, p.DesktopWidth, "padding-bottom")
	return math.Abs(below) < 2
}

// sameShape tells the sizes of one picture from two pictures.
func sameShape(a, b *pagetree.Picture) bool {
	return math.Abs(float64(a.Width*b.Height)/float64(max(1, b.Width*a.Height))-1) < 0.02
}

// file is a picture's address in the project, or nil for one that was broken on the site too.
func (p *page) file(picture *pagetree.Picture) tsx.Expr {
	if path := p.Assets.Copy(p.render, picture.Source); path != "" {
		return tsx.String(path)
	}
	if p.Original && picture.Source != "" {
		p.Losses[MissingImage]++
	}
	if picture.Broken {
		return nil
	}
	return neutral(picture)
}

// neutral is a plain picture. A chart's lets through what lies under it, as the chart did.
func neutral(picture *pagetree.Picture) tsx.Expr {
	color := cmp.Or(picture.Mean, neutralColor)
	if picture.Kind == pagetree.Chart || picture.Kind == pagetree.Map {
		color = sheerest(color)
	}
	return tsx.Call{
		Func: tsx.Ref{Name: "placeholder", From: "./lib/placeholder"},
		Args: []tsx.Expr{tsx.Number(max(1, picture.Width)), tsx.Number(max(1, picture.Height)), tsx.String(color)},
	}
}

// sheerest is the most transparent colour that looks like an #rrggbb on white.
func sheerest(color string) string {
	rgb, err := hex.DecodeString(strings.TrimPrefix(color, "#"))
	if err != nil || len(rgb) != 3 {
		return color
	}
	alpha := max(1, 255-int(slices.Min(rgb)))
	for i, channel := range rgb {
		rgb[i] = byte(255 - (255-int(channel))*255/alpha)
	}
	return "#" + hex.EncodeToString(append(rgb, byte(alpha)))
}

// shot is a drawing, a canvas, a video or a frame as one view had it.
func (p *page) shot(e *Element, computed *tailwind.Computed, picture *pagetree.Picture, view string, box *blueprint.Box) tsx.Object {
	n, noun := e.Node, stillNoun(e, picture)
	var path string
	var centred bool
	switch {
	case picture.Drawing != "":
		path = p.Assets.Drawing(p.render, view, noun, picture.Drawing, computed.Inherited("color"), picture.Kind == pagetree.Chart)
	case n.Is("video"):
		path, centred = p.Assets.Copy(p.render, picture.Source), true
	case box != nil && (n.Desktop != nil || n.Mobile != nil):
		if labels, isBackground := p.textsOver(n, view, box); !isBackground {
			path, centred = p.Assets.Crop(p.render, view, noun, *box, labels)
		}
	}
	shot := tsx.Object{{Key: "src", Value: neutral(picture)}, {Key: "width", Value: tsx.Number(max(1, picture.Width))}}
	if path != "" {
		shot[0].Value = tsx.String(path)
	}
	if centred || (path == "" && picture.Kind != pagetree.Chart) {
		shot = append(shot, tsx.Property{Key: "centered", Value: tsx.True})
	}
	if n.Is("svg") && len(picture.Labels) > 0 && box != nil && box.Width*box.Height > 0 {
		if axis := axisWidth(picture.Labels, box); axis > 0 && picture.Kind == pagetree.Chart {
			shot = append(shot, tsx.Property{Key: "axis", Value: tsx.Number(axis)})
		}
		shot = append(shot, tsx.Property{Key: "labels", Value: p.labels(picture.Labels, box)})
	}
	return shot
}

// stillNoun names a chart's file for the heading above it.
func stillNoun(e *Element, picture *pagetree.Picture) string {
	const reach = 6
	if picture.Kind != pagetree.Chart && picture.Kind != pagetree.Map {
		return cmp.Or(e.Noun, string(picture.Kind))
	}
	var subject string
	for above, level := e.Node.Up, 0; above != nil && level < reach && subject == ""; above, level = above.Up, level+1 {
		subject = subjectOf(tree.Heading(above))
	}
	return tree.Words(subject+" "+string(picture.Kind), 3)
}

// axisWidth is the room that a column of labels takes at a chart's left, which stays as the chart grows, or 0.
func axisWidth(labels []snapshot.Label, box *blueprint.Box) int {
	const gap, column = 10, 3
	ends := map[int]int{}
	for _, label := range labels {
		if len(label.Box) != 4 {
			continue
		}
		end := int(math.Round(label.Box[0]+label.Box[2])) - box.X
		if ends[end]++; ends[end] == column && end < box.Width/3 {
			return end + gap
		}
	}
	return 0
}

// textsOver returns the boxes of a chart's own labels that lie over it. If any other text does, it
// is a background, and a crop of it would be a screenshot of that text.
func (p *page) textsOver(n *pagetree.Node, view string, box *blueprint.Box) (labels []blueprint.Box, isBackground bool) {
	const labelHeight = 40
	for _, d := range p.Nodes {
		at := boxIn(d, view)
		if !d.IsText() || at == nil || !at.Rect().Overlaps(box.Rect()) {
			continue
		}
		if !n.Up.Holds(d) || at.Height > labelHeight || at.Width > box.Width/2 {
			return nil, true
		}
		labels = append(labels, *at)
	}
	return labels, false
}

func boxIn(n *pagetree.Node, view string) *blueprint.Box {
	if view == snapshot.Desktop {
		return n.Desktop
	}
	return n.Mobile
}

// isCanvasOverlay tells a canvas that lies on another, whose still shows them both.
func isCanvasOverlay(n *pagetree.Node) bool {
	return n.Is("canvas") && n.Box() != nil && slices.ContainsFunc(n.Up.Children, func(under *pagetree.Node) bool {
		return under.ID < n.ID && under.Is("canvas") && under.Box() != nil && *under.Box() == *n.Box()
	})
}

// labels places a drawing's texts by their centres, in percent, so that they follow its size.
func (p *page) labels(labels []snapshot.Label, box *blueprint.Box) (list tsx.Array) {
	share := func(start, length float64, origin, whole int) tsx.Number {
		return tsx.Number(math.Round(1000*(start+length/2-float64(origin))/float64(whole)) / 10)
	}
	for _, label := range labels {
		if len(label.Box) != 4 {
			continue
		}
		entry := tsx.Object{
			{Key: "text", Value: tsx.String(p.reworded(label.Text))},
			{Key: "x", Value: share(label.Box[0], label.Box[2], box.X, box.Width)}, {Key: "y", Value: share(label.Box[1], label.Box[3], box.Y, box.Height)},
			{Key: "size", Value: tsx.Number(label.Size)}, {Key: "color", Value: tsx.String(label.Color)},
		}
		if label.Weight != "400" {
			entry = append(entry, tsx.Property{Key: "weight", Value: tsx.String(label.Weight)})
		}
		list = append(list, entry)
	}
	return list
}
