// Package backend_test runs generated projects with their servers, as their READMEs say.
package backend_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi/openapitest"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const owner, password = "owner@example.test", "Loopback-only-42"

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// app is a generated project.
type app struct {
	tb             testing.TB
	blueprint, dir string
	// origin and token are set while it runs.
	origin, token string
	stop          func()
}

func scaffold(tb testing.TB, blueprint string, flags ...string) *app {
	tb.Helper()
	shell := harness.NewShell(tb)
	shell.Must("blueprint-scaffold", append([]string{blueprint, "--out-dir", "app", "--lang", "en"}, flags...)...)
	a := &app{tb: tb, blueprint: blueprint, dir: shell.Path("app")}
	check(tb, os.Symlink(harness.NodeModules(tb), filepath.Join(a.dir, "node_modules")))
	return a
}

func (a *app) npm(script string) string {
	a.tb.Helper()
	return harness.RunIn(a.tb, a.dir, "npm", "run", script, "--silent")
}

func (a *app) read(name string) string {
	data, err := os.ReadFile(filepath.Join(a.dir, name))
	check(a.tb, err)
	return string(data)
}

// start runs the server on a free port, with settings such as NAME=value, and logs in.
func (a *app) start(settings ...string) {
	a.tb.Helper()
	cmd := exec.Command("node", "server/main.ts")
	cmd.Dir, cmd.Env, cmd.Stderr = a.dir, append(os.Environ(), "PORT=0", "ADMIN_EMAIL="+owner, "ADMIN_PASSWORD="+password), os.Stderr
	cmd.Env = append(cmd.Env, settings...)
	out, err := cmd.StdoutPipe()
	check(a.tb, err)
	check(a.tb, cmd.Start())
	a.stop = func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	a.tb.Cleanup(a.stop)
	a.origin, a.token = "", ""
	for lines := bufio.NewScanner(out); a.origin == "" && lines.Scan(); {
		_, a.origin, _ = strings.Cut(lines.Text(), "Listening on ")
	}
	if !strings.HasPrefix(a.origin, "http://127.0.0.1:") {
		a.tb.Fatalf("the server listens on %q", a.origin)
	}
	var session struct{ Token string }
	check(a.tb, json.Unmarshal([]byte(a.call("POST /api/auth/session", `{"email": "`+owner+`", "password": "`+password+`"}`, 200)), &session))
	a.token = session.Token
}

// asVisitor is the same server without a session.
func (a *app) asVisitor() *app {
	visitor := *a
	visitor.token = ""
	return &visitor
}

// call sends a request such as "GET /api/boats", and insists on its status.
func (a *app) call(request, body string, status int) string {
	a.tb.Helper()
	method, path, _ := strings.Cut(request, " ")
	r, err := http.NewRequestWithContext(a.tb.Context(), method, a.origin+path, strings.NewReader(body))
	check(a.tb, err)
	r.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {a.token}}
	r.Close = len(body) > 1<<20 // the server does not read it all
	answer, err := http.DefaultClient.Do(r)
	check(a.tb, err)
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	check(a.tb, err)
	if answer.StatusCode != status {
		a.tb.Fatalf("%s answers %d, not %d: %s", request, answer.StatusCode, status, text)
	}
	return string(text)
}

// fits is call for one of the original's operations, whose answer must fit the blueprint's OpenAPI file.
func (a *app) fits(request, body string, status int) string {
	a.tb.Helper()
	answer := a.call(request, body, status)
	b, err := harness.ReadBlueprint(filepath.Join(a.blueprint, blueprint.File))
	check(a.tb, err)
	document, err := os.ReadFile(filepath.Join(a.blueprint, openapi.File))
	check(a.tb, err)
	method, path, _ := strings.Cut(request, " ")
	u, err := url.Parse(b.Site.Origin + path)
	check(a.tb, err)
	part := api.Split(api.Call{Method: method, URL: u, Status: status, ContentType: "application/json", Answer: []byte(answer)})[0]
	e := api.Find(b.API.Endpoints, u, part)
	if e == nil {
		a.tb.Fatalf("the blueprint has no endpoint for %s", request)
	}
	check(a.tb, openapitest.Fits(document, e, part))
	return answer
}

func script(tb testing.TB, name string) string {
	path, err := filepath.Abs(filepath.Join("testdata", name))
	check(tb, err)
	return path
}

// journey is what testdata/journey.mjs needs to know of an app.
type journey struct {
	// List is the site's page that lists the records, Resource their name under /manage, and Title the label of the field that a list shows.
	List, Resource, Title string
	// Seen is a seed's title. New is the label of the site's own button that creates a record, or "".
	Seen, New string
	// Guarded is true where the list itself asks for a login, and Open where nothing does.
	Guarded, Open bool
	// Fields are the other values that a new record needs, by the names of their controls.
	Fields map[string]string
	// Then are patterns of what the list's page says once the record is made.
	Then []string
}

// goThrough lists, opens, creates and changes a record in a browser. After a restart it is still there, and is deleted.
func (a *app) goThrough(j journey) {
	a.tb.Helper()
	settings, err := json.Marshal(j)
	check(a.tb, err)
	for _, step := range []string{"create", "delete"} {
		harness.RunIn(a.tb, ".", "node", script(a.tb, "journey.mjs"), harness.Chromium(a.tb), a.origin, step, string(settings))
		a.stop()
		a.start()
	}
}

func (a *app) wantIn(name string, texts ...string) {
	a.tb.Helper()
	for _, text := range texts {
		if whole := a.read(name); !strings.Contains(whole, text) {
			a.tb.Errorf("%s lacks %q:\n%s", name, text, cmp.Or(whole, "(empty)"))
		}
	}
}
