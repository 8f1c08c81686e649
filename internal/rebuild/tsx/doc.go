// Package tsx writes TypeScript, JSX and CSS values as Prettier would lay them
// out with its default options, so that formatting a new project changes nothing.
package tsx

import (
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

// lineWidth is Prettier's default.
const lineWidth = 80

// Doc is text with the places where it may break, after Wadler's "A prettier printer".
type Doc any

type (
	concat []Doc
	// line is a space or, if soft, nothing, unless its group breaks. A hard one always breaks.
	line     struct{ soft, hard bool }
	indented struct{ Doc }
	group    struct {
		Doc
		broken bool
	}
	ifBreak struct{ broken, flat Doc }
	// fill alternates contents and separators, and breaks only the separators that it must.
	fill []Doc
	// choice is its first form if that one's first line fits, and else its second.
	choice struct{ first, second Doc }
	// unlessCrowded follows a space, or goes on the next line if not even its beginning fits.
	unlessCrowded struct{ Doc }
)

var space, softline, hardline = line{}, line{soft: true}, line{hard: true}

func grouped(parts ...Doc) group { return group{concat(parts), breaks(concat(parts))} }

func indent(parts ...Doc) Doc { return indented{concat(parts)} }

func join(separator Doc, parts []Doc) (joined concat) {
	for i, part := range parts {
		if i > 0 {
			joined = append(joined, separator)
		}
		joined = append(joined, part)
	}
	return joined
}

// breaks reports whether d holds a forced break.
func breaks(d Doc) bool {
	switch d := d.(type) {
	case line:
		return d.hard
	case group:
		return d.broken
	case indented:
		return breaks(d.Doc)
	case choice:
		return breaks(d.first)
	case unlessCrowded:
		return breaks(d.Doc)
	case fill:
		return breaks(concat(d))
	case concat:
		for _, part := range d {
			if breaks(part) {
				return true
			}
		}
	}
	return false
}

type step struct {
	Doc
	depth int
	flat  bool
}

var columns = &runewidth.Condition{StrictEmojiNeutral: true}

func width(text string) int {
	for i := range len(text) {
		if text[i] >= 0x80 {
			return columns.StringWidth(text)
		}
	}
	return len(text)
}

// fits reports whether next, and the rest up to its first possible break, stay within room.
func fits(next step, rest []step, room int) bool {
	for todo := []step{next}; room >= 0; {
		if len(todo) == 0 {
			if len(rest) == 0 {
				return true
			}
			todo, rest = append(todo, rest[len(rest)-1]), rest[:len(rest)-1]
		}
		s := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		switch d := s.Doc.(type) {
		case string:
			room -= width(d)
		case line:
			if d.hard || !s.flat {
				return true
			} else if !d.soft {
				room--
			}
		case group:
			todo = append(todo, step{d.Doc, 0, s.flat && !d.broken})
		case choice:
			todo = append(todo, step{d.first, 0, s.flat})
		case unlessCrowded:
			todo = append(todo, step{d.Doc, 0, s.flat}, step{Doc: " "})
		case fill:
			todo = s.unfold(todo, concat(d))
		default:
			todo = s.unfold(todo, d)
		}
	}
	return false
}

// unfold pushes the parts of a doc that decides nothing itself.
func (s step) unfold(todo []step, d Doc) []step {
	switch d := d.(type) {
	case concat:
		for i := len(d) - 1; i >= 0; i-- {
			todo = append(todo, step{d[i], s.depth, s.flat})
		}
	case indented:
		todo = append(todo, step{d.Doc, s.depth + 1, s.flat})
	case ifBreak:
		if s.Doc = d.broken; s.flat {
			s.Doc = d.flat
		}
		todo = append(todo, s)
	}
	return todo
}

// Print lays a doc out.
func Print(doc Doc) string {
	var out []byte
	column := 0
	for todo := []step{{Doc: doc}}; len(todo) > 0; {
		s := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		switch d := s.Doc.(type) {
		case string:
			out, column = append(out, d...), column+width(d)
		case line:
			if d.hard || !s.flat {
				for len(out) > 0 && out[len(out)-1] == ' ' {
					out = out[:len(out)-1]
				}
				out, column = append(out, "\n"+strings.Repeat("  ", s.depth)...), 2*s.depth
			} else if !d.soft {
				out, column = append(out, ' '), column+1
			}
		case group:
			flat := !d.broken && (s.flat || fits(step{d.Doc, 0, true}, todo, lineWidth-column))
			todo = append(todo, step{d.Doc, s.depth, flat})
		case choice:
			if s.Doc = d.second; fits(step{Doc: d.first}, todo, lineWidth-column) {
				s.Doc = d.first
			}
			todo = append(todo, s)
		case unlessCrowded:
			if s.Doc = (concat{" ", d.Doc}); !s.flat && !fits(step{Doc: opening(d.Doc)}, nil, lineWidth-column-1) {
				s.Doc = indent(hardline, d.Doc)
			}
			todo = append(todo, s)
		case fill:
			todo = s.fill(todo, d, lineWidth-column)
		default:
			todo = s.unfold(todo, d)
		}
	}
	return string(out)
}

func (s step) fill(todo []step, parts fill, room int) []step {
	fitsFlat := func(d Doc) bool { return !breaks(d) && fits(step{Doc: d, flat: true}, nil, room) }
	if len(parts) > 2 {
		todo = append(todo, step{parts[2:], s.depth, s.flat}, step{parts[1], s.depth, fitsFlat(concat(parts[:3]))})
	} else if len(parts) == 2 {
		todo = append(todo, step{parts[1], s.depth, fitsFlat(parts[0])})
	}
	if len(parts) > 0 {
		todo = append(todo, step{parts[0], s.depth, fitsFlat(parts[0])})
	}
	return todo
}

// opening is a value with its outermost brackets broken, so that fits measures up to them.
func opening(d Doc) Doc {
	switch d := d.(type) {
	case group:
		return group{d.Doc, true}
	case choice:
		return opening(d.second)
	case concat:
		return append(slices.Clone(d[:len(d)-1]), opening(d[len(d)-1]))
	}
	return d
}
