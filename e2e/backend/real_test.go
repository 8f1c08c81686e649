package backend_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// recorded makes the blueprint of a visit that writes, since a crawl never does.
func recorded(t *testing.T, name, origin string) string {
	file := filepath.Join(t.TempDir(), "visit.har")
	harness.RunIn(t, ".", "node", script(t, "record.mjs"), harness.Chromium(t), name, origin, file)
	return harness.Extract(t, "--har", file, "--own-site", "--assets", "same-origin")
}

// ready builds a project of a blueprint with the site's own records, checks it by its own scripts, and starts it.
func ready(t *testing.T, blueprint string) *app {
	a := scaffold(t, blueprint, "--content", "original")
	a.npm("build")
	a.npm("test")
	harness.RunIn(t, a.dir, "node_modules/.bin/eslint", ".")
	a.start()
	return a
}

func TestMailpit(t *testing.T) {
	a := ready(t, recorded(t, "mailpit", harness.RealApp(t, "mailpit").Origin))
	list := a.fits("GET /api/v1/messages?limit=1", "", 200)
	_, id, _ := strings.Cut(list, `"ID":"`)
	id, _, _ = strings.Cut(id, `"`)
	a.fits("GET /api/v1/message/"+id, "", 200)
	a.call("GET /api/v1/webui", "", 501)
	fields := map[string]string{"From.Address": "a@example.test", "ReturnPath": "a@example.test"}
	a.goThrough(journey{List: "/", Resource: "messages", Title: "Subject", Seen: "Order 107 has shipped", Open: true, Fields: fields})
}

func TestPocketBase(t *testing.T) {
	a := ready(t, recorded(t, "pocketbase", harness.PocketBase(t)))
	const books = "/api/collections/books/records"
	a.asVisitor().call("GET "+books, "", 401)
	a.asVisitor().fits("POST /api/collections/_superusers/auth-with-password", `{"identity": "`+owner+`", "password": "`+password+`"}`, 200)
	a.fits("POST "+books, `{"title": "Epic"}`, 200)
	a.fits("GET "+books+"?page=1&perPage=2", "", 200)
	a.wantIn(".gitignore", "src/api/seeds/")
	a.goThrough(journey{
		List: "/#" + a.listPage("books"), Resource: "books", Title: "title", Seen: "Story 1", New: "New record", Guarded: true,
		Then: []string{`Total found:\s*6`, `Story 1\s+Writer 1`},
	})
}

// listPage is the captured page that lists a resource.
func (a *app) listPage(resource string) string {
	_, entry, _ := strings.Cut(a.read("src/api/resources.ts"), "  "+resource+": {")
	entry, _, _ = strings.Cut(entry, "input:")
	_, page, isListed := strings.Cut(entry, `page: "`)
	if !isListed {
		a.tb.Fatalf("no page lists the %s", resource)
	}
	page, _, _ = strings.Cut(page, `"`)
	return page
}

func TestGitea(t *testing.T) {
	origin := harness.RealApp(t, "gitea", "PRIVATE=true").Origin
	t.Setenv("ESB_PASSWORD", harness.AppPassword)
	a := ready(t, harness.Extract(t, origin+"/tester/widgets/issues", "--login-url", "/user/login", "--username", "tester",
		"--own-site", "--assets", "same-origin", "--crawl-mode", "full_site", "--max-pages", "4"))
	a.asVisitor().call("GET /api/issues", "", 401)
	a.goThrough(journey{List: "/tester/widgets/issues", Resource: "issues", Title: "title", Seen: "Problem 2", New: "New Issue", Guarded: true})
}
