package scaffold

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func projectOf(text string) *Project {
	return &Project{Files: map[string][]byte{"package.json": []byte(text), "src/site.ts": []byte(text), "src/" + text + ".ts": nil}}
}

func TestOfTwoProjectsOnlyOneGetsAFolder(t *testing.T) {
	for range 20 {
		dir := t.TempDir()
		var errs [2]error
		var writers sync.WaitGroup
		for i, text := range []string{"first", "second"} {
			writers.Go(func() { errs[i] = projectOf(text).Write(dir) })
		}
		writers.Wait()
		files, err := os.ReadDir(filepath.Join(dir, "src"))
		if err != nil || len(files) != 2 || (errs[0] == nil) == (errs[1] == nil) {
			t.Fatalf("the writes gave %v, and src has %v", errs, files)
		}
	}
}

func TestAKilledWriteIsFinished(t *testing.T) {
	dir, p := t.TempDir(), projectOf("whole")
	leftover := filepath.Join(dir, "package.json4281737")
	check(t, os.WriteFile(leftover, []byte("who"), 0o644))
	check(t, os.WriteFile(filepath.Join(dir, lockFile), nil, 0o644))
	check(t, p.Write(dir))
	if _, err := os.Stat(leftover); err == nil {
		t.Error("the leftover is still there")
	}
	check(t, os.WriteFile(leftover, []byte("mine"), 0o644))
	if p.Write(dir) == nil {
		t.Error("a user's file of such a name is taken for a leftover")
	}
}
