package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// field is a question with the evidence of what it asks.
type field struct {
	e        *form.Element // the first of question
	question form.Question
	previous *field

	own         sense // the nearest text that says something
	over        sense // the heading above that
	placeholder sense
	after       sense
	auto        sense
	coded       vocab.Hits // the words of its name and id
	sample      string     // a sample value, folded but with its spaces
	hints       string     // all text about it, folded

	kind   kind
	weight int
	clean  bool
	kana   bool
}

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

// longestLabel is the most characters of a text that is read as a label, not as prose.
const longestLabel = 45

func (p *planner) classify() {
	var previous *field
	japanese, latin := 0, 0
	for _, q := range form.Questions(p.members) {
		f := &field{e: q[0], question: q, previous: previous}
		f.gather()
		f.weigh()
		p.fields, previous = append(p.fields, f), f
		if said := f.own.text + f.over.text + f.e.Attr("placeholder"); vocab.Japanese(said) {
			japanese++
		} else if said != "" {
			latin++
		}
	}
	button := form.SendButton(p.members)
	p.japanese = japanese > 0 && japanese*4 >= latin || button != nil && vocab.Japanese(button.Caption()) || japanese+latin == 0 && vocab.Japanese(p.Message)
	p.shareLabels()
	p.placeReadings()
}

func (f *field) gather() {
	e, c := f.e, f.e.Around()
	own := slices.Concat([]string{c.Label, e.TextCandidates.AriaLabel}, c.Before)
	if e.IsChoice() {
		own = f.question.Heading()
	}
	hints := []string{c.Label, c.After, e.Attr("placeholder"), e.TextCandidates.Placeholder, e.Attr("title")}
	var unknown sense
	for i, text := range own {
		s := read(text)
		trailing := f.previous != nil && i >= 2 && text == f.previous.e.Around().After && i < len(own)-1
		prose := i > 0 && utf8.RuneCountInString(s.text) > longestLabel && !s.clean
		told := s.kind != kindNone || s.clean
		switch {
		case trailing && f.own.words, prose && (f.own.words || f.previous == nil && e.Tag != "textarea"), vocab.Match("legend", s.text) && !s.clean:
			continue
		case !f.own.words && told:
			// A note between a label and its box is nearer, and says less.
			if f.own = s; !s.clean && i >= 2 && i+1 < len(own) && read(own[i+1]).clean && (f.previous != nil || strings.HasPrefix(s.text, "※")) {
				f.own = sense{}
			}
		case !f.own.words && s.words && !unknown.words:
			unknown = s
		case f.own.words && !f.over.words && told && !strings.Contains(f.own.text, s.text):
			f.over = s
		}
		if !f.over.words || f.over.text == s.text {
			hints = append(hints, text)
		}
		if unknown.words && i == 0 {
			break // the markup names this label, so what lies before it is not one
		}
	}
	// Before the first box stands the form's own title, which is no label.
	if !f.own.words || unknown.words && f.previous == nil && f.own.kind == kindMessage && e.Tag == "input" {
		f.own = unknown
	}
	for _, text := range c.Headings {
		// The 〒 before an address's first box does not head its other boxes.
		if s := read(text); (!f.over.words || f.over.kind == kindPostal && s.kind == kindAddress) && s.words && (s.kind != kindNone || s.clean || !f.own.words) {
			f.over, hints = s, append(hints, text)
		}
	}
	f.after = read(c.After)
	if tokens := strings.Fields(strings.ToLower(e.Attr("autocomplete"))); len(tokens) > 0 {
		f.auto = read(autocompleteWords[tokens[len(tokens)-1]])
	}
	f.coded = vocab.Fields.ScanCode(vocab.Words(e.Attr("name") + " " + e.Attr("id")))
	f.hints = vocab.Fold(strings.Join(hints, " | "))
	f.gatherSample(hints)
}

