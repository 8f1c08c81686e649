package mermaid

import (
	"fmt"
	"slices"
	"strings"
)

// kind is what a token is. A keyword or a mark is its own kind, in the case that
// the grammar spells it.
type kind string

// The kinds that stand for more than one spelling.
const (
	skipped   kind = "" // blanks, comments and empty strings
	eof       kind = "the end"
	newline   kind = "a line break"
	space     kind = "a space"
	word      kind = "a word"
	number    kind = "a number"
	quoted    kind = "a string"
	arrow     kind = "an arrow"
	caption   kind = "a text after a colon"
	setting   kind = "a title or a description"
	direction kind = "a direction"
	embedding kind = "an embedded diagram"
	stray     kind = "a stray character"
)

type token struct {
	kind kind
	span
}

// scanner is what the five parsers share. Tokens are read on demand, because
// what a character means depends on the statement that it stands in.
type scanner struct {
	*source
	// folded is text, in lower case for a grammar that ignores case.
	folded string
	pos    int
	// lex returns the kind and the end of the token at an offset.
	lex    func(int) (kind, int)
	ahead  token
	peeked bool
	// usage says how the present statement is written.
	usage string

	nodes  map[string]bool
	edges  int
	embeds embeds

	nextBreak, nextText, nextDirection lookahead
}

func newScanner(src *source) *scanner {
	return &scanner{source: src, folded: src.text, nodes: map[string]bool{}}
}

func (s *scanner) ignoreCase() {
	folded := []byte(s.text)
	for i, c := range folded {
		if isAlpha(c) {
			folded[i] |= 0x20
		}
	}
	s.folded = string(folded)
}

// lookahead remembers a forward search, so that asking at every token stays linear.
type lookahead struct{ from, past int }

func (l *lookahead) find(i int, search func(int) int) int {
	if i < l.from || i >= l.past {
		l.from, l.past = i, search(i)+1
	}
	return l.past - 1
}

func (s *scanner) lineEnd(i int) int {
	return s.nextBreak.find(i, func(i int) int { return s.index(i, "\n") })
}

// spaces is the end of the white space from i, line breaks included.
func (s *scanner) spaces(i int) int {
	if !isSpace(s.at(i)) {
		return i
	}
	return s.nextText.find(i, func(i int) int { return s.while(i, isSpace) })
}

// lastBreak is the offset after the last line break in the white space from i, or i.
func (s *scanner) lastBreak(i int) int {
	return i + strings.LastIndexByte(s.text[i:s.spaces(i)], '\n') + 1
}

// starts is has in the grammar's letter case.
func (s *scanner) starts(i int, prefix string) bool {
	return i < len(s.folded) && s.folded[i] == prefix[0] && strings.HasPrefix(s.folded[i:], prefix)
}

// keyword returns the first of words that stands at i and is not the start of a longer word.
func (s *scanner) keyword(i int, words ...string) string {
	for _, w := range words {
		if s.starts(i, w) && (!isWord(w[len(w)-1]) || !isWord(s.at(i+len(w)))) {
			return w
		}
	}
	return ""
}

// spaced returns the end of w at i and of the white space that must follow it, or 0.
func (s *scanner) spaced(i int, w string) int {
	if s.starts(i, w) && isSpace(s.at(i+len(w))) {
		return s.spaces(i + len(w))
	}
	return 0
}

// directionLine returns the end of the line if "direction XX" stands anywhere
// on the rest of it, or 0. Mermaid then ignores all else on the line.
func (s *scanner) directionLine(i int, directions ...string) int {
	const key = "direction"
	found := s.nextDirection.find(i, func(i int) int {
		for i = indexFrom(s.folded, i, key); i < len(s.text); i = indexFrom(s.folded, i+1, key) {
			if to := s.spaced(i, key); to > 0 && slices.ContainsFunc(directions, func(d string) bool { return s.starts(to, d) }) {
				break
			}
		}
		return i
	})
	if found >= s.lineEnd(i) {
		return 0
	}
	return s.index(s.spaces(found+len(key)), "\n")
}

// accessibility reads the title or the description that title or descr starts
// at i. The end is 0 if there is none, and past the text if a brace stays open.
func (s *scanner) accessibility(i int, title, descr string) (kind, int) {
	if !s.starts(i, title) && !s.starts(i, descr) {
		return skipped, 0
	}
	mark := s.spaces(i + len(title))
	switch value := s.spaces(mark + 1); {
	case s.at(mark) == ':':
		return setting, s.lineEnd(value)
	case s.at(mark) != '{' || s.starts(i, title):
		return skipped, 0
	case s.at(value) == '}':
		return skipped, value + 1
	default:
		return setting, s.index(value, "}") + 1
	}
}

