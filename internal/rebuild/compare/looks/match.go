package looks

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// pair is a mark of the original and the one that stands for it in the rebuild.
type pair struct {
	a, b *mark
	// gain is how good a match it is, wherever on the page.
	gain float64
}

// top and bottom are how far the rebuild has moved the mark's edges down.
func (p pair) top() float64    { return p.b.place.Y - p.a.place.Y }
func (p pair) bottom() float64 { return p.b.place.bottom() - p.a.place.bottom() }

func newPair(a, b *mark) pair {
	if (a.kind == text) != (b.kind == text) {
		return pair{a, b, 0}
	}
	l := liken(a, b, true)
	// A wrong colour must not keep a mark from its counterpart.
	l[fill] = (1 + l[fill]) / 2
	gain := l.product()
	switch {
	case a.caption == nil || b.caption == nil:
	case a.caption.words == b.caption.words:
		gain *= 1.4
	case a.caption.letters == b.caption.letters:
		gain *= 1.25
	}
	return pair{a, b, gain}
}

// matcher pairs marks one to one.
type matcher struct {
	originals []*mark
	// byTop holds the rebuild's marks from the top down, and so does each list of byShape.
	byTop   []*mark
	byShape map[shape][]*mark
	growth  float64
	partner map[*mark]pair // by either mark
}

// shape is what finds a mark that has moved far.
type shape struct{ size, length int }

func shapeOf(m *mark) shape {
	if m.kind == text {
		return shape{-int(m.font.size), m.letters}
	}
	return shape{int(m.place.W / 4), int(m.place.H / 4)}
}

