package mermaid

import (
	"strconv"
	"strings"
)

type flowchart struct {
	*scanner
	// notNodes are the ids of edges and subgraphs.
	notNodes map[string]bool
	// nextGap and lastAt are the end of the present word and its last "@".
	nextGap lookahead
	lastAt  int
}

var (
	idKinds    = []kind{word, number, idPart, "default", ",", ":", "&", "#"}
	styleKinds = []kind{word, number, space, "style", ":", "#"}
	titleKinds = []kind{word, number, idPart, space, click, header, ":", "&", "#", "^", "style", "linkStyle", "classDef", "class", "subgraph", "end"}
)

func parseFlowchart(s *scanner) {
	f := &flowchart{scanner: s, notNodes: map[string]bool{}}
	s.lex = f.token
	f.header()
	type subgraph struct {
		id string
		at int
	}
	var open []subgraph
	for {
		f.usage = ""
		switch t := f.peek(); t.kind {
		case eof:
			if len(open) > 0 {
				f.fail(open[len(open)-1].at, `this subgraph has no "end"`)
			}
			return
		case newline, space, ";", setting, direction:
			f.next()
		case "subgraph":
			open = append(open, subgraph{f.subgraph(), t.start})
			f.checkDepth(len(open), t.start)
		case "end":
			if len(open) == 0 {
				f.fail(t.start, `"end" closes no subgraph; as a node, write End or e["end"]`)
			}
			f.next()
			id := open[len(open)-1].id
			f.notNodes[id], open = true, open[:len(open)-1]
			mark(&f.embeds.taken, id)
		default:
			f.statement()
			f.endOfStatement()
		}
	}
}

func (f *flowchart) header() {
	f.usage = "start with flowchart TD or flowchart LR on a line of its own"
	keyword := f.keyword(0, "swimlane-beta", "flowchart-elk", "flowchart", "graph")
	if f.has(0, "swimlane") && (isSpace(f.at(8)) || oneOf(f.at(8), ";<>^")) {
		keyword = "swimlane"
	}
	if keyword == "" {
		f.unexpected(`"flowchart"`)
	}
	if end := f.lastBreak(len(keyword)); end > len(keyword) {
		f.seek(end)
		return
	}
	at := f.spaces(len(keyword))
	dir := f.keyword(at, "TB", "TD", "BT", "BR", "LR", "RL", "<", ">", "^", "v")
	if dir == "" {
		f.fail(at, "unknown direction %s; use TD, TB, BT, LR or RL", f.quote(at, f.while(at, notSpace)))
	}
	if f.seek(at + len(dir)); !f.accept(";") {
		f.accept(space)
		f.expect("a line break", newline)
	}
}

func (f *flowchart) endOfStatement() {
	if !f.accept(newline, ";", eof) {
		f.mistake("an arrow or the end of the line")
	}
}

// mistake is unexpected, with the mend for what people often write.
func (f *flowchart) mistake(want string) {
	t := f.peek()
	switch text := f.name(t.start, t.end); {
	case strings.HasPrefix(text, "%%") || f.has(max(t.start-3, 0), "// "):
		f.usage = "put a comment on a line of its own, after %%"
	case f.usage != "":
	case t.kind == linkID:
		f.usage = `"@" marks an edge id; put the text in a quoted label, as in A["a@b"]`
	case strings.HasPrefix(f.text[t.start:], "->") || text == "=" || text == "→" || text == ">":
		f.usage = "write an arrow as -->, -.-> or ==>"
	case t.kind == "|" || t.kind == ":" || f.at(t.start-2) == ':':
		f.usage = `write the text of an arrow as A -->|"text"| B`
	case f.at(t.start-2) == ',':
		f.usage = "join nodes with &, as in A --> B & C"
	case t.kind == word || t.kind == number || t.kind == idPart || t.kind == stray || t.kind == quoted:
		f.usage = `an id is one word of letters and digits; put the rest in a label, as in A["two words"]`
	case text != "" && isAlpha(text[0]):
		f.usage = `it is a keyword; use another id with a label, as in n1["` + strings.Fields(text)[0] + `"]`
	case isSpace(f.at(t.start-1)) && f.opener(t.start) != "":
		f.usage = "write no space between an id and its label"
	}
	f.unexpected(want)
}

func (f *flowchart) id() string {
	if !f.is(idKinds...) {
		f.mistake("an id")
	}
	id := f.run("an id", idKinds...)
	return f.name(id.start, id.end)
}

func (f *flowchart) space() { f.expect("a space", space) }

