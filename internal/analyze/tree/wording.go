package tree

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
)

// Place is where a text stands, as far as that tells whether it is someone's data.
type Place int

// The places.
const (
	InProse   Place = iota // a paragraph, a heading or anything else
	InControl              // a button, a link, a field's label or a column's head
	InRecord               // one of several like rows, where it differs from row to row
)

// Wording tells a site's interface from its owner's and its users' words. A text is
// data unless it is proven not to be.
type Wording struct {
	// InBundle reports whether a static script file holds the text as a literal. An inline script proves nothing.
	InBundle func(text string) bool
	// Owner is the site's name, which is never interface.
	Owner string
}

// IsInterface reports whether the letters of a text are nobody's data. Its figures may still be.
func (w Wording) IsInterface(text string, place Place) bool {
	const briefProse, briefLabel, longestLiteral = 3, 7, 40
	text = strings.TrimSpace(text)
	words := lexicon.LabelWords(text)
	switch {
	case len(words) == 0:
		return true
	case place == InRecord, strings.Contains(text, "@"), w.Owner != "" && strings.Contains(strings.ToLower(text), strings.ToLower(w.Owner)):
		return false
	case !slices.ContainsFunc(words, func(word string) bool { return !lexicon.IsInterfaceWord(word) }):
		return len(words) <= briefProse || (place == InControl && len(words) <= briefLabel)
	}
	return place == InControl && utf8.RuneCountInString(text) <= longestLiteral && w.InBundle != nil && w.InBundle(text)
}
