// Package recording_test records visits with Playwright, and makes blueprints of them.
package recording_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// record writes visit.har, and returns the cookie values that the browser held.
func record(t *testing.T, sh *harness.Shell, origin string, steps ...string) []string {
	harness.NodeModules(t)
	cmd := exec.Command("node", append([]string{"testdata/record.mjs", harness.Chromium(t), origin, sh.Path("visit.har")}, steps...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(string(out))
}

// extract makes a blueprint, and holds it to what is true of every recording's.
func extract(t *testing.T, sh *harness.Shell, har, dir string, secrets []string) (*blueprint.Blueprint, harness.Result) {
	t.Helper()
	r := sh.Must("extract-blueprint", "--har", har, "--out-dir", dir)
	sh.Must("doc-emit", "--out-dir", dir, "--check-facts")
	if log := must(os.ReadFile(sh.Path(dir, ledger.File))); len(log) > 0 {
		t.Errorf("the ledger has:\n%s", log)
	}
	overview := string(must(os.ReadFile(sh.Path(dir, "00-overview.md"))))
	if !strings.Contains(r.Stdout, "logged-in user's data") || !strings.Contains(overview, "a visit that was recorded on") {
		t.Errorf("the summary or the overview lacks its notice:\n%s", r.Stdout)
	}
	must(0, filepath.WalkDir(sh.Path(dir), func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		data := append(must(os.ReadFile(path)), r.Stdout+r.Stderr...)
		if i := slices.IndexFunc(secrets, func(secret string) bool { return bytes.Contains(data, []byte(secret)) }); i >= 0 {
			t.Errorf("%s, or the command's output, holds %s", path, secrets[i])
		}
		return nil
	}))
	b := must(harness.ReadBlueprint(sh.Path(dir, blueprint.File)))
	if slices.ContainsFunc(b.Records, func(r blueprint.Record) bool { return r.Kind == blueprint.Fact && r.RecordedAt.IsZero() }) {
		t.Error("a fact does not say that it was recorded")
	}
	return b, r
}

// expectScreens takes a text of each screen, by its path.
func expectScreens(t *testing.T, sh *harness.Shell, b *blueprint.Blueprint, texts map[string]string) {
	t.Helper()
	for path, text := range texts {
		i := slices.IndexFunc(b.Screens, func(s blueprint.Screen) bool { return s.URL == b.Site.Origin+path })
		if i < 0 || len(b.Screens[i].Views) == 0 {
			t.Errorf("%s is no screen", path)
		} else if tree := must(os.ReadFile(sh.Path("bp", "screens", b.Screens[i].ID, "tree.json"))); !bytes.Contains(tree, []byte(text)) {
			t.Errorf("the tree of %s lacks %q", path, text)
		}
	}
}

// expectCall returns the endpoint that was called with that method and start of its path.
func expectCall(t *testing.T, b *blueprint.Blueprint, start string) blueprint.Endpoint {
	t.Helper()
	var all []string
	for _, e := range b.API.Endpoints {
		if all = append(all, e.String()); e.Usage == blueprint.Called && strings.HasPrefix(e.String(), start) {
			return e
		}
	}
	t.Errorf("%s is not called among %q", start, all)
	return blueprint.Endpoint{}
}

const password, token, cookie, csrf = "Tr0ub4dor-and-3", "q8Wz1Xc4Vb7Nm0Lk3Jh6", "p9Oi8Uy7Tr6Ew5Qa4Sd3", "k3Jd8sLq0Zx7Vb2Nm5Tg"

func notesApp() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/app.html") })
	for pattern, answer := range map[string]string{
		"POST /api/session":      `{"token": "` + token + `"}`,
		"GET /api/notes":         `[{"id": 41, "title": "Buy rope"}, {"id": 42, "title": "Paint the hull"}]`,
		"GET /api/notes/{id}":    `{"id": 41, "title": "Buy rope", "pinned": false}`,
		"DELETE /api/notes/{id}": `{"deleted": true}`,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			http.SetCookie(w, &http.Cookie{Name: "sid", Value: cookie, Path: "/", HttpOnly: true})
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, answer)
		})
	}
	return mux
}

