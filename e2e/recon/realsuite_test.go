package recon_test

import (
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// wantPassingTwice runs the written tests twice on an instance that the run has not seen.
func (o *outcome) wantPassingTwice(origin string, titles ...string) {
	o.tb.Helper()
	o.wantSoundProject()
	for round := 1; round <= 2; round++ {
		v := o.play(origin)
		o.tb.Logf("round %d: %d of %d tests pass\n%s", round, len(v.passed), len(v.passed)+len(v.failed), v.output)
		if 100*len(v.passed) < 95*(len(v.passed)+len(v.failed)) {
			o.tb.Errorf("round %d: %q failed", round, v.failed)
		}
		o.wantAllPass(verdicts{passed: v.passed}, titles...)
	}
}

// wantFailingWhenBroken runs the tests with a title through a proxy that answers one form's request itself.
func (o *outcome) wantFailingWhenBroken(origin, title string, breaks func(*http.Request) bool, answer http.HandlerFunc) {
	o.tb.Helper()
	app, _ := url.Parse(origin)
	forward := httputil.NewSingleHostReverseProxy(app)
	proxy := harness.Serve(o.tb, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if breaks(r) {
			answer(w, r)
		} else {
			forward.ServeHTTP(w, r)
		}
	}))
	if v := o.play(proxy.URL, "--grep", title); len(v.failed) == 0 || slices.Contains(v.failed, "log in") {
		o.tb.Errorf("with a broken form, %q passed and %q failed", v.passed, v.failed)
	}
}

func posts(suffix string) func(*http.Request) bool {
	return func(r *http.Request) bool {
		return r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, suffix)
	}
}

// giteaRows returns each row of a Gitea's database as text, without the columns that count
// or date what happens to it, and the defaults that Gitea stores when a page is first viewed.
func giteaRows(t *testing.T, app harness.App) []string {
	const dump = `
import re, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
for (table,) in db.execute("select name from sqlite_master where type = 'table' and name not like 'sqlite%'").fetchall():
    rows = db.execute(f'select * from "{table}"')
    names = [column[0] for column in rows.description]
    for row in rows:
        print(table, {n: v for n, v in zip(names, row) if not re.match(r"num_repos$|updated_unix$|last_|is_read$|language$|diff_view_style$", n)})`
	out, err := exec.Command(python, "-c", dump, filepath.Join(app.Dir, "data", "gitea.db")).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

// wantOnlyAdded checks that no row is lost or changed, and that none is added to the sample repositories or their issues.
func wantOnlyAdded(t *testing.T, before, after []string) {
	for _, row := range before {
		if !slices.Contains(after, row) {
			t.Errorf("lost or changed: %s", row)
		}
	}
	ofSamples := regexp.MustCompile(`'repo_id': [12]\b|'(issue|dependency)_id': [1-6]\b`)
	for _, row := range after {
		if !slices.Contains(before, row) && ofSamples.MatchString(row) && !strings.HasPrefix(row, "issue_user ") {
			t.Errorf("added to the user's data: %s", row)
		}
	}
}

func TestTheTestsWrittenForGiteaPass(t *testing.T) {
	app := harness.RealApp(t, "gitea")
	sh := withPassword(t, "Loopback-only-42")
	harness.Bin(t, "site-recon") // Gitea meanwhile finishes its sample data
	before := giteaRows(t, app)
	o := recon(t, sh, 0, app.Origin, "--own-site", "--interact", "--login-url", "/user/login", "--username", "tester", "--tests", testsDir)
	wantOnlyAdded(t, before, giteaRows(t, app))
	o.wantNoTrace("Loopback-only-42")
	t.Logf("the Markdown has %d bytes", len(o.markdown))
	app.Stop()

	fresh := harness.RealApp(t, "gitea")
	o.wantPassingTwice(fresh.Origin, "create an issue")
	o.wantFailingWhenBroken(fresh.Origin, "create an issue", posts("/issues/new"), func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"redirect": %q}`, strings.TrimSuffix(r.URL.Path, "/new"))
	})
}

func TestTheTestsWrittenForMailpitPass(t *testing.T) {
	app := harness.RealApp(t, "mailpit")
	o := recon(t, harness.NewShell(t), 0, app.Origin, "--own-site", "--interact", "--tests", testsDir)
	if slices.ContainsFunc(o.paths(), func(path string) bool { return strings.Contains(path, "undefined") }) {
		t.Errorf("pages: %q", o.paths())
	}
	app.Stop()

	fresh := harness.RealApp(t, "mailpit")
	o.wantPassingTwice(fresh.Origin, "shows /view/*", "search")
	o.wantFailingWhenBroken(fresh.Origin, "WF-.* search", func(r *http.Request) bool { return r.URL.Path == "/api/v1/search" }, http.NotFound)
}

func TestTheTestsWrittenForDjangoAdminPass(t *testing.T) {
	admin, _ := serveDjango(t)
	o := recon(t, withPassword(t, "recon-pass-123"), 0, admin, "--own-site", "--interact", "--login-url", "/admin/login/", "--username", "recon", "--tests", testsDir)
	o.wantNoTrace("recon-pass-123")

	fresh, _ := serveDjango(t)
	origin := strings.TrimSuffix(fresh, "/admin/")
	o.wantPassingTwice(origin, "create a group", "create a user")
	o.wantFailingWhenBroken(origin, "create a group", posts("/group/add/"), func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/admin/auth/group/", http.StatusFound)
	})
}
