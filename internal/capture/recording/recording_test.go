package recording

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

const origin = "http://app.test"

// line makes an entry. Each of more is "Name: value" for the request, "< Name: value" for the answer, or "> body".
func line(method, address string, status int, mediaType, body string, more ...string) *entry {
	e := &entry{Started: "2026-03-04T05:06:07.000+09:00"}
	if e.Request.Method, e.Request.URL = method, address; address[0] == '/' {
		e.Request.URL = origin + address
	}
	e.Response.Status, e.Response.Content = status, content{Size: float64(len(body)), MimeType: mediaType, Text: body}
	for _, text := range more {
		name, value, _ := strings.Cut(strings.TrimPrefix(text, "< "), ": ")
		switch text[0] {
		case '>':
			e.Request.PostData.Text = text[2:]
		case '<':
			e.Response.Headers = append(e.Response.Headers, field{name, value})
		default:
			e.Request.Headers = append(e.Request.Headers, field{name, value})
		}
	}
	return e
}

func pageAt(address, body string, more ...string) *entry {
	return line("GET", address, 200, "text/html", "<!doctype html>"+body, append(more, "Accept: text/html")...)
}

func with(e *entry, change func(*content)) *entry {
	change(&e.Response.Content)
	return e
}

func harOf(entries ...*entry) []byte {
	list, _ := jsonfile.Marshal(entries)
	return fmt.Appendf(nil, `{"log": {"version": "1.2", "pages": [{"id": "entries"}], "entries": %s}}`, list)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type replay struct {
	*Recording
	gate *gate.Gate
	dir  string
}

func load(tb testing.TB, har []byte) (*replay, error) {
	path := filepath.Join(tb.TempDir(), "visit.har")
	must(0, os.WriteFile(path, har, 0o600))
	return loadFile(tb, path)
}

func loadFile(tb testing.TB, path string) (*replay, error) {
	r, err := Read(tb.Context(), path, nil)
	if err != nil {
		return nil, err
	}
	dir := tb.TempDir()
	store := snapshot.Open(dir).Scrubbing(r.Vault)
	g := must(gate.Open(tb.Context(), gate.Config{Evidence: *authz.Issue(rootOf(r.Site), authz.Terms{}, time.Now()), Files: gate.FilesIn(dir), Store: store, Recording: r}))
	return &replay{r, g, dir}, r.Store(tb.Context(), g, store)
}

// ask returns the answer's body, or the reason for which there is none.
func (r *replay) ask(tb testing.TB, kind ledger.Kind, method, address, body string) string {
	resp, err := r.gate.Fetch(tb.Context(), gate.Request{Method: method, URL: must(weburl.Resolve(r.Site, address)), Kind: kind, Body: []byte(body)})
	if refusal, ok := gate.AsRefusal(err); ok {
		return refusal.Reason
	}
	return string(must(resp, err).Content)
}

func TestReplay(t *testing.T) {
	const data, json = ledger.KindData, "application/json"
	r := must(load(t, harOf(
		line("GET", "/", 303, "x-unknown", "", "Accept: text/html", "< Location: /login"),
		pageAt("/login", "form"),
		pageAt("/", "first"), pageAt("/", "second"),
		line("GET", "/", 500, "text/html", "failed", "Accept: text/html"),
		line("GET", "/", 200, json, `"as data"`, "X-Requested-With: XMLHttpRequest"),
		with(line("GET", "/logo.png?v=1", 200, "image/png", ""), func(c *content) { c.Text, c.Encoding = base64.StdEncoding.EncodeToString([]byte("\x89PNG")), "base64" }),
		line("GET", "/a.css", 200, "text/css", "fresh"), line("GET", "/a.css", 304, "text/css", ""),
		line("GET", "/cached.css", 304, "text/css", "from the cache"),
		line("GET", "/never.css", 304, "text/css", ""),
		with(line("GET", "/dropped.js", 200, "text/javascript", ""), func(c *content) { c.Size = 90 }),
		with(line("GET", "/omitted.js", 200, "text/javascript", ""), func(c *content) { c.Size = -1 }),
		with(line("GET", "/cut.js", 200, "text/javascript", strings.Repeat("x", 1<<20)), func(c *content) { c.Size = 3 << 20 }),
		with(line("GET", "/outside.js", 200, "text/javascript", ""), func(c *content) { c.Size, c.File = 9, "visit.har" }),
		line("GET", "/api/items?page=1&_=1772568367000&from=2026-03-01", 200, json, "[1]"),
		line("GET", "/api/items?page=2&_=1772568368000&from=2026-03-01", 200, json, "[2]"),
		line("GET", "/api/order?id=1772568367", 200, json, "{}"),
		line("POST", "/api/search", 200, json, "[3]", `> {"q": "boats", "sentAt": 1772568367000}`),
		line("GET", "/api/failed", -1, "x-unknown", ""),
		line("GET", "https://www.google-analytics.com/analytics.js", 200, "text/javascript", "tracker"),
	)))
	for _, c := range []struct {
		kind                        ledger.Kind
		method, address, body, want string
	}{
		{ledger.KindDocument, "GET", "/", "", "<!doctype html>second"},
		{data, "GET", "/", "", `"as data"`},
		{ledger.KindImage, "GET", "/logo.png?v=2", "", "\x89PNG"},
		{ledger.KindStylesheet, "GET", "/a.css", "", "fresh"},
		{ledger.KindStylesheet, "GET", "/cached.css", "", "from the cache"},
		{ledger.KindStylesheet, "GET", "/never.css", "", authz.NotRecorded},
		{ledger.KindScript, "GET", "/dropped.js", "", authz.NotRecorded},
		{ledger.KindScript, "GET", "/omitted.js", "", authz.NotRecorded},
		{ledger.KindScript, "GET", "/cut.js", "", authz.NotRecorded},
		{ledger.KindScript, "GET", "/outside.js", "", authz.NotRecorded},
		{data, "GET", "/api/items?from=2026-12-01&_=1798000000000&page=1", "", "[1]"},
		{data, "GET", "/api/items?page=3", "", authz.NotRecorded},
		{data, "GET", "/api/order?id=1772568399", "", authz.NotRecorded},
		{data, "POST", "/api/search", `{"sentAt":1798000000000,"q":"boats"}`, "[3]"},
		{data, "POST", "/api/search", `{"sentAt":1798000000000,"q":"cars"}`, authz.NotRecorded},
		{data, "GET", "/api/failed", "", authz.NotRecorded},
		{ledger.KindScript, "GET", "https://www.google-analytics.com/analytics.js", "", authz.Tracker},
	} {
		if got := r.ask(t, c.kind, c.method, c.address, c.body); got != c.want {
			t.Errorf("%s %s %s: got %.40q, want %q", c.method, c.address, c.body, got, c.want)
		}
	}
	if got := r.At.Format(time.RFC3339); got != "2026-03-03T20:06:07Z" {
		t.Errorf("recorded at %s", got)
	}
}

// asFirefoxSaves keeps keep bytes of what came over the wire, pads them with NULs to the full size, and decompresses the result.
func asFirefoxSaves(address, mediaType string, body []byte, gzipped bool, keep int) *entry {
	wire := bytes.NewBuffer(slices.Clone(body))
	if gzipped {
		wire = &bytes.Buffer{}
		w := gzip.NewWriter(wire)
		must(w.Write(body))
		must(0, w.Close())
	}
	saved := wire.Bytes()
	clear(saved[min(keep, len(saved)):])
	e := line("GET", address, 200, mediaType, "")
	if e.Response.Content.Size = float64(len(saved)); gzipped {
		saved, _ = io.ReadAll(must(gzip.NewReader(bytes.NewReader(saved)))) // Firefox keeps what came before the error too
		e.Response.Headers = []field{{"content-encoding", "gzip"}}
	}
	if e.Response.Content.Text = string(saved); mediaType == "image/png" {
		e.Response.Content.Text, e.Response.Content.Encoding = base64.StdEncoding.EncodeToString(saved), "base64"
	}
	return e
}

func TestABodyThatFirefoxCutCountsAsMissing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var code, rows []byte
	for len(code) < 3<<20 {
		code, rows = fmt.Appendf(code, "f(%x);", random.Uint64()), fmt.Appendf(rows, `{"id":"%x"},`, random.Uint64())
	}
	for mediaType, body := range map[string][]byte{"text/javascript": code, "application/json": fmt.Appendf(nil, "[%s{}]", rows), "image/png": code} {
		for _, gzipped := range []bool{false, true} {
			for _, keep := range []int{1<<20 - 32<<10, 1<<20 - 777, len(body)} {
				got, lacking := asFirefoxSaves("/a", mediaType, body, gzipped, keep).responseBody("")
				if isWhole := keep == len(body); isWhole && !bytes.Equal(got, body) || !isWhole && lacking != bodyCut {
					t.Errorf("%s, gzipped %t, %d bytes kept: got %d bytes, %q", mediaType, gzipped, keep, len(got), lacking)
				}
			}
		}
	}
}

