// Package filler writes neutral text of the same length, script and shape as a site's.
package filler

import (
	"hash/crc32"
	"math"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const latin = "a e o ad at et in ut id ex do eu non sed est qui sit sum nec vel mus amet elit enim quis nisi duis aute sint esse anim nunc diam " +
	"lorem ipsum dolor magna minim velit nulla culpa irure morbi felis massa tempor labore dolore veniam cillum fugiat mollit mauris tellus mattis " +
	"eiusmod nostrud ullamco laboris aliquip commodo officia laborum vivamus aliquam pariatur occaecat proident deserunt maecenas pulvinar sagittis " +
	"consequat voluptate excepteur cupidatat fermentum tristique facilisis adipiscing incididunt vestibulum sollicitum consectetur ullamcorper condimentum " +
	"mo am hac cum nam quam unum modo summa omnem domum commoda quodam nonummy accumsan numquam quamquam elementum consumam commodum argumentum monumenta " +
	"exercitation pellentesque sollicitudin reprehenderit"

var wordsByLength = sync.OnceValue(func() map[int][]string {
	words := map[int][]string{}
	for word := range strings.FieldsSeq(latin) {
		words[len(word)] = append(words[len(word)], word)
	}
	return words
})

// samples are repeated for the scripts that are not written with Latin words.
var samples = []struct {
	scripts []*unicode.RangeTable
	text    []rune
}{
	{[]*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, {R16: []unicode.Range16{{Lo: 'ー', Hi: 'ー', Stride: 1}, {Lo: 'Ａ', Hi: 'ｚ', Stride: 1}}}}, []rune("ここに見本の文章が入ります")},
	{[]*unicode.RangeTable{unicode.Hangul}, []rune("여기에예시문장이들어갑니다")},
	{[]*unicode.RangeTable{unicode.Cyrillic}, []rune("примертекста")},
	{[]*unicode.RangeTable{unicode.Greek}, []rune("δειγμακειμενου")},
	{[]*unicode.RangeTable{unicode.Arabic}, []rune("نصتجريبي")},
	{[]*unicode.RangeTable{unicode.Hebrew}, []rune("טקסטלדוגמה")},
	{[]*unicode.RangeTable{unicode.Thai}, []rune("ขอความทดสอบ")},
	{[]*unicode.RangeTable{unicode.Devanagari}, []rune("नमनपठ")},
}

// For returns filler for a text. Spaces and punctuation stay, so lines break about where they did.
func For(text string) string {
	runes := []rune(ForFigures(text))
	written, owed := 0, 0.0 // owed is the width that the words so far have fallen short by
	for i := 0; i < len(runes); i++ {
		if !unicode.IsLetter(runes[i]) {
			continue
		}
		if sample := sampleFor(runes[i]); sample != nil {
			runes[i], written = inCaseOf(runes[i], sample[written%len(sample)]), written+1
			continue
		}
		end := i
		for end < len(runes) && unicode.IsLetter(runes[end]) && sampleFor(runes[end]) == nil {
			end++
		}
		word := strings.ToLower(string(runes[i:end]))
		like := likeWord(word, end-i, breadth(word)+owed)
		owed += breadth(word) - breadth(like)
		for k, r := range like {
			runes[i+k] = inCaseOf(runes[i+k], r)
		}
		i = end - 1
	}
	return string(runes)
}

// ForFigures replaces the digits of a text, and leaves its words. Figures that differed mostly still do.
func ForFigures(text string) string {
	replaced := []rune(otherDigits(text))
	for _, at := range date.FindAllStringSubmatchIndex(text, -1) {
		for part, sample := range sampleDate {
			from, to := at[2*part+2], at[2*part+3]
			copy(replaced[utf8.RuneCountInString(text[:from]):], []rune(sample[len(sample)-(to-from):]))
		}
	}
	return string(replaced)
}

// A date stays one that the calendar has.
var (
	date       = regexp.MustCompile(`\b(\d{4})[-./年](\d\d?)[-./月](\d\d?)\b`)
	sampleDate = []string{"2000", "04", "01"}
)

func otherDigits(text string) string {
	var place rune
	return strings.Map(func(r rune) rune {
		zero := '0'
		if r >= '０' && r <= '９' {
			zero = '０'
		} else if r < '0' || r > '9' {
			return r
		}
		place++
		if r == zero {
			return zero + 1 + place%9
		}
		return zero + 1 + (r-zero+place%8)%9
	}, text)
}

func sampleFor(r rune) []rune {
	for i := 0; r > unicode.MaxLatin1 && i < len(samples); i++ {
		if unicode.In(r, samples[i].scripts...) {
			return samples[i].text
		}
	}
	return nil
}

func inCaseOf(model, r rune) rune {
	if unicode.IsUpper(model) {
		return unicode.ToUpper(r)
	}
	return r
}

// likeWord returns another word of that many letters, and of about the wanted width.
func likeWord(word string, length int, wanted float64) string {
	best, off := strings.Repeat("loremipsum", length/10+1)[:length], math.MaxFloat64
	for _, candidate := range wordsByLength()[length] {
		whim := float64(crc32.ChecksumIEEE([]byte(word+candidate))%100) / 400 // varies the choice among near ones
		if by := math.Abs(breadth(candidate)-wanted) + whim; by < off && candidate != word {
			best, off = candidate, by
		}
	}
	return best
}

// breadth is roughly a word's width, in ems.
func breadth(word string) (ems float64) {
	for _, r := range word {
		switch {
		case strings.ContainsRune("ijl", r):
			ems += 0.24
		case strings.ContainsRune("frt", r):
			ems += 0.33
		case strings.ContainsRune("mw", r):
			ems += 0.82
		case strings.ContainsRune("cksvxyz", r):
			ems += 0.5
		default:
			ems += 0.57
		}
	}
	return ems
}
