package documents_test

import (
	"encoding/json"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/pipeline/demo"
	"github.com/extract-system-blueprint/esb/schemas"
)

func TestTheDemoAppsDocuments(t *testing.T) {
	t.Parallel()
	harness.Chromium(t)
	server := harness.Serve(t, demo.Handler())
	f := extractURL(t, server.URL+"/")
	bp, err := harness.ReadBlueprint(f.Path("out", blueprint.File))
	if err != nil {
		t.Fatal(err)
	}
	screen := "screens/" + bp.Screens[0].ID + "/"

	t.Run("diagrams show its API", func(t *testing.T) {
		all := strings.Join(checkChapters(t, f, blueprint.Notice), "")
		for _, want := range []string{
			"n0->>n1: GET /api/categories\n  n1-->>n0: 200 Category", "GET /api/plants?featured\n  n1-->>n0: 200 Plant", "GET /api/reviews?limit\n  n1-->>n0: 200 Review",
			"integer category_id FK", `: "plant_id"`,
		} {
			if !strings.Contains(all, want) {
				t.Errorf("the diagrams lack %q:\n%s", want, all)
			}
		}
	})
	t.Run("exports pass their tools", func(t *testing.T) { checkExports(t, f) })
	t.Run("files match their schemas", func(t *testing.T) {
		for name, schema := range map[string]string{"design-tokens.json": "design-tokens", "network.har": "network-har", screen + "layout.json": "screen-layout"} {
			if err := schemas.Validate(schema, []byte(f.read(name))); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
	t.Run("the archive equals the server's log", func(t *testing.T) {
		var archive struct {
			Log struct {
				Entries []struct {
					Request  struct{ URL string }
					Response struct{ Status int }
				}
			}
		}
		if err := json.Unmarshal([]byte(f.read("network.har")), &archive); err != nil {
			t.Fatal(err)
		}
		var got, want string
		for _, entry := range archive.Log.Entries {
			if entry.Response.Status != 0 {
				got += entry.Request.URL + "\n"
			}
		}
		for _, hit := range server.Hits() {
			want += server.URL + hit.URI + "\n"
		}
		if got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	})
	t.Run("marks are drawn where the regions are", func(t *testing.T) {
		checkOverlays(t, f)
		plain, _ := png.Decode(strings.NewReader(f.read(screen + "desktop.png")))
		annotated, err := png.Decode(strings.NewReader(f.read(screen + "annotated.png")))
		if err != nil || annotated.Bounds() != plain.Bounds() {
			t.Fatalf("annotated.png is not of the screenshot's size: %v", err)
		}
		box := bp.Screens[0].Layout.Regions[0].Desktop
		if x, y := box.X+box.Width/2, box.Y+box.Height-1; annotated.At(x, y) == plain.At(x, y) {
			t.Errorf("no frame at %d,%d", x, y)
		}
	})
	t.Run("another process and folder give the same bytes", func(t *testing.T) {
		f.Must("doc-emit", "--extraction", "out/extraction.json", "--out-dir", "again", "--check-facts", "--check-screens")
		first, second := files(t, f.Path("out")), files(t, f.Path("again"))
		if second[screen+"annotated.png"] == "" || second["index.html"] == "" {
			t.Error("the second folder is incomplete")
		}
		for name, content := range second {
			if first[name] != content {
				t.Errorf("%s differs", name)
			}
		}
	})
	t.Run("in Japanese, with the same hash", func(t *testing.T) {
		before := f.read(blueprint.File)
		if err := os.Remove(f.Path("out", screen, "annotated.png")); err != nil {
			t.Fatal(err)
		}
		f.emit("--lang", "ja", "--check-screens")
		checkChapters(t, f, blueprint.NoticeJA)
		if text := checkReport(t, f); !strings.Contains(text, "サイトへの負荷") || f.read(blueprint.File) != before {
			t.Error("the report is not Japanese, or blueprint.json depends on the language")
		}
	})
}
