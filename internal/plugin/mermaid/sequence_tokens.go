package mermaid

var (
	sequenceKeywords = []string{
		"box", "participant", "actor", "create", "destroy", "loop", "rect", "opt", "alt", "else", "par", "par_over",
		"and", "critical", "option", "break", "end", "left of", "right of", "over", "note", "activate", "deactivate",
		"sequencediagram", "autonumber", "off",
	}
	sequenceArrows = []string{
		"->>", "<<->>", "-->>", "<<-->>", "->", "-->", "-x", "--x", "-)", "--)",
		`--|\`, "--|/", `--\\`, "--//", "/|--", `\|--`, "//--", `\\--`,
		`-|\`, "-|/", `-\\`, "-//", "/|-", `\|-`, "//-", `\\-`,
	}
	// A name ends where one of these starts.
	arrowStarts = []string{"-x", "-)", `-\`, "-/", "--", `-|\`, "-|/", "/|-", `\|-`, "//-", `\\-`, "()"}
)

const menu kind = "a menu keyword"

const (
	nameStops = "+<->:\n,;"
	textStops = "#\n;"
)

func (q *sequence) token(i int) (kind, int) {
	c := q.text[i]
	switch {
	case c == '\n':
		return newline, q.while(i, isBreak)
	case isSpace(c):
		return skipped, q.spaces(i) // Mermaid loses a line break after a blank
	case c == '#' || c == '%' && q.at(i+1) != '{' || c != '}' && q.has(i+1, "%%"):
		return skipped, q.lineEnd(i)
	}
	if end := q.number(i); end > 0 {
		return number, end
	}
	if w := q.keyword(i, sequenceKeywords...); w != "" {
		return kind(w), i + len(w)
	}
	if w := q.keyword(i, "links", "link", "properties", "details"); w != "" {
		name := q.while(i+len(w), func(c byte) bool { return c == ' ' || c == '\t' })
		if name > i+len(w) && !isSpace(q.at(name)) && !oneOf(q.at(name), `/\()`+nameStops) {
			return menu, i + len(w)
		}
	}
	for _, w := range []string{"title", "title:"} {
		if text := i + len(w) + 1; q.spaced(i, w) > 0 && q.until(text, textStops) > text {
			return setting, q.until(text, textStops)
		}
	}
	if k, end := q.accessibility(i, "acctitle", "accdescr"); end > 0 {
		return k, end
	}
	if end := q.until(i, `/\()`+nameStops); end > i {
		return word, q.restOfName(end)
	}
	if w := q.oneAt(i, sequenceArrows); w != "" {
		return arrow, i + len(w)
	}
	switch {
	case c == ':':
		return caption, q.until(i, textStops)
	case c == ';':
		return newline, i + 1
	case oneOf(c, ",+-"):
		return kind(q.text[i : i+1]), i + 1
	case q.has(i, "()"):
		return "()", i + 2
	}
	return stray, i + 1
}

func (q *sequence) oneAt(i int, marks []string) string {
	for _, mark := range marks {
		if q.starts(i, mark) {
			return mark
		}
	}
	return ""
}

// number returns the end of a number with up to two decimals that a space or a line break follows, or 0.
func (q *sequence) number(i int) int {
	end := q.while(i, isDigit)
	if q.at(end) == '.' && isDigit(q.at(end+1)) {
		end = min(q.while(end+1, isDigit), end+3)
	}
	if end == i || !oneOf(q.at(end), " \n") {
		return 0
	}
	return end
}

// restOfName carries a name on over the dashes and slashes that start no arrow.
func (q *sequence) restOfName(i int) int {
	for q.oneAt(i, arrowStarts) == "" {
		from := i
		if q.at(from) == '-' {
			from++
		}
		end := q.until(from, nameStops)
		if end == from {
			break
		}
		i = end
	}
	return i
}

// restOfLine takes the free text after a keyword.
func (q *sequence) restOfLine() { q.seek(q.until(q.pos, textStops)) }

// declaredName takes the name after participant, activate and the like, where
// other characters are allowed than in a message.
func (q *sequence) declaredName() string {
	const stops = "<>:\n,;@"
	start := q.while(q.pos, isBlank)
	end := q.while(start, func(c byte) bool { return !isSpace(c) && !oneOf(c, stops) })
	if after := q.spaces(end); !q.has(after, "@{") && (after == end || q.spaced(after, "as") == 0) {
		if end = q.until(end, stops); !oneOf(q.at(end), "\n;") {
			// It may still end at a "#", which starts a comment.
			stop := end
			for end > start && q.at(end) != '#' {
				end--
			}
			if end == start {
				q.fail(stop, "%s in a participant's id; write participant A as any text", q.quote(stop, stop+1))
			}
		}
	}
	if end == start || q.at(start) == '#' {
		q.fail(start, "expected a participant; %s", q.usage)
	}
	q.seek(end)
	return q.name(start, end)
}