// closedAccessibility is accessibility for a grammar that refuses an open
// brace, and a missing text on the last line.
func (s *scanner) closedAccessibility(i int, title, descr string) (kind, int) {
	k, end := s.accessibility(i, title, descr)
	if end > len(s.text) {
		s.fail(i, `this description has no closing "}"`)
	}
	if end == len(s.text) {
		s.fail(i, "expected a text after the colon")
	}
	return k, end
}

// peek returns the next token without taking it.
func (s *scanner) peek() token {
	for !s.peeked {
		if s.pos >= len(s.text) {
			return token{eof, span{len(s.text), len(s.text)}}
		}
		k, end := s.lex(s.pos)
		if end = min(end, len(s.text)); k == skipped {
			s.pos = end
		} else {
			s.ahead, s.peeked = token{k, span{s.pos, end}}, true
		}
	}
	return s.ahead
}

func (s *scanner) next() token {
	t := s.peek()
	s.seek(t.end)
	return t
}

// seek goes on from an offset that the parser reached by itself.
func (s *scanner) seek(i int) { s.pos, s.peeked = min(i, len(s.text)), false }

func (s *scanner) is(kinds ...kind) bool { return slices.Contains(kinds, s.peek().kind) }

func (s *scanner) accept(kinds ...kind) bool {
	ok := s.is(kinds...)
	if ok {
		s.next()
	}
	return ok
}

// expect takes a token of one of the kinds; want names them for the error.
func (s *scanner) expect(want string, kinds ...kind) token {
	if !s.is(kinds...) {
		s.unexpected(want)
	}
	return s.next()
}

// run takes one or more tokens of the kinds.
func (s *scanner) run(want string, kinds ...kind) span {
	all := s.expect(want, kinds...).span
	for s.is(kinds...) {
		all.end = s.next().end
	}
	return all
}

func (s *scanner) unexpected(want string) {
	t := s.peek()
	found := string(t.kind)
	if text := s.spaces(t.start); t.kind != newline && text < t.end {
		t.start, found = text, s.quote(text, t.end)
	}
	message := fmt.Sprintf("expected %s, found %s", want, found)
	line := s.name(strings.LastIndexByte(s.text[:t.start], '\n')+1, t.end)
	if strings.Contains(line, "：") && strings.HasPrefix(want, `":"`) {
		message += `; write ":" in place of the full-width "："`
	} else if s.usage != "" {
		message += "; " + s.usage
	}
	s.fail(t.start, "%s", message)
}

// quote shows a piece of the diagram in a message.
func (s *scanner) quote(start, end int) string {
	const most = 30
	if start+1 < len(s.chars) && s.offset(start) == s.offset(start+1) {
		end = max(end, s.while(start+2, isWord)+2) // an entity is shown whole
	}
	if start > 0 && s.offset(start) == s.offset(start-1) {
		end = max(end, s.while(start+1, isWord)+2)
	}
	text, _, _ := strings.Cut(s.written(start, min(end, start+most)), "\n")
	if end > start+most {
		text += "…"
	}
	if strings.Contains(text, `"`) {
		return "'" + text + "'"
	}
	return `"` + text + `"`
}

// fail ends the parse with a mistake at offset i.
func (s *scanner) fail(i int, format string, args ...any) {
	offset := s.offset(i)
	if i >= len(s.text)-1 {
		offset = len(strings.TrimRight(s.original, " \t\n"))
	}
	panic(&Error{Message: fmt.Sprintf(format, args...), offset: offset})
}

func (s *scanner) addNode(name string, at int) {
	if s.nodes[name] = true; len(s.nodes) > maxNodes {
		s.fail(at, "Mermaid draws at most %d nodes; split the diagram", maxNodes)
	}
}

func (s *scanner) addEdges(n, at int) {
	if s.edges += n; s.edges > maxEdges {
		s.fail(at, "Mermaid draws at most %d edges; split the diagram", maxEdges)
	}
}

func (s *scanner) checkDepth(depth, at int) {
	if depth > maxDepth {
		s.fail(at, "Mermaid nests at most %d levels", maxDepth)
	}
}
