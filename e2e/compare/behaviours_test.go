package compare_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

func TestBehaviours(t *testing.T) {
	t.Parallel()
	s := serve(t, harness.Files("testdata/lively"))
	s.extract("/", "bp")
	faults := func(edits ...edit) map[string]string {
		s.set(edits...)
		byKind := map[string]string{}
		for _, c := range s.score("bp", "--parts", "controls", "--widths", "none").Controls {
			byKind[c.View+" "+c.Kind] = c.Fault
		}
		return byKind
	}
	want := map[string]string{
		"desktop menu": "dead", "desktop slider": "dead", "mobile slider": "dead", "desktop sorting": "dead", "desktop theme": "dead", "desktop scroll": "on-scroll",
	}
	if diff := cmp.Diff(want, faults(replacing("/* behaviours */", "if (false)"))); diff != "" {
		t.Errorf("without its script:\n%s", diff)
	}
	for kind := range want {
		want[kind] = ""
	}
	if diff := cmp.Diff(want, faults()); diff != "" {
		t.Errorf("against itself:\n%s", diff)
	}
}
