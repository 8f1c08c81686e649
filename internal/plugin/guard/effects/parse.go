package effects

import (
	"fmt"
	"io"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxFrames is far more stack than maxDepth levels of shell take to parse.
const maxFrames = 100 * maxDepth

// shallow stops a parser that has recursed too far. The parser has no limit of
// its own, and a stack overflow is not a panic that can be recovered from.
type shallow struct{ io.Reader }

func (r shallow) Read(p []byte) (int, error) {
	if runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return 0, fmt.Errorf("it nests deeper than %d levels", maxDepth)
	}
	return r.Reader.Read(p)
}

func (s *scanner) parse(text string) (*syntax.File, error) {
	file, err := syntax.NewParser().Parse(shallow{strings.NewReader(text)}, "")
	if err != nil && s.zsh {
		return syntax.NewParser(syntax.Variant(syntax.LangZsh)).Parse(shallow{strings.NewReader(text)}, "")
	}
	return file, err
}
