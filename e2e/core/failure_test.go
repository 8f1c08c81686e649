package core_test

import (
	"bytes"
	"compress/gzip"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

var retryAfters = map[string]func(time.Duration) string{
	"seconds": func(d time.Duration) string { return fmt.Sprint(d.Seconds()) },
	"date":    func(d time.Duration) string { return time.Now().Add(d + time.Second).UTC().Format(http.TimeFormat) },
}

func TestRetryAfter(t *testing.T) {
	t.Parallel()
	for _, status := range []int{429, 503} {
		for form, spell := range retryAfters {
			t.Run(fmt.Sprint(status, " short ", form), func(t *testing.T) {
				t.Parallel()
				var asked atomic.Bool
				s := harness.Serve(t, site{"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					if asked.Swap(true) {
						answer(200, page("Back", ""))(w, r)
					} else {
						answer(status, "", "Retry-After", spell(time.Second))(w, r)
					}
				})})
				tr := newTrial(t)
				tr.extract(s.URL, "--no-browser", "--operator-policy", tr.quick())
				if hits := s.Hits(); len(hits) != 3 || hits[2].Start.Sub(hits[1].End) < time.Second {
					t.Errorf("want one retry after a second, got %+v", hits)
				}
				wantSame(t, "ledger against the log", tr.ledger(ledger.Request, "out"), logOf(s))
			})
			t.Run(fmt.Sprint(status, " long ", form), func(t *testing.T) {
				t.Parallel()
				s := harness.Serve(t, site{"/": answer(status, "", "Retry-After", spell(time.Hour))})
				tr := newTrial(t)
				wantFailure(t, tr.try(s.URL, "--no-browser"), 1, fmt.Sprint(status), "rate-limited")
				tr.wantGap("blocked rate-limited")
				wantFailure(t, tr.Run("extract-blueprint", s.URL, "--no-browser", "--out-dir", "other"), 1, "stay away until")
				if len(s.Hits()) != 2 {
					t.Errorf("the server saw %q after it asked for a rest", logOf(s))
				}
			})
		}
	}
}

func TestAnEntryThatGivesNoPage(t *testing.T) {
	t.Parallel()
	var bomb bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&bomb, gzip.BestSpeed)
	_, _ = zip.Write(make([]byte, 65<<20))
	_ = zip.Close()
	elsewhere := harness.Serve(t, site{})
	for name, c := range map[string]struct {
		site      site
		says, gap string
	}{
		"401":               {site{"/": answer(401, "")}, "401 Unauthorized", "blocked needs-login"},
		"403":               {site{"/": answer(403, "")}, "403 Forbidden", "blocked needs-login"},
		"404":               {site{}, "404 Not Found", "http-error"},
		"redirect to login": {site{"/": redirect("/users/sign_in?next=/")}, "login page", "blocked needs-login"},
		"login form":        {site{"/": `<form method=post><input name=user><input type=password><button>ログイン</button></form>`}, "login form", "blocked needs-login"},
		"redirect loop":     {site{"/": redirect("/a"), "/a": redirect("/")}, "redirects loop", "redirect-loop"},
		"another site":      {site{"/": redirect(elsewhere.URL)}, "another site, which was not followed", "other-origin"},
		"PDF":               {site{"/": answer(200, "%PDF-1.7", "Content-Type", "application/pdf")}, "application/pdf, not a web page", "not-a-page"},
		"gzip bomb":         {site{"/": answer(200, bomb.String(), "Content-Type", "text/html", "Content-Encoding", "gzip")}, "limit of 64 MiB", "too-large"},
		"deep nesting":      {site{"/": page("Deep", strings.Repeat("<div>", 100_000))}, "could not be parsed", "dom-too-large"},
		"robots disallows":  {site{"/robots.txt": "User-agent: *\nDisallow: /"}, "robots.txt says", ""},
		"robots fails":      {site{"/robots.txt": answer(500, "")}, "robots.txt could not be read", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := harness.Serve(t, c.site)
			tr := newTrial(t)
			flags := []string{"--no-browser", "--crawl-mode", "full_site", "--operator-policy", tr.quick()}
			wantFailure(t, tr.try(s.URL, flags...), 1, c.says)
			if c.gap != "" {
				tr.wantGap(c.gap)
				wantFailure(t, tr.try(s.URL, flags...), 1, c.says)
			} else if len(s.Hits()) != 1 {
				t.Errorf("the server saw %q", logOf(s))
			}
			wantEachOnce(t, s)
			wantSame(t, "ledger against the log", tr.ledger(ledger.Request, "out"), logOf(s, elsewhere))
		})
	}
}

