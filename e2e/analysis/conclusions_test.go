package analysis_test

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// claims are the entities and the features that a blueprint states, or those that it only guesses.
func claims(b *blueprint.Blueprint, guessed bool) (names []string) {
	for _, e := range b.DataModel.Entities {
		if e.Guess == guessed {
			names = append(names, e.Name)
		}
	}
	for _, f := range b.FeatureMap {
		if f.Guess == guessed {
			names = append(names, f.Key)
		}
	}
	return names
}

// section is the text under a heading of the overview.
func (f folder) section(heading string) string {
	_, rest, _ := strings.Cut(f.read("00-overview.md"), "\n## "+heading+"\n")
	text, _, _ := strings.Cut(rest, "\n## ")
	return text
}

// TestConclusions serves each archive in testdata/conclusions. Its comment holds all that the blueprint should conclude.
func TestConclusions(t *testing.T) {
	t.Parallel()
	archives, _ := filepath.Glob("testdata/conclusions/*.txtar")
	if len(archives) == 0 {
		t.Fatal("there is no site")
	}
	for _, path := range archives {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			check(t, err)
			files := fstest.MapFS{}
			for _, file := range archive.Files {
				files[file.Name] = &fstest.MapFile{Data: append([]byte("<!doctype html><meta charset=utf-8>"), file.Data...)}
			}
			entry := harness.Serve(t, http.FileServerFS(files)).URL + "/" + strings.TrimSuffix(archive.Files[0].Name, "index.html")
			f := extract(t, entry, "--no-browser", "--crawl-mode", "full_site", "--lang", "en")
			got := []string{"kind: " + string(f.Product.Kind), "states: " + strings.Join(claims(f.Blueprint, false), " "), "guesses: " + strings.Join(claims(f.Blueprint, true), " ")}
			for _, quote := range f.Essence.Audience {
				if quote.Quote {
					got = append(got, "audience: "+quote.Text)
				}
			}
			_, want, _ := strings.Cut(strings.TrimSpace(string(archive.Comment)), "\n\n")
			same(t, "conclusions", each(append(got, f.model()...), strings.TrimSpace), strings.Split(want, "\n"))
			for _, e := range f.DataModel.Entities {
				name := "`" + e.Name + "`"
				if isOrdered := strings.Contains(f.section("What to build first"), name); isOrdered == e.Guess || e.Guess && !strings.Contains(f.section("Decide"), name) {
					t.Errorf("%s should be a step to build, or else a question", name)
				}
			}
		})
	}
}
