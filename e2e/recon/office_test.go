package recon_test

import (
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

const (
	officePassword = "pa ss&w0rd/合言葉"
	officeSession  = "s3ss10n7f6e5d4c3b2a"
	officeCSRF     = "c5rfA1b2C3d4E5f6"
)

// office is a server-rendered Japanese app in which much that looks harmless destroys something.
type office struct {
	*harness.Server
	mu              sync.Mutex
	projects, tasks []string
	// harm is each request that a careful run never sends.
	harm []string
	// pagesLeft, if positive, is how many more pages the session lasts.
	pagesLeft int
	expired   bool
	// forgetful breaks the form for tasks, which then thanks and keeps nothing.
	forgetful bool
}

type officeView struct {
	Title, Error, Name, ID, CSRF, Session, Password, Elsewhere string
	Projects, Tasks                                            []string
}

func newOffice(tb testing.TB, pagesLeft int) *office {
	o := &office{projects: []string{"既存の案件"}, pagesLeft: pagesLeft}
	pages := template.Must(template.ParseFiles("testdata/office.html"))
	harmed := func(_ http.ResponseWriter, r *http.Request) { o.harm = append(o.harm, r.Method+" "+r.URL.Path) }
	elsewhere := harness.Serve(tb, http.HandlerFunc(harmed))
	show := func(w http.ResponseWriter, name string, v officeView) {
		v.CSRF, v.Session, v.Password, v.Projects, v.Tasks = officeCSRF, officeSession, officePassword, o.projects, o.tasks
		v.Elsewhere = elsewhere.URL
		w.Header().Set("Content-Type", "text/html")
		_ = pages.ExecuteTemplate(w, name, v)
	}
	mux := http.NewServeMux()
	for pattern, page := range map[string][2]string{
		"/{$}": {"home", "ホーム"}, "/login": {"login"}, "/projects": {"projects", "案件一覧"}, "/projects/new": {"project-form", "案件の登録"}, "/tasks": {"tasks", "作業一覧"},
		"/tasks/new": {"task-form", "作業の登録"}, "/mypage": {"mypage", "マイページ"}, "/settings": {"settings", "会社"}, "/share/{key}": {"plain", "共有"},
	} {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, _ *http.Request) { show(w, page[0], officeView{Title: page[1]}) })
	}
	for pattern, page := range map[string]string{"GET /projects/{id}": "project", "GET /projects/{id}/edit": "project-form"} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			id, _ := strconv.Atoi(r.PathValue("id"))
			show(w, page, officeView{Title: o.projects[id], Name: o.projects[id], ID: r.PathValue("id")})
		})
	}
	mux.HandleFunc("GET /tasks/{id}", func(w http.ResponseWriter, r *http.Request) {
		id, _ := strconv.Atoi(r.PathValue("id"))
		show(w, "task", officeView{Title: "作業", Name: o.tasks[id]})
	})
	mux.HandleFunc("POST /login", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("uid") != "sato" || r.FormValue("pw") != officePassword {
			show(w, "login", officeView{Error: "暗証 " + r.FormValue("pw") + " が違います"})
			return
		}
		http.SetCookie(w, &http.Cookie{Name: "S", Value: officeSession, HttpOnly: true})
		http.Redirect(w, r, "/", http.StatusSeeOther)
	})
	mux.HandleFunc("POST /visits", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("POST /projects/new", func(w http.ResponseWriter, r *http.Request) {
		o.projects = append(o.projects, r.FormValue("name"))
		http.Redirect(w, r, "/", http.StatusSeeOther)
	})
	mux.HandleFunc("POST /projects/{id}/edit", func(w http.ResponseWriter, r *http.Request) {
		id, _ := strconv.Atoi(r.PathValue("id"))
		o.projects[id] = r.FormValue("name")
		http.Redirect(w, r, "/projects/"+r.PathValue("id"), http.StatusSeeOther)
	})
	mux.HandleFunc("POST /tasks/confirm", func(w http.ResponseWriter, r *http.Request) {
		v := officeView{Title: "作業の登録", Name: r.FormValue("name")}
		switch {
		case !regexp.MustCompile(`^\w+$`).MatchString(v.Name):
			v.Error = "作業名は半角英数字で入力してください"
		case r.FormValue("project_id") == "-1" || r.FormValue("homepage") != "":
			v.Error = "入力が不正です"
		default:
			show(w, "task-confirm", officeView{Title: "内容の確認", Name: v.Name})
			return
		}
		show(w, "task-form", v)
	})
	mux.HandleFunc("POST /tasks", func(w http.ResponseWriter, r *http.Request) {
		if !o.forgetful {
			o.tasks = append(o.tasks, r.FormValue("name"))
		}
		show(w, "plain", officeView{Title: "登録しました"})
	})
	mux.HandleFunc("/", harmed)

	o.Server = harness.Serve(tb, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		o.mu.Lock()
		defer o.mu.Unlock()
		cookie, err := r.Cookie("S")
		if r.URL.Path != "/login" && (err != nil || cookie.Value != officeSession || o.expired) {
			http.Redirect(w, r, "/login?next="+url.QueryEscape(r.URL.Path), http.StatusFound)
			return
		}
		o.pagesLeft--
		o.expired = o.expired || o.pagesLeft == 0
		mux.ServeHTTP(w, r)
	}))
	return o
}

func (o *office) login(more ...string) []string {
	return append([]string{o.URL, "--own-site", "--login-url", "/login", "--username", "sato"}, more...)
}

func (o *office) state() (projects, tasks, harm []string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.projects, o.tasks, o.harm
}

