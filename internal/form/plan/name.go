package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form/person"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

type namePart int

const (
	wholeName namePart = iota
	familyName
	givenName
)

func partIn(hits vocab.Hits) namePart {
	switch family, given := hits.Has("family", "family_kana"), hits.Has("given", "given_kana"); {
	case family && !given:
		return familyName
	case given && !family:
		return givenName
	}
	return wholeName
}

// shownPart is the part of a name that the visitor is told to enter.
func (f *field) shownPart() namePart { return cmp.Or(partIn(f.own.hits), partIn(f.placeholder.hits)) }

// hintedPart is the part that the sample or the markup suggests.
func (f *field) hintedPart() namePart {
	switch family, given := vocab.Match("sample-family", f.sample), vocab.Match("sample-given", f.sample); {
	case family && !given:
		return familyName
	case given && !family:
		return givenName
	}
	return cmp.Or(partIn(f.auto.hits), partIn(f.coded))
}

func (p *planner) fillNames() {
	var written, read []*field
	for _, f := range p.of(kindName) {
		switch {
		case !f.e.IsBox(), f.says("romaji") && vocab.Japanese(p.Person[person.FamilyName]+p.Person[person.Name]):
		case f.kana:
			read = append(read, f)
		default:
			written = append(written, f)
		}
	}
	// お名前 or 漢字 may share one cell with フリガナ, and their boxes the next.
	if n := len(read); len(written) == 0 && n%2 == 0 && n > 0 && (read[0].own.hits.Has("name") || vocab.Match("kanji", read[0].own.text)) {
		written, read = read[:n/2], read[n/2:]
	}
	who := p.Person
	p.fillName(written, who[person.FamilyName], who[person.GivenName], who[person.Name], func(f *field, text string) []string {
		return p.prose(f, text, vocab.Japanese(text))
	})
	// One box cannot take the reading of half a name that is written whole.
	halfRead := (who[person.FamilyNameKana] == "") != (who[person.GivenNameKana] == "")
	if halfRead && len(read) == 1 && read[0].shownPart() == wholeName && who[person.FamilyName] != "" && who[person.GivenName] != "" {
		p.notef("%s is left empty, since the person file has the reading of only half the name", read[0].e)
		return
	}
	p.fillName(read, who[person.FamilyNameKana], who[person.GivenNameKana], who[person.NameKana], p.kana)
}

func (p *planner) fillName(boxes []*field, family, given, whole string, spell func(*field, string) []string) {
	if len(boxes) == 0 {
		return
	}
	if familyBox, givenBox := p.namePair(boxes); familyBox != nil {
		p.put(familyBox, spell(familyBox, family)...)
		p.put(givenBox, spell(givenBox, given)...)
		return
	}
	f := surest(boxes)
	switch part := f.shownPart(); {
	case part == familyName:
		p.put(f, spell(f, family)...)
	case part == givenName && !f.own.hits.Has("name"):
		p.put(f, spell(f, given)...)
	case whole != "" || family == "" || given == "":
		p.put(f, spell(f, cmp.Or(whole, family+given))...)
		if whole == "" && family+given != "" {
			p.notef("%s gets only half a name, since the person file has no more", f.e)
		}
	case !vocab.Japanese(family + given):
		p.put(f, spell(f, given+" "+family)...)
	case p.spaced(f):
		p.put(f, slices.Concat(spell(f, family+" "+given), spell(f, family+given))...)
	default:
		p.put(f, slices.Concat(spell(f, family+given), spell(f, family+" "+given))...)
	}
}

// spaced reports whether a Japanese name gets a space. The specification's example has none.
func (p *planner) spaced(f *field) bool {
	switch {
	case p.Width == Full || vocab.Match("no-space", f.hints):
		return false
	case !p.japanese || vocab.Match("space", f.hints):
		return true
	}
	return len(strings.Fields(f.sample)) == 2 && vocab.Japanese(f.sample) && !vocab.Match("enter", f.sample)
}

