package chapter

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/screen"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func (b *Book) frontend() Chapter {
	own := b.page()
	own.section("screen.screens")
	for _, s := range b.Featured {
		own.heading(3, b.ScreenName(s))
		own.say(b.ScreenLine(s))
		if screen.Shot(s, snapshot.Desktop) != nil {
			own.add(doc.Image{Alt: b.T("screen.annotated-screenshot"), Path: screen.Path(s.ID, screen.AnnotatedFile)})
		}
		own.blocks = slices.Concat(own.blocks, b.GapNotes(s), b.ScreenDetails(s), b.ScreenStates(s))
	}
	own.more(len(b.Screens)-len(b.Featured), "screens")
	own.tokens()

	p := b.page()
	p.tokenDetails()
	return Chapter{
		Title: b.T("screen.title"),
		Lead:  b.T("screen.lead"),
		Own:   own.blocks, Shared: p.blocks,
	}
}

// ScreenName is a screen's title, or its route.
func (b *Book) ScreenName(s *blueprint.Screen) string {
	return cmp.Or(doc.Clip(s.Title, valueLength), doc.Clip(Readable(s.Route), valueLength))
}

// ScreenLine says where a screen is and what it stands for.
func (b *Book) ScreenLine(s *blueprint.Screen) doc.Text {
	var stands doc.Text
	if s.PageCount > 1 {
		stands = doc.Muted(b.T("screen.stands-for", b.Count("count.pages", s.PageCount)))
		if s.Route != anyRoute && Readable(s.Route) != b.local(s.URL) {
			stands = doc.Words(stands, code(Readable(s.Route)))
		}
	}
	return doc.Words(b.address(s.URL), stands, b.Basis(s.Refs))
}

// GapNotes states a screen's first gap of each reason. One that the entry shares is stated there.
func (b *Book) GapNotes(s *blueprint.Screen) []doc.Block {
	entry := &b.Screens[0]
	known := where(s.Gaps, func(id string) bool { return b.records[id] != nil && (s == entry || !slices.Contains(entry.Gaps, id)) })
	reasons := grouped(known, func(id string) string { return b.records[id].Reason })
	return append(b.missingFromPictures(s), each(head(reasons, few), b.gapNote)...)
}

// missingFromPictures names the stylesheets, fonts and images that a screen asked for and did not get.
func (b *Book) missingFromPictures(s *blueprint.Screen) []doc.Block {
	if len(s.Views) == 0 {
		return nil
	}
	var parts []doc.Text
	mayLackFonts := false
	for _, kind := range []ledger.Kind{ledger.KindFont, ledger.KindStylesheet, ledger.KindImage} {
		missing := where(b.ObservedRequests, func(r blueprint.Request) bool {
			failed := r.Status == 0 || r.Status >= http.StatusBadRequest
			isIcon := strings.Contains(r.URLPattern, "favicon")
			return failed && !isIcon && r.Refused != authz.Tracker && r.Kind == string(kind) && slices.Contains(r.Screens, s.ID)
		})
		if len(missing) > 0 {
			hosts := distinct(each(missing, func(r blueprint.Request) string { return r.Host }))
			parts = append(parts, doc.Words(doc.Plain(b.Term(string(kind))), listed(b, hosts, 3, code)))
			mayLackFonts = mayLackFonts || kind != ledger.KindImage
		}
	}
	if parts == nil {
		return nil
	}
	text := doc.Words(doc.Plain(b.T("screen.not-loaded")), doc.Join(" · ", parts...))
	if mayLackFonts {
		text = doc.Words(doc.Strong(b.T("screen.fonts-may-be-missing")), text)
	}
	return []doc.Block{doc.Note{Text: text}}
}

// ScreenDetails describes a screen's parts, forms and words.
func (b *Book) ScreenDetails(s *blueprint.Screen) []doc.Block {
	p := b.page()
	p.heading(4, b.T("screen.layout"))
	columns := b.Each("screen.part-columns")
	own, shared := b.ownParts(s)
	if len(shared) > 0 {
		p.say(doc.Muted(b.T("screen.as-on-entry")), listed(b, shared, some, func(e blueprint.Element) doc.Text { return doc.Words(code(e.ID), doc.Plain(b.Term(e.Role))) }))
	}
	table(p, columns, own, 4*some, "screens", func(e blueprint.Element) []doc.Text {
		var count doc.Text
		if e.Count > 0 {
			count = number(e.Count)
		}
		return []doc.Text{doc.Words(code(e.ID), doc.Plain(b.Term(e.Role)), code(e.Component)), code(e.Parent), name(e.Name), count, b.place(s, snapshot.Desktop, e.Desktop), b.place(s, snapshot.Mobile, e.Mobile)}
	})
	p.say(doc.Muted(b.T("screen.styles-in", b.Count("count.controls", len(s.Layout.Controls)))),
		doc.Link(screen.LayoutFile, screen.Path(s.ID, screen.LayoutFile)), b.Basis(s.Layout.Refs))
	p.tree(s)
	forms := grouped(s.Forms, func(f blueprint.Form) string { return fmt.Sprint(f.Method, f.Action, f.Fields) })
	for _, same := range head(forms, few) {
		p.form(same[0])
	}
	p.more(len(forms)-few, "screens")
	if i := slices.IndexFunc(b.Content, func(c blueprint.PageContent) bool { return c.ScreenID == s.ID }); i >= 0 {
		p.words(b.Content[i])
	}
	return p.blocks
}