func TestDecodedTextIsReplayedAsUTF8(t *testing.T) {
	e := pageAt("/", `<meta charset="Shift_JIS">日本語`, "< content-type: text/html; charset=Shift_JIS")
	if got := e.responseHeader([]byte(e.Response.Content.Text)).Get("Content-Type"); got != "text/html; charset=utf-8" {
		t.Error(got)
	}
}

func TestPagesAndCalls(t *testing.T) {
	r := must(load(t, harOf(
		line("GET", "data:image/gif;base64,R0lG", 200, "image/gif", ""),
		line("GET", "/", 302, "", "", "Accept: text/html", "< Location: http://sso.test/authorize"),
		pageAt("http://sso.test/authorize", ""),
		line("POST", "http://sso.test/check", 200, "application/json", "{}"),
		pageAt("/login", ""),
		line("POST", "/login", 303, "", "", "Accept: text/html", "Content-Type: application/x-www-form-urlencoded", "> user=a", "< Location: /"),
		pageAt("/", `<iframe src="/preview?a=1&amp;b=2"></iframe>`), pageAt("/preview?a=1&b=2", ""), pageAt("/widget", "", "Sec-Fetch-Dest: iframe"),
		line("OPTIONS", "http://api.test/me", 204, "", "", "Access-Control-Request-Method: GET"),
		line("GET", "http://api.test/me", 200, "application/json", "{}", "Referer: "+origin+"/"),
		line("DELETE", "/api/items/7", 204, "", "", "Referer: "+origin+"/items/7"),
		line("GET", "ws://app.test/events", 101, "", ""),
	)))
	if got, want := fmt.Sprint(r.Pages(nil)), "[http://app.test/ http://app.test/items/7 http://app.test/login]"; got != want {
		t.Errorf("pages: got %s, want %s", got, want)
	}
	if got := r.ask(t, ledger.KindDocument, "GET", "/items/7", ""); !strings.Contains(got, "<iframe") {
		t.Errorf("a route is answered with %q, not with its app's page", got)
	}
	got := map[string]string{}
	for page, calls := range r.Calls() {
		for _, a := range calls {
			got[page] += fmt.Sprintf("%s %s%s;", a.Method, a.URL, string(a.BodyShape))
		}
	}
	want := map[string]string{
		origin + "/":        "GET http://api.test/me;GET ws://app.test/events;",
		origin + "/items/7": "DELETE http://app.test/api/items/7;",
		origin + "/login":   `POST http://app.test/login{"user":""};`,
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("calls:\n got %v\nwant %v", got, want)
	}
}

