package observe

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/script"
	"github.com/extract-system-blueprint/esb/internal/analyze/tech"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

const (
	// A parsed page takes some twenty times its size, so only a few are open at once.
	maxWorkers = 4
	batchSize  = 64
	// maxNovelties bounds the forms, the tables and the JSON kept from pages that are no screen, each.
	maxNovelties = 200
)

// collector reads snapshots in parallel, and keeps their facts in the manifest's
// order, so that the result does not depend on which was read first.
type collector struct {
	*Site
	store *snapshot.Store
	// homes gives, for each extracted URL, the screen that stands for it.
	homes map[string]string
	files []file

	signals   map[tech.Signal]bool
	seen      map[string]bool // ids of facts and snapshots, and marks of what pages had
	novelties map[string]int
	answers   map[string]answer   // by snapshot id
	shapes    map[string][]string // ids of the facts of each endpoint and shape
	// examples holds an answer of each shape, and answerBytes counts all that are held.
	examples    map[string][]byte
	answerBytes int
}

// file is a stored response that a screen asked for. Endpoint is set for a data call.
type file struct {
	id       string
	endpoint *Endpoint
}

// Collect derives the facts of the manifest's pages and of what they loaded.
func Collect(store *snapshot.Store, m *coverage.Manifest) (*Site, error) {
	entry, err := weburl.Absolute(m.EntryURL)
	if err != nil {
		return nil, fmt.Errorf("the entry URL %q: %w", m.EntryURL, err)
	}
	c := &collector{
		Site: &Site{URL: entry}, store: store, homes: map[string]string{},
		signals: map[tech.Signal]bool{}, seen: map[string]bool{}, novelties: map[string]int{},
		answers: map[string]answer{}, shapes: map[string][]string{}, examples: map[string][]byte{},
	}
	for _, p := range m.Extracted {
		c.homes[blueprint.MaskURL(p.URL)] = p.ScreenID
	}
	for _, p := range m.Extracted {
		c.homes[blueprint.MaskURL(p.URL)] = cmp.Or(p.ScreenID, c.homes[blueprint.MaskURL(p.Representative)])
	}
	if err := inOrder(m.Extracted, c.readPage); err != nil {
		return nil, err
	}
	if err := c.readRecordedCalls(m.CallsID); err != nil {
		return nil, err
	}
	if err := c.readLogin(m.LoginID); err != nil {
		return nil, err
	}
	err = inOrder(c.files, c.readFile)
	c.joinAnswers()
	return c.Site, err
}

// inOrder reads batches of items in parallel. Then it runs what each read returned, one by one.
func inOrder[T any](items []T, read func(T) (func(), error)) error {
	for batch := range slices.Chunk(items, batchSize) {
		var work errgroup.Group
		work.SetLimit(min(runtime.GOMAXPROCS(0), maxWorkers))
		keeps := make([]func(), len(batch))
		for i, item := range batch {
			work.Go(func() (err error) {
				keeps[i], err = read(item)
				return err
			})
		}
		if err := work.Wait(); err != nil {
			return err
		}
		for _, keep := range keeps {
			keep()
		}
	}
	return nil
}

func (c *collector) first(mark string) bool {
	known := c.seen[mark]
	c.seen[mark] = true
	return !known
}

func (c *collector) add(records ...*blueprint.Record) {
	for _, r := range records {
		if r != nil && c.first(r.ID) {
			c.Records = append(c.Records, *r)
		}
	}
}

// keep records the facts that were seen and returns them.
func keep[T any](c *collector, facts ...Fact[T]) (kept []Fact[T]) {
	for _, f := range facts {
		if f.Seen() {
			c.add(f.record)
			kept = append(kept, f)
		}
	}
	return kept
}

// keepNovel is keep for the facts of a screen, and for those of another page whose mark is new.
func keepNovel[T any](c *collector, p *Page, facts []Fact[T], mark func(T) any) []Fact[T] {
	return keep(c, slices.DeleteFunc(facts, func(f Fact[T]) bool {
		if !f.Seen() {
			return true
		}
		text, _ := jsonfile.Compact(mark(f.Value)) // it is a part of what was encoded for the fact
		if kind := f.record.Method; c.first(kind+Digest(string(text))) && c.novelties[kind] < maxNovelties {
			c.novelties[kind]++
			return false
		}
		return p.Screen == nil
	})...)
}

// shared is what a snapshot adds to the facts of the whole site.
type shared struct {
	signals []Signal
	sheet   Fact[Sheet]
	cookies Fact[[]blueprint.Cookie]
	script  Fact[script.Names]
	tables  Fact[[]Declared]
}

