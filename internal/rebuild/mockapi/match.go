package mockapi

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	// maxAffix is the most text that may stand around a field's value, as "To: " does.
	maxAffix = 40
	// telling is the length from which a value is unlikely to be in a text by chance.
	telling = 6
)

// Format is how a page writes a number. The project's own text function knows the same names.
type Format string

// The formats.
const (
	Plain   Format = ""
	Grouped Format = "grouped" // 1,234
	Money   Format = "money"   // 1,234.50
	Cents   Format = "cents"   // 123450 as 1,234.50
)

const centsInOne = 100

func (f Format) write(v *shape.Value) string {
	if !v.IsScalar() {
		return ""
	}
	n, _ := strconv.ParseFloat(v.Text, 64) // only numbers have a format
	text := strings.Join(strings.Fields(v.Text), " ")
	switch f {
	case Plain:
		return text
	case Money:
		text = strconv.FormatFloat(n, 'f', 2, 64)
	case Cents:
		text = strconv.FormatFloat(n/centsInOne, 'f', 2, 64)
	}
	const group = 3
	for i := strings.IndexByte(text+".", '.') - group; i > 0 && text[i-1] != '-'; i -= group {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// read is the number that the format writes as text, or nil.
func (f Format) read(text string) *shape.Value {
	n, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
	if err != nil || math.IsInf(n, 0) || math.IsNaN(n) {
		return nil
	}
	if f == Cents {
		n = math.Round(n * centsInOne)
	}
	return &shape.Value{Type: blueprint.TypeNumber, Text: strconv.FormatFloat(n, 'f', -1, 64)}
}

// reading is a way in which one slot of each row shows a field of its item.
type reading struct {
	field
	format         Format
	prefix, suffix string
}

// match is the items that rows show, and a reading or nil for each slot.
type match struct {
	list     *recordedList
	items    []*shape.Value
	readings []*reading
	score    int
}

func column(rows [][]Cell, slot int) []string {
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = row[slot].Source
	}
	return texts
}

func varies(texts []string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return text != texts[0] })
}

// bestMatch returns the list that explains most of the rows, or nil. Of equals it takes the one with as many items, and then the first.
func (m *Mock) bestMatch(rows [][]Cell) (best *match) {
	for _, list := range m.lists {
		for _, items := range list.alignments(rows) {
			found := &match{list: list, items: items}
			worded := false
			for slot := range rows[0] {
				texts := column(rows, slot)
				r := list.readingOf(texts, items)
				if found.readings = append(found.readings, r); r != nil && varies(texts) {
					found.score += 2
					worded = worded || list.identifies(r, items)
				}
			}
			if len(items) == len(list.items) {
				found.score++
			}
			if worded && (best == nil || found.score > best.score) {
				best = found
			}
		}
	}
	return best
}

// identifies reports whether a reading tells the list's items apart by words. Any two lists may
// share numbers or ids by chance, and a menu of tags is not the list of the things that have them.
func (l *recordedList) identifies(r *reading, items []*shape.Value) bool {
	inInnerList := slices.ContainsFunc(r.path, func(s step) bool { return s.key == "" })
	if inInnerList || naming.IsIDKey(r.path[len(r.path)-1].key) || !strings.ContainsFunc(Plain.write(r.path.reach(items[0])), unicode.IsLetter) {
		return false
	}
	distinct := len(l.indexes()[slices.IndexFunc(l.fields, func(f field) bool { return f.shape == r.shape })])
	return len(items) == len(l.items) || 4*distinct >= 3*len(l.items)
}

// alignments gives an item for each row: in the answer's order, and as a page that sorts or filters them would have it.
func (l *recordedList) alignments(rows [][]Cell) (all [][]*shape.Value) {
	if len(rows) > len(l.items) {
		return nil
	}
	all = [][]*shape.Value{l.items[:len(rows)]}
	for _, byText := range l.indexes() {
		for slot := range rows[0] {
			var items []*shape.Value
			for _, row := range rows {
				item := byText[strings.TrimSpace(row[slot].Source)]
				if item == nil || slices.Contains(items, item) {
					break
				}
				items = append(items, item)
			}
			if len(items) == len(rows) && !slices.Equal(items, all[0]) {
				return append(all, items)
			}
		}
	}
	return all
}

// indexes gives, for each field, the first item that has each text.
func (l *recordedList) indexes() []map[string]*shape.Value {
	for _, f := range l.fields[len(l.byText):] {
		index := map[string]*shape.Value{}
		for _, item := range slices.Backward(l.items) {
			index[Plain.write(f.path.reach(item))] = item
		}
		l.byText = append(l.byText, index)
	}
	return l.byText
}

// readingOf finds the field that the texts show with the least around it, or nil.
func (l *recordedList) readingOf(texts []string, items []*shape.Value) (best *reading) {
	for _, f := range l.fields {
		formats := []Format{Plain}
		if f.shape.Type.Family() == blueprint.TypeNumber {
			formats = []Format{Plain, Grouped, Money, Cents}
		}
		for _, format := range formats {
			r := &reading{field: f, format: format}
			if r.fits(texts, items) && (best == nil || len(r.prefix+r.suffix) < len(best.prefix+best.suffix)) {
				best = r
			}
		}
	}
	return best
}

// fits sets the text around the value from the first row, and holds the others to it.
func (r *reading) fits(texts []string, items []*shape.Value) bool {
	seen := false
	for i, text := range texts {
		value := r.format.write(r.path.reach(items[i]))
		switch {
		case text == "":
		case value == "":
			return false
		case seen && text != r.prefix+value+r.suffix:
			return false
		case !seen:
			if r.prefix, r.suffix, seen = strings.Cut(text, value); !seen || len(r.prefix+r.suffix) > maxAffix {
				return false
			}
			// What is the same in every row may be a label that a short value is part of by chance.
			if !varies(texts) && (len(value) < telling || r.shape.Type.Family() == blueprint.TypeNumber) {
				return false
			}
		}
	}
	return seen
}

// Holds reports whether a text is a field of some list's item, perhaps after a label such as "To:".
func (m *Mock) Holds(text string) bool {
	if m.texts == nil {
		m.texts = map[string]bool{}
		for _, list := range m.lists {
			for _, byText := range list.indexes() {
				for value := range byText {
					m.texts[value] = len(value) >= telling
				}
			}
		}
	}
	_, afterLabel, _ := strings.Cut(text, ":")
	return m.texts[strings.TrimSpace(text)] || m.texts[strings.TrimSpace(afterLabel)]
}
