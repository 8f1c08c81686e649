package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/person"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// parseDate reads a date with its year first. Any other order is ambiguous.
func parseDate(text string) (day time.Time, ok bool) {
	m := vocab.Pattern("date").FindStringSubmatch(vocab.Fold(text))
	if m == nil {
		return day, false
	}
	day, err := time.Parse("2006-1-2", strings.Join(m[1:], "-"))
	return day, err == nil
}

func (p *planner) questions() []form.Question {
	all := make([]form.Question, len(p.fields))
	for i, f := range p.fields {
		all[i] = f.question
	}
	return all
}

// dateRowAt returns the date in three parts that starts with the field, or nil.
func (p *planner) dateRowAt(f *field) *form.DateRow {
	if i := slices.IndexFunc(p.dates, func(row form.DateRow) bool { return p.fields[row.At] == f }); i >= 0 {
		return &p.dates[i]
	}
	return nil
}

// fillBirthday answers the first question that asks for the sender's date of birth.
func (p *planner) fillBirthday() {
	born := p.Person[person.Birthday]
	if born == "" {
		return
	}
	for _, f := range p.fields {
		row, label := p.dateRowAt(f), f.e.Title()
		if row != nil {
			label = row.Title
		}
		label = vocab.Fold(label)
		if !vocab.Match("birthday", label) || vocab.Fields.Has(label, "theirs") || f.isAboutSomeoneElse() {
			continue
		}
		if row == nil && f.e.Type == "text" {
			p.put(f, p.code(f, born))
		} else if err := p.giveDate(f, born); err != nil {
			p.notef("the birthday was not entered: %v", err)
		}
		return
	}
}

// giveDate fills a date input, or the three parts of a date that start with the field.
func (p *planner) giveDate(f *field, value string) error {
	day, ok := parseDate(value)
	row := p.dateRowAt(f)
	switch {
	case row == nil && f.e.Type != "date":
		return fmt.Errorf("%s takes no whole date", f.e)
	case !ok:
		return fmt.Errorf("%s takes a date with its year first, such as 2030-04-01, and not %q", f.e, value)
	case row == nil:
		p.act(f.e, form.Fill, new(day.Format(time.DateOnly)))
		return nil
	}
	var texts [3]string
	for i, number := range []int{day.Year(), int(day.Month()), day.Day()} {
		e := row.Parts[i]
		if texts[i] = spellDatePart(e, number, i == 1); texts[i] == "" {
			return fmt.Errorf("%s has no option for the %d of %q", e, number, value)
		}
	}
	for i, e := range row.Parts {
		p.act(e, form.Fill, &texts[i])
	}
	return nil
}

var firstNumber = regexp.MustCompile(`[0-9]+`)

// spellDatePart returns a year, a month or a day as its box or list wants it, or "" if the list lacks it.
func spellDatePart(e *form.Element, number int, isMonth bool) string {
	if !e.IsList() {
		if vocab.Match("two-digits", vocab.Fold(e.Attr("placeholder"))) {
			return fmt.Sprintf("%02d", number)
		}
		return strconv.Itoa(number)
	}
	for _, option := range (form.Question{e}).Options() {
		folded := vocab.Fold(option)
		named := isMonth && strings.HasPrefix(folded, strings.ToLower(time.Month(number).String()[:3]))
		if n, _ := strconv.Atoi(firstNumber.FindString(folded)); n == number || named {
			return option
		}
	}
	return ""
}

// takesWholeDate reports whether an answer is for all three parts of a date. A single number is for the first alone.
func (p *planner) takesWholeDate(f *field, value string) bool {
	return p.dateRowAt(f) != nil && len(firstNumber.FindAllString(vocab.Fold(value), 2)) > 1
}
