package looks

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
)

// The properties of a Fault that CSS has no name for.
const (
	Missing    = "missing"
	Extra      = "extra"
	MeanColour = "mean-color"
	// Pixels is for what is drawn otherwise, though no box or style that is compared differs.
	Pixels = "pixels"
	// Hidden is for words that the rebuild's document has, and does not show.
	Hidden = "hidden"
)

// Fault is one thing that is wrong in one place.
type Fault struct {
	// Cause is the same for faults that one change would mend, in any view.
	Cause                   string
	Property, Expected, Got string
	// Label names the element as a visitor would know it, such as <button> “Send”.
	Label string
	// From and To are set for a wrong colour.
	From, To observe.Color
	// Selector is in the rebuild: for what is missing, it names what comes before it there.
	Selector, OriginalSelector string
	// InOriginal and InRebuild are zero where there is nothing to show.
	InOriginal, InRebuild Rect
	// Link is the href of the link that something extra lies in.
	Link string
	// Cost is how many points of the view's score it takes.
	Cost float64

	gross float64
}

// IsColour reports whether From and To are set.
func (f *Fault) IsColour() bool { return strings.HasSuffix(f.Property, "color") }

// The shares of the score that gross faults take.
const (
	grossFault  = 0.08
	lesserFault = 0.03
)

// reportPair shares the points that a pair has lost among the aspects in which it is wrong.
func (c *comparison) reportPair(p pair, l *likeness, lost float64) {
	const noticeable = 0.99
	worst, wrong := slices.Min(l[:]), 0.0
	isListed := func(kept float64) bool { return kept <= noticeable || kept == worst && lost > 0 }
	for _, kept := range l {
		if isListed(kept) {
			wrong += 1 - kept
		}
	}
	for i, kept := range l {
		if wrong > 0 && isListed(kept) {
			c.faults = append(c.faults, c.faultOf(p, aspect(i), lost*(1-kept)/wrong))
		}
	}
}

func (c *comparison) faultOf(p pair, wrong aspect, cost float64) Fault {
	f := Fault{
		Label:    c.original.label(p.a.node, p.a.caption),
		Selector: c.rebuild.tree.selector(p.b.node), OriginalSelector: c.original.tree.selector(p.a.node),
		InOriginal: p.a.box, InRebuild: p.b.box, Cost: cost,
	}
	f.Property, f.Expected, f.Got = wrong.describe(p.a, p.b)
	a, b := p.a.place, p.b.place
	f.Cause = f.Property + " " + f.Expected + " " + f.Got
	switch wrong {
	case across, down, width, height:
		const step = 4
		by := map[aspect]float64{across: b.X - a.X, down: b.Y - a.Y, width: b.W - a.W, height: b.H - a.H}[wrong]
		f.Cause = fmt.Sprint(f.Property, int(math.Round(by/step)))
	case fill:
		f.recolour(p.a.paint.written, p.b.paint.written)
	case borderColour:
		f.recolour(p.a.border.written, p.b.border.written)
	}
	return f
}

// recolour gives a colour one cause, whatever it paints and however faintly.
func (f *Fault) recolour(from, to observe.Color) {
	f.From, f.To = from, to
	f.Cause = "colour " + from.Hex()[:7] + " " + to.Hex()[:7]
}

// use counts the marks that have one colour.
type use struct {
	colour      observe.Color
	marks, lost int
	weight      float64
	// worst is the index of its dearest fault.
	worst int
}

// weighLostColours makes a gross fault of each colour that the rebuild has replaced in most of its uses.
func (c *comparison) weighLostColours() {
	uses, accent := c.colourUses()
	for i := range c.faults {
		f := &c.faults[i]
		from, to := opaque(solid(f.From)), opaque(solid(f.To))
		if u := uses[solid(f.From)]; u != nil && f.IsColour() && f.Property != MeanColour && from.distance(&to) >= otherColour/3 {
			if u.lost++; u.lost == 1 || f.Cost > c.faults[u.worst].Cost {
				u.worst = i
			}
		}
	}
	for _, u := range uses {
		isPrimary := u == accent || c.Primary.A > 0 && rgbOf(u.colour).within(rgbOf(c.Primary), 2)
		switch {
		case u.lost == 0:
		case isPrimary && 3*u.lost >= u.marks, 2*u.lost >= u.marks && u.lost >= 3 && !IsGrey(u.colour):
			c.faults[u.worst].gross = grossFault
		case 2*u.lost >= u.marks && u.lost >= 2:
			c.faults[u.worst].gross = lesserFault
		}
	}
}

