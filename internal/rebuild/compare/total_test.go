package compare

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

func TestTheScoreHidesNoPartAndEveryPointIsListed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		opts := Options{Parts: finding.Parts, SameWords: rapid.Bool().Draw(t, "same words")}
		n, grave := rapid.IntRange(0, 300).Draw(t, "findings"), false
		findings := make([]finding.Finding, n)
		for i := range findings {
			f := &findings[i]
			f.Part, f.Gravity = rapid.SampledFrom(finding.Parts).Draw(t, "part"), rapid.SampledFrom([]float64{0, 0, 0, 0.25, 1}).Draw(t, "gravity")
			f.Fault = looks.Fault{Cause: fmt.Sprint(i), Property: fmt.Sprint(i % 3), Cost: rapid.Float64Range(0, 100/float64(n)).Draw(t, "cost")}
			grave = grave || f.Gravity == 1 && (f.Part != finding.Words || opts.SameWords)
		}
		score, parts, counted := total(findings, opts)
		for part, own := range parts {
			if score > own && (part != finding.Words || opts.SameWords) {
				t.Errorf("the score is %v, and %s %v", score, part, own)
			}
		}
		if score < 0 || grave && score >= 90 {
			t.Errorf("the score is %v; grave: %v", score, grave)
		}
		differences, _ := finding.Group(counted, "en")
		listed := 0.0
		for _, d := range differences {
			listed += d.Points
		}
		if rounding := 0.05 + 0.005*float64(len(differences)); math.Abs(100-score-listed) > rounding || len(differences) > 103 {
			t.Errorf("%d differences have %v points, and the score is %v", len(differences), listed, score)
		}
	})
}
