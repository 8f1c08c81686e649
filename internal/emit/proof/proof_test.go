package proof

import (
	"net/http"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/analyze/tech"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// find stores a response, and looks for a signal in it.
func find(t *testing.T, signal tech.Signal, contentType, body string) *Excerpt {
	t.Helper()
	dir := t.TempDir()
	store := snapshot.Open(dir)
	hash, err := store.PutBody([]byte(body))
	r := &snapshot.Response{
		Method: http.MethodGet, URL: "http://site.test/", Kind: ledger.KindDocument, Status: http.StatusOK, Body: hash,
		Header: http.Header{"Content-Type": {contentType}, "Server": {"nginx/1.2"}, "Set-Cookie": {"PHPSESSID=; Path=/"}},
	}
	if err == nil {
		err = store.PutResponse(snapshot.Key(r.Method, r.URL, nil), r)
	}
	if err != nil {
		t.Fatal(err)
	}
	value, _ := jsonfile.Compact(signal)
	return NewFinder(dir).Find(&blueprint.Record{Method: "tech-signal", SnapshotID: r.ID, Value: value})
}

func TestASignalIsMarkedInItsBytes(t *testing.T) {
	for _, c := range []struct {
		signal     tech.Signal
		body, want string
		line       int
	}{
		{tech.Signal{Kind: tech.Banner, Value: "Lib v1 (c) [email] MIT"}, "x\n/*!\n * Lib v1\n * (c) taro@example.com MIT\n */", "Lib v1\n * (c) [email] MIT", 3},
		{tech.Signal{Kind: tech.Header, Key: "server", Value: "nginx/1.2"}, "server: other", "Server: nginx/1.2", 0},
		{tech.Signal{Kind: tech.Cookie, Key: "PHPSESSID"}, "", "PHPSESSID", 0},
		{tech.Signal{Kind: tech.URL, Value: "http://site.test/js/app.js"}, `<script src="js/app.js">`, "js/app.js", 1},
		{tech.Signal{Kind: tech.DOM, Key: ".btn"}, "btn <a class='btn-x'>\n<a class='a btn'>", "btn", 2},
		{tech.Signal{Kind: tech.DOM, Key: "[name=_token]"}, `<input name="_token">`, `name="_token`, 1},
		{tech.Signal{Kind: tech.Credit, Value: "Powered by Wiki 2"}, `Powered by <a href="/">Wiki</a> 2`, `Powered by <a href="/">Wiki</a> 2`, 1},
		{tech.Signal{Kind: tech.Comment, Value: "日本"}, "<!-- \x93\xfa\x96\x7b -->", "日本", 1},
	} {
		e := find(t, c.signal, "text/html; charset=Shift_JIS", c.body)
		if e == nil || e.Match != c.want || e.Line != c.line {
			t.Errorf("%v: got %+v, want %q on line %d", c.signal, e, c.want, c.line)
		}
	}
	if e := find(t, tech.Signal{Kind: tech.Script, Value: "absent"}, "text/javascript", "other"); e != nil {
		t.Errorf("marked what is not there: %+v", e)
	}
}

func TestAnAddressAtTheEdgeOfAnExcerptIsMasked(t *testing.T) {
	e := find(t, tech.Signal{Kind: tech.Script, Value: "sign"}, "text/javascript", "sign"+strings.Repeat(" ", context-8)+"hanako@example.com")
	if e == nil || strings.Contains(e.After, "hanako") {
		t.Errorf("got %+v", e)
	}
}

func TestSecretsBesideAMatchAreHidden(t *testing.T) {
	for _, near := range []string{
		`<input value="hunter" type="hidden">`, `<meta content=hunter name="csrf-token">`, `{"apiKey": "hunter"}`,
		`<a href="/in?password=hunter">`, `<div data-session-id='hunter'>`,
	} {
		e := find(t, tech.Signal{Kind: tech.DOM, Key: "#app"}, "text/html", near+`<p id="app">`+near)
		if e == nil || strings.Contains(e.Before+e.After, "hunter") || !strings.Contains(e.After, "[token]") {
			t.Errorf("%s: got %+v", near, e)
		}
	}
}
