package observe

import (
	"net/url"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/script"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Site is the facts of one crawl.
type Site struct {
	URL *url.URL
	// Pages are in the manifest's order, and Screens are those of them that have a screen's id.
	Pages, Screens []*Page
	// Signals holds each signal once, from the first snapshot that gave it.
	Signals []Signal
	Sheets  []Fact[Sheet]
	// Cookies are those that the site's pages and data calls set.
	Cookies []Fact[[]blueprint.Cookie]
	// Calls are the screens' data calls, and Scripts what their scripts name.
	Calls   []Call
	Scripts []Fact[script.Names]
	// Declared are the tables that the API says it has.
	Declared []Fact[[]Declared]
	// Login is nil unless the crawl logged in by password.
	Login   *Login
	Records []blueprint.Record
}

// Page is an extracted page. One that is no screen keeps only the forms, tables, rows, items,
// actions, embedded JSON and ways that no earlier page had.
type Page struct {
	coverage.Page
	// Home is the id of the screen that the page is, or that stands for it.
	Home string
	// Summary is of the HTML as it was served.
	Summary  Fact[Summary]
	Forms    []Fact[blueprint.Form]
	Tables   []Fact[Table]
	Rows     []Fact[[]Rows]
	Items    []Fact[[]Items]
	Actions  []Fact[[]Action]
	Embedded []Fact[Embedded]
	// Cuts is seen only where a list of the page is longer than its fact.
	Cuts Fact[[]Cut]
	// Ways are links that lead to another screen and that no Links fact holds.
	Ways []Fact[Link]
	// Fault is set where the toolkit failed on the page, so that some of its facts are missing.
	Fault error
	// Screen is nil for a page that is none.
	*Screen
}

// Screen is what is known of a screen, from its render or else from its HTML.
type Screen struct {
	// Render is nil where there was no browser, and has no views where it failed.
	Render *snapshot.Render
	// Rendered is the summary of the page after its scripts ran.
	Rendered   Fact[Summary]
	Meta       Fact[map[string]string]
	Wording    Fact[Wording]
	Links      Fact[[]Link]
	Regions    Fact[[]blueprint.Element]
	Components Fact[[]blueprint.Element]
	Controls   Fact[Controls]
	Tree       Fact[blueprint.Tree]
	Access     Fact[Access]
	Headers    Fact[Headers]
	Connection Fact[Connection]
	FirstByte  Fact[float64]
	Requests   []Fact[[]Exchange]
	Vitals     Fact[snapshot.Vitals]
	Storage    Fact[Storage]
	// Phone is seen only where the page was asked for as a phone.
	Phone   Fact[PhonePage]
	Consent Fact[[]snapshot.Overlay]
	// Colors and Properties are by view.
	Colors     map[string]Fact[Colors]
	Properties map[string]Fact[map[string]string]
	Text       Fact[[]TextStyle]
	Scales     Fact[Scales]
	States     Fact[[]blueprint.State]
}

// Seen is the summary of the page as a visitor sees it.
func (p *Page) Seen() Fact[Summary] {
	if p.Screen != nil && p.Rendered.Seen() {
		return p.Rendered
	}
	return p.Summary
}
