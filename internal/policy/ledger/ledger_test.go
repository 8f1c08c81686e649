package ledger

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAppendMendsATornLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), File)
	line := Line{Event: Request, Method: "GET", URL: "https://a.example/"}
	if err := Append(path, line); err != nil {
		t.Fatal(err)
	}
	whole, _ := os.ReadFile(path)
	if err := os.WriteFile(path, append(whole, whole[:30]...), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path); err == nil || !strings.Contains(err.Error(), File+":2:") {
		t.Errorf("the error does not name the torn line: %v", err)
	}
	if err := Append(path, line); err != nil {
		t.Fatal(err)
	}
	if lines, err := Read(path); err != nil || len(lines) != 2 {
		t.Errorf("read %d lines, %v", len(lines), err)
	}
}
