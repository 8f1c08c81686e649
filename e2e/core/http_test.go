package core_test

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/json"
	"fmt"
	"image/color"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// wantAccounted checks the ledger against the server's log, and has the verdict audit it.
func (tr trial) wantAccounted(s *harness.Server) {
	tr.t.Helper()
	wantSame(tr.t, "ledger against the log", tr.ledger(ledger.Request, "out"), logOf(s))
	tr.Must("blueprint-verdict", "--out-dir", "out")
}

// behindCookieCheck sends a client with no cookie to /start, which gives it one and sends it back.
func behindCookieCheck(pages site) http.HandlerFunc {
	back := "/"
	return func(w http.ResponseWriter, r *http.Request) {
		switch _, err := r.Cookie("seen"); {
		case r.URL.Path == "/start":
			answer(http.StatusFound, "", "Location", back, "Set-Cookie", "seen=1; Path=/")(w, r)
		case err != nil && pages[r.URL.Path] != nil:
			back = r.URL.Path
			redirect("/start")(w, r)
		default:
			pages.ServeHTTP(w, r)
		}
	}
}

func TestARedirectThatSetsACookie(t *testing.T) {
	t.Parallel()
	pages := site{"/": page("Home", links("/next")), "/next": page("Next", "")}
	t.Run("blueprint", func(t *testing.T) {
		s, tr := harness.Serve(t, behindCookieCheck(pages)), newTrial(t)
		flags := []string{"--no-browser", "--operator-policy", tr.quick()}
		tr.extract(s.URL, flags...)
		// A new process has no cookie, and the stored /start cannot give it one.
		tr.extract(s.URL, append(flags, "--resume", "--crawl-mode", "full_site")...)
		tr.wantStanding(s.URL, map[string]string{"/": "extracted", "/next": "extracted"})
		tr.wantAccounted(s)
	})
	t.Run("site-recon", func(t *testing.T) {
		harness.Chromium(t)
		s, tr := harness.Serve(t, behindCookieCheck(pages)), newTrial(t)
		tr.Must("site-recon", s.URL, "--out-dir", "out", "--operator-policy", tr.quick(), "--max-pages", "1")
		wantSame(t, "ledger against the log", tr.ledger(ledger.Request, "out"), logOf(s))
	})
	t.Run("a loop with ever new cookies ends", func(t *testing.T) {
		n := 0
		s, tr := harness.Serve(t, site{"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			n++
			answer(http.StatusFound, "", "Location", "/", "Set-Cookie", fmt.Sprint("n=", n))(w, r)
		})}), newTrial(t)
		wantFailure(t, tr.try(s.URL, "--no-browser", "--own-site"), 1, "redirect-loop")
		if len(s.Hits()) > 3 {
			t.Errorf("the server saw %q", logOf(s))
		}
	})
}

func painted(colour, body string) string {
	return page("Shop", `<meta name=viewport content="width=device-width"><body style="background:`+colour+`">`+body)
}

