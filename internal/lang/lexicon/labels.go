package lexicon

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"
)

//go:embed labels.txt
var labelText string

// labels gives each word of labels.txt its English name, or "".
var labels = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for line := range strings.Lines(labelText) {
		name, words, named := strings.Cut(line, ": ")
		if !named {
			name, words = "", line
		}
		for word := range strings.FieldsSeq(words + " " + name) {
			if !strings.HasPrefix(line, "#") && names[word] == "" {
				names[word] = name
			}
		}
	}
	return names
})

// LabelWords splits a text into words in lower case, without figures and punctuation.
func LabelWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) && r != '\'' })
}

// IsInterfaceWord reports whether a word in lower case is one that any site's menus, buttons or forms might use.
func IsInterfaceWord(word string) bool {
	known := func(word string) bool {
		_, listed := labels()[word]
		return listed || common()[word]
	}
	if known(word) || IsCommon(word) {
		return true
	}
	// Japanese and Chinese put no spaces between words.
	const longest = 90
	if len(word) > longest || !strings.ContainsFunc(word, func(r rune) bool { return r >= 0x3000 }) {
		return false
	}
	ends := map[int]bool{0: true}
	for start := range word {
		for end := start + 1; ends[start] && end <= len(word); end++ {
			ends[end] = ends[end] || known(word[start:end])
		}
	}
	return ends[len(word)]
}

// English returns the English name of the longest glossary entry in a label, or "": 会社概要 is "about".
func English(label string) (name string) {
	best := ""
	for _, word := range LabelWords(label) {
		for entry, english := range labels() {
			isIn := word == entry || (entry[0] >= 0xe3 && strings.Contains(word, entry))
			if english != "" && isIn && (len(entry) > len(best) || (len(entry) == len(best) && entry < best)) {
				best, name = entry, english
			}
		}
	}
	return name
}
