package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// BenchmarkOneScreen is the whole command. A rebuild that differs also costs a second load of the original.
func BenchmarkOneScreen(b *testing.B) {
	s := serve(b, harness.Files("testdata/site"))
	s.extract("/", "bp")
	for name, edits := range map[string][]edit{"same": nil, "other-words": {running(b, "reword.js")}} {
		b.Run(name, func(b *testing.B) {
			s.set(edits...)
			for b.Loop() {
				s.score("bp")
			}
		})
	}
}

// BenchmarkTenControls is the whole command with all parts and widths: two menus, seven accordions and a form.
func BenchmarkTenControls(b *testing.B) {
	var more strings.Builder
	for i := range 6 {
		fmt.Fprintf(&more, "<details><summary>Question %d</summary><p>Answer %d</p></details>", i, i)
	}
	s := serve(b, harness.Files("testdata/club"))
	s.set(replacing("<!-- more controls -->", more.String()))
	s.extract("/", "bp")
	for b.Loop() {
		if got := s.score("bp"); len(got.Controls) < 10 || got.Score != 100 {
			b.Fatalf("%v for %d controls", got.Score, len(got.Controls))
		}
	}
}
