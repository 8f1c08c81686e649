package plan

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// fallbacks are the topics of an option that takes any message, the best first.
var fallbacks = []string{"other", "general", "plain"}

func topicsOf(folded string) vocab.Hits {
	return slices.DeleteFunc(vocab.Topics.Scan(folded), func(h vocab.Hit) bool {
		return h.Concept == vocab.Filler || slices.Contains(fallbacks, h.Concept)
	})
}

// ownWords returns the words of an option that the vocabulary does not know.
// Hiragana parts them, since it mostly spells particles and endings.
func ownWords(folded string) (words []string) {
	for _, stretch := range vocab.Topics.Scan(folded).Rest(folded) {
		for word := range strings.FieldsFuncSeq(stretch, func(r rune) bool { return unicode.Is(unicode.Hiragana, r) }) {
			words = append(words, vocab.Pattern("script-run").FindAllString(word, -1)...)
		}
	}
	return words
}

// fit scores an option against a folded text.
func fit(option, text string, said vocab.Hits) int {
	score, seen := 0, map[string]bool{}
	narrower := false // the option has a topic or a word that the text lacks
	for _, topic := range topicsOf(option) {
		worth := 0
		for _, hit := range said {
			if hit.Concept != topic.Concept {
				continue
			}
			if worth = max(worth+1, 8); text[hit.Start:hit.End] == option[topic.Start:topic.End] {
				worth++
			}
		}
		// Nearly every message mentions a product or a service.
		if worth = min(worth, 12); topic.Concept == "product" {
			worth /= 2
		}
		narrower = narrower || (worth == 0 && !vocab.Match("listing", option))
		if !seen[topic.Concept] && worth > 0 {
			score, seen[topic.Concept] = score+worth, true
		}
	}
	for _, word := range ownWords(option) {
		if strings.Contains(text, word) {
			score += 5 + min(utf8.RuneCountInString(word), 5)
		} else {
			narrower = true
		}
	}
	switch {
	case narrower && score <= 6: // it shares no more than the word for a product
		return 0
	case narrower:
		return score - 2
	}
	return score
}

// bestTopic returns the option that fits the message, else その他 or its like, else "".
func bestTopic(options []string, subject, message string) string {
	subject, message = vocab.Fold(subject), vocab.Fold(message)
	ofSubject, ofMessage := topicsOf(subject), topicsOf(message)
	best, top, tied := "", 0, false
	for _, option := range options {
		folded := vocab.Fold(option)
		switch score := fit(folded, subject, ofSubject) + fit(folded, message, ofMessage); {
		case score > top:
			best, top, tied = option, score, false
		case score == top:
			tied = true
		}
	}
	// Of 製品A and 製品B, the message names neither.
	if top > 0 && (!tied || len(ownWords(vocab.Fold(best))) == 0) {
		return best
	}
	topics := fallbacks
	if slices.Concat(ofSubject, ofMessage).Has("estimate", "brochure", "trial", "order") {
		topics = slices.Concat([]string{"sales"}, topics) // a buyer's questions go to Sales
	}
	for _, topic := range topics {
		for _, option := range slices.Backward(options) {
			folded := vocab.Fold(option)
			if vocab.Topics.Scan(folded).Has(topic) && (topic != "plain" || len(topicsOf(folded))+len(ownWords(folded)) == 0) {
				return option
			}
		}
	}
	return ""
}