// tree points to a screen's outline.
func (p *page) tree(s *blueprint.Screen) {
	if s.LacksTree() {
		p.say(doc.Muted(p.T("screen.no-tree")))
	}
	if s.Tree == nil {
		return
	}
	link := func(file string) doc.Text { return doc.Link(file, screen.Path(s.ID, file)) }
	p.say(doc.Plain(p.T("screen.whole-page")), link(pagetree.OutlineFile), link(pagetree.File))
}

// ScreenStates lists what a screen's controls open.
func (b *Book) ScreenStates(s *blueprint.Screen) []doc.Block {
	if s.Tree == nil {
		return nil
	}
	p := b.page()
	p.heading(4, b.T("screen.states"))
	states := grouped(s.Tree.States, func(state blueprint.ScreenState) string { return state.Kind + state.Name + state.Words })
	table(p, p.Each("screen.state-columns"), states, 2*some, "screens", func(same []blueprint.ScreenState) []doc.Text {
		return []doc.Text{doc.Words(code(same[0].ID), doc.Plain(p.Term(same[0].Kind))), name(same[0].Name), p.quote(same[0].Words, valueLength)}
	})
	return p.blocks
}

// ownParts sets apart the regions and components of s that are the entry screen's shell over again.
func (b *Book) ownParts(s *blueprint.Screen) (own, shared []blueprint.Element) {
	entry := &b.Screens[0]
	shell := where(slices.Concat(entry.Layout.Regions, entry.Layout.Components), func(e blueprint.Element) bool {
		return s != entry && slices.Contains([]string{"header", "navigation", "sidebar", "footer", "search", "menu", "dialog"}, e.Role)
	})
	for _, e := range slices.Concat(s.Layout.Regions, s.Layout.Components) {
		if slices.ContainsFunc(shell, func(o blueprint.Element) bool {
			return o.Locator == e.Locator && o.Role == e.Role && o.Name == e.Name && o.Count == e.Count
		}) {
			shared = append(shared, e)
		} else {
			own = append(own, e)
		}
	}
	return own, shared
}

func (b *Book) place(s *blueprint.Screen, view string, box *blueprint.Box) doc.Text {
	switch {
	case box != nil:
		return doc.Plain(fmt.Sprintf("%d×%d (%d, %d)", box.Width, box.Height, box.X, box.Y))
	case screen.View(s, view) != nil:
		return doc.Muted(b.T("screen.hidden"))
	}
	return nil
}

func (p *page) form(f blueprint.Form) {
	title := cmp.Or(f.Name, f.Submit)
	if len(f.Fields) > 0 {
		title = cmp.Or(title, f.Fields[0].Label)
	}
	p.heading(4, strings.TrimSuffix(p.T("screen.form-prefix")+doc.Clip(title, nameLength), ": "))
	target := code(f.Method + " " + p.local(f.Action))
	if len(target) == 0 {
		target = doc.Muted(p.T("screen.no-form-action"))
	}
	p.say(target, p.quote(f.Submit, nameLength), p.Basis(f.Refs))
	columns := p.Each("screen.field-columns")
	table(p, columns, f.Fields, many, "screens", func(field blueprint.FormField) []doc.Text {
		var required doc.Text
		if field.Required {
			required = doc.Strong(p.T("screen.required"))
		}
		return []doc.Text{name(field.Label), p.fieldName(field), code(field.Type), doc.Words(required, declarations(field.Constraints), listed(p.Book, field.Options, few, name))}
	})
}

func (b *Book) fieldName(field blueprint.FormField) doc.Text {
	if field.NameIsID {
		return doc.Words(doc.Muted(b.T("screen.no-name")), code(`id="`+field.Name+`"`))
	}
	return code(field.Name)
}

func (p *page) words(c blueprint.PageContent) {
	t := doc.Table{Head: p.Each("screen.word-columns")}
	row := func(id lang.ID, texts []string, limit, length int) {
		if text := listed(p.Book, distinct(texts), limit, func(s string) doc.Text { return p.quote(s, length) }); len(text) > 0 {
			t.Row(doc.Strong(p.T(id)), text)
		}
	}
	row("screen.description", []string{c.Description}, 1, sentenceLength)
	row("screen.headings", each(c.Headings, func(h blueprint.Heading) string { return h.Text }), some, nameLength)
	linkText := func(l blueprint.Link) string { return l.Text }
	if links := each(c.Navigation, linkText); c.ScreenID == p.Content[0].ScreenID || !slices.Equal(links, each(p.Content[0].Navigation, linkText)) {
		row("screen.navigation", links, 2*some, nameLength)
	}
	row("screen.calls-to-action", c.CallsToAction, few, nameLength)
	row("screen.key-text", c.KeyText, 3, 2*valueLength)
	row("screen.json-ld", c.StructuredData, few, nameLength)
	if len(t.Rows) > 0 {
		p.heading(4, p.T("screen.words"))
		p.add(t)
		p.say(doc.Muted(p.T("screen.quoted")), p.Basis(c.Refs))
	}
}
