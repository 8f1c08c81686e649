package mermaid

import "strings"

type er struct {
	*scanner
	nextTilde, secondTilde, nextSpace lookahead
}

// The kinds that only an ER diagram has.
const (
	cardinality kind = "a cardinality"
	anyString   kind = "a string that is no name"
	key         kind = "a key"
)

var (
	entityKinds   = []kind{word, quoted, number}
	cardinalities = []string{
		"one or zero", "one or more", "one or many", "1+", "|o", "zero or one", "zero or more", "zero or many", "0+",
		"}o", "many(0)", "many(1)", "many", "}|", "one", "only one", "||", "o|", "o{", "|{",
	}
	relationLines = []string{"..", "--", ".-", "-.", "to", "optionally to"}
)

func parseER(s *scanner) {
	e := &er{scanner: s}
	s.ignoreCase()
	s.lex = e.token
	e.expect(`"erDiagram"`, "erdiagram")
	var subgraphs []int
	for !e.is(eof) {
		e.usage = `write A ||--o{ B : label, and quote a name or a label that is not one plain word`
		switch t := e.peek(); t.kind {
		case newline, setting, direction:
			e.next()
		case "style", "classdef":
			e.style()
		case "class":
			e.usage = "write class A,B NAME; as an entity, put the word in quotes"
			e.next()
			e.names()
			e.names()
		case "subgraph":
			subgraphs = append(subgraphs, t.start)
			e.checkDepth(len(subgraphs), t.start)
			e.subgraph()
		case "end":
			if len(subgraphs) == 0 {
				e.fail(t.start, `"end" closes no subgraph; as an entity, put the word in quotes`)
			}
			e.next()
			subgraphs = subgraphs[:len(subgraphs)-1]
		default:
			e.entityOrRelation()
		}
	}
	if len(subgraphs) > 0 {
		e.fail(subgraphs[len(subgraphs)-1], `this subgraph has no "end"`)
	}
}

func (e *er) token(i int) (kind, int) {
	if k, end := e.closedAccessibility(i, "acctitle", "accdescr"); end > 0 {
		return k, end
	}
	if end := e.directionLine(i, "tb", "bt", "rl", "lr"); end > 0 {
		return direction, end
	}
	c := e.folded[i]
	switch c {
	case ' ', '\t':
		return skipped, i + 1
	case '\n':
		return newline, e.while(i, isBreak)
	case '"':
		end := e.closingQuote(i)
		if end == i+1 || strings.ContainsAny(e.text[i:end], "%\n\v\b\\") {
			return anyString, end + 1
		}
		return quoted, end + 1
	}
	if w := e.keyword(i, "erdiagram", "{", ",", ":::", ":", "[", "]", "style", "classdef", "class", "subgraph"); w != "" {
		return kind(w), i + len(w)
	}
	if e.keyword(i, "end") != "" {
		return "end", e.spaces(i + 3)
	}
	if w := e.keyword(i, cardinalities...); w != "" {
		return cardinality, i + len(w)
	}
	if isDigit(c) {
		return e.number(i)
	}
	if c == 'u' && oneOf(e.at(i+1), ".-|") {
		return cardinality, i + 1
	}
	if w := e.keyword(i, relationLines...); w != "" {
		return arrow, i + len(w)
	}
	if end := e.while(i, func(c byte) bool { return inERStyle(c) || c == '.' }); end > i {
		return word, end
	}
	return stray, i + 1
}

func inERStyle(c byte) bool { return isWord(c) || c >= letter || c == '-' || c == '*' }

func (e *er) closingQuote(i int) int {
	end := e.index(i+1, `"`)
	if end == len(e.text) {
		e.fail(i, "this string has no closing quote")
	}
	return end
}

// number tells a numeric name from the cardinality "1".
func (e *er) number(i int) (kind, int) {
	end := e.while(i, isDigit)
	if e.at(end) == '.' && isDigit(e.at(end+1)) {
		return number, e.while(end+1, isDigit)
	}
	next := e.spaces(end)
	beforeWord := next > end && (isWord(e.at(next)) || oneOf(e.at(next), `"'`))
	if e.text[i:end] == "1" && (beforeWord || oneOf(e.at(end), ".-") && oneOf(e.at(end+1), ".-")) {
		return cardinality, end
	}
	return number, end
}

func (e *er) entity() {
	if e.is(anyString) {
		e.usage = `a quoted name is not empty and holds no "%", backslash or line break; write #37; and #92;`
	}
	t := e.expect("an entity", entityKinds...)
	e.addNode(strings.Trim(e.name(t.start, t.end), `"`), t.start)
}

