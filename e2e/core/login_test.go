package core_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

const (
	notesPassword = `c0rrect&"horse`
	notesCSRF     = "csrf7Hq2+Zx81Kq0PmN4vB7cR2t/Y6="
	notesBearer   = "b3ar3rQw9Er8Ty7Ui6Op5"
	// notesLate stands in the page under no telling name, and is a token only by how a script uses it.
	notesLate = "l4t3Mn3Bv4Cx5Za6Sd7Fg"
)

// notesApp is a small app with a login. Each login gives a new session.
type notesApp struct {
	mu       sync.Mutex
	sessions []string
	// endsAt is a path whose first visit ends all sessions.
	endsAt string
	ended  int
}

func (a *notesApp) grant() string {
	a.sessions = append(a.sessions, fmt.Sprintf("s3ss%dK8jH7gF6dS5aQ4w", len(a.sessions)))
	return a.sessions[len(a.sessions)-1]
}

func notesPage(title, body string) http.HandlerFunc {
	return answer(200, page(title, `<meta name=csrf-token content="`+notesCSRF+`"><nav>`+links("/", "/notes", "/team", "/admin")+
		`<a href=/bye>Log out</a></nav>`+body), "Content-Type", "text/html")
}

func (a *notesApp) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if r.URL.Path == a.endsAt {
		a.endsAt, a.ended = "", len(a.sessions)
	}
	cookie, _ := r.Cookie("sid")
	switch {
	case r.URL.Path == "/login" && r.PostFormValue("password") == notesPassword:
		answer(http.StatusSeeOther, "", "Location", "/", "Set-Cookie", "sid="+a.grant()+"; Path=/; HttpOnly")(w, r)
	case r.URL.Path == "/login":
		answer(200, `<title>Log in</title><form method=post><input name=user><input name=password type=password><button>Log in</button></form>`,
			"Content-Type", "text/html")(w, r)
	case cookie == nil || !slices.Contains(a.sessions[a.ended:], cookie.Value):
		redirect("/login")(w, r)
	case r.URL.Path == "/api/me" && r.Header.Get("Authorization") != "Bearer "+notesBearer:
		answer(http.StatusUnauthorized, "")(w, r)
	default:
		site{
			"/": notesPage("Dashboard", `<p data-boot="`+notesLate+`" id=boot></p>
				<button id=account aria-haspopup=menu aria-expanded=false>Account</button><div id=menu role=menu hidden></div><script>
				const config = {accessToken: "`+notesBearer+`", debug: "`+cookie.Value+`"}
				fetch("/api/me", {headers: {Authorization: "Bearer " + config.accessToken}}).then(r => r.json()).then(me => {
					document.title = "Dashboard of " + me.name
					account.onclick = () => {
						menu.innerHTML = "<a role=menuitem href=/team>Team of " + me.name + "</a>"
						account.ariaExpanded = !(menu.hidden = !menu.hidden)
						fetch("/notes/opened")
					}
					fetch("/api/feed", {headers: {"X-Auth-Token": boot.dataset.boot}})
				})
				fetch("/api/seen", {method: "POST", body: "{}"}).catch(() => {})</script>`),
			"/notes": notesPage("Notes", `<a href=/notes/1/x>削除</a> <a href="/notes/1/star?_csrf=`+notesBearer+`">Star</a>
				<a href=/notes/1/go data-method=post>Go</a>`),
			"/team":     notesPage("Team", ""),
			"/admin":    answer(http.StatusForbidden, "no right"),
			"/api/me":   answer(200, `{"name": "Sato", "hint": "c0rrect&\"horse"}`, "Content-Type", "application/json"),
			"/api/feed": answer(200, `[]`, "Content-Type", "application/json"),
		}.ServeHTTP(w, r)
	}
}

func everyFile(string) bool { return false }

// wantOnlyReads checks that the server saw no write but so many logins.
func wantOnlyReads(t *testing.T, s *harness.Server, logins int) {
	t.Helper()
	var writes []string
	for _, hit := range s.Hits() {
		if hit.Method != http.MethodGet || hit.URI == "/bye" || strings.HasPrefix(hit.URI, "/notes/") {
			writes = append(writes, hit.Method+" "+hit.URI)
		}
	}
	wantSame(t, "writes", writes, slices.Repeat([]string{"POST /login"}, logins))
}

