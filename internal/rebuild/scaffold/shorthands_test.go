package scaffold

import (
	"net/url"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

func TestAPartlyOverriddenShorthandIsRestored(t *testing.T) {
	kept := snapshot.Declaration{Name: "animation-fill-mode", Value: "forwards"}
	sheet := &snapshot.Sheet{Rules: []snapshot.Rule{{Selector: `[open="a"] > ul`, Declarations: []snapshot.Declaration{{Name: "animation-name"}, kept}}}}
	restoreShorthands(sheet, `p{animation:other var(--time)} /* { */ [open=a]>ul{color:var(--ink);animation:grow var(--time);animation-fill-mode:forwards}`, &url.URL{})
	if diff := cmp.Diff([]snapshot.Declaration{{Name: "animation", Value: "grow var(--time)"}, kept}, sheet.Rules[0].Declarations); diff != "" {
		t.Error(diff)
	}
}

func TestARestoredShorthandKeepsItsPicture(t *testing.T) {
	sheet := &snapshot.Sheet{Rules: []snapshot.Rule{{Selector: ".top", Declarations: []snapshot.Declaration{{Name: "background-image"}}}}}
	restoreShorthands(sheet, `.top{background:var(--photo,url(../sea.png));background-size:cover}`, &url.URL{Scheme: "https", Host: "site.test", Path: "/css/site.css"})
	if diff := cmp.Diff([]snapshot.Declaration{{Name: "background", Value: `var(--photo,url("https://site.test/sea.png"))`}}, sheet.Rules[0].Declarations); diff != "" {
		t.Error(diff)
	}
}
