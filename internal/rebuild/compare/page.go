package compare

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/version"
	"github.com/extract-system-blueprint/esb/internal/emit/report"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

//go:embed page/*
var pageFiles embed.FS

// terms words the views, and the kinds and reasons of what is listed.
const terms lang.Table = "compared"

// page is what the template of compare.html sees. It has either Scored or Changed.
type page struct {
	lang.Lang
	Scored  *Scored
	Changed *Changed
	Site    blueprint.Site
	// Against names the other side.
	Against     string
	Screens     []ScoredScreen
	Differences []*Difference
	NotCompared []NotCompared
}

func (j Job) render(p *page) ([]byte, error) {
	p.Lang, p.Site = j.Lang, j.Blueprint.Site
	t, err := template.New("").Funcs(template.FuncMap{
		"next":  func(i int) int { return i + 1 },
		"isHex": regexp.MustCompile(`^#[0-9a-f]{6}([0-9a-f]{2})?$`).MatchString,
	}).ParseFS(pageFiles, "page/*.html")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.ExecuteTemplate(&out, reportFile, p)
	return out.Bytes(), err
}

func (p *page) Style() (template.CSS, error) {
	own, err := pageFiles.ReadFile("page/compare.css")
	return template.CSS(report.BaseStyle() + string(own)), err
}

func (p *page) Generator() string { return version.Product + " " + version.Number }

func (p *page) Term(key any) string { return terms.Say(fmt.Sprint(key)).In(p.Lang) }

// Grade is the class of a score's badge.
func (p *page) Grade(score float64) string {
	switch {
	case score >= 95:
		return "present"
	case score >= 70:
		return "weak"
	}
	return "missing"
}

// Anchor is the id of a view's pictures.
func (p *page) Anchor(screenID, view string) string {
	return fmt.Sprintf("s%d-%s", 1+slices.IndexFunc(p.Screens, func(s ScoredScreen) bool { return s.ScreenID == screenID }), view)
}

// plate is one picture with its differences marked.
type plate struct {
	picture
	Label string
	Spots []spot
}

// spot is a place that has the difference with that Number. Only the first in a picture shows the number.
type spot struct {
	looks.Rect
	Number   int
	Numbered bool
}

// Plates returns the expected picture and the one that was got, or nothing for a view that could not be taken.
func (p *page) Plates(screenID string, v ScoredView) []plate {
	const markedDifferences, spotsOfEach = 20, 40
	if v.pictures[0].Path == "" {
		return nil
	}
	plates := []plate{{picture: v.pictures[0], Label: p.T("compare.blueprint")}, {picture: v.pictures[1], Label: p.T("compare.rebuild")}}
	if p.Changed != nil {
		plates[0].Label, plates[1].Label = p.T("compare.earlier"), p.T("compare.later")
	}
	marked := 0
	for i, d := range p.Differences {
		faults := d.places[viewKey{screenID, v.View}]
		if len(faults) == 0 || marked == markedDifferences {
			continue
		}
		marked++
		for n, f := range faults[:min(len(faults), spotsOfEach)] {
			for side, box := range []looks.Rect{f.InOriginal, f.InRebuild} {
				if box.W > 0 {
					plates[side].Spots = append(plates[side].Spots, spot{box, i + 1, n == 0})
				}
			}
		}
	}
	return plates
}

// Frame is the width that both of a view's pictures are drawn against.
func (p *page) Frame(v ScoredView) int { return max(v.pictures[0].Width, v.pictures[1].Width) }
