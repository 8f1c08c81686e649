// Package sample makes up the values that a run types into forms.
package sample

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
)

// Values are those of one submission.
type Values struct {
	// Stamp is the timestamp by which the record is recognised later.
	Stamp    string
	Password string
	Now      time.Time
	// Complaints are the app's messages about the first try; nil on the first try.
	Complaints []string
}

// Fill returns what to enter in a form that makes something.
func (v Values) Fill(f *operate.Form) (entries []pilot.Entry) {
	groups := groupsOf(f)
	singledOut := slices.ContainsFunc(f.Fields, func(c operate.Control) bool { return v.blames(&c) })
	for _, c := range f.Fields {
		// Scripts hide a select or a checkbox behind a prettier one. A hidden text field is a trap for robots.
		if !c.Editable() && (!c.Hidden || c.Disabled || c.TakesText() || (!c.Required && c.Type != "file")) {
			continue
		}
		again := v.Complaints != nil && (v.blames(&c) || !singledOut)
		value, ok := "", false
		switch {
		case safemode.ConfersRights(&c, f):
			value, ok = noRights(&c)
		case c.Ticks():
			ok = groups[c.Key()].ticks(&c, again, v.blames(&c))
		case c.Type == "select":
			value, ok = option(&c, again, v.blames(&c))
		case c.Picks():
			// One that is optional and shows a choice, or cannot be told from its neighbours, is left as it is.
			ok = c.Required || again || (c.Value == "" && cmp.Or(c.Name, pickerLabel(&c)) != "")
			if c.Type != "picker" {
				value = v.typed(&c, again)
			}
		case intent.Filters(&c) && !c.Required && c.Attributes["name"] == "" && len(f.Editable()) > 1:
		case c.Type == "file":
			value, ok = "recon-"+v.Stamp+fileType(&c), c.Required || needsFile(&c, f) || v.blames(&c) || (again && !c.Hidden)
		case c.Value != "" && c.Type != "password" && !again && !v.names(&c):
		default:
			value = v.typed(&c, again)
			ok = value != ""
		}
		if ok {
			entries = append(entries, pilot.Entry{Field: c, Value: value})
		}
	}
	return entries
}

// pickerLabel is the text beside a picker. That beside a search box in one is left out.
func pickerLabel(c *operate.Control) string {
	if c.Type != "picker" {
		return ""
	}
	return c.Label
}

// Edited ends a text that the run has revised.
const Edited = " edited"

// Revise returns one change to a record that the run created, and what else its form insists on.
func (v Values) Revise(f *operate.Form) []pilot.Entry {
	entries := slices.DeleteFunc(v.Fill(f), func(e pilot.Entry) bool { return !e.Field.Required || e.Field.Problem == "" })
	fields := f.Editable()
	// A title is changed if there is one, else a description, else a plain field that is still empty.
	for _, suits := range []func(c operate.Control) bool{
		func(c operate.Control) bool { return strings.Contains(c.Value, v.Stamp+" ") },
		func(c operate.Control) bool { return strings.HasSuffix(c.Value, " "+v.Stamp) },
		func(c operate.Control) bool {
			return strings.HasSuffix(c.Value, v.Stamp) && titled.MatchString(c.Words())
		},
		func(c operate.Control) bool {
			return c.Value == "" && c.Type == "text" && personal.MatchString(c.Words()) && v.text(&c, false) == "recon-"+v.Stamp+" Test Item"
		},
	} {
		for _, c := range fields {
			if edited := cmp.Or(c.Value, "recon-"+v.Stamp) + Edited; c.TakesText() && !c.Picks() && suits(c) && fit(&c, edited) == edited {
				return append(entries, pilot.Entry{Field: c, Value: edited})
			}
		}
	}
	return entries
}

var (
	personal = regexp.MustCompile(`name|title|氏名|名前`)
	titled   = regexp.MustCompile(`title|タイトル`)
)

// blames reports whether the app found fault with this field.
func (v Values) blames(c *operate.Control) bool {
	return v.Complaints != nil && (c.Problem != "" && (c.Value != "" || !c.TakesText()) || v.complaint(c) != "")
}

func (v Values) complaint(c *operate.Control) string {
	label := strings.ToLower(strings.Trim(strings.TrimSuffix(c.Label, "必須"), " :：*※"))
	if i := slices.IndexFunc(c.Notices, func(notice string) bool { return slices.Contains(v.Complaints, notice) }); i >= 0 {
		return c.Notices[i]
	}
	for _, message := range v.Complaints {
		lower := strings.ToLower(message)
		if name := strings.ToLower(c.Attributes["name"]); label != "" && strings.Contains(lower, label) || len(name) > 2 && strings.Contains(lower, name) {
			return message
		}
	}
	return ""
}

var nameKey = regexp.MustCompile(`title|subject|^name|タイトル|件名`)

// names reports whether the field names the record, so that a default must give way to the stamp.
func (v Values) names(c *operate.Control) bool {
	return c.Type == "text" && nameKey.MatchString(c.Words()) && !strings.Contains(c.Value, v.Stamp)
}

var layouts = map[string]string{"date": time.DateOnly, "datetime-local": "2006-01-02T15:04", "month": "2006-01", "time": "15:04"}

var (
	past  = regexp.MustCompile(`birth|\bdob\b|生年月日|誕生`)
	later = regexp.MustCompile(`\bend|_end|until|due|deadline|expir|check.?out|終了|期限`)
)

func (v Values) day(c *operate.Control, again bool) time.Time {
	day := time.Date(v.Now.Year(), v.Now.Month(), v.Now.Day(), 10, 0, 0, 0, time.UTC)
	switch {
	case past.MatchString(c.Words()):
		return day.AddDate(-30, 0, 0)
	case later.MatchString(c.Words()):
		return day.AddDate(0, 0, 14)
	case again:
		return day.AddDate(0, 0, 7)
	}
	return day
}

func (v Values) typed(c *operate.Control, again bool) string {
	least, most := c.Attributes["min"], c.Attributes["max"]
	switch c.Type {
	case "hidden", "color", "range":
		return ""
	case "password":
		return fit(c, v.Password)
	case "number":
		return v.number(c, again)
	case "week":
		return cmp.Or(least, v.Now.Format("2006")+"-W10")
	case "date", "datetime-local", "month", "time":
		// These formats sort as text.
		value := max(v.day(c, again).Format(layouts[c.Type]), least)
		return min(value, cmp.Or(most, value))
	}
	return v.text(c, again)
}

var figures = regexp.MustCompile(`\d+`)

func (v Values) number(c *operate.Control, again bool) string {
	if c.Value != "" && c.Problem == "" && (!again || !v.blames(c) && c.Value != "0") {
		return c.Value
	}
	n := 1.0
	if step, err := strconv.ParseFloat(c.Attributes["step"], 64); err == nil && step > 1 {
		n = step
	}
	if again && c.Value != "0" {
		// "must be at least 100" names a value that will do, or one just below.
		n, _ = strconv.ParseFloat(cmp.Or(figures.FindString(v.complaint(c)), "19"), 64)
		n++
	}
	if least, err := strconv.ParseFloat(c.Attributes["min"], 64); err == nil && (least > n || least > 0 && !again) {
		n = least
	}
	if most, err := strconv.ParseFloat(c.Attributes["max"], 64); err == nil {
		n = min(n, most)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
