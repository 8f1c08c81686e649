package mermaid

// The kinds that only a flowchart has.
const (
	idPart    kind = "a part of an id" // may stand in an id, but not in a style
	linkStart kind = "the start of an arrow with text"
	linkID    kind = "an edge id"
	markdown  kind = "a Markdown string"
	target    kind = "a link target"
	click     kind = "click and an id"
	call      kind = "a callback"
	header    kind = "a header"
)

var linkTargets = []string{"_self", "_blank", "_parent", "_top"}

// token reads outside labels. The order is Mermaid's: the first rule that matches wins.
func (f *flowchart) token(i int) (kind, int) {
	if k, end := f.keywordToken(i); end > 0 {
		return k, end
	}
	if end := f.directionLine(i, "TB", "BT", "RL", "LR", "TD"); end > 0 {
		return direction, end
	}
	if end := f.edgeID(i); end > 0 {
		return linkID, end
	}
	if k, end := f.link(f.spaces(i)); end > 0 {
		return k, f.spaces(end)
	}
	if opener := f.opener(i); opener != "" {
		return kind(opener), i + len(opener)
	}
	switch c := f.text[i]; {
	case isDigit(c):
		return number, f.while(i, isDigit)
	case f.has(i, ":::"):
		return ":::", i + 3
	case oneOf(c, "#:&;,^"):
		return kind(f.text[i : i+1]), i + 1
	case c == '*' || c == letter || c == 'v' && !isWord(f.at(i+1)):
		return idPart, i + 1
	case c == '\n' || isSpace(c) && f.at(i-1) == '}' && f.lastBreak(i) > i:
		if f.at(i-1) == '}' {
			return newline, f.lastBreak(i)
		}
		return newline, f.while(i, isBreak)
	case isSpace(c):
		return space, f.while(i, isBlank)
	case f.has(i, `\|`):
		return stray, i + 2
	}
	end := i
	for f.inWord(end) {
		end++
	}
	switch {
	case end > i:
		return word, end
	case f.text[i] == '-':
		return idPart, i + 1
	}
	return stray, i + 1
}

func (f *flowchart) inWord(i int) bool {
	c := f.at(i)
	return isWord(c) || oneOf(c, "!\"#$%&'*+.`?\\/") || c == '-' && !oneOf(f.at(i+1), ">-.")
}

func (f *flowchart) keywordToken(i int) (kind, int) {
	switch f.text[i] {
	case '"':
		return f.quotation(i)
	case '@':
		if f.at(i+1) == '{' {
			return "@{", i + 2
		}
	case 'a':
		return f.accessibility(i, "accTitle", "accDescr")
	case 'm':
		if f.embedBrace(i, "\n;") > 0 {
			return embedding, i + len("mermaid")
		}
	case 'h':
		if f.spaced(i, "href") > 0 {
			return "href", i + len("href ")
		}
	case '_':
		if w := f.keyword(i, linkTargets...); w != "" {
			return target, i + len(w)
		}
	case 'c':
		if name := f.spaced(i, "call"); name > 0 {
			if open := f.index(name, "("); open > name && f.index(open, ")") < len(f.text) {
				return call, f.index(open, ")") + 1
			}
			return "call", name
		}
		if id := f.spaced(i, "click"); id > 0 {
			if f.at(id) == '"' {
				return "click", id
			}
			return click, f.while(id, notSpace) + 1
		}
	}
	if w := f.keyword(i, "style", "subgraph", "default", "linkStyle", "interpolate", "classDef", "class"); w != "" {
		return kind(w), i + len(w)
	}
	if w := f.keyword(i, "swimlane-beta", "flowchart-elk", "flowchart", "graph"); w != "" {
		return header, i + len(w)
	}
	if f.keyword(i, "end") != "" {
		return "end", f.spaces(i + 3)
	}
	return skipped, 0
}

// quotation reads the string that opens at i. Mermaid sees no token in an empty one.
func (f *flowchart) quotation(i int) (kind, int) {
	if f.at(i+1) == '`' {
		end := f.until(i+2, "`\"")
		if !f.has(end, "`\"") {
			f.fail(i, "a string that starts with a backtick is Markdown, and ends at the next one with `\"; write other backticks as #96;")
		}
		if end == i+2 {
			return skipped, end + 2
		}
		return markdown, end + 2
	}
	end := f.index(i+1, `"`)
	switch {
	case end == len(f.text) || f.at(end+1) == '`':
		f.fail(i, "this string has no closing quote")
	case end == i+1:
		return skipped, end + 1
	}
	return quoted, end + 1
}

// edgeID returns the end of the "e1@" at i, or 0. It reaches to the last "@" of the word.
func (f *flowchart) edgeID(i int) int {
	end := f.nextGap.find(i, func(i int) int {
		end := f.while(i, func(c byte) bool { return !isSpace(c) && !oneOf(c, `"[](){}|`) })
		for f.lastAt = end - 1; f.lastAt > i && (f.text[f.lastAt] != '@' || oneOf(f.at(f.lastAt+1), `{"`)); {
			f.lastAt--
		}
		return end
	})
	if f.lastAt <= i || f.lastAt >= end {
		return 0
	}
	return f.lastAt + 1
}

// link reads a whole arrow at i, or the first half of one that holds text.
func (f *flowchart) link(i int) (kind, int) {
	if f.has(i, "~~~") {
		return arrow, f.while(i, func(c byte) bool { return c == '~' })
	}
	if c := f.at(i); !oneOf(c, "xo<-=.") {
		return skipped, 0
	}
	for _, stroke := range []byte("-=.") {
		if end := f.wholeLink(i, stroke); end > 0 {
			return arrow, end
		}
	}
	if oneOf(f.at(i), "xo<") {
		i++
	}
	if f.has(i, "--") || f.has(i, "==") || f.has(i, "-.") {
		return linkStart, i + 2
	}
	return skipped, 0
}

// wholeLink returns the end of the arrow at i that is drawn with stroke, or 0.
func (f *flowchart) wholeLink(i int, stroke byte) int {
	if oneOf(f.at(i), "xo<") {
		i++
	}
	if stroke == '.' && f.at(i) == '-' {
		i++
	}
	end := f.while(i, func(c byte) bool { return c == stroke })
	length := end - i
	if stroke == '.' {
		if length == 0 || f.at(end) != '-' {
			return 0
		}
		end, length = end+1, 3
	}
	switch {
	case length >= 2 && oneOf(f.at(end), "xo>"):
		return end + 1
	case length >= 3:
		return end
	}
	return 0
}