func (f *field) gatherSample(hints []string) {
	e := f.e
	shown := cmp.Or(e.Attr("placeholder"), e.TextCandidates.Placeholder)
	if e.Tag == "select" && len(e.Options) > 0 && !e.Offers(string(e.Options[0])) {
		shown = string(e.Options[0])
	} else if e.IsBox() && !f.own.words {
		shown = cmp.Or(shown, e.Attr("title"), e.Attr("value")) // older forms label a box with its value
	}
	spaced := func(s string) string { return strings.ToLower(strings.Join(strings.Fields(vocab.Narrow(s)), " ")) }
	f.placeholder = read(shown)
	if text, sample := cutExample(spaced(shown)); sample == "" && (!f.placeholder.clean || strings.ContainsAny(text, "0123456789〇○●△")) {
		if f.sample = text; sampleKind(text) != kindNone {
			f.placeholder = sense{}
		}
	}
	for _, text := range slices.Concat([]string{shown}, hints) {
		if _, sample := cutExample(spaced(text)); f.sample == "" {
			f.sample, _, _ = strings.Cut(sample, ")")
		}
	}
}

// says reports whether the field's own label or placeholder has one of the concepts.
func (f *field) says(concepts ...string) bool {
	return f.own.hits.Has(concepts...) || f.placeholder.hits.Has(concepts...)
}

// bare reports whether nothing but a sign parts the box from the one before.
func (f *field) bare() bool {
	return f.previous != nil && (!f.own.words || f.own.text == f.previous.own.text)
}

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
			if k != kindMessage && !(f.clean && (f.own.kind == k || f.placeholder.kind == k)) && readCode(e.Attr("name")).kind != k {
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
		votes[kindPhone] -= byCleanLabel - bySample + 1 // 連絡先 may be an e-mail address too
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

// followsAt reports whether an @ stands between the box and the one before.
func (f *field) followsAt() bool {
	c := f.e.Around()
	return len(c.Before) > 0 && vocab.Fold(c.Before[0]) == "@" || f.previous != nil && vocab.Fold(f.previous.e.Around().After) == "@"
}

// numberPart reports whether the box is for a later part of a number.
func (f *field) numberPart() bool {
	c := f.e.Around()
	return len(c.Before) > 0 && vocab.Match("separator", vocab.Fold(c.Before[0])) || f.e.MaxLength() > 0 && f.e.MaxLength() <= 5 ||
		vocab.Match("number-part", f.own.text)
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

// placeReadings marks the boxes for a reading. A bare フリガナ reads the field above it.
func (p *planner) placeReadings() {
	for i, f := range p.fields {
		inherited := !f.own.words || !f.own.hits.Has("name", "company")
		marked := f.says("kana", "family_kana", "given_kana")
		f.kana = marked || inherited && f.over.hits.Has("kana") && !f.over.hits.Has("name") || !f.own.words && f.over.hits.Has("kana") ||
			f.kind == kindName && onlyKana(f.sample) && sampleKind(f.sample) == kindName ||
			f.coded.Has("kana") && !strings.Contains(f.hints, "漢字") && (f.sample == "" || onlyKana(f.sample)) && (!f.own.hits.Has("name") || f.previous != nil && f.previous.kind == f.kind)
		if !f.kana || f.kind != kindName || f.previous == nil || f.says("name", "family", "given", "family_kana", "given_kana") || sampleKind(f.sample) == kindName {
			continue
		}
		later := p.fields[i+1 : min(i+5, len(p.fields))]
		aboveName := len(later) > 0 && later[0].kind == kindName && !slices.ContainsFunc(later, func(g *field) bool { return g.says("kana") })
		if k := f.previous.kind; (k == kindCompany || k == kindAddress || k == kindOther && f.previous.own.hits.Has("name")) && !aboveName && !(f.coded.Has("name") && len(later) > 0 && later[0].kind != kindName) {
			f.kind = k
		}
	}
}

// accepts reports whether the box's maxlength and pattern allow the value.
func (f *field) accepts(value string) bool {
	if f.e.TooLong(value) {
		return false
	}
	pattern := f.e.Attr("pattern")
	if pattern == "" {
		return true
	}
	// JavaScript's \s holds the full-width space. A pattern that RE2 lacks allows anything.
	re, err := regexp.Compile("^(?:" + codePoint.ReplaceAllString(pattern, `\x{$1}`) + ")$")
	return err != nil || re.MatchString(value) || strings.Contains(pattern, `\s`) && re.MatchString(strings.ReplaceAll(value, "　", " "))
}

var codePoint = regexp.MustCompile(`\\u([0-9A-Fa-f]{4})`)