func TestALoggedInCrawl(t *testing.T) {
	t.Parallel()
	app := &notesApp{endsAt: "/team"}
	s, tr := harness.Serve(t, app), newTrial(t)
	tr.Env = append(tr.Env, "ESB_PASSWORD="+notesPassword)

	wantFailure(t, tr.try(s.URL, "--no-browser", "--own-site"), 1, "--login-url", "--har")
	for _, way := range []string{"--login-url", "--storage-state", "--har"} {
		if !strings.Contains(tr.read("out/00-overview.md"), way) || !strings.Contains(tr.read("out/index.html"), way) {
			t.Errorf("the overview of a login wall does not name %s", way)
		}
	}

	flags := []string{"--own-site", "--crawl-mode", "full_site", "--login-url", "/login", "--username", "sato"}
	wantDamage(t, tr.try(s.URL+"/login", flags...), "session-lost")
	tr.wantStanding(s.URL, map[string]string{"/": "extracted", "/notes": "extracted", "/team": "pending session-lost"})
	wantFailure(t, tr.try(s.URL, "--own-site", "--resume"), 1, "logged-in capture", "--login-url")

	r := tr.Must("extract-blueprint", append(flags, "--out-dir", "out", "--resume")...)
	tr.wantStanding(s.URL, map[string]string{
		"/team": "extracted", "/admin": "excluded needs-login", "/bye": "excluded changes-state", "/notes/1/x": "excluded changes-state",
	})
	if b := tr.blueprint(); b.Site.Title != "Dashboard of Sato" || slices.Contains(tr.gaps(), "blocked session-lost") {
		t.Errorf("the title is %q, and the gaps are %q", b.Site.Title, tr.gaps())
	}
	for name, text := range map[string]string{"summary": r.Stdout, "report": tr.read("out/index.html"), "overview": tr.read("out/00-overview.md")} {
		if !strings.Contains(text, "shows a logged-in user") {
			t.Errorf("the %s does not say whose data the folder shows", name)
		}
	}
	wantOnlyReads(t, s, 2)
	tr.wantNowhere(everyFile, append(app.sessions, "c0rrect", "Zx81Kq0PmN4vB7cR2t", notesBearer, notesLate)...)
	tr.wantAccounted(s)
}

func TestASavedSession(t *testing.T) {
	t.Parallel()
	app := &notesApp{}
	session := app.grant()
	s, tr := harness.Serve(t, app), newTrial(t)
	state := tr.write("state.json", "\ufeff"+`{"cookies": [
		{"name": "sid", "value": "`+session+`", "domain": "127.0.0.1", "path": "/", "expires": -1, "httpOnly": true, "sameSite": "Lax"},
		{"name": "", "value": "n4m3l3ssValue9", "domain": "127.0.0.1", "path": "/", "expires": -1, "sameSite": "Lax"}], "origins": []}`)
	wantFailure(t, tr.try(s.URL, "--storage-state", state), 2, "needs --own-site")
	tr.extract(s.URL, "--own-site", "--storage-state", state, "--max-pages", "1")
	if b := tr.blueprint(); b.Site.Title != "Dashboard of Sato" {
		t.Errorf("the title is %q", b.Site.Title)
	}
	if tree := tr.read("out/screens/" + tr.blueprint().Screens[0].ID + "/tree.json"); !strings.Contains(tree, "Team of Sato") {
		t.Error("the tree lacks the logged-in user's menu")
	}
	for _, hit := range s.Hits() {
		if cookies := hit.Header.Get("Cookie"); strings.Count(cookies, "n4m3l3ssValue9") != 1 || strings.Count(cookies, session) != 1 {
			t.Errorf("%s was sent the cookies %q", hit.URI, cookies)
		}
	}
	wantOnlyReads(t, s, 0)
	tr.wantNowhere(everyFile, session, "n4m3l3ssValue9", notesBearer, notesLate)
	tr.wantAccounted(s)
}

func TestAWrongPasswordIsSentOnceAndStoredNowhere(t *testing.T) {
	t.Parallel()
	s, tr := harness.Serve(t, &notesApp{}), newTrial(t)
	tr.Env = append(tr.Env, "ESB_PASSWORD=wr0ng-passw0rd")
	wantFailure(t, tr.try(s.URL, "--own-site", "--login-url", "/login", "--username", "sato"), 1, "login failed", "ESB_PASSWORD")
	wantOnlyReads(t, s, 1)
	tr.wantNowhere(everyFile, "wr0ng-passw0rd")
	wantSame(t, "ledger against the log", tr.ledger(ledger.Request, "out"), logOf(s))
}
