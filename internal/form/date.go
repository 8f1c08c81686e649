package form

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// DateRow is a date that a form asks for in three boxes or lists.
type DateRow struct {
	// At is the position of the first of them among the questions.
	At int
	// Parts are the year, the month and the day, wherever each stands.
	Parts [3]*Element
	// Title is the label of the whole date.
	Title string
}

// dateParts name the patterns for a year, a month and a day.
var dateParts = [3]string{"date-year", "date-month", "date-day"}

// DateRows finds the dates among a form's questions.
func DateRows(questions []Question) (rows []DateRow) {
	for at := 0; at+len(dateParts) <= len(questions); at++ {
		three := questions[at : at+len(dateParts)]
		if parts, found := partsOfDate(three); found {
			rows = append(rows, DateRow{At: at, Parts: parts, Title: three[0][0].dateTitle()})
			at += len(dateParts) - 1
		}
	}
	return rows
}

// partsOfDate looks for one kind of text that names a different part for each question.
// Kinds are not mixed, since the 年 after one box is also the text before the next.
func partsOfDate(three []Question) (parts [3]*Element, found bool) {
	if slices.ContainsFunc(three, func(q Question) bool { return q[0].IsChoice() }) {
		return parts, false
	}
	for _, text := range []func(*Element) string{
		func(e *Element) string { return e.Around().After },
		func(e *Element) string { return e.Title() },
		func(e *Element) string { return e.Attr("placeholder") + e.Around().Default },
		func(e *Element) string { return vocab.Words(e.Name()) },
		func(e *Element) string { return vocab.Words(e.Attr("autocomplete")) },
	} {
		parts = [3]*Element{}
		for _, q := range three {
			folded := vocab.Fold(text(q[0]))
			i := slices.IndexFunc(dateParts[:], func(part string) bool { return vocab.Match(part, folded) })
			if i < 0 {
				break
			}
			parts[i] = q[0]
		}
		if !slices.Contains(parts[:], nil) {
			return parts, true
		}
	}
	return parts, false
}

// dateTitle returns the nearest text before a date's first box that says more than 西暦 or "Month".
func (e *Element) dateTitle() string {
	c := e.Around()
	for _, text := range slices.Concat([]string{c.Label}, c.Before, c.Headings) {
		if vocab.Bare(vocab.Without("date-unit", vocab.Without("mark", vocab.Fold(text)))) != "" {
			return text
		}
	}
	return e.Title()
}
