package shape

import (
	"slices"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
)

// IsCommon reports whether text is made only of common words, as "In progress" and due_date are, and so is nobody's data.
func IsCommon(text string) bool {
	words := naming.Words(text)
	isWhole := strings.Join(words, "") == naming.Fold(text) // Words stops after a dozen
	return words != nil && isWhole && !slices.ContainsFunc(words, isUncommon)
}

// isUncommon lets a letter or a number pass, as in "plan B" and line_2.
func isUncommon(word string) bool {
	return len(strings.TrimRight(word, "0123456789")) > 1 && !lexicon.IsCommon(word)
}

// ReadsAsField reports whether a programmer is likely to have chosen a key: it has a common word, or is as short as x or lg.
func ReadsAsField(key string) bool {
	const abbreviation = 2
	if hasSpace(key) {
		return IsCommon(key)
	}
	return len(key) <= abbreviation || slices.ContainsFunc(naming.Words(key), func(word string) bool {
		return len(word) > 1 && lexicon.IsCommon(word)
	})
}

func hasSpace(text string) bool { return strings.ContainsFunc(text, unicode.IsSpace) }
