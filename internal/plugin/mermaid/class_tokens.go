package mermaid

// The kinds that only a class diagram has.
const (
	backticked kind = "a name in backticks"
	generic    kind = "a generic type"
	member     kind = "a member"
	arrowhead  kind = "an arrowhead"
)

// place is where in a class diagram a token stands, which decides its keywords.
type place int

const (
	atTop place = iota
	afterClass
	inClass
	afterNamespace
	inNamespace
)

// These are keywords everywhere but in a class's body, even at the start of `...` or ~...~.
var classKeywords = []string{"cssClass", "callback", "link", "click", "note for", "note", "<<", ">>", "href"}

func (c *class) enter(p place) { c.places = append(c.places, p) }
func (c *class) leave()        { c.places = c.places[:max(len(c.places)-1, 1)] }

func (c *class) token(i int) (kind, int) {
	here, first := c.places[len(c.places)-1], c.text[i]
	if here == atTop {
		if k, end := c.topToken(i); end > 0 {
			return k, end
		}
	}
	switch {
	case first == '"':
		return c.enclosed(i, quoted)
	case here == inClass:
		return c.memberToken(i)
	case isSpace(first) && c.lastBreak(i) == i:
		return skipped, c.spaces(i)
	case isSpace(first):
		if here == afterClass || here == afterNamespace {
			c.leave()
		}
		return newline, c.lastBreak(i)
	case here != afterClass && c.keyword(i, "namespace") != "":
		c.enter(afterNamespace)
		return "namespace", i + len("namespace")
	case (here == atTop || here == inNamespace) && c.keyword(i, "class") != "":
		c.enter(afterClass)
		return "class", i + len("class")
	case first == '{' && (here == afterClass || here == afterNamespace):
		c.enter(here + 1)
		return "{", i + 1
	case first == '}' && here != atTop:
		if c.leave(); here == afterNamespace {
			return skipped, i
		}
		if here == afterClass {
			c.leave()
		}
		return "}", i + 1
	}
	return c.anywhereToken(i)
}

func (c *class) topToken(i int) (kind, int) {
	if end := c.directionLine(i, "TB", "BT", "RL", "LR"); end > 0 {
		return direction, end
	}
	if c.has(i, "%%") {
		return skipped, c.while(c.lineEnd(i), isBreak) // Mermaid loses the line break too
	}
	if k, end := c.closedAccessibility(i, "accTitle", "accDescr"); end > 0 {
		return k, end
	}
	if name := c.spaced(i, "call"); name > 0 {
		if open := c.index(name, "("); open > name && c.index(open, ")") < len(c.text) {
			return call, c.index(open, ")") + 1
		}
		return "call", name
	}
	w := c.keyword(i, "classDiagram-v2", "classDiagram", "[*]", "style", "classDef", ",", "#")
	if w == "" {
		return skipped, 0
	}
	return kind(w), i + len(w)
}

func (c *class) memberToken(i int) (kind, int) {
	switch first := c.text[i]; {
	case first == '}':
		c.leave()
		return "}", i + 1
	case first == '\n':
		return skipped, i + 1
	case first == '{' || c.has(i, "[*]"):
		return stray, i + 1
	}
	return member, c.until(i, "{}\n")
}

func (c *class) anywhereToken(i int) (kind, int) {
	if w := c.keyword(i, classKeywords...); w != "" {
		return kind(w), i + len(w)
	}
	if w := c.keyword(i, linkTargets...); w != "" {
		return target, i + len(w)
	}
	if w := c.keyword(i, "<|", "|>", ">", "<", "*", "o", "()"); w != "" {
		return arrowhead, i + len(w)
	}
	switch first := c.text[i]; {
	case first == '~':
		return c.enclosed(i, generic)
	case first == '`':
		return c.enclosed(i, backticked)
	case c.has(i, "--") || c.has(i, ".."):
		return arrow, i + 2
	case first == ':' && !oneOf(c.at(i+1), ":\n;"):
		return caption, c.until(i+1, ":\n;")
	case c.has(i, ":::"):
		return ":::", i + 3
	case first == '-' || first == letter:
		return idPart, i + 1
	case isWord(first):
		return word, c.while(i, isWord)
	case oneOf(first, ".:%[]"):
		return kind(c.text[i : i+1]), i + 1
	}
	return stray, i + 1
}

// enclosed reads from the mark at i to its twin. Mermaid sees no token in an empty pair.
func (c *class) enclosed(i int, k kind) (kind, int) {
	end := c.index(i+1, c.text[i:i+1])
	switch {
	case end == i+1:
		return skipped, end + 1
	case end == len(c.text) && k != backticked:
		c.fail(i, "%s is not closed", c.quote(i, i+1))
	case k != quoted && (c.keyword(i+1, classKeywords...) != "" || oneOf(c.at(i+1), `"~`)):
		c.fail(i+1, "Mermaid reads a keyword at the start of %s; change its letter case or the name", c.quote(i, end+1))
	}
	return k, end + 1
}
