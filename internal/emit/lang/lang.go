// Package lang picks the words, and the forms of numbers, for a reader of English or Japanese.
package lang

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Lang is a language that documents are written in.
type Lang string

// The languages.
const (
	English  Lang = "en"
	Japanese Lang = "ja"
)

// Parse reads a language as a flag or a locale spells it: ja, JA, ja-JP, ja_JP.UTF-8.
func Parse(name string) (Lang, bool) {
	name = strings.ToLower(strings.TrimSpace(name))
	if end := strings.IndexAny(name, "-_.@:"); end >= 0 {
		name = name[:end]
	}
	l := Lang(name)
	return l, l == English || l == Japanese
}

// FromLocale is the language of the first locale variable that is set, as in POSIX.
func FromLocale(getenv func(string) string) Lang {
	for _, variable := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if locale := getenv(variable); locale != "" {
			if l, ok := Parse(locale); ok {
				return l
			}
			break
		}
	}
	return English
}

// T picks one of two texts. Both stand at the call, so neither can be forgotten.
func (l Lang) T(en, ja string) string { return blueprint.In(string(l), en, ja) }

// F picks one of two formats and fills it in.
func (l Lang) F(en, ja string, args ...any) string { return fmt.Sprintf(l.T(en, ja), args...) }

// Each picks one of two lists that are written with | between their items.
func (l Lang) Each(en, ja string) []string { return strings.Split(l.T(en, ja), "|") }

// List joins items as in a sentence.
func (l Lang) List(items []string) string { return strings.Join(items, l.T(", ", "、")) }

// Count is n with its noun. The English plural is the noun and an s, or ies for a y.
func (l Lang) Count(n int, noun, ja string) string {
	if stem, ok := strings.CutSuffix(noun, "y"); n != 1 && ok {
		noun = stem + "ies"
	} else if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + l.T(noun, ja)
}

// Duration rounds d for reading.
func (l Lang) Duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return l.F("%d ms", "%d ミリ秒", d.Milliseconds())
	case d < 2*time.Minute:
		return l.F("%.3g s", "%.3g 秒", d.Round(100*time.Millisecond).Seconds())
	}
	return l.F("%.0f min", "%.0f 分", d.Minutes())
}

// Number groups the digits of n.
func Number(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// Bytes rounds a size for reading.
func Bytes(n int64) string {
	switch {
	case n < 1<<10:
		return fmt.Sprintf("%d B", n)
	case n < 1<<20:
		return fmt.Sprintf("%.0f KiB", float64(n)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
}

//go:embed terms.txt
var termTable string

var terms = sync.OnceValue(func() map[string][2]string {
	all := map[string][2]string{}
	for line := range strings.Lines(termTable) {
		if cells := strings.Split(strings.TrimSpace(line), " | "); len(cells) == 3 && line[0] != '#' {
			all[cells[0]] = [2]string{cells[1], cells[2]}
		}
	}
	return all
})

// Term is the readers' name for a value of an enum, or the value itself where it has none.
func (l Lang) Term(value string) string {
	if names, ok := terms()[value]; ok {
		return l.T(names[0], names[1])
	}
	return value
}

// Terms lists the names of values.
func (l Lang) Terms(values []string) string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = l.Term(value)
	}
	return l.List(names)
}