func TestASiteThatCannotBeReached(t *testing.T) {
	t.Parallel()
	untrusted := httptest.NewUnstartedServer(site{})
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	plain, gone := harness.Serve(t, site{"/": page("Plain", "")}), httptest.NewServer(site{})
	gone.Close()
	wantFailure(t, newTrial(t).try(untrusted.URL, "--no-browser"), 1, "certificate is not valid", "SSL_CERT_FILE")
	outdated := httptest.NewUnstartedServer(site{})
	outdated.Config.ErrorLog, outdated.TLS = log.New(io.Discard, "", 0), &tls.Config{MinVersion: tls.VersionTLS10, MaxVersion: tls.VersionTLS11}
	outdated.StartTLS()
	defer outdated.Close()
	wantFailure(t, newTrial(t).try(outdated.URL, "--no-browser"), 1, "the TLS handshake failed", "TLS 1.2 or later")
	wantFailure(t, newTrial(t).try(gone.URL, "--no-browser"), 1, "connection refused")
	wantFailure(t, newTrial(t).try("ftp://127.0.0.1/", "--no-browser"), 2, "only http and https")

	// A bare host means https. The mistake must not stay in the folder.
	tr := newTrial(t)
	wantFailure(t, tr.try(plain.Listener.Addr().String(), "--no-browser", "--own-site"), 1, "try http://")
	if got := tr.extract(plain.URL, "--no-browser", "--own-site"); got.Pending != 0 {
		t.Errorf("%d pages are pending", got.Pending)
	}
}

func TestASpentBudgetLeavesAGapAndResumes(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, scripted("a", 6))
	tr := newTrial(t)
	flags := []string{"--no-browser", "--operator-policy", tr.quick(`"max_requests": 5`)}
	tr.extract(s.URL+"/a", flags...)
	tr.wantGap("blocked budget-spent")
	if again := tr.extract(s.URL+"/a", flags...); again.Requests != 0 || len(s.Hits()) != 5 {
		t.Errorf("a budget of 5 let through %q", logOf(s))
	}
	if resumed := tr.extract(s.URL+"/a", append(flags, "--resume")...); resumed.Requests != 3 {
		t.Errorf("the resumed run sent %d requests, want the 3 that were left", resumed.Requests)
	}
}

func TestThreeFailuresStopThatOriginOnly(t *testing.T) {
	t.Parallel()
	failing := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/robots.txt" {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}))
	body := "<script src=/own.js></script>"
	for i := range 6 {
		body += fmt.Sprintf("<script src=%s/%d.js></script>", failing.URL, i)
	}
	s := harness.Serve(t, site{"/": page("Home", body), "/own.js": "0"})
	tr := newTrial(t)
	tr.extract(s.URL, "--no-browser")
	tr.wantGap("blocked origin-failing")
	if len(failing.Hits()) != 4 || count(s, "/own.js") != 1 {
		t.Errorf("the servers saw %q", logOf(s, failing))
	}
}

func TestExpiredEvidence(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, site{"/": page("Home", links("/b")), "/b": page("B", "")})
	tr := newTrial(t)
	age := func(name string) {
		tr.write(name, regexp.MustCompile(`(_at": ")\d{4}`).ReplaceAllString(tr.read(name), "${1}2001"))
	}
	tr.Must("authz-classify", "--url", s.URL)
	age(".esb-authz/authz.json")
	wantFailure(t, tr.Run("fetch-snapshot", "--url", s.URL, "--out-dir", "out"), 1, "evidence-expired", "authz-classify")
	wantFailure(t, tr.try(s.URL, "--no-browser", "--authz-evidence", ".esb-authz/authz.json"), 1, "evidence-expired")
	if len(s.Hits()) != 1 {
		t.Errorf("expired evidence let through %q", logOf(s))
	}

	tr.extract(s.URL, "--no-browser")
	age("out/authz.json")
	if resumed := tr.extract(s.URL, "--no-browser", "--resume"); resumed.Requests != 1 || count(s, "/robots.txt") != 3 {
		t.Errorf("a resume on expired evidence should ask for robots.txt alone: %q", logOf(s))
	}
}
