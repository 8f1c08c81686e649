package lexicon

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// The lists hold the words that programs name their fields, resources and states with. They hold no names of people or places.
var (
	//go:embed common.txt
	commonEnglish string
	//go:embed common_ja.txt
	commonJapanese string
)

var common = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(commonEnglish + commonJapanese) {
		set[word] = true
	}
	return set
})

// endings are those of inflected words, each with what the plain word has in its place.
var endings = [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"ied", "y"}, {"ed", ""}, {"ed", "e"}, {"ing", ""}, {"ing", "e"}, {"ly", ""}, {"ally", ""}}

// IsCommon reports whether a word in lower case is one that any program might use, such as
// "shipped" or 対応中, and so is nobody's data. A number at its end does not count.
func IsCommon(word string) bool {
	if word = strings.TrimRight(word, "0123456789"); common()[word] {
		return true
	}
	if utf8.RuneCountInString(word) < len(word) {
		return isCompound(word)
	}
	for _, ending := range endings {
		stem, found := strings.CutSuffix(word, ending[0])
		const shortestStem = 2
		if !found || len(stem) < shortestStem {
			continue
		}
		last := len(stem) - 1
		if isDoubled := stem[last] == stem[last-1]; common()[stem+ending[1]] || isDoubled && common()[stem[:last]] {
			return true
		}
	}
	return false
}

// isCompound reports whether common words, one after another, make up a word of a language that has no spaces.
func isCompound(word string) bool {
	const longest = 60
	if len(word) > longest {
		return false
	}
	ends := make([]bool, len(word)+1)
	ends[0] = true
	for start := range word {
		for end := start + 1; ends[start] && end <= len(word); end++ {
			ends[end] = ends[end] || common()[word[start:end]]
		}
	}
	return ends[len(word)]
}

// IsPageSize reports whether an argument of a query, such as first: 20, says how many records to give.
func IsPageSize(name, number string) bool {
	const mostDigits = 4
	sizes := []string{"first", "last", "limit", "take", "top", "size", "count", "page", "pagesize", "perpage", "page_size", "per_page"}
	return len(number) <= mostDigits && slices.Contains(sizes, strings.ToLower(name))
}
