package core_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func TestScripts(t *testing.T) {
	t.Parallel()
	harness.Scripts(t, "testdata/script", "extract-blueprint", "authz-classify", "fetch-snapshot", "browser-render")
}

func styledSite() site {
	return site{
		"/":      page("Home", `<link rel=stylesheet href=/a.css><script src=/a.js></script><button>Buy</button>`+links("/about")),
		"/about": page("About", ""), "/a.css": "button { background: #36c; color: #fff }", "/a.js": `fetch("/items.json")`, "/items.json": `[{"id":1,"name":"a"}]`,
	}
}

func TestARunWithoutABrowserIsFilledInLater(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, styledSite())
	tr := newTrial(t)
	r := tr.try(s.URL, "--operator-policy", tr.quick(), "--browser-bin", "no-such-browser")
	if r.Code != 0 || !strings.Contains(r.Stderr, "install Chromium") {
		t.Fatalf("exit %d\n%s", r.Code, r.Stderr)
	}
	tr.wantGap("blocked browser-unavailable")

	tr.extract(s.URL, "--operator-policy", tr.quick())
	if gaps := tr.gaps(); slices.Contains(gaps, "blocked browser-unavailable") || tr.screenshot("desktop").Bounds().Dx() != 1440 {
		t.Errorf("the browser's run left the gaps %q", gaps)
	}
	tr.extract(s.URL+"/about", "--operator-policy", tr.quick(), "--no-browser")
	tr.wantStanding(s.URL, map[string]string{"/": "extracted", "/about": "extracted"})
	wantEachOnce(t, s)
	if _, err := os.Stat(tr.Path(".esb-authz")); err == nil {
		t.Error("extract-blueprint made a state folder, which would wake the guard")
	}
}

func TestRefresh(t *testing.T) {
	t.Parallel()
	var visits atomic.Int32
	s := harness.Serve(t, site{"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n := visits.Add(1)
		answer(map[bool]int{true: 200, false: 500}[n <= 2], page(fmt.Sprint("Visit ", n), ""))(w, r)
	})})
	tr := newTrial(t)
	wantTitle := func(want string) {
		t.Helper()
		if got := tr.blueprint().Screens[0].Title; got != want {
			t.Errorf("the title is %q, want %q", got, want)
		}
	}
	tr.extract(s.URL, "--own-site", "--no-browser")
	tr.extract(s.URL, "--own-site", "--no-browser", "--refresh")
	wantTitle("Visit 2")
	wantFailure(t, tr.try(s.URL, "--own-site", "--no-browser", "--refresh"), 1, "500")
	wantTitle("Visit 2")
	tr.extract(s.URL, "--own-site", "--no-browser")
	wantTitle("Visit 2")
}

func TestAFolderServesOneSiteAndOneProcess(t *testing.T) {
	t.Parallel()
	arrived, leave := make(chan struct{}), make(chan struct{})
	s := harness.Serve(t, site{"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		close(arrived)
		<-leave
		answer(200, page("Home", ""))(w, r)
	})})
	other := harness.Serve(t, site{})
	tr := newTrial(t)
	first := tr.Command("extract-blueprint", s.URL, "--out-dir", "out", "--own-site", "--no-browser")
	if err := first.Start(); err != nil {
		t.Fatal(err)
	}
	<-arrived
	wantFailure(t, tr.try(s.URL, "--no-browser", "--resume"), 1, "another process")
	close(leave)
	if err := first.Wait(); err != nil {
		t.Fatal(err)
	}
	before := tr.read("out/authz.json")
	wantFailure(t, tr.try(other.URL, "--no-browser"), 1, "holds another site")
	if len(other.Hits()) > 0 || tr.read("out/authz.json") != before {
		t.Error("the refused run left a trace")
	}
}

// facts are the records less what differs between two captures of one page.
func facts(b *blueprint.Blueprint) (list []string) {
	for _, r := range b.Records {
		if r.Kind == blueprint.Fact && r.Section != blueprint.SectionVitals && r.Section != blueprint.SectionNonfunctional {
			list = append(list, strings.Join([]string{r.Method, r.SourceURL, r.Locator, renderID.ReplaceAllString(string(r.Value), "")}, " "))
		}
	}
	return list
}

// renderID differs between two visits, since a render holds its timings.
var renderID = regexp.MustCompile(`ren-[0-9a-f]+`)

func chain(tr trial, url string, flags ...string) {
	tr.Must("authz-classify", append([]string{"--url", url, "--evidence-out", "state/e.json", "--budget-out", "state/b.json"}, flags...)...)
	step := []string{"--url", url, "--out-dir", "out", "--authz-evidence", "state/e.json", "--request-budget", "state/b.json"}
	tr.Must("fetch-snapshot", step...)
	tr.Must("browser-render", append(step, "--screenshot")...)
	tr.Must("doc-emit", "--extraction", "out/extraction.json", "--out-dir", "out")
}

func TestTheSingleStepsGiveTheSameFacts(t *testing.T) {
	t.Parallel()
	harness.Chromium(t)
	s := harness.Serve(t, styledSite())
	steps, whole := newTrial(t), newTrial(t)
	chain(steps, s.URL, "--operator-policy", steps.quick())
	wantEachOnce(t, s)
	wantSame(t, "ledgers against the log", steps.ledger(ledger.Request, "state", "out"), logOf(s))
	whole.extract(s.URL, "--operator-policy", whole.quick())
	wantSame(t, "facts", facts(steps.blueprint()), facts(whole.blueprint()))
	steps.screenshot("mobile")
}

func TestAWholeSiteFromAShell(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, site{
		"/robots.txt": "User-agent: *\nDisallow: /private", "/sitemap.xml": "<urlset><url><loc>/c</loc></url></urlset>",
		"/": page("Home", links("/a", "/b", "/private", "/logout")), "/a": page("A", ""), "/b": page("B", ""), "/c": page("C", ""),
	})
	tr := newTrial(t)
	classify := []string{"--url", s.URL, "--crawl-mode", "full_site", "--max-pages", "2", "--operator-policy", tr.quick()}
	tr.Must("authz-classify", classify...)
	tr.Must("fetch-snapshot", "--url", s.URL, "--out-dir", "out", "--discover-urls", "--discovered-urls-out", "found.json")
	tr.Must("fetch-snapshot", "--url", s.URL+"/a", "--out-dir", "out")
	wantFailure(t, tr.Run("fetch-snapshot", "--url", s.URL+"/b", "--out-dir", "out"), 1, "budget-spent")

	var scope struct {
		InScope  []string `json:"in_scope"`
		Excluded []struct{ URL, Reason string }
	}
	r := tr.Must("authz-classify", append(classify, "--discovered-urls", "found.json", "--coverage-manifest-in", "out/site-coverage-manifest.json")...)
	if err := json.Unmarshal([]byte(r.Stdout), &scope); err != nil {
		t.Fatal(err)
	}
	wantSame(t, "in scope", scope.InScope, []string{s.URL + "/b", s.URL + "/c"})
	if got := fmt.Sprint(scope.Excluded); got != fmt.Sprintf("[{%s/logout changes-state} {%[1]s/private robots-disallow}]", s.URL) {
		t.Errorf("excluded: %s", got)
	}
	for _, url := range scope.InScope {
		tr.Must("fetch-snapshot", "--url", url, "--out-dir", "out")
	}
	if m, _ := tr.manifest(); len(m.Extracted) != 4 || len(m.Pending) != 0 {
		t.Errorf("manifest: %+v", m)
	}
	wantEachOnce(t, s)
}
