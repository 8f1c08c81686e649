package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form/person"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

func (p *planner) fillEmails() {
	address := p.Person[person.Email]
	local, domain, _ := strings.Cut(address, "@")
	boxes := p.of(kindEmail)
	best := surest(boxes)
	for i, f := range boxes {
		again := f.says("again") || f.coded.Has("again") || f.after.hits.Has("again")
		switch {
		case i > 0 && f.followsAt():
			p.put(f, p.code(f, domain))
		case i+1 < len(boxes) && boxes[i+1].followsAt():
			p.put(f, p.code(f, local))
		case i > 0 && vocab.Match("spare", f.own.text) && !f.e.Required():
		case f == best || again || f.clean || f.e.Type == "email" || f.bare() && f.previous.kind == kindEmail || i == 0 && (f.own.kind == kindEmail || !f.own.words):
			p.put(f, p.code(f, address))
		}
	}
}

// rows groups the boxes that one number is spread over.
func rows(boxes []*field, most int) [][]*field {
	var all [][]*field
	// A list beside a number holds country codes.
	boxes = slices.DeleteFunc(boxes, func(f *field) bool { return !f.e.IsBox() })
	for i, f := range boxes {
		if last := len(all) - 1; i > 0 && f.previous == boxes[i-1] && len(all[last]) < most && f.continuesRow() {
			all[last] = append(all[last], f)
		} else {
			all = append(all, []*field{f})
		}
	}
	return all
}

// continuesRow reports whether the box takes the next part of the number before it.
// A whole number as a sample says no, unless it stands after the last box of a hyphenated row.
func (f *field) continuesRow() bool {
	const wholeNumber = 7 // digits
	sampleIsWhole := len(vocab.Digits(f.sample)) >= wholeNumber && (!f.followsSeparator() || f.e.Attr("placeholder") != "")
	return (f.bare() || (f.numberPart() && !f.says("mobile"))) && !f.says("again") && !sampleIsWhole
}

func (p *planner) fillNumbers() {
	who := p.Person
	phone, mobile := cmp.Or(who[person.Phone], who[person.Mobile]), who[person.Mobile]
	if mobile == "" && vocab.Match("mobile-number", vocab.Digits(domestic(phone))) {
		mobile = phone
	}
	phones := rows(p.of(kindPhone), 3)
	forMobile := func(row []*field) bool {
		f := row[0]
		return f.says("mobile") && !f.says("phone") || !f.own.words && f.coded.Has("mobile")
	}
	for _, row := range phones {
		switch {
		case !forMobile(row):
		case mobile == "" && len(phones) == 1 && !p.japanese: // abroad, a number does not tell its kind
			p.putPhone(row, phone)
		default:
			p.putPhone(row, mobile)
		}
	}
	for _, row := range surestRows(slices.DeleteFunc(phones, forMobile)) {
		p.putPhone(row, phone)
	}
	for _, row := range surestRows(rows(p.of(kindFax), 3)) {
		p.putPhone(row, who[person.Fax])
	}
	for _, row := range surestRows(rows(p.of(kindPostal), 2)) {
		p.putNumber(row, who[person.PostalCode], strings.Split(who[person.PostalCode], "-"))
	}
}

// surestRows returns the row with the best label, and any that asks for it again.
func surestRows(all [][]*field) [][]*field {
	if len(all) == 0 {
		return nil
	}
	best := slices.MaxFunc(all, func(a, b []*field) int { return min(a[0].weight, byCleanLabel) - min(b[0].weight, byCleanLabel) })[0]
	return slices.DeleteFunc(all, func(row []*field) bool { return row[0] != best && !row[0].says("again") })
}

// domestic writes a Japanese number as it is dialled in Japan.
func domestic(number string) string {
	if rest, found := strings.CutPrefix(number, "+81"); found {
		return "0" + strings.TrimLeft(rest, " -.(0)")
	}
	return number
}

// phoneParts returns the groups of a number, as typed or by Japan's numbering plan.
func phoneParts(number string) []string {
	parts := strings.FieldsFunc(number, func(r rune) bool { return (r < '0' || r > '9') && r != '+' })
	d := vocab.Digits(number)
	cut := func(a, b int) []string { return []string{d[:a], d[a:b], d[b:]} }
	switch {
	case len(parts) >= 3 || strings.HasPrefix(number, "+"):
		return parts
	case len(d) == 11 && strings.HasPrefix(d, "0800"):
		return cut(4, 7)
	case len(d) == 11 && d[0] == '0':
		return cut(3, 7)
	case len(d) != 10:
		return parts
	case strings.HasPrefix(d, "03") || strings.HasPrefix(d, "06"):
		return cut(2, 6)
	case strings.HasPrefix(d, "0120") || strings.HasPrefix(d, "0570"):
		return cut(4, 7)
	case d[0] != '0' || vocab.Match("area-code-3", d):
		return cut(3, 6)
	}
	return cut(4, 6)
}

func (p *planner) putPhone(row []*field, number string) {
	if p.japanese || len(row) > 1 {
		number = domestic(number)
	}
	parts := phoneParts(number)
	if len(row) > 1 && len(parts) == 4 && strings.HasPrefix(number, "+") {
		parts = parts[1:]
	}
	if p.japanese && len(parts) == 3 && p.Width != Keep {
		number = strings.Join(parts, "-")
	}
	p.putNumber(row, number, parts)
}

func (p *planner) putNumber(row []*field, number string, parts []string) {
	f := row[0]
	if len(row) > 1 {
		for i, box := range row[:min(len(row), len(parts))] {
			part := parts[i]
			if i == len(row)-1 {
				part = strings.Join(parts[i:], "")
			}
			p.put(box, p.code(box, part))
		}
		return
	}
	joined, hyphenated := strings.Join(parts, ""), strings.Join(parts, "-")
	sample := vocab.Pattern("sample-number").FindString(f.sample)
	switch hints := f.hyphenHints(sample != ""); {
	case f.e.Type == "number", vocab.Match("no-hyphen", hints) && !vocab.Match("either-hyphen", hints):
		number = joined
	case vocab.Match("hyphen", hints), strings.Contains(sample, "-"):
		number = hyphenated
	case sample != "", vocab.Match("digits", f.hints):
		number = joined
	}
	p.put(f, p.code(f, number), p.code(f, joined), p.code(f, hyphenated))
}
