package scaffold

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/analyze/infer"
	"github.com/extract-system-blueprint/esb/internal/base/golden"
	"github.com/extract-system-blueprint/esb/internal/base/sample"
	"github.com/extract-system-blueprint/esb/internal/emit"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func blueprintOf(t *testing.T, site sample.Site) string {
	t.Helper()
	dir := site.Folder(t)
	x, err := infer.Again(dir)
	check(t, err)
	check(t, emit.Prepare(x, filepath.Join(dir, blueprint.ExtractionFile), dir))
	_, err = emit.Write(t.Context(), x, emit.Options{OutDir: dir, Lang: "en"})
	check(t, err)
	return dir
}

// listing names every file of a project, with the text of those that are written for its site.
func listing(p *Project) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		text.WriteString("-- " + name + " --\n")
		isCopied := slices.Contains([]string{"src/components/ui", "src/components/data", "src/lib", "src/pages/manage", "src/api"}, path.Dir(name))
		if name == "README.md" || name == "server/schema.ts" || path.Dir(name) == "server/routes" || (strings.HasPrefix(name, "src/") && !isCopied) {
			text.Write(p.Files[name])
		}
	}
	return golden.Steady(text.String())
}

func TestGoldenProjects(t *testing.T) {
	for site, content := range map[sample.Site]Content{"company": Original, "app": Original, "shop": Placeholder} {
		t.Run(string(site), func(t *testing.T) {
			options := Options{Blueprint: blueprintOf(t, site), Content: content, Lang: lang.English, BrowserBin: "none is needed"}
			p, err := Generate(t.Context(), options)
			check(t, err)
			golden.Check(t, string(site)+".txt", listing(p))
			again, err := Generate(t.Context(), options)
			check(t, err)
			if diff := golden.Diff(listing(p), listing(again)); diff != "" {
				t.Errorf("a second run differs:\n%s", diff)
			}
		})
	}
}
