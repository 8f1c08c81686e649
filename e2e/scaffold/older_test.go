package scaffold_test

import (
	"archive/zip"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

// The archive is what format 2 stored of an app that keeps its token in localStorage. Without
// the token, its first page goes to #/login, and its account page shows the login in place.
func TestALoggedInFolderOfFormat2KeepsItsScreens(t *testing.T) {
	t.Parallel()
	harness.Chromium(t)
	archive, err := zip.OpenReader("testdata/logged-in-format-2.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	blueprint := t.TempDir()
	if err := os.CopyFS(blueprint, archive); err != nil {
		t.Fatal(err)
	}
	files := generate(t, blueprint, scaffold.Original).files()
	source := strings.Join(slices.Collect(maps.Values(files)), "\n")
	for what, text := range map[string]string{
		"the page that went to the login": "Your books",
		"the page that showed the login":  `name="nickname"`,
		"a value that a script typed":     "Bookworm",
		"a rule that a script inserted":   "#123456",
	} {
		if !strings.Contains(source, text) {
			t.Errorf("the project lacks %s: %s", what, text)
		}
	}
}
