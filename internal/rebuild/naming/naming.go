// Package naming makes the names of a generated project from the words that a site's author used.
package naming

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
)

var wordPattern = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)

// acronymEnd matches the "QPa" of "FAQPage".
var acronymEnd = regexp.MustCompile(`([A-Z]{2})([A-Z][a-z]{2})`)

// Words splits an identifier or a phrase into lower-case words of ASCII letters.
func Words(text string) []string {
	words := wordPattern.FindAllString(acronymEnd.ReplaceAllString(withoutAccents(text), "$1 $2"), 12)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

func withoutAccents(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f { // the combining accents
			return -1
		}
		return r
	}, norm.NFD.String(text))
}

// Kebab writes words as a class, a token or a file's name.
func Kebab(words string) string { return strings.Join(strings.Fields(words), "-") }

// Pascal writes words as a component's name.
func Pascal(words string) (name string) {
	for word := range strings.FieldsSeq(words) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

// Camel writes words as a variable's name.
func Camel(words string) string {
	first, rest, _ := strings.Cut(strings.TrimSpace(words), " ")
	return first + Pascal(rest)
}

// Join puts phrases together without saying a word twice.
func Join(phrases ...string) string {
	var words []string
	all := strings.Fields(strings.Join(phrases, " "))
	for i, word := range all {
		if !slices.Contains(all[i+1:], word) && !slices.Contains(all[i+1:], word+"s") {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

var grammar = strings.Fields("a an the of for to in on at by and or with from is are be we our us your you my it its i that this these do does can will just all " +
	"what who why how get gets more most here now into out up has have been not no yes so as if " +
	"le la les un une des du de et en au aux pour chez el los las del der die das und " + "other extra further another")

// OfText names a thing by its heading or its label, or gives "". With onlyCommon, a word that may be someone's data gives no name.
func OfText(text string, onlyCommon bool) string {
	const most, sentence = 3, 6
	isForeign := func(r rune) bool { return r > 0x7f && r != '’' && (r < 0x2000 || r > 0x2bff) && r < 0x1f000 }
	if strings.ContainsFunc(text, isForeign) {
		if english := lexicon.English(text); english != "" || onlyCommon || strings.ContainsFunc(withoutAccents(text), isForeign) {
			return english
		}
	}
	all := Words(strings.ToLower(text))
	words := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return len(word) < 2 || slices.Contains(grammar, word) })
	isCommon := !slices.ContainsFunc(words, func(word string) bool { return !lexicon.IsInterfaceWord(word) })
	if len(all) > sentence || len(words) > most || (onlyCommon && !isCommon) {
		return ""
	}
	return strings.Join(words, " ")
}
