package mermaid

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// source is the text that Mermaid's grammars see. Mermaid rewrites a diagram
// before it parses, and the rewrites decide what is valid, so they are made here too.
type source struct {
	original string
	// text has one byte per character: ASCII as it is, else the character's class.
	text  string
	chars []char
}

// char is a character of the rewritten text and its offset in the original.
type char struct {
	r  rune
	at int32
}

// All that the grammars ask of a character outside ASCII.
const (
	letter       = 0x80 + iota
	symbol       // from U+00C0 up
	latin1Symbol // below it
	wideSpace
	noBreakSpace
)

func classOf(r rune) byte {
	switch {
	case r < utf8.RuneSelf:
		return byte(r)
	case r == 0xa0:
		return noBreakSpace
	case r == 0xfeff || r != 0x85 && unicode.IsSpace(r):
		return wideSpace
	case r <= 0xffff && unicode.IsLetter(r):
		return letter
	case r < 0xc0:
		return latin1Symbol
	}
	return symbol
}

// prepare rewrites original from the offset where its body starts.
func prepare(original string, body int) *source {
	s := &source{original: original}
	chars := make([]char, 0, len(original)-body+1)
	for at, r := range original[body:] {
		chars = append(chars, char{r, int32(body + at)})
	}
	s.set(chars)
	s.singleQuoteAttributes()
	s.cutDirectives()
	s.cutComments()
	s.cutStyleSemicolons("style")
	s.cutStyleSemicolons("classDef")
	s.hideEntities()
	s.set(append(s.chars[s.while(0, isSpace):], char{'\n', int32(len(original))}))
	return s
}

func (s *source) set(chars []char) {
	var text strings.Builder
	text.Grow(len(chars))
	for _, c := range chars {
		text.WriteByte(classOf(c.r))
	}
	s.chars, s.text = chars, text.String()
}

type span struct{ start, end int }

// cut removes spans, which are in order.
func (s *source) cut(spans []span) {
	if len(spans) == 0 {
		return
	}
	kept, from := s.chars[:0], 0
	for _, gone := range spans {
		kept, from = append(kept, s.chars[from:gone.start]...), gone.end
	}
	s.set(append(kept, s.chars[from:]...))
}

// singleQuoteAttributes turns <a href="x"> into <a href='x'>.
func (s *source) singleQuoteAttributes() {
	changed := false
	for i := s.index(0, "<"); i < len(s.text); i = s.index(i+1, "<") {
		if !isWord(s.at(i + 1)) {
			continue
		}
		end := s.index(i, ">")
		if end == len(s.text) {
			break
		}
		for {
			before, value, opened := strings.Cut(s.text[i:end], `="`)
			length := strings.IndexByte(value, '"')
			if !opened || length < 0 {
				break
			}
			i += len(before) + 1
			s.chars[i].r, s.chars[i+length+1].r, changed = '\'', '\'', true
			i += length + 2
		}
		i = end
	}
	if changed {
		s.set(s.chars)
	}
}

// cutDirectives removes each %%{name: ...}%%. Mermaid only warns of a bad one.
func (s *source) cutDirectives() {
	var spans []span
	closer := 0
	for i := s.index(0, "%%{"); i < len(s.text); i = s.index(i, "%%{") {
		name := s.while(i+3, isSpace)
		end := s.while(name, isWord)
		if end == name {
			i += 3
			continue
		}
		if closer < i+3 {
			closer = s.index(i+3, "}%%")
		}
		if closer < len(s.text) {
			end = closer + 3
		} else {
			// Left open, it takes one word as its argument, or else all the rest.
			if end = s.while(end, isSpace); s.at(end) == ':' {
				end = s.while(end+1, isSpace)
			}
			if !isWord(s.at(end)) {
				end = len(s.text)
			}
			end = s.while(s.while(end, isWord), isSpace)
		}
		spans, i = append(spans, span{i, end}), end
	}
	s.cut(spans)
}

