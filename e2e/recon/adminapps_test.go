package recon_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// adminApp is a fresh Wagtail or PocketBase, with the path of its SQLite file.
type adminApp struct {
	harness.App
	database string
}

func startAdminApp(t *testing.T, name, database string) adminApp {
	app := harness.RealApp(t, name)
	return adminApp{App: app, database: filepath.Join(app.Dir, database)}
}

// query returns the rows of each statement as Python prints them, one statement a line.
func (a adminApp) query(t *testing.T, statements ...string) string {
	t.Helper()
	const program = "import sqlite3, sys\nfor sql in sys.argv[2:]: print(sqlite3.connect(sys.argv[1]).execute(sql).fetchall())"
	out, err := exec.Command(python, append([]string{"-c", program, a.database}, statements...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return strings.TrimSpace(string(out))
}

// wantSame returns a check that the statements still give the rows that they give now.
func (a adminApp) wantSame(t *testing.T, statements []string) func() {
	before := a.query(t, statements...)
	return func() {
		t.Helper()
		if after := a.query(t, statements...); after != before {
			t.Errorf("the rights were\n%s\nand are now\n%s", before, after)
		}
	}
}

// wantCount checks a count of records against those that the map reports.
func (o *outcome) wantCount(resource, counted string) {
	o.tb.Helper()
	reported := 0
	for _, r := range o.Created {
		if r.Resource == resource {
			reported++
		}
	}
	if reported == 0 || counted != fmt.Sprintf("[(%d,)]", reported) {
		o.tb.Errorf("the map reports %d of %s, and the database has %s", reported, resource, counted)
	}
}

var wagtailRights = []string{
	"select * from auth_group_permissions", "select * from auth_user_groups", "select * from auth_user_user_permissions",
	"select * from wagtailcore_grouppagepermission", "select * from wagtailcore_groupcollectionpermission",
	"select id from auth_user where is_superuser or is_staff",
}

func mapWagtail(t *testing.T, flags ...string) (*outcome, adminApp) {
	app := startAdminApp(t, "wagtail", "db.sqlite3")
	defer app.wantSame(t, wagtailRights)()
	args := []string{app.Origin + "/admin/", "--own-site", "--interact", "--login-url", "/admin/login/", "--username", "tester"}
	return recon(t, withPassword(t, harness.AppPassword), 0, append(args, flags...)...), app
}

func TestTheTestsWrittenForWagtailPass(t *testing.T) {
	o, app := mapWagtail(t, "--tests", testsDir)
	o.wantCount("Page", app.query(t, "select count(*) from wagtailcore_page where title like 'recon%'"))
	o.wantCount("Image", app.query(t, "select count(*) from wagtailimages_image"))
	o.wantNoTrace(harness.AppPassword)
	app.Stop()

	fresh := startAdminApp(t, "wagtail", "db.sqlite3")
	defer fresh.wantSame(t, wagtailRights)()
	o.wantPassingTwice(fresh.Origin, "create a page", "create an image")
}

func TestWagtailGetsAGroupAndAUserWithNoRights(t *testing.T) {
	o, app := mapWagtail(t, "--include", "/admin/groups", "--include", "/admin/users", "--max-actions", "4")
	o.wantCount("Group", app.query(t, "select count(*) from auth_group where name like 'recon%'"))
	o.wantCount("User", app.query(t, "select count(*) from auth_user where username like 'recon%'"))
}

var pocketBaseRights = []string{
	"select email from _superusers", "select id from users where verified",
	"select name, listRule, viewRule, createRule, updateRule, deleteRule from _collections where coalesce(listRule, viewRule, createRule, updateRule, deleteRule) is not null",
}

func TestTheTestsWrittenForPocketBasePass(t *testing.T) {
	app := startAdminApp(t, "pocketbase", "pb_data/data.db")
	unchanged := app.wantSame(t, pocketBaseRights)
	o := recon(t, withPassword(t, harness.AppPassword), 0,
		app.Origin+"/_/", "--own-site", "--interact", "--login-url", "/_/#/login", "--username", harness.PocketBaseUser, "--tests", testsDir)
	unchanged()
	o.wantCount("Collection", app.query(t, "select count(*) from _collections where name like 'recon%'"))
	o.wantNoTrace(harness.AppPassword)
	app.Stop()

	fresh := startAdminApp(t, "pocketbase", "pb_data/data.db")
	defer fresh.wantSame(t, pocketBaseRights)()
	o.wantPassingTwice(fresh.Origin, "create a collection", "create a record")
}
