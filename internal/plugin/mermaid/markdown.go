package mermaid

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Fence is a diagram's text and its place in a file.
type Fence struct {
	Text string
	// Line is that of the text's first line in the file.
	Line int
	// indents are the columns that each line lost to a list or a quote around it.
	indents []int
}

// Fences finds the mermaid code blocks of a Markdown document.
func Fences(markdown []byte) []Fence {
	var fences []Fence
	line, counted := 1, 0
	blocks := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
	_ = ast.Walk(blocks.Parse(text.NewReader(markdown)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		block, ok := n.(*ast.FencedCodeBlock)
		if !ok || !entering || !isMermaid(string(block.Language(markdown))) {
			return ast.WalkContinue, nil
		}
		line += bytes.Count(markdown[counted:block.Info.Segment.Start], []byte("\n"))
		counted = block.Info.Segment.Start
		fence := Fence{Text: string(block.Lines().Value(markdown)), Line: line + 1}
		for i := range block.Lines().Len() {
			segment := block.Lines().At(i)
			prefix := markdown[bytes.LastIndexByte(markdown[:segment.Start], '\n')+1 : segment.Start]
			fence.indents = append(fence.indents, utf8.RuneCount(prefix)-segment.Padding)
		}
		fences = append(fences, fence)
		return ast.WalkContinue, nil
	})
	return fences
}

// isMermaid also takes the {mermaid} of MyST and Quarto.
func isMermaid(language string) bool {
	return strings.EqualFold(strings.Trim(language, "{}"), "mermaid")
}

// Check is the package's Check, with an error's position in the file.
func (f Fence) Check() (Diagram, *Error) {
	d, err := Check(f.Text)
	if err != nil {
		if err.Line <= len(f.indents) {
			err.Column = max(err.Column+f.indents[err.Line-1], 1)
		}
		err.Line += f.Line - 1
	}
	return d, err
}
