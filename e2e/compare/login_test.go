package compare_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare"
)

func TestARebuildBehindALogin(t *testing.T) {
	t.Parallel()
	const password, session = "tide-and-time-77", "f3a91c0be27d48569a1b"
	s := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		cookie, err := r.Cookie("session")
		switch {
		case r.URL.Path == "/login" && r.PostFormValue("password") == password:
			http.SetCookie(w, &http.Cookie{Name: "session", Value: session, Path: "/", HttpOnly: true})
			http.Redirect(w, r, "/", http.StatusSeeOther)
		case r.URL.Path == "/login":
			fmt.Fprint(w, `<title>Log in</title><form method=post><input name=username aria-label=Name><input type=password name=password><button>Log in</button></form>`)
		case err != nil || cookie.Value != session:
			http.Redirect(w, r, "/login?next="+r.URL.Path, http.StatusFound)
		default:
			fmt.Fprint(w, `<title>Orders</title><h1>Orders</h1><p>Two canoes are on their way.</p><a href="/logout">Log out</a>`)
		}
	}))
	s.Env = append(s.Env, "ESB_PASSWORD="+password)
	login := []string{"--login-url", "/login", "--username", "clerk"}
	s.extract("/", "bp", login...)

	r := s.Run("blueprint-compare", "bp", s.URL, "--own-site", "--min-score", "90", "--parts", "pages")
	if got := decode[compare.Scored](t, r); r.Code != 1 || got.Score != 0 || got.Differences[0].Got != "/login" || !strings.Contains(r.Stderr, "--login-url") {
		t.Errorf("as a visitor: exit %d\n%s%s", r.Code, r.Stdout, r.Stderr)
	}

	if got := s.score("bp", append(login, "--widths", "none", "--same-words", "--out-dir", "in")...); got.Score != 100 {
		t.Errorf("logged in: %v in %v", got.Score, got.Parts)
	}
	if !strings.Contains(read(t, s.Path("in", ".gitignore")), "*") {
		t.Error("git would take a logged-in user's pictures")
	}
	for _, name := range []string{ledger.File, "compare.json", "compare.html"} {
		if text := read(t, s.Path("in", name)); strings.Contains(text, password) || strings.Contains(text, session) {
			t.Errorf("%s has a secret", name)
		}
	}
}
