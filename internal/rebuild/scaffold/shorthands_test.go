package scaffold

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

func TestAPartlyOverriddenShorthandIsRestored(t *testing.T) {
	kept := snapshot.Declaration{Name: "animation-fill-mode", Value: "forwards"}
	sheet := &snapshot.Sheet{Rules: []snapshot.Rule{{Selector: `[open="a"] > ul`, Declarations: []snapshot.Declaration{{Name: "animation-name"}, kept}}}}
	restoreShorthands(sheet, `p{animation:other var(--time)} /* { */ [open=a]>ul{color:var(--ink);animation:grow var(--time);animation-fill-mode:forwards}`)
	if diff := cmp.Diff([]snapshot.Declaration{{Name: "animation", Value: "grow var(--time)"}, kept}, sheet.Rules[0].Declarations); diff != "" {
		t.Error(diff)
	}
}
