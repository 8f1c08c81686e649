package recon_test

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

func compareWithPlaywright(t *testing.T, entry string, share float64) {
	modules := harness.NodeModules(t)
	o := recon(t, harness.NewShell(t), 0, entry, "--own-site")
	cmd := exec.Command("node", "testdata/oracle.mjs", modules, harness.Chromium(t), o.shell.Path(outDir, appmap.JSONFile))
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	var got struct {
		Elements, Agreed               int
		Differences, Ambiguous, Astray []string
	}
	if err != nil || json.Unmarshal(out, &got) != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Logf("%d of %d elements on %d pages agree", got.Agreed, got.Elements, len(o.Pages))
	if got.Elements < 20 || float64(got.Agreed) < share*float64(got.Elements) || len(got.Ambiguous) > 0 {
		t.Errorf("differences:\n%s\nselectors that do not match exactly one: %q", strings.Join(got.Differences, "\n"), got.Ambiguous)
	}
	if float64(len(got.Astray)) > (1-share)*float64(got.Elements) {
		t.Errorf("locators that do not find their element alone:\n%s", strings.Join(got.Astray, "\n"))
	}
}

func TestRolesNamesAndSelectorsAgreeWithPlaywright(t *testing.T) {
	t.Parallel()
	compareWithPlaywright(t, harness.Serve(t, harness.Files("testdata")).URL+"/controls.html", 1)
}

func TestSBAdminAgreesWithPlaywright(t *testing.T) {
	t.Parallel()
	_, entry := harness.RealSite(t, "sbadmin2")
	compareWithPlaywright(t, entry, 0.98)
}

func TestTodoMVCGetsAnItemWithNoSubmitButton(t *testing.T) {
	t.Parallel()
	_, entry := harness.RealSite(t, "todomvc")
	o := recon(t, harness.NewShell(t), 0, entry, "--own-site", "--interact")
	if len(o.Created) != 1 || o.Created[0].Resource != "Todo" {
		t.Errorf("created: %+v", o.Created)
	}
	o.wantText("| Todo CRUD | Create→List |") // List means that the page showed the item
}

const python = "/usr/bin/python3"

// serveDjango returns the admin's URL, and the folder with its database and its log.
func serveDjango(t *testing.T) (admin, dir string) {
	script := harness.SitesFile("django-admin")
	if os.Getenv("ESB_REAL_SITES") == "" || exec.Command(python, "-c", "import django").Run() != nil {
		t.Skip("this needs ESB_REAL_SITES to be set, and Django for " + python)
	}
	spare, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := spare.Addr().(*net.TCPAddr).Port
	spare.Close()
	dir = t.TempDir()
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		t.Fatal(err)
	}
	server := exec.CommandContext(t.Context(), script, dir, fmt.Sprint(port))
	server.Stderr = log
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Wait()
		log.Close()
	})
	admin = fmt.Sprintf("http://127.0.0.1:%d/admin/", port)
	for range 600 {
		if resp, err := http.Get(admin); err == nil {
			resp.Body.Close()
			return admin, dir
		}
		time.Sleep(100 * time.Millisecond)
	}
	t.Fatal("Django did not start")
	return "", ""
}

func TestDjangoAdmin(t *testing.T) {
	t.Parallel()
	admin, dir := serveDjango(t)
	query := func(sql string) string {
		out, err := exec.Command(python, "-c", "import sqlite3, sys; print(sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchall())", filepath.Join(dir, "db.sqlite3"), sql).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return strings.TrimSpace(string(out))
	}
	const account = `select password, username, first_name, last_name, email, is_staff, is_active, is_superuser,
		(select count(*) from auth_user_groups where user_id = 1), (select count(*) from auth_user_user_permissions where user_id = 1) from auth_user where id = 1`
	before := query(account)
	args := []string{admin, "--own-site", "--login-url", "/admin/login/", "--username", "recon"}

	recon(t, withPassword(t, "recon-pass-123"), 0, args...)
	log, _ := os.ReadFile(filepath.Join(dir, "log"))
	if strings.Count(string(log), `"POST `) != 1 || !strings.Contains(string(log), `"POST /admin/login/`) {
		t.Errorf("without --interact, the server's log is:\n%s", log)
	}

	o := recon(t, withPassword(t, "recon-pass-123"), 0, append(args, "--interact")...)
	o.wantPatterns("/admin/auth/group/[id]/change/")
	o.wantText("| Group CRUD | Create→", "The session still held")
	group := slices.IndexFunc(o.Created, func(r appmap.Record) bool { return r.Resource == "Group" })
	if group < 0 || !strings.Contains(query("select name from auth_group"), o.Created[group].Value) {
		t.Errorf("created %+v; the database has %s", o.Created, query("select name from auth_group"))
	}
	if added := query("select count(*) from django_admin_log where action_flag = 1"); added != fmt.Sprintf("[(%d,)]", len(o.Created)) {
		t.Errorf("Django logged %s additions, the map lists %d", added, len(o.Created))
	}
	if deleted := query("select object_repr from django_admin_log where action_flag = 3"); deleted != "[]" || query(account) != before {
		t.Errorf("deleted: %s; the account went from %s to %s", deleted, before, query(account))
	}
	o.wantNoTrace(append(strings.Fields(strings.Trim(query("select group_concat(session_key, ' ') from django_session"), "[(',)]")), "recon-pass-123")...)
}
