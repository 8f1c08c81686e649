package recording_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// recorded is the path of a HAR in testdata. All its names and secrets are made up.
func recorded(name string) string { return must(filepath.Abs(filepath.Join("testdata", name+".har"))) }

// expectNone fails for each file under dir, but those under spared, whose name or content matches.
func expectNone(t *testing.T, dir string, pattern *regexp.Regexp, spared ...string) {
	t.Helper()
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || slices.ContainsFunc(spared, func(start string) bool { return strings.HasPrefix(name, start) }) {
			return err
		}
		for line := range strings.Lines(name + "\n" + string(must(os.ReadFile(filepath.Join(dir, name))))) {
			if found := pattern.FindString(line); found != "" {
				t.Errorf("%s holds %s: %.200s", name, found, strings.TrimSpace(line))
				break
			}
		}
		return nil
	}))
}

func TestPeopleAndSecretsStayOutOfTheDocuments(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ secrets, people string }{
		"clinic":        {`Hunter2|made-up-access-key|MIIfake|madeup-pass|8842-1193|\$2b\$10|control_key`, `postgres://`},
		"private-keys":  {`S(0[1-9]|1[0-46]|2[1-46-9]|3[129]|4[0-3])[a-zA-Z]{2}|564738`, `(?i)s(25q|3[03-8][a-z]{2}|33\.person)`},
		"private-paths": {`(?i)P[56]tok|0123456789abcdef0123`, `P1Alice|p2bob|P3Waiting|p4jane`},
	} {
		t.Run(name, func(t *testing.T) {
			sh := harness.NewShell(t)
			sh.Must("extract-blueprint", "--har", recorded(name), "--out-dir", "bp", "--no-browser")
			expectNone(t, sh.Path("bp"), regexp.MustCompile(c.secrets))
			expectNone(t, sh.Path("bp"), regexp.MustCompile(c.people), "snapshots/", "site-coverage-manifest.json")
			sh.Must("doc-emit", "--out-dir", "bp", "--check-facts")
		})
	}
}

func TestAFolderOfAUsersDataIsPrivate(t *testing.T) {
	t.Parallel()
	sh := harness.NewShell(t)
	sh.Must("extract-blueprint", "--har", recorded("clinic"), "--out-dir", "bp", "--no-browser")
	sh.Must("doc-emit", "--extraction", "bp/extraction.json", "--out-dir", "copy")
	for _, dir := range []string{"bp", "copy"} {
		if mode := must(os.Stat(sh.Path(dir))).Mode().Perm(); mode != 0o700 {
			t.Errorf("%s has the mode %v", dir, mode)
		}
	}
	must(exec.Command("git", "init", sh.Dir).Output())
	if status := must(exec.Command("git", "-C", sh.Dir, "status", "--porcelain").Output()); len(status) > 0 {
		t.Errorf("git would take:\n%s", status)
	}
	if r := sh.Run("doc-emit", "--extraction", "bp/extraction.json", "--out-dir", "."); r.Code != 1 || !strings.Contains(r.Stderr, "a folder of its own") {
		t.Errorf("into the user's project: exit %d\n%s", r.Code, r.Stderr)
	}
}

func TestARecordingNeverLeavesAFolderWithLess(t *testing.T) {
	t.Parallel()
	sh := harness.NewShell(t)
	server := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><h1>Orders</h1>") }))
	onServer := func(name string) string {
		har := bytes.ReplaceAll(must(os.ReadFile(recorded(name))), []byte("http://127.0.0.1:8101"), []byte(server.URL))
		must(0, os.WriteFile(sh.Path(name+".har"), har, 0o600))
		return name + ".har"
	}
	sh.Must("extract-blueprint", server.URL, "--own-site", "--no-browser", "--out-dir", "live")
	for range 2 { // the same recording may come again
		sh.Must("extract-blueprint", "--har", onServer("array-query"), "--no-browser", "--out-dir", "whole")
	}
	for dir, says := range map[string]string{"live": "a live capture", "whole": "which this one lacks"} {
		before := must(os.ReadFile(sh.Path(dir, blueprint.File)))
		r := sh.Run("extract-blueprint", "--har", onServer("one-call"), "--no-browser", "--out-dir", dir)
		if r.Code != 1 || !strings.Contains(r.Stderr, says) || !strings.Contains(r.Stderr, "--out-dir "+dir+"-recorded") {
			t.Errorf("into %s: exit %d\n%s", dir, r.Code, r.Stderr)
		}
		if !bytes.Equal(before, must(os.ReadFile(sh.Path(dir, blueprint.File)))) {
			t.Errorf("the blueprint in %s changed", dir)
		}
	}
	api := strings.Join(strings.Fields(string(must(os.ReadFile(sh.Path("whole", "exports", "openapi.json"))))), "")
	for _, want := range []string{`"name":"tag","in":"query","schema":{"type":"array"`, `"name":"ids[]","in":"query","schema":{"type":"array","items":{"type":"integer"}}`} {
		if !strings.Contains(api, want) {
			t.Errorf("openapi.json lacks %s", want)
		}
	}
}

