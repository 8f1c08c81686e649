package chapter

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/emit/diagram"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Obstacles say why the blueprint is thin, where no page was captured or none was rendered, and what a login has to do with it.
func (b *Book) Obstacles() []doc.Block { return append(b.emptiness(), b.loginNote()...) }

func (b *Book) emptiness() []doc.Block {
	lead, ids := b.T("overview.none-captured"), b.SiteInventory.Gaps
	if len(b.Screens) > 0 {
		if slices.ContainsFunc(b.Screens, func(s blueprint.Screen) bool { return len(s.Views) > 0 }) {
			return nil
		}
		lead, ids = b.T("overview.none-rendered"), b.Screens[0].Gaps
	}
	cause := func(r blueprint.Record) bool {
		return r.ObservationStatus == blueprint.Blocked && slices.Contains(ids, r.ID)
	}
	var refs blueprint.Refs
	if i := slices.IndexFunc(b.Records, cause); i >= 0 {
		refs = blueprint.Refs{b.Records[i].ID}
	} else {
		refs = head(ids, 1)
	}
	return []doc.Block{doc.Note{Text: doc.Words(doc.Strong(lead), b.Statement(blueprint.Finding{Refs: refs}), b.Basis(refs))}}
}

// Captured is when the entry page was fetched.
func (b *Book) Captured() string { return b.Site.CapturedAt.UTC().Format("2006-01-02 15:04 UTC") }

// Summary is what the site says that it is, or "".
func (b *Book) Summary() string {
	if b.Site.Description != "" {
		return doc.Clip(b.Site.Description, 240)
	}
	for _, f := range b.Essence.ValueProposition {
		if f.Quote && !strings.Contains(b.Site.Title, f.Text) {
			return doc.Clip(f.Text, 240)
		}
	}
	return ""
}

// Roles returns a theme's colours that have a role.
func (b *Book) Roles(theme string) []blueprint.Color {
	return where(b.DesignTokens.Palette, func(c blueprint.Color) bool { return c.Theme == theme && c.Role != blueprint.NoRole })
}

const roleNames lang.Table = "role"

// RoleName is the readers' name for a colour's role.
func (b *Book) RoleName(role string) string { return roleNames.Say(role).In(b.Lang) }

// Families lists the fonts' first families.
func (b *Book) Families() []string {
	return distinct(each(b.DesignTokens.Fonts, func(f blueprint.Font) string { return f.Family }))
}

// Shape is the findings that say most briefly how the system is made.
func (b *Book) Shape() []blueprint.Finding {
	return head(where(b.Backend, func(f blueprint.Finding) bool {
		r := b.stating(f.Refs)
		return r != nil && r.Kind == blueprint.Inference && !b.isGuess(f.Refs)
	}), 3)
}

// nature says what the site is and is for or, where nothing does, what its headings are.
func (b *Book) nature() doc.Text {
	if said := doc.Words(b.kind(), b.purpose()); len(said) > 0 || len(b.Content) == 0 || b.Summary() != "" {
		return said
	}
	return doc.Words(b.topics(b.Content[0])...)
}

// Outline says what the site is, and then what a visitor can do.
func (b *Book) Outline() (lines []doc.Text) {
	const room = 5
	if nature := b.nature(); len(nature) > 0 {
		lines = append(lines, nature)
	}
	isBrief := func(f blueprint.Feature) bool { return len(f.Name) <= nameLength/2 }
	if features := head(where(b.sureFeatures(), isBrief), room); len(features) > 1 {
		lines = append(lines, doc.Words(doc.Muted(b.T("overview.features")), b.features(features), b.Basis(features[0].Refs)))
	}
	return lines
}

// topics quotes a page's headings or, where it has too few, its links. It returns one line or none.
func (b *Book) topics(c blueprint.PageContent) []doc.Text {
	const room, shortest = 3, 4 // a shorter link is such as "Top"
	label, refs := b.T("overview.headings"), c.Refs
	texts := where(distinct(each(c.Headings, func(h blueprint.Heading) string { return h.Text })), func(h string) bool { return !strings.Contains(c.Title, h) })
	if len(texts) < 2 {
		links := where(b.ScreenFlow, func(t blueprint.Transition) bool { return t.From == c.ScreenID && len([]rune(t.Label)) >= shortest })
		if texts = distinct(each(links, func(t blueprint.Transition) string { return t.Label })); len(texts) < 2 {
			return nil
		}
		label, refs = b.T("overview.links"), links[0].Refs
	}
	return []doc.Text{doc.Words(doc.Muted(label), listed(b, head(texts, room), room, func(text string) doc.Text { return b.quote(text, nameLength/2) }), b.Basis(refs))}
}

// purpose is the job to be done, once an analysis has named it.
func (b *Book) purpose() doc.Text {
	for _, f := range b.Essence.JobToBeDone {
		if classOf(b.stating(f.Refs)) != diagram.Gap {
			return doc.Words(b.Statement(f), b.Basis(f.Refs))
		}
	}
	return nil
}

func (b *Book) features(features []blueprint.Feature) doc.Text {
	return listed(b, distinct(each(features, func(f blueprint.Feature) string { return b.Pick(f.Name, f.NameJA) })), some, name)
}
