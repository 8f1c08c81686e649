package mermaid

import "slices"

type sequence struct {
	*scanner
	blocks []token
	// boxes holds where each participant's box opens.
	boxes  map[string]int
	active map[string]int
	// created and destroyed wait for the message that has to come next.
	created, destroyed *mention
}

type mention struct {
	name string
	at   int
}

// sectionOf names the blocks that a keyword divides.
var sectionOf = map[kind][]kind{"else": {"alt"}, "and": {"par", "par_over"}, "option": {"critical"}}

func parseSequence(s *scanner) {
	q := &sequence{scanner: s, boxes: map[string]int{}, active: map[string]int{}}
	s.ignoreCase()
	s.lex = q.token
	for q.accept(newline) {
	}
	q.expect(`"sequenceDiagram"`, "sequencediagram")
	for !q.is(eof) {
		q.usage = ""
		if box := q.innermost(); box.kind == "box" && !q.is(newline, "end", "participant", "actor", "destroy") {
			q.fail(box.start, `this box has no "end" after its participants`)
		}
		q.statement()
	}
	if open := q.innermost(); len(q.blocks) > 0 {
		q.fail(open.start, `this %s has no "end"; if it is meant as a participant, use another id`, open.kind)
	}
}

func (q *sequence) innermost() token {
	if len(q.blocks) == 0 {
		return token{}
	}
	return q.blocks[len(q.blocks)-1]
}

func (q *sequence) statement() {
	switch t := q.peek(); t.kind {
	case newline, stray, setting:
		q.next()
	case "loop", "alt", "opt", "par", "par_over", "critical", "break", "rect", "box":
		q.blocks = append(q.blocks, q.next())
		q.checkDepth(len(q.blocks), t.start)
		q.restOfLine()
	case "else", "and", "option":
		if !slices.Contains(sectionOf[t.kind], q.innermost().kind) {
			q.fail(t.start, "%q belongs directly inside %q", t.kind, sectionOf[t.kind][0])
		}
		q.next()
		q.restOfLine()
	case "end":
		if len(q.blocks) == 0 {
			q.fail(t.start, `"end" closes no block; as a participant, use another id`)
		}
		q.next()
		q.blocks = q.blocks[:len(q.blocks)-1]
	case "create", "participant", "actor", "destroy":
		q.declaration()
	case "activate", "deactivate":
		q.usage = "write " + string(t.kind) + " A"
		q.next()
		q.activate(q.declaredName(), t.kind == "activate", t.start)
		q.endOfLine()
	case "autonumber":
		q.usage = "write autonumber, autonumber START STEP or autonumber off, with no space at the end"
		if q.next(); !q.accept("off") && q.accept(number) {
			q.accept(number)
		}
		q.endOfLine()
	case "note":
		q.usage = "write Note right of A: text or Note over A,B: text"
		q.next()
		over := q.expect("left of, right of or over", "left of", "right of", "over").kind == "over"
		if q.participant(); over && q.accept(",") {
			q.participant()
		}
		q.caption()
	case menu:
		q.usage = "write link A: label @ URL"
		q.next()
		q.participant()
		q.caption()
	default:
		q.message()
	}
}

func (q *sequence) endOfLine() { q.expect("the end of the line", newline, eof) }

func (q *sequence) caption() {
	q.expect(`":" and a text`, caption)
	q.endOfLine()
}

func (q *sequence) participant() string {
	if t := q.peek(); slices.Contains(sequenceKeywords, string(t.kind)) {
		q.usage = "it is a keyword; use another id, as in participant P as " + q.name(t.start, t.end)
	}
	t := q.expect("a participant", word)
	name := q.name(t.start, t.end)
	q.addNode(name, t.start)
	return name
}

func (q *sequence) declaration() {
	q.usage = "write participant A or participant A as any text"
	at, create := q.peek().start, q.accept("create")
	destroy := q.expect("participant or actor", "participant", "actor", "destroy").kind == "destroy"
	name := q.declaredName()
	if !destroy {
		q.participantDetails()
	}
	q.endOfLine()
	switch {
	case create && q.nodes[name]:
		q.fail(at, "%q exists already; create a participant with a new id", name)
	case create:
		q.created = &mention{name, at}
	case destroy:
		q.destroyed = &mention{name, at}
		return
	}
	q.addNode(name, at)
	if box := q.innermost(); box.kind == "box" {
		if other, boxed := q.boxes[name]; boxed && other != box.start {
			q.fail(at, "%q is in another box already", name)
		}
		q.boxes[name] = box.start
	}
}

// participantDetails takes the @{ ... } and the "as" that may follow a declared name.
func (q *sequence) participantDetails() {
	if open := q.while(q.pos, isBlank); q.has(open, "@{") {
		end := q.index(open, "}")
		if end == open+2 || end == len(q.text) {
			q.fail(open, `write the data as @{ "type": "database" }`)
		}
		q.data(q.name(open+2, end), open)
		q.seek(end + 1)
	}
	if as := q.while(q.pos, isBlank); as > q.pos && q.spaced(as, "as") > 0 {
		q.seek(as + 2)
		q.restOfLine()
	}
}

func (q *sequence) message() {
	at := q.peek().start
	q.usage = "write a message as A->>B: text"
	if q.afterSemicolon(at) {
		q.usage = `";" ends a statement; write #59; to show one`
	}
	from := q.participant()
	central := q.accept("()")
	q.expect("an arrow", arrow)
	// The sign is read here: "-" and a name that starts with x would make an arrow.
	sign := q.pos
	if isBlank(q.at(sign)) {
		sign = q.spaces(sign)
	}
	if !central && oneOf(q.at(sign), "+-") {
		q.seek(sign + 1)
	} else {
		q.accept("()")
	}
	to := q.participant()
	q.caption()
	q.addEdges(1, at)
	switch q.at(sign) {
	case '+':
		q.activate(to, true, sign)
	case '-':
		q.activate(from, false, sign)
	}
	if c := q.created; c != nil {
		if q.created = nil; c.name != to {
			q.fail(c.at, "the next message must go to %q, which is created here", c.name)
		}
	} else if d := q.destroyed; d != nil {
		if q.destroyed = nil; d.name != to && d.name != from {
			q.fail(d.at, "the next message must go to or come from %q, which is destroyed here", d.name)
		}
	}
}

func (q *sequence) afterSemicolon(i int) bool {
	for isBlank(q.at(i - 1)) {
		i--
	}
	return q.at(i-1) == ';'
}

func (q *sequence) activate(name string, on bool, at int) {
	switch {
	case on:
		q.active[name]++
	case q.active[name] == 0:
		q.fail(at, "%q is not active here; activate it first, and deactivate it once, after any alt block", name)
	default:
		q.active[name]--
	}
}
