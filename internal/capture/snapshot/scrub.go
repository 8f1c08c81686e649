package snapshot

import (
	"bytes"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// Scrubber takes the secrets that it knows out of a file, and keeps JSON valid. A secret.Vault is one.
type Scrubber interface {
	CleanBody(body []byte) []byte
	// Values returns the secrets, longest first.
	Values() []string
}

// Scrubbing returns the same store, which passes all that is put through scrubber
// before it is hashed, so that facts re-check against what is kept. The values that
// are handed to it stay as they are. End the work with Rescrub.
func (s *Store) Scrubbing(scrubber Scrubber) *Store { return &Store{s.outDir, scrubber, s.currentOnly} }

// Secrets returns what the store masks, longest first.
func (s *Store) Secrets() []string {
	if s.scrubber == nil {
		return nil
	}
	return s.scrubber.Values()
}

func (s *Store) scrub(data []byte) []byte {
	if s.scrubber == nil {
		return data
	}
	return s.scrubber.CleanBody(data)
}

// Renames gives the new names of the snapshots that Rescrub changed, by their old ones.
type Renames map[string]string

var anyName = regexp.MustCompile(`\b(re[sn]-[0-9a-f]{24}|[0-9a-f]{64})\b`)

// Apply replaces the old names in text.
func (r Renames) Apply(text []byte) []byte {
	if len(r) == 0 {
		return text
	}
	return anyName.ReplaceAllFunc(text, func(name []byte) []byte {
		if renamed, ok := r[string(name)]; ok {
			return []byte(renamed)
		}
		return name
	})
}

// Rescrub scrubs what was stored before the scrubber learnt of a secret in it, as
// when a page holds a token that only a later request shows to be one. No other
// process may be using the store.
func (s *Store) Rescrub() (Renames, error) {
	names, err := s.names() // bodies, then responses, then renders: each names only those before it
	if err != nil {
		return nil, err
	}
	renames := Renames{}
	for _, name := range names {
		old, err := s.Body(name)
		if err != nil {
			return nil, err
		}
		data, renamed := s.scrub(old), ""
		if prefix, _, isRecord := strings.Cut(name, "-"); isRecord {
			data = renames.Apply(data)
			renamed = prefix + "-" + Hash(data)[:idDigits]
		} else {
			renamed = Hash(data)
		}
		if bytes.Equal(data, old) {
			continue
		}
		if err := textfile.Write(s.file(Path(renamed)), data); err != nil {
			return nil, err
		}
		renames[name] = renamed
	}
	if err := s.repoint(renames); err != nil {
		return nil, err
	}
	for name := range renames {
		if err := os.Remove(s.file(Path(name))); err != nil {
			return nil, err
		}
	}
	return renames, nil
}

func (s *Store) repoint(renames Renames) error {
	for _, dir := range []string{latestDir, olderDir, forgottenDir, forgottenOlderDir} {
		pointers, err := s.list(dir)
		if err != nil {
			return err
		}
		for _, pointer := range pointers {
			file := s.file(path.Join(Folder, dir, pointer.Name()))
			id, err := os.ReadFile(file)
			if renamed, ok := renames[string(id)]; ok {
				err = textfile.Write(file, []byte(renamed))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
