package sample

import (
	"cmp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

// matching returns a short text that a pattern attribute accepts, or "". Given a stamp, it
// returns one that holds as much of the stamp as fits, within longest characters if that is not 0.
func matching(pattern, stamp string, longest int) string {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return ""
	}
	var plain speller
	if plain.write(tree); stamp == "" {
		return plain.String()
	}
	stamped := speller{stamp: stamp, room: cmp.Or(longest, longestValue) - utf8.RuneCountInString(plain.String())}
	if stamped.write(tree); stamped.stamp != "" {
		return "" // no part of the pattern can hold it
	}
	return stamped.String()
}

// speller writes the shortest text of a pattern, and puts the stamp into the first run of characters that can hold it.
type speller struct {
	strings.Builder
	// stamp is "" once it is written. room is how many characters it may add to the shortest text.
	stamp string
	room  int
}

func (s *speller) write(re *syntax.Regexp) {
	switch re.Op {
	case syntax.OpLiteral:
		s.WriteString(string(re.Rune))
	case syntax.OpCharClass:
		s.WriteRune(member(re.Rune))
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		s.WriteByte('a')
	case syntax.OpCapture, syntax.OpAlternate:
		s.write(re.Sub[0])
	case syntax.OpPlus, syntax.OpStar:
		s.repeat(re.Sub[0], 1, -1)
	case syntax.OpRepeat:
		s.repeat(re.Sub[0], re.Min, re.Max)
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			s.write(sub)
		}
	default: // an anchor, or a part that may be left out
	}
}

// repeat writes a part from least to most times; a most of -1 is no limit.
func (s *speller) repeat(part *syntax.Regexp, least, most int) {
	if most < 0 || most > least+s.room {
		most = least + s.room
	}
	mark := s.markFor(part, most)
	for range least - len(mark) {
		s.write(part)
	}
	s.WriteString(mark)
}

// markFor spells the stamp in at most so many characters of a class, or returns "".
func (s *speller) markFor(class *syntax.Regexp, most int) (mark string) {
	takes := func(text string) bool {
		anything := class.Op == syntax.OpAnyChar || class.Op == syntax.OpAnyCharNotNL
		return anything || (class.Op == syntax.OpCharClass && !strings.ContainsFunc(text, func(r rune) bool { return !holds(class.Rune, r) }))
	}
	for _, spelling := range []appmap.Spelling{appmap.Digits, appmap.LowerCase, appmap.UpperCase} {
		if s.stamp == "" || most < appmap.ShortestTail || !takes(string(spelling)) {
			continue
		}
		if mark, s.stamp = spelling.Tail(s.stamp, most), ""; takes(Term) && len(Term+mark) <= most {
			return Term + mark
		}
	}
	return mark
}

// holds reports whether a class, which is a list of ranges, has the character.
func holds(ranges []rune, r rune) bool {
	for pair := range slices.Chunk(ranges, 2) {
		if pair[0] <= r && r <= pair[1] {
			return true
		}
	}
	return false
}

// member picks a character from a class.
func member(ranges []rune) rune {
	for _, r := range "1aA" {
		if holds(ranges, r) {
			return r
		}
	}
	if len(ranges) == 0 {
		return 'a'
	}
	return ranges[len(ranges)-2]
}
