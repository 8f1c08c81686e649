package browser

import (
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// scratch is a browser's own folder, for its profile and its temporary files.
// Its lock is held while the process lives, so a later run can tell one that kill -9 left.
type scratch struct {
	dir  string
	lock *flock.Flock
}

// scratchPrefix is short, since Chromium's socket lies below it and a socket's path is limited.
const scratchPrefix = "esb"

func scratchAt(dir string) scratch { return scratch{dir, flock.New(filepath.Join(dir, "owner.lock"))} }

func (s scratch) profile() string { return filepath.Join(s.dir, "profile") }

func newScratch() (scratch, error) {
	sweepScratch()
	dir, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return scratch{}, err
	}
	s := scratchAt(dir)
	if err = s.lock.Lock(); err == nil {
		err = os.Mkdir(s.profile(), 0o700) // after the lock, since it marks the folder as ready for a sweep
	}
	if err != nil {
		s.remove()
	}
	return s, err
}

// sweepScratch removes the folders of browsers whose process is gone.
func sweepScratch() {
	locks, _ := filepath.Glob(filepath.Join(os.TempDir(), scratchPrefix+"[0-9]*", "owner.lock"))
	for _, lock := range locks {
		s := scratchAt(filepath.Dir(lock))
		if _, err := os.Stat(s.profile()); err != nil {
			continue
		}
		if free, _ := s.lock.TryLock(); free {
			s.remove()
		}
	}
}

// remove tries a few times, since Chromium's children write for a moment after it has ended.
func (s scratch) remove() {
	_ = s.lock.Unlock()
	for range 20 {
		if os.RemoveAll(s.dir) == nil {
			return
		}
		time.Sleep(25 * time.Millisecond)
	}
}
