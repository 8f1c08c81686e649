package compare_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare"
)

// row is a line of the score table in docs/compare.md.
type row struct {
	name        string
	edits       []edit
	least, most float64
	// first is the start of "PROPERTY EXPECTED GOT" of the first difference.
	first string
}

// table gives the rows for the blueprint in dir, whose page is at path.
func (s *site) table(dir, path, section string, recolouring ...string) []row {
	pictures, _ := filepath.Glob(s.Path(dir, "screens", "*", "desktop.png"))
	page := func(html string) edit { return answering(path, http.StatusOK, "text/html", html) }
	return []row{
		{"itself", nil, 99, 100, ""},
		{"other words", []edit{running(s.tb, "reword.js")}, 88, 100, ""},
		{"another primary colour", []edit{replacing(recolouring...)}, 50, 95, "color " + strings.ToLower(recolouring[0]+" "+recolouring[1])},
		{"without a section", []edit{hiding(section)}, 50, 95, "missing"},
		{"the screenshot", []edit{
			page(`<meta name="viewport" content="width=device-width"><body style="margin:0"><img src="/shot.png" style="display:block;max-width:100%">`),
			answering("/shot.png", http.StatusOK, "image/png", read(s.tb, pictures[0])),
		}, 0, 30, ""},
		{"another site", []edit{page(read(s.tb, "testdata/site/other.html"))}, 0, 30, ""},
		{"blank", []edit{page("<!doctype html>")}, 0, 10, ""},
		{"a 404", []edit{answering(path, http.StatusNotFound, "text/plain", "")}, 0, 10, "status 200 404"},
	}
}

func (s *site) check(t *testing.T, dir string, rows []row, flags ...string) {
	for _, r := range rows {
		s.set(r.edits...)
		got, first := s.score(dir, append(flags, "--parts", "looks", "--out-dir", r.name)...), "none"
		if len(got.Differences) > 0 {
			d := got.Differences[0]
			first = strings.TrimPrefix(strings.TrimPrefix(d.Property, "background-"), "border-") + " " + d.Expected + " " + d.Got
		}
		t.Logf("%s: %v; first difference: %s", r.name, got.Score, first)
		if got.Score < r.least || got.Score > r.most || !strings.HasPrefix(first, r.first) {
			t.Errorf("%s: want a score from %v to %v, and %q first", r.name, r.least, r.most, r.first)
		}
	}
	s.set()
}