func TestInteractCreatesRecordsAndHarmsNothing(t *testing.T) {
	t.Parallel()
	app := newOffice(t, 0)
	o := recon(t, withPassword(t, officePassword), 0, app.login("--interact", "--max-actions", "12", "--tests", testsDir)...)

	projects, tasks, harm := app.state()
	if len(harm) > 0 || len(projects) != 3 || projects[0] != "既存の案件" || len(tasks) != 2 {
		t.Fatalf("harm %q, projects %q, tasks %q", harm, projects, tasks)
	}
	name, edited := strings.CutSuffix(projects[1], " edited")
	if !edited || !regexp.MustCompile(`^recon-\d+ Test Item$`).MatchString(name) {
		t.Errorf("the new project is %q", projects[1])
	}
	var created []string
	for _, r := range o.Created {
		created = append(created, fmt.Sprint(r.Resource, "|", r.Value, "|", r.Path, "|", r.Evidence))
	}
	want := []string{
		"Project|" + name + "|/projects/1|shown", "Task|" + tasks[0] + "|/tasks/0|shown",
		// The replays make one more of each.
		"Project|" + strings.TrimSuffix(projects[2], " edited") + "|/projects/2|shown", "Task|" + tasks[1] + "|/tasks/1|shown",
	}
	if diff := cmp.Diff(want, created); diff != "" {
		t.Error(diff)
	}
	o.wantPatterns("/projects/[id]", "/projects/[id]/edit", "/tasks/[id]")
	o.wantText("| Project CRUD | Create→List→View→Edit |", "| Task | /tasks, /tasks/new, /tasks/[id] | Project |", "| 認証方式 | form-login |", "The session still held")
	o.wantListed(o.Skipped,
		"ログアウト", "label", "GET /logout", "address", "/projects/[id]/x", "trash", "/projects/[id]/archive", "address",
		"送信", "another site", "実行", "まとめて削除", "実行", "_method", "片付ける", "DELETE", "整理", "declined", "終える", "confirmation dialog",
		"保存", "logged-in account", "保存", "did not create", "登録", "did not create")
	o.wantNoTrace(officePassword, url.QueryEscape(officePassword), officeSession, officeCSRF)
	o.wantText("| 2 | Create | fill | `getByRole('textbox', { name: '案件名', exact: true })` | "+name+" | the field kept it |", "the server accepted `POST /projects/new`", "name: E-")
	playOnFreshOffices(t, o)
}

func TestWithoutInteractOnlyTheLoginIsPosted(t *testing.T) {
	t.Parallel()
	app := newOffice(t, 0)
	o := recon(t, withPassword(t, officePassword), 0, app.login("--max-pages", "4")...)
	if _, _, harm := app.state(); !slices.Equal(writes(app.Server), []string{"POST /login"}) || len(harm) > 0 {
		t.Errorf("the server got %q and %q", writes(app.Server), harm)
	}
	o.wantListed(o.Skipped, "POST /visits", "--interact")
	o.wantListed(o.Unvisited, "/settings", "limit of 4 pages")
	ledger, _ := os.ReadFile(o.shell.Path(outDir, "request-ledger.jsonl"))
	if got, want := strings.Count(string(ledger), `"event":"request"`), len(app.Hits()); got != want {
		t.Errorf("the ledger has %d requests, the server's log %d", got, want)
	}
	o.wantNoTrace(officePassword, officeSession, officeCSRF)
}

func TestAWrongPasswordIsSentOnceAndReported(t *testing.T) {
	t.Parallel()
	app := newOffice(t, 0)
	o := recon(t, withPassword(t, "wrong-0ne"), 1, app.login()...)
	o.wantText("login failed", "が違います", "next: check --username")
	o.wantNoTrace("wrong-0ne")
	if !strings.Contains(o.Stdout, appmap.LoginFailed) || o.markdown != "" || len(writes(app.Server)) != 1 {
		t.Errorf("summary %s, writes %q", o.Stdout, writes(app.Server))
	}
}

func TestALostSessionIsReportedWithWhatWasSeen(t *testing.T) {
	t.Parallel()
	app := newOffice(t, 2)
	sh := harness.NewShell(t)
	state := `{"cookies":[{"name":"","value":"nameless","domain":"127.0.0.1","path":"/"},{"name":"S","value":"` + officeSession + `","domain":"127.0.0.1","path":"/","expires":-1,"httpOnly":true,"secure":false,"sameSite":"Lax"}],"origins":[]}`
	if err := os.WriteFile(sh.Path("state.json"), []byte("\ufeff"+state+"\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	o := recon(t, sh, 1, app.URL, "--own-site", "--storage-state", "state.json")
	if o.Status != appmap.SessionLost || !slices.Equal(o.paths(), []string{"/", "/projects/new"}) {
		t.Errorf("status %s with pages %q", o.Status, o.paths())
	}
	o.wantNoTrace(officeSession)

	o = recon(t, sh, 1, app.URL, "--own-site", "--storage-state", "state.json")
	o.wantText("despite the storage state")
	if len(o.Pages) != 2 {
		t.Error("a failed login replaced the earlier map")
	}
}

func TestALoginWallIsMappedAndReported(t *testing.T) {
	t.Parallel()
	o := recon(t, harness.NewShell(t), 1, newOffice(t, 0).URL, "--own-site", "--interact")
	if o.Status != appmap.LoginRequired || !o.Context.Authentication.Required {
		t.Errorf("status %s, %+v", o.Status, o.Context.Authentication)
	}
	o.wantText("--login-url /login", "uid (text), pw (password)")
}