// cutComments removes each line that starts with %% and has more on it.
func (s *source) cutComments() {
	var spans []span
	for line := 0; line < len(s.text); {
		first := s.while(line, isSpace)
		next := min(s.index(first, "\n")+1, len(s.text))
		if s.has(first, "%%") && first+2 < len(s.text) && !oneOf(s.at(first+2), "{\n") {
			spans = append(spans, span{line, next})
		}
		line = next
	}
	s.cut(spans)
}

// cutStyleSemicolons removes the last ";" of a line that has the keyword and
// then a colour, so that fill:#f9f; is not taken for an entity.
func (s *source) cutStyleSemicolons(keyword string) {
	var spans []span
	for i := s.index(0, keyword); i < len(s.text); i = s.index(i, keyword) {
		end, afterColon := s.index(i, "\n"), false
		for ; i < end && (!afterColon || s.text[i] != '#'); i++ {
			afterColon = s.text[i] == ':' || afterColon && !isSpace(s.text[i])
		}
		if last := strings.LastIndexByte(s.text[i:end], ';'); last >= 0 {
			spans = append(spans, span{i + last, i + last + 1})
		}
		i = end
	}
	s.cut(spans)
}

// hideEntities spells #name; as Mermaid's placeholder, which holds no "#" or ";".
func (s *source) hideEntities() {
	var chars []char
	from := 0
	for i := s.index(0, "#"); i < len(s.text); i = s.index(i+1, "#") {
		if end := s.while(i+1, isWord); end > i+1 && s.at(end) == ';' {
			hash, semicolon := s.chars[i].at, s.chars[end].at
			chars = append(append(chars, s.chars[from:i]...), char{'ﬂ', hash}, char{'°', hash})
			chars = append(append(chars, s.chars[i+1:end]...), char{'¶', semicolon}, char{'ß', semicolon})
			from = end + 1
		}
	}
	if from > 0 {
		s.set(append(chars, s.chars[from:]...))
	}
}

// at is the character at i, or 0 outside the text.
func (s *source) at(i int) byte {
	if i < 0 || i >= len(s.text) {
		return 0
	}
	return s.text[i]
}

func (s *source) has(i int, prefix string) bool {
	return i <= len(s.text) && strings.HasPrefix(s.text[i:], prefix)
}

// index is where sub next starts, or the end of the text.
func (s *source) index(i int, sub string) int { return indexFrom(s.text, i, sub) }

func indexFrom(text string, i int, sub string) int {
	if i < len(text) {
		if found := strings.Index(text[i:], sub); found >= 0 {
			return i + found
		}
	}
	return len(text)
}

// while is the end of the run of characters from i that satisfy in.
func (s *source) while(i int, in func(byte) bool) int {
	for i < len(s.text) && in(s.text[i]) {
		i++
	}
	return i
}

// until is the end of the run of characters from i that are not in stops.
func (s *source) until(i int, stops string) int {
	return s.while(i, func(c byte) bool { return !oneOf(c, stops) })
}

// name is the text from start to end in its real characters, trimmed.
func (s *source) name(start, end int) string {
	var name strings.Builder
	for _, c := range s.chars[start:end] {
		name.WriteRune(c.r)
	}
	return strings.TrimSpace(name.String())
}

// offset is where the character at i stands in the original.
func (s *source) offset(i int) int {
	if i >= len(s.chars) {
		return len(s.original)
	}
	return int(s.chars[i].at)
}

// written is the text from start to end as its author typed it, trimmed.
func (s *source) written(start, end int) string {
	return strings.TrimSpace(s.original[s.offset(start):s.offset(end)])
}

func oneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
func isDigit(c byte) bool           { return '0' <= c && c <= '9' }
func isAlpha(c byte) bool           { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isWord(c byte) bool            { return isAlpha(c) || isDigit(c) || c == '_' }
func isSpace(c byte) bool           { return c == ' ' || '\t' <= c && c <= '\r' || c >= wideSpace }
func notSpace(c byte) bool          { return !isSpace(c) }
func isBlank(c byte) bool           { return c != '\n' && isSpace(c) }
func isBreak(c byte) bool           { return c == '\n' }