// namePair finds the two boxes of a name, if it has two.
func (p *planner) namePair(boxes []*field) (family, given *field) {
	for i, second := range boxes[1:] {
		first := boxes[i]
		a, b := first.shownPart(), second.shownPart()
		if next := cmp.Or(partIn(second.after.hits), partIn(second.over.hits)); a == wholeName && b != wholeName && next != wholeName && next != b {
			a, b = b, next // each word follows its box
		}
		hinted := first.hintedPart() != second.hintedPart() && (first.hintedPart() != wholeName && second.hintedPart() != wholeName || second.bare())
		switch {
		case a != b:
		case hinted:
			a, b = first.hintedPart(), second.hintedPart()
		case second.previous != first || !second.bare() && vocab.Bare(strings.TrimRight(first.own.text, "1 ")) != vocab.Bare(strings.TrimRight(second.own.text, "2 ")):
			continue
		case p.japanese:
			a, b = familyName, givenName
		default:
			a, b = givenName, familyName
		}
		if a == familyName || b == givenName {
			return first, second
		}
		return second, first
	}
	return nil, nil
}

// asksForReading reports whether the box is for kana.
func (f *field) asksForReading() bool {
	switch {
	case f.says("kana", "family_kana", "given_kana"):
		return true
	case f.previous != nil && f.previous.kana && vocab.Match("family-then-given", f.previous.own.text+" "+f.own.text):
		return true
	case f.labelledAfterAsReading(), f.readingMark() != "":
		return true
	case f.over.hits.Has("kana"): // 姓 under フリガナ, but not 会社名 under it
		if !f.own.words || !f.own.hits.Has("name", "company") && (!f.over.hits.Has("name") || f.over.clean) {
			return true
		}
	case f.kind == kindName && onlyKana(f.sample) && sampleKind(f.sample) == kindName:
		return true
	}
	// The name attribute decides only where nothing that is shown speaks against it.
	second := f.previous != nil && f.previous.kind == f.kind
	return f.coded.Has("kana") && !vocab.Match("kanji", f.hints) && (f.sample == "" || onlyKana(f.sample)) && (!f.own.hits.Has("name") || second)
}

// readingMark returns the （フリガナ） that stands between a name's box and this one, or "".
func (f *field) readingMark() string {
	before := f.e.Around().Before
	if len(before) == 0 || f.previous == nil || f.previous.kind != kindName || vocab.Match("kanji", f.after.text) {
		return ""
	}
	// It may also follow the box that it speaks of, and then stands before the next row.
	if f.previous.kana || f.kind != kindName {
		return ""
	}
	return vocab.Pattern("reading-mark").FindString(vocab.Fold(before[0]))
}

// labelledAfterAsReading reports whether each box of a row is followed by its script, as in （漢字） and （フリガナ）.
func (f *field) labelledAfterAsReading() bool {
	return f.bare() && f.after.clean && f.after.hits.Has("kana") && vocab.Match("kanji", f.previous.after.text)
}

// placeReadings marks the boxes for a reading. A bare フリガナ reads the field
// above it, unless it stands over the name.
func (p *planner) placeReadings() {
	for i, f := range p.fields {
		f.kana = f.asksForReading()
		if !f.kana || f.kind != kindName || f.previous == nil || f.says("name", "family", "given", "family_kana", "given_kana") || sampleKind(f.sample) == kindName {
			continue
		}
		later := p.fields[i+1 : min(i+5, len(p.fields))]
		personal := f.coded.Has("name") && !f.coded.Has("company")
		if len(later) > 0 && later[0].kind == kindName {
			personal = !slices.ContainsFunc(later, func(g *field) bool { return g.says("kana") })
		}
		if k := f.previous.kind; !personal && (k == kindCompany || k == kindAddress || k == kindOther && f.previous.own.hits.Has("name")) {
			f.kind = k
		}
	}
}
