package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
)

// DamageError is a snapshot that is missing, cut or changed. Mend clears it away.
type DamageError struct{ error }

// Unwrap returns the cause.
func (e *DamageError) Unwrap() error { return e.error }

// names lists the bodies, responses and renders, as Body takes them.
func (s *Store) names() ([]string, error) {
	var names []string
	for _, dir := range []string{"bodies", "responses", "renders"} {
		entries, err := s.list(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if storedName.MatchString(path.Join(Folder, dir, entry.Name())) { // a kill leaves temporary files
				names = append(names, strings.TrimSuffix(entry.Name(), ".json"))
			}
		}
	}
	return names, nil
}

func (s *Store) list(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(s.file(path.Join(Folder, dir)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return entries, err
}

// Verify re-hashes every stored file and returns one error for each that changed.
func (s *Store) Verify() (faults []error) {
	names, err := s.names()
	if err != nil {
		return []error{err}
	}
	for _, name := range names {
		if _, err := s.Body(name); err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}

// Mend removes the files that changed, and forgets each request and render that
// rests on a file which is gone, so that it is fetched or rendered anew. It
// returns how many it forgot. No other process may be using the store.
func (s *Store) Mend() (forgotten int, _ error) {
	names, err := s.names()
	if err != nil {
		return 0, err
	}
	intact := map[string]bool{}
	for _, name := range names {
		_, err := s.Body(name)
		intact[name] = err == nil
		if _, damaged := errors.AsType[*DamageError](err); damaged {
			err = os.Remove(s.file(Path(name)))
		}
		if err != nil {
			return 0, err
		}
	}
	if _, err := s.dropBroken(olderDir, intact); err != nil {
		return 0, err
	}
	return s.dropBroken(latestDir, intact)
}

// dropBroken removes a folder's pointers to what is not whole, and counts them.
func (s *Store) dropBroken(dir string, intact map[string]bool) (forgotten int, _ error) {
	pointers, err := s.list(dir)
	for _, pointer := range pointers {
		file := s.pointer(dir, pointer.Name())
		id, err := os.ReadFile(file)
		if err == nil && !s.isWhole(string(id), intact) {
			forgotten, err = forgotten+1, os.Remove(file)
		}
		if err != nil {
			return forgotten, err
		}
	}
	return forgotten, err
}

// isWhole reports whether a file and all that it names are intact.
func (s *Store) isWhole(name string, intact map[string]bool) bool {
	if !intact[name] {
		return false
	}
	parts, err := s.parts(name)
	for _, part := range parts {
		if !s.isWhole(part, intact) {
			return false
		}
	}
	return err == nil
}

var quotedName = regexp.MustCompile(`": ?"([0-9a-f]{64}|res-[0-9a-f]{24})"`)

// parts returns the names of the bodies and responses that a response or a render rests on.
func (s *Store) parts(name string) (parts []string, _ error) {
	if strings.HasPrefix(name, responsePrefix) {
		var r Response
		if err := s.decode(name, "", &r); err != nil || r.Body == "" {
			return nil, err
		}
		return []string{r.Body}, nil
	}
	if !IsRender(name) {
		return nil, nil
	}
	var r Render
	if err := s.decode(name, "", &r); err != nil {
		return nil, err
	}
	// Searching the record finds a field that is added later, too. What the page said may look like a hash.
	r.Title, r.Globals, r.Overlays = "", nil, nil
	for i := range r.Views {
		r.Views[i].CustomProperties = nil
	}
	for i := range r.Requests {
		r.Requests[i].BodyShape = nil
	}
	data, err := jsonfile.Compact(r)
	for _, m := range quotedName.FindAllSubmatch(data, -1) {
		parts = append(parts, string(m[1]))
	}
	return parts, err
}
