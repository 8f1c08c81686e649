package compare_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
)

// fault is a rebuild of the club's site with one thing wrong.
type fault struct {
	name  string
	edits []edit
	// flags keep the test to the part that should notice.
	flags string
	// first is the start of "PART PROPERTY VIEW LABEL" of the first difference.
	first string
}

func styling(css string) edit { return appending("<style>" + css + "</style>") }

func redirecting(from, to string) edit {
	return func(r *http.Request, answer *httptest.ResponseRecorder) {
		if r.URL.Path == from {
			answer.Code = http.StatusFound
			answer.Header().Set("Location", to)
		}
	}
}

func graveFaults(tb testing.TB) []fault {
	return []fault{
		{"a dead phone menu", []edit{replacing(`.toggle("open")`, `.toggle("opened")`)}, "--parts controls --widths none", "controls dead mobile <button> “☰”"},
		{"a menu that opens off screen", []edit{styling(".menu { position: fixed; top: 48px; left: 1240px }")},
			"--parts controls --widths 1100", "controls out-of-reach 1100px <button> “More”"},
		{"a layout that breaks only at 1100 px", []edit{styling("@media (1000px < width < 1200px) { .cards { display: block } }")},
			"--parts looks --widths 1100", "looks layout 1100px"},
		{"one page shown for another", []edit{answering("/rules.html", http.StatusOK, "text/html", read(tb, "testdata/club/news/index.html"))},
			"--parts pages,words --same-words", "pages another-page /rules.html"},
		{"a form without its checkboxes", []edit{replacing(`<input type="checkbox" name="easy">`, "", `<input type="checkbox" name="hard" checked>`, "")},
			"--parts controls --widths none", "controls no-field desktop checkbox “Easy walks”"},
		{"a broken link in the navigation", []edit{replacing(`href="/rules.html"`, `href="/rule.html"`)}, "--parts links", "links link <a> “Rules”"},
		{"a redirect loop", []edit{redirecting("/rules.html", "/rules.html")}, "--parts pages", "pages status /rules.html"},
	}
}

func describe(d *finding.Difference) string {
	return strings.Join(strings.Fields(strings.Join([]string{string(d.Part), d.Property, d.View, d.Label}, " ")), " ")
}

func club(tb testing.TB) *site {
	s := serve(tb, harness.Files("testdata/club"))
	s.extract("/", "bp", "--crawl-mode", "full_site")
	return s
}

func (s *site) wantToFail(t *testing.T, f fault, flags ...string) {
	s.set(f.edits...)
	r := s.Run("blueprint-compare", slices.Concat([]string{"bp", s.URL, "--min-score", "90"}, ownSite, flags)...)
	got := decode[compare.Scored](t, r)
	if r.Code != 1 || got.Score >= 90 || len(got.Differences) == 0 {
		t.Fatalf("exit %d, and a score of %v in %v\n%s", r.Code, got.Score, got.Parts, r.Stderr)
	}
	first, points := got.Differences[0], 0.0
	for _, d := range got.Differences {
		points += d.Points
	}
	t.Logf("%v in %v; %s: %s", got.Score, got.Parts, describe(first), first.Advice)
	if !strings.HasPrefix(describe(first), f.first) || !strings.Contains(r.Stderr, first.Advice) {
		t.Errorf("the first difference is %q, want %q\n%s", describe(first), f.first, r.Stderr)
	}
	if lost := 100 - got.Score; points < 0.98*lost || points > 1.02*lost {
		t.Errorf("the differences have %.2f points, and %.1f are lost", points, lost)
	}
}

func TestTheParts(t *testing.T) {
	t.Parallel()
	s := club(t)
	for _, f := range graveFaults(t) {
		t.Run(f.name, func(t *testing.T) { s.wantToFail(t, f, strings.Fields(f.flags)...) })
	}

	t.Run("the site's own folder has no fault, and nothing is sent", func(t *testing.T) {
		if err := os.CopyFS(s.Path("dist"), os.DirFS("testdata/club")); err != nil {
			t.Fatal(err)
		}
		before := len(s.Hits())
		got := decode[compare.Scored](t, s.Must("blueprint-compare", "bp", "dist", "--same-words", "--widths", "none", "--min-score", "100"))
		if len(got.Parts) != 5 || len(got.Pages) != 3 || len(got.Controls) < 4 || len(got.NotCompared) > 0 || len(s.Hits()) != before {
			t.Errorf("%d requests, and %+v", len(s.Hits())-before, got)
		}
	})

	t.Run("markup plays no part, and nothing that acts is sent", func(t *testing.T) {
		s.set(running(t, "relibrary.js"), appending(`<script>addEventListener("click", () => fetch("/clicked", { method: "POST" }).catch(() => {}))</script>`))
		before := len(s.Hits())
		if got := s.score("bp", "--parts", "controls,links", "--widths", "none", "--out-dir", "other"); got.Score != 100 || len(got.Controls) < 4 {
			t.Errorf("%v for %+v", got.Score, got.Controls)
		}
		hits := s.Hits()[before:]
		if i := slices.IndexFunc(hits, func(h harness.Hit) bool { return h.Method == http.MethodPost || h.URI == "/logout" }); i >= 0 {
			t.Errorf("%s %s was sent", hits[i].Method, hits[i].URI)
		}
		if logged := strings.Count(read(t, s.Path("other", ledger.File)), `"event":"request"`); logged != len(hits) {
			t.Errorf("the ledger has %d requests, and the server's log %d", logged, len(hits))
		}
	})

	t.Run("lesser faults are listed, and words count only on request", func(t *testing.T) {
		s.set(replacing("Two hours", "Three hours", "A club for walkers", "A club", " required", "", "/hill.svg", "/hil.svg", "#22c55e", "#000000"),
			appending(`<script>missing()</script>`))
		got := s.score("bp", "--widths", "none")
		var listed []string
		for _, d := range got.Differences {
			listed = append(listed, describe(d))
		}
		for _, want := range []string{
			"controls constraint desktop text “Your name”", "controls constraint desktop text “Your colour”", "links file <img> “The ridge”", "links script-error /",
		} {
			if !slices.Contains(listed, want) {
				t.Errorf("%q is not among %q", want, listed)
			}
		}
		if words := got.Parts[finding.Words]; words >= 100 || slices.ContainsFunc(got.Differences, func(d *finding.Difference) bool { return d.Part == finding.Words }) {
			t.Errorf("the words score %v, and the differences are %q", words, listed)
		}
	})

	t.Run("a page that was not visited cannot pass", func(t *testing.T) {
		s.set()
		r := s.Run("blueprint-compare", "bp", s.URL, "--own-site", "--parts", "pages", "--max-pages", "1", "--min-score", "90")
		if r.Code != 1 || len(decode[compare.Scored](t, r).NotCompared) != 2 || !strings.Contains(r.Stderr, "left out 2") {
			t.Errorf("exit %d\n%s%s", r.Code, r.Stdout, r.Stderr)
		}
	})
}

// With all parts and widths, a fault also costs points in other parts, and must still come first.
func TestGraveFaultsComeFirstByDefault(t *testing.T) {
	harness.Slow(t)
	s := club(t)
	for _, f := range graveFaults(t) {
		t.Run(f.name, func(t *testing.T) { s.wantToFail(t, f) })
	}
}
