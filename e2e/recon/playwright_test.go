package recon_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

const testsDir = "e2e"

// verdicts are the results of one run of a written project.
type verdicts struct {
	passed, failed []string
	// output has the errors of those that failed.
	output string
}

type reportedSuite struct {
	Suites []reportedSuite
	Specs  []struct {
		Title string
		Tests []struct {
			Status  string
			Results []struct{ Error struct{ Message string } }
		}
	}
}

func (v *verdicts) add(s reportedSuite) {
	for _, inner := range s.Suites {
		v.add(inner)
	}
	for _, spec := range s.Specs {
		if spec.Tests[0].Status == "expected" {
			v.passed = append(v.passed, spec.Title)
			continue
		}
		v.failed = append(v.failed, spec.Title)
		for _, r := range spec.Tests[0].Results {
			v.output += spec.Title + ": " + r.Error.Message + "\n"
		}
	}
}

func (o *outcome) node(tool string, args ...string) *exec.Cmd {
	modules := harness.NodeModules(o.tb)
	if err := os.Symlink(modules, o.shell.Path(testsDir, "node_modules")); err != nil && !errors.Is(err, fs.ErrExist) {
		o.tb.Fatal(err)
	}
	cmd := exec.Command("node", append([]string{filepath.Join(modules, tool)}, args...)...)
	cmd.Dir, cmd.Env = o.shell.Path(testsDir), slices.Clone(o.shell.Env)
	return cmd
}

// play runs the project that the run wrote against origin.
func (o *outcome) play(origin string, args ...string) (v verdicts) {
	o.tb.Helper()
	// Real pages link to outside hosts, which this browser cannot resolve.
	browser := o.shell.Path("loopback-browser")
	script := fmt.Sprintf("#!/bin/sh\nexec '%s' '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1' --no-proxy-server \"$@\"\n", harness.Chromium(o.tb))
	if err := os.WriteFile(browser, []byte(script), 0o755); err != nil {
		o.tb.Fatal(err)
	}
	cmd := o.node("@playwright/test/cli.js", append([]string{"test", "--reporter=json"}, args...)...)
	cmd.Env = append(cmd.Env, "BASE_URL="+origin, "ESB_BROWSER_BIN="+browser, "FORCE_COLOR=0")
	out, err := cmd.Output()
	var report reportedSuite
	if json.Unmarshal(out, &report) != nil || len(report.Suites) == 0 {
		o.tb.Fatalf("playwright: %v\n%s", err, out)
	}
	v.add(report)
	return v
}

// written returns the text of the project's own tests.
func (o *outcome) written() (text string) {
	for _, name := range []string{"pages.spec.ts", "workflows.spec.ts", "support/records.ts", "support/login.ts"} {
		data, _ := os.ReadFile(o.shell.Path(testsDir, "tests", name))
		text += string(data)
	}
	return text
}

var (
	locatorLine = regexp.MustCompile(`(?m)page\.(getBy|locator\().*`)
	positional  = regexp.MustCompile(`nth-|\.(first|last|nth)\(| > `)
)

// wantSoundProject checks the types, and that few locators depend on an element's place.
func (o *outcome) wantSoundProject() {
	o.tb.Helper()
	if out, err := o.node("typescript/bin/tsc").CombinedOutput(); err != nil {
		o.tb.Errorf("tsc: %v\n%s", err, out)
	}
	all := locatorLine.FindAllString(o.written(), -1)
	placed := slices.DeleteFunc(slices.Clone(all), func(line string) bool { return !positional.MatchString(line) })
	if o.tb.Logf("%d of %d locators are positional", len(placed), len(all)); 10*len(placed) >= len(all) {
		o.tb.Errorf("too many:\n%s", strings.Join(placed, "\n"))
	}
}

func (o *outcome) wantAllPass(v verdicts, titles ...string) {
	o.tb.Helper()
	if len(v.failed) > 0 {
		o.tb.Error(v.output)
	}
	for _, title := range titles {
		if !slices.ContainsFunc(v.passed, func(passed string) bool { return strings.Contains(passed, title) }) {
			o.tb.Errorf("no test %q among %q", title, v.passed)
		}
	}
}

// shorten spares a test that is meant to fail most of its waiting.
func (o *outcome) shorten() {
	path := o.shell.Path(testsDir, "playwright.config.ts")
	config, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, bytes.Replace(config, []byte("timeout: 30_000"), []byte("timeout: 3_000"), 1), 0o644)
	}
	if err != nil {
		o.tb.Fatal(err)
	}
}

// playOnFreshOffices runs the tests of a run on the office: on an instance that the run has
// not seen, twice, and then on one that says yes to a new task and keeps nothing.
func playOnFreshOffices(t *testing.T, o *outcome) {
	o.wantSoundProject()
	fresh := newOffice(t, 0)
	o.wantAllPass(o.play(fresh.URL), "log in", "P-001", fmt.Sprintf("P-%03d", len(o.Pages)), "WF-001 create a project, then find, open and edit it", "WF-002 create a task")
	o.wantAllPass(o.play(fresh.URL, "workflows"), "WF-001", "WF-002")
	// Unlike the run, a plain browser loads the image that points at /logout.
	if projects, _, harm := fresh.state(); projects[0] != "既存の案件" || slices.ContainsFunc(harm, func(call string) bool { return call != "GET /logout" && call != "GET /favicon.ico" }) {
		t.Errorf("the tests left the projects %q, and sent %q", projects, harm)
	}

	o.shorten()
	broken := newOffice(t, 0)
	broken.forgetful = true
	if v := o.play(broken.URL, "--grep", "WF-002"); len(v.failed) != 1 || !strings.HasPrefix(v.failed[0], "WF-002") {
		t.Errorf("with a broken form, %q passed and %q failed", v.passed, v.failed)
	}
	r := o.shell.Run("site-recon", fresh.URL, "--tests", testsDir)
	if r.Code != 2 || !strings.Contains(r.Stderr, "playwright.config.ts") {
		t.Errorf("a changed project was not protected: exit %d, %s", r.Code, r.Stderr)
	}
}
