package mermaid

import (
	"slices"
	"strings"
)

type state struct {
	*scanner
	depth int
	// declaring is set on the rest of a line that starts with "state".
	declaring bool
	// descriptions counts each state's; composites may have only one.
	descriptions map[string]int
	composites   []mention
	folds        []mention

	nextMark  [len(pseudoMarks)]lookahead
	nextBrace lookahead
}

func parseState(s *scanner) {
	d := &state{scanner: s, descriptions: map[string]int{}}
	s.ignoreCase()
	s.lex = d.token
	for d.accept(newline) {
	}
	d.expect(`"stateDiagram-v2"`, header)
	for !d.is(eof) {
		d.statement()
	}
	for _, c := range d.composites {
		if d.descriptions[c.name] > 1 {
			d.fail(c.at, "the composite state %q has %d descriptions; keep one", c.name, d.descriptions[c.name])
		}
	}
	for _, f := range d.folds {
		if !slices.ContainsFunc(d.embeds.blocks, func(e embed) bool { return e.id == f.name }) {
			d.fail(f.at, "%q is not an embedded diagram, and only those can be collapsed", f.name)
		}
	}
}

func (d *state) statement() {
	d.usage = `write A --> B : label, with ids of one word and no "-"; name a state with state "any text" as A`
	switch t := d.peek(); t.kind {
	case newline, setting, direction:
		d.next()
	case pseudo:
		d.addNode(d.name(t.start, d.until(t.start, "<[\n")), d.next().start)
	case declared:
		if d.next(); d.is("{") {
			d.composite(d.name(t.start, t.end), t.start)
		}
	case description:
		d.described()
	case "classdef", "class", "style":
		d.style()
	case "note":
		d.note()
	case "scale":
		digits := d.while(d.next().end, isDigit)
		width := d.spaces(digits)
		if digits == t.end || width == digits || d.keyword(width, "width") == "" {
			d.fail(t.start, "write scale 300 width; as a state, use another id")
		}
		d.seek(width + len("width"))
	case "click":
		d.usage = `write click A href "URL" or click A "URL" "tooltip"`
		d.next()
		d.expect("a state", word, "[*]")
		d.expect("href or a quoted URL", "href", quoted)
		d.expect("a quoted text", quoted)
		d.expect("the end of the line", newline, eof)
	case embedding:
		d.embed()
	default:
		d.transition()
	}
}

func (d *state) id() string {
	t := d.expect("a state", word, "[*]")
	name := d.name(t.start, t.end)
	d.addNode(name, t.start)
	if d.accept(":::") {
		d.expect("a class name", word)
	}
	return name
}

func (d *state) describe(name, text string) {
	if text != "" {
		d.descriptions[name]++
		mark(&d.embeds.taken, name)
	}
}

func (d *state) transition() {
	name := d.id()
	switch t := d.peek(); t.kind {
	case fold:
		if data := d.data(d.name(t.start+2, t.end-1), d.next().start); len(data) != 1 || !collapses(data) {
			d.fail(t.start, "a state takes only @{ view: collapsed }")
		}
		d.folds = append(d.folds, mention{name, t.start})
		mark(&d.embeds.folded, name)
	case caption:
		d.describe(name, d.name(t.start+1, d.next().end))
	case arrow:
		d.next()
		d.id()
		d.accept(caption)
		d.addEdges(1, t.start)
	}
}

func (d *state) described() {
	d.usage = `write state "any text" as ID, with inner quotes as #quot;`
	text := d.next()
	as := d.expect(`"as" and an id`, alias)
	name := d.name(d.spaces(as.start)+2, as.end)
	if d.is("{") {
		d.describe(name, d.text[text.start+1:text.end-1])
		d.composite(name, text.start)
		return
	}
	name, _, more := strings.Cut(name, ":")
	d.addNode(name, as.start)
	if d.describe(name, d.name(text.start+1, text.end-1)); more {
		d.descriptions[name]++
	}
}

func (d *state) composite(name string, at int) {
	open := d.next()
	d.addNode(name, at)
	d.composites = append(d.composites, mention{name, at})
	mark(&d.embeds.taken, name)
	d.depth++
	d.checkDepth(d.depth, open.start)
	for !d.accept("}") {
		if d.is(eof) {
			d.fail(open.start, `this composite state has no closing "}"`)
		}
		d.statement()
	}
	d.depth--
}

func (d *state) style() {
	t := d.next()
	end := d.while(t.end, func(c byte) bool { return isWord(c) || c == ',' && t.kind == "style" })
	switch {
	case t.kind == "class" && end > t.end:
		for d.at(end) == ',' && isWord(d.at(d.spaces(end+1))) {
			end = d.while(d.spaces(end+1), isWord)
		}
	case t.kind == "classdef" && d.spaced(t.end, "default") > 0:
		d.fail(t.end, "a state diagram has no default class; give it another name and apply it with class")
	case end == t.end || !isSpace(d.at(end)):
		d.fail(end, "expected a name in ASCII letters and a space after %s; as a state, use another id", d.quote(t.start, t.end))
	default:
		end = d.spaces(end)
	}
	d.seek(d.lineEnd(end))
}

func (d *state) note() {
	const usage = `write note right of A : text, or the text on the lines below and then "end note"`
	t := d.next()
	if d.at(t.end) == '"' {
		d.floatingNote(t)
		return
	}
	side := d.keyword(t.end, "left of", "right of")
	id := d.spaces(t.end + len(side))
	end := d.while(id, func(c byte) bool { return !isSpace(c) && c != ':' && c != '-' })
	if side == "" || end == id {
		d.fail(t.end, usage)
	}
	d.addNode(d.name(id, end), id)
	if colon := d.spaces(end); d.at(colon) == ':' && d.until(colon+1, ":\n;") > colon+1 {
		if end = d.until(colon+1, ":\n;"); d.at(end) == ':' && !d.has(end, ":::") {
			d.fail(end, `a one-line note holds no further ":"; write #58;, or use the form with "end note"`)
		}
		d.seek(end)
		return
	}
	for end = d.lineEnd(end); end < len(d.text); end = d.lineEnd(end) {
		if end = d.spaces(end); d.keyword(end, "end note") != "" {
			d.seek(end + len("end note"))
			return
		}
	}
	d.fail(t.start, `this note has no "end note"; %s`, usage)
}

func (d *state) floatingNote(t token) {
	start := d.while(t.end, func(c byte) bool { return c == '"' })
	as := d.spaces(d.while(d.index(start, `"`), func(c byte) bool { return c == '"' }))
	if d.starts(d.spaces(start), "as") || !d.starts(as, "as") {
		d.fail(t.start, `write note "text" as ID, with a text that does not start with "as"`)
	}
	d.seek(d.lineEnd(d.spaces(as + 2)))
}

func (d *state) embed() {
	t := d.next()
	brace := d.embedBrace(t.start, "\n")
	id := d.spaces(t.end)
	end := min(d.until(id, "[ \t"), brace)
	name := d.name(id, end)
	if d.has(end, `["`) {
		end = d.index(d.index(end+2, `"`), "]") + 1
	} else if d.at(end) == '[' {
		end = d.index(end, "]") + 1
	}
	if name == "" || d.spaces(end) != brace {
		d.fail(t.start, `write mermaid ID["Title"] { and the diagram on the lines below`)
	}
	d.embedBody(name, t.start, brace)
}
