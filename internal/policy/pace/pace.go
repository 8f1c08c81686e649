// Package pace keeps one request in flight per origin, and the pauses between
// requests, across all processes of one user on one machine.
package pace

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// Pauses are the least times from the end of one request to the start of the
// next: between any two, and between two page documents.
type Pauses struct{ Request, Page time.Duration }

// clock is an origin's shared state, in Unix nanoseconds. It has a fixed size
// and is overwritten in one call, so a kill cannot tear it.
type clock struct {
	RequestEnd, PageEnd, HeldUntil int64
	Flying, FlyingPage             bool
}

// Turn is the sole right to send to one origin.
type Turn struct {
	lock *flock.Flock
	// outerLock is held too by a process that is confined to a folder of its own.
	outerLock *flock.Flock
	file      *os.File
	clock     clock
}

// Take waits for origin's turn. The caller must Release it.
func Take(ctx context.Context, origin string) (*Turn, error) {
	f, err := findFolders()
	if err != nil {
		return nil, fmt.Errorf("the pacing clock needs a writable cache folder (set ESB_CACHE_DIR): %w", err)
	}
	return f.take(ctx, origin)
}

func (f folders) take(ctx context.Context, origin string) (_ *Turn, err error) {
	name := fmt.Sprintf("%x", sha256.Sum256([]byte(origin)))[:32]
	base := filepath.Join(f.own, name)
	t := &Turn{lock: flock.New(base + ".lock")}
	if err := acquire(ctx, t.lock); err != nil {
		return nil, err
	}
	if t.file, err = os.OpenFile(base+".clock", os.O_RDWR|os.O_CREATE, 0o600); err != nil {
		return nil, errors.Join(err, t.lock.Unlock())
	}
	_ = binary.Read(t.file, binary.LittleEndian, &t.clock) // a new file is a zero clock
	if f.readOnly != "" {
		if err := t.yieldTo(ctx, filepath.Join(f.readOnly, name)); err != nil {
			t.Release()
			return nil, err
		}
	}
	now := time.Now().UnixNano()
	t.clock.RequestEnd, t.clock.PageEnd = min(t.clock.RequestEnd, now), min(t.clock.PageEnd, now) // the system clock went back
	if t.clock.Flying {
		// Its sender was killed, so that request may have ended only just now.
		if err := t.Finish(); err != nil {
			t.Release()
			return nil, err
		}
	}
	return t, nil
}

// acquire blocks in the kernel, which hands the lock to a waiter at once;
// polling would starve beside a process that sends without a break.
func acquire(ctx context.Context, lock *flock.Flock) error {
	if ok, err := lock.TryLock(); ok || err != nil {
		return err
	}
	locked := make(chan error)
	go func() {
		select {
		case locked <- lock.Lock():
		case <-ctx.Done():
			_ = lock.Unlock()
		}
	}()
	select {
	case err := <-locked:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Due is the earliest time at which a request, or a page document, may start.
func (t *Turn) Due(p Pauses, page bool) time.Time {
	due := max(t.clock.RequestEnd+int64(p.Request), t.clock.HeldUntil)
	if page {
		due = max(due, t.clock.PageEnd+int64(p.Page))
	}
	return time.Unix(0, due)
}

// HeldUntil is the time that the origin last asked us to stay away until.
func (t *Turn) HeldUntil() time.Time { return time.Unix(0, t.clock.HeldUntil) }

// Start notes that a request is about to leave.
func (t *Turn) Start(page bool) error {
	t.clock.Flying, t.clock.FlyingPage = true, page
	return t.save()
}

// Finish notes that the started request has ended.
func (t *Turn) Finish() error {
	t.clock.RequestEnd = time.Now().UnixNano()
	if t.clock.FlyingPage {
		t.clock.PageEnd = t.clock.RequestEnd
	}
	t.clock.Flying, t.clock.FlyingPage = false, false
	return t.save()
}

// Hold remembers a Retry-After for every process.
func (t *Turn) Hold(until time.Time) error {
	t.clock.HeldUntil = until.UnixNano()
	return t.save()
}

// Release passes the turn on.
func (t *Turn) Release() {
	_ = t.file.Close()
	if t.outerLock != nil {
		_ = t.outerLock.Unlock()
	}
	_ = t.lock.Unlock()
}

func (t *Turn) save() error {
	data, err := binary.Append(nil, binary.LittleEndian, t.clock)
	if err == nil {
		_, err = t.file.WriteAt(data, 0)
	}
	return err
}

// SleepUntil waits for the wall clock to pass when, or for ctx to end.
func SleepUntil(ctx context.Context, when time.Time) error {
	for time.Now().Before(when) {
		select {
		case <-time.After(time.Until(when)):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return context.Cause(ctx)
}
