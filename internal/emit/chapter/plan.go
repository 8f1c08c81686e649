package chapter

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// plan orders the work so that each step stands on the ones before it. It orders no guess to be built.
func (b *Book) plan() []doc.Text {
	if len(b.Screens) == 0 {
		return []doc.Text{doc.Words(doc.Plain(b.T("plan.nothing-yet")), see(Coverage))}
	}
	var steps []doc.Text
	step := func(id lang.ID, detail ...doc.Text) {
		if text := doc.Words(detail...); len(text) > 0 {
			steps = append(steps, doc.Words(doc.Strong(b.T(id)), text))
		}
	}
	shape := each(b.Shape(), b.Statement)
	if len(b.TechStack.Identified) > 0 {
		shape = append(shape, doc.Plain(b.T("plan.original-uses")), b.stack())
	}
	step("plan.choose-stack", doc.Words(shape...), see(Backend))
	if len(b.DesignTokens.Palette) > 0 {
		step("plan.import-tokens", doc.Plain(b.T("plan.tokens-ready")), doc.Plain("→"), doc.Link("tokens.css", "tokens.css"))
	}
	if shell := b.shell(&b.Screens[0]); len(shell) > 0 {
		step("plan.lay-out-shell", shell, see(Frontend))
	}
	if entities := b.sureEntities(); len(entities) > 0 {
		step("plan.model-data", listed(b, entities, some, func(e blueprint.Entity) doc.Text { return code(e.Name) }), see(Backend))
	}
	if b.Login != nil {
		step("plan.add-login", b.Statement(blueprint.Finding{Refs: b.Login.Refs}))
	}
	if used := where(b.API.Endpoints, b.servesTheProduct); len(used) > 0 {
		step("plan.serve-api", listed(b, used, some, func(e blueprint.Endpoint) doc.Text { return code(e.String()) }), doc.Plain("→"), doc.Link(openapi.File, openapi.File))
	}
	step("plan.build-screens", doc.Plain(b.T("plan.screens-below", b.Count("count.screens", len(b.Featured)))))
	if features := b.sureFeatures(); len(features) > 0 {
		step("plan.wire-features", b.features(features), see(Experience))
	}
	return steps
}

// servesTheProduct reports whether a page called an endpoint or tried to, or a feature that is no guess needs it.
func (b *Book) servesTheProduct(e blueprint.Endpoint) bool {
	return e.Usage != blueprint.Named || slices.ContainsFunc(b.sureFeatures(), func(f blueprint.Feature) bool { return f.Target == e.String() })
}

// shell names a screen's first region of each role, with the length that the design sets and the content does not.
func (b *Book) shell(s *blueprint.Screen) doc.Text {
	shown := where(s.Layout.Regions, func(e blueprint.Element) bool { return e.Desktop != nil && e.Role != "section" && e.Role != "search" })
	return listed(b, grouped(shown, func(e blueprint.Element) string { return e.Role }), few, func(same []blueprint.Element) doc.Text {
		e := same[0]
		length := b.T("plan.high", e.Desktop.Height)
		if e.Role == "main" || e.Desktop.Height > e.Desktop.Width {
			length = b.T("plan.wide", e.Desktop.Width)
		}
		return doc.Words(name(b.Term(e.Role)), doc.Muted(length))
	})
}

// unvisited names pages that a whole rebuild would have, and that were not captured.
func (b *Book) unvisited() doc.Text {
	if len(b.SiteInventory.Pending) == 0 {
		return nil
	}
	return doc.Words(doc.Plain(b.T("plan.uncaptured")), listed(b, b.SiteInventory.Pending, some, func(e coverage.Entry) doc.Text { return b.address(e.URL) }))
}

func see(place int) doc.Text {
	return doc.Words(doc.Plain("→"), doc.Link(Files[place], Files[place]))
}
