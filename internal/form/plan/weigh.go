package plan

import (
	"slices"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// The weight of each kind of evidence. What a visitor reads outweighs the
// markup, which is often copied from another row.
const (
	byCleanLabel   = 20
	byLabel        = 11
	byPlaceholder  = 10
	byType         = 9
	byAutocomplete = 8
	byHeading      = 8
	byCleanName    = 7
	bySample       = 6
	byOrder        = 5
	byUnknownLabel = 5
	byName         = 4
	byID           = 3
	byHint         = 2
	enough         = 3
)

// weigh gives the field the kind with the most evidence.
func (f *field) weigh() {
	e := f.e
	votes := map[kind]int{}
	f.clean = f.own.clean || f.placeholder.clean
	vote := func(s sense, clean, loose int) {
		if s.clean {
			loose = clean
		}
		votes[s.kind] += loose
	}
	vote(f.own, byCleanLabel, byLabel)
	vote(f.placeholder, byPlaceholder+2, byName)
	vote(f.auto, byAutocomplete, 0)
	vote(readCode(e.Attr("name")), byCleanName, byName)
	vote(readCode(e.Attr("id")), byID+1, byID)
	if class := readCode(e.Attr("class")); class.kind != kindOther && class.kind != kindType {
		vote(class, byHint, byHint)
	}
	votes[sampleKind(f.sample)] += bySample
	switch {
	case f.own.kind != kindNone:
	case !f.own.words || f.own.clean:
		vote(f.over, byHeading+2, byHeading-2)
		vote(f.after, byID, 0)
	case f.placeholder.kind == kindNone:
		votes[kindOther] += byUnknownLabel
	}
	f.weighShape(votes)
	f.weighOrder(votes)
	delete(votes, kindNone)
	for k, weight := range votes {
		if weight >= enough && (weight > f.weight || weight == f.weight && k < f.kind) {
			f.kind, f.weight = k, weight
		}
	}
	if f.over.hits.Has("theirs") && f.over.kind == kindOther && !f.over.hits.Has("inquiry") && utf8.RuneCountInString(f.over.text) < 20 && f.kind != kindMessage {
		f.kind = kindOther
	}
}

func (f *field) labelWeight() int {
	if f.own.clean {
		return byCleanLabel
	}
	return byLabel
}

// weighShape adds what the kind of control says, and strikes out what it cannot hold.
func (f *field) weighShape(votes map[kind]int) {
	e := f.e
	if e.Tag == "input" && f.previous == nil && !f.own.hits.Has("message") && e.Around().Label == "" && e.IsBox() {
		votes[kindMessage] = min(votes[kindMessage], enough) // the form's title
	}
	switch {
	case e.Tag == "textarea":
		// Prose about a message mentions anything: only a plain label overrules it.
		for k := range votes {
			plain := f.clean && (f.own.kind == k || f.placeholder.kind == k)
			if k != kindMessage && !plain && readCode(e.Attr("name")).kind != k {
				delete(votes, k)
			}
		}
		votes[kindMessage] += byType + votes[kindType] + votes[kindSubject]
		delete(votes, kindType)
		delete(votes, kindSubject)
	case e.Tag == "select" && listsRegions(e):
		if f.own.kind != kindOther && (votes[kindAddress] > 0 || !f.own.words) {
			votes[kindAddress] += byCleanLabel
		}
	case e.Type == "email":
		votes[kindEmail] += byType
	case e.Type == "url":
		votes[kindURL] += byType
	case e.Type == "tel":
		votes[kindPhone] += byID
	case e.IsBox() && e.Type != "text" && e.Type != "" && e.Type != "number", e.Type == "file", e.IsCaptcha():
		clear(votes)
		votes[kindOther] = byCleanLabel
	}
	if short := e.MaxLength() > 0 && e.MaxLength() <= 8; votes[kindAddress] > 0 && e.IsBox() && !f.says("prefecture", "city", "street", "building", "town") &&
		(votes[kindPostal] >= byID || short && !f.coded.Has("prefecture") || f.says("postal") && e.Type == "tel") && (!f.own.hits.Has("postal") || !f.coded.Has("address")) {
		votes[kindPostal] += votes[kindAddress] + 1 // a postal code is part of 住所
	}
	if f.own.hits.Has("reach") && f.own.kind == kindPhone && !f.own.hits.Has("phone", "mobile") {
		votes[kindPhone] -= f.labelWeight() - bySample + 1 // 連絡先 may be an e-mail address too
	}
	if e.Type == "number" {
		for k := range votes {
			if k != kindPhone && k != kindFax && k != kindPostal {
				delete(votes, k)
			}
		}
	}
}

// weighOrder adds what follows from the box before.
func (f *field) weighOrder(votes map[kind]int) {
	reading := f.says("kana") || f.coded.Has("kana") || !f.own.words && f.over.hits.Has("kana")
	if reading && f.e.Tag == "input" && votes[kindCompany]+votes[kindAddress]+votes[kindDepartment] == 0 && f.own.kind != kindOther {
		votes[kindName] += byLabel
	}
	last := f.previous
	if last == nil || f.e.Tag != "input" || f.e.IsChoice() {
		return
	}
	switch again := f.says("again") || !f.own.words && (f.after.hits.Has("again") || f.coded.Has("again")); {
	case last.kind == kindEmail && (again && (f.own.kind == kindNone || f.own.kind == kindMessage) || f.followsAt()):
		votes[kindEmail] += byCleanLabel
	case !f.bare() || !last.e.IsBox() && last.kind != kindAddress:
	case last.kind == kindPostal && votes[kindAddress] > 0 && !f.numberPart() && !f.coded.Has("postal"):
		votes[kindAddress] += byLabel
	case last.kind == kindPostal && (f.over.kind == kindAddress || last.over.kind == kindAddress || last.own.kind == kindAddress) && !f.numberPart():
		votes[kindAddress] += byOrder
	case f.numberPart() && (last.kind == kindPostal || last.kind == kindPhone || last.kind == kindFax):
		votes[last.kind] += byCleanLabel
	case last.kind != kindMessage && f.placeholder.kind == kindNone:
		votes[last.kind] += byOrder - 2
	}
}

// placeTitles settles a bare "Title", which may be a subject, a job or "Ms".
func (p *planner) placeTitles() {
	for i, f := range p.fields {
		if f.kind != kindSubject || !f.says("title") || f.says("subject", "message", "inquiry") || f.coded.Has("subject") {
			continue
		}
		near := p.fields[max(i-1, 0):min(i+2, len(p.fields))]
		next := near[len(near)-1]
		switch {
		case slices.ContainsFunc(f.options(), func(o string) bool { return vocab.Match("salutation", vocab.Fold(o)) }):
			f.kind = kindOther
		case f.coded.Has("position") || f.auto.kind == kindPosition:
			f.kind = kindPosition
		case next.kind == kindMessage:
		case next.kind == kindName:
			f.kind = kindOther
		case slices.ContainsFunc(near, func(g *field) bool { return g.kind == kindCompany || g.kind == kindName || g.kind == kindDepartment }):
			f.kind = kindPosition
		}
	}
}

// shareLabels handles one cell with two labels, beside one with two boxes.
func (p *planner) shareLabels() {
	for i, f := range p.fields {
		var kinds []kind
		for _, hit := range f.own.hits {
			if k := kindOf(vocab.Hits{hit}, ""); k != kindNone && !slices.Contains(kinds, k) {
				kinds = append(kinds, k)
			}
		}
		if len(kinds) < 2 || f.bare() || !f.e.IsBox() {
			continue
		}
		row := 1
		for i+row < len(p.fields) && p.fields[i+row].bare() && p.fields[i+row].e.IsBox() && !p.fields[i+row].numberPart() && p.fields[i+row].placeholder.kind == kindNone {
			row++
		}
		if row == len(kinds) && (kinds[0] != kindName || !f.own.hits.Has("kana")) {
			for j, k := range kinds {
				box := p.fields[i+j]
				box.kind, box.weight, box.own.hits = k, byCleanLabel, nil
			}
		}
	}
}
