package mermaid

import "strings"

type class struct {
	*scanner
	places []place
}

func parseClass(s *scanner) {
	c := &class{scanner: s, places: []place{atTop}}
	s.lex = c.token
	c.expect(`"classDiagram"`, "classDiagram", "classDiagram-v2")
	c.expect("a line break", newline)
	for more := true; more; more = !c.is(eof) {
		c.statement()
		c.endOfLine(eof)
	}
}

// endOfLine takes a line break, or stops before the kind that ends the list.
func (c *class) endOfLine(last kind) {
	if c.accept(newline) || c.is(last) {
		return
	}
	if c.is(":", caption) || c.at(c.peek().start) == ';' {
		c.usage = `a text after ":" holds no further ":" or ";"; write #58; and #59;`
	}
	c.unexpected("the end of the line")
}

func (c *class) statement() {
	c.usage = "write a relation as A --> B : label or A <|-- B, and a member as A : +name"
	switch t := c.peek(); t.kind {
	case direction, setting:
		c.next()
	case "class":
		c.declaration()
	case "namespace":
		c.namespace(1)
	case "note", "note for":
		c.note()
	case "<<":
		c.annotation()
		if name := c.className(); !c.nodes[name] {
			c.fail(t.start, "there is no class %q yet; declare it above its annotation", name)
		}
	case "callback", "link", "click":
		c.action()
	case "style", "classDef":
		c.usage = "write " + string(t.kind) + " NAME fill:#f9f,stroke:#333"
		c.next()
		for more := true; more; more = t.kind == "classDef" && c.accept(",") {
			c.expect("a name", word)
		}
		for more := true; more; more = c.accept(",") {
			c.run("a style", word, caption, "style", ":", "#", "%")
		}
	case "cssClass":
		c.usage = `write cssClass "A,B" NAME`
		c.next()
		c.expect("quoted class names", quoted)
		c.expect("a name", word)
	default:
		c.relationOrMember()
	}
}

// dottedName takes a name. Mermaid joins its words across spaces.
func (c *class) dottedName() string {
	var name strings.Builder
	for {
		t := c.expect("a name", word, idPart, backticked)
		if t.kind == backticked {
			return name.String() + strings.Trim(c.name(t.start, t.end), "`")
		}
		name.WriteString(c.name(t.start, t.end))
		if c.accept(".") {
			name.WriteByte('.')
		} else if !c.is(word, idPart, backticked) {
			return name.String()
		}
	}
}

func (c *class) className() string {
	name := c.dottedName()
	c.accept(generic)
	if before, _, _ := strings.Cut(name, "~"); before != "" {
		return before
	}
	return name
}

func (c *class) relationOrMember() {
	at := c.peek().start
	from := c.className()
	if t := c.peek(); c.accept(caption) {
		c.addNode(from, at)
		c.checkMember(t.start+1, t.end)
		return
	}
	if !c.is(quoted, arrowhead, arrow) {
		return
	}
	c.accept(quoted)
	head := func() string {
		if t := c.peek(); c.accept(arrowhead) {
			return c.text[t.start:t.end]
		}
		return ""
	}
	left := head()
	c.expect(`"--" or ".."`, arrow)
	right := head()
	c.accept(quoted)
	to := c.className()
	c.accept(caption)
	c.addEdges(1, at)
	// The end with a lone "()" is an interface, not a class.
	if left != "()" || right != "" {
		c.addNode(from, at)
	}
	if right != "()" || left != "" {
		c.addNode(to, at)
	}
}

func (c *class) checkMember(start, end int) {
	text := c.name(start, end)
	if strings.HasPrefix(text, "<<") && strings.HasSuffix(text, ">>") || strings.IndexByte(text, ')') <= 0 {
		return
	}
	if strings.LastIndexByte(text[:strings.LastIndexByte(text, ')')], '(') < 1 {
		c.fail(c.spaces(start), `a member with ")" is a method, which needs a name and "(" before it, as in +getName() String`)
	}
}

func (c *class) annotation() {
	c.usage = "write an annotation as one word, as in <<interface>> Shape"
	c.next()
	c.expect("one word", word, idPart)
	c.expect(`">>"`, ">>")
}

func (c *class) label() {
	if c.accept("[") {
		c.expect("a quoted label", quoted)
		c.expect(`"]"`, "]")
	}
}

func (c *class) declaration() {
	c.usage = `write class Name["any label"] { members }, and a generic type as Name~T~`
	at := c.next().start
	c.addNode(c.className(), at)
	c.label()
	styled := c.accept(":::")
	if styled {
		c.expect("a style's name", word, idPart)
	} else if c.is("<<") {
		c.annotation()
	}
	open := c.peek()
	if !c.accept("{") {
		return
	}
	if styled && c.is("}") {
		c.fail(open.start, `a class with ":::" needs a member in its braces, or no braces`)
	}
	for !c.accept("}") {
		if t := c.peek(); t.kind == eof || c.at(t.start) == '{' && strings.Contains(c.text[open.end:t.start], "class ") {
			c.fail(open.start, `this class has no closing "}"`)
		}
		c.usage = "a member holds no braces and does not start with a quote"
		t := c.expect("a member", member)
		c.checkMember(t.start, t.end)
	}
}

func (c *class) namespace(depth int) {
	c.usage = "write namespace Name { and its classes on the lines below"
	at := c.next().start
	c.checkDepth(depth, at)
	c.dottedName()
	c.label()
	c.expect(`"{"`, "{")
	c.accept(newline)
	for more := true; more; more = !c.accept("}") {
		switch c.peek().kind {
		case "class":
			c.declaration()
		case "note", "note for":
			c.note()
		case "namespace":
			c.namespace(depth + 1)
		case eof:
			c.fail(at, `this namespace has no closing "}"`)
		default:
			c.usage = "a namespace holds one or more classes, notes or namespaces; put relations after it"
			c.unexpected("a class")
		}
		c.endOfLine("}")
	}
}

func (c *class) note() {
	c.usage = `write note "text" or note for A "text"`
	if c.next().kind == "note for" {
		c.className()
	}
	c.expect("a quoted text", quoted)
}

func (c *class) action() {
	c.usage = `write click A href "URL" or click A call callback(); as a class, use another name`
	verb := c.next().kind
	c.className()
	if verb == "click" && c.accept(call) {
		c.accept(quoted)
		return
	}
	if verb == "click" {
		c.expect("href or call", "href")
	}
	c.expect("a quoted text", quoted)
	if c.accept(quoted); verb != "callback" {
		c.accept(target)
	}
}
