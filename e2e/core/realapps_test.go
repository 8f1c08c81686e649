package core_test

import (
	"encoding/json"
	"net/http"
	"net/http/cookiejar"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
)

const giteaPassword = "Loopback-only-42"

// watch puts a server with a log in front of an app.
func watch(t *testing.T, origin string) *harness.Server {
	behind, _ := url.Parse(origin)
	return harness.Serve(t, &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(behind)
		r.Out.Host = r.In.Host
	}})
}

// giteaState logs in as a browser would, and returns the session as Playwright saves it.
func giteaState(t *testing.T, origin string) string {
	jar, _ := cookiejar.New(nil)
	resp, err := (&http.Client{Jar: jar}).PostForm(origin+"/user/login", url.Values{"user_name": {"tester"}, "password": {giteaPassword}})
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	var cookies []map[string]any
	for _, c := range jar.Cookies(resp.Request.URL) {
		cookies = append(cookies, map[string]any{"name": c.Name, "value": c.Value, "domain": "127.0.0.1", "path": "/", "expires": -1, "sameSite": "Lax"})
	}
	state, _ := json.Marshal(map[string]any{"cookies": cookies, "origins": []any{}})
	return string(state)
}

var longCookie = regexp.MustCompile(`=([\w-]{16,})`)

func TestPrivateGitea(t *testing.T) {
	app := harness.RealApp(t, "gitea", "PRIVATE=true")
	for way, logins := range map[string]int{"password": 1, "saved session": 0} {
		t.Run(way, func(t *testing.T) {
			s, tr := watch(t, app.Origin), newTrial(t)
			flags := []string{"--own-site", "--assets", "same-origin", "--login-url", "/user/login", "--username", "tester"}
			if tr.Env = append(tr.Env, "ESB_PASSWORD="+giteaPassword); logins == 0 {
				flags = append(flags[:3], "--storage-state", tr.write("state.json", giteaState(t, app.Origin)))
			}
			tr.extract(s.URL+"/tester/widgets/issues", flags...)
			tr.extract(s.URL, append(flags, "--crawl-mode", "full_site", "--max-pages", "5")...)
			var titles, writes []string
			for _, screen := range tr.blueprint().Screens {
				if len(screen.Views) > 0 {
					titles = append(titles, screen.Title)
				}
			}
			if all := strings.Join(titles, "|"); !strings.Contains(all, "Dashboard") || !strings.Contains(all, "Issues - widgets") {
				t.Errorf("the screens are %q", titles)
			}
			secrets := []string{giteaPassword}
			for _, hit := range s.Hits() {
				if hit.Method != http.MethodGet {
					writes = append(writes, hit.Method+" "+hit.URI)
				}
				for _, m := range longCookie.FindAllStringSubmatch(hit.Header.Get("Cookie"), -1) {
					secrets = append(secrets, m[1])
				}
			}
			wantSame(t, "writes", writes, slices.Repeat([]string{"POST /user/login"}, 2*logins))
			if secrets = slices.Compact(slices.Sorted(slices.Values(secrets))); len(secrets) < 2 {
				t.Error("the server saw no session cookie")
			}
			tr.wantNowhere(everyFile, secrets...)
			tr.wantAccounted(s)
		})
	}
}

func TestMailpitHasThreeRoutes(t *testing.T) {
	app, tr := harness.RealApp(t, "mailpit"), newTrial(t)
	tr.extract(app.Origin, "--own-site", "--assets", "same-origin", "--crawl-mode", "full_site")
	var routes []string
	for _, screen := range tr.blueprint().Screens {
		u, _ := weburl.Absolute(screen.URL)
		first, _, _ := strings.Cut(u.Path[1:], "/")
		routes = append(routes, "/"+first)
	}
	wantSame(t, "screens", routes, []string{"/", "/search", "/view"})
	tr.wantStanding(app.Origin, map[string]string{"/view/undefined": "excluded not-a-page"})
}
