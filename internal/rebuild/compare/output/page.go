package output

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"math"
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/version"
	"github.com/extract-system-blueprint/esb/internal/emit/report"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/views"
)

//go:embed page/*
var pageFiles embed.FS

// terms words the parts, views and properties, and the kinds and reasons of what is listed.
const terms lang.Table = "compared"

// Page is what the template of compare.html sees. It has either Score or Changed.
type Page struct {
	Score *Score
	// Changed is the result of package changes.
	Changed any
	// Against names the other side.
	Against     string
	Screens     []views.Screen
	Findings    []finding.Finding
	Differences []*finding.Difference
	NotCompared []finding.NotCompared

	// Write fills in the rest.
	lang.Lang
	Site     blueprint.Site
	Sections []*section
}

// Score is a rebuild's, with the parts that were asked for.
type Score struct {
	Total     float64
	Parts     map[finding.Part]float64
	SameWords bool
}

// section is one screen with its own differences.
type section struct {
	views.Screen
	ID          string
	Lost        float64
	Differences []*finding.Difference
}

func (j Job) render(p *Page) ([]byte, error) {
	p.Lang, p.Site = j.Lang, j.Blueprint.Site
	p.Sections = p.sections()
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

// sections puts the screen that loses most first.
func (p *Page) sections() (all []*section) {
	byScreen := map[string][]finding.Finding{}
	for _, f := range p.Findings {
		byScreen[f.ScreenID] = append(byScreen[f.ScreenID], f)
	}
	for i, screen := range p.Screens {
		s := &section{Screen: screen, ID: fmt.Sprint("s", i+1)}
		s.Differences, _ = finding.Group(byScreen[screen.ScreenID], p.Lang)
		for _, f := range byScreen[screen.ScreenID] {
			s.Lost += f.Cost
		}
		s.Lost, all = math.Round(s.Lost*10)/10, append(all, s)
	}
	slices.SortStableFunc(all, func(a, b *section) int { return cmp.Or(cmp.Compare(b.Lost, a.Lost), cmp.Compare(a.Score, b.Score)) })
	return all
}

// Style is the page's style sheet.
func (p *Page) Style() (template.CSS, error) {
	own, err := pageFiles.ReadFile("page/compare.css")
	return template.CSS(report.BaseStyle() + string(own)), err
}

// Generator names the product.
func (p *Page) Generator() string { return version.Product + " " + version.Number }

// Term words a key. One that has no wording, such as a CSS property, stands for itself.
func (p *Page) Term(key any) string { return terms.Say(fmt.Sprint(key)).In(p.Lang) }

// Grade is the class of a score's badge.
func (p *Page) Grade(score float64) string {
	switch {
	case score >= 95:
		return "present"
	case score >= 70:
		return "weak"
	}
	return "missing"
}

type partTile struct {
	Name, Question string
	Score          float64
	Counts         bool
}

// PartTiles are the parts that were asked for.
func (p *Page) PartTiles() (tiles []partTile) {
	for _, part := range finding.Parts {
		if score, asked := p.Score.Parts[part]; asked {
			tiles = append(tiles, partTile{p.Term(part), p.Term(part + "-asks"), score, part != finding.Words || p.Score.SameWords})
		}
	}
	return tiles
}

// row is a line in a table of differences.
type row struct {
	*finding.Difference
	Page   *Page
	Number int
	// ID is the row's own anchor, and Link that of the place to look at. Either may be empty.
	ID, Link string
}

// Rows are a section's differences or, for nil, those of all pages.
func (p *Page) Rows(s *section) (rows []row) {
	if s != nil {
		for i, d := range s.Differences {
			rows = append(rows, row{d, p, i + 1, s.rowID(i), s.markID(i, d.View)})
		}
		return rows
	}
	for i, d := range p.Differences {
		r := row{Difference: d, Page: p, Number: i + 1}
		if at := slices.IndexFunc(p.Sections, func(s *section) bool { return s.ScreenID == d.ScreenID }); at >= 0 {
			r.Link = p.Sections[at].ID
		}
		rows = append(rows, r)
	}
	return rows
}

// AllRows are the differences of all pages.
func (p *Page) AllRows() []row { return p.Rows(nil) }

func (s *section) rowID(i int) string { return fmt.Sprintf("%s-d%d", s.ID, i+1) }

// markID is the anchor of a difference in a view's pictures, or "" if they do not show it.
func (s *section) markID(i int, view string) string {
	pictured := slices.ContainsFunc(s.Views, func(v views.View) bool { return v.View == view && v.Pictures[0].Path != "" })
	if !pictured || i >= markedDifferences || len(s.spots(i, view, 0))+len(s.spots(i, view, 1)) == 0 {
		return ""
	}
	return s.rowID(i) + "-" + view
}

const markedDifferences, spotsOfEach = 30, 40

// spot is a place that has the difference with that Number. Only the first in a picture shows the number.
type spot struct {
	looks.Rect
	Number   int
	Numbered bool
	Row      string
}

// spots are the places of a difference in the original's picture (0) or the other's (1).
func (s *section) spots(i int, view string, side int) (spots []spot) {
	for _, f := range s.Differences[i].Findings {
		if box := [2]looks.Rect{f.InOriginal, f.InRebuild}[side]; f.View == view && box.W > 0 && len(spots) < spotsOfEach {
			spots = append(spots, spot{box, i + 1, len(spots) == 0, s.rowID(i)})
		}
	}
	return spots
}

// plate is one picture with its differences marked.
type plate struct {
	views.Picture
	Label string
	Spots []spot
}

// stage is a view's two pictures, and the anchors that its rows lead to.
type stage struct {
	Plates  []plate
	Anchors map[string]looks.Rect
}

// Stage returns nil for a view that could not be taken.
func (p *Page) Stage(s *section, v views.View) *stage {
	if v.Pictures[0].Path == "" {
		return nil
	}
	labels := []string{p.T("compare.blueprint"), p.T("compare.rebuild")}
	if p.Changed != nil {
		labels = []string{p.T("compare.earlier"), p.T("compare.later")}
	}
	st := &stage{Anchors: map[string]looks.Rect{}}
	for side, picture := range v.Pictures {
		marked := plate{Picture: picture, Label: labels[side]}
		for i, d := range s.Differences[:min(len(s.Differences), markedDifferences)] {
			spots := s.spots(i, v.View, side)
			if marked.Spots = append(marked.Spots, spots...); len(spots) > 0 && d.View == v.View {
				st.Anchors[s.markID(i, v.View)] = spots[0].Rect
			}
		}
		// A small mark must lie above a large one, or it could not be clicked.
		slices.SortStableFunc(marked.Spots, func(a, b spot) int { return cmp.Compare(b.W*b.H, a.W*a.H) })
		st.Plates = append(st.Plates, marked)
	}
	return st
}

// WorstView names the view whose pictures are open at first.
func (s *section) WorstView() string {
	if len(s.Differences) > 0 && s.Differences[0].View != "" {
		return s.Differences[0].View
	}
	return slices.MinFunc(s.Views, func(a, b views.View) int { return cmp.Compare(a.Score, b.Score) }).View
}