func TestEveryRouteOfARecordedAppIsAScreen(t *testing.T) {
	harness.Chromium(t)
	texts := map[string]string{"/": "First of /api/home", "/orders": "First of /api/orders", "/customers": "First of /api/customers", "/reports": "First of /api/reports"}
	for _, name := range []string{"login-in-place", "spa-api"} {
		t.Run(name, func(t *testing.T) {
			sh := harness.NewShell(t)
			b, _ := extract(t, sh, recorded(name), "bp", []string{"Corr3ct-horse", "tok_9f8e7d6c5b4a39281706"})
			expectScreens(t, sh, b, texts)
			review := `{"draft_hash": "` + b.DraftHash + `", "findings": []}`
			must(0, os.WriteFile(sh.Path("review.json"), []byte(review), 0o600))
			if r := sh.Must("blueprint-verdict", "--out-dir", "bp", "--findings", "review.json"); !strings.Contains(r.Stdout, `"verdict": "PASS"`) {
				t.Error(r.Stdout)
			}
			if r := sh.Run("extract-blueprint", "--har", recorded(name), "--out-dir", "bp", "--no-browser"); r.Code != 1 {
				t.Errorf("without a browser, the screens were replaced: exit %d", r.Code)
			}
		})
	}
}

func TestALoginFormInPlaceOfAPageIsAGap(t *testing.T) {
	harness.Chromium(t)
	sh := harness.NewShell(t)
	har := bytes.ReplaceAll(must(os.ReadFile(recorded("login-in-place"))), []byte("auth-storage"), []byte("v2-whoami-xx"))
	must(0, os.WriteFile(sh.Path("visit.har"), har, 0o600))
	if r := sh.Must("extract-blueprint", "--har", "visit.har", "--out-dir", "bp", "--max-pages", "1"); !strings.Contains(r.Stderr, "incomplete (needs-login)") {
		t.Error(r.Stderr)
	}
	if r := sh.Run("blueprint-verdict", "--out-dir", "bp"); r.Code != 1 || !strings.Contains(r.Stderr, "shows a login form in its place") {
		t.Errorf("exit %d\n%s", r.Code, r.Stderr)
	}
}

func TestSixteenQueriesToOneAddressAreAllAnswered(t *testing.T) {
	harness.Chromium(t)
	sh := harness.NewShell(t)
	b, _ := extract(t, sh, recorded("gql"), "bp", nil)
	tree := must(os.ReadFile(sh.Path("bp", "screens", b.Screens[0].ID, "tree.json")))
	if widgets := regexp.MustCompile(`"\w+: 42"`).FindAll(tree, -1); len(widgets) < 16 || bytes.Contains(tree, []byte("failed to load")) {
		t.Errorf("%d widgets show their data", len(widgets))
	}
}

func TestNoPictureShowsASecret(t *testing.T) {
	harness.Chromium(t)
	sh, entries := harness.NewShell(t), []string{}
	entry := func(path, mediaType, body string) {
		entries = append(entries, fmt.Sprintf(`{"request": {"url": "http://app.test%s"}, "response": {"status": 200, "content": {"mimeType": %q, "text": %q}}}`, path, mediaType, body))
	}
	for path, key := range map[string]string{"/a": "k3Jd8sLq0Zx7Vb2N", "/b": "p9Oi8Uy7Tr6Ew5Qa"} {
		entry(path, "text/html", "<!doctype html><p>Your key is "+key+".</p><input value="+key+">")
		entry("/api"+path, "application/json", `{"signing_key": "`+key+`"}`)
	}
	must(0, os.WriteFile(sh.Path("visit.har"), []byte(`{"log": {"entries": [`+strings.Join(entries, ",")+`]}}`), 0o600))
	b, _ := extract(t, sh, "visit.har", "bp", []string{"k3Jd8sLq0Zx7Vb2N", "p9Oi8Uy7Tr6Ew5Qa"})
	if len(b.Screens) != 2 || b.Screens[0].Views[0].ScreenshotHash != b.Screens[1].Views[0].ScreenshotHash {
		t.Error("two pages that differ only in a secret have different pictures")
	}
}
