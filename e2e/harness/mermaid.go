package harness

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"
)

// MermaidVerdict is what npm mermaid says of one diagram.
type MermaidVerdict struct {
	Valid bool   `json:"valid"`
	Error string `json:"error"`
}

// Mermaid parses each diagram with npm mermaid, all in one Node process.
func Mermaid(tb testing.TB, diagrams ...string) []MermaidVerdict {
	tb.Helper()
	NodeModules(tb)
	if _, err := exec.LookPath("node"); err != nil {
		Missing(tb, "Node.js")
	}
	in, err := json.Marshal(append([]string{}, diagrams...))
	if err != nil {
		tb.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd := exec.Command("node", filepath.Join(Root(), "e2e", "harness", "mermaid.mjs"))
	cmd.Stdin, cmd.Stderr = bytes.NewReader(in), &stderr
	out, err := cmd.Output()
	if err != nil {
		tb.Fatalf("npm mermaid: %v\n%s", err, &stderr)
	}
	var verdicts []MermaidVerdict
	if err := json.Unmarshal(out, &verdicts); err != nil || len(verdicts) != len(diagrams) {
		tb.Fatalf("npm mermaid judged %d of %d diagrams: %v", len(verdicts), len(diagrams), err)
	}
	return verdicts
}
