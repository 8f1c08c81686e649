//go:build unix

package graphviz

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheCompiledCodeStaysOutOfTheSharedTemporaryFolder(t *testing.T) {
	const mark = "ESB_TEST_CHILD"
	if os.Getenv(mark) != "" {
		fmt.Printf("TMPDIR is %s\n", os.Getenv("TMPDIR"))
		return
	}
	shared := t.TempDir()
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), mark+"=1", "TMPDIR="+shared)
	out, err := child.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "TMPDIR is "+shared+"\n") {
		t.Errorf("TMPDIR was not put back: %v\n%s", err, out)
	}
	if _, err := os.Stat(filepath.Join(shared, "go-graphviz")); err == nil {
		t.Error("the library initialised before package wasmcache")
	}
}
