// Package vocab holds the words of contact forms, in Japanese and English, and
// finds them in text. The words themselves are in the text files beside it.
package vocab

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

var (
	//go:embed words.txt
	wordsFile string
	//go:embed patterns.txt
	patternsFile string
	//go:embed spellings.txt
	spellingsFile string
)

// Lexicon names a section of words.txt.
type Lexicon string

// The lexicons.
const (
	Fields    Lexicon = "fields"    // what a label or an attribute says that a box is for
	Buttons   Lexicon = "buttons"   // what a button does
	Choices   Lexicon = "choices"   // what ticking a box means
	Topics    Lexicon = "topics"    // what an inquiry is about
	Places    Lexicon = "places"    // the prefectures, each with its romaji
	Cities    Lexicon = "cities"    // the designated cities, by prefecture
	States    Lexicon = "states"    // the United States, by abbreviation
	Countries Lexicon = "countries" // those whose addresses are understood
	Surnames  Lexicon = "surnames"  // common Japanese ones, by reading
)

// Filler is the concept of words that carry no meaning of their own.
const Filler = "filler"

type term struct {
	text, concept string
	alone         bool // it must not touch other letters
	codeOnly      bool // it counts in names and ids, not in what a visitor reads
}

var lexicons = sync.OnceValue(func() map[Lexicon]map[rune][]term {
	all := map[Lexicon]map[rune][]term{}
	var section map[rune][]term
	for key, value := range entries(wordsFile) {
		if name, ok := strings.CutPrefix(key, "["); ok {
			section = map[rune][]term{}
			all[Lexicon(strings.TrimSuffix(name, "]"))] = section
			continue
		}
		for word := range strings.SplitSeq(value, ",") {
			t := term{concept: key}
			word, t.codeOnly = strings.CutPrefix(strings.TrimSpace(word), "$")
			word, t.alone = strings.CutPrefix(word, "=")
			t.text = Fold(word)
			first, _ := utf8.DecodeRuneInString(t.text)
			section[first] = append(section[first], t)
		}
	}
	for _, section := range all {
		for _, terms := range section {
			slices.SortStableFunc(terms, func(a, b term) int { return len(b.text) - len(a.text) })
		}
	}
	return all
})

func entries(file string) func(yield func(key, value string) bool) {
	return func(yield func(key, value string) bool) {
		for line := range strings.Lines(file) {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			key, value, _ := strings.Cut(line, ": ")
			if !yield(key, value) {
				return
			}
		}
	}
}

// Hit is one word found in folded text.
type Hit struct {
	Concept    string
	Start, End int
}

// Hits are in the order of the text, and do not overlap.
type Hits []Hit

// Has reports whether one of the concepts was found.
func (h Hits) Has(concepts ...string) bool {
	return slices.ContainsFunc(h, func(hit Hit) bool { return slices.Contains(concepts, hit.Concept) })
}

// Rest returns the stretches of letters in folded that no hit covers.
func (h Hits) Rest(folded string) []string {
	var rest []string
	from := 0
	for _, hit := range slices.Concat(h, Hits{{Start: len(folded)}}) {
		rest = append(rest, strings.FieldsFunc(folded[from:hit.Start], func(r rune) bool { return !unicode.IsLetter(r) })...)
		from = hit.End
	}
	return rest
}

// Scan finds the lexicon's words in folded text, the longest first.
func (l Lexicon) Scan(folded string) Hits { return l.scan(folded, false) }

// ScanCode is Scan for the result of Words, where a long word may be run
// together with others, as in "yourcompanyname".
func (l Lexicon) ScanCode(words string) Hits { return l.scan(words, true) }

// Has folds text and reports whether it holds one of the concepts.
func (l Lexicon) Has(text string, concepts ...string) bool {
	return l.Scan(Fold(text)).Has(concepts...)
}

func (l Lexicon) scan(s string, code bool) Hits {
	section := lexicons()[l]
	var hits Hits
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		follows := len(hits) > 0 && hits[len(hits)-1].End == at
		for _, t := range section[r] {
			if (code || !t.codeOnly) && strings.HasPrefix(s[at:], t.text) && t.fits(s, at, follows, code, section) {
				size = len(t.text)
				hits = append(hits, Hit{t.concept, at, at + size})
				break
			}
		}
		at += size
	}
	return hits
}

// runTogether is the length from which a word is safe to find inside another.
const runTogether = 5

func (t term) fits(s string, at int, follows, code bool, section map[rune][]term) bool {
	rest := s[at+len(t.text):]
	before, _ := utf8.DecodeLastRuneInString(s[:at])
	after, _ := utf8.DecodeRuneInString(rest)
	precedes := func() bool {
		return slices.ContainsFunc(section[after], func(next term) bool { return len(next.text) > 3 && strings.HasPrefix(rest, next.text) })
	}
	switch {
	case latin(rune(t.text[0])):
		if !code || t.alone {
			return !latin(before) && !latin(after)
		}
		return len(t.text) >= runTogether || (!latin(before) || follows) && (!latin(after) || len(t.text) > 2 && precedes())
	case t.alone:
		return (!unicode.IsLetter(before) || follows) && !unicode.IsDigit(before) && (!unicode.IsLetter(after) || precedes())
	}
	return true
}

func latin(r rune) bool { return 'a' <= r && r <= 'z' }

// Patterns are compiled on first use: most runs need few of them.
var patterns = sync.OnceValue(func() map[string]func() *regexp.Regexp {
	sources := map[string][]string{}
	for name, source := range entries(patternsFile) {
		sources[name] = append(sources[name], source)
	}
	all := map[string]func() *regexp.Regexp{}
	for name, alternatives := range sources {
		all[name] = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(strings.Join(alternatives, "|")) })
	}
	return all
})

// Pattern returns the named expression of patterns.txt.
func Pattern(name string) *regexp.Regexp { return patterns()[name]() }

// Value returns the word that an entry of patterns.txt spells out, for a form that asks for it.
func Value(name string) string { return Pattern(name).String() }

// Without returns text without what the named expression matches.
func Without(name, text string) string { return Pattern(name).ReplaceAllString(text, "") }

// Mentions is Match for an expression that only lists words. It is quick enough for every text of a page.
func Mentions(name, text string) bool {
	for word := range strings.SplitSeq(Value(name), "|") {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// Match reports whether the named expression matches folded text.
func Match(name, folded string) bool { return folded != "" && Pattern(name).MatchString(folded) }

// Sole returns the concept that text names and no more, such as 東京都 for "東京"
// or "Tokyo", or "".
func (l Lexicon) Sole(text string) string {
	folded := Fold(text)
	hits := l.Scan(folded)
	if len(hits) == 0 || len(hits.Rest(folded)) > 0 {
		return ""
	}
	hits = slices.DeleteFunc(hits, func(h Hit) bool { return h.Concept == Filler })
	if len(hits) == 0 || slices.ContainsFunc(hits, func(h Hit) bool { return h.Concept != hits[0].Concept }) {
		return ""
	}
	return hits[0].Concept
}
