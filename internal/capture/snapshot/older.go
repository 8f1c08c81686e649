package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// KeptOlder is the reason of a page that a refresh could not capture again.
const KeptOlder = "kept-older"

// The folders of pointers. Each of the last two is what Remember puts back.
const (
	latestDir         = "latest"
	olderDir          = "older"
	forgottenDir      = "forgotten"
	forgottenOlderDir = "forgotten-older"
)

// Current returns the same store, less what Renew has set aside. A crawl fetches what this one lacks.
func (s *Store) Current() *Store { return &Store{s.outDir, s.scrubber, true} }

// WithOlder undoes Current.
func (s *Store) WithOlder() *Store { return &Store{s.outDir, s.scrubber, false} }

// Renew makes every request and page unknown to Current, so that each is fetched anew.
// Until a better answer comes, the store itself still gives the older one.
func (s *Store) Renew() error {
	pointers, err := s.list(latestDir)
	if err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(s.pointer(olderDir, ""), 0o755), robustio.RemoveAll(s.pointer(forgottenOlderDir, ""))); err != nil {
		return err
	}
	for _, pointer := range pointers {
		id, err := s.WithOlder().bestID(pointer.Name())
		if kept, _ := s.pointedAt(olderDir, pointer.Name()); err == nil && id != kept {
			// A torn copy is harmless: the pointer that it copies is still there.
			err = os.WriteFile(s.pointer(olderDir, pointer.Name()), []byte(id), 0o644)
		}
		if err != nil {
			return err
		}
	}
	return s.replace(forgottenDir, latestDir)
}

// Forget makes every request and page unknown, and keeps no older answer: it is for another user's view.
// The bytes stay, and facts that cite them still re-check.
func (s *Store) Forget() error {
	return errors.Join(s.replace(forgottenOlderDir, olderDir), s.replace(forgottenDir, latestDir))
}

// ForgetRender undoes PutRender, but for the stored bytes.
func (s *Store) ForgetRender(r *Render) error {
	return os.Remove(s.pointer(latestDir, renderKey(r.URL)))
}

// Remember undoes the last Renew or Forget.
func (s *Store) Remember() error {
	if _, err := os.Stat(s.pointer(forgottenOlderDir, "")); err == nil {
		if err := s.replace(olderDir, forgottenOlderDir); err != nil {
			return err
		}
	}
	return s.replace(latestDir, forgottenDir)
}

func (s *Store) replace(old, with string) error {
	old, with = s.pointer(old, ""), s.pointer(with, "")
	if err := errors.Join(robustio.RemoveAll(old), os.MkdirAll(with, 0o755)); err != nil {
		return err
	}
	return robustio.Rename(with, old)
}

func (s *Store) pointer(dir, key string) string { return s.file(path.Join(Folder, dir, key)) }

// pointedAt returns the id that a folder of pointers has for a key, or "".
func (s *Store) pointedAt(dir, key string) (string, error) {
	id, err := robustio.ReadFile(s.pointer(dir, key))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(id), err
}

// bestID is the latest id for a key, unless the older one shows more.
func (s *Store) bestID(key string) (string, error) {
	latest, err := s.pointedAt(latestDir, key)
	if err != nil || s.currentOnly {
		return latest, err
	}
	older, err := s.pointedAt(olderDir, key)
	if err != nil || older == "" || older == latest {
		return latest, err
	}
	if faults, readable := s.faultsOf(older); readable {
		if now, _ := s.faultsOf(latest); latest == "" || faults < now {
			return older, nil
		}
	}
	return latest, nil
}

// faultsOf counts what went wrong for a response or a render, and may not the next time.
func (s *Store) faultsOf(id string) (faults int, readable bool) {
	if IsRender(id) {
		r, err := s.Render(id)
		return r.faults(), err == nil
	}
	r, err := s.Response(id)
	if r.FailedForNow() {
		faults = 1
	}
	return faults, err == nil
}

func (r *Render) faults() (n int) {
	const noPicture = 1 << 20
	if desktop := r.View(Desktop); desktop == nil || desktop.Screenshot == "" {
		return noPicture
	}
	for _, s := range r.Shortfalls {
		if s.Reason == ServerError || s.Reason == RenderFailed {
			n++
		}
	}
	vital := []ledger.Kind{ledger.KindStylesheet, ledger.KindScript, ledger.KindData}
	for _, a := range r.Requests {
		if a.Refused != nil && authz.Passing(a.Refused.Reason) && slices.Contains(vital, a.Kind) {
			n++
		}
	}
	return n
}
