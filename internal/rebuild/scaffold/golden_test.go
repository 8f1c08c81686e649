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
	"github.com/extract-system-blueprint/esb/internal/rebuild/react"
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
		isCopied := slices.Contains([]string{"src/components/ui", "src/components/data", "src/lib", "src/pages/manage", "src/screens/manage", "src/api"}, path.Dir(name))
		if name == "README.md" || name == "server/schema.ts" || path.Dir(name) == "server/routes" || (strings.HasPrefix(name, "src/") && !isCopied) {
			text.Write(p.Files[name])
		}
	}
	return golden.Steady(text.String())
}

func TestGoldenProjects(t *testing.T) {
	for name, options := range map[string]Options{
		"company": {Content: Original}, "app": {Content: Original}, "shop": {Content: Placeholder}, "company-next": {Content: Original, Framework: react.Next},
	} {
		t.Run(name, func(t *testing.T) {
			options.Blueprint, options.Lang, options.BrowserBin = blueprintOf(t, sample.Site(strings.TrimSuffix(name, "-next"))), lang.English, "none is needed"
			p, err := Generate(t.Context(), options)
			check(t, err)
			golden.Check(t, name+".txt", listing(p))
			again, err := Generate(t.Context(), options)
			check(t, err)
			if diff := golden.Diff(listing(p), listing(again)); diff != "" {
				t.Errorf("a second run differs:\n%s", diff)
			}
		})
	}
}
