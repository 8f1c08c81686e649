package core_test

import (
	"encoding/json"
	"fmt"
	"image/color"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// wantDamage checks that the summary and stderr name a reason, and the command that mends it.
func wantDamage(t *testing.T, r harness.Result, reason string) {
	t.Helper()
	type damage struct{ Reason string }
	var s struct {
		Damage []damage
		Mend   string
	}
	if err := json.Unmarshal([]byte(r.Stdout), &s); err != nil || !slices.Contains(s.Damage, damage{reason}) || !strings.HasSuffix(s.Mend, "--resume") {
		t.Errorf("the summary does not name %s and its mending: %v\n%s%s", reason, err, r.Stdout, r.Stderr)
	}
	if !strings.Contains(r.Stderr, "incomplete ("+reason+")") || !strings.Contains(r.Stderr, s.Mend) {
		t.Errorf("stderr does not name %s and its mending:\n%s", reason, r.Stderr)
	}
}

func TestAShortBudgetGoesToTheTopOfThePage(t *testing.T) {
	t.Parallel()
	// Chromium reads ahead and asks for pictures that are not in the document yet.
	// A script holds the parser up for certain, as a busy machine does by chance.
	const holdUp = `<script>document.write('<script src=/late.js><\/script>')</script>`
	for name, before := range map[string]string{"plain": "", "held up": holdUp} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantTopPicturesFirst(t, before)
		})
	}
}

func wantTopPicturesFirst(t *testing.T, before string) {
	const images = 30
	// The markup names the pictures from the bottom up.
	pages, body := site{}, ""
	for row := images - 1; row >= 0; row-- {
		pages[fmt.Sprintf("/%02d.png", row)] = square(color.Black)
		body += fmt.Sprintf(`<img src=/%02d.png style="position:absolute;width:40px;height:40px;top:%dpx">`, row, 100+50*row)
	}
	pages["/"] = page("Gallery", before+body)
	pages["/late.js"] = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { time.Sleep(200 * time.Millisecond) })
	s, tr := harness.Serve(t, pages), newTrial(t)
	policy := tr.write("policy.json", `{"limits": {"max_requests": 16, "min_interval_ms": 100, "page_interval_ms": 0}}`)
	wantDamage(t, tr.try(s.URL, "--operator-policy", policy), "budget-spent")
	var fetched []string
	for _, hit := range s.Hits() {
		if strings.HasSuffix(hit.URI, ".png") {
			fetched = append(fetched, hit.URI)
		}
	}
	// The first few may leave before the browser has asked for the rest.
	const early = 3
	for row := range max(len(fetched)-early, 5) {
		if !slices.Contains(fetched, fmt.Sprintf("/%02d.png", row)) {
			t.Fatalf("row %d was not fetched, but %q", row, fetched)
		}
	}
	tr.wantAccounted(s)
}

func TestACutListSaysSo(t *testing.T) {
	t.Parallel()
	var fields string
	for i := range 200 {
		fields += fmt.Sprintf("<input name=f%d>", i)
	}
	s := harness.Serve(t, site{"/": page("Long", "<form id=long method=post>"+fields+"</form><a href=/far?q="+strings.Repeat("x", 9000)+">Far</a>")})
	tr := newTrial(t)
	tr.extract(s.URL, "--no-browser", "--own-site")
	tr.wantGap("list-cut", "url-too-long")
	if text := tr.read("out/blueprint.json"); !strings.Contains(text, "100 of 200 fields in #long") {
		t.Error("the gap does not say how much of which form is recorded")
	}
	tr.Must("doc-emit", "--out-dir", "out", "--check-facts")
}