// colourUses also returns the most used colour that is no grey, or nil.
func (c *comparison) colourUses() (uses map[observe.Color]*use, accent *use) {
	uses = map[observe.Color]*use{}
	add := func(p *paint, weight float64) {
		colour := solid(p.written)
		u := cmp.Or(uses[colour], &use{colour: colour})
		uses[colour], u.marks, u.weight = u, u.marks+1, u.weight+weight
		if (accent == nil || u.weight > accent.weight) && !IsGrey(colour) {
			accent = u
		}
	}
	for _, p := range c.pairs {
		if p.a.kind != picture {
			add(&p.a.paint, p.a.weight)
		}
		if p.a.sides != 0 {
			add(&p.a.border, p.a.weight/4)
		}
	}
	return uses, accent
}

func solid(c observe.Color) observe.Color { return rgbOf(c).colour() }

// part is a run of marks that have no partner, with nothing between them that has one.
type part struct {
	// root is the first of the largest elements that hold little else.
	root  int
	box   Rect
	marks []*mark
	// before is the partner of the last mark before it.
	before *mark
}

// isSection tells a part that a visitor would miss from a stray icon or label.
func (p *part) isSection() bool {
	const large = 16_000
	if len(p.marks) == 1 {
		return p.box.area() >= 2.5*large && !p.marks[0].isTint
	}
	return p.box.area() >= large
}

// firstText is nil for a part that has no words.
func (p *part) firstText() *mark {
	if i := slices.IndexFunc(p.marks, func(m *mark) bool { return m.words != "" }); i >= 0 {
		return p.marks[i]
	}
	return nil
}

func (p *part) describe(t *tree) string {
	name := string(p.marks[0].kind)
	if len(p.marks) > 1 {
		name = "<" + t.nodes[p.root].Tag + ">"
	}
	described := fmt.Sprintf("%s %.0f×%.0f", name, p.box.W, p.box.H)
	if first := p.firstText(); first != nil {
		described += " " + Quote(first.words)
	}
	return described
}

// reportAlone notes the marks of one side that have no partner, a whole section as one fault.
func (c *comparison) reportAlone(s *Shot, alone []*mark) {
	for _, p := range c.partsOf(s, alone) {
		selector, what := s.tree.selector(p.root), p.describe(s.tree)
		f := Fault{Property: Extra, Expected: "none", Got: what, Selector: selector, InRebuild: p.box, Link: s.tree.link(p.marks[0].node)}
		weight := lesserFault
		if s == c.original {
			f, weight = Fault{Property: Missing, Expected: what, Got: "none", Selector: "body", OriginalSelector: selector, InOriginal: p.box}, grossFault
			if p.before != nil {
				f.Selector = c.rebuild.tree.selector(p.before.node)
			}
			if node, found := c.rebuild.hiddenText(p.firstText()); found && !p.isSection() {
				f.Property, f.Got, f.Selector = Hidden, "not shown", c.rebuild.tree.selector(node)
			}
		}
		f.Label = s.label(p.root, p.firstText())
		for _, m := range p.marks {
			f.Cost += 100 * m.weight / c.worth
		}
		first := p.marks[0]
		f.Cause = fmt.Sprint(f.Property, first.kind, s.tree.nodes[first.node].Tag, first.font.size, len(p.marks))
		if p.isSection() {
			f.Cause, f.gross = f.Property+selector, weight
		}
		c.faults = append(c.faults, f)
	}
}

func (c *comparison) partsOf(s *Shot, alone []*mark) (parts []*part) {
	nodes := s.tree.nodes
	isAlone := make(map[*mark]bool, len(alone))
	for _, m := range alone {
		isAlone[m] = true
	}
	lost := make([]tally, len(nodes))
	for _, m := range s.marks {
		lost[m.node].add(m.weight, keptIf(isAlone[m], 0))
	}
	for i := len(nodes) - 1; i > 0; i-- {
		lost[nodes[i].Parent].add(lost[i].all, lost[i].share())
	}
	// roots holds the highest ancestor that is mostly lost, or 0.
	roots := make([]int, len(nodes))
	for i := 1; i < len(nodes); i++ {
		if roots[i] = roots[nodes[i].Parent]; roots[i] == 0 && nodes[i].Tag != "html" && lost[i].share() > 0.75 {
			roots[i] = i
		}
	}
	var open *part
	var before *mark
	openRoot := 0
	for _, m := range s.marks {
		root := cmp.Or(roots[m.node], m.node)
		if !isAlone[m] {
			if before = cmp.Or(c.partner[m], before); root != openRoot {
				open = nil
			}
			continue
		}
		if open == nil {
			open = &part{root: root, before: before}
			parts = append(parts, open)
		}
		openRoot, open.marks, open.box = root, append(open.marks, m), open.box.Union(m.box)
		if box, ok := s.tree.box(root); ok && root != m.node {
			open.box = open.box.Union(box.intersect(s.page))
		}
	}
	return parts
}
