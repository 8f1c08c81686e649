package shape

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// However late in a long list an odd record comes, the thinned JSON has the shape of the whole.
func TestThinKeepsTheShape(t *testing.T) {
	odd := rapid.SampledFrom([]string{
		`{"id":1.5,"status":"open","tags":[]}`, `{"id":1,"status":"lost","tags":[]}`, `{"id":1,"tags":[]}`, `{"id":null,"status":"open","tags":[{"a":1}]}`,
		`{"id":1,"status":"open","tags":[],"file":"` + strings.Repeat("x", 5000) + `"}`, `7`, `{"id":1,"status":"Ask Ann","tags":[]}`,
	})
	shapeOf := func(data []byte) *blueprint.Shape {
		r := Reader{Samples: Samples{}}
		s := r.Shape("orders", Parse(data))
		r.Samples.MarkEnums([]*blueprint.Shape{s})
		return s
	}
	rapid.Check(t, func(t *rapid.T) {
		items := make([]string, 2500)
		for i := range items {
			items[i] = fmt.Sprintf(`{"id":%d,"status":%q,"tags":[]}`, i, []string{"open", "paid"}[i%2])
		}
		for _, item := range rapid.SliceOfN(odd, 0, 3).Draw(t, "odd") {
			items[rapid.IntRange(1000, len(items)-1).Draw(t, "place")] = item
		}
		whole := []byte(`{"total":1,"orders":[` + strings.Join(items, ",") + `]}`)
		if thinned := Thin(whole); len(thinned) > len(whole)/2 || !Equal(shapeOf(thinned), shapeOf(whole)) {
			t.Fatalf("%d of %d bytes give %s, want %s", len(thinned), len(whole), shapeOf(thinned).Outline(), shapeOf(whole).Outline())
		}
	})
}