func TestAnswersThatVary(t *testing.T) {
	t.Parallel()
	const scripts = `<p id=out></p><img src=/logo.png><link rel=stylesheet href=/plain.css><iframe src=/hinted></iframe><script>
		fetch("/", {headers: {Accept: "application/json"}}).then(r => r.json()).then(d => d.name, String).then(text => out.textContent = document.title = text)
		fetch("/hinted", {headers: {Accept: "application/json"}}).catch(() => {})
		if (/Mobile/.test(navigator.userAgent)) new Image().src = "/script-knows-phone.png"</script>`
	s := harness.Serve(t, site{
		"/": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Vary", "Accept-Encoding, accept, User-Agent")
			switch {
			case r.Header.Get("Accept") == "application/json":
				answer(200, `{"name": "From JSON"}`, "Content-Type", "application/json")(w, r)
			case strings.Contains(r.UserAgent(), "Mobile"):
				answer(200, painted("#00f", "<h2>For phones</h2>"+scripts), "Content-Type", "text/html")(w, r)
			default:
				answer(200, painted("#f00", scripts), "Content-Type", "text/html")(w, r)
			}
		}),
		"/hinted": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			colour := map[string]string{"?1": "#0f0"}[r.Header.Get("Sec-CH-UA-Mobile")]
			answer(200, painted(colour, ""), "Content-Type", "text/html", "Accept-CH", "Sec-CH-UA-Mobile")(w, r)
		}),
		"/logo.png":  answer(200, square(color.Black), "Content-Type", "image/png", "Vary", "User-Agent"),
		"/plain.css": "p { margin: 0 }",
	})
	tr := newTrial(t)
	flags := []string{"--max-pages", "1", "--operator-policy", tr.quick()}
	tr.extract(s.URL, flags...)
	red, green, blue := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}
	if desktop := tr.screenshot("desktop"); !shows(desktop, red) || shows(desktop, green) {
		t.Error("the desktop did not get its own page and frame")
	}
	if phone := tr.screenshot("mobile"); !shows(phone, blue) || !shows(phone, green) || shows(phone, red) {
		t.Error("the phone did not get its own page and frame")
	}
	if b := tr.blueprint(); b.Site.Title != "From JSON" {
		t.Errorf("the script's answer made the title %q", b.Site.Title)
	}
	if text := tr.read("out/03-uiux-rationale.md"); !strings.Contains(text, "a page of their own") {
		t.Errorf("the chapter does not say that phones get another page:\n%s", text)
	}
	if count(s, "/logo.png") != 1 || count(s, "/plain.css") != 1 || count(s, "/hinted") != 2 || count(s, "/script-knows-phone.png") != 1 {
		t.Errorf("the server saw %q", logOf(s))
	}
	for _, hit := range s.Hits() {
		if !strings.HasPrefix(hit.Header.Get("User-Agent"), "extract-system-blueprint/") {
			t.Errorf("%s was asked for as %q", hit.URI, hit.Header.Get("User-Agent"))
		}
	}
	tr.wantAccounted(s)
	if again := tr.extract(s.URL, append(flags, "--resume")...); again.Requests != 0 {
		t.Errorf("a resumed run sent %d requests", again.Requests)
	}
}

func packed(text string, writers ...func(io.Writer) io.WriteCloser) string {
	for _, open := range writers {
		var b bytes.Buffer
		w := open(&b)
		_, _ = io.WriteString(w, text)
		_ = w.Close()
		text = b.String()
	}
	return text
}

func TestEncodingsThatWereNotAskedFor(t *testing.T) {
	t.Parallel()
	const forbidAll = "User-agent: *\nDisallow: /\n# padding padding padding padding padding padding padding padding padding padding\n"
	asZlib := func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }
	asGzip := func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }
	asRaw := func(w io.Writer) io.WriteCloser { z, _ := flate.NewWriter(w, flate.BestCompression); return z }
	asZstd := func(w io.Writer) io.WriteCloser { z, _ := zstd.NewWriter(w); return z }
	for _, c := range []struct{ coding, body, says string }{
		{"deflate", packed(forbidAll, asZlib), "robots.txt says"},
		{"Deflate", packed(forbidAll, asRaw), "robots.txt says"},
		{"zstd", packed(forbidAll, asZstd), "robots.txt says"},
		{"deflate, gzip", packed(forbidAll, asZlib, asGzip), "robots.txt says"},
		{"UTF-8", forbidAll, "robots.txt says"},
		{"compress", "\x1f\x9d\x90junk", "cannot be decoded"},
	} {
		s := harness.Serve(t, site{"/robots.txt": answer(200, c.body, "Content-Encoding", c.coding), "/": page("Home", "")})
		wantFailure(t, newTrial(t).try(s.URL, "--no-browser"), 1, c.says)
		if len(s.Hits()) != 1 {
			t.Errorf("with %s the server saw %q", c.coding, logOf(s))
		}
	}
}

// endless sends that many bytes and states no length.
func endless(size int, mediaType string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType)
		for range size >> 12 {
			if _, err := w.Write(bytes.Repeat([]byte(" "), 1<<12)); err != nil {
				return
			}
		}
	}
}

func TestAHugeFileIsTooLargeOnce(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, site{
		"/":         page("Home", "<img src=/huge.png><img src=/small.png>"),
		"/huge.png": endless(2500<<10, "image/png"), "/small.png": square(color.Black),
	})
	tr := newTrial(t)
	flags := []string{"--operator-policy", tr.quick(`"max_bytes": 2000000`)}
	tr.extract(s.URL, flags...)
	tr.wantGap("too-large")
	if again := tr.extract(s.URL, append(flags, "--resume")...); again.Requests != 0 || count(s, "/small.png") != 1 {
		t.Errorf("the server saw %q", logOf(s))
	}
	tr.wantAccounted(s)
}

