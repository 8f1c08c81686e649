package documents_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// checkWork does a reader's jobs in Chromium, and returns the commands that the report shows.
func checkWork(t *testing.T, f folder) (commands []string) {
	t.Helper()
	var seen struct{ Faults, Records, Commands []string }
	node(t, &seen, "work.mjs", harness.Chromium(t), f.Path("out", "index.html"))
	for _, fault := range seen.Faults {
		t.Error(fault)
	}
	if records := len(f.blueprint().Records); len(seen.Records) != records {
		t.Errorf("%d of %d records can be opened", len(seen.Records), records)
	}
	return seen.Commands
}

var unrounded = regexp.MustCompile(`\d\.\d{3,}px`)

// checkExports runs Terrazzo, the linter of DESIGN.md and Tailwind.
func checkExports(t *testing.T, f folder) {
	t.Helper()
	var said struct {
		Faults []string
		CSS    string
	}
	node(t, &said, "exports.mjs", f.Path("out", "exports"))
	for _, fault := range said.Faults {
		t.Error(fault)
	}
	for _, c := range f.blueprint().DesignTokens.Palette {
		if c.Role != "primary" && c.Role != "background" {
			continue
		}
		for _, want := range []string{".bg-" + c.Role + " {", "--color-" + c.Role + ": " + c.CanonicalHex8[:len("#rrggbb")]} {
			if !strings.Contains(said.CSS, want) {
				t.Errorf("Tailwind did not build %q", want)
			}
		}
	}
	for _, name := range []string{"tokens.css", "design-tokens.json", "exports/theme.css", "exports/DESIGN.md"} {
		if length := unrounded.FindString(f.read(name)); length != "" {
			t.Errorf("%s holds %s", name, length)
		}
	}
	var archive struct {
		Log struct {
			Pages   []struct{ ID string }
			Entries []struct{ PageRef string }
		}
	}
	if err := json.Unmarshal([]byte(f.read("network.har")), &archive); err != nil {
		t.Fatal(err)
	}
	for _, entry := range archive.Log.Entries {
		if !slices.Contains(archive.Log.Pages, struct{ ID string }{entry.PageRef}) {
			t.Fatalf("network.har has no page %q", entry.PageRef)
		}
	}
}

func TestAReaderCanWorkInTheReport(t *testing.T) {
	t.Parallel()
	harness.Chromium(t)
	f := folder{harness.NewShell(t), t}
	const awkwardFolder = "it's 設計"
	f.Must("extract-blueprint", "--demo", "--own-site", "--max-pages", "1", "--lang", "ja", "--out-dir", awkwardFolder+"/out")
	elsewhere := f.Dir
	f.Dir = f.Path(awkwardFolder)
	commands := checkWork(t, f)

	next := slices.IndexFunc(commands, func(command string) bool { return strings.HasPrefix(command, "extract-blueprint") })
	if next < 0 {
		t.Fatalf("no command goes on: %q", commands)
	}
	cmd := exec.Command("sh", "-c", commands[next])
	binaries := filepath.Dir(harness.Bin(t, "extract-blueprint"))
	cmd.Dir, cmd.Env = elsewhere, f.Command("doc-emit").Env
	cmd.Env = append(cmd.Env, "PATH="+binaries+string(os.PathListSeparator)+os.Getenv("PATH"))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", commands[next], err, out)
	}
	bp := f.blueprint()
	if len(bp.SiteInventory.Pages) != 2 || !bp.Site.Overrides.OwnSite || !strings.Contains(f.read("index.html"), `<html lang="ja">`) {
		t.Errorf("%s gave %d pages, or changed the terms or the language", commands[next], len(bp.SiteInventory.Pages))
	}
}

func TestRealSitesReportsAndExports(t *testing.T) {
	harness.Slow(t)
	apps := map[string]string{"tabler": "/", "fumadocs": "/docs", "mailpit": "/", "gitea": "/"}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(harness.RealSites)), slices.Sorted(maps.Keys(apps))) {
		t.Run(name, func(t *testing.T) {
			var entry string
			if path, isApp := apps[name]; isApp {
				entry = harness.RealApp(t, name).Origin + path
			} else {
				_, entry = harness.RealSite(t, name)
			}
			if name != "sbadmin2" && name != "tabler" {
				checkExports(t, extractURL(t, entry))
				return
			}
			f := extractURL(t, entry, "--crawl-mode", "full_site", "--max-pages", "4")
			checkExports(t, f)
			for _, language := range []string{"en", "ja"} {
				f.emit("--lang", language)
				checkWork(t, f)
			}
		})
	}
}