func TestARecordedVisit(t *testing.T) {
	sh, server := harness.NewShell(t), harness.Serve(t, notesApp())
	secrets := append(record(t, sh, server.URL,
		"goto /login", "fill input => "+password, "click #enter", "await .note", "click .note", "click #discard", "await #gone",
	), password, token, cookie, csrf)
	sent := len(server.Hits())

	b, _ := extract(t, sh, "visit.har", "bp", secrets)
	expectScreens(t, sh, b, map[string]string{"/": "Paint the hull", "/notes/41": "Buy rope", "/login": "Log in"})
	sh.Must("doc-emit", "--out-dir", "bp", "--check-screens")
	if expectCall(t, b, "POST /api/session").Body.Field("password") == nil || expectCall(t, b, "DELETE /api/notes/{").Body.Field("reason") == nil {
		t.Error("a call lacks its body's shape")
	}
	if pending := b.SiteInventory.Pending; len(pending) != 1 || pending[0].Reason != "not-visited-in-recording" {
		t.Errorf("pending: %v", pending)
	}
	if r := sh.Run("extract-blueprint", server.URL, "--out-dir", "bp"); r.Code != 1 || !strings.Contains(r.Stderr, "holds a recorded visit") {
		t.Errorf("a live visit into the folder: exit %d\n%s", r.Code, r.Stderr)
	}

	t.Run("begun after the page had loaded", func(t *testing.T) {
		var har map[string]map[string]any
		must(0, json.Unmarshal(must(os.ReadFile(sh.Path("visit.har"))), &har))
		entries := har["log"]["entries"].([]any)
		har["log"]["entries"] = entries[len(entries)-2:]
		must(0, os.WriteFile(sh.Path("late.har"), must(json.Marshal(har)), 0o600))
		b, r := extract(t, sh, "late.har", "late", secrets)
		if expectCall(t, b, "DELETE /api/notes/{"); len(b.Screens) > 0 || !strings.Contains(r.Stderr, "reload the page") {
			t.Errorf("%d screens, and:\n%s", len(b.Screens), r.Stderr)
		}
	})
	t.Run("a file that is no HAR", func(t *testing.T) {
		r := sh.Run("extract-blueprint", "--har", sh.Path("bp", "site.json"), "--out-dir", "none")
		if _, err := os.Stat(sh.Path("none")); r.Code != 1 || !strings.Contains(r.Stderr, "it is no HAR") || err == nil {
			t.Errorf("exit %d\n%s", r.Code, r.Stderr)
		}
	})
	if hits := server.Hits(); len(hits) != sent {
		t.Errorf("the server was asked for %s", hits[sent].URI)
	}
}

func TestARecordingOfPrivateGitea(t *testing.T) {
	const password = "Loopback-only-42"
	app, sh := harness.RealApp(t, "gitea", "PRIVATE=true"), harness.NewShell(t)
	secrets := record(t, sh, app.Origin, "goto /", "goto /user/login", "fill #user_name => tester", "fill #password => "+password,
		"click form button.primary", "await .dashboard", "goto /tester/widgets/issues")
	app.Stop()
	b, _ := extract(t, sh, "visit.har", "bp", append(secrets, password))
	expectScreens(t, sh, b, map[string]string{"/": "tester/widgets", "/tester/widgets/issues": "New Issue"})
	expectCall(t, b, "POST /user/login")
}

func TestARecordingOfMailpit(t *testing.T) {
	app, sh := harness.RealApp(t, "mailpit"), harness.NewShell(t)
	secrets := record(t, sh, app.Origin, "goto /", "click a.message", "click button[title='Delete message']", "await a.message")
	app.Stop()
	b, _ := extract(t, sh, "visit.har", "bp", secrets)
	expectScreens(t, sh, b, map[string]string{"/": "has shipped"})
	if expectCall(t, b, "DELETE /api/v1/messages").Body.Field("IDs") == nil {
		t.Error("the DELETE lacks its body's shape")
	}
}
