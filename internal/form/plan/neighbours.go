package plan

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// placeTitles settles a bare "Title", which may be a subject, a job or "Ms".
func (p *planner) placeTitles() {
	for i, f := range p.fields {
		if !f.isBareTitle() {
			continue
		}
		near := p.fields[max(i-1, 0):min(i+2, len(p.fields))]
		next := near[len(near)-1]
		switch {
		case f.offersSalutations():
			f.kind = kindOther
		case f.coded.Has("position") || f.auto.kind == kindPosition:
			f.kind = kindPosition
		case next.kind == kindMessage:
		case next.kind == kindName:
			f.kind = kindOther
		case slices.ContainsFunc(near, (*field).saysWhoWrites):
			f.kind = kindPosition
		}
	}
}

func (f *field) isBareTitle() bool {
	return f.kind == kindSubject && f.says("title") && !f.says("subject", "message", "inquiry") && !f.coded.Has("subject")
}

func (f *field) offersSalutations() bool {
	return slices.ContainsFunc(f.options(), func(o string) bool { return vocab.Match("salutation", vocab.Fold(o)) })
}

func (f *field) saysWhoWrites() bool {
	return f.kind == kindCompany || f.kind == kindName || f.kind == kindDepartment
}

// shareLabels handles one cell with two labels, beside one with two boxes.
func (p *planner) shareLabels() {
	for i, f := range p.fields {
		kinds := f.kindsInLabel()
		if len(kinds) < 2 || f.bare() || !f.e.IsBox() {
			continue
		}
		row := 1
		for i+row < len(p.fields) && p.fields[i+row].waitsForLabel() {
			row++
		}
		nameAndReading := kinds[0] == kindName && f.own.hits.Has("kana")
		if row != len(kinds) || nameAndReading {
			continue
		}
		for j, k := range kinds {
			box := p.fields[i+j]
			box.kind, box.weight, box.own.hits = k, byCleanLabel, nil
		}
	}
}

func (f *field) kindsInLabel() (kinds []kind) {
	for _, hit := range f.own.hits {
		if k := kindOf(vocab.Hits{hit}, ""); k != kindNone && !slices.Contains(kinds, k) {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

func (f *field) waitsForLabel() bool {
	return f.bare() && f.e.IsBox() && !f.numberPart() && f.placeholder.kind == kindNone
}
