// Package mermaid checks the syntax of Mermaid diagrams as npm mermaid 13 reads
// them, quirks included, and finds them in Markdown.
package mermaid

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Mermaid's default limits. A diagram past one is not drawn, so it is invalid.
const (
	maxChars = 50_000
	maxEdges = 5_000
	maxNodes = 10_000
	maxDepth = 100
)

// Type is a kind of diagram.
type Type string

// The types that are parsed. Any other is named by its own keyword.
const (
	Flowchart Type = "flowchart"
	Sequence  Type = "sequenceDiagram"
	ER        Type = "erDiagram"
	Class     Type = "classDiagram"
	State     Type = "stateDiagram"
)

// Diagram is what Check learned.
type Diagram struct {
	Type Type
	// Unchecked marks a type that Mermaid knows and this package does not parse.
	Unchecked bool
	// Nodes counts the nodes, participants, entities, classes or states.
	Nodes int
}

// Error is the first mistake in a diagram. Line and Column count from 1, the
// column in characters.
type Error struct {
	Line, Column int
	Message      string
	offset       int
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// Check parses one diagram. The Type is set even for an invalid one, if it is known.
func Check(text string) (Diagram, *Error) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if length := jsLength(text); length > maxChars {
		return Diagram{}, &Error{Line: 1, Column: 1, Message: fmt.Sprintf("the diagram has %d characters and Mermaid draws at most %d; split it", length, maxChars)}
	}
	d, err := check(text, 0)
	if err != nil {
		err.Line, err.Column = position(text, err.offset)
	}
	return d, err
}

func position(text string, offset int) (line, column int) {
	before := text[:offset]
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
}

func jsLength(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// check parses a diagram that is embedded depth levels down in another.
func check(text string, depth int) (d Diagram, err *Error) {
	defer func() {
		// A parser stops at its first mistake by panicking with it, as go/parser does.
		if r := recover(); r != nil {
			var ours bool
			if err, ours = r.(*Error); !ours {
				panic(r)
			}
		}
	}()
	s := newScanner(prepare(text, skipFrontMatter(text)))
	var parse func(*scanner)
	if d.Type, parse = detect(s); parse == nil {
		d.Unchecked = true
		return d, nil
	}
	parse(s)
	d.Nodes = len(s.nodes)
	return d, s.checkEmbeds(depth)
}

var parsers = []struct {
	keyword string
	typ     Type
	parse   func(*scanner)
}{
	{"flowchart", Flowchart, parseFlowchart},
	{"graph", Flowchart, parseFlowchart},
	{"swimlane", Flowchart, parseFlowchart},
	{"sequenceDiagram", Sequence, parseSequence},
	{"erDiagram", ER, parseER},
	{"classDiagram", Class, parseClass},
	{"stateDiagram", State, parseState},
}

// The keywords of the other types. The second list may end in -beta, and the
// third may also be in any letter case.
var (
	otherTypes = strings.Fields(`C4Component C4Container C4Context C4Deployment C4Dynamic c4-beta eventmodeling gantt
		gitGraph info journey kanban mindmap pie quadrantChart requirementDiagram timeline zenuml`)
	betaTypes    = strings.Fields(`agentflow architecture block cynefin json packet radar sankey treeView treemap usecase venn xychart yaml`)
	anyCaseTypes = strings.Fields(`ishikawa railroad railroad-abnf railroad-ebnf railroad-peg wardley`)
)

// detect names the diagram's type, with a nil parser for one that is not checked.
func detect(s *scanner) (Type, func(*scanner)) {
	at := 0
	for s.has(at, "%%") {
		at = s.spaces(s.lineEnd(at))
	}
	for _, p := range parsers {
		if s.has(at, p.keyword) {
			return p.typ, p.parse
		}
	}
	word := s.name(at, s.while(at, func(c byte) bool { return isWord(c) || c == '-' }))
	stem := strings.TrimSuffix(word, "-beta")
	if slices.Contains(otherTypes, word) || slices.Contains(betaTypes, stem) || slices.Contains(anyCaseTypes, strings.ToLower(stem)) {
		return Type(stem), nil
	}
	if s.spaces(at) == len(s.text) {
		s.fail(0, "the diagram is empty; start it with its type, such as flowchart TD")
	}
	mend := "start with a type such as flowchart, sequenceDiagram, erDiagram, classDiagram or stateDiagram-v2"
	for _, p := range parsers {
		if len(word) > 1 && strings.HasPrefix(strings.ToLower(p.keyword), strings.ToLower(word[:min(len(word), 4)])) {
			mend = "write " + p.keyword
		}
	}
	s.fail(at, "unknown diagram type %s; %s", s.quote(at, s.while(at, notSpace)), mend)
	return "", nil
}