func TestNoSecretIsStored(t *testing.T) {
	secrets := []string{"Tr0ub4dor-and-3", "c00kie1234567890", "csrf0987654321ab", "bearer5544332211", "basic-pass-9988", "second0cookie777", "multipart-pw-4455"}
	r := must(load(t, harOf(
		// The page shows every secret before any request reveals it to be one.
		pageAt("/", strings.Join(secrets, " ")),
		line("POST", "/login", 200, "application/json", "{}", `> {"user": {"password": "`+secrets[0]+`"}}`,
			"< set-cookie: sid="+secrets[1]+"; HttpOnly\nother="+secrets[5]),
		line("GET", "/api/a?access_token="+secrets[3], 200, "application/json", "{}", "x-csrf-token: "+secrets[2], "authorization: Bearer "+secrets[3]),
		line("GET", "/api/b", 200, "application/json", "{}", "Authorization: Basic "+base64.StdEncoding.EncodeToString([]byte("me:"+secrets[4]))),
		line("POST", "/api/c", 200, "application/json", "{}", "Content-Type: multipart/form-data; boundary=b",
			"> --b\r\nContent-Disposition: form-data; name=\"new_password\"\r\n\r\n"+secrets[6]+"\r\n--b--\r\n"),
	)))
	masked := false
	must(0, filepath.WalkDir(r.dir, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		text := string(must(os.ReadFile(path)))
		masked = masked || strings.Contains(text, "<!doctype html>REDACTED")
		for _, secret := range secrets {
			if strings.Contains(text, secret) {
				t.Errorf("%s holds %s", path, secret)
			}
		}
		return nil
	}))
	if !masked {
		t.Error("the page was not stored")
	}
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	clean := harOf(line("POST", "/a", 204, "", ""), pageAt("/", "日本語"))
	for name, har := range map[string][]byte{
		"BOM":              append([]byte("\ufeff"), clean...),
		"CRLF":             bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n")),
		"UTF-16":           must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(clean)),
		"odd cookies":      bytes.ReplaceAll(clean, []byte(`"cookies": []`), []byte(`"cookies": {"a": "b"}`)),
		"odd params":       bytes.Replace(clean, []byte(`"params": []`), []byte(`"params": [{"name": "n", "value": 5}, {"name": "o", "value": {}}, "p"]`), 1),
		"a status as text": bytes.ReplaceAll(clean, []byte(`"status": 200`), []byte(`"status": "200"`)),
		"nulls":            bytes.ReplaceAll(clean, []byte(`[]`), []byte(`null`)),
	} {
		if r, err := load(t, har); err != nil || r.ask(t, ledger.KindDocument, "GET", "/", "") != "<!doctype html>日本語" {
			t.Errorf("%s: %v", name, err)
		}
	}
	for har, want := range map[string]string{
		"":                                "it is empty",
		"PK\x03\x04":                      "unpack it",
		"<html>":                          "it is no HAR",
		`{"cookies": []}`:                 "no list log.entries",
		`{"log": {"entries": []}}`:        "holds no request",
		string(clean[:len(clean)/4]):      "cut off in request 1",
		`{"log": {"entries": [{"a" 1}]}}`: "request 1 is not as a HAR has it",
	} {
		if _, err := load(t, []byte(har)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", har, err, want)
		}
	}
	huge := must(os.Create(filepath.Join(t.TempDir(), "huge.har")))
	defer huge.Close()
	must(0, huge.Truncate(MaxFileBytes+1))
	if _, err := Read(t.Context(), huge.Name(), nil); err == nil || !strings.Contains(err.Error(), "up to 2048 MiB") {
		t.Errorf("a file past the limit: %v", err)
	}
}

