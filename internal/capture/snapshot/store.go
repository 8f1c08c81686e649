// Package snapshot stores what was fetched and what the browser saw. Everything
// is named by the hash of its bytes, so a fact can be re-checked offline and a
// changed byte is noticed.
//
//	snapshots/bodies/HASH          a body, a DOM, a layout or a screenshot
//	snapshots/responses/ID.json    a Response
//	snapshots/renders/ID.json      a Render
//	snapshots/latest/KEY           the ID that is current for a request or a page
//	snapshots/older/KEY            the ID that it had before a refresh
package snapshot

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// Folder is the store's name in an output folder.
const Folder = "snapshots"

const (
	responsePrefix = "res-"
	renderPrefix   = "ren-"
	idDigits       = 24
)

// storedName keeps a name from an edited file from leading out of the store.
var storedName = regexp.MustCompile(`^snapshots/(bodies/[0-9a-f]{64}|(responses/res|renders/ren)-[0-9a-f]{24}\.json)$`)

// Store is the snapshots of one output folder. It is safe for use by several
// goroutines and processes.
type Store struct {
	outDir   string
	scrubber Scrubber // nil unless the visit has secrets
	// currentOnly hides what a refresh has set aside.
	currentOnly bool
}

// Open returns the store of outDir. Nothing is created until something is put.
func Open(outDir string) *Store { return &Store{outDir: outDir} }

// Hash is the name that data is stored under.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// IsRender tells a Render's id from a Response's.
func IsRender(id string) bool { return strings.HasPrefix(id, renderPrefix) }

// Path is where a body, a Response or a Render lies, relative to the output
// folder and with forward slashes.
func Path(hashOrID string) string {
	switch {
	case IsRender(hashOrID):
		return Folder + "/renders/" + hashOrID + ".json"
	case strings.HasPrefix(hashOrID, responsePrefix):
		return Folder + "/responses/" + hashOrID + ".json"
	}
	return Folder + "/bodies/" + hashOrID
}

func (s *Store) file(rel string) string { return filepath.Join(s.outDir, filepath.FromSlash(rel)) }

// Body returns the bytes stored under a hash or an id, and fails if they changed.
func (s *Store) Body(name string) ([]byte, error) {
	rel := Path(name)
	if !storedName.MatchString(rel) {
		return nil, &DamageError{fmt.Errorf("%q names no snapshot: %w", name, fs.ErrNotExist)}
	}
	data, err := robustio.ReadFile(s.file(rel))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &DamageError{err}
	} else if err != nil {
		return nil, err
	}
	if _, digits, _ := strings.Cut(name, "-"); name != Hash(data) && digits != Hash(data)[:idDigits] {
		return nil, &DamageError{fmt.Errorf("%s was changed after it was stored: its hash differs", rel)}
	}
	return data, nil
}

// PutBody stores data and returns its hash.
func (s *Store) PutBody(data []byte) (string, error) {
	data = s.scrub(data)
	hash := Hash(data)
	if _, err := s.Body(hash); err == nil {
		return hash, nil
	}
	return hash, textfile.Write(s.file(Path(hash)), data)
}

// Response returns the Response with that id.
func (s *Store) Response(id string) (*Response, error) {
	r := &Response{ID: id}
	return r, s.decode(id, "snapshot-response", r)
}

// Render returns the Render with that id.
func (s *Store) Render(id string) (*Render, error) {
	r := &Render{ID: id}
	return r, s.decode(id, "snapshot-render", r)
}

// Layout returns the Layout with that hash. The hash vouches for it: holding
// megabytes to the schema would take longer than everything done with them.
func (s *Store) Layout(hash string) (*Layout, error) {
	l := &Layout{}
	return l, s.decode(hash, "", l)
}

func (s *Store) decode(name, schema string, v any) error {
	data, err := s.Body(name)
	if err != nil {
		return err
	}
	if err := jsonfile.Decode(data, schema, v); err != nil {
		return fmt.Errorf("%s: %w", Path(name), err)
	}
	return nil
}

// PutLayout stores l and returns its hash.
func (s *Store) PutLayout(l *Layout) (string, error) {
	l.SchemaVersion = jsonfile.SchemaVersion
	data, err := jsonfile.Compact(l)
	if err != nil {
		return "", err
	}
	return s.PutBody(data)
}

// Key names a request in the store.
func Key(method, url string, body []byte) string {
	return Hash(append([]byte(method+" "+url+"\n"), body...))[:2*idDigits]
}

func renderKey(url string) string { return Key("RENDER", url, nil) }

// PutResponse stores r, sets its ID and makes it the latest for key, if one is given. Its body
// must be stored first.
func (s *Store) PutResponse(key string, r *Response) (err error) {
	r.SchemaVersion = jsonfile.SchemaVersion
	r.ID, err = s.put(responsePrefix, key, r)
	return err
}

// PutRender stores r, sets its ID and makes it the latest for its URL.
func (s *Store) PutRender(r *Render) (err error) {
	r.SchemaVersion = jsonfile.SchemaVersion
	r.ID, err = s.put(renderPrefix, renderKey(r.URL), r)
	return err
}

func (s *Store) put(prefix, key string, v any) (string, error) {
	data, err := jsonfile.Marshal(v)
	if err != nil {
		return "", err
	}
	data = s.scrub(data)
	id := prefix + Hash(data)[:idDigits]
	if err := textfile.Write(s.file(Path(id)), data); err != nil {
		return "", err
	}
	if key == "" {
		return id, nil
	}
	return id, s.MakeLatest(key, id)
}

// MakeLatest makes a stored Response or Render the latest for a Key.
func (s *Store) MakeLatest(key, id string) error {
	return textfile.Write(s.pointer(latestDir, key), []byte(id))
}

func latest[T any](s *Store, key string, load func(string) (*T, error)) (*T, error) {
	id, err := s.bestID(key)
	if id == "" || err != nil {
		return nil, err
	}
	return load(id)
}

// Latest returns the current Response for a Key, or nil.
func (s *Store) Latest(key string) (*Response, error) { return latest(s, key, s.Response) }

// Get returns the current Response to a GET of a canonical URL, or nil.
func (s *Store) Get(url string) (*Response, error) { return s.Latest(Key(http.MethodGet, url, nil)) }

// LatestRender returns the current Render of a page, or nil.
func (s *Store) LatestRender(url string) (*Render, error) {
	return latest(s, renderKey(url), s.Render)
}
