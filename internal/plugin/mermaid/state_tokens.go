package mermaid

// The kinds that only a state diagram has.
const (
	declared    kind = "a state's name"
	pseudo      kind = "a fork, join or choice"
	alias       kind = "as and an id"
	fold        kind = "state data"
	description kind = "a quoted description"
	stateMarks       = ":-{"
)

var pseudoMarks = [...]string{"<<fork>>", "<<join>>", "<<choice>>", "[[fork]]", "[[join]]", "[[choice]]"}

func (d *state) token(i int) (kind, int) {
	if d.declaring {
		return d.declarationToken(i)
	}
	if d.embedBrace(i, "\n") > 0 {
		return embedding, i + len("mermaid")
	}
	// Several keywords hold only outside composite states, and are ids inside.
	if d.depth == 0 {
		if k, end := d.topToken(i); end > 0 {
			return k, end
		}
	}
	c := d.text[i]
	switch {
	case isSpace(c):
		return skipped, d.spaces(i)
	case d.comment(i):
		return skipped, d.lineEnd(i)
	}
	for _, w := range []string{"classdef", "class", "style"} {
		if end := d.spaced(i, w); end > 0 {
			return kind(w), end
		}
	}
	if end := d.spaced(i, "state"); end > 0 {
		d.declaring = true
		return skipped, end
	}
	if end := d.directionLine(i, "tb", "bt", "rl", "lr"); end > 0 {
		return direction, end
	}
	if end := d.spaced(i, "note"); end > 0 {
		return "note", end
	}
	if c == '}' && d.depth > 0 {
		return "}", i + 1
	}
	return d.transitionToken(i)
}

func (d *state) comment(i int) bool {
	return d.text[i] == '#' || d.has(i, "%%") && d.at(i+2) != '{'
}

func (d *state) topToken(i int) (kind, int) {
	if w := d.keyword(i, "click", "href", "default"); w != "" {
		return kind(w), i + len(w)
	}
	if d.text[i] == '"' {
		if end := d.index(i+1, `"`); end < len(d.text) {
			return quoted, end + 1
		}
	}
	if end := d.directionLine(i, "tb", "bt", "rl", "lr"); end > 0 {
		return direction, end
	}
	if d.text[i] == '\n' {
		return newline, d.while(i, isBreak)
	}
	if k, end := d.accessibility(i, "acctitle", "accdescr"); end > 0 {
		return k, end
	}
	if end := d.spaced(i, "scale"); end > 0 {
		return "scale", end
	}
	if end := max(d.spaced(i, "statediagram"), d.spaced(i, "statediagram-v2")); end > 0 {
		return header, end
	}
	if w := d.keyword(i, "hide empty description"); w != "" {
		return setting, i + len(w)
	}
	if d.text[i] == '{' {
		return "{", i + 1
	}
	return skipped, 0
}

func (d *state) transitionToken(i int) (kind, int) {
	if d.has(i, "[*]") {
		return "[*]", i + 3
	}
	end := i
	for end < len(d.text) && !isSpace(d.text[end]) && !oneOf(d.text[end], stateMarks) && !d.has(end, "@{") && (end == i || !d.has(end, "%%")) {
		end++
	}
	if end > i {
		return word, end
	}
	if d.text[i] == ':' {
		// A description may hold a colon, but not two in a row.
		plain := func(i int) bool { return i < len(d.text) && !oneOf(d.text[i], ":\n;") }
		for end = i + 1; plain(end) || d.at(end) == ':' && plain(end+1); {
			end++
		}
		if end > i+1 {
			return caption, end
		}
	}
	switch {
	case d.has(i, "-->"):
		return arrow, i + 3
	case d.has(i, "--") && d.depth > 0:
		return setting, i + 2
	case d.has(i, ":::"):
		return ":::", i + 3
	case d.has(i, "@{"):
		if end = d.until(i, "}\n"); d.at(end) == '}' {
			return fold, end + 1
		}
	}
	return stray, i + 1
}

// declarationToken reads the rest of a line that starts with "state".
func (d *state) declarationToken(i int) (kind, int) {
	c := d.text[i]
	switch {
	case isBlank(c):
		return skipped, i + 1
	case d.comment(i):
		return skipped, d.lineEnd(i)
	}
	for m, mark := range pseudoMarks {
		end := 0
		for from := i; ; from = end {
			at := d.nextMark[m].find(from, func(i int) int { return indexFrom(d.folded, i, mark) })
			if at >= d.lineEnd(i) {
				break
			}
			end = at + len(mark)
		}
		if end > 0 {
			d.declaring = false
			return pseudo, end
		}
	}
	if c == '"' {
		if end := d.index(i+1, `"`); end > i+1 {
			return description, end + 1
		}
		return skipped, i + 2
	}
	if id := d.spaced(d.spaces(i), "as"); id > 0 {
		end := id
		for end < len(d.text) && !oneOf(d.text[end], "\n{") && !d.has(end, "%%") {
			end++
		}
		return alias, end
	}
	if first := d.while(i, isWord); first > i && isSpace(d.at(first)) && isWord(d.at(d.spaces(first))) {
		second := d.spaces(first)
		if d.nextBrace.find(second, func(i int) int { return d.index(i, "{") }) < d.lineEnd(second) {
			d.fail(i, `the name of a composite state is one word; write state "two words" as ID {`)
		}
	}
	switch c {
	case '\n':
		d.declaring = false
		return skipped, i + 1
	case '{':
		d.declaring = false
		return "{", i + 1
	}
	return declared, d.while(i, func(c byte) bool { return c != '{' && !isSpace(c) })
}
