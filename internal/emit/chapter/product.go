package chapter

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// isGuess reports whether an item rests on an inference of low confidence, be that ours or an agent's.
func (b *Book) isGuess(refs blueprint.Refs) bool {
	r := b.stating(refs)
	return r != nil && r.Confidence != nil && r.Confidence.Level == blueprint.Low
}

func (b *Book) sureEntities() []blueprint.Entity {
	return where(b.DataModel.Entities, func(e blueprint.Entity) bool { return !b.isGuess(e.Refs) })
}

func (b *Book) sureFeatures() []blueprint.Feature {
	return where(b.FeatureMap, func(f blueprint.Feature) bool { return !b.isGuess(f.Refs) })
}

// kind says what sort of site it is, or is nil.
func (b *Book) kind() doc.Text {
	if b.Product.Kind == "" {
		return nil
	}
	return doc.Words(b.Statement(blueprint.Finding{Refs: b.Product.Refs}), b.Basis(b.Product.Refs))
}

// quotes are the first few findings of a part of the essence that are no gap, less the summary and mere labels.
func (b *Book) quotes(findings []blueprint.Finding) doc.Text {
	const room = 3
	known := where(findings, func(f blueprint.Finding) bool {
		r := b.stating(f.Refs)
		isSummary := f.Quote && b.Summary() == doc.Clip(f.Text, 240)
		isLabel := f.Quote && len(f.Text) < len("All products")
		return r != nil && r.Kind != blueprint.Gap && !isSummary && !isLabel
	})
	if len(known) == 0 {
		return nil
	}
	isQuote := func(f blueprint.Finding) bool { return f.Quote }
	known = append(slices.DeleteFunc(slices.Clone(known), isQuote), where(known, isQuote)...) // an analyst's judgement first
	said := each(head(known, room), func(f blueprint.Finding) doc.Text {
		f.Text = doc.Clip(f.Text, 2*valueLength)
		return b.Statement(f)
	})
	return doc.Words(doc.Words(said...), b.Basis(known[0].Refs))
}

// product adds what visitors do, and the data behind that. Guesses are left to the questions.
func (p *page) product() {
	const flows = 5
	p.section("overview.main-flows")
	if journeys := head(where(p.UserJourneys, func(j blueprint.Journey) bool { return !p.isGuess(j.Refs) }), flows); len(journeys) > 0 {
		p.add(doc.List{Items: each(journeys, func(j blueprint.Journey) doc.Text {
			return doc.Words(doc.Strong(doc.Clip(p.Pick(j.Name, j.NameJA), valueLength)+p.T("format.colon")), p.steps(j), p.Basis(j.Refs))
		})})
	}
	p.section("overview.what-visitors-do")
	p.featureTable(p.sureFeatures(), some+few)
	p.section("overview.what-it-holds")
	table(p, p.Each("overview.entity-columns"), p.sureEntities(), some, "data_model", func(e blueprint.Entity) []doc.Text {
		fields := listed(p.Book, e.Fields, some, func(f blueprint.Field) doc.Text { return code(f.Name) })
		return []doc.Text{doc.Words(doc.Strong(doc.Clip(e.Name, nameLength)), p.quote(e.Label, nameLength)), fields, p.seenAt(e), p.Basis(e.Refs)}
	})
}

// seenAt says where an entity shows: its own pages, the pages that list or create it, or else its endpoints.
func (b *Book) seenAt(e blueprint.Entity) doc.Text {
	const room = 3
	places := distinct(append([]string{e.Pages}, e.Routes...))
	if len(places) == 0 || e.Collection != "" {
		places = e.Endpoints
	}
	shown := each(head(places, room), func(place string) doc.Text { return code(Readable(place)) })
	return doc.Words(doc.Muted(b.Terms(e.Sources)), doc.Join(b.T("format.comma"), shown...))
}

func (p *page) featureTable(features []blueprint.Feature, limit int) {
	table(p, p.Each("experience.feature-columns"), features, limit, "feature_map", func(f blueprint.Feature) []doc.Text {
		return []doc.Text{doc.Strong(doc.Clip(p.Pick(f.Name, f.NameJA), valueLength)), p.placesOf(f), p.controlOf(f), p.Basis(f.Refs)}
	})
}

// controlOf quotes a feature's control, with where that leads if its screens do not say so.
func (b *Book) controlOf(f blueprint.Feature) doc.Text {
	isSaid := f.URL != "" || slices.ContainsFunc(f.Screens, func(id string) bool { return b.screens[id] != nil && b.screens[id].Route == f.Target })
	if isSaid {
		return b.quote(f.Control, nameLength)
	}
	return doc.Words(b.quote(f.Control, nameLength), code(Readable(f.Target)))
}
