// Package sample gives tests the small sites of testdata/samples. NAME.txtar is
// a site, and NAME.zip is what extract-blueprint stored of it, so that all that
// follows the browser can be tested without one.
package sample

import (
	"archive/zip"
	"bytes"
	"cmp"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// Site is a sample site's name.
type Site string

func dir() string {
	_, self, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(self), "..", "..", "..", "testdata", "samples")
}

// Sites lists the samples by name.
func Sites(t *testing.T) (sites []Site) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(dir(), "*.txtar"))
	for _, file := range files {
		sites = append(sites, Site(strings.TrimSuffix(filepath.Base(file), ".txtar")))
	}
	if len(sites) == 0 {
		t.Fatalf("%s holds no site", dir())
	}
	return sites
}

// URL is where the site was recorded. It has no port, so that ids stay the same.
func (s Site) URL() string { return "http://" + string(s) + ".localhost/" }

// Recording is the path of the site's zip file.
func (s Site) Recording() string { return filepath.Join(dir(), string(s)+".zip") }

// Folder unpacks the recording into a new output folder, which has no documents yet.
func (s Site) Folder(t *testing.T) string {
	t.Helper()
	recording, err := zip.OpenReader(s.Recording())
	if err != nil {
		t.Fatalf("%v; run make samples", err)
	}
	defer recording.Close()
	outDir := t.TempDir()
	if err := os.CopyFS(outDir, recording); err != nil {
		t.Fatal(err)
	}
	return outDir
}

func (s Site) source(t *testing.T) *txtar.Archive {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join(dir(), string(s)+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

// settings are the values of the lines "KEY: value" above the site's files.
func settings(archive *txtar.Archive, key string) (values []string) {
	for line := range strings.Lines(string(archive.Comment)) {
		if value, ok := strings.CutPrefix(line, key+": "); ok {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return values
}

// Flags are those that the site is recorded with.
func (s Site) Flags(t *testing.T) []string {
	return strings.Fields(strings.Join(settings(s.source(t), "flags"), " "))
}

// Handler serves the site's files, named by their paths, with its "header:" lines.
// A file with no extension is JSON or HTML, and the line "{{NAME}}" includes another file.
func (s Site) Handler(t *testing.T) http.Handler {
	archive := s.source(t)
	files := map[string][]byte{}
	for _, f := range archive.Files {
		for name, included := range files {
			f.Data = bytes.ReplaceAll(f.Data, []byte("{{"+name+"}}\n"), included)
		}
		files[f.Name] = f.Data
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, found := files[r.URL.Path]
		if !found {
			http.NotFound(w, r)
			return
		}
		kind := "text/html; charset=utf-8"
		if bytes.IndexAny(body, "[{") == 0 {
			kind = "application/json"
		}
		w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(r.URL.Path)), kind))
		w.Header()["Date"] = nil // it would differ in every recording
		for _, header := range settings(archive, "header") {
			name, value, _ := strings.Cut(header, ": ")
			w.Header().Add(name, value)
		}
		_, _ = w.Write(body)
	})
}
