package wire

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

// placesIn gives each node of a row a key that the same part of another row has too.
func placesIn(root *dom.Node) map[string]*dom.Node {
	places := map[string]*dom.Node{}
	var visit func(n *dom.Node, place string)
	visit = func(n *dom.Node, place string) {
		places[place] = n
		counts := map[string]int{}
		for _, child := range n.Children {
			if !child.IsText() || strings.TrimSpace(child.Text) != "" {
				counts[child.Tag]++
				visit(child, fmt.Sprint(place, "/", child.Tag, counts[child.Tag]))
			}
		}
	}
	visit(root, "")
	return places
}

// sample is what one record's row or page has at some place.
type sample struct {
	text   string
	record plan.Record
}

// wordedAttrs are the attributes that may show a field.
var wordedAttrs = []string{"alt", "title", "aria-label", "datetime", "src"}

// looksAttrs say nothing false of another record, so the template keeps its own.
var looksAttrs = []string{"src", "srcset", "style", "href", "width", "height", "fill", "viewBox"}

// bindRows binds the fullest row to its record, by what all the rows show at each place, and returns it.
func (w *Wiring) bindRows(page *dom.Page, rows []row) *dom.Node {
	places := make([]map[string]*dom.Node, len(rows))
	fullest := 0
	for i, one := range rows {
		if places[i] = placesIn(one.node); len(places[i]) > len(places[fullest]) {
			fullest = i
		}
	}
	model, r := rows[fullest], rows[0].Resource
	isLinked := false
	for _, place := range slices.Sorted(maps.Keys(places[fullest])) {
		n := places[fullest][place]
		samplesOf := func(read func(*dom.Node) string) []sample {
			samples := []sample{{read(n), model.record}}
			for i, one := range rows {
				if twin := places[i][place]; twin != nil && i != fullest {
					samples = append(samples, sample{read(twin), one.record})
				}
			}
			return samples
		}
		if n.IsText() {
			if samples := samplesOf(seenText); !w.bindText(n, r, samples) {
				w.bindReferred(n, r, samples)
			}
			continue
		}
		w.bindAttrs(n, r, samplesOf)
		if !varies(samplesOf(func(n *dom.Node) string { return seenAttr(n, "href") })) && !isRecordLink(page, r, n, model.record) {
			continue
		}
		// A rendered row's first link of its own leads to its record, whatever the address.
		if n.Remove("href"); isRecordLink(page, r, n, model.record) || !isLinked && seenWords(n) == plan.TextOf(model.record[cmp.Or(r.Title, r.ID).Key]) {
			n.Bind("href", w.addressOf(r))
			isLinked = true
		}
	}
	if !isLinked && model.node.Is("tr") && w.plan.IsApp() && model.node.Parts == nil {
		model.node.AddPart(0, "RecordLink", prop("href", w.addressOf(r)))
	}
	return model.node
}

func varies(samples []sample) bool {
	return slices.ContainsFunc(samples, func(s sample) bool { return s.text != samples[0].text })
}

// bindText leaves a text that all records share. One that differs, and that no field explains, would be false of other records, and goes.
// It reports whether a field explains the text.
func (w *Wiring) bindText(n *dom.Node, r *plan.Resource, samples []sample) bool {
	value := w.explain(n, r, samples)
	if value != nil {
		n.Bind("", value)
	} else if varies(samples) {
		n.Text = ""
	}
	return value != nil
}

func (w *Wiring) bindAttrs(n *dom.Node, r *plan.Resource, samplesOf func(read func(*dom.Node) string) []sample) {
	for _, a := range slices.Clone(n.Attrs) {
		samples := samplesOf(func(n *dom.Node) string { return seenAttr(n, a.Name) })
		value := (*dom.Live)(nil)
		if slices.Contains(wordedAttrs, a.Name) && (a.Name != "src" || (w.plan.Original && n.Is("img"))) {
			value = w.explain(n, r, samples)
		}
		if value != nil {
			n.Bind(a.Name, value)
		} else if varies(samples) && !slices.Contains(looksAttrs, a.Name) {
			n.Remove(a.Name)
		}
	}
	if n.Is("img") && !n.Has("alt") {
		n.Set("alt", "")
	}
	classes := samplesOf(func(n *dom.Node) string { return strings.Join(n.Classes, " ") })
	shared := dom.Without(n.Classes, func(class string) bool {
		isChosen := slices.ContainsFunc(w.choices[r], func(known dom.Piece) bool { return slices.Contains(slices.Collect(maps.Values(known.Cases)), class) })
		return isChosen || slices.ContainsFunc(classes, func(s sample) bool { return !slices.Contains(strings.Fields(s.text), class) })
	})
	for i, s := range classes {
		classes[i].text = strings.Join(dom.Without(strings.Fields(s.text), func(class string) bool { return slices.Contains(shared, class) }), " ")
	}
	if choice := w.choiceOf(r, classes); choice != nil {
		pieces := []dom.Piece{*choice}
		if len(shared) > 0 {
			pieces = []dom.Piece{{Text: strings.Join(shared, " ") + " "}, *choice}
		}
		n.Bind("class", &dom.Live{Resource: r, Pieces: pieces})
	}
}

// choiceOf finds the flag or the enum that decides a text, or gives nil. Where the samples are all the same, another list may have shown it.
func (w *Wiring) choiceOf(r *plan.Resource, samples []sample) *dom.Piece {
	for _, known := range w.choices[r] {
		if text := samples[0].text; text != "" && !varies(samples) && known.Cases[plan.TextOf(samples[0].record[known.Column.Key])] == text {
			return &dom.Piece{Column: known.Column, Cases: maps.Clone(known.Cases)}
		}
	}
	for _, c := range r.Columns {
		cases := map[string]string{}
		decides := !slices.ContainsFunc(samples, func(s sample) bool {
			value := plan.TextOf(s.record[c.Key])
			known, isKnown := cases[value]
			cases[value] = s.text
			return value == "" || (isKnown && known != s.text)
		})
		if decides && varies(samples) && (c.Is(blueprint.TypeBoolean) || c.Shape.Enum != nil) {
			w.choices[r] = append(w.choices[r], dom.Piece{Column: c, Cases: maps.Clone(cases)})
			return &dom.Piece{Column: c, Cases: cases}
		}
	}
	return nil
}
