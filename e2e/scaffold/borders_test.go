package scaffold_test

import (
	"regexp"
	"testing"
)

// The rule is Bootstrap 5's. Without its width, each part of a table has a border of 3px.
func TestABordersStyleKeepsItsWidthOfZero(t *testing.T) {
	t.Parallel()
	files := filesOf(t, map[string]string{"/": `<!doctype html><style>table { border-collapse: collapse } tbody, td { border-color: inherit; border-style: solid; border-width: 0 }
			.prices td { border-bottom-width: 1px }</style><table class=prices><tr><td>Tea<td>300</table>`})
	theme := files["src/theme.css"]
	if !regexp.MustCompile(`tbody[^{]*\{[^}]*border-width: 0`).MatchString(theme) {
		t.Errorf("tbody has lost its width:\n%s", theme)
	}
}

func TestEqualColumnsStillGrowForWhatCannotShrink(t *testing.T) {
	t.Parallel()
	const grid = `<div style="display: grid; grid-template-columns: 1fr 1fr">`
	files := filesOf(t, map[string]string{"/": `<!doctype html><title>Grids</title>` + grid + `<p>One<p>Two</div><hr>` + grid + `<h2 style="width: 500px">Wide</h2><p>Three</div>`})
	wantCounts(t, sourceOf(files, "src/"), map[string]int{"grid-cols-2": 1, "grid-cols-[1fr_1fr]": 1})
}
