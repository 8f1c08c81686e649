package suite

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

func named(role, name string) appmap.Target {
	return (&appmap.Locator{Method: appmap.ByRole, Argument: role, Name: name}).Target()
}

func creation(id, resource, stamp, form, root string) appmap.Workflow {
	pattern := regexp.MustCompile(`\d+`).ReplaceAllString(root, "*")
	return appmap.Workflow{ID: id, Resource: resource, Stamp: stamp, Root: root, RootPattern: pattern, Procedure: []appmap.Step{
		{Stage: "Create", Action: appmap.Open, Value: form},
		{Stage: "Create", Action: appmap.Fill, Target: named("textbox", "`${evil}` it's\u202e\n"), Value: "recon-" + stamp},
		{Stage: "Create", Action: appmap.Click, Target: named("button", "Save"), Landing: root, Proof: []appmap.Proof{
			{Kind: appmap.AtURL, Value: pattern}, {Kind: appmap.Says, Value: "$`" + stamp},
		}},
	}}
}

func sampleProject(t *testing.T) *Project {
	m := &appmap.Map{
		Pages: []appmap.Page{{ID: "P-001", URL: "http://app.test/"}},
		Workflow: appmap.WorkflowMap{Workflows: []appmap.Workflow{
			creation("WF-001", "Class", "1700000001", "/classes/new", "/classes/7"),
			creation("WF-002", "生徒", "1700000002", "/classes/7/pupils/new", "/classes/7/pupils/9"),
		}},
	}
	p, err := Write(m, "")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestATestMakesTheRecordsThatItNeedsAndQuotesTheAppsText(t *testing.T) {
	p := sampleProject(t)
	written := string(p.Files["tests/support/records.ts"]) + string(p.Files["tests/workflows.spec.ts"])
	for _, want := range []string{
		"const myClass = await createMyClass(page);\n  const record = await createRecord(page, myClass);",
		"page.goto(`${myClass.path}/pupils/new`)",
		"{ name: '`${evil}` it\\'s\\u{202e}\\u{a}' }).fill(`recon-${stamp}`)",
		"expectText(page, `\\$\\`${record.stamp}`)",
		"pathOf(page, '/classes/*/pupils/*')",
	} {
		if !strings.Contains(written, want) {
			t.Errorf("the tests lack %s:\n%s", want, written)
		}
	}
	if strings.Contains(written, "17000000") || p.Tests != 2 || !slices.Equal(p.Untested, []string{"P-001"}) {
		t.Errorf("%d tests, none for %q:\n%s", p.Tests, p.Untested, written)
	}
}

func TestOnlyOurOwnUnchangedFilesAreReplaced(t *testing.T) {
	p, dir := sampleProject(t), t.TempDir()
	for name := range p.Files {
		if !slices.Contains(names, name) {
			t.Errorf("%s would not be saved", name)
		}
	}
	spec := filepath.Join(dir, "tests", "workflows.spec.ts")
	withCRLF := bytes.ReplaceAll(p.Files["tests/workflows.spec.ts"], []byte("\n"), []byte("\r\n"))
	if err := errors.Join(p.Save(dir), os.WriteFile(spec, withCRLF, 0o644), p.Save(dir), os.WriteFile(spec, []byte("mine"), 0o644)); err != nil {
		t.Fatal(err)
	}
	err := p.Save(dir)
	if kept, _ := os.ReadFile(spec); err == nil || string(kept) != "mine" {
		t.Errorf("the user's change became %q: %v", kept, err)
	}
}
