package statichost

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"testing/fstest"
)

func TestAFolderAnswersAsOnAPlainHost(t *testing.T) {
	dir, files := t.TempDir(), fstest.MapFS{}
	for _, name := range []string{"index.html", "404.html", "about.html", "news/index.html", "会社/index.html", "a.css", ".env", "empty/note.txt"} {
		files[name] = &fstest.MapFile{Data: []byte(name)}
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	const missing = "404 text/html 404.html"
	for entry, answers := range map[string]map[string]string{
		"/news/": {
			"/": "200 text/html index.html", "/index.html": "200 text/html index.html", "/about": "200 text/html about.html", "/a.css?v=1": "200 text/css a.css",
			"/news?p=2": "301 /news/?p=2", "/%E4%BC%9A%E7%A4%BE/": "200 text/html 会社/index.html",
			"/nothing": missing, "/about/": missing, "/empty/": missing, "/.env": missing, "/../a.css/": missing,
		},
		"/club/news/": {"/club/": "200 text/html index.html", "/club": "301 /club/", "/club/a.css": "200 text/css a.css", "/a.css": missing, "/cluba.css": missing},
	} {
		h, err := Serve(dir, entry)
		if err != nil {
			t.Fatal(err)
		}
		for path, want := range answers {
			w := httptest.NewRecorder()
			h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
			got := fmt.Sprint(w.Code, " ", w.Header().Get("Content-Type"), " ", w.Body)
			if w.Code == http.StatusMovedPermanently {
				got = "301 " + w.Header().Get("Location")
			}
			if got != want {
				t.Errorf("%s, for a site with %s: got %q, want %q", path, entry, got, want)
			}
		}
		h.Close()
	}
}

func TestAProjectThatAsksForItsFilesAtTheRootIsServedThere(t *testing.T) {
	for script, want := range map[string]string{"/assets/app.js": "/", "/club/assets/app.js": "/club/", "assets/app.js": "/club/"} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, fstest.MapFS{"index.html": {Data: []byte(`<script src="` + script + `"></script>`)}, "assets/app.js": {}}); err != nil {
			t.Fatal(err)
		}
		h, err := Serve(dir, "/club/")
		if err != nil {
			t.Fatal(err)
		}
		if h.Close(); h.URL.Path != want {
			t.Errorf("a page that asks for %s is served at %s, want %s", script, h.URL.Path, want)
		}
	}
}

func TestASiteInAFolderOfTheProjectIsServedFromTheRoot(t *testing.T) {
	dir := t.TempDir()
	files := fstest.MapFS{
		"index.html": {Data: []byte(`<meta http-equiv="refresh" content="0; url=/club/">`)}, "club/index.html": {Data: []byte(`<script src="/app.js"></script>`)}, "app.js": {},
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	h, err := Serve(dir, "/club/")
	if err != nil {
		t.Fatal(err)
	}
	if h.Close(); h.URL.Path != "/" {
		t.Errorf("it is served at %s", h.URL.Path)
	}
}
