package checks

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// These tests give the ledger audit what the gate itself does. None of it is a breach.

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := textfile.Write(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

func withPolicy(t *testing.T, limits string) *harness.Shell {
	sh := harness.NewShell(t)
	write(t, sh.Path("policy.json"), `{"limits": {"min_interval_ms": 20, "page_interval_ms": 50`+limits+`}}`)
	return sh
}

func requireLogged(t *testing.T, path string, wanted ...string) {
	t.Helper()
	logged, _ := os.ReadFile(path)
	for _, want := range wanted {
		if !strings.Contains(string(logged), want) {
			t.Errorf("%s lacks %s", path, want)
		}
	}
}

func TestFolderWithAHistoryPasses(t *testing.T) {
	t.Parallel()
	sh, cdn := withPolicy(t, ""), harness.Serve(t, shop(""))
	mux := shop(`<link rel="stylesheet" href="` + cdn.URL + `/a.css"><script src="/busy.js"></script><script src="/slow.js"></script>
		<a href="/one">1</a> <a href="/moved">2</a> <a href="/private/x">3</a> <a href="/broken">4</a>`)
	var busy, slow atomic.Bool
	reached := make(chan struct{})
	mux.HandleFunc("/busy.js", func(w http.ResponseWriter, _ *http.Request) {
		if !busy.Swap(true) {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		}
	})
	mux.HandleFunc("/slow.js", func(_ http.ResponseWriter, r *http.Request) {
		if !slow.Swap(true) {
			close(reached)
			<-r.Context().Done()
		}
	})
	mux.Handle("/moved", http.RedirectHandler("/two", http.StatusFound))
	mux.HandleFunc("/broken", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	site := harness.Serve(t, mux)
	base := []string{site.URL, "--no-browser", "--out-dir", "out"}
	paced := append([]string{"--operator-policy", "policy.json", "--crawl-mode", "full_site", "--max-pages", "2"}, base...)

	killed := sh.Command("extract-blueprint", paced...)
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- killed.Wait() }()
	select {
	case <-reached:
		_ = killed.Process.Kill()
		<-ended
	case err := <-ended:
		t.Fatalf("the first run ended by itself: %v", err)
	}
	for _, args := range [][]string{
		paced,
		append([]string{"--resume"}, paced...),
		append([]string{"--own-site", "--refresh", "--crawl-mode", "full_site"}, base...),
		append([]string{"--refresh"}, paced...),
	} {
		sh.Must("extract-blueprint", args...)
		sh.Must("blueprint-verdict", "--out-dir", "out")
	}
	requireLogged(t, sh.Path("out", "request-ledger.jsonl"), `"retry":true`, `"own_site":true`, `"run":4`, `"status":500`, cdn.URL+"/robots.txt")

	sh.Must("doc-emit", "--extraction", "out/extraction.json", "--out-dir", "copy")
	sh.Must("blueprint-verdict", "--out-dir", "copy")
}

func TestStoppedOriginsPass(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		limits string
		status int
		logged string
	}{
		"failing":  {"", http.StatusBadGateway, "origin-failing"},
		"busy":     {"", http.StatusServiceUnavailable, "rate-limited"},
		"requests": {`, "max_requests": 4`, http.StatusOK, "budget-spent"},
		"bytes":    {`, "max_bytes": 12000`, http.StatusOK, "budget-spent"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var scripts strings.Builder
			for i := range 8 {
				fmt.Fprintf(&scripts, `<script src="/js/%d.js"></script>`, i)
			}
			mux := shop(scripts.String())
			mux.HandleFunc("/js/", func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Retry-After", "0")
				w.WriteHeader(c.status)
				fmt.Fprint(w, strings.Repeat(";", 5000)) // too long for a Content-Length, so the gate has to cut it off
			})
			sh, site := withPolicy(t, c.limits), harness.Serve(t, mux)
			// The second process is in the same run, and the third in a new one.
			for _, again := range [][]string{nil, nil, {"--resume"}} {
				sh.Must("extract-blueprint", append(again, site.URL, "--no-browser", "--operator-policy", "policy.json", "--out-dir", "out")...)
			}
			sh.Must("blueprint-verdict", "--out-dir", "out")
			requireLogged(t, sh.Path("out", "request-ledger.jsonl"), c.logged)
		})
	}
}

// The steps and the guard spend a budget each, here to its last request. The
// guard leaves loopback alone, so it is asked about a related origin. That name
// is only ever text: its rules come from a file, and the guard sends nothing.
func TestStepsAndGuardPass(t *testing.T) {
	t.Parallel()
	const related, state = "https://docs.shop.test", ".esb-authz/request-ledger.jsonl"
	sh, site := harness.NewShell(t), harness.Serve(t, shop(`<script src="/a.js"></script>`))
	write(t, sh.Path("policy.json"), `{"related_origins": ["`+related+`"], "limits": {"min_interval_ms": 20, "page_interval_ms": 50, "max_requests": 3}}`)
	write(t, sh.Path("robots.txt"), "User-agent: *\nDisallow: /private/\n")
	sh.Must("authz-classify", "--url", site.URL, "--operator-policy", "policy.json")
	sh.Must("fetch-snapshot", "--url", site.URL, "--authz-evidence", ".esb-authz/authz.json", "--out-dir", "out")
	sh.Must("doc-emit", "--extraction", "out/extraction.json", "--out-dir", "out")
	sh.Must("blueprint-verdict", "--out-dir", "out")

	sh.Must("authz-classify", "--url", related, "--robots-file", "robots.txt", "--operator-policy", "policy.json")
	for _, path := range []string{"/", "/private/x", "/", "/", "/one-too-many"} {
		guard := sh.Command("pre-fetch-guard")
		guard.Stdin = strings.NewReader(fmt.Sprintf(`{"cwd": %q, "tool_name": "WebFetch", "tool_input": {"url": %q}}`, sh.Dir, related+path))
		if out, err := guard.CombinedOutput(); (err == nil) != (path == "/") {
			t.Fatalf("%s: %v\n%s", path, err, out)
		}
	}
	requireLogged(t, sh.Path(state), `"kind":"agent"`, "budget-spent")
	sh.Must("blueprint-verdict", "--out-dir", "out")
	sh.Must("blueprint-verdict", "--out-dir", "out", "--request-ledger", state)

	// The evidence that the guard went by is replaced.
	sh.Must("authz-classify", "--url", site.URL)
	sh.Must("blueprint-verdict", "--out-dir", "out")
}
