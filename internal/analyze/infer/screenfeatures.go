package infer

import (
	"cmp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/infer/subject"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// actionFeatures reads the links that call, write or jump to a part of the page.
func (b *builder) actionFeatures(p *observe.Page) {
	for _, f := range p.Actions {
		for _, a := range f.Value {
			sign := feature{control: a.Text}
			byTarget, byLabel := subject.OfSegment(a.Target), subject.OfLabel(a.Text)
			switch s := cmp.Or(byTarget, byLabel); {
			case b.nature.kind != "", byLabel != nil && byLabel.Feature != s.Feature:
			case a.Kind == observe.Calls:
				sign.key, sign.why = "call", say("feature.why-phone")
			case a.Kind == observe.Writes:
				sign.key, sign.why = "contact", say("feature.why-mail")
			case b.isMeant(s) && p == b.Screens[0]:
				sign.key, sign.target, sign.why = s.Feature, "#"+a.Target, say("feature.why-link", a.Text, "#"+a.Target)
			}
			b.note(sign, p.Home, f.ID)
		}
	}
}

// pageFeatures reads the addresses of the pages next to the entry, to which a menu that a script adds may lead.
func (b *builder) pageFeatures() {
	entryDepth := len(subject.Segments(route(b.Screens[0].URL)))
	for _, p := range b.Pages {
		at := route(p.URL)
		if s := subject.OfAddress(at); b.nature.kind == "" && b.isMeant(s) && len(subject.Segments(at)) <= entryDepth+1 {
			sign := feature{key: s.Feature, target: at, page: b.unlessScreen(blueprint.MaskURL(p.URL)), why: say("feature.why-page", at)}
			b.note(sign, p.Home, p.Seen().ID)
		}
	}
}

// sectionFeatures reads the entry page's headings, since a small site has its prices and its questions there.
func (b *builder) sectionFeatures() {
	entry := b.Screens[0]
	for _, h := range entry.Wording.Value.Headings {
		if s := subject.OfHeading(h.Text); b.nature.kind == "" && h.Level <= 2 && s.Has(subject.Section) {
			b.note(feature{key: s.Feature, control: h.Text, why: say("feature.why-section", h.Text)}, entry.ScreenID, entry.Wording.ID)
		}
	}
}

// controlFeatures reads the buttons, and the links that add a record or lead to a file.
func (b *builder) controlFeatures(p *observe.Page) {
	platforms, _ := b.stack("shop")
	for _, c := range p.Controls.Value.List {
		sign := feature{control: c.Name, why: say("feature.why-button", c.Name)}
		made, s := cmp.Or(createdAt(route(c.Href)), madeBy(c.Name)), subject.OfLabel(c.Name)
		switch {
		case c.Disabled:
		case b.entityNamed(made) != nil:
			sign.key, sign.entity = "create-"+made, made
			if c.Href != "" {
				sign.target = route(c.Href)
			}
		case b.nature.kind == "" && isDocument(c.Href):
			sign.key, sign.target, sign.why = "download", route(c.Href), say("feature.why-link", c.Name, route(c.Href))
		case c.Role == "button" && s.Has(subject.Button) && b.isMeant(s), s != nil && s.Feature == "cart" && platforms != nil:
			sign.key = s.Feature
			// A landing page shows pictures of an app, buttons and all.
			if c.Href != "" && b.isDead(c.Href) || s.Feature == "cart" && platforms == nil && p == b.Screens[0] || s.Feature == "sign-up" && c.Tag == "a" {
				sign.level = blueprint.Low
			}
		}
		b.note(sign, p.ScreenID, p.Controls.ID)
	}
}

func isDocument(address string) bool {
	u, err := weburl.Absolute(address)
	return err == nil && strings.HasSuffix(strings.ToLower(u.Path), ".pdf")
}

// displayFeatures are the ways in which a screen can be seen: as charts, dark, in another language or as a feed.
func (b *builder) displayFeatures(p *observe.Page) {
	if chart := b.chartOn(p); chart != nil {
		libraries, evidence := b.stack("charts")
		sign := feature{key: "chart", control: chart.Name, why: say("feature.why-chart", list(libraries, 2))}
		b.note(sign, p.ScreenID, p.Components.ID)
		b.note(sign, p.ScreenID, evidence[0])
	}
	if b.nature.kind == blueprint.Docs {
		b.note(feature{key: "docs", entity: "Page", why: b.nature.why}, p.ScreenID, b.nature.facts[0])
	}
	b.note(feature{key: "dark-theme", why: say("feature.why-dark")}, p.ScreenID, p.Colors[snapshot.Dark].ID)
	languages, feed := 0, false
	for name := range p.Meta.Value {
		if kind, ok := strings.CutPrefix(name, "alternate:"); ok && kind != "x-default" && kind != "" && !strings.Contains(kind, "/") {
			languages++
		}
		feed = feed || name == "alternate:application/rss+xml" || name == "alternate:application/atom+xml"
	}
	if languages > 1 {
		b.note(feature{key: "languages", why: say("feature.why-languages", languages)}, p.ScreenID, p.Meta.ID)
	}
	if feed {
		b.note(feature{key: "feed", why: say("feature.why-feed")}, p.ScreenID, p.Meta.ID)
	}
}
