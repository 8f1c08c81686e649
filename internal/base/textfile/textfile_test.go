package textfile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestAnOversizedFileIsNotRead(t *testing.T) {
	const limit = 64 << 20
	path := filepath.Join(t.TempDir(), "large.json")
	if err := Write(path, nil); err != nil || os.Truncate(path, limit+1) != nil {
		t.Fatal("the file could not be made", err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Read(path, limit)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "larger than the limit") || used > 1<<20 {
		t.Errorf("%v, after %d bytes were allocated", err, used)
	}
}
