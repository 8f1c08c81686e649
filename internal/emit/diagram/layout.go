package diagram

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/emit/diagram/graphviz"
)

// Warm starts Graphviz ahead of the first picture.
func Warm() { graphviz.Warm() }

type point struct{ x, y float64 }

type rect struct{ x, y, w, h float64 }

// placement is where Graphviz put things, in pixels from the top left.
type placement struct {
	size   point
	nodes  []rect
	groups []rect
	curves [][]point
	labels []point
}

// place lays out boxes of the given sizes. Graphviz is told sizes and no text:
// it measures CJK wrongly, and a site's text then never meets its parser.
func (d *Diagram) place(ctx context.Context, sizes []point) (*placement, error) {
	var out struct {
		BB      string `json:"bb"`
		Objects []struct {
			Name string `json:"name"`
			BB   string `json:"bb"`
			Pos  string `json:"pos"`
		} `json:"objects"`
		Edges []struct {
			ID  string `json:"id"`
			Pos string `json:"pos"`
			LP  string `json:"lp"`
		} `json:"edges"`
	}
	data, err := graphviz.Layout(ctx, d.dot(sizes))
	if err == nil {
		err = jsonfile.Decode(data, "", &out)
	}
	if err != nil {
		return nil, fmt.Errorf("lay out the %s diagram: %w", d.Slug, err)
	}
	p := &placement{
		nodes: make([]rect, len(d.Nodes)), groups: make([]rect, len(d.groups())),
		curves: make([][]point, len(d.Edges)), labels: make([]point, len(d.Edges)),
	}
	if corners := points(out.BB, 0); len(corners) == 2 {
		p.size = point{corners[1].x, -corners[1].y}
	}
	for _, o := range out.Objects {
		i, _ := strconv.Atoi(strings.TrimLeft(o.Name, "cluster_n"))
		if at := points(o.Pos, p.size.y); len(at) == 1 {
			p.nodes[i] = rect{at[0].x - sizes[i].x/2, at[0].y - sizes[i].y/2, sizes[i].x, sizes[i].y}
		} else if c := points(o.BB, p.size.y); len(c) == 2 {
			p.groups[i] = rect{c[0].x, c[1].y, c[1].x - c[0].x, c[0].y - c[1].y}
		}
	}
	for _, e := range out.Edges {
		i, err := strconv.Atoi(e.ID)
		if err != nil {
			continue // an invisible one
		}
		p.curves[i] = points(e.Pos, p.size.y)
		if at := points(e.LP, p.size.y); len(at) == 1 {
			p.labels[i] = at[0]
		}
	}
	return p, nil
}

func (d *Diagram) dot(sizes []point) []byte {
	const pointsPerInch = 72
	var b bytes.Buffer
	b.WriteString("digraph{rankdir=LR;nodesep=0.22;ranksep=0.6;node[shape=box,fixedsize=true,label=\"\"];edge[dir=none];\n")
	for i, size := range sizes {
		fmt.Fprintf(&b, "n%d[width=%.3f,height=%.3f];\n", i, size.x/pointsPerInch, size.y/pointsPerInch)
	}
	for g, group := range d.groups() {
		fmt.Fprintf(&b, "subgraph cluster_%d{margin=12;label=%s;", g, blank(clip(group, labelColumns)))
		for i, n := range d.Nodes {
			if n.Group == group {
				fmt.Fprintf(&b, "n%d;", i)
			}
		}
		b.WriteString("}\n")
	}
	for i, e := range d.Edges {
		fmt.Fprintf(&b, "n%d->n%d[id=%d", e.From, e.To, i)
		if e.Label != "" {
			b.WriteString(",label=" + blank(clip(e.Label, labelColumns)))
		}
		b.WriteString("];\n")
	}
	d.spread(&b)
	return append(b.Bytes(), '}')
}

// spread adds invisible edges to the nodes that have none, which would else stand
// in one tall column: framed ones go beside the others, and the rest into rows.
func (d *Diagram) spread(b *bytes.Buffer) {
	const perRow = 4
	previous, placed := 0, 0
	for i, n := range d.Nodes {
		switch {
		case slices.ContainsFunc(d.Edges, func(e Edge) bool { return e.From == i || e.To == i }):
		case n.Group == "":
			if placed%perRow > 0 {
				fmt.Fprintf(b, "n%d->n%d[style=invis];\n", previous, i)
			}
			previous, placed = i, placed+1
		case len(d.Edges) > 0:
			fmt.Fprintf(b, "n%d->n%d[style=invis,weight=0];\n", d.Edges[len(d.Edges)/2].To, i)
		}
	}
}

// blank is a label that takes the room of text.
func blank(text string) string {
	return fmt.Sprintf(`<<TABLE BORDER="0" FIXEDSIZE="TRUE" WIDTH="%.0f" HEIGHT="18"><TR><TD></TD></TR></TABLE>>`, textWidth(text, noteSize)+12)
}

// points reads Graphviz's pairs of numbers, whose y axis points up.
func points(list string, height float64) []point {
	var all []point
	for pair := range slices.Chunk(strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' }), 2) {
		x, _ := strconv.ParseFloat(pair[0], 64)
		y, _ := strconv.ParseFloat(pair[len(pair)-1], 64)
		all = append(all, point{x, height - y})
	}
	return all
}