func (e *er) names() {
	for more := true; more; more = e.accept(",") {
		e.expect("a name", word)
	}
}

func (e *er) classes() {
	if e.accept(":::") {
		e.names()
	}
}

func (e *er) entityOrRelation() {
	e.entity()
	aliased := e.accept("[")
	if aliased {
		e.usage = `write an alias as A["any text"], outside a relation`
		e.expect("an alias", entityKinds...)
		e.expect(`"]"`, "]")
	}
	e.classes()
	switch t := e.peek(); {
	case t.kind == "{":
		e.attributes()
	case t.kind == cardinality && !aliased:
		e.next()
		e.expect(`"--" or ".."`, arrow)
		e.expect("a cardinality such as || or o{", cardinality)
		e.entity()
		e.classes()
		e.expect(`":" and a label`, ":")
		e.expect("a label", word, quoted, anyString)
		e.addEdges(1, t.start)
	}
}

func (e *er) subgraph() {
	e.usage = `write subgraph ID["Title"] on a line of its own`
	e.next()
	if e.expect("an id", entityKinds...); e.accept("[") {
		e.run("a title", entityKinds...)
		e.expect(`"]"`, "]")
	}
	e.expect("the end of the line", newline, eof)
}

func (e *er) attributes() {
	e.usage = `write each attribute as TYPE NAME PK "comment", and put a name that is not one plain word in backticks`
	open := e.next()
	e.lex = e.attributeToken
	for !e.accept("}") {
		if e.is(eof) || e.is(stray) && oneOf(e.text[e.peek().start], "{|") && e.lineEnd(open.start) < e.peek().start {
			e.fail(open.start, `this block of attributes has no closing "}"`)
		}
		e.expect("an attribute's type", word)
		e.accept("?")
		e.expect("an attribute's name", word)
		for more := e.accept(key); more && e.accept(","); {
			e.expect("PK, FK or UK", key)
		}
		if e.is(key) {
			e.usage = "separate keys with a comma, as in PK, FK"
		}
		e.accept(anyString)
	}
	e.lex = e.token
}

func (e *er) attributeToken(i int) (kind, int) {
	c := e.text[i]
	if isSpace(c) {
		return skipped, e.spaces(i)
	}
	if e.keyword(i, "pk", "fk", "uk") != "" {
		return key, i + 2
	}
	// A generic type runs from a word with a "~" to the last "~" of the line.
	tilde := e.nextTilde.find(i, func(i int) int { return e.index(i, "~") })
	if tilde < e.nextSpace.find(i, func(i int) int { return e.while(i, notSpace) }) {
		if e.secondTilde.find(tilde+1, func(i int) int { return e.index(i, "~") }) < e.lineEnd(i) {
			return word, e.while(i+strings.LastIndexByte(e.text[i:e.lineEnd(i)], '~'), notSpace)
		}
	}
	wide := func(c byte) bool { return c == letter || c == symbol || c == wideSpace }
	switch {
	case isAlpha(c) || wide(c) || c == '_' || c == '*':
		return word, e.while(i, func(c byte) bool { return isWord(c) || wide(c) || oneOf(c, "-[]().,*") })
	case e.has(i, "``"):
		return skipped, i + 2
	case c == '`':
		return word, e.index(i+1, "`") + 1
	case c == '"':
		return anyString, e.closingQuote(i) + 1
	case oneOf(c, "}?,"):
		return kind(e.text[i : i+1]), i + 1
	}
	return stray, i + 1
}

func (e *er) style() {
	e.usage = "write style A fill:#f9f,stroke:#333 with no space at the end; as an entity, put the word in quotes"
	e.next()
	e.lex = e.styleToken
	e.names()
	for more := true; more; more = e.accept(",") {
		e.run("a style", word, ":", "#")
	}
	e.accept(";")
	e.expect("the end of the line", newline)
	e.lex = e.token
}

func (e *er) styleToken(i int) (kind, int) {
	switch c := e.text[i]; {
	case c == '\n':
		return newline, i + 1
	case isSpace(c):
		return skipped, e.spaces(i) // Mermaid loses a line break after a blank
	case oneOf(c, ":,#;"):
		return kind(e.text[i : i+1]), i + 1
	case inERStyle(c):
		return word, e.while(i, inERStyle)
	}
	return stray, i + 1
}
