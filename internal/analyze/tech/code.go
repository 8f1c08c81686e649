package tech

import (
	"iter"
	"strings"
	"sync"
)

// maxUnknownBanners bounds the banners of one file that no rule knows.
const maxUnknownBanners = 10

// code reads a script or a stylesheet.
func (c *collector) code(kind Kind, text string) {
	isProse := noProse
	if kind == Script {
		script := sync.OnceValue(func() *prose { return newProse(text) })
		isProse = func(at int) bool { return script().holds(at) }
	}
	for m := range rules().indexes[kind].matches(text, isProse) {
		if !c.used[m.pattern] {
			c.used[m.pattern] = true
			c.add(Signal{Kind: kind, Value: strings.Clone(m.text)})
		}
	}
	unknown := 0
	for at, comment := range banners(text) {
		if isProse(at) {
			continue
		}
		s := Signal{Kind: Banner, Value: bannerText(comment)}
		if !c.offer(s) && unknown < maxUnknownBanners && hasRelease(s.Value) {
			c.add(s)
			unknown++
		}
	}
}

// banners yields the comment that opens a file and those that minifiers preserve, each with its offset.
func banners(file string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		text := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(file, "\uFEFF"), `@charset "UTF-8";`), " \t\r\n")
		if strings.HasPrefix(text, "//") {
			if line, _, _ := strings.Cut(text, "\n"); !yield(len(file)-len(text), line) {
				return
			}
		}
		for first := true; ; first = false {
			before, rest, ok := strings.Cut(text, "/*")
			if !ok {
				return
			}
			// "/*" may stand in a string, so the search goes on from here, not from the next "*/".
			text = rest
			if rest == "" || !strings.ContainsAny(rest[:1], "!* \r\n") {
				continue
			}
			comment, _, _ := strings.Cut(rest[:min(len(rest), 4*maxValue)], "*/")
			preserved := rest[0] == '!' || strings.Contains(comment, "@license") || strings.Contains(comment, "@preserve")
			if (preserved || first && before == "") && !yield(len(file)-len(rest)-len("/*"), comment) {
				return
			}
		}
	}
}

// bannerText strips a comment of its ornaments.
func bannerText(comment string) string {
	var words []string
	for word := range strings.FieldsSeq(comment[:min(len(comment), 4*maxValue)]) {
		if strings.Trim(word, "/*!=") != "" && word != "@license" && word != "@preserve" {
			words = append(words, word)
		}
	}
	return oneLine(strings.TrimLeft(strings.Join(words, " "), "/*!"))
}

// hasRelease reports whether a number such as 1.2.3 is among the first words.
func hasRelease(text string) bool {
	words := strings.Fields(text)
	for _, word := range words[:min(len(words), 8)] {
		number := strings.Trim(word, "v(),")
		if strings.Count(number, ".") == 2 && len(number) >= len("1.2.3") && strings.Trim(number, "0123456789.") == "" {
			return true
		}
	}
	return false
}