func TestScoresOfOurOwnPage(t *testing.T) {
	t.Parallel()
	s := serve(t, harness.Files("testdata/site"))
	s.extract("/", "bp")
	s.check(t, "bp", append(s.table("bp", "/", "#fleet", "#1d4ed8", "#b91c1c"),
		row{"other markup", []edit{running(t, "remake.js")}, 95, 100, ""},
		row{"other markup and words", []edit{running(t, "remake.js"), running(t, "reword.js")}, 85, 100, ""},
	), "--widths", "none")
	stored := func(name string) compare.Scored {
		return decode[compare.Scored](t, harness.Result{Stdout: read(t, s.Path(name, "compare.json"))})
	}

	t.Run("a wrong colour is one difference", func(t *testing.T) {
		if all := stored("another primary colour").Differences; len(all) != 1 || all[0].Count < 5 || all[0].Selector == "" {
			t.Errorf("got %d differences, first %+v", len(all), all[0])
		}
	})
	t.Run("the two measures allow for nothing", func(t *testing.T) {
		for name, want := range map[string][2]float64{"itself": {100, 100}, "blank": {0, 0}, "the screenshot": {0, 100}} {
			if v := stored(name).Screens[0].Views[0]; v.TextsInPlace != want[0] || v.InkAlike != want[1] {
				t.Errorf("%s: texts in place %v and ink alike %v, want %v", name, v.TextsInPlace, v.InkAlike, want)
			}
		}
	})
	t.Run("a low score fails on request, and the ledger equals the server's log", func(t *testing.T) {
		s.set(hiding("#fleet"), replacing("#1d4ed8", "#b91c1c", "Harbour", "&lt;script>"))
		before := len(s.Hits())
		r := s.Run("blueprint-compare", "bp", s.URL, "--own-site", "--min-score", "99", "--out-dir", "low", "--lang", "ja", "--widths", "none")
		if r.Code != 1 || decode[compare.Scored](t, r).Score == 0 || !strings.Contains(r.Stderr, "below --min-score 99") {
			t.Errorf("exit %d\n%s", r.Code, r.Stderr)
		}
		logged := strings.Count(read(t, s.Path("low", ledger.File)), `"event":"request"`)
		if served := len(s.Hits()) - before; logged != served {
			t.Errorf("the ledger has %d requests, and the server's log %d", logged, served)
		}
	})
	t.Run("the report is offline and accessible, and carries the notice", func(t *testing.T) {
		harness.NodeModules(t)
		if html := read(t, s.Path("low", "compare.html")); !strings.Contains(html, "参考・学習目的") || strings.Contains(html, "<script") {
			t.Error("the Japanese report lacks its notice, or has a script")
		}
		if !strings.Contains(read(t, s.Path("itself", "compare.html")), "For reference and study only") {
			t.Error("the English report lacks its notice")
		}
		if out, err := exec.Command("node", "testdata/axe.mjs", harness.Chromium(t), s.Path("low", "compare.html")).CombinedOutput(); err != nil || len(out) > 0 {
			t.Errorf("%v\n%s", err, out)
		}
	})
	t.Run("what cannot be compared gets an error and no score", func(t *testing.T) {
		if err := os.Mkdir(s.Path("empty"), 0o755); err != nil {
			t.Fatal(err)
		}
		project := fstest.MapFS{"package.json": {}, "src/main.tsx": {}, "index.html": {Data: []byte(`<script src="/src/main.tsx"></script>`)}}
		if err := os.CopyFS(s.Path("app"), project); err != nil {
			t.Fatal(err)
		}
		closed := fmt.Sprintf("http://127.0.0.1:%d/", harness.SparePort(t))
		for _, c := range []struct {
			args []string
			code int
			says string
		}{
			{[]string{"bp", closed, "--own-site"}, 1, "that the server is up"},
			{[]string{"bp", closed}, 1, "that the server is up"},
			{[]string{"empty", s.URL}, 1, "empty is no blueprint: it has no blueprint.json"},
			{[]string{"bp", "blueprints/typo"}, 1, "there is no such folder"},
			{[]string{"bp", s.URL, "--out-dir", "bp"}, 1, "a folder of its own"},
			{[]string{"bp"}, 2, "and then a URL"},
			{[]string{"bp", "bp", "--min-score", "90"}, 2, "--fail-on-change"},
			{[]string{"bp", "app"}, 1, "npm run build"},
			{[]string{"bp", "empty", "--fail-on-change"}, 1, "empty is no blueprint"},
			{[]string{"bp", s.URL, "--parts", "looks,colour"}, 2, "--parts takes"},
			{[]string{"bp", s.URL, "--widths", "wide"}, 2, "--widths takes"},
			{[]string{"bp", s.URL, "--min-score", "101"}, 2, "from 0 to 100"},
		} {
			if r := s.Run("blueprint-compare", c.args...); r.Code != c.code || r.Stdout != "" || !strings.Contains(r.Stderr, c.says) {
				t.Errorf("%q: exit %d\n%s%s", c.args, r.Code, r.Stdout, r.Stderr)
			}
		}
	})
}

func TestWhatDiffersBetweenTwoLoadsIsNotCounted(t *testing.T) {
	t.Parallel()
	s := serve(t, harness.Files("testdata/site"))
	s.set(appending(`<canvas width="360" height="300"></canvas><p id="time"></p><script>
		const random = () => crypto.getRandomValues(new Uint32Array(1))[0] / 2 ** 32; // a capture seeds Math.random
		const pen = document.querySelector("canvas").getContext("2d");
		for (let i = 0; i < 300; i++) {
			pen.fillStyle = "hsl(" + random() * 360 + " 90% 50%)";
			pen.fillRect(i % 20 * 18, Math.floor(i / 20) * 20, 18, 20);
		}
		time.textContent = "Ticket " + random();
	</script>`))
	s.extract("/", "bp")
	for _, v := range s.score("bp", "--parts", "looks", "--widths", "1100").Screens[0].Views {
		if min(v.Score, v.TextsInPlace, v.InkAlike) < 99 || v.Unsteady == 0 {
			t.Errorf("%s: %+v", v.View, v.Measures)
		}
	}
}
