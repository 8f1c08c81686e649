package live

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
)

// Source says where the value of an Entry comes from.
type Source string

// The sources.
const (
	FromPlan Source = "plan"     // the person, the message or an answer
	FromPage Source = "default"  // the page filled it in or preselected it
	Unchosen Source = "unchosen" // it is merely the first option of its list
	Blank    Source = "blank"
)

// Entry is one question of the form, with the value that the server would get for it.
type Entry struct {
	Step  int    `json:"step"`
	Label string `json:"label"`
	Name  string `json:"name,omitzero"`
	Value string `json:"value"`
	// Shown is what a visitor reads for a choice, if its Value is a code.
	Shown  string `json:"shown,omitzero"`
	Source Source `json:"source"`
	// Hidden marks a field that is out of sight, and is sent all the same.
	Hidden bool `json:"hidden,omitzero"`
}

// entries lists what the current step would send. A field out of sight is listed only if it has a value.
func (r *run) entries(v *view, members []*form.Element) (all []Entry) {
	listed := map[*form.Element]bool{}
	questions := form.Questions(present(members))
	for _, q := range questions {
		all = append(all, r.entry(v, q))
		for _, e := range q {
			listed[e] = true
		}
	}
	for _, date := range form.DateRows(questions) {
		for i := range date.Parts {
			all[date.At+i].Label = form.Shorten(date.Title, longestLabel)
		}
	}
	for _, e := range members {
		if listed[e] || e.IsButton() || e.Name() == "" {
			continue
		}
		// The fields of an earlier step have been listed with it.
		entry := r.entry(v, form.Question{e})
		known := slices.ContainsFunc(r.Entries, func(old Entry) bool { return old.Name == entry.Name })
		if entry.Hidden = !inSight(e); entry.Source != Blank && !known {
			all = append(all, entry)
		}
	}
	return all
}

const longestLabel = 60

func (r *run) entry(v *view, q form.Question) Entry {
	var values, texts []string
	for _, e := range q {
		for _, s := range v.sends(e) {
			values, texts = append(values, s.Value), append(texts, s.Text)
		}
	}
	entry := Entry{Step: r.Steps, Label: form.Shorten(q.Title(), longestLabel), Name: q[0].Name(), Value: strings.Join(values, ", ")}
	if shown := strings.Join(texts, ", "); shown != entry.Value && entry.Value != "" {
		entry.Shown = shown
	}
	switch {
	case entry.Value == "":
		entry.Source = Blank
	case slices.ContainsFunc(q, r.entered):
		entry.Source = FromPlan
	case q[0].Unchosen() != "":
		entry.Source = Unchosen
	default:
		entry.Source = FromPage
	}
	return entry
}

// sends returns the values that a browser would submit for the element.
func (v *view) sends(e *form.Element) []selection {
	state := v.state[e]
	switch {
	case e.Has("disabled"), e.IsChoice() && !state.Checked:
		return nil
	case e.IsChoice():
		return []selection{{Text: e.Caption(), Value: cmp.Or(state.Value, e.Attr("value"), "on")}}
	case e.Tag == "select":
		return state.Selected
	case e.Type == "password" && state.Value != "":
		state.Value = "(a password)"
	}
	sent := selection{Text: state.Value, Value: state.Value}
	if d := v.Drawn(e); d != nil && d.Carrier != nil {
		sent.Value = v.nodes[d.Carrier].Value
	}
	return []selection{sent}
}
