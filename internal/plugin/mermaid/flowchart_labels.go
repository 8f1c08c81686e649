package mermaid

import (
	"slices"
	"strings"
)

// The marks around a label. Mermaid reads the longest, whatever was opened.
var (
	openers = []string{"[|", "[[", "[(", "[/", `[\`, "[", "(-", "([", "(((", "(", "{", ">", "|"}
	closers = []string{"])", "]]", "]", ")]", ")))", ")", "|", "}"}
	closes  = map[kind]string{"[": "]", ">": "]", "[[": "]]", "[(": ")]", "([": "])", "(((": ")))", "(": ")", "{": "}", "|": "|"}
)

func (f *flowchart) opener(i int) string {
	if !oneOf(f.at(i), "[({>|") {
		return ""
	}
	return f.keyword(i, openers...)
}

// shape reads the label, if any, of the node whose id starts at id.
func (f *flowchart) shape(id int) bool {
	open := f.peek()
	if open.kind == "|" || !slices.Contains(openers, string(open.kind)) {
		return false
	}
	f.next()
	switch open.kind {
	case "[/", `[\`:
		f.slantedLabel(id, open)
	case "(-":
		f.ellipseLabel(id, open)
	case "[|":
		f.expect("a field name", word)
		f.expect(`":"`, ":")
		f.expect("a value", word)
		f.label(id, f.expect(`"|"`, "|"), "]")
	default:
		if (open.kind == "(" || open.kind == "{") && f.opener(open.end) == string(open.kind) {
			open.end++
			f.label(id, open, closes[open.kind], closes[open.kind])
		} else {
			f.label(id, open, closes[open.kind])
		}
	}
	return true
}

// labelText reads the text after open: at most one string, which comes first,
// and the runs that piece measures. It stops where piece makes no progress.
func (f *flowchart) labelText(open token, piece func(int) int) (end int, empty bool) {
	for end, empty = open.end, true; end < len(f.text); {
		k, next := word, 0
		if f.text[end] == '"' {
			if k, next = f.quotation(end); k != skipped && !empty {
				f.strayQuote(open, end)
			}
		} else if next = piece(end); next == end {
			break
		}
		end, empty = next, empty && k == skipped
	}
	return end, empty
}

func (f *flowchart) strayQuote(open token, at int) {
	if line := f.text[open.end:f.lineEnd(open.end)]; at > open.end+len(line) {
		f.fail(open.start, "%s is not closed on its line; close the label and any quote in it", f.quote(open.start, open.end))
	}
	f.fail(at, `a quote inside a label; quote the whole label and write the inner ones as #quot;, as in A["say #quot;hi#quot;"]`)
}

func (f *flowchart) invisibleLink(i int) bool { return f.has(f.spaces(i), "~~~") }

// label reads a label that ends with the marks, one after the other.
func (f *flowchart) label(id int, open token, marks ...string) {
	end, empty := f.labelText(open, func(i int) int {
		if f.invisibleLink(i) {
			return i
		}
		return f.until(i, `[](){}|"`)
	})
	for _, mark := range marks {
		if empty || f.keyword(end, closers...) != mark {
			f.badLabel(id, open, end, strings.Join(marks, ""))
		}
		end += len(mark)
	}
	f.seek(end)
}

func (f *flowchart) slantedLabel(id int, open token) {
	closed := func(i int) bool { return oneOf(f.at(i), `/\()]?=`) && f.at(i+1) == ']' }
	end, empty := f.labelText(open, func(i int) int {
		switch {
		case closed(i) || f.invisibleLink(i):
			return i
		case oneOf(f.text[i], `/\`):
			return i + 1
		}
		return f.until(i, `[](){}/\`)
	})
	if empty || !closed(end) {
		open.end--
		f.fail(open.end, "%s opens a slanted shape; to show the character, write %s", f.quote(open.start, open.end+1), f.mended(id, open, "]"))
	}
	f.seek(end + 2)
}

func (f *flowchart) ellipseLabel(id int, open token) {
	closed := func(i int) bool { return oneOf(f.at(i), "-/)") && f.at(i+1) == ')' }
	end, empty := f.labelText(open, func(i int) int {
		for i < len(f.text) && !oneOf(f.text[i], `[](){}"`) && !closed(i) && !f.invisibleLink(i) {
			i++
		}
		return i
	})
	if empty || !closed(end) {
		open.end--
		f.fail(open.end, `"(-" opens an ellipse; to show the dash, write %s`, f.mended(id, open, ")"))
	}
	f.seek(end + 2)
}

// linkText reads from the first half of "-- text -->" to its end.
func (f *flowchart) linkText(open token) {
	first := strings.TrimRightFunc(f.name(open.start, open.end), func(r rune) bool { return r == '\ufeff' })
	stroke := first[len(first)-1]
	end, empty := f.labelText(open, func(i int) int {
		if f.wholeLink(f.spaces(i), stroke) > 0 {
			return i // the blanks before an arrow are no text
		}
		for ; i < len(f.text) && f.text[i] != '"' && f.wholeLink(i, stroke) == 0; i++ {
			if f.text[i] == stroke && (stroke != '-' || f.at(i+1) == '-') {
				break
			}
		}
		return i
	})
	past := f.wholeLink(f.spaces(end), stroke)
	if empty && past > 0 && end > open.end {
		f.fail(open.end, "the text of the arrow is empty; leave it out, as in A --> B")
	}
	if empty || past == 0 {
		if end < f.lineEnd(open.start) && past == 0 {
			f.fail(end, `%s in the text of an arrow; write A -->|"text"| B`, f.quote(end, end+1))
		}
		f.fail(f.spaces(open.start), "%q is half an arrow; write A --> B, A --- B or A -- text --> B", first)
	}
	f.seek(f.spaces(past))
}

func (f *flowchart) badLabel(id int, open token, at int, closer string) {
	switch line := f.text[open.end:f.lineEnd(open.end)]; {
	case !strings.Contains(line, closer) || strings.Contains(f.text[open.end:at], " --> ") && strings.Count(line, closer) == 1:
		f.fail(open.start, "%s has no closing %q", f.quote(open.start, open.end), closer)
	case strings.HasPrefix(strings.ReplaceAll(line, `"`, ""), closer):
		f.fail(open.start, `the label is empty; leave it out, or write " " with a space`)
	}
	at = f.spaces(at)
	f.fail(at, "unquoted %s in a label; write %s", f.quote(at, at+1), f.mended(id, open, closer))
}

// mended writes the node or edge label again with its text in quotes.
func (f *flowchart) mended(id int, open token, closer string) string {
	line := f.text[open.end:f.lineEnd(open.end)]
	for _, link := range []string{" --", " -.", " ==", " & ", "]--", ")--", "}--"} {
		if i := strings.Index(line, link); i >= 0 && strings.Contains(line[:i+1], closer) {
			line = line[:i+1]
		}
	}
	text := "text"
	if end := strings.LastIndex(line, closer); end > 0 && end < 100 {
		text = strings.ReplaceAll(f.written(open.end, open.end+end), `"`, "#quot;")
	}
	return f.written(id, open.end) + `"` + text + `"` + closer
}

// shapeNames are the values that @{ shape: NAME } takes.
const shapeNames = `anchor bang bolt bow-rect bow-tie-rectangle bpmn-activity bpmn-annotation bpmn-boundary
bpmn-data bpmn-data-store bpmn-end bpmn-gateway bpmn-intermediate bpmn-start brace brace-l brace-r braces
browser bucket card choice circ circle cloud collate com-link comment composite console cross-circ
crossed-circle curv-trap curved-trapezoid cyl cylinder das data-store database datastore db dbl-circ
decision delay diam diamond directory disk display div-proc div-rect divided-process divided-rectangle
doc docs document documents double-circle doublecircle event extract f-circ filled-circle flag flip-tri
flipped-triangle folder fork fr-circ fr-rect framed-circle framed-rectangle h-cyl half-rounded-rectangle
hex hexagon horizontal-cylinder hourglass icon in-out internal-storage inv-trapezoid join junction lean-l
lean-left lean-r lean-right lightning-bolt lin-cyl lin-doc lin-proc lin-rect lined-cylinder lined-document
lined-process lined-rectangle loop-limit manual manual-file manual-input notch-pent notch-rect
notched-pentagon notched-rectangle note odd out-in paper-tape person pill prepare priority proc process
processes procs question rect rectangle rounded shaded-process sl-rect sloped-rectangle sm-circ
small-circle st-doc st-rect stacked-document stacked-rectangle stadium start state stop stored-data
subproc subprocess subroutine summary tag-doc tag-proc tag-rect tagged-document tagged-process
tagged-rectangle terminal text trap-b trap-t trapezoid trapezoid-bottom trapezoid-top tri triangle
win-pane window-pane`

var shapes = strings.Fields(shapeNames)

// nodeData reads the @{ ... } blocks after a node's id.
func (f *flowchart) nodeData(id string) {
	start := f.peek().start
	var inside []rune
	for f.is("@{") {
		i, inString := f.next().end, false
		for ; inString || f.at(i) != '}'; i++ {
			switch c := f.at(i); {
			case i >= len(f.text):
				f.fail(start, `"@{" has no closing "}"`)
			case c == '^' && !inString:
				f.fail(i, `unquoted "^" in node data; put the value in double quotes`)
			case c == '\n' && inString:
				continue // Mermaid joins the lines of a string
			case c == '"':
				inString = !inString
			}
			inside = append(inside, f.chars[i].r)
		}
		f.seek(i + 1)
	}
	data := f.data(string(inside), start)
	if collapses(data) {
		mark(&f.embeds.folded, id)
	}
	shape := data["shape"]
	if shape == nil || f.notNodes[id] || slices.Contains(shapes, shape.Value) {
		return
	}
	if unset := shape.Tag == "!!null" || shape.Content == nil && slices.Contains([]string{"", "false", "0"}, shape.Value); !unset {
		f.fail(start, "no shape is named %q; use one in lower case, such as rect, rounded, cyl, diam or circle", shape.Value)
	}
}