func (f *flowchart) statement() {
	switch t := f.peek(); t.kind {
	case "style", "classDef":
		f.usage = "write " + string(t.kind) + " NAME fill:#f9f,stroke:#333 with no brackets in a value; as a node, use another id"
		f.next()
		f.space()
		if id := f.id(); t.kind == "style" && !f.notNodes[id] {
			f.addNode(id, t.start)
		}
		f.space()
		f.styles()
	case "class":
		f.usage = "write class A,B NAME; as a node, use another id"
		f.next()
		f.space()
		f.id()
		f.space()
		f.id()
	case "linkStyle":
		f.linkStyle()
	case click:
		f.click()
	case embedding:
		f.embed()
	default:
		for from := f.nodeList(); f.is(arrow, linkStart, linkID); {
			at := f.peek().start
			f.edge()
			to := f.nodeList()
			f.addEdges(from*to, at)
			from = to
		}
	}
}

// nodeList reads "A & B" and returns the number of nodes.
func (f *flowchart) nodeList() int {
	for n := 1; ; n++ {
		start := f.peek().start
		id := f.id()
		if f.shape(start) {
			mark(&f.embeds.taken, id)
		}
		if !f.notNodes[id] {
			f.addNode(id, start)
		}
		if f.accept(":::") {
			f.id()
		}
		spaced := f.accept(space)
		if f.is("@{") {
			f.nodeData(id)
			spaced = f.accept(space)
		}
		if !spaced || !f.accept("&") {
			return n
		}
		f.space()
	}
}

func (f *flowchart) edge() {
	if t := f.peek(); f.accept(linkID) {
		f.notNodes[f.name(t.start, t.end-1)] = true
		if !f.is(arrow, linkStart) {
			f.fail(t.end-1, `"@" marks an edge id, as in A e1@--> B; put other text in a quoted label`)
		}
	}
	if t := f.next(); t.kind == linkStart {
		f.linkText(t)
	} else if open := f.peek(); f.accept("|") {
		f.label(t.start, open, "|")
		f.accept(space)
	}
}

func (f *flowchart) subgraph() string {
	f.usage = `write subgraph ID["any title"] on a line of its own`
	if f.next(); f.accept(newline, ";", eof) {
		return ""
	}
	f.space()
	id := f.peek().span
	if !f.accept(quoted, markdown) {
		f.expect("an id or a title", titleKinds...)
	}
	for f.is(titleKinds...) {
		id.end = f.next().end
	}
	if open := f.peek(); f.accept("[") {
		f.label(id.start, open, "]")
	}
	if t := f.peek(); t.kind == space && f.at(t.end) == '\n' {
		f.usage = "remove the space after the title"
	}
	f.expect("the end of the line", newline, ";", eof)
	return f.name(id.start, id.end)
}

func (f *flowchart) embed() {
	f.usage = `write mermaid ID["Title"] { and the diagram on the lines below`
	opener := f.next().start
	brace := f.embedBrace(opener, "\n;")
	f.space()
	start := f.pos
	id := f.id()
	if open := f.peek(); f.accept("[") {
		f.label(start, open, "]")
	}
	if f.accept(space); f.peek().start != brace {
		f.unexpected(`"{"`)
	}
	f.embedBody(id, opener, brace)
}

func (f *flowchart) styles() {
	for more := true; more; more = f.accept(",") {
		f.run("a style", styleKinds...)
	}
}

func (f *flowchart) linkStyle() {
	f.usage = "write linkStyle 0,1 stroke:#f00 or linkStyle default stroke:#f00"
	f.next()
	f.space()
	for more := !f.accept("default"); more; more = f.accept(",") {
		t := f.expect("the number of an edge", number)
		digits := f.text[t.start:t.end]
		if n, err := strconv.Atoi(digits); err != nil || n >= f.edges || strconv.Itoa(n) != digits {
			f.fail(t.start, "there is no edge %s: %d stand above this line, numbered from 0", digits, f.edges)
		}
	}
	f.space()
	if f.accept("interpolate") {
		f.space()
		if f.plainWord("a curve"); !f.accept(space) {
			return
		}
	}
	f.styles()
}

func (f *flowchart) plainWord(want string) {
	f.run(want, word, number, idPart, ",", ":", "&", "#")
}

func (f *flowchart) click() {
	f.usage = `write click A "URL" "tooltip" _blank or click A call callback(); as a node, use another id`
	f.next()
	if f.accept("href") || f.is(quoted) {
		f.expect("a quoted URL", quoted)
		if f.accept(space) && !f.accept(target) {
			if f.expect("a quoted tooltip or a target", quoted); f.accept(space) {
				f.expect("a target such as _blank", target)
			}
		}
		return
	}
	if !f.accept(call) {
		f.plainWord("a callback or a quoted URL")
	}
	if f.accept(space) {
		f.expect("a quoted tooltip", quoted)
	}
}
