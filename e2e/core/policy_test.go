package core_test

import (
	"encoding/pem"
	"fmt"
	"image/color"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// slow holds each request long enough for a second one to be seen beside it.
func slow(h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(20 * time.Millisecond)
		h.ServeHTTP(w, r)
	})
}

func wantPaced(t *testing.T, s *harness.Server, pause, pagePause time.Duration) {
	t.Helper()
	if s.Peak() != 1 {
		t.Errorf("%d requests were in flight at once", s.Peak())
	}
	var last, lastPage time.Time
	for _, hit := range s.Hits() {
		if gap := hit.Start.Sub(last); gap < pause {
			t.Errorf("%s came %v after the request before it", hit.URI, gap)
		}
		if last = hit.End; strings.HasPrefix(hit.Header.Get("Accept"), "text/html") {
			if gap := hit.Start.Sub(lastPage); gap < pagePause {
				t.Errorf("%s came %v after the page before it", hit.URI, gap)
			}
			lastPage = hit.End
		}
		if !strings.HasPrefix(hit.Header.Get("User-Agent"), "extract-system-blueprint/") {
			t.Errorf("%s came as %q", hit.URI, hit.Header.Get("User-Agent"))
		}
	}
}

func busySite(cdn string) site {
	dot := square(color.Black)
	return site{
		"/robots.txt": "User-agent: *\nDisallow: /private/\n",
		"/": answer(200, page("Busy", `<meta name=viewport content="width=device-width"><link rel=stylesheet href=/a.css><link rel=stylesheet href="`+cdn+`/lib.css"><link rel=prefetch href=/next>
			<img src=/a.png><img src=/a.png><img src=/private/b.png><img src=/moved.png><video src=/v.mp4 autoplay muted></video>
			<img src="https://www.google-analytics.com/collect?v=1"><iframe src=/frame></iframe><script src=/a.js></script>`+links("/next", "/private/x")),
			"Content-Type", "text/html", "Set-Cookie", "sid=s3cr3t-cookie-value; HttpOnly"),
		"/frame":     page("Frame", ""),
		"/moved.png": redirect("/private/c.png"),
		"/a.css":     `@media (max-width: 600px) { body { background: url(/phone.png) } } @media (prefers-color-scheme: dark) { body { color: #fff; background: #000 url(/dark.png) } }`,
		"/a.js":      `fetch("/api.json?t=" + Date.now()); fetch("/save", {method: "POST", body: '{"a":1}'}); navigator.sendBeacon("/log", "x"); new Worker("/w.js")`,
		"/w.js":      `fetch("/from-worker.json")`,
		"/api.json":  `{"ok":true}`,
		"/a.png":     dot, "/phone.png": dot, "/dark.png": dot,
	}
}

