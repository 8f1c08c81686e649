package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// sharing gives each part of an address to one of a form's boxes, or to none.
type sharing struct {
	boxes       []*field
	japanese    bool // the form is
	hasBuilding bool // the person's address has one
	owners      [addressParts]*field
}

// spill lets a part that no box asks for go into the box of its neighbour.
type spill struct {
	name    string
	applies func(s *sharing, part int, neighbour *field) bool
}

// spillsForward put a part before the one that follows it.
var spillsForward = []spill{
	{"a box labelled as the address starts earlier", func(_ *sharing, _ int, next *field) bool {
		return next.own.hits.Has("address")
	}},
	{"a bare box under an address's heading starts earlier", func(_ *sharing, _ int, next *field) bool {
		return next.bare() && next.over.hits.Has("address")
	}},
	{"a Japanese town comes with its city", func(s *sharing, part int, _ *field) bool {
		return part == city && s.japanese
	}},
}

// spillsBack put a part after the one that it follows.
var spillsBack = []spill{
	{"the street and the building are never dropped", func(_ *sharing, part int, _ *field) bool {
		return part >= street
	}},
	{"a box asks for its part and onwards", func(_ *sharing, _ int, last *field) bool {
		return vocab.Match("onwards", last.hints)
	}},
	{"no gap is left before the building", func(s *sharing, _ int, _ *field) bool {
		return s.owners[building] != nil
	}},
	{"a box labelled as the address goes on to the town", func(_ *sharing, part int, last *field) bool {
		endsAtCity := vocab.Match("up-to", last.hints) || last.says("city")
		return part == town && last.own.hits.Has("address") && !endsAtCity
	}},
}

func (s *sharing) share() {
	var open []*field // those that ask for no part in particular
	for _, f := range s.boxes {
		surelyAddress := f.bare() || f.clean || f.coded.Has("address")
		if !s.grant(f) && f.e.IsBox() && (len(open) == 0 || surelyAddress) {
			open = append(open, f)
		}
	}
	s.owners[town] = cmp.Or(s.owners[town], s.owners[street])
	if len(open) > 0 {
		s.spread(open)
	}
	for part := street; part >= prefecture; part-- {
		// The building's box takes the street only if it is the only box.
		if part < street || len(s.boxes) == 1 {
			s.spill(part, s.owners[part+1], spillsForward)
		}
	}
	for part := city; part < addressParts; part++ {
		s.spill(part, s.owners[part-1], spillsBack)
	}
}

// grant gives a box the free parts that it claims, and reports whether there were any.
func (s *sharing) grant(f *field) (took bool) {
	for _, part := range s.claims(f) {
		if s.owners[part] == nil {
			s.owners[part], took = f, true
		}
	}
	return took
}

func (s *sharing) spill(part int, neighbour *field, rules []spill) {
	if s.owners[part] != nil || neighbour == nil || !neighbour.e.IsBox() {
		return
	}
	if slices.ContainsFunc(rules, func(r spill) bool { return r.applies(s, part, neighbour) }) {
		s.owners[part] = neighbour
	}
}

// claims returns the parts that a box asks for by its label, its sample or, failing those, its markup.
func (s *sharing) claims(f *field) []int {
	if listsRegions(f.e) {
		return []int{prefecture}
	}
	parts := slices.Concat(f.partsByLabel(), f.partsBySample())
	// A Japanese 住所 asks for all that is left, whatever the box is named.
	labelOverrules := s.japanese && f.own.hits.Has("address") && !f.coded.Has("building")
	if len(parts) > 0 || labelOverrules {
		return parts
	}
	if parts = partsIn(f.auto.hits); len(parts) > 0 {
		return parts
	}
	return partsIn(f.coded)
}

func partsIn(hits vocab.Hits) (parts []int) {
	for part, concept := range partConcepts {
		if hits.Has(concept) {
			parts = append(parts, part)
		}
	}
	return parts
}

func (f *field) partsByLabel() []int {
	parts := partsIn(f.own.hits)
	if len(parts) == 0 {
		parts = partsIn(f.placeholder.hits)
	}
	if len(parts) == 0 && f.after.clean && !f.own.words {
		parts = partsIn(f.after.hits)
	}
	// 住所（建物名まで） asks for all of it.
	if slices.Equal(parts, []int{building}) && f.own.hits.Has("address") && vocab.Match("including", f.hints) {
		return nil
	}
	return parts
}

var samplePatterns = map[int]string{city: "sample-city", town: "sample-town", street: "sample-street", building: "sample-building"}

func (f *field) partsBySample() (parts []int) {
	sample := vocab.Fold(f.sample)
	if hits := vocab.Places.Scan(sample); len(hits) > 0 && strings.HasPrefix(sample, hits[0].Concept) {
		parts, sample = append(parts, prefecture), sample[hits[0].End:]
	}
	// Labels seldom name the town, so a sample may add it to theirs.
	labelled := len(partsIn(f.own.hits)) > 0
	for part := city; part < addressParts; part++ {
		if vocab.Match(samplePatterns[part], sample) && (!labelled || part == town) {
			parts = append(parts, part)
		}
	}
	return parts
}

// spread shares the unclaimed parts among boxes such as 住所1 and 住所2.
func (s *sharing) spread(open []*field) {
	free := s.freeParts(open)
	cuts := slices.DeleteFunc(s.cuts(open), func(part int) bool { return slices.Index(free, part) < 1 })
	cuts = cuts[:min(len(cuts), len(open)-1)]
	at := 0
	for _, part := range free {
		if slices.Contains(cuts, part) {
			at++
		}
		s.owners[part] = cmp.Or(s.owners[part], open[at])
	}
}

// freeParts returns the parts that may stand in the open boxes. A Japanese address keeps its order.
func (s *sharing) freeParts(open []*field) (free []int) {
	first, last := slices.Index(s.boxes, open[0]), slices.Index(s.boxes, open[len(open)-1])
	for part, owner := range &s.owners {
		at := slices.Index(s.boxes, owner)
		// A western form that asks for the city and not the state wants no state.
		unwanted := !s.japanese && part == prefecture && s.owners[city] != nil
		switch {
		case owner == nil && !unwanted:
			free = append(free, part)
		case owner == nil || !s.japanese:
		case at < first:
			free = nil
		case at > last && part >= street:
			s.owners[building] = cmp.Or(s.owners[building], owner)
		}
	}
	return free
}

// cuts returns the parts that may start a new box, the likeliest first.
func (s *sharing) cuts(open []*field) []int {
	// A required box cannot be meant for the building alone, which many lack.
	lastNeedsMore := s.japanese && open[len(open)-1].e.Required() && (len(open) == 2 || !s.hasBuilding)
	if lastNeedsMore {
		return []int{town, city, building}
	}
	return []int{building, city, town}
}