func TestAShortenedStringIsItsOwnStart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const limit, buffer = 24, 16
		spellings := rapid.SampledFrom([]string{"a", "bcdefgh", `\"`, `\\`, `\n`, `\u00e9`, `\ud83d\ude00`})
		spelt := strings.Join(rapid.SliceOfN(spellings, 0, 40).Draw(t, "text"), "")
		file := `["` + spelt + `", "next"]`
		var whole, short []string
		must(0, jsonfile.Decode([]byte(file), "", &whole))
		out := must(io.ReadAll(&shortener{from: bufio.NewReaderSize(strings.NewReader(file), buffer), limit: limit}))
		if err := jsonfile.Decode(out, "", &short); err != nil {
			t.Fatalf("%s: %v", out, err)
		}
		start, wasCut := strings.CutSuffix(short[0], tooLong)
		start = strings.TrimSuffix(start, "\ufffd") // half of a pair
		if short[1] != "next" || !strings.HasPrefix(whole[0], start) || !wasCut && start != whole[0] || wasCut && len(spelt) <= limit || len(out) > 4*limit {
			t.Fatalf("%s became %s", file, out)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(harOf(pageAt("/", `<iframe src=/a>`), line("POST", "/a?t=1", 304, "application/json", "{}", `> {"password": "x"}`, "Referer: "+origin+"/b")))
	f.Add([]byte(`{"log": {"entries": [{}, null, {"request": {"url": "wss://a.test"}}]}}`))
	f.Fuzz(func(t *testing.T, har []byte) {
		if r, err := load(t, har); err == nil {
			for _, u := range r.Pages(nil) {
				r.ask(t, ledger.KindDocument, http.MethodGet, u.String(), "")
			}
			r.Calls()
		}
	})
}
