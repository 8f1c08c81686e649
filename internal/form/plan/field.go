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
	p.placeTitles()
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
	f.coded = vocab.Fields.ScanCode(vocab.Words(e.Name() + " " + e.Attr("id")))
	f.hints = vocab.Fold(strings.Join(hints, " | "))
	f.gatherSample(hints)
}

func (f *field) gatherSample(hints []string) {
	e := f.e
	shown := cmp.Or(e.Attr("placeholder"), e.TextCandidates.Placeholder)
	if e.IsList() && len(e.Options) > 0 && !e.Offers(string(e.Options[0])) {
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

// followsAt reports whether an @ stands between the box and the one before.
func (f *field) followsAt() bool {
	c := f.e.Around()
	return len(c.Before) > 0 && vocab.Fold(c.Before[0]) == "@" || f.previous != nil && vocab.Fold(f.previous.e.Around().After) == "@"
}

// numberPart reports whether the box is for a later part of a number.
func (f *field) numberPart() bool {
	return f.followsSeparator() || (f.e.MaxLength() > 0 && f.e.MaxLength() <= 5) || vocab.Match("number-part", f.own.text)
}

// followsSeparator reports whether a hyphen or its like stands right before the box.
func (f *field) followsSeparator() bool {
	before := f.e.Around().Before
	return len(before) > 0 && vocab.Match("separator", vocab.Fold(before[0]))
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
