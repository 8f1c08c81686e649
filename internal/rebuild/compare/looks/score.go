package looks

import (
	"cmp"
	"math"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
)

// Options say what is known of the original.
type Options struct {
	// Primary is its primary colour, or the zero Color.
	Primary  observe.Color
	Unsteady *Unsteady
}

// Measures are in per cent.
type Measures struct {
	Score        float64 `json:"score"`
	TextsInPlace float64 `json:"texts_in_place"`
	InkAlike     float64 `json:"ink_alike"`
	// Unsteady is the share of the view that differs between two loads of the original, and is not counted.
	Unsteady float64 `json:"unsteady,omitzero"`
}

// Result is how one view of a rebuild compares with the original's.
type Result struct {
	Measures
	// Faults have costs that add up to what the score lacks.
	Faults []Fault
	// OtherWords is true where the rebuild has words of its own, such as placeholders.
	OtherWords bool
}

// inkShare is the part of the score that the pixels can take away.
const inkShare = 0.25

// comparison is the work on one view.
type comparison struct {
	Options
	original, rebuild *Shot
	pairs             []pair
	// partner leads from either mark of a pair to the other.
	partner map[*mark]*mark
	// worth is the weight of all marks that count, on both sides.
	worth      float64
	otherWords bool
	faults     []Fault
}

// Compare scores rebuild against original.
func Compare(original, rebuild *Shot, opts Options) Result {
	opts.Unsteady = opts.Unsteady.withCarousels(original, rebuild)
	c := &comparison{Options: opts, original: original, rebuild: rebuild, partner: map[*mark]*mark{}}
	c.pairs = match(original.marks, rebuild.marks, rebuild.page.H-original.page.H)
	for _, p := range c.pairs {
		c.partner[p.a], c.partner[p.b] = p.b, p.a
		if !c.Unsteady.covers(p.a.box) {
			c.worth += p.a.weight + p.b.weight
		}
	}
	missing, extra := c.alone(original), c.alone(rebuild)
	for _, m := range slices.Concat(missing, extra) {
		c.worth += m.weight
	}
	c.otherWords = c.hasOtherWords()
	marks, drifted := c.judgePairs()
	c.reportAlone(original, missing)
	c.reportAlone(rebuild, extra)
	c.chargeDrift(drifted)
	ink := c.judgeInk()
	kept := marks * (1 - inkShare*(1-ink.share()))
	c.chargeInk(ink, 100*(marks-kept))
	c.weighLostColours()
	return Result{Faults: c.faults, OtherWords: c.otherWords, Measures: Measures{
		Score:        Percent(c.keptAfterGrossFaults(kept)),
		TextsInPlace: Percent(textsInPlace(original, rebuild, c.Unsteady)),
		InkAlike:     Percent(inkAlike(original.pixels, rebuild.pixels, c.Unsteady)),
		Unsteady:     Percent(c.Unsteady.Share()),
	}}
}

// Percent rounds a share to a tenth of a per cent.
func Percent(share float64) float64 { return math.Round(share*1000) / 10 }

// alone lists the marks of s that count and have no partner.
func (c *comparison) alone(s *Shot) (marks []*mark) {
	for _, m := range s.marks {
		if c.partner[m] == nil && !c.Unsteady.covers(m.box) {
			marks = append(marks, m)
		}
	}
	return marks
}

// judgePairs returns the share of all marks' worth that the pairs keep, and notes their faults.
// It also returns what they lose only by standing too high or low on the page, as one fault.
func (c *comparison) judgePairs() (kept float64, drifted Fault) {
	if c.worth == 0 {
		return 1, drifted
	}
	lowest := 0
	for i, p := range c.pairs {
		if i > 0 && c.pairs[i-1].a.textBottom() > c.pairs[lowest].a.textBottom() {
			lowest = i - 1
		}
		if c.Unsteady.covers(p.a.box) {
			continue
		}
		share := (p.a.weight + p.b.weight) / c.worth
		l := c.likenessOf(i, lowest, true)
		kept += share * l.product() * drift(p)
		lost := 100 * share * (1 - l.product())
		if pushed := 100 * share * l.product() * (1 - drift(p)); drifted.Cost > 0 {
			drifted.Cost += pushed
		} else if pushed > 0 {
			drifted = c.faultOf(p, down, pushed)
		}
		// Words never change the score. But where they are the original's, they excuse no fault.
		if !c.otherWords {
			l = c.likenessOf(i, lowest, false)
		}
		c.reportPair(p, &l, lost)
	}
	return kept, drifted
}

