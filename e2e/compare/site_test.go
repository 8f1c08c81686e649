// Package compare_test runs blueprint-compare on sites that are changed as they are served.
package compare_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/changes"
)

// An edit rewrites one answer.
type edit func(r *http.Request, answer *httptest.ResponseRecorder)

// site serves a handler through the edits that are set.
type site struct {
	*harness.Server
	*harness.Shell
	tb    testing.TB
	edits atomic.Pointer[[]edit]
}

func serve(tb testing.TB, original http.Handler) *site {
	harness.Chromium(tb)
	s := &site{Shell: harness.NewShell(tb), tb: tb}
	s.set()
	s.Server = harness.Serve(tb, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Accept-Encoding")
		answer := httptest.NewRecorder()
		original.ServeHTTP(answer, r)
		for _, e := range *s.edits.Load() {
			e(r, answer)
		}
		for name, values := range answer.Header() {
			w.Header()[name] = values
		}
		w.Header().Del("Content-Length")
		w.WriteHeader(answer.Code)
		_, _ = w.Write(answer.Body.Bytes())
	}))
	return s
}

func (s *site) set(edits ...edit) { s.edits.Store(&edits) }

func hasType(answer *httptest.ResponseRecorder, part string) bool {
	return strings.Contains(answer.Header().Get("Content-Type"), part)
}

func setBody(answer *httptest.ResponseRecorder, body string) {
	answer.Body.Reset()
	answer.Body.WriteString(body)
}

// replacing takes pairs of old and new text.
func replacing(pairs ...string) edit {
	return func(_ *http.Request, answer *httptest.ResponseRecorder) {
		if hasType(answer, "text/") || hasType(answer, "javascript") || hasType(answer, "json") {
			setBody(answer, strings.NewReplacer(pairs...).Replace(answer.Body.String()))
		}
	}
}

func appending(html string) edit {
	return func(_ *http.Request, answer *httptest.ResponseRecorder) {
		if hasType(answer, "html") {
			answer.Body.WriteString(html)
		}
	}
}

func hiding(selector string) edit {
	return appending("<style>" + selector + " { display: none !important }</style>")
}

func running(tb testing.TB, script string) edit {
	return appending("<script>" + read(tb, "testdata/"+script) + "</script>")
}

// answering gives paths that end in suffix another answer.
func answering(suffix string, status int, contentType, body string) edit {
	return func(r *http.Request, answer *httptest.ResponseRecorder) {
		if strings.HasSuffix(r.URL.Path, suffix) {
			answer.Code = status
			answer.Header().Set("Content-Type", contentType)
			setBody(answer, body)
		}
	}
}

func read(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func decode[T any](tb testing.TB, r harness.Result) (v T) {
	tb.Helper()
	if err := json.Unmarshal([]byte(r.Stdout), &v); err != nil {
		tb.Fatalf("%v\n%s%s", err, r.Stdout, r.Stderr)
	}
	return v
}

var ownSite = []string{"--own-site", "--assets", "same-origin"}

func (s *site) extract(path, dir string, flags ...string) {
	s.tb.Helper()
	s.Must("extract-blueprint", append(append([]string{s.URL + path, "--out-dir", dir}, ownSite...), flags...)...)
}

func (s *site) score(dir string, flags ...string) compare.Scored {
	s.tb.Helper()
	return decode[compare.Scored](s.tb, s.Must("blueprint-compare", append(append([]string{dir, s.URL}, ownSite...), flags...)...))
}

// changes lists each change as "KIND VERB NAME BEFORE AFTER".
func (s *site) changes(earlier, later string) (lines []string) {
	s.tb.Helper()
	return changeLines(decode[changes.Changed](s.tb, s.Must("blueprint-compare", earlier, later)))
}

func changeLines(result changes.Changed) (lines []string) {
	for _, c := range result.Changes {
		lines = append(lines, strings.Join(strings.Fields(strings.Join([]string{string(c.Kind), string(c.Change), c.Name, c.Before, c.After}, " ")), " "))
	}
	return lines
}