func TestLedgerEqualsServerLog(t *testing.T) {
	t.Parallel()
	cdn := harness.Serve(t, slow(site{"/lib.css": "h1 { color: red }"}))
	s := harness.Serve(t, slow(busySite(cdn.URL)))
	tr := newTrial(t)
	tr.extract(s.URL)

	wantSame(t, "ledger against the servers' logs", tr.ledger(ledger.Request, "out"), logOf(s, cdn))
	wantEachOnce(t, s)
	wantPaced(t, s, 250*time.Millisecond, 2*time.Second)
	wantPaced(t, cdn, 250*time.Millisecond, 2*time.Second)
	var paths []string
	for _, hit := range s.Hits() {
		path, _, _ := strings.Cut(hit.URI, "?")
		paths = append(paths, hit.Method+" "+path)
	}
	wantSame(t, "what the site saw", paths, []string{
		"GET /robots.txt", "GET /", "GET /a.css", "GET /a.js", "GET /a.png", "GET /moved.png", "GET /frame",
		"GET /api.json", "GET /w.js", "GET /from-worker.json", "GET /phone.png", "GET /dark.png",
	})
	wantSame(t, "what the other origin saw", logOf(cdn), []string{"GET " + cdn.URL + "/robots.txt", "GET " + cdn.URL + "/lib.css"})
	refused := tr.ledger(ledger.Refused, "out")
	for _, want := range []string{
		"GET " + s.URL + "/private/b.png robots-disallow", "GET " + s.URL + "/private/c.png robots-disallow", "POST " + s.URL + "/save method-not-allowed",
		"GET " + s.URL + "/next not-needed", "GET " + s.URL + "/v.mp4 not-needed", "GET https://www.google-analytics.com/collect?v=1 tracker",
	} {
		if !slices.Contains(refused, want) {
			t.Errorf("the ledger lacks the refusal %q in %q", want, refused)
		}
	}
	tr.wantStanding(s.URL, map[string]string{"/": "extracted", "/next": "pending single-mode", "/private/x": "excluded robots-disallow"})
	if out, err := exec.Command("grep", "-rl", "s3cr3t", tr.Path("out")).Output(); err == nil {
		t.Errorf("a cookie's value is stored in %s", out)
	}
	if !shows(tr.screenshot("dark"), color.RGBA{A: 255}) || tr.screenshot("mobile").Bounds().Dx() == tr.screenshot("desktop").Bounds().Dx() {
		t.Error("the dark or the mobile screenshot is just the desktop one")
	}

	if again := tr.extract(s.URL); again.Requests != 0 || len(s.Hits()) != len(paths) {
		t.Errorf("a second run sent %d requests", again.Requests)
	}
}

func TestOwnSiteLetsPostsThroughButNotToOthers(t *testing.T) {
	t.Parallel()
	other := harness.Serve(t, site{})
	s := harness.Serve(t, site{"/": page("Own", `<script>fetch("/save", {method: "POST", body: "a"}); fetch("`+other.URL+`/save", {method: "POST", body: "a"})</script>`)})
	tr := newTrial(t)
	tr.extract(s.URL, "--own-site")
	wantSame(t, "requests", logOf(s, other), []string{"GET " + s.URL + "/", "POST " + s.URL + "/save"})
}

func scripted(title string, scripts int) (s site) {
	s, body := site{}, ""
	for i := range scripts {
		name := fmt.Sprintf("/%s%d.js", title, i)
		s[name], body = "0", body+"<script src="+name+"></script>"
	}
	s["/"+title] = page(title, body)
	return s
}

func twoPages(scripts int) site {
	s := scripted("a", scripts)
	for name, content := range scripted("b", scripts) {
		s[name] = content
	}
	return s
}

func together(t *testing.T, commands ...*exec.Cmd) {
	t.Helper()
	for _, cmd := range commands {
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
	}
	for _, cmd := range commands {
		_ = cmd.Wait() // the one that meets a spent budget may fail
	}
}

func TestTwoProcessesShareThePace(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, slow(twoPages(3)))
	tr := newTrial(t)
	together(t,
		tr.Command("extract-blueprint", s.URL+"/a", "--no-browser", "--out-dir", "a"),
		tr.Command("extract-blueprint", s.URL+"/b", "--no-browser", "--out-dir", "b"))
	if len(s.Hits()) != 10 {
		t.Errorf("the server saw %q, want two robots.txt, two pages and six scripts", logOf(s))
	}
	wantPaced(t, s, 250*time.Millisecond, 2*time.Second)
	wantSame(t, "ledgers against the log", tr.ledger(ledger.Request, "a", "b"), logOf(s))
}

