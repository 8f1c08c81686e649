package harness

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Hit is one request as a server saw it.
type Hit struct {
	Method, URI string
	Header      http.Header
	Start, End  time.Time
}

// Server is a loopback server that keeps a log of its own.
type Server struct {
	*httptest.Server

	mu           sync.Mutex
	hits         []Hit
	flying, peak int
}

// Serve starts a Server that lasts as long as the test.
func Serve(tb testing.TB, handler http.Handler) *Server {
	s := &Server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		i := len(s.hits)
		s.hits = append(s.hits, Hit{Method: r.Method, URI: r.RequestURI, Header: r.Header, Start: time.Now()})
		s.flying++
		s.peak = max(s.peak, s.flying)
		s.mu.Unlock()
		// The client can have the whole answer before the handler returns, so the
		// last moment known to be inside the request is the one before the last write.
		ended := func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.hits[i].End.IsZero() {
				s.flying--
			}
			s.hits[i].End = time.Now()
		}
		watched := &watchedWriter{ResponseWriter: w, writing: ended}
		defer func() {
			if !watched.wrote {
				ended()
			}
		}()
		handler.ServeHTTP(watched, r)
	}))
	tb.Cleanup(func() {
		s.CloseClientConnections()
		s.Close()
	})
	return s
}

type watchedWriter struct {
	http.ResponseWriter
	writing func()
	wrote   bool
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	w.wrote = true
	w.writing()
	return w.ResponseWriter.Write(p)
}

func (w *watchedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// Hits returns the log so far, in order of arrival.
func (s *Server) Hits() []Hit {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.hits)
}

// Peak is the most requests that were in flight at once.
func (s *Server) Peak() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.peak
}

// Pages serves the HTML of each path, and 404 for any other.
func Pages(pages map[string]string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, ok := pages[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, body)
	})
}

// Files serves dir as a plain web server does. http.FileServer would redirect
// every /index.html, which real sites link to.
func Files(dir string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := filepath.Join(dir, filepath.FromSlash(path.Clean(r.URL.Path)))
		if strings.HasSuffix(r.URL.Path, "/") {
			name = filepath.Join(name, "index.html")
		}
		f, err := os.Open(name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		defer f.Close()
		if info, err := f.Stat(); err == nil && info.IsDir() {
			http.Redirect(w, r, r.URL.Path+"/", http.StatusMovedPermanently)
			return
		}
		http.ServeContent(w, r, name, time.Time{}, f)
	})
}
