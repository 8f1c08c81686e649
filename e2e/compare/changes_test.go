package compare_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/changes"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
)

func withNonce(_ *http.Request, answer *httptest.ResponseRecorder) {
	answer.Header().Set("Content-Security-Policy", fmt.Sprintf("script-src 'self' 'nonce-%d'", time.Now().UnixNano()))
}

func TestChangesBetweenVisits(t *testing.T) {
	t.Parallel()
	s := serve(t, harness.Files("testdata/site"))
	whole := []string{"--crawl-mode", "full_site"}
	visit := func(dir string, flags []string, edits ...edit) {
		s.set(append(edits, withNonce)...)
		s.extract("/", dir, flags...)
	}
	expect := func(earlier, later string, want ...string) {
		t.Helper()
		if diff := cmp.Diff(want, s.changes(earlier, later)); diff != "" {
			t.Errorf("from %s to %s:\n%s", earlier, later, diff)
		}
	}
	visit("first", whole)

	visit("one-page", nil)
	sent := len(s.Hits())
	expect("first", "one-page")
	expect("one-page", "first")
	unseen := finding.NotCompared{Kind: finding.Page, Name: "/about.html", Reason: "only-earlier"}
	if got := decode[changes.Changed](t, s.Must("blueprint-compare", "first", "one-page", "--fail-on-change")); !slices.Contains(got.NotCompared, unseen) {
		t.Errorf("not compared: %v", got.NotCompared)
	}
	if len(s.Hits()) != sent {
		t.Error("comparing two blueprints sent a request")
	}

	visit("static", []string{"--no-browser"})
	expect("first", "static")

	visit("three", whole, replacing("#1d4ed8", "#b91c1c", "3.6.0", "3.7.1", "<!-- more -->", ` <a href="other.html">Notes</a>`))
	expect("first", "three", "page added /other.html", "technology changed jQuery 3.6.0 3.7.1", "token changed color.primary #1d4ed8 #b91c1c")
	if r := s.Run("blueprint-compare", "first", "three", "--fail-on-change"); r.Code != 1 || len(decode[changes.Changed](t, r).Changes) != 3 {
		t.Errorf("--fail-on-change: exit %d\n%s", r.Code, r.Stderr)
	}

	visit("less", whole, hiding("#prices"), replacing(`, "seats": 2`, "", `, "seats": 6`, ""), answering("/about.html", http.StatusNotFound, "text/plain", ""),
		func(_ *http.Request, answer *httptest.ResponseRecorder) {
			answer.Header().Set("X-Frame-Options", "DENY")
		})
	got := s.changes("first", "less")
	want := []string{"page removed /about.html", "field removed GET /api/boats.json [].seats integer", "security_header added X-Frame-Options DENY"}
	if len(got) != 5 || !slices.Equal(got[:3], want) || !strings.HasPrefix(got[3], "text removed / Prices | Boat") || !strings.HasPrefix(got[4], "screen changed home") {
		t.Errorf("got %q, want %q, the prices and the home screen", got, want)
	}

	// What a script or the server says only at this moment is no change.
	clocks := func(r *http.Request, answer *httptest.ResponseRecorder) {
		appending("<p>Served at "+time.Now().Format(time.RFC1123)+`</p><p id="n"></p><script>n.textContent = "Ticket " + crypto.randomUUID().slice(0, 8)</script>`)(r, answer)
	}
	visit("before", whole, clocks)
	visit("deployed", whole, clocks, replacing("<td>18</td>", "<td>81</td>"), answering("/about.html", http.StatusInternalServerError, "text/plain", ""))
	expect("before", "deployed", "page changed /about.html 200 500", "text changed / 18 81")
}
