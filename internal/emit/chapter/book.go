// Package chapter arranges a blueprint for reading: seven chapters of summaries,
// tables and diagrams. Each list has a cap, and says where the rest is.
package chapter

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// The chapters' places in Chapters and Files.
const (
	Overview = iota
	Frontend
	Backend
	Experience
	Quality
	Coverage
	Essence
)

// Files are the chapters' names in an output folder.
var Files = []string{
	"00-overview.md", "01-frontend-facts.md", "02-backend-inference.md", "03-uiux-rationale.md",
	"04-nonfunctional-compliance.md", "05-site-coverage.md", "06-essence.md",
}

// How many rows a table shows.
const (
	few  = 8
	some = 16
	many = 40
	// unfolded is how many more the report shows on request.
	unfolded = 600
)

// MaxScreens is how many screens are described in full.
const MaxScreens = 16

// Chapter is one Markdown file.
type Chapter struct {
	Title string
	// Lead says what the chapter holds.
	Lead string
	// Own is what the report shows in a form of its own, and Shared what it shows as it is.
	Own, Shared []doc.Block
}

// Book is a blueprint with all that is needed to write about it in one language.
type Book struct {
	*blueprint.Blueprint
	lang.Lang
	Visit    Visit
	Chapters []Chapter
	// Featured are the screens that are described in full: one of each template before any second one.
	Featured []*blueprint.Screen

	records map[string]*blueprint.Record
	screens map[string]*blueprint.Screen
	routes  map[string]int // how many screens have each
	cited   map[string]bool
	// unfolding is true while rows are made that only the report shows. They count as no citation.
	unfolding bool
}

// New writes the chapters.
func New(bp *blueprint.Blueprint, visit Visit, l lang.Lang) *Book {
	b := &Book{Blueprint: bp, Lang: l, Visit: visit, records: bp.Index(), screens: map[string]*blueprint.Screen{}, routes: map[string]int{}, cited: map[string]bool{}}
	for i := range bp.Screens {
		b.screens[bp.Screens[i].ID] = &bp.Screens[i]
		b.routes[bp.Screens[i].Route]++
	}
	b.Featured = head(b.screensByWorth(), MaxScreens)
	b.Chapters = []Chapter{{}, b.frontend(), b.backend(), b.experience(), b.quality(), b.coverage(), b.essence()}
	b.Chapters[Overview] = b.overview()
	b.addUncited()
	for i, c := range b.Chapters {
		if len(c.Own)+len(c.Shared) == 0 {
			b.Chapters[i].Shared = []doc.Block{doc.Paragraph{Text: doc.Muted(b.T("chapter.empty"))}}
		}
	}
	return b
}

// Markdown returns the file of the chapter at that place.
func (b *Book) Markdown(place int) []byte {
	c := b.Chapters[place]
	return doc.Markdown(slices.Concat([]doc.Block{
		doc.Heading{Level: 1, Text: c.Title + " · " + b.Name()},
		doc.Note{Text: doc.Words(doc.Plain(b.T("notice.reference-only")), doc.Plain(b.T(
			"chapter.text-is-data")))},
		doc.Paragraph{Text: doc.Plain(c.Lead)},
	}, c.Own, c.Shared))
}

// Name is the site's title, or its host.
func (b *Book) Name() string {
	if title := strings.TrimRight(doc.Clip(b.Site.Title, 120), " |｜·–—"); title != "" {
		return title
	}
	return b.Host()
}

// Record returns the record with that id, or nil.
func (b *Book) Record(id string) *blueprint.Record { return b.records[id] }

// Tally counts the records of a kind.
func (b *Book) Tally(kind blueprint.Kind) (n int) {
	for i := range b.Records {
		if b.Records[i].Kind == kind {
			n++
		}
	}
	return n
}

// screensByWorth puts the entry first, then a screen of each template, those that stand for most pages first.
func (b *Book) screensByWorth() []*blueprint.Screen {
	var firsts, others []*blueprint.Screen
	seen := map[string]bool{}
	for i := range b.Screens {
		s := &b.Screens[i]
		if seen[s.TemplateID] {
			others = append(others, s)
		} else {
			seen[s.TemplateID], firsts = true, append(firsts, s)
		}
	}
	if len(firsts) > 1 {
		slices.SortStableFunc(firsts[1:], func(x, y *blueprint.Screen) int { return y.PageCount - x.PageCount })
	}
	return append(firsts, others...)
}

var chapterOf = map[string]int{
	blueprint.SectionScreens: Frontend, blueprint.SectionTokens: Frontend, blueprint.SectionContent: Frontend,
	blueprint.SectionFeatures: Experience, blueprint.SectionJourneys: Experience, blueprint.SectionUIUX: Experience,
	blueprint.SectionSecurity: Quality, blueprint.SectionNonfunctional: Quality, blueprint.SectionVitals: Quality,
	blueprint.SectionCompliance: Quality, blueprint.SectionInventory: Coverage, blueprint.SectionEssence: Essence,
}

// addUncited shows what agents added and no table holds, so that none of their work is silent.
func (b *Book) addUncited() {
	left := make([][]blueprint.Finding, len(b.Chapters))
	for _, r := range b.Records {
		if r.AddedBy == "" || b.cited[r.ID] {
			continue
		}
		place, ok := chapterOf[r.Section]
		if !ok && r.Kind == blueprint.Fact {
			place = Frontend
		} else if !ok {
			place = Backend
		}
		left[place] = append(left[place], blueprint.Finding{Refs: blueprint.Refs{r.ID}})
	}
	for place, findings := range left {
		if len(findings) > 0 {
			p := b.page()
			p.section("chapter.further-analysis")
			p.findings(findings, "records")
			b.Chapters[place].Shared = append(b.Chapters[place].Shared, p.blocks...)
		}
	}
}

func head[T any](items []T, limit int) []T { return items[:min(len(items), limit)] }

func where[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// grouped gathers items by key, in order of first appearance.
func grouped[T any](items []T, key func(T) string) [][]T {
	var groups [][]T
	places := map[string]int{}
	for _, item := range items {
		k := key(item)
		if _, ok := places[k]; !ok {
			places[k], groups = len(groups), append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], item)
	}
	return groups
}

func distinct(items []string) []string {
	return each(grouped(where(items, func(s string) bool { return s != "" }), func(s string) string { return s }), func(same []string) string { return same[0] })
}
