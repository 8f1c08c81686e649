package compare_test

import (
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
