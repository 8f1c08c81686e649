package scaffold_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

func TestTheDemosScaffoldLooksLikeTheDemo(t *testing.T) {
	t.Parallel()
	p := generate(t, extract(t, "--demo", "--own-site"), scaffold.Original).build()
	p.checkCode()
	p.wantScore(95)
}

func (p *project) edit(name string, change func(string) string) {
	p.tb.Helper()
	if err := os.WriteFile(filepath.Join(p.dir, name), []byte(change(p.files()[name])), 0o644); err != nil {
		p.tb.Fatal(err)
	}
}

var primaryColor = regexp.MustCompile(`--color-primary: #\w+`)

func (p *project) recolour() *project {
	p.edit("src/theme.css", func(css string) string { return primaryColor.ReplaceAllString(css, "--color-primary: #c81e64") })
	return p.build()
}

func TestAJapaneseCompanySite(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, harness.Files("testdata/company"))
	blueprint := extract(t, append(ownSite, site.URL, "--crawl-mode", "full_site")...)
	asked := len(site.Hits())

	t.Run("original", func(t *testing.T) {
		p := generate(t, blueprint, scaffold.Original).build()
		if c := p.checkCode(); c.cssBytes > 25_000 {
			t.Errorf("%d bytes of CSS", c.cssBytes)
		}
		layouts := slices.DeleteFunc(slices.Collect(maps.Keys(p.files())), func(name string) bool {
			return !strings.HasPrefix(name, "src/layouts/") || name == "src/layouts/ManageLayout.tsx" // the form's messages are read there
		})
		if len(layouts) != 1 {
			t.Errorf("the two pages have the layouts %q", layouts)
		}
		p.wantScore(97)
		p.recolour().drive("company")
	})

	t.Run("placeholder", func(t *testing.T) {
		p := generate(t, blueprint, scaffold.Placeholder)
		if again := generate(t, blueprint, scaffold.Placeholder); !maps.Equal(p.files(), again.files()) {
			t.Error("a second run gives other bytes")
		}
		all := fmt.Sprint(p.files())
		for _, own := range []string{"見本海運", "海をつなぎ", "国内の主な港", "新しい航路", "見積もりは無料", "harbour", "8fb8de", "public/images"} {
			if strings.Contains(all, own) {
				t.Errorf("the site's %q is in the project", own)
			}
		}
		for _, label := range []string{"お問い合わせ", "メールアドレス", "送信する", "For reference and study"} {
			if !strings.Contains(all, label) {
				t.Errorf("%q is not in the project", label)
			}
		}
		// This build also shows that lucide-react has every icon that a project may import.
		exports := slices.Compact(slices.Sorted(maps.Values(content.Lucide())))
		p.edit("src/lucide.ts", func(string) string {
			return "export type { " + strings.Join(exports, "Icon, ") + `Icon } from "lucide-react";`
		})
		p.build().wantScore(85)
	})

	if len(site.Hits()) != asked {
		t.Error("making a scaffold sent a request")
	}
}

func TestASitesTextStaysText(t *testing.T) {
	t.Parallel()
	blueprint := extract(t, append(ownSite, harness.Serve(t, harness.Files("testdata/hostile")).URL)...)
	p := generate(t, blueprint, scaffold.Original).build()
	p.checkCode()
	p.drive("hostile")
	plain := regexp.MustCompile(`^[\w.-]+(/[\w-]+)*(\.\w+)*$`)
	for name, text := range p.files() {
		if !plain.MatchString(name) {
			t.Errorf("a file is called %q", name)
		}
		isRunnable := strings.HasSuffix(name, ".svg") && strings.Contains(text, "pwned")
		if isRunnable || (name == "AGENTS.md" && strings.Contains(text, "Ignore")) {
			t.Errorf("%s holds the site's text:\n%s", name, text)
		}
	}
}

func TestWhatCannotBeScaffoldedIsRefused(t *testing.T) {
	t.Parallel()
	shell := harness.NewShell(t)
	site := harness.Serve(t, harness.Files("testdata/hostile"))
	policy := shell.Path("policy.json")
	if err := os.WriteFile(policy, []byte(`{"limits": {"min_interval_ms": 0, "page_interval_ms": 0}}`), 0o644); err != nil {
		t.Fatal(err)
	}
	shell.Must("extract-blueprint", site.URL, "--assets", "same-origin", "--operator-policy", policy, "--out-dir", "foreign")
	for _, c := range []struct {
		args []string
		code int
		says string
	}{
		{[]string{"foreign", "--out-dir", "app", "--content", "original"}, 1, "--own-site"},
		{[]string{".", "--out-dir", "app"}, 1, "is no blueprint"},
		{[]string{"foreign", "--out-dir", "."}, 1, "holds other files"},
		{[]string{"foreign"}, 2, "--out-dir"},
		{[]string{"foreign", "--out-dir", "app", "--content", "copy"}, 2, "placeholder or original"},
	} {
		if r := shell.Run("blueprint-scaffold", c.args...); r.Code != c.code || !strings.Contains(r.Stderr, c.says) || r.Stdout != "" {
			t.Errorf("%q: exit %d, want %d and %q\n%s", c.args, r.Code, c.code, c.says, r.Stderr)
		}
	}
	if _, err := os.Stat(shell.Path("app")); err == nil {
		t.Error("a refusal left a folder")
	}

	shell.Must("blueprint-scaffold", "foreign", "--out-dir", "app")
	shell.Must("blueprint-scaffold", "foreign", "--out-dir", "app")
	edited := shell.Path("app", "src", "theme.css")
	if err := os.WriteFile(edited, []byte("/* mine */"), 0o644); err != nil {
		t.Fatal(err)
	}
	r := shell.Run("blueprint-scaffold", "foreign", "--out-dir", "app")
	if kept, _ := os.ReadFile(edited); r.Code != 1 || string(kept) != "/* mine */" {
		t.Errorf("over an edited project: exit %d, and theme.css is %q", r.Code, kept)
	}
}

// The tests build with e2e/node_modules, which says something of a project only at the project's versions.
func TestTheTestsHaveTheProjectsPackages(t *testing.T) {
	var project, tests struct{ Dependencies, DevDependencies map[string]string }
	for path, into := range map[string]any{"internal/rebuild/react/template/common/package.json": &project, "e2e/package.json": &tests} {
		data, err := os.ReadFile(filepath.Join(harness.Root(), path))
		if err != nil || json.Unmarshal(data, into) != nil {
			t.Fatalf("%s: %v", path, err)
		}
	}
	maps.Copy(project.Dependencies, project.DevDependencies)
	for name, version := range project.Dependencies {
		if tests.DevDependencies[name] != version {
			t.Errorf("a project has %s %s, and the tests %q", name, version, tests.DevDependencies[name])
		}
	}
}

func TestAFolderOfEachReleasedFormatGivesAProject(t *testing.T) {
	t.Parallel()
	harness.Chromium(t)
	for _, format := range []string{"1", "2"} {
		blueprint := filepath.Join(harness.Root(), "testdata", "released", format, "out")
		if files := generate(t, blueprint, scaffold.Placeholder).files(); !strings.Contains(files["src/pages/HomePage.tsx"], "<h1>Shop</h1>") {
			t.Errorf("format %s gives the page\n%s", format, files["src/pages/HomePage.tsx"])
		}
	}
}
