// Package core_test tries the four commands that go to a site, through their
// binaries, a real Chromium and real servers.
package core_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// site maps a path to its content, a string, or to an http.HandlerFunc.
type site map[string]any

func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch content := s[r.URL.Path].(type) {
	case string:
		w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(r.URL.Path)), "text/html; charset=utf-8"))
		_, _ = io.WriteString(w, content)
	case http.HandlerFunc:
		content(w, r)
	default:
		http.NotFound(w, r)
	}
}

func answer(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func redirect(to string) http.HandlerFunc { return answer(http.StatusFound, "", "Location", to) }

func page(title, body string) string {
	return "<!doctype html><title>" + title + "</title><h1>" + title + "</h1><p>A page of the test site, with enough text to be no shell.</p>" + body
}

func links(paths ...string) (html string) {
	for _, p := range paths {
		html += `<a href="` + p + `">` + p + "</a> "
	}
	return html
}

func square(c color.Color) string {
	img := image.NewRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(img, img.Bounds(), image.NewUniform(c), image.Point{}, draw.Src)
	var b bytes.Buffer
	_ = png.Encode(&b, img)
	return b.String()
}

// trial is a shell whose commands write to the folder "out".
type trial struct {
	*harness.Shell
	t *testing.T
}

func newTrial(t *testing.T) trial { return trial{harness.NewShell(t), t} }

// quick writes an operator policy with no pauses, for tests that are about something else.
func (tr trial) quick(limits ...string) string {
	return tr.write("policy.json", `{"limits": {`+strings.Join(append(limits, `"min_interval_ms": 0, "page_interval_ms": 0`), ", ")+`}}`)
}

func (tr trial) write(name, content string) string {
	tr.t.Helper()
	if err := cmp.Or(os.MkdirAll(filepath.Dir(tr.Path(name)), 0o755), os.WriteFile(tr.Path(name), []byte(content), 0o644)); err != nil {
		tr.t.Fatal(err)
	}
	return name
}

func (tr trial) read(name string) string {
	tr.t.Helper()
	data, err := os.ReadFile(tr.Path(name))
	if err != nil {
		tr.t.Fatal(err)
	}
	return string(data)
}

func (tr trial) try(url string, flags ...string) harness.Result {
	tr.t.Helper()
	if !slices.Contains(flags, "--no-browser") {
		harness.Chromium(tr.t)
	}
	return tr.Run("extract-blueprint", append([]string{url, "--out-dir", "out"}, flags...)...)
}

type summary struct {
	Requests, Extracted, Pending int
	Report, Next                 string
}

func (tr trial) extract(url string, flags ...string) (s summary) {
	tr.t.Helper()
	r := tr.try(url, flags...)
	if err := json.Unmarshal([]byte(r.Stdout), &s); r.Code != 0 || err != nil {
		tr.t.Fatalf("extract-blueprint %s %q: exit %d, %v\n%s", url, flags, r.Code, err, r.Stderr)
	}
	return s
}

func wantFailure(t *testing.T, r harness.Result, code int, words ...string) {
	t.Helper()
	if r.Code != code {
		t.Errorf("exit %d, want %d\n%s", r.Code, code, r.Stderr)
	}
	for _, word := range append(words, "next: ") {
		if !strings.Contains(r.Stderr, word) {
			t.Errorf("stderr lacks %q:\n%s", word, r.Stderr)
		}
	}
}

// manifest also checks that no URL stands in it twice.
func (tr trial) manifest() (m coverage.Manifest, standing map[string]string) {
	tr.t.Helper()
	if err := jsonfile.Read(tr.Path("out", coverage.File), "site-coverage-manifest", &m); err != nil {
		tr.t.Fatal(err)
	}
	standing = map[string]string{}
	note := func(url, where string) {
		if standing[url] != "" {
			tr.t.Errorf("%s is both %s and %s", url, standing[url], where)
		}
		standing[url] = where
	}
	for _, p := range m.Extracted {
		note(p.URL, "extracted")
	}
	for _, e := range m.Pending {
		note(e.URL, "pending "+e.Reason)
	}
	for _, e := range m.Excluded {
		note(e.URL, "excluded "+e.Reason)
	}
	return m, standing
}

func (tr trial) wantStanding(base string, want map[string]string) {
	tr.t.Helper()
	_, standing := tr.manifest()
	for ref, where := range want {
		url := ref
		if strings.HasPrefix(ref, "/") {
			url = base + ref
		}
		if standing[url] != where {
			tr.t.Errorf("%s is %q, want %q", ref, standing[url], where)
		}
	}
}

func (tr trial) blueprint() *blueprint.Blueprint {
	tr.t.Helper()
	b, err := harness.ReadBlueprint(tr.Path("out", "blueprint.json"))
	if err != nil {
		tr.t.Fatal(err)
	}
	return b
}

// gaps returns "STATUS REASON" for each gap of the blueprint.
func (tr trial) gaps() (gaps []string) {
	for _, r := range tr.blueprint().Records {
		if r.Kind == blueprint.Gap {
			gaps = append(gaps, r.ObservationStatus+" "+r.Reason)
		}
	}
	return gaps
}

// wantGap takes a reason, or a status and a reason.
func (tr trial) wantGap(want ...string) {
	tr.t.Helper()
	gaps := tr.gaps()
	for _, w := range want {
		if !slices.ContainsFunc(gaps, func(gap string) bool { return strings.HasSuffix(gap, w) }) {
			tr.t.Errorf("no gap %q among %q", w, gaps)
		}
	}
}

// ledger returns "METHOD URL" for each line of one event in the folders' ledgers.
func (tr trial) ledger(event string, folders ...string) (found []string) {
	tr.t.Helper()
	for _, folder := range folders {
		lines, err := ledger.Read(tr.Path(folder, ledger.File))
		if err != nil {
			tr.t.Fatal(err)
		}
		for _, l := range lines {
			if l.Event == event {
				found = append(found, strings.TrimSpace(l.Method+" "+l.URL+" "+l.Reason))
			}
		}
	}
	return found
}

func logOf(servers ...*harness.Server) (log []string) {
	for _, s := range servers {
		for _, hit := range s.Hits() {
			log = append(log, hit.Method+" "+s.URL+hit.URI)
		}
	}
	return log
}

func count(s *harness.Server, prefix string) (n int) {
	for _, hit := range s.Hits() {
		if strings.HasPrefix(hit.URI, prefix) {
			n++
		}
	}
	return n
}

func wantSame(t *testing.T, what string, got, want []string) {
	t.Helper()
	if diff := gocmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantEachOnce(t *testing.T, s *harness.Server) {
	t.Helper()
	log := logOf(s)
	wantSame(t, "requests without repeats", log, slices.Compact(slices.Sorted(slices.Values(log))))
}

// screenshot decodes a view of the first screen.
func (tr trial) screenshot(view string) image.Image {
	tr.t.Helper()
	m, _ := tr.manifest()
	img, err := png.Decode(strings.NewReader(tr.read(filepath.Join("out", "screens", m.Extracted[0].ScreenID, view+".png"))))
	if err != nil {
		tr.t.Fatal(err)
	}
	return img
}

func shows(img image.Image, want color.RGBA) bool {
	for y := 0; y < img.Bounds().Dy(); y += 10 {
		for x := 0; x < img.Bounds().Dx(); x += 10 {
			if color.RGBAModel.Convert(img.At(x, y)) == want {
				return true
			}
		}
	}
	return false
}
