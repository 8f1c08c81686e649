package pace

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"github.com/extract-system-blueprint/esb/internal/base/cachedir"
)

// folders say where the locks and the clocks are.
type folders struct {
	own string
	// readOnly is the user's usual folder, if this process may not write there.
	readOnly string
}

// writable holds the folders that have taken a file, since Take runs for every request.
var writable sync.Map

func prepare(dir string) error {
	if _, known := writable.Load(dir); known {
		return os.MkdirAll(dir, 0o700) // the user may have emptied their cache
	}
	err := cachedir.Prepare(dir)
	if err == nil {
		writable.Store(dir, true)
	}
	return err
}

func findFolders() (folders, error) {
	if named := cachedir.Named(); named != "" {
		return folders{own: filepath.Join(named, "pace")}, prepare(filepath.Join(named, "pace"))
	}
	usual := cachedir.User()
	if usual != "" {
		usual = filepath.Join(usual, "pace")
	}
	refusal := prepare(usual)
	if refusal == nil {
		return folders{own: usual}, nil
	}
	temporary, err := cachedir.Temporary()
	if err == nil {
		temporary = filepath.Join(temporary, "pace")
		err = prepare(temporary)
	}
	if err != nil {
		return folders{}, errors.Join(refusal, err)
	}
	return folders{own: temporary, readOnly: usual}, nil
}

// Confinement says, where the user's cache folder cannot be written, what that means for pacing. Otherwise it is "".
func Confinement() string {
	f, err := findFolders()
	if err != nil || cachedir.Named() != "" || filepath.Dir(f.own) == cachedir.User() {
		return ""
	}
	return "the user's cache folder cannot be written, so the pacing clock is in " + f.own +
		"; processes that use another folder do not see this one's pauses, so give them other sites"
}

// yieldTo takes the lock at base as well, if a process that may write there has
// made it, and adopts that clock where it is later. Locking needs no right to write.
func (t *Turn) yieldTo(ctx context.Context, base string) error {
	file, err := os.Open(base + ".clock")
	if err != nil {
		return nil // no process out there has sent to this origin
	}
	defer file.Close()
	t.outerLock = flock.New(base+".lock", flock.SetFlag(os.O_RDONLY))
	if err := acquire(ctx, t.outerLock); err != nil {
		t.outerLock = nil
		return err
	}
	var outer clock
	_ = binary.Read(file, binary.LittleEndian, &outer) // a new file is a zero clock
	t.clock.RequestEnd, t.clock.PageEnd = max(t.clock.RequestEnd, outer.RequestEnd), max(t.clock.PageEnd, outer.PageEnd)
	t.clock.HeldUntil = max(t.clock.HeldUntil, outer.HeldUntil)
	return nil
}
