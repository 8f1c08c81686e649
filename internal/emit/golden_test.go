package emit

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/analyze/audit"
	"github.com/extract-system-blueprint/esb/internal/analyze/infer"
	"github.com/extract-system-blueprint/esb/internal/base/golden"
	"github.com/extract-system-blueprint/esb/internal/base/sample"
	"github.com/extract-system-blueprint/esb/internal/emit/chapter"
	"github.com/extract-system-blueprint/esb/internal/emit/query"
	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// written writes a sample's documents into a folder other than its recording's.
func written(t *testing.T, site sample.Site, language string) (outDir string, result *Result) {
	t.Helper()
	recorded, outDir := site.Folder(t), t.TempDir()
	x, err := infer.Again(recorded)
	check(t, err)
	check(t, Prepare(x, filepath.Join(recorded, blueprint.ExtractionFile), outDir))
	result, err = Write(t.Context(), x, Options{OutDir: outDir, Lang: language})
	check(t, err)
	return outDir, result
}

func TestGoldenDocuments(t *testing.T) {
	for _, c := range []struct {
		site     sample.Site
		language string
		files    []string
	}{
		{"shop", "en", append([]string{tokens.CSSFile}, chapter.Files...)},
		{"company", "ja", chapter.Files[:2]},
		{"app", "en", chapter.Files[2:3]},
		{"manual", "en", chapter.Files[:1]},
	} {
		t.Run(string(c.site), func(t *testing.T) {
			outDir, result := written(t, c.site, c.language)
			for _, name := range c.files {
				text, err := fs.ReadFile(os.DirFS(outDir), name)
				check(t, err)
				golden.Check(t, filepath.Join(string(c.site), name+".txt"), golden.Steady(string(text)))
			}
			if language, _ := LanguageOf(outDir); language != c.language {
				t.Errorf("the report is in %q", language)
			}
			facts, err := audit.CheckFacts(outDir)
			check(t, err)
			screens, err := audit.CheckScreens(outDir)
			check(t, err)
			if len(facts.Faults)+len(screens.Faults) > 0 || facts.Checked != result.Facts {
				t.Errorf("%d of %d facts were checked:\n%v\n%v", facts.Checked, result.Facts, facts.Faults, screens.Faults)
			}
		})
	}
}

func TestGoldenQueries(t *testing.T) {
	outDir, _ := written(t, "manual", "en")
	var text strings.Builder
	for _, question := range []string{"index", "tech_stack.identified", "fact.content", "gap-storage", "no-such-part"} {
		answer, err := query.Run(outDir, question)
		text.WriteString("-- " + question + " --\n")
		if err != nil {
			text.WriteString(strings.ReplaceAll(err.Error(), outDir, "DIR") + "\n")
		} else {
			text.WriteString(golden.JSON(t, answer))
		}
	}
	golden.Check(t, "queries.txt", golden.Steady(text.String()))
}
