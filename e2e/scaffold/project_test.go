package scaffold_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

// project is a generated project.
type project struct {
	tb        testing.TB
	shell     *harness.Shell
	blueprint string
	dir       string
	// origin serves it once it is built.
	origin string
}

// extract makes a blueprint of one's own site, and returns its folder.
func extract(tb testing.TB, args ...string) string {
	tb.Helper()
	return harness.Extract(tb, args...)
}

// atWidth makes a blueprint whose desktop view has a width that the scaffold's own blueprint never saw.
func atWidth(tb testing.TB, entry string, width int) string {
	shell := harness.NewShell(tb)
	shell.Must("authz-classify", append(ownSite, "--url", entry)...)
	shell.Must("browser-render", "--url", entry, "--out-dir", "out", "--screenshot", "--viewport", fmt.Sprint(width, "x900"))
	shell.Must("doc-emit", "--extraction", "out/extraction.json", "--out-dir", "out")
	return shell.Path("out")
}

var ownSite = []string{"--own-site", "--assets", "same-origin"}

func generate(tb testing.TB, blueprint string, content scaffold.Content) *project {
	tb.Helper()
	p := &project{tb: tb, shell: harness.NewShell(tb), blueprint: blueprint}
	p.dir = p.shell.Path("app")
	p.shell.Must("blueprint-scaffold", blueprint, "--out-dir", p.dir, "--content", string(content), "--lang", "en")
	return p
}

func (p *project) run(name string, args ...string) string {
	p.tb.Helper()
	return harness.RunIn(p.tb, p.dir, name, args...)
}

// build runs the project's own build with the packages that the tests have installed, and serves the result.
func (p *project) build() *project {
	p.tb.Helper()
	p.origin = harness.BuildProject(p.tb, p.dir)
	return p
}

// built reads a file that the build wrote.
func (p *project) built(name string) string {
	p.tb.Helper()
	data, err := os.ReadFile(filepath.Join(p.dir, "dist", name))
	if err != nil {
		p.tb.Fatal(err)
	}
	return string(data)
}

// files returns what was generated, by path.
func (p *project) files() map[string]string {
	p.tb.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(p.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (name == "dist" || name == "node_modules" || name == "build" || name == ".react-router") {
			return fs.SkipDir
		}
		if err != nil || !entry.Type().IsRegular() || name == "package-lock.json" {
			return err
		}
		data, err := os.ReadFile(filepath.Join(p.dir, name))
		files[name] = string(data)
		return err
	})
	if err != nil {
		p.tb.Fatal(err)
	}
	return files
}

func (p *project) score(blueprint, path string) compare.Scored {
	p.tb.Helper()
	var scored compare.Scored
	out := p.shell.Must("blueprint-compare", blueprint, p.origin+path, "--own-site", "--assets", "same-origin", "--out-dir", "compared", "--parts", "looks", "--widths", "none")
	if err := json.Unmarshal([]byte(out.Stdout), &scored); err != nil {
		p.tb.Fatal(err)
	}
	return scored
}

func (p *project) wantScore(least float64) {
	p.tb.Helper()
	if scored := p.score(p.blueprint, "/"); scored.Score < least || len(scored.Screens) == 0 {
		p.tb.Errorf("the score is %.1f, want %.0f or more\n%s", scored.Score, least, worst(scored))
	}
}

func worst(scored compare.Scored) []byte {
	differences, _ := json.Marshal(scored.Differences[:min(len(scored.Differences), 3)])
	return differences
}

// drive runs one of the scenarios of testdata/drive.mjs against the built project.
func (p *project) drive(scenario string) {
	p.tb.Helper()
	script, _ := filepath.Abs("testdata/drive.mjs")
	p.run("node", script, harness.NodeModules(p.tb), harness.Chromium(p.tb), p.origin, scenario)
}

// code is what a reader of a project would measure.
type code struct {
	longestLines, cssBytes, classes, arbitrary int
}

var (
	classList = regexp.MustCompile(`lassName[=:] ?"([^"]*)"`)
	filler    = regexp.MustCompile(`(?:function|const|type) (?:Div|Span|(?:Other|Extra|Further|Another)\w*)\b`)
)

// checkCode runs the project's own lint, looks for what no person would write, and returns the figures.
func (p *project) checkCode() (c code) {
	p.tb.Helper()
	for name, text := range p.files() {
		switch filepath.Ext(name) {
		case ".css":
			c.cssBytes += len(text)
		case ".tsx":
			_, functions, _ := strings.Cut(text, "function ") // a list above them is as long as the site's
			c.longestLines = max(c.longestLines, strings.Count(functions, "\n"))
			c.countClasses(text)
		case ".ts":
		default:
			continue
		}
		if found := filler.FindString(text); found != "" && strings.HasPrefix(name, "src/") {
			p.tb.Errorf("%s: %q names nothing", name, found)
		}
	}
	if c.longestLines > 250 || c.classes == 0 {
		p.tb.Errorf("the code is out of bounds: %+v", c)
	}
	p.run("npm", "run", "lint", "--silent")
	return c
}

func (c *code) countClasses(source string) {
	for _, list := range classList.FindAllStringSubmatch(source, -1) {
		for class := range strings.FieldsSeq(list[1]) {
			if c.classes++; strings.Contains(class, "[") {
				c.arbitrary++
			}
		}
	}
}
