package wire

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	apinames "github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

// explain says how a text comes from the record, as "$" and its price in cents. The first sample gives
// the pieces, and all must bear them out. It is nil if no field explains the text.
func (w *Wiring) explain(n *dom.Node, r *plan.Resource, samples []sample) *dom.Live {
	for i, s := range samples {
		samples[i].text = dom.Collapse(s.text)
	}
	pieces := cut(samples[0].text, readingsOf(r, samples[0].record), samples)
	if pieces == nil {
		pieces = timeIn(n, r, samples[0].text)
	}
	if choice := w.choiceOf(r, samples); pieces == nil && choice != nil {
		for value, text := range choice.Cases {
			choice.Cases[value] = w.content.Words(text)
		}
		pieces = []dom.Piece{*choice}
	}
	if pieces == nil {
		return nil
	}
	for i, piece := range pieces {
		pieces[i].Text = w.content.Words(piece.Text)
	}
	return &dom.Live{Resource: r, Pieces: pieces}
}

// readingsOf lists the ways in which a page may show a record's fields.
func readingsOf(r *plan.Resource, record plan.Record) (readings []dom.Piece) {
	const deepest = 3
	var visit func(c *plan.Column, path []string, value any)
	visit = func(c *plan.Column, path []string, value any) {
		formats := []dom.Format{dom.AsItIs}
		switch value := value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				if len(path) < deepest && key != "" && shapeAt(c.Shape, append(path, key)) != nil {
					visit(c, append(slices.Clip(path), key), value[key])
				}
			}
			return
		case []any:
			if len(value) > 0 && shapeAt(c.Shape, append(path, "")) != nil {
				visit(c, append(slices.Clip(path), ""), value[0])
			}
			return
		case json.Number:
			formats = append(formats, dom.Grouped, dom.Money, dom.Cents, dom.Stars)
		case string:
			if c.IsTime() {
				formats = append(formats, dom.Day, dom.Clock)
			}
		default:
			return
		}
		for _, format := range formats {
			if kind := shapeAt(c.Shape, path).Type; kind != blueprint.TypeMixed && kind != blueprint.TypeUnknown {
				readings = append(readings, dom.Piece{Column: c, Path: path, Format: format})
			}
		}
	}
	for _, c := range append([]*plan.Column{cmp.Or(r.Title, r.ID)}, r.Columns...) {
		visit(c, nil, record[c.Key])
	}
	slices.SortStableFunc(readings, func(a, b dom.Piece) int { return len(show(b, record)) - len(show(a, record)) })
	return readings
}

func shapeAt(s *blueprint.Shape, path []string) *blueprint.Shape {
	for _, key := range path {
		if member := s.Field(key); member != nil {
			s = &member.Shape
		} else if key == "" && s != nil {
			s = s.Items
		} else {
			return nil
		}
	}
	return s
}

// show writes a piece as the project's page will.
func show(piece dom.Piece, record plan.Record) string {
	value := record[piece.Column.Key]
	for _, key := range piece.Path {
		object, _ := value.(map[string]any)
		items, _ := value.([]any)
		if value = object[key]; len(items) > 0 {
			value = items[0]
		}
	}
	text := strings.Join(strings.Fields(plan.TextOf(value)), " ")
	number, _ := strconv.ParseFloat(text, 64) // only numbers have these formats
	const dayEnd, clockEnd, mostStars = len("2006-01-02"), len("2006-01-02T15:04:05"), 5
	switch format := piece.Format; {
	case text == "":
	case format == dom.Grouped:
		return grouped(text)
	case format == dom.Money:
		return grouped(strconv.FormatFloat(number, 'f', 2, 64))
	case format == dom.Cents:
		return grouped(strconv.FormatFloat(number/100, 'f', 2, 64))
	case format == dom.Stars && number >= 0 && number <= mostStars:
		return strings.Repeat("★", int(number)) + strings.Repeat("☆", mostStars-int(number))
	case format == dom.Day && len(text) >= dayEnd:
		return text[:dayEnd]
	case format == dom.Clock && len(text) >= clockEnd:
		return text[dayEnd+1 : clockEnd]
	}
	return text
}

func grouped(number string) string {
	const group = 3
	for i := strings.IndexByte(number+".", '.') - group; i > 0 && number[i-1] != '-'; i -= group {
		number = number[:i] + "," + number[i:]
	}
	return number
}

// indexOfWord finds a value in a text where it is no part of a longer word or number.
func indexOfWord(text, value string) int {
	at := strings.Index(text, value)
	if at < 0 || value == "" {
		return -1
	}
	joins := func(r rune) bool { return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at+len(value):])
	if joins(before) || joins(after) {
		return -1
	}
	return at
}

// cut splits a text into fields and the words between them, or gives nil.
func cut(text string, readings []dom.Piece, samples []sample) []dom.Piece {
	const longestWords, telling = 40, 6
	for _, reading := range readings {
		value := show(reading, samples[0].record)
		at := indexOfWord(text, value)
		// Where the rows cannot tell, a short value may be in a text by chance, and a small id surely is.
		isWhole := strings.TrimSpace(text) == value && (len(samples) == 1 || strings.ContainsAny(value, "@ "))
		unit := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), value))
		hasUnit := unit != "" && slices.Contains(apinames.Words(reading.Column.Key), strings.ToLower(unit)) // "10 days" for water_every_days
		isLikely := len(value) >= telling || hasUnit || reading.Format == dom.Cents || (isWhole && reading.Column.Refers == nil && len(value) > 1)
		if at < 0 || (!varies(samples) && !isLikely) {
			continue
		}
		around := func(words string) []dom.Piece {
			if inner := cut(words, readings, samples[:1]); inner != nil || words == "" {
				return inner
			}
			return []dom.Piece{{Text: words}}
		}
		pieces := slices.Concat(around(text[:at]), []dom.Piece{reading}, around(text[at+len(value):]))
		isBorneOut := text != samples[0].text || !slices.ContainsFunc(samples, func(s sample) bool { return showAll(pieces, s.record) != s.text })
		if isBorneOut && !slices.ContainsFunc(pieces, func(p dom.Piece) bool { return len(p.Text) > longestWords }) {
			return pieces
		}
	}
	return nil
}

func showAll(pieces []dom.Piece, record plan.Record) (text string) {
	for _, piece := range pieces {
		if text += piece.Text; piece.Column != nil {
			text += show(piece, record)
		}
	}
	return text
}

var (
	agoText  = regexp.MustCompile(`^(now|just now|yesterday|(\w+ ){1,3}ago|\d+ ?[^\d\s]{1,3}前)$`)
	dateText = regexp.MustCompile(`^(\w{3},? )?(\w{3,9}\.? \d\d?,? \d{4}|\d\d? \w{3,9},? \d{4}|\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[/.]\d\d?[/.]\d{4}).{0,16}$`)
)

// timeIn takes a text that reads as a time for the record's own.
func timeIn(n *dom.Node, r *plan.Resource, text string) []dom.Piece {
	at := slices.IndexFunc(r.Columns, (*plan.Column).IsTime)
	if text = strings.TrimSpace(text); at < 0 || !n.IsText() {
		return nil
	} else if agoText.MatchString(text) {
		return []dom.Piece{{Column: r.Columns[at], Format: dom.Ago}}
	} else if dateText.MatchString(text) {
		return []dom.Piece{{Column: r.Columns[at], Format: dom.Date}}
	}
	return nil
}
