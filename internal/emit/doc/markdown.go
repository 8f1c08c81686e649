package doc

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/markdown"
)

// Markdown writes blocks as GitHub-flavoured Markdown.
func Markdown(blocks []Block) []byte {
	var b strings.Builder
	for i, block := range blocks {
		if i > 0 {
			b.WriteByte('\n')
		}
		block.markdown(&b)
	}
	return []byte(b.String())
}

func (h Heading) markdown(b *strings.Builder) {
	text, closes := strings.CutSuffix(Plain(h.Text).markdown(), "#")
	if closes {
		text += `\#`
	}
	fmt.Fprintf(b, "%s %s\n", strings.Repeat("#", h.Level), text)
}

func (p Paragraph) markdown(b *strings.Builder) { b.WriteString(p.Text.line() + "\n") }

func (n Note) markdown(b *strings.Builder) { b.WriteString("> " + n.Text.line() + "\n") }

func (l List) markdown(b *strings.Builder) {
	for i, item := range l.Items {
		marker := "-"
		if l.Ordered {
			marker = fmt.Sprintf("%d.", i+1)
		}
		fmt.Fprintf(b, "%s %s\n", marker, item.line())
	}
}

func (t Table) markdown(b *strings.Builder) {
	columns := t.columns()
	row := func(cell func(int) string) {
		for _, i := range columns {
			b.WriteString("| " + cell(i) + " ")
		}
		b.WriteString("|\n")
	}
	row(func(i int) string { return Plain(t.Head[i]).markdown() })
	row(func(int) string { return "---" })
	for _, cells := range t.Rows {
		row(func(i int) string { return cells[i].markdown() })
	}
}

func (f Fold) markdown(b *strings.Builder) {
	b.Write(Markdown(append([]Block{f.Heading}, f.Blocks...)))
}

func (r Rest) markdown(b *strings.Builder) { r.Pointer.markdown(b) }

// A line starts with a command of ours, so none can close the fence.
func (c Command) markdown(b *strings.Builder) {
	b.WriteString("```sh\n")
	for _, words := range c.Lines {
		b.WriteString(strings.Join(words, " ") + "\n")
	}
	b.WriteString("```\n")
}

func (f Figure) markdown(b *strings.Builder) {
	b.WriteString("```mermaid\n" + f.Diagram.Mermaid() + "```\n")
}

func (i Image) markdown(b *strings.Builder) {
	b.WriteString("!" + Link(i.Alt, i.Path).markdown() + "\n")
}

// What would open a heading, a list or a rule at the start of a line.
var blockMarker = regexp.MustCompile(`^(\d*)([#+=-])|^(\d+)([.)](?: |$))`)

// line is for text that starts a block.
func (t Text) line() string {
	text := t.markdown()
	at := blockMarker.FindStringSubmatchIndex(text)
	if at == nil || at[3] > 0 { // "2026-12" opens nothing
		return text
	}
	digits := max(at[7], 0)
	return text[:digits] + `\` + text[digits:]
}

func (t Text) markdown() string {
	var b strings.Builder
	for _, s := range t {
		switch s.kind {
		case strong:
			b.WriteString("**" + markdown.Escape(s.text) + "**")
		case code, color:
			b.WriteString(markdown.Code(s.text))
		case ref:
			b.WriteString(markdown.Escape(s.text) + " " + markdown.Code(s.target))
		case link:
			fmt.Fprintf(&b, "[%s](%s)", markdown.Escape(s.text), Href(s.target))
		default:
			b.WriteString(markdown.Escape(s.text))
		}
	}
	return b.String()
}

// Href makes a relative URL of a path, whatever characters it holds.
func Href(path string) string {
	segments := strings.Split(strings.TrimLeft(path, "/"), "/")
	for i, segment := range segments {
		segments[i] = strings.ReplaceAll(url.QueryEscape(segment), "+", "%20")
	}
	return strings.Join(segments, "/")
}
