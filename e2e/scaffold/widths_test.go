package scaffold_test

import (
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

// wantInPlace holds each view of a blueprint to the two strict measures.
func (p *project) wantInPlace(blueprint string) {
	p.tb.Helper()
	scored := p.score(blueprint, "/")
	for _, view := range scored.Screens[0].Views {
		if view.TextsInPlace < 99 || view.InkAlike < 90 || view.Score < 95 {
			p.tb.Errorf("%s: %+v\n%s", view.View, view.Measures, worst(scored))
		}
	}
}

// wantToFit scaffolds the site in a folder, and checks it at the captured widths and at one between.
func wantToFit(t *testing.T, dir string) *project {
	t.Helper()
	entry := harness.Serve(t, harness.Files(dir)).URL + "/"
	p := generate(t, extract(t, append(ownSite, entry)...), scaffold.Original).build()
	p.checkCode()
	p.wantInPlace(p.blueprint)
	p.wantInPlace(atWidth(t, entry, 900))
	return p
}

// The page has a rem that follows the window, sliders and a chart that scripts measure, and a menu that one opens on hover.
func TestALiquidPageFitsAWidthThatWasNotCaptured(t *testing.T) {
	t.Parallel()
	p := wantToFit(t, "testdata/liquid")
	p.drive("liquid")
	generate(t, p.blueprint, scaffold.Placeholder).build().wantScore(85)
	var code string
	for name, text := range p.files() {
		if strings.HasSuffix(name, ".tsx") {
			code += text
		}
	}
	for _, want := range []string{"<Carousel loop", "md:basis-", "style={{ backgroundImage: "} {
		if !strings.Contains(code, want) {
			t.Errorf("the components lack %q", want)
		}
	}
}

func TestAPageOfTablesAndOldAttributes(t *testing.T) {
	t.Parallel()
	wantToFit(t, "testdata/tables")
}