func TestTwoProcessesShareTheBudget(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, slow(twoPages(10)))
	tr := newTrial(t)
	classify := []string{"--url", s.URL, "--operator-policy", tr.quick(`"max_requests": 14`)}
	tr.Must("authz-classify", classify...)
	together(t,
		tr.Command("fetch-snapshot", "--url", s.URL+"/a", "--out-dir", "out"),
		tr.Command("fetch-snapshot", "--url", s.URL+"/b", "--out-dir", "out"))
	if sent := len(s.Hits()) - 1; sent != 14 {
		t.Errorf("%d requests were sent on a budget of 14", sent)
	}
	tr.Must("authz-classify", classify...)
	wantFailure(t, tr.Run("fetch-snapshot", "--url", s.URL+"/c", "--out-dir", "out"), 1, "budget-spent")
	wantSame(t, "ledgers against the log", tr.ledger(ledger.Request, "out", ".esb-authz"), logOf(s))
}

func TestCrawlDelayRaisesThePausesAndIsAnnounced(t *testing.T) {
	t.Parallel()
	content := scripted("a", 2)
	content["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.6\n"
	s := harness.Serve(t, content)
	r := newTrial(t).try(s.URL+"/a", "--no-browser")
	wantPaced(t, s, 600*time.Millisecond, 2*time.Second)
	if len(s.Hits()) != 4 || !strings.Contains(r.Stderr, "Crawl-delay") {
		t.Errorf("saw %q; stderr:\n%s", logOf(s), r.Stderr)
	}
}

func TestManySitesAtOnceWithXargs(t *testing.T) {
	t.Parallel()
	// Each site holds its page back until the other is asked for its own, so one after the other would never end.
	var both sync.WaitGroup
	both.Add(2)
	meet := site{"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		both.Done()
		both.Wait()
		answer(200, page("Home", ""))(w, r)
	})}
	a, b := harness.Serve(t, meet), harness.Serve(t, meet)
	tr := newTrial(t)
	cmd := exec.Command("xargs", "-P", "4", "-n", "1", harness.Bin(t, "extract-blueprint"), "--no-browser")
	cmd.Dir, cmd.Env, cmd.Stdin = tr.Dir, tr.Env, strings.NewReader("\ufeff"+a.URL+"\n\n"+b.URL+"\r\n")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, s := range []*harness.Server{a, b} {
		folder := "blueprints/" + strings.Replace(s.Listener.Addr().String(), ":", "_", 1)
		wantSame(t, "ledger against the log", tr.ledger(ledger.Request, folder), logOf(s))
		tr.read(folder + "/index.html")
	}
}

func TestHTTP2UnderAPrivateAuthority(t *testing.T) {
	t.Parallel()
	s := httptest.NewUnstartedServer(site{"/": page("Secure", `<script src=/a.js></script>`), "/a.js": `document.title += " " + isSecureContext`})
	s.EnableHTTP2 = true
	s.StartTLS()
	defer s.Close()
	tr := newTrial(t)
	authority := tr.write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.Certificate().Raw})))
	tr.Env = append(tr.Env, "SSL_CERT_FILE="+authority)
	tr.extract(s.Listener.Addr().String(), "--own-site")
	if text := tr.read("out/blueprint.json"); tr.blueprint().Screens[0].Title != "Secure true" || !strings.Contains(text, "HTTP/2") || !strings.Contains(text, "TLS 1.3") {
		t.Error("the blueprint lacks the rendered title, the protocol or the TLS version")
	}
}

func TestAPictureThatAPressAddsIsFetchedOnlyFromAnOwnSite(t *testing.T) {
	t.Parallel()
	for flag, want := range map[string]bool{"--own-site": true, "--own-site=false": false} {
		const opens = `<button onclick="this.insertAdjacentHTML('afterend', '<p>The plan <img width=90 height=90 src=/' + 'plan.png></p>')">Show</button>`
		s, tr := harness.Serve(t, site{"/": page("Harbour", opens), "/plan.png": square(color.Black)}), newTrial(t)
		tr.try(s.URL, flag)
		if got := slices.ContainsFunc(s.Hits(), func(hit harness.Hit) bool { return hit.URI == "/plan.png" }); got != want {
			t.Errorf("with %s, the picture was fetched: %v", flag, got)
		}
		tr.wantAccounted(s)
	}
}
