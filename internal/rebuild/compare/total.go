package compare

import (
	"cmp"
	"math"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

const (
	// graveShare is what a part's first grave fault takes of it, which keeps it under 90.
	graveShare = 0.12
	// lesserPart is how much a part's loss counts where another part has lost more.
	lesserPart = 0.25
)

// total makes up the score: the lowest part, less a share of what the others lose. It returns
// the findings that count, with costs that add up to what the score lacks.
func total(findings []finding.Finding, opts Options) (score float64, parts map[finding.Part]float64, counted []finding.Finding) {
	findings = slices.Clone(findings)
	parts = map[finding.Part]float64{}
	var counting []finding.Part
	for _, part := range opts.Parts {
		parts[part] = partScore(findings, part)
		if part != finding.Words || opts.SameWords {
			counting = append(counting, part)
		}
	}
	slices.SortStableFunc(counting, func(a, b finding.Part) int { return cmp.Compare(parts[a], parts[b]) })
	score = 100
	weights, weighed := map[finding.Part]float64{}, 0.0
	for rank, part := range counting {
		weights[part] = lesserPart
		if rank == 0 {
			weights[part] = 1
		}
		loss := weights[part] * (100 - parts[part])
		score, weighed = score*(1-loss/100), weighed+loss
	}
	for _, f := range findings {
		if weight, counts := weights[f.Part]; counts {
			if weighed > 0 {
				f.Cost *= weight * (100 - score) / weighed
			}
			counted = append(counted, f)
		}
	}
	for part, exact := range parts {
		parts[part] = looks.Percent(exact / 100)
	}
	return looks.Percent(score / 100), parts, counted
}

// partScore is 100 less the costs of a part's findings. Its gravest cause then takes graveShare
// of the rest, and each further one half as much as the last; that is added to their costs.
func partScore(findings []finding.Finding, part finding.Part) float64 {
	var grave []*finding.Finding
	rest := 100.0
	for i := range findings {
		if f := &findings[i]; f.Part == part {
			rest -= f.Cost
			if f.Gravity > 0 {
				grave = append(grave, f)
			}
		}
	}
	slices.SortStableFunc(grave, func(f, g *finding.Finding) int { return cmp.Compare(g.Gravity, f.Gravity) })
	rest = max(0, rest)
	score, charged := rest, map[string]bool{}
	for _, f := range grave {
		if !charged[f.Cause] {
			loss := rest * graveShare * f.Gravity / math.Pow(2, float64(len(charged)))
			score, f.Cost, charged[f.Cause] = score-loss, f.Cost+loss, true
		}
	}
	return score
}
