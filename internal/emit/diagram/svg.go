package diagram

import (
	"context"
	"fmt"
	"html"
	"strings"
)

// Lengths in pixels. The font sizes are those of the report's stylesheet, which also gives the colours.
const (
	titleSize  = 13
	noteSize   = 11.5
	lineHeight = 17
	rowHeight  = 20
	padding    = 12
	margin     = 4
)

// canvas collects SVG elements.
type canvas struct {
	strings.Builder
	slug string
}

// SVG returns the diagram as an element for an HTML page.
func (d *Diagram) SVG(ctx context.Context) (string, error) {
	c := &canvas{slug: d.Slug}
	var size point
	if d.Form == Sequence {
		size = d.drawSequence(c)
	} else {
		sizes := make([]point, len(d.Nodes))
		for i, n := range d.Nodes {
			sizes[i] = n.size()
		}
		p, err := d.place(ctx, sizes)
		if err != nil {
			return "", err
		}
		size = p.size
		d.drawGraph(c, p)
	}
	w, h := size.x+2*margin, size.y+2*margin
	// By --width, the stylesheet lets a wide picture shrink only while it stays legible.
	return fmt.Sprintf(`<svg class="diagram" role="img" aria-label="%s" viewBox="%d %d %.0f %.0f" width="%.0f" style="--width:%.0fpx">%s%s</svg>`,
		html.EscapeString(d.Title), -margin, -margin, w, h, w, w, c.markers(), c.String()), nil
}

func (c *canvas) markers() string {
	var b strings.Builder
	for _, m := range [][2]string{{"arrow", "M3 2L12 6L3 10z"}, {"many", "M12 1L2 6L12 11"}, {"one", "M5 1V11"}, {"cross", "M3 2L11 10M11 2L3 10"}} {
		fmt.Fprintf(&b, `<marker id="%s-%s" class="%[2]s" refX="12" refY="6" markerWidth="13" markerHeight="12" markerUnits="userSpaceOnUse" orient="auto-start-reverse"><path d="%s"/></marker>`, c.slug, m[0], m[1])
	}
	return b.String()
}

func (n Node) size() point {
	var size point
	for _, line := range wrap(n.Title) {
		size = point{max(size.x, textWidth(line, titleSize)*1.06), size.y + lineHeight}
	}
	for _, line := range wrap(n.Note) {
		size = point{max(size.x, textWidth(line, noteSize)), size.y + lineHeight}
	}
	for _, f := range n.Fields {
		size = point{max(size.x, textWidth(clip(f.Name, fieldColumns)+f.detail(), noteSize)+2*padding), size.y + rowHeight}
	}
	if len(n.Fields) > 0 {
		size.y += padding
	}
	return point{max(size.x+2*padding, 96), size.y + 1.5*padding}
}

func (f Field) detail() string { return strings.TrimSpace(f.Key + " " + clip(f.Type, fieldColumns)) }

func (d *Diagram) drawGraph(c *canvas, p *placement) {
	for i, group := range d.groups() {
		c.rect("group", p.groups[i])
		c.text("group-title", point{p.groups[i].x + padding, p.groups[i].y + 20}, clip(group, labelColumns))
	}
	for i, e := range d.Edges {
		start, end := "", "arrow"
		if d.Form == Entities {
			foot := map[bool]string{false: "one", true: "many"}
			start, end = foot[e.FromMany], foot[e.ToMany]
		} else if e.Both {
			start = end
		}
		c.curve(p.curves[i], e.Dashed, start, end)
	}
	for i, n := range d.Nodes {
		c.node(n, p.nodes[i])
	}
	for i, e := range d.Edges {
		c.text("label", point{p.labels[i].x, p.labels[i].y + 3}, clip(e.Label, labelColumns))
	}
}

// drawSequence needs no Graphviz: participants stand in a row and messages in order.
func (d *Diagram) drawSequence(c *canvas) point {
	const step, wide = 32, 520
	centres, head, right := make([]float64, len(d.Nodes)), 0.0, -2.0*padding
	for i, n := range d.Nodes {
		size := n.size()
		centres[i], head = right+2*padding+size.x/2, max(head, size.y)
		if i > 0 && len(d.Edges) > 8 { // a long exchange would stand as a thin column
			centres[i] = max(centres[i], centres[i-1]+wide/float64(len(d.Nodes)))
		}
		for _, e := range d.Edges {
			if max(e.From, e.To) == i && e.From != e.To {
				centres[i] = max(centres[i], centres[min(e.From, e.To)]+textWidth(clip(e.Label, messageColumns), noteSize)+3*padding)
			}
		}
		right = centres[i] + size.x/2
	}
	bottom := head + step*float64(len(d.Edges)+1)
	for i, n := range d.Nodes {
		fmt.Fprintf(c, `<path class="lifeline" d="M%.0f %.0fV%.0f"/>`, centres[i], head, bottom)
		c.node(n, rect{centres[i] - n.size().x/2, 0, n.size().x, head})
	}
	for i, e := range d.Edges {
		y, end := head+step*float64(i+1), "arrow"
		if e.Refused {
			end = "cross"
		}
		from, to := point{centres[e.From], y}, point{centres[e.To], y}
		c.curve([]point{from, from, to, to}, e.Dashed || e.Refused, "", end)
		c.text("label", point{(from.x + to.x) / 2, y - 7}, clip(e.Label, messageColumns))
	}
	return point{right, bottom}
}

func (c *canvas) node(n Node, box rect) {
	fmt.Fprintf(c, `<g class="node %s">`, n.Class)
	c.rect("box", box)
	at := point{box.x + box.w/2, box.y + (box.h-n.size().y)/2 + 0.75*padding - 4}
	for _, line := range wrap(n.Title) {
		at.y += lineHeight
		c.text("title", at, line)
	}
	for _, line := range wrap(n.Note) {
		at.y += lineHeight
		c.text("note", at, line)
	}
	if len(n.Fields) > 0 {
		at.y += padding
		fmt.Fprintf(c, `<path class="rule" d="M%.1f %.1fh%.1f"/>`, box.x, at.y, box.w)
	}
	for _, f := range n.Fields {
		at.y += rowHeight
		c.text("field", point{box.x + padding, at.y}, clip(f.Name, fieldColumns))
		c.text("type", point{box.x + box.w - padding, at.y}, f.detail())
	}
	c.WriteString("</g>")
}

func (c *canvas) rect(class string, r rect) {
	fmt.Fprintf(c, `<rect class="%s" x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="8"/>`, class, r.x, r.y, r.w, r.h)
}

func (c *canvas) text(class string, at point, text string) {
	if text != "" {
		fmt.Fprintf(c, `<text class="%s" x="%.1f" y="%.1f">%s</text>`, class, at.x, at.y, html.EscapeString(text))
	}
}

// curve draws cubic Béziers, with the named markers at its ends.
func (c *canvas) curve(through []point, dashed bool, start, end string) {
	if len(through) < 4 {
		return
	}
	fmt.Fprintf(c, `<path d="M%.1f %.1fC`, through[0].x, through[0].y)
	for _, p := range through[1:] {
		fmt.Fprintf(c, " %.1f %.1f", p.x, p.y)
	}
	class := "edge"
	if dashed {
		class += " dashed"
	}
	fmt.Fprintf(c, `" class="%s" marker-end="url(#%s-%s)"`, class, c.slug, end)
	if start != "" {
		fmt.Fprintf(c, ` marker-start="url(#%s-%s)"`, c.slug, start)
	}
	c.WriteString("/>")
}