func (c *collector) keepShared(from shared) {
	c.keepScript(from.script)
	for _, s := range from.signals {
		if !c.signals[s.Signal] {
			c.signals[s.Signal] = true
			c.add(s.Fact.record)
			c.Signals = append(c.Signals, s)
		}
	}
	if from.sheet.Seen() && c.first("sheet"+string(from.sheet.record.Value)) {
		c.Sheets = append(c.Sheets, keep(c, from.sheet)...)
	}
	if from.tables.Seen() && c.first("tables"+string(from.tables.record.Value)) {
		c.Declared = append(c.Declared, keep(c, from.tables)...)
	}
	if from.cookies.Seen() && c.first("cookies"+string(from.cookies.record.Value)) {
		c.Cookies = append(c.Cookies, keep(c, from.cookies)...)
	}
}

func (c *collector) readPage(entry coverage.Page) (func(), error) {
	served, err := Open(c.store, entry.SnapshotID)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", entry.URL, err)
	}
	p := &Page{Page: entry, Home: c.homes[blueprint.MaskURL(entry.URL)], Summary: summary.take(served, whole)}
	parts := []shared{{signals: served.takeSignals(c.URL, c.signals), cookies: cookies.take(served, whole)}}
	best := served
	var records []*blueprint.Record
	if entry.ScreenID != "" {
		p.Screen, parts[0].script = &Screen{}, scriptNames.take(served, whole)
		if entry.RenderID != "" {
			rendered, err := Open(c.store, entry.RenderID)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", entry.URL, err)
			}
			if p.Render = rendered.render; p.Render.View(snapshot.Desktop) != nil {
				best = rendered
				parts = append(parts, shared{signals: rendered.takeSignals(c.URL, c.signals)})
			}
		}
		parts[len(parts)-1].sheet = sheet.take(best, whole)
		if records, err = c.readScreen(p, served, best); err != nil {
			return nil, err
		}
	}
	best.try(func() { c.readContent(p, best) })
	p.Fault = cmp.Or(served.fault, best.fault)
	return func() { c.keepPage(p, records, parts) }, errors.Join(served.failure, best.failure)
}

func (c *collector) readScreen(p *Page, served, best *Source) (records []*blueprint.Record, _ error) {
	s := p.Screen
	s.Headers, s.Connection, s.FirstByte = headers.take(served, whole), connection.take(served, whole), firstByte.take(served, whole)
	s.Meta, s.Wording, s.Links, s.Access = meta.take(best, whole), wording.take(best, whole), links.take(best, whole), access.take(best, whole)
	s.Regions, s.Components, s.Controls = regions.take(best, whole), components.take(best, whole), controls.take(best, whole)
	s.Requests = []Fact[[]Exchange]{requests.take(best, whole)}
	if best == served {
		for _, asset := range p.Assets {
			if asset.SnapshotID != "" {
				source, err := Open(c.store, asset.SnapshotID)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", asset.URL, err)
				}
				s.Requests = append(s.Requests, requests.take(source, whole))
			}
		}
	} else {
		s.Rendered, s.Vitals, s.Storage, s.Consent = summary.take(best, whole), vitals.take(best, whole), storage.take(best, whole), consent.take(best, whole)
		s.Text, s.Scales, s.States = typography.take(best, snapshot.Desktop), scales.take(best, snapshot.Desktop), states.take(best, whole)
		if phone := phonePage.take(best, whole); phone.Value.Asked {
			s.Phone, records = phone, append(records, phone.record)
		}
		s.Tree = pageTree.take(best, whole)
		records = append(records, s.Tree.record)
		s.Colors, s.Properties = map[string]Fact[Colors]{}, map[string]Fact[map[string]string]{}
		for _, view := range []string{snapshot.Desktop, snapshot.Dark} {
			s.Colors[view], s.Properties[view] = colors.take(best, view), properties.take(best, view)
			records = append(records, s.Colors[view].record, s.Properties[view].record)
		}
	}
	for _, f := range s.Requests {
		records = append(records, f.record)
	}
	return append(records, s.Rendered.record, s.Meta.record, s.Wording.record, s.Links.record, s.Regions.record, s.Components.record, s.Controls.record,
		s.Text.record, s.Scales.record, s.States.record, s.Access.record, s.Headers.record, s.Connection.record, s.FirstByte.record,
		s.Vitals.record, s.Storage.record, s.Consent.record), nil
}

