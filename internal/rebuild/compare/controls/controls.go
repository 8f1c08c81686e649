// Package controls presses a page's controls in the original's replay and in a rebuild, and compares
// what each press brings into a visitor's reach. It also compares their forms. Markup plays no part.
package controls

import (
	"cmp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// Result is one control, or one form, in one view.
type Result struct {
	Path  string `json:"path"`
	View  string `json:"view"`
	Kind  string `json:"kind"`
	Label string `json:"label"`
	// Fault is the property of its worst difference. It is absent for one that works.
	Fault string `json:"fault,omitzero"`

	// Findings have costs that are shares of this one control, from 0 to 1.
	Findings []finding.Finding `json:"-"`
	// Links and OriginalLinks are those that it showed. A closed menu may have none in the document.
	Links         []content.Link `json:"-"`
	OriginalLinks []content.Link `json:"-"`
}

// Trial is the work on one screen in one view.
type Trial struct {
	Place             finding.Place
	Original, Rebuild *Side
	// Forms asks for the fields that show at rest to be compared too.
	Forms bool

	sameWords bool
}

// Run presses each control of the plan on both sides. unshown names those that show nothing in the original either.
func (t *Trial) Run(plan []*Control) (results []Result, unshown []string, err error) {
	expected, err := call[resting](t.Original.Visit, "resting")
	if err != nil {
		return nil, nil, err
	}
	got, err := call[resting](t.Rebuild.Visit, "resting")
	if err != nil {
		return nil, nil, err
	}
	t.sameWords = wordsKept(expected.Texts, got.Texts) > 0.8
	if t.Forms {
		results = t.compareForms(expected.Fields, got.Fields)
	}
	// The original runs ahead, and says where each control is and what it shows.
	models := make(chan *attempt, len(plan))
	go func() {
		defer close(models)
		for i, c := range plan {
			model := t.Original.work(c, c.steps, aiming{Original: true, Moved: c.moved})
			if !c.shows(model) && !c.moved {
				t.Original.lookAgain(c, model)
			}
			if models <- model; i+1 < len(plan) {
				t.Original.undo(c, model)
			}
		}
	}()
	for i, c := range plan {
		model := <-models
		if c.shows(model) {
			results = append(results, t.try(c, model, i+1 < len(plan))...)
		} else if !c.moved {
			unshown = append(unshown, c.label(c.own().mark))
		}
	}
	<-models
	return results, unshown, nil
}

func wordsKept(expected, got []string) float64 {
	lost := 0
	for _, lack := range content.Lacking(expected, got) {
		lost += content.Letters(lack.Text)
	}
	return 1 - float64(lost)/float64(max(1, content.Letters(expected...)))
}

// try works a control in the rebuild as it was worked in the original. With undo it then puts the page back.
func (t *Trial) try(c *Control, model *attempt, undo bool) []Result {
	steps := slices.Clone(c.steps)
	for i := range steps {
		steps[i].mark = model.targets[i].Mark
	}
	a := t.Rebuild.work(c, steps, aiming{})
	v := c.judge(model, a, t.sameWords)
	if v.property != "" {
		t.Rebuild.lookAgain(c, a)
		v = c.judge(model, a, t.sameWords)
	}
	if undo {
		t.Rebuild.undo(c, a)
	}
	own := model.own().Mark
	r := Result{Path: t.Place.Path, View: t.Place.View, Kind: c.kind, Label: c.label(own)}
	r.Links, r.OriginalLinks = c.linksOf(a), c.linksOf(model)
	if a.isSelect {
		return []Result{r}
	}
	if v.property == "" {
		return append([]Result{r}, t.compareForms(model.Fields, a.Fields)...)
	}
	f := finding.Finding{Place: t.Place, Part: finding.Controls, Gravity: c.gravity(v, t.Place.View), Fault: looks.Fault{
		Cause: v.property + " " + c.own().name, Property: v.property, Label: r.Label, Expected: v.expected, Got: v.got,
		Selector: "body", OriginalSelector: own.Selector, InOriginal: own.Box, Cost: v.cost,
	}}
	if a.complete {
		f.Selector, f.InRebuild = a.own().Mark.Selector, a.own().Mark.Box
	} else if len(c.steps) > 1 && len(a.Shown) == 0 {
		f.Cause = propertyDead + " " + c.steps[0].name // the control around it is the cause
	}
	r.Fault, r.Findings = v.property, []finding.Finding{f}
	return []Result{r}
}

func (c *Control) label(m mark) string {
	return "<" + m.Tag + "> " + looks.Quote(cmp.Or(m.Label, c.own().name))
}

func (c *Control) isMenu() bool { return c.is(pagetree.Menu, pagetree.Navigation) }

func (c *Control) linksOf(a *attempt) (links []content.Link) {
	for _, l := range a.Links {
		if u, err := weburl.Absolute(l.URL); err == nil {
			links = append(links, content.Link{Href: l.Href, URL: u, Words: l.Words, Acts: l.Acts, InNavigation: c.isMenu()})
		}
	}
	return links
}

// gravity is 1 for what keeps a visitor from getting on.
func (c *Control) gravity(v verdict, view string) float64 {
	// What only a phone has, at the top of its page, is its menu whatever it is called.
	const header = 160
	isPhoneMenu := view == snapshot.Mobile && !c.moved && c.steps[0].mark.Box.Y < header
	if v.property == propertyBeyond || v.property != propertyPlace && (c.isMenu() || isPhoneMenu) {
		return 1
	}
	return 0
}
