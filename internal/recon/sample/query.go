package sample

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
)

// Term is what a run searches for. It is the same in every run, as the result's URL must be.
const Term = "recon"

// Query returns what to enter in a search form: the term, and all that is required.
// A filter with no box for a term gets one choice instead.
func (v Values) Query(f *operate.Form) (entries []pilot.Entry) {
	fields := f.Editable()
	takesTerm := func(c operate.Control) bool { return c.TakesText() && !intent.Bounds(&c) }
	box := slices.IndexFunc(fields, func(c operate.Control) bool { return takesTerm(c) && !c.Picks() })
	if box < 0 {
		box = slices.IndexFunc(fields, takesTerm)
	}
	if box < 0 {
		entries = firstChoice(fields)
	} else if v.Complaints == nil {
		entries = []pilot.Entry{{Field: fields[box], Value: fit(&fields[box], Term)}}
	}
	v.Stamp = strings.Repeat("0", len(v.Stamp))
	for _, e := range v.Fill(f) {
		if typed := len(entries) > 0 && e.Field.Handle == entries[0].Field.Handle; e.Field.Problem != "" && !typed {
			entries = append(entries, e)
		}
	}
	return entries
}

// firstChoice returns the first option of a select that is not chosen yet, if there is one.
func firstChoice(fields []operate.Control) []pilot.Entry {
	for _, c := range fields {
		for _, o := range c.Options {
			if !o.Selected && !o.Disabled && safemode.Offered(o.Label, o.Value) {
				return []pilot.Entry{{Field: c, Value: o.Value}}
			}
		}
	}
	return nil
}
