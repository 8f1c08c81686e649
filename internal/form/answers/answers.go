// Package answers reads the user's answers to the questions that no person file
// covers, and writes the lines that such a file needs.
package answers

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// MaxBytes bounds an answers file.
const MaxBytes = 64 << 10

// Answer is one line of the file, or one member of its JSON object.
type Answer struct {
	// Used is set once a question has taken the answer.
	Used bool

	// A label may hold a colon, as a time does, so a line has a reading for each of its own.
	readings []reading
}

type reading struct{ label, key, value string }

// String returns the answer's label.
func (a *Answer) String() string { return a.readings[0].label }

// Sheet is a whole file.
type Sheet []*Answer

var (
	jsonStart = regexp.MustCompile(`(?m)^[ \t]*\{`)
	separator = regexp.MustCompile(`[:：=＝\t]`)
	bullet    = regexp.MustCompile(`^[-*・•][ 　]*`)
)

// Parse reads "label: answer" lines, or a JSON object. The notes name the lines that are neither.
func Parse(data []byte) (sheet Sheet, notes []string, err error) {
	data, _ = form.Unfence(data)
	if start := jsonStart.FindIndex(data); start != nil {
		// Blank lines in a title's place keep an error's line number true.
		blank := bytes.Repeat([]byte("\n"), bytes.Count(data[:start[0]], []byte("\n")))
		sheet, err = parseJSON(append(blank, data[start[0]:]...))
		return sheet, nil, err
	}
	labelled := false
	for line := range strings.FieldsFuncSeq(string(data), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if trimmed := strings.TrimSpace(line); trimmed == "" || trimmed[0] == '#' {
			continue
		}
		answer := parseLine(line)
		switch {
		case answer == nil:
			notes = append(notes, "left over: "+form.Shorten(line, 100))
		case answer.readings[len(answer.readings)-1].value != "":
			sheet = append(sheet, answer)
		}
		labelled = labelled || answer != nil
	}
	if !labelled && len(notes) > 0 {
		return nil, nil, errors.New("no line has a label, a colon and an answer")
	}
	if len(sheet) == 0 {
		notes = append(notes, "no answer is filled in")
	}
	return sheet, notes, nil
}

func parseLine(line string) *Answer {
	const mostSeparators = 8
	var a Answer
	for _, at := range separator.FindAllStringIndex(line, mostSeparators) {
		if label := bullet.ReplaceAllString(strings.TrimSpace(line[:at[0]]), ""); key(label) != "" {
			a.readings = append(a.readings, reading{label, key(label), strings.TrimSpace(line[at[1]:])})
		}
	}
	if a.readings == nil {
		return nil
	}
	// A tab at the end of a line parts nothing.
	for len(a.readings) > 1 && a.readings[len(a.readings)-1].value == "" && strings.HasSuffix(strings.TrimRight(line, " "), "\t") {
		a.readings = a.readings[:len(a.readings)-1]
	}
	return &a
}

func parseJSON(data []byte) (sheet Sheet, _ error) {
	var members map[string]jsontext.Value
	if err := jsonfile.Decode(data, "", &members); err != nil {
		return nil, err
	}
	for _, label := range slices.Sorted(maps.Keys(members)) {
		raw := members[label]
		var list []string
		value := string(raw) // a number, true or false
		switch raw.Kind() {
		case 'n':
			value = ""
		case '"':
			_ = jsonfile.Decode(raw, "", &value) // it is a string
		case '[', '{':
			if jsonfile.Decode(raw, "", &list) != nil {
				return nil, fmt.Errorf("the answer to %q must be a string, or a list of strings", label)
			}
			value = strings.Join(list, " | ")
		}
		if value = strings.TrimSpace(value); value != "" && key(label) != "" {
			sheet = append(sheet, &Answer{readings: []reading{{label, key(label), value}}})
		}
	}
	return sheet, nil
}

// key is the spelling in which labels are compared, without marks such as 必須.
func key(label string) string { return vocab.Bare(vocab.Without("mark", vocab.Fold(label))) }

// labels returns the label under which each question is answered. Where two have the same, a number tells them apart.
func labels(questions []form.Question) []string {
	all, count := make([]string, len(questions)), map[string]int{}
	for i, q := range questions {
		all[i] = q.Title()
	}
	for _, date := range form.DateRows(questions) {
		all[date.At] = date.Title
	}
	for i, title := range all {
		label := strings.Trim(vocab.Without("mark", form.Shorten(title, 200)), " 　:：#")
		if key(label) == "" {
			label = "field"
		}
		if count[key(label)]++; count[key(label)] > 1 {
			label += fmt.Sprintf(" (%d)", count[key(label)])
		}
		all[i] = label
	}
	return all
}

// Match returns the answer to each of the questions that has one, by position. A label
// is the question's own, its name attribute, or a part of the label of one open question.
func (s Sheet) Match(questions []form.Question, open func(form.Question) bool) (map[int]string, error) {
	keys := labels(questions)
	for i, label := range keys {
		keys[i] = key(label)
	}
	found := map[int]string{}
	for _, a := range s {
		at, value := a.find(questions, keys, open)
		if at < 0 {
			continue
		}
		if earlier, taken := found[at]; taken && earlier != value {
			return nil, fmt.Errorf("%s has two answers, %q and %q", questions[at], earlier, value)
		}
		found[at], a.Used = value, true
	}
	return found, nil
}

func (a *Answer) find(questions []form.Question, keys []string, open func(form.Question) bool) (at int, value string) {
	for _, r := range slices.Backward(a.readings) {
		if at := slices.Index(keys, r.key); at >= 0 {
			return at, r.value
		}
	}
	r := a.readings[0]
	if at := slices.IndexFunc(questions, func(q form.Question) bool { return q[0].Name() == r.label }); at >= 0 {
		return at, r.value
	}
	at = -1
	for i, k := range keys {
		if utf8.RuneCountInString(r.key) < shortestPart || !strings.Contains(k, r.key) || !open(questions[i]) {
			continue
		}
		if at >= 0 {
			return -1, ""
		}
		at = i
	}
	return at, r.value
}

// shortestPart is the fewest characters by which a part of a label finds its question.
const shortestPart = 3

// Blank returns the lines to fill in for some of the questions, each under a comment with its options.
// A date in three parts gets one line.
func Blank(questions []form.Question, wanted func(form.Question) bool) (lines []string) {
	all, dates := labels(questions), form.DateRows(questions)
	for i := 0; i < len(all); i++ {
		q, label := questions[i], all[i]
		if len(dates) > 0 && dates[0].At == i {
			parts := questions[i : i+len(dates[0].Parts)]
			if slices.ContainsFunc(parts, wanted) {
				lines = append(lines, "# a date with its year first, such as 2030-04-01", label+": ")
			}
			i, dates = i+len(parts)-1, dates[1:]
			continue
		}
		if !wanted(q) || q[0].IsCaptcha() || q[0].Type == "file" {
			continue
		}
		options := q.Options()
		if len(q) == 1 && q[0].Type == "checkbox" {
			options = []string{"yes", "no"}
		}
		if len(options) > 0 {
			lines = append(lines, "# "+form.Shorten(strings.Join(options, " | "), 1000))
		}
		lines = append(lines, label+": ")
	}
	return lines
}
