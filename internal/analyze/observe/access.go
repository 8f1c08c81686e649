package observe

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const maxExamples = 5

// Access holds the results of the basic accessibility checks.
type Access struct {
	// Contrast covers text on a plain background, by WCAG 2's level AA. It needs a browser.
	Contrast     Tally `json:"contrast"`
	ControlNames Tally `json:"control_names"`
	ImageAlts    Tally `json:"image_alts"`
	// HeadingOrder fails a heading that is more than one level below the one before.
	HeadingOrder Tally `json:"heading_order"`
	// LowContrast lists the commonest failing pairs.
	LowContrast []Pair `json:"low_contrast,omitzero"`
}

// Tally counts the elements that were checked and those that failed, and locates the first few.
type Tally struct {
	Checked  int      `json:"checked"`
	Failed   int      `json:"failed"`
	Examples []string `json:"examples,omitzero"`
}

// Pair is a text colour on a background.
type Pair struct {
	Text       string  `json:"text"`
	Background string  `json:"background"`
	Ratio      float64 `json:"ratio"`
}

var access = define("accessibility", blueprint.SectionNonfunctional, ofPage((*page).access))

func (p *page) count(t *Tally, n *html.Node, passed bool) {
	t.Checked++
	if !passed {
		if t.Failed++; len(t.Examples) < maxExamples {
			t.Examples = append(t.Examples, p.locator(n))
		}
	}
}

func (p *page) access() Access {
	var a Access
	level := 0
	for n := range p.elements(p.body) {
		switch next := headingLevel(n); {
		case next > 0:
			p.count(&a.HeadingOrder, n, level == 0 || next <= level+1)
			level = next
		case n.Data == "img":
			p.count(&a.ImageAlts, n, htmltree.Has(n, "alt") || p.label(n) != "" || htmltree.Keyword(n, "role") == "presentation")
		case controlRole(n) != "" && htmltree.Keyword(n, "aria-hidden") != "true":
			p.count(&a.ControlNames, n, p.name(n) != "" || htmltree.Keyword(n, "type") == "submit" && n.Data == "input")
		}
	}
	if p.rendered() {
		failed := map[Pair]int{}
		p.checkContrast(p.root, FromHex(p.canvas()), true, &a.Contrast, failed)
		for pair := range failed {
			a.LowContrast = append(a.LowContrast, pair)
		}
		slices.SortFunc(a.LowContrast, func(x, y Pair) int {
			return cmp.Or(failed[y]-failed[x], cmp.Compare(x.Text+x.Background, y.Text+y.Background))
		})
		a.LowContrast = head(a.LowContrast, maxExamples)
	}
	return a
}

// checkContrast walks down with the background so far. plain is false where a
// picture or another layer may lie behind the text, which is then not judged.
func (p *page) checkContrast(parent *html.Node, behind Color, plain bool, t *Tally, failed map[Pair]int) {
	for c := range parent.ChildNodes() {
		if p.style(c, "position") == "absolute" && c.Type == html.ElementNode && p.area(c) > 0 && p.area(c) >= p.area(parent)*9/10 {
			plain = false
		}
	}
	for n := range parent.ChildNodes() {
		if n.Type == html.TextNode || !p.looks[n].laidOut {
			continue
		}
		background, known := behind, plain
		if n.Type == html.ElementNode && p.looks[n].Box != nil {
			own, position := FromHex(p.color(n, "background-color")), p.style(n, "position")
			background = own.Over(behind)
			known = (own.A == 1 || plain && position != "absolute" && position != "fixed") && p.style(n, "background-image") == "none" && p.style(n, "opacity") == "1"
		}
		if hex := p.color(n, "color"); known && hex != "" && p.ownLetters(n) > 0 && !htmltree.Has(n, "disabled") && n.Data != "text" {
			size, _ := pixels(p.style(n, "font-size"))
			weight, _ := strconv.Atoi(p.style(n, "font-weight"))
			need := 4.5
			if size >= 24 || size >= 18.66 && weight >= 700 {
				need = 3
			}
			ratio := FromHex(hex).Contrast(background)
			if p.count(t, n, ratio >= need); ratio < need {
				failed[Pair{hex, background.Hex(), math.Floor(ratio*100) / 100}]++
			}
		}
		p.checkContrast(n, background, known, t, failed)
	}
}
