package operate_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/login"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

func TestASessionFromALoginServesAnotherTab(t *testing.T) {
	const password, session = "correct-h0rse", "s3ss10n7f6e5d4c"
	server := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch cookies := r.Header.Get("Cookie"); {
		case r.PostFormValue("password") == password:
			w.Header()["Set-Cookie"] = []string{"sid=" + session + "; HttpOnly", "nameless"}
			http.Redirect(w, r, "/", http.StatusSeeOther)
		case strings.Contains(cookies, session) && strings.Contains(cookies, "nameless"):
			fmt.Fprint(w, `<html><title>Home</title><a href="/logout">Log out</a>`)
		default:
			fmt.Fprint(w, `<html><form method="post"><input name="user"><input name="password" type="password"><button>Log in</button></form>`)
		}
	}))
	t.Setenv("ESB_CACHE_DIR", t.TempDir())
	target, err := url.Parse(server.URL + "/")
	check(t, err)
	evidence := authz.Issue(target, authz.Terms{Overrides: authz.Overrides{OwnSite: true}}, time.Now())
	g, err := gate.Open(t.Context(), gate.Config{Evidence: *evidence, Files: gate.FilesIn(t.TempDir())})
	check(t, err)
	defer g.Close()
	b, err := browser.Launch(t.Context(), harness.Chromium(t))
	check(t, err)
	defer b.Close()

	var vault secret.Vault
	access := login.Access{Login: &login.Credentials{URL: target.JoinPath("login"), Username: "sato", Password: password}}
	held, err := login.Obtain(b, g, target, access, &vault, t.Logf)
	check(t, err)
	defer held.Close()
	tab, err := b.Open(g, browser.TabOptions{})
	check(t, err)
	defer tab.Close()
	check(t, held.State.Restore(tab))
	check(t, tab.Navigate(target))
	if title, err := browser.Eval[string](tab, "(() => document.title)"); title != "Home" {
		t.Errorf("the second tab shows %q (%v)", title, err)
	}
	if masked := vault.Clean(password + " " + session); masked != secret.Mask+" "+secret.Mask {
		t.Errorf("the vault lets %q through", masked)
	}
}