// match returns the pairs in the original's order. growth is how much taller the rebuild's page is.
func match(originals, rebuilt []*mark, growth float64) []pair {
	m := &matcher{originals: originals, byTop: slices.Clone(rebuilt), byShape: map[shape][]*mark{}, growth: growth, partner: map[*mark]pair{}}
	slices.SortStableFunc(m.byTop, func(a, b *mark) int { return cmp.Compare(a.place.Y, b.place.Y) })
	for _, b := range m.byTop {
		m.byShape[shapeOf(b)] = append(m.byShape[shapeOf(b)], b)
	}
	// The second chain finds what lost its partner to a better claim in the first.
	m.accept(m.chain())
	m.accept(m.chain())
	m.accept(m.leftovers())
	var pairs []pair
	for _, a := range originals {
		if p, ok := m.partner[a]; ok {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

func (m *matcher) taken(k *mark) bool {
	_, ok := m.partner[k]
	return ok
}

// accept takes the best claim on each mark and, of equal ones, that whose neighbours have moved with it.
// The claims are in the original's order.
func (m *matcher) accept(claims []pair) {
	const neighbours = 3
	worth := make(map[pair]float64, len(claims))
	for i, p := range claims {
		worth[p] = p.gain
		for _, q := range claims[max(0, i-neighbours):min(len(claims), i+neighbours+1)] {
			if q.a != p.a && math.Abs(q.top()-p.top()) <= exact {
				worth[p] += q.gain / 100
			}
		}
	}
	slices.SortStableFunc(claims, func(p, q pair) int { return cmp.Compare(worth[q], worth[p]) })
	for _, p := range claims {
		if !m.taken(p.a) && !m.taken(p.b) {
			m.partner[p.a], m.partner[p.b] = p, p
		}
	}
}

// link is a pair, with the best chain of pairs that leads to it.
type link struct {
	pair
	total  float64
	before *link
}

// A chain pays up to dearestJump for a change in how far the page has moved.
const (
	dearestJump = 2.5
	openChains  = 12
)

// jump is what it costs to go on from l with p.
func (l *link) jump(p pair) float64 {
	moved := math.Abs(p.top())
	cost := keptIf(moved > exact, 0.3) * dearestJump
	if l.a == nil {
		return min(cost, moved/100)
	}
	if reversed := p.a.place.Y > l.a.place.Y+exact && p.b.place.Y <= l.b.place.Y; reversed || p.b == l.b {
		return dearestJump
	}
	change := min(math.Abs(p.top()-l.top()), math.Abs(p.top()-l.bottom()))
	return min(cost, min(change/20, 0.3)+change/150)
}

// chain follows the original's marks in document order, which goes column by
// column, and finds the pairs that move the page least often (Viterbi's
// algorithm). A missing section or a longer paragraph is then one jump, and what
// follows still finds its counterparts.
func (m *matcher) chain() []pair {
	open := []*link{{}}
	for _, a := range m.originals {
		if m.taken(a) {
			continue
		}
		known := len(open)
		for _, p := range m.candidates(a, open) {
			next := &link{pair: p, total: math.Inf(-1)}
			for _, l := range open[:known] {
				if total := l.total - l.jump(p) + p.gain; total > next.total {
					next.total, next.before = total, l
				}
			}
			open = append(open, next)
		}
		slices.SortStableFunc(open, func(k, l *link) int { return cmp.Compare(l.total, k.total) })
		open = bestOfEachShift(open)
	}
	var pairs []pair
	for l := open[0]; l.a != nil; l = l.before {
		pairs = append(pairs, l.pair)
	}
	slices.Reverse(pairs)
	return pairs
}

// bestOfEachShift drops the chains that can no longer win.
func bestOfEachShift(sorted []*link) []*link {
	kept := sorted[:1]
	for _, l := range sorted[1:] {
		if len(kept) == openChains || l.total < sorted[0].total-dearestJump {
			break
		}
		sameShift := func(k *link) bool {
			return k.a != nil && l.a != nil && math.Abs(k.top()-l.top()) < 1 && k.total > l.total+0.5
		}
		if !slices.ContainsFunc(kept, sameShift) {
			kept = append(kept, l)
		}
	}
	return kept
}

// candidates are the free marks that look like a, near where the open chains expect it.
func (m *matcher) candidates(a *mark, open []*link) []pair {
	const least, most, followed = 0.4, 10, 3
	shifts := []float64{0, m.growth}
	expected := 0.0
	for _, l := range slices.Backward(open[:min(len(open), followed)]) {
		if l.a != nil {
			shifts, expected = append(shifts, l.top(), l.bottom()), l.top()
		}
	}
	found := m.around(a, shifts, expected, least)
	worth := func(p pair) float64 { return p.gain + 0.3*fade(math.Abs(p.top()-expected), 20) }
	slices.SortStableFunc(found, func(p, q pair) int { return cmp.Compare(worth(q), worth(p)) })
	return found[:min(len(found), most)]
}

// around pairs a with the free marks near each shift, and with those of its own shape nearest to the expected one.
func (m *matcher) around(a *mark, shifts []float64, expected, least float64) (found []pair) {
	const reach, lookalikes, crowd = 64, 4, 400
	try := func(b *mark) {
		if sideways(a.place, b.place) > 400 && a.words != b.words || m.taken(b) {
			return
		}
		if p := newPair(a, b); p.gain >= least && !slices.Contains(found, p) {
			found = append(found, p)
		}
	}
	slices.Sort(shifts)
	next := 0
	for _, shift := range shifts {
		y := a.place.Y + shift
		from := max(next, firstBelow(m.byTop, y-reach), firstBelow(m.byTop, y)-crowd/2)
		for next = from; next < min(len(m.byTop), from+crowd) && m.byTop[next].place.Y <= y+reach; next++ {
			try(m.byTop[next])
		}
	}
	alike := m.byShape[shapeOf(a)]
	at := firstBelow(alike, a.place.Y+expected)
	for _, b := range alike[max(0, at-lookalikes):min(len(alike), at+lookalikes)] {
		try(b)
	}
	return found
}

func firstBelow(sorted []*mark, y float64) int {
	return sort.Search(len(sorted), func(i int) bool { return sorted[i].place.Y >= y })
}

// leftovers claims, for each mark still alone, what is at all like it near where its neighbours went.
func (m *matcher) leftovers() (claims []pair) {
	const faintest = 0.02
	after := make([]float64, len(m.originals)+1)
	after[len(m.originals)] = m.growth
	for i, a := range slices.Backward(m.originals) {
		if after[i] = after[i+1]; m.taken(a) {
			after[i] = m.partner[a].top()
		}
	}
	var top, bottom float64
	for i, a := range m.originals {
		if p, ok := m.partner[a]; ok {
			top, bottom = p.top(), p.bottom()
			continue
		}
		for _, p := range m.around(a, []float64{0, top, bottom, after[i]}, top, faintest/100) {
			miss := min(math.Abs(p.top()), math.Abs(p.top()-top), math.Abs(p.top()-bottom), math.Abs(p.top()-after[i]))
			if p.gain *= fade(miss, 60); p.gain >= faintest || a.kind == text && a.words == p.b.words {
				claims = append(claims, p)
			}
		}
	}
	return claims
}
