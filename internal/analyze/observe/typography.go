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

const maxTextStyles = 40

// TextStyle is one combination of font values, and how much visible text has it.
type TextStyle struct {
	Face
	Elements int    `json:"elements"`
	Letters  int    `json:"letters"`
	Sample   string `json:"sample"`
}

// Face is what sets one TextStyle apart. Use is h1 to h6, code or empty.
type Face struct {
	Stack      string  `json:"stack"`
	Size       float64 `json:"size"`
	Weight     int     `json:"weight"`
	LineHeight string  `json:"line_height"`
	Use        string  `json:"use,omitzero"`
}

var typography = define("style-text", blueprint.SectionTokens, ofView((*page).textStyles))

func (p *page) textStyles() []TextStyle {
	var list []TextStyle
	at := map[Face]int{}
	for n := range p.body.Descendants() {
		if n.Type != html.ElementNode {
			continue
		}
		count := p.ownLetters(n)
		if count == 0 || p.hasDefaultControlFont(n) {
			continue
		}
		size, _ := pixels(p.style(n, "font-size"))
		weight, _ := strconv.ParseFloat(p.style(n, "font-weight"), 64)
		face := Face{Stack: p.style(n, "font-family"), Size: hundredths(size), Weight: int(weight), LineHeight: p.style(n, "line-height"), Use: textUse(n)}
		i, seen := at[face]
		if !seen {
			i, at[face], list = len(list), len(list), append(list, TextStyle{Face: face})
		}
		style := &list[i]
		style.Elements++
		style.Letters += count
		if len(style.Sample) < 12 && count > len(style.Sample) {
			style.Sample = p.text(n, 40)
		}
	}
	// Headings have little text and must survive the cut.
	weight := func(s TextStyle) int {
		if s.Use != "" && s.Use != "code" {
			return s.Letters * 100
		}
		return s.Letters
	}
	slices.SortStableFunc(list, func(a, b TextStyle) int { return cmp.Compare(weight(b), weight(a)) })
	return head(list, maxTextStyles)
}

func textUse(n *html.Node) string {
	for ; n != nil; n = n.Parent {
		if headingLevel(n) > 0 {
			return n.Data
		}
		if htmltree.Is(n, "code", "pre", "kbd", "samp", "tt") {
			return "code"
		}
	}
	return ""
}

func hundredths(v float64) float64 { return math.Round(v*100) / 100 }

// Pixels writes a length as CSS.
func Pixels(v float64) string { return strconv.FormatFloat(hundredths(v), 'f', -1, 64) + "px" }