// readContent takes what any page adds to the data model and the screen flow.
func (c *collector) readContent(p *Page, s *Source) {
	document, err := s.page()
	if err != nil {
		s.note(err)
		return
	}
	p.Forms = formFacts(s, document)
	for _, n := range document.tables() {
		p.Tables = append(p.Tables, table.record(s, document.locator(n), document.table(n)))
	}
	p.Rows, p.Items = []Fact[[]Rows]{recordRows.take(s, whole)}, []Fact[[]Items]{repeatedItems.take(s, whole)}
	p.Actions = []Fact[[]Action]{actions.take(s, whole)}
	if root, err := s.dom(); err == nil {
		for i := range jsonScripts(root) {
			p.Embedded = append(p.Embedded, embedded.take(s, embeddedLocator(i)))
		}
	}
	if list := document.cuts(); len(list) > 0 {
		p.Cuts = cuts.record(s, whole, list)
	}
	reached := map[string]bool{"": true, p.Home: true}
	if p.Screen != nil {
		for _, l := range p.Links.Value {
			reached[c.homes[l.URL]] = true
		}
	}
	for n, address := range document.anchors() {
		if to := c.homes[address]; !reached[to] {
			reached[to] = true
			p.Ways = append(p.Ways, link.record(s, address, document.link(n, address)))
		}
	}
}

func (c *collector) keepPage(p *Page, records []*blueprint.Record, parts []shared) {
	c.Pages = append(c.Pages, p)
	c.add(p.Summary.record)
	c.add(records...)
	p.Forms = keepNovel(c, p, p.Forms, func(f blueprint.Form) any {
		names := []string{f.Method}
		for _, field := range f.Fields {
			names = append(names, cmp.Or(field.Name, field.Label))
		}
		return strings.Join(names, " ")
	})
	p.Tables = keepNovel(c, p, p.Tables, func(t Table) any { return t.Columns })
	p.Rows = keepNovel(c, p, p.Rows, func(lists []Rows) any {
		var marks []any
		for _, l := range lists {
			marks = append(marks, l.Noun, l.Fields)
		}
		return marks
	})
	p.Items = keepNovel(c, p, p.Items, func(lists []Items) any {
		marks := []any{path.Dir(strings.TrimSuffix(p.URL, "/"))} // the address may be what names them
		for _, l := range lists {
			marks = append(marks, l.Pattern, l.Marks, l.Fields)
		}
		return marks
	})
	p.Actions = keepNovel(c, p, p.Actions, func(list []Action) any {
		return slices.DeleteFunc(slices.Clone(list), func(a Action) bool { return a.Kind == Jumps })
	})
	p.Embedded = keepNovel(c, p, p.Embedded, func(e Embedded) any { return e })
	p.Ways = keep(c, slices.DeleteFunc(p.Ways, func(f Fact[Link]) bool { return !c.first(p.Home + " to " + c.homes[f.Value.URL]) })...)
	if holdsLists := p.Screen != nil || len(p.Forms)+len(p.Tables) > 0; holdsLists {
		c.add(p.Cuts.record)
	} else {
		p.Cuts = Fact[[]Cut]{}
	}
	for _, part := range parts {
		c.keepShared(part)
	}
	if p.Screen == nil {
		return
	}
	c.Screens = append(c.Screens, p)
	for _, l := range p.Links.Value {
		c.seen[p.Home+" to "+c.homes[l.URL]] = true
	}
	c.listFiles(p)
}

// listFiles notes the code and the data that a screen loaded.
func (c *collector) listFiles(p *Page) {
	for _, f := range p.Requests {
		for _, e := range f.Value {
			c.listCalls(p, f.ID, e)
			for _, id := range e.responses {
				if (e.Kind == ledger.KindScript || e.Kind == ledger.KindStylesheet) && c.first(id) {
					c.files = append(c.files, file{id: id})
				}
			}
		}
	}
	for _, asset := range p.Assets {
		if asset.SnapshotID != "" && c.first(asset.SnapshotID) {
			c.files = append(c.files, file{id: asset.SnapshotID})
		}
	}
}

func (c *collector) readFile(f file) (func(), error) {
	s, err := Open(c.store, f.id)
	if err != nil {
		return nil, err
	}
	part := shared{signals: s.takeSignals(c.URL, c.signals)}
	if weburl.SameSite(c.URL, s.url) {
		part.cookies = cookies.take(s, whole)
	}
	var data answer
	switch {
	case f.endpoint != nil:
		data, part.tables = s.answer(), declaredTables.take(s, whole)
	case !s.response.OK():
	case s.isOwnScript():
		part.script = scriptNames.take(s, whole)
	case s.response.Kind == ledger.KindStylesheet:
		part.sheet = sheet.take(s, whole)
	}
	return func() {
		c.keepShared(part)
		c.keepAnswer(f, data)
	}, s.failure
}
