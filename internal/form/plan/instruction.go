package plan

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// instructed returns the clauses of the page's instructions that hold for the field, folded.
func (f *field) instructed() (holding []string) {
	for _, sentence := range f.e.Around().Instructions {
		for _, clause := range vocab.Pattern("instruction-clause").FindAllString(vocab.Fold(sentence), -1) {
			if f.isMeantBy(clause) {
				holding = append(holding, clause)
			}
		}
	}
	return holding
}

// isMeantBy reports whether a clause names the field, or speaks of all.
func (f *field) isMeantBy(clause string) bool {
	subject := ""
	if m := vocab.Pattern("instruction-subject").FindStringSubmatch(clause); m != nil {
		subject = m[1]
	}
	var named []kind
	for _, hit := range telling(vocab.Fields.Scan(vocab.Without("form-word", subject))) {
		if k := kindOf(vocab.Hits{hit}, ""); k != kindNone {
			named = append(named, k)
		}
	}
	aboutKana := vocab.Fields.Has(clause, "kana") && !vocab.Match("letters-word", clause)
	switch {
	case aboutKana, vocab.Match("except", subject):
		return false
	case len(named) > 0:
		return f.kind != kindOther && slices.Contains(named, f.kind)
	}
	return subject == "" || vocab.Match("letters-word", subject) || vocab.Match("all-word", subject)
}

// pageDemand returns the width that the page asks of the field's letters and digits, if its own hints ask for none.
func (f *field) pageDemand() demand {
	if demandIn(f.hints) != anyWidth {
		return anyWidth
	}
	for _, clause := range f.instructed() {
		// 全角で入力 alone speaks of text. A number is full-width only where it is meant by name.
		meantNumber := vocab.Match("letters-word", clause) || vocab.Fields.Has(clause, "phone", "fax", "postal")
		if width := demandIn(clause); width == halfWidth || (width == fullWidth && (meantNumber || !f.kind.isNumber())) {
			return width
		}
	}
	return anyWidth
}

// hyphenHints returns what says whether a number has hyphens: the field's own hints, or else the page.
func (f *field) hyphenHints(ownSample bool) string {
	if ownSample || vocab.Match("no-hyphen", f.hints) || vocab.Match("hyphen", f.hints) {
		return f.hints
	}
	return strings.Join(append(f.instructed(), f.hints), " | ")
}
