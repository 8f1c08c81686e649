package tech

import (
	"iter"
	"strings"
)

const (
	// gramSize is the length of the shortest literal that a pattern may have.
	gramSize = 4
	// reach is how far from its literal a match may extend, in bytes.
	reach = 300
	// maxTries bounds the regexp runs for one pattern in one text.
	maxTries = 200
)

// index finds all patterns of one kind in a single pass over a text, by the
// first bytes of their literals.
type index struct {
	occupied [1 << 16 / 64]uint64
	buckets  map[uint16][]*pattern
}

func gram(s string) uint16 {
	_ = s[3]
	word := uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
	return uint16(word * 2654435761 >> 16)
}

func (x *index) add(p *pattern) {
	g := gram(p.literal)
	x.occupied[g/64] |= 1 << (g % 64)
	x.buckets[g] = append(x.buckets[g], p)
}

// match is a pattern's first occurrence in a text.
type match struct {
	pattern       *pattern
	text, version string
	start         int
}

// matches passes over a match that starts at an offset for which isProse is true.
func (x *index) matches(text string, isProse func(at int) bool) iter.Seq[match] {
	return func(yield func(match) bool) {
		tries := map[*pattern]int{}
		for at := x.candidate(text, 0); at >= 0; at = x.candidate(text, at+1) {
			for _, p := range x.buckets[gram(text[at:])] {
				if !strings.HasPrefix(text[at:], p.literal) || tries[p] >= maxTries {
					continue
				}
				tries[p]++
				if m, ok := p.around(text, at); ok && !isProse(m.start) {
					tries[p] = maxTries
					if !yield(m) {
						return
					}
				}
			}
		}
	}
}

// candidate returns the next offset at which a literal may start, or -1.
func (x *index) candidate(text string, from int) int {
	for at := from; at+gramSize <= len(text); at++ {
		if g := gram(text[at:]); x.occupied[g/64]&(1<<(g%64)) != 0 {
			return at
		}
	}
	return -1
}

// around matches p near the offset at which its literal stands.
func (p *pattern) around(text string, at int) (match, bool) {
	from := 0
	if p.kind.isCode() {
		from = max(0, at-reach)
		text = text[from:min(len(text), at+len(p.literal)+reach)]
	}
	groups := p.regexp().FindStringSubmatchIndex(text)
	if groups == nil {
		return match{}, false
	}
	m := match{pattern: p, text: text[groups[0]:groups[1]], start: from + groups[0]}
	if len(groups) > 2 && groups[2] >= 0 {
		m.version = text[groups[2]:groups[3]]
	}
	return m, true
}

func noProse(int) bool { return false }