func TestTheGapForTooManyRequestsNamesItsCause(t *testing.T) {
	t.Parallel()
	harness.Slow(t)
	// Another origin's files are refused at once.
	elsewhere := harness.Serve(t, site{})
	s := harness.Serve(t, site{"/": page("Many", `<script>if (innerWidth > 1000) for (let i = 0; i < 2010; i++) new Image().src = "`+elsewhere.URL+`/" + i + ".png"</script>`)})
	tr := newTrial(t)
	tr.extract(s.URL, "--own-site", "--assets", "same-origin")
	if tr.wantGap("request-limit"); slices.Contains(tr.gaps(), "not_observed repeated-request") {
		t.Errorf("the gaps are %q", tr.gaps())
	}
}

// wantNowhere searches the output folder, the files' names too, but for the files that spared allows.
func (tr trial) wantNowhere(spared func(name string) bool, secrets ...string) {
	tr.t.Helper()
	err := fs.WalkDir(os.DirFS(tr.Path("out")), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || spared(name) {
			return err
		}
		text := strings.ToLower(name + tr.read(filepath.Join("out", name)))
		for _, secret := range secrets {
			if at := strings.Index(text, strings.ToLower(secret)); at >= 0 {
				tr.t.Errorf("%s holds %s: %s", name, secret, text[max(0, at-80):at+len(secret)])
			}
		}
		return nil
	})
	if err != nil {
		tr.t.Fatal(err)
	}
}

func TestALinksSecretsStayInTheSnapshots(t *testing.T) {
	t.Parallel()
	const body = `<link rel=canonical href="/?token=leak01"><meta property=og:image content="/og.png?api_key=leak02">
		<meta http-equiv=refresh content="900;url=/?pwd=leak03"><link rel=stylesheet href="/a.css?token=leak04"><script src="/a.js;jsessionid=leak05"></script>
		<nav><a href="/account?password=leak06">Account</a> <a href="/cart;jsessionid=leak07">Cart</a> <a href="/cb#access_token=leak08">Back</a>
		<a href="/reset/leak09Zx81Kq0P">Reset</a> <a href="/#/in?token=leak10">Route</a> <a href="/moved">Moved</a></nav>
		<main><p>Open http://example.test/open?token=leak11 in your browser, and then go on reading this page.</p>
		<a class=btn href="http://me:leak12@example.test/?secret=leak13">http://example.test/?secret=leak13</a>
		<img src="/a.png?key=leak14a8f3k2m9x" width=80 height=80><iframe src="/account?access_token=leak15"></iframe>
		<form method=post action="/save?csrf_token=leak16"><input name=title><button>Save</button></form></main>
		<script>fetch("/api/items?api_key=leak17"); fetch("/api/verify/leak18Zx81Kq0P"); new WebSocket("ws://" + location.host + "/live?token=leak19")</script>`
	s := harness.Serve(t, site{
		"/": page("Home", body), "/account": page("Account", ""), "/reset/leak09Zx81Kq0P": page("Reset", "<main><form><input name=new></form></main>"),
		"/moved": redirect("/account?token=leak20"), "/a.png": square(color.Black), "/a.css": `main { background: url("/a.png?token=leak21") }`,
		"/api/items": answer(http.StatusOK, `[{"id": 1, "next": "/api/items?token=leak22"}]`, "Content-Type", "application/json", "Link", "</api/items?token=leak23>; rel=next"),
	})
	tr := newTrial(t)
	r := tr.try(s.URL, "--own-site", "--crawl-mode", "full_site", "--assets", "same-origin")
	if r.Code != 0 || strings.Contains(r.Stdout+r.Stderr, "leak") {
		t.Errorf("exit %d:\n%s%s", r.Code, r.Stdout, r.Stderr)
	}
	tr.wantNowhere(func(name string) bool {
		return strings.HasPrefix(name, "snapshots/") || name == "request-ledger.jsonl" || name == "site-coverage-manifest.json"
	}, "leak0", "leak1", "leak2")
	if !strings.Contains(tr.read("out/site-coverage-manifest.json"), "password=leak06") || !strings.Contains(tr.read("out/00-overview.md"), "are the record of the visit") {
		t.Error("the manifest lacks the real URL, or the overview does not warn of that")
	}
	tr.wantAccounted(s)
}