func (m *mark) textBottom() float64 {
	if m.kind != text {
		return 0
	}
	return m.place.bottom()
}

func (c *comparison) hasOtherWords() bool {
	var same tally
	for _, p := range c.pairs {
		if p.a.kind == text {
			same.add(float64(p.a.letters), keptIf(p.a.words == p.b.words, 0))
		}
	}
	return same.share() < 0.9
}

// likenessOf judges a pair's height on the page by the pairs before it, so that
// what is only pushed along by a fault above is not wrong again. Of those,
// lowest ends furthest down: a footer follows the longest column, and not the last.
func (c *comparison) likenessOf(i, lowest int, otherWords bool) likeness {
	const neighbours = 8
	p := c.pairs[i]
	l := liken(p.a, p.b, otherWords)
	miss, seen := math.Abs(p.top()), 0
	if lowest < i {
		miss = min(miss, math.Abs(p.top()-c.pairs[lowest].bottom()))
	}
	for _, q := range slices.Backward(c.pairs[max(0, i-8*neighbours):i]) {
		if q.a.place == p.a.place && p.a.inPassage {
			continue
		}
		centred := math.Abs(p.top()+p.bottom()-q.top()-q.bottom()) / 2
		miss = min(miss, math.Abs(p.top()-q.top()), math.Abs(p.top()-q.bottom()), centred)
		if seen++; seen == neighbours {
			break
		}
	}
	if miss > exact && miss > 3*max(c.gapBefore(p.a), c.gapBefore(p.b)) {
		l[down] = fade(miss-exact, 16)
	}
	if p.a.kind != text && l[height] < 1 && c.growsWithContent(i) {
		l[height] = 1
	}
	return l
}

// gapBefore is the height of the marks just before m that have no partner. They are a fault of their own, and move what follows.
func (c *comparison) gapBefore(m *mark) float64 {
	var gap Rect
	for m = m.before; m != nil && c.partner[m] == nil; m = m.before {
		gap = gap.Union(m.box)
	}
	return gap.H
}

// growsWithContent reports whether a box ends as far from the last thing in it, or from the page's end, as before.
func (c *comparison) growsWithContent(i int) bool {
	p := c.pairs[i]
	if math.Abs(p.bottom()-(c.rebuild.page.H-c.original.page.H)) <= exact && p.a.place.H > c.original.page.H/2 {
		return true
	}
	for _, q := range c.pairs[i+1:] {
		if q.a.box.intersect(p.a.box).area() == 0 {
			break
		}
		if math.Abs(q.bottom()-p.bottom()) <= exact {
			return true
		}
	}
	return false
}

// drift is what is left of a mark that stands right among its neighbours, but far from its own height on the page.
func drift(p pair) float64 {
	const most = 0.15
	return 1 - most*(1-fade(math.Abs(p.top())-8-0.04*p.a.place.Y, 60))
}

func (c *comparison) judgeInk() *inkTally {
	forth := slices.Clone(c.pairs)
	slices.SortStableFunc(forth, func(p, q pair) int { return cmp.Compare(q.a.place.area(), p.a.place.area()) })
	back := make([]pair, len(forth))
	for i, p := range forth {
		back[i] = pair{p.b, p.a, p.gain}
	}
	t := &inkTally{}
	a, b := c.original.pixels, c.rebuild.pixels
	t.lost[0] = inkKept(&t.tally, a, b, a.background, forth, c.Unsteady)
	t.lost[1] = inkKept(&t.tally, b, a, a.background, back, c.Unsteady)
	return t
}

// keptAfterGrossFaults takes off for what a visitor sees at once, however small a share of a long page it is.
// The worst such fault counts in full, and each further one half as much as the one before.
func (c *comparison) keptAfterGrossFaults(before float64) float64 {
	var gross []*Fault
	for i := range c.faults {
		if c.faults[i].gross > 0 {
			gross = append(gross, &c.faults[i])
		}
	}
	slices.SortStableFunc(gross, func(f, g *Fault) int { return cmp.Or(cmp.Compare(g.gross, f.gross), cmp.Compare(g.Cost, f.Cost)) })
	kept := before
	for i, f := range gross {
		loss := before * f.gross / math.Pow(2, float64(i))
		kept, f.Cost = kept-loss, f.Cost+100*loss
	}
	return kept
}

// MayGainBySecondLoad reports whether it matters what is unsteady in the original: something is
// wrong, but not so much that this is another page altogether.
func (r *Result) MayGainBySecondLoad() bool {
	const anotherPage, faultless = 15, 99.5
	return r.Score > anotherPage && min(r.Score, r.TextsInPlace, r.InkAlike) < faultless
}
