package tech

import (
	"slices"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// prose tells a script's strings, comments and regular expressions from its
// code. Site generators compile articles into bundles, code samples and all.
// It reads only as far as it is asked about.
type prose struct {
	input *parse.Input
	lexer *js.Lexer
	// edges holds the start and the end of each literal so far.
	edges []int
	// slashDivides says whether a "/" would be an operator here, not a regular expression.
	slashDivides bool
	previous     js.TokenType
	// conditions holds, for each open parenthesis, whether a statement follows it.
	conditions []bool
	errors     int
}

// maxErrors lets the lexer pass the odd legacy octal or Shift_JIS string. Each
// error costs it a pass over the script, to find the line.
const maxErrors = 20

func newProse(script string) *prose {
	input := parse.NewInputBytes(append(make([]byte, 0, len(script)+1), script...)) // room for the lexer's end mark
	return &prose{input: input, lexer: js.NewLexer(input)}
}

// holds reports whether the offset is past the first byte of a literal. What
// follows too many errors is no JavaScript, and counts as prose.
func (p *prose) holds(at int) bool {
	for p.lexer != nil && p.input.Offset() <= at {
		p.step()
	}
	i, onEdge := slices.BinarySearch(p.edges, at)
	return !onEdge && i%2 == 1
}

func (p *prose) step() {
	start := p.input.Offset()
	token, _ := p.lexer.Next()
	if (token == js.DivToken || token == js.DivEqToken) && !p.slashDivides {
		token, _ = p.lexer.RegExp()
	}
	switch token {
	case js.WhitespaceToken, js.LineTerminatorToken:
	case js.ErrorToken:
		if p.errors++; p.errors > maxErrors {
			p.edges, p.lexer = append(p.edges, start), nil
		}
	case js.CommentToken, js.CommentLineTerminatorToken:
		p.edges = append(p.edges, start, p.input.Offset())
	case js.StringToken, js.RegExpToken, js.TemplateToken, js.TemplateStartToken, js.TemplateMiddleToken, js.TemplateEndToken:
		p.edges = append(p.edges, start, p.input.Offset())
		p.slashDivides, p.previous = token != js.TemplateStartToken && token != js.TemplateMiddleToken, token
	default:
		p.slashDivides, p.previous = p.endsValue(token), token
	}
}

func (p *prose) endsValue(token js.TokenType) bool {
	switch token {
	case js.OpenParenToken:
		p.conditions = append(p.conditions, p.previous == js.IfToken || p.previous == js.WhileToken || p.previous == js.ForToken)
		return false
	case js.CloseParenToken:
		last := len(p.conditions) - 1
		if last < 0 {
			return true
		}
		wasCondition := p.conditions[last]
		p.conditions = p.conditions[:last]
		return !wasCondition
	case js.CloseBracketToken, js.IncrToken, js.DecrToken, js.ThisToken, js.NullToken, js.PrivateIdentifierToken:
		return true
	default:
		return js.IsIdentifier(token) || js.IsNumeric(token) || p.previous == js.DotToken || p.previous == js.OptChainToken
	}
}
