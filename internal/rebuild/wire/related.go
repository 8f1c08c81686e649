package wire

// Texts that come from beyond the record in hand: the name of what it refers to, and the number of records.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

// inText makes a widget that renders a text and no element.
func inText(name string, props ...dom.Prop) *dom.Node {
	return &dom.Node{Parts: []dom.Part{{Name: name, Props: props}}, Flow: dom.Flow{Inline: true}}
}

// bindReferred takes a text that is, in each row, a field of the record that the row refers to.
func (w *Wiring) bindReferred(n *dom.Node, r *plan.Resource, samples []sample) {
	for _, c := range r.Columns {
		other := c.Refers
		if other == nil || other.Plain[plan.Get] == nil {
			continue
		}
		for _, field := range other.Searched() {
			differs := func(s sample) bool { return strings.TrimSpace(s.text) != referredText(c, field, s.record) }
			if strings.TrimSpace(samples[0].text) == "" || slices.ContainsFunc(samples, differs) {
				continue
			}
			id := &dom.Live{Resource: r, Pieces: []dom.Piece{{Column: c}}}
			props := append([]dom.Prop{prop("get", function(other, plan.Get)), prop("id", id), prop("field", field.Key)}, w.fallback(other)...)
			if !w.plan.HasPrivateSeeds() && other.ID.Key != "id" {
				props = append(props, prop("by", other.ID.Key))
			}
			n.ReplaceWith(inText("RecordField", props...))
			return
		}
	}
}

// referredText is a field of the record that a column refers to, or "" if that was not seen.
func referredText(c, field *plan.Column, record plan.Record) string {
	for _, other := range c.Refers.Records {
		if plan.TextOf(other[c.Refers.ID.Key]) == plan.TextOf(record[c.Key]) {
			return plan.TextOf(other[field.Key])
		}
	}
	return ""
}

// A bare "Total" or "items" may be a cart's, so it counts only where its number is that of the rows.
var (
	totalLabel = regexp.MustCompile(`(?i)^(?:total(?: \w+)?|全|件数|検索結果)?[:： ]*(\d[\d,]*) ?(?:件|items?|(?:results?|records?|entries)(?: found)?)?$`)
	sureTotal  = regexp.MustCompile(`(?i)found|result|record|entries|全|検索結果`)
)

// bindTotal makes the number in a label such as "Total found: 3" or 「全3件」 follow a list of so many rows.
func (w *Wiring) bindTotal(page *dom.Page, l *list, rows int) {
	for _, label := range slices.Collect(page.Body().All()) {
		const mostParts = 3
		if label.IsText() || len(label.Children) > mostParts || label.Closest(func(a *dom.Node) bool { return partIndex(a, "RecordList") >= 0 }) != nil {
			continue
		}
		words := seenWords(label)
		found := totalLabel.FindStringSubmatch(words)
		if found == nil || found[1] == words {
			continue
		}
		total, _ := strconv.Atoi(strings.ReplaceAll(found[1], ",", ""))
		n := label.Find(func(n *dom.Node) bool { return n.IsText() && strings.Contains(seenText(n), found[1]) })
		if n == nil || total < rows || (total > rows && !sureTotal.MatchString(words)) {
			continue
		}
		props := []dom.Prop{prop("list", function(l.Resource, plan.List))}
		if l.isSearchable {
			props = append(props, prop("searchable", true))
		}
		before, after, _ := strings.Cut(seenText(n), found[1])
		n.ReplaceWith(&dom.Node{Text: w.content.Words(before)}, inText("RecordTotal", append(props, w.fallback(l.Resource)...)...), &dom.Node{Text: w.content.Words(after)})
	}
}
