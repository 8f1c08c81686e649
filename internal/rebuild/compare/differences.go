package compare

import (
	"cmp"
	"math"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// maxDifferences is more than anyone mends in one round.
const maxDifferences = 100

// Difference is all the faults with one cause, in any screen and view. It names the worst of them.
type Difference struct {
	ScreenID string `json:"screen_id"`
	View     string `json:"view"`
	// Selector is in the rebuild, and OriginalSelector in the blueprint's page.
	Selector         string `json:"selector"`
	OriginalSelector string `json:"original_selector,omitzero"`
	Property         string `json:"property"`
	Expected         string `json:"expected"`
	Got              string `json:"got"`
	// Count is how many places have it, in the view of each screen that has the most.
	Count int `json:"count"`
	// Points is about how much of the score it takes.
	Points float64 `json:"points"`

	worst  *looks.Fault
	places map[viewKey][]*looks.Fault
}

type viewKey struct{ screen, view string }

// differencesOf groups the screens' faults by cause, worst first.
func differencesOf(screens []ScoredScreen) (listed []*Difference, more int) {
	byCause := map[string]*Difference{}
	var all []*Difference
	for _, s := range screens {
		for _, v := range s.Views {
			for i := range v.faults {
				f := &v.faults[i]
				d := byCause[f.Cause]
				if d == nil {
					d = &Difference{places: map[viewKey][]*looks.Fault{}}
					byCause[f.Cause], all = d, append(all, d)
				}
				d.add(viewKey{s.ScreenID, v.View}, f, f.Cost/float64(len(s.Views)*len(screens)))
			}
		}
	}
	worstFirst := func(a, b *Difference) int { return cmp.Compare(b.Points, a.Points) }
	slices.SortStableFunc(all, worstFirst)
	all = joinShades(all)
	slices.SortStableFunc(all, worstFirst)
	listed = all[:min(len(all), maxDifferences)]
	for _, d := range listed {
		d.finish()
	}
	return listed, len(all) - len(listed)
}

func (d *Difference) add(at viewKey, f *looks.Fault, points float64) {
	d.places[at], d.Points = append(d.places[at], f), d.Points+points
	// The first view that has it is the one to look at: the desktop's, where that has it.
	if d.worst == nil || at == (viewKey{d.ScreenID, d.View}) && f.Cost > d.worst.Cost {
		d.worst, d.ScreenID, d.View = f, at.screen, at.view
	}
}

// joinShades folds the tints and shades of a wrong colour into that colour's difference, since they follow from it.
func joinShades(worstFirst []*Difference) (joined []*Difference) {
	var colours []*Difference
	for _, d := range worstFirst {
		if !d.worst.IsColour() {
			joined = append(joined, d)
			continue
		}
		i := slices.IndexFunc(colours, func(c *Difference) bool {
			return looks.SameHue(c.worst.From, d.worst.From) && looks.SameHue(c.worst.To, d.worst.To) && !looks.SameHue(d.worst.From, d.worst.To)
		})
		if i < 0 {
			joined = append(joined, d)
			if len(colours) < maxDifferences {
				colours = append(colours, d)
			}
			continue
		}
		colours[i].Points += d.Points
		for at, faults := range d.places {
			colours[i].places[at] = append(colours[i].places[at], faults...)
		}
	}
	return joined
}

func (d *Difference) finish() {
	f := d.worst
	d.Selector, d.OriginalSelector, d.Property, d.Expected, d.Got = f.Selector, f.OriginalSelector, f.Property, f.Expected, f.Got
	d.Points = math.Round(d.Points*100) / 100
	most := map[string]int{}
	for at, faults := range d.places {
		most[at.screen] = max(most[at.screen], len(faults))
	}
	for _, n := range most {
		d.Count += n
	}
}
