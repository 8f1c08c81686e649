package finding

import (
	"cmp"
	"math"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// maxCauses is more than anyone mends in one round.
const maxCauses = 100

// advice says, for each property, what to change. Its arguments are the label, what was expected and what was got.
const advice lang.Table = "advice"

// Difference is all the faults with one cause, in any screen and view. It names the worst of them.
type Difference struct {
	Part     Part   `json:"part" jsonschema:"enum=looks,enum=controls,enum=pages,enum=links,enum=words"`
	ScreenID string `json:"screen_id"`
	Path     string `json:"path"`
	View     string `json:"view"`
	// Label names the element by its words.
	Label string `json:"label"`
	// Selector is in the rebuild, and OriginalSelector in the blueprint's page.
	Selector         string `json:"selector"`
	OriginalSelector string `json:"original_selector,omitzero"`
	Property         string `json:"property"`
	Expected         string `json:"expected"`
	Got              string `json:"got"`
	Advice           string `json:"advice"`
	// Count is how many places have it, in the view of each page that has the most.
	Count int `json:"count"`
	// Points is how much of the score it takes.
	Points float64 `json:"points"`
	// Causes is set where it sums up that many small differences of one property.
	Causes int `json:"causes,omitzero"`

	Findings []*Finding `json:"-"`
	worst    *Finding
}

// Group joins findings by cause, worst first. Past the first hundred causes it joins
// them by property, so that every point stays listed; summed counts those causes.
func Group(findings []Finding, l lang.Lang) (listed []*Difference, summed int) {
	byCause := map[string]*Difference{}
	for i := range findings {
		f := &findings[i]
		if byCause[f.Cause] == nil {
			byCause[f.Cause] = &Difference{}
			listed = append(listed, byCause[f.Cause])
		}
		byCause[f.Cause].add(f)
	}
	listed = worstFirst(joinShades(worstFirst(listed)))
	// A few cells that are drawn otherwise are the edges of letters.
	listed = slices.DeleteFunc(listed, func(d *Difference) bool { return d.worst.Property == looks.Pixels && d.Points < 0.002 })
	if summed = max(0, len(listed)-maxCauses); summed > 0 {
		listed = append(listed[:maxCauses:maxCauses], worstFirst(joinProperties(listed[maxCauses:]))...)
	}
	for _, d := range listed {
		d.finish(l)
	}
	return listed, summed
}

func worstFirst(all []*Difference) []*Difference {
	slices.SortStableFunc(all, func(a, b *Difference) int { return cmp.Compare(b.Points, a.Points) })
	return all
}

func (d *Difference) add(f *Finding) {
	d.Findings, d.Points = append(d.Findings, f), d.Points+f.Cost
	// The first view that has it is the one to look at: the desktop's, where that has it.
	if d.worst == nil || f.Place == d.worst.Place && f.Cost > d.worst.Cost {
		d.worst = f
	}
}

func (d *Difference) takeIn(lesser *Difference) {
	d.Findings, d.Points = append(d.Findings, lesser.Findings...), d.Points+lesser.Points
}

// joinShades folds the tints and shades of a wrong colour into that colour's difference, since they follow from it.
func joinShades(sorted []*Difference) (joined []*Difference) {
	var colours []*Difference
	for _, d := range sorted {
		if !d.worst.IsColour() {
			joined = append(joined, d)
			continue
		}
		i := slices.IndexFunc(colours, func(c *Difference) bool {
			return looks.SameHue(c.worst.From, d.worst.From) && looks.SameHue(c.worst.To, d.worst.To) && !looks.SameHue(d.worst.From, d.worst.To)
		})
		if i >= 0 {
			colours[i].takeIn(d)
			continue
		}
		joined = append(joined, d)
		if len(colours) < maxCauses {
			colours = append(colours, d)
		}
	}
	return joined
}

func joinProperties(sorted []*Difference) (joined []*Difference) {
	byProperty := map[string]*Difference{}
	for _, d := range sorted {
		if first := byProperty[d.worst.Property]; first != nil {
			first.Causes = max(first.Causes, 1) + 1
			first.takeIn(d)
		} else {
			byProperty[d.worst.Property], joined = d, append(joined, d)
		}
	}
	return joined
}

func (d *Difference) finish(l lang.Lang) {
	f := d.worst
	d.Part, d.ScreenID, d.Path, d.View, d.Label = f.Part, f.ScreenID, f.Path, f.View, f.Label
	d.Selector, d.OriginalSelector, d.Property, d.Expected, d.Got = f.Selector, f.OriginalSelector, f.Property, f.Expected, f.Got
	d.Points = math.Round(d.Points*100) / 100
	if advice.Has(f.Property) {
		d.Advice = advice.Say(f.Property, f.Label, f.Expected, f.Got).In(l)
	} else {
		d.Advice = l.T("compare.set-property", f.Label, f.Property, f.Expected, f.Got)
	}
	if d.Causes > 0 {
		d.Advice = l.T("compare.summed", d.Causes, d.Advice)
	}
	inView, most := map[Place]int{}, map[string]int{}
	for _, f := range d.Findings {
		if f.Part == d.Part {
			inView[f.Place]++
			most[f.Path] = max(most[f.Path], inView[f.Place])
		}
	}
	for _, n := range most {
		d.Count += n
	}
}
