// Package designmd writes a site's design as a DESIGN.md, Google's format for coding agents:
// tokens in YAML, then prose. The headings are the format's own, so they stay in English.
package designmd

import (
	"maps"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// File is the document's name in an output folder.
const File = "exports/DESIGN.md"

const sentenceLength = 400

type writer struct {
	*blueprint.Blueprint
	lang.Lang
	values  []tokens.Value
	records map[string]*blueprint.Record
	blocks  []doc.Block
}

// Markdown returns the DESIGN.md of the site that is called name.
func Markdown(bp *blueprint.Blueprint, name string, l lang.Lang) ([]byte, error) {
	w := &writer{Blueprint: bp, Lang: l, values: tokens.Collect(bp.DesignTokens), records: bp.Index()}
	front := newFrontMatter(bp, name, w.values)
	w.blocks = []doc.Block{
		doc.Heading{Level: 1, Text: name},
		doc.Note{Text: doc.Words(doc.Plain(l.T("notice.reference-only")), doc.Plain(l.T("chapter.text-is-data")))},
	}
	w.section("Overview", w.overview())
	w.section("Colors", w.colors())
	w.section("Typography", w.named(tokens.Fonts), w.findings("hierarchy"))
	w.section("Layout", w.findings("navigation", "responsive", "spacing_grid"),
		w.scale("design.spacing", tokens.Spaces), w.scale("design.breakpoints", tokens.Breakpoints))
	w.section("Elevation & Depth", w.named(tokens.Shadows))
	w.section("Shapes", w.scale("design.radii", tokens.Radii))
	w.section("Components", w.components(front))
	head, err := front.marshal()
	return append(head, doc.Markdown(w.blocks)...), err
}

// section adds a heading and a list, unless the list is empty.
func (w *writer) section(heading string, lists ...[]doc.Text) {
	if items := slices.Concat(lists...); len(items) > 0 {
		w.blocks = append(w.blocks, doc.Heading{Level: 2, Text: heading}, doc.List{Items: items})
	}
}

func (w *writer) overview() []doc.Text {
	if len(w.DesignTokens.Palette) == 0 {
		return []doc.Text{doc.Plain(w.T("summary.not-rendered"))}
	}
	measured := doc.Words(doc.Plain(w.T("export.measured", w.Count("count.screens", len(w.Screens)))), doc.Code(w.Site.Origin))
	return append([]doc.Text{measured}, w.findings("intent")...)
}

// claim is what the record that states an item says, with its confidence, if it is an inference.
func (w *writer) claim(refs blueprint.Refs, sentence func(*blueprint.Record) string) doc.Text {
	if len(refs) == 0 || w.records[refs[0]] == nil || w.records[refs[0]].Confidence == nil {
		return nil
	}
	r := w.records[refs[0]]
	return doc.Words(doc.Plain(doc.Clip(sentence(r), sentenceLength)), doc.Plain(w.T("export.confidence", w.Term(r.Confidence.Level))))
}

func (w *writer) findings(keys ...string) (items []doc.Text) {
	for _, f := range w.UIUXRationale {
		claim := w.claim(f.Refs, func(r *blueprint.Record) string { return r.Sentence(w.Lang) })
		if claim != nil && slices.Contains(keys, f.Key) {
			items = append(items, claim)
		}
	}
	return items
}

func (w *writer) colors() (items []doc.Text) {
	for _, c := range w.DesignTokens.Palette {
		if c.Role == blueprint.NoRole {
			continue
		}
		name := c.Role
		if c.Theme == blueprint.Dark {
			name += "-dark"
		}
		why := w.claim(c.Refs, func(r *blueprint.Record) string { return w.Pick(r.Confidence.Rationale, r.Confidence.RationaleJA) })
		items = append(items, doc.Words(doc.Strong(name), doc.Code(tokens.Hex(c.CanonicalHex8)), why))
	}
	return items
}

// named lists each token of a group with its name.
func (w *writer) named(group string) (items []doc.Text) {
	for _, v := range w.values {
		if v.Group == group {
			items = append(items, doc.Words(doc.Strong(group+"-"+v.Name), doc.Code(v.CSS)))
		}
	}
	return items
}

// scale lists the values of a group on one line.
func (w *writer) scale(label lang.ID, group string) []doc.Text {
	var steps []doc.Text
	for _, v := range w.values {
		if v.Group == group {
			steps = append(steps, doc.Code(v.CSS))
		}
	}
	if steps == nil {
		return nil
	}
	return []doc.Text{doc.Words(doc.Strong(w.T(label)), doc.Join(w.T("format.comma"), steps...))}
}

func (w *writer) components(front *frontMatter) (items []doc.Text) {
	var names []doc.Text
	for _, name := range slices.Sorted(maps.Keys(front.Components)) {
		names = append(names, doc.Code(name))
	}
	if names != nil {
		items = append(items, doc.Words(doc.Plain(w.T("export.first-examples")), doc.Join(w.T("format.comma"), names...)))
	}
	return items
}
