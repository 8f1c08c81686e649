package locate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
)

// naming is a name to look for: all of it, or a part in any letter case.
type naming struct {
	text  string
	exact bool
}

var (
	// Icon fonts draw their pictures with characters of the private use areas.
	glyphs = regexp.MustCompile(`\s*[\p{Co}\p{Cf}]+\s*`)
	// A count or an id at either end, as in "Issues 3", "Inbox (12)" and "#7 Broken".
	count = regexp.MustCompile(`^[(#]?\d[\d,.]*[)+]?\s+|\s+[(#]?\d[\d,.]*[)+]?$|[(（#]\d+[)）]?$`)
	// What time alone changes.
	passing = regexp.MustCompile(`(?i)\bago\b|\b(just now|today|yesterday)\b|\d:\d\d|\d{4}[-/年]\d|\d, \d{4}|[秒分間日月年]前`)
	opaque  = regexp.MustCompile(`\d{4}|\b[0-9a-f]*(\d[a-f]|[a-f]\d)[0-9a-f]{5,}\b`)
	letters = regexp.MustCompile(`\pL`)
)

// longName is the length from which a name is a record's text, of which a part is enough.
const longName = 60

// Plain is a name without the glyphs of its icons.
func Plain(name string) string { return strings.TrimSpace(glyphs.ReplaceAllString(name, " ")) }

// Lasts reports whether a text would read the same on another day and another instance.
func Lasts(text string) bool {
	return letters.MatchString(text) && !passing.MatchString(text) && !opaque.MatchString(text)
}

// numberOrID matches a number, with the Latin letters that may make an id of it.
var numberOrID = regexp.MustCompile(`[A-Za-z]*\d[A-Za-z\d]*`)

// Stem is the longest part of a text that has no number or id in it.
func Stem(text string) string {
	return strings.Trim(longest(numberOrID.Split(text, -1)), " -–—|:·#().,")
}

func longest(texts []string) string {
	return slices.MaxFunc(append(texts, ""), func(a, b string) int { return cmp.Compare(len(a), len(b)) })
}

func (f *Finder) stampIn(text string) string {
	// The latest record is the innermost one.
	for _, stamp := range slices.Backward(f.stamps) {
		if strings.Contains(text, stamp) {
			return stamp
		}
	}
	return ""
}

// namings returns what of a control's name will last, best first.
func (f *Finder) namings(c *operate.Control) (all []naming) {
	if stamp := f.stampIn(c.Name); stamp != "" {
		// The rest of the record's text changes when it is edited.
		word := regexp.MustCompile(`(recon-?)?` + stamp).FindString(c.Name)
		return []naming{{word, false}, {c.Name, true}}
	}
	stem := count.ReplaceAllString(longest(glyphs.Split(c.Name, -1)), "")
	if Lasts(stem) && utf8.RuneCountInString(stem) <= longName {
		return []naming{{stem, stem == c.Name}}
	}
	for _, part := range c.Parts {
		if Lasts(part) && Plain(part) == part && strings.Contains(c.Name, part) && !unicode.IsDigit(rune(part[0])) {
			all = append(all, naming{part, false})
		}
	}
	return all
}