func TestALargerBudgetFetchesWhatWasTooLarge(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, site{"/": page("Home", "<script src=/huge.js></script>"), "/huge.js": endless(250<<10, "text/javascript")})
	tr := newTrial(t)
	for range 2 {
		tr.extract(s.URL, "--no-browser", "--resume", "--operator-policy", tr.quick(`"max_bytes": 200000`))
	}
	tr.extract(s.URL, "--no-browser", "--resume", "--own-site")
	if count(s, "/huge.js") != 2 || slices.Contains(tr.gaps(), "blocked too-large") {
		t.Errorf("the server saw %q, and the gaps are %q", logOf(s), tr.gaps())
	}
}

func TestFeedsAsSitemaps(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, site{
		"/robots.txt": "Sitemap: /rss.xml\nSitemap: /atom.xml", "/": page("Home", ""), "/a": page("A", ""), "/b": page("B", ""),
		"/rss.xml":  `<rss version="2.0"><channel><item><link>/a</link></item></channel></rss>`,
		"/atom.xml": `<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="/b"/></entry></feed>`,
	})
	tr := newTrial(t)
	tr.extract(s.URL, "--no-browser", "--crawl-mode", "full_site", "--operator-policy", tr.quick())
	tr.wantStanding(s.URL, map[string]string{"/a": "extracted", "/b": "extracted"})
	tr.wantAccounted(s)
}

func TestFailingFilesStopNothingOnAnOwnSite(t *testing.T) {
	t.Parallel()
	pages := site{"/next": page("Next", "")}
	body := links("/next")
	for i, status := range []int{503, 500, 502, 500, 429} {
		pages[fmt.Sprintf("/%d.js", i)] = answer(status, "")
		body += fmt.Sprintf("<script src=/%d.js></script>", i)
	}
	pages["/"] = page("Home", body)
	s, tr := harness.Serve(t, pages), newTrial(t)
	tr.extract(s.URL, "--no-browser", "--own-site")
	tr.extract(s.URL, "--no-browser", "--own-site", "--resume", "--crawl-mode", "full_site")
	tr.wantStanding(s.URL, map[string]string{"/next": "extracted"})
	if count(s, "/4.js") != 2 || slices.Contains(tr.gaps(), "blocked origin-failing") {
		t.Errorf("the server saw %q, and the gaps are %q", logOf(s), tr.gaps())
	}
	tr.wantAccounted(s)
}

func TestARouteIsRenderedOnce(t *testing.T) {
	t.Parallel()
	const shell = `<!doctype html><title>App</title><div id=app></div><script>
		fetch("/api/posts").then(r => r.json()).then(posts => {
			const to = [...posts.map(p => "/posts/" + p.slug), ...posts.map(p => "/view/" + p.id), "/view/" + posts.next, "/search?q=a", "/search?q=b", "/posts/new"]
			app.innerHTML = "<h1>" + location.pathname + "</h1>" + to.map(href => "<a href=" + href + ">" + href + "</a>").join(" ")
		})</script>`
	posts, _ := json.Marshal([]map[string]string{
		{"slug": "hello-world", "id": "3xXmm4AR8tj2Ob1VLwYtYx"}, {"slug": "second", "id": "4kgyKjV6qVNl5TWwDG0SEs"}, {"slug": "third", "id": "17"},
	})
	s := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api/posts" {
			answer(200, string(posts), "Content-Type", "application/json")(w, r)
		} else {
			answer(200, shell, "Content-Type", "text/html")(w, r)
		}
	}))
	tr := newTrial(t)
	r := tr.try(s.URL, "--own-site", "--crawl-mode", "full_site")
	m, _ := tr.manifest()
	var paths []string
	for _, p := range m.Extracted {
		paths = append(paths, strings.TrimPrefix(p.URL, s.URL))
		if !strings.Contains(r.Stderr, ": "+p.URL+"\n") {
			t.Errorf("stderr has no line for %s:\n%s", p.URL, r.Stderr)
		}
	}
	wantSame(t, "pages", paths, []string{"/", "/posts/hello-world", "/posts/new", "/search?q=a", "/view/3xXmm4AR8tj2Ob1VLwYtYx"})
	tr.wantStanding(s.URL, map[string]string{"/view/undefined": "excluded not-a-page", "/view/17": "excluded capped-variant"})
	if count(s, "/view/") != 1 {
		t.Errorf("the server saw %q", logOf(s))
	}
}
