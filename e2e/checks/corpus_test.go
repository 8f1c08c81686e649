// Package checks tests the deterministic gates through their binaries.
package checks

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/plugin/mermaid"
)

type mermaidCase struct {
	ID    string `json:"id"`
	Text  string `json:"text"`
	Valid bool   `json:"valid"`
}

func readCases(tb testing.TB, path string) (cases []mermaidCase) {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	for line := range bytes.Lines(data) {
		var c mermaidCase
		if err := json.Unmarshal(line, &c); err != nil {
			tb.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

func unitData(name string) string {
	return filepath.Join(harness.Root(), "internal", "plugin", "mermaid", "testdata", name)
}

func validDiagrams(tb testing.TB) (cases []mermaidCase) {
	tb.Helper()
	archive, err := txtar.ParseFile(unitData("valid.txtar"))
	if err != nil {
		tb.Fatal(err)
	}
	for _, f := range archive.Files {
		cases = append(cases, mermaidCase{f.Name, string(f.Data), true})
	}
	return cases
}

func texts(cases []mermaidCase) (all []string) {
	for _, c := range cases {
		all = append(all, c.Text)
	}
	return all
}

// validate runs the binary once on all diagrams and returns each one's error, or "".
func validate(t *testing.T, diagrams []string) []string {
	t.Helper()
	sh := harness.NewShell(t)
	files := make([]string, len(diagrams))
	for i, text := range diagrams {
		files[i] = fmt.Sprintf("%d.mmd", i)
		if err := os.WriteFile(sh.Path(files[i]), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	result := sh.Run("mermaid-validate", files...)
	var report mermaid.Report
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || len(report.Diagrams) != len(diagrams) {
		t.Fatalf("%d of %d diagrams reported: %v\n%s", len(report.Diagrams), len(diagrams), err, result.Stderr)
	}
	byFile := map[string]string{}
	for _, p := range report.Errors {
		byFile[p.File] = p.String()
	}
	for i, file := range files {
		files[i] = byFile[file]
	}
	return files
}

func checkLabels(t *testing.T, cases []mermaidCase) {
	t.Helper()
	for i, problem := range validate(t, texts(cases)) {
		if c := cases[i]; c.Valid != (problem == "") {
			t.Errorf("%s: valid is %v, but we say %q\n%s", c.ID, c.Valid, problem, c.Text)
		}
	}
	t.Logf("%d cases", len(cases))
}

func TestOwnCasesAgreeWithMermaid(t *testing.T) {
	t.Parallel()
	cases := append(validDiagrams(t), readCases(t, unitData("mistakes.jsonl"))...)
	for i, verdict := range harness.Mermaid(t, texts(cases)...) {
		if verdict.Valid != cases[i].Valid {
			t.Errorf("%s: npm mermaid disagrees with the label: %s", cases[i].ID, verdict.Error)
		}
	}
	checkLabels(t, cases)
}

func TestMermaidDocumentation(t *testing.T) {
	t.Parallel()
	checkLabels(t, readCases(t, harness.Shared(t, "cases", "mermaid-docs.jsonl")))
}
