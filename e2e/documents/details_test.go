package documents_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// portal has one page under two addresses, and two pages of one layout whose forms differ.
func portal(w http.ResponseWriter, r *http.Request) {
	const card = `<div class="card"><div class="card-body"><h1>%s</h1><form method="post">%s<button>%[1]s</button></form><a href="/forgot-password.html">Forgot password?</a></div></div>`
	var body string
	switch r.URL.Path {
	case "/", "/index.html":
		body = `<nav><a href="/index.html">Home</a> <a href="/login.html">Log in</a></nav><main><h1>Portal</h1><ul><li>One<li>Two</ul></main>`
	case "/login.html":
		body = fmt.Sprintf(card, "Log in", `<input id="address" type="email"><input name="secret" type="password">`)
	case "/forgot-password.html":
		body = fmt.Sprintf(card, "Reset password", `<input name="mail" type="email">`)
	default:
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprint(w, "<!doctype html><title>Portal</title>", body)
}

func TestTheDetailsAreTrue(t *testing.T) {
	t.Parallel()
	f := extract(t, http.HandlerFunc(portal), "--no-browser", "--crawl-mode", "full_site")
	for name, wants := range map[string][]string{
		chapters[0]: {"3 pages captured"},
		chapters[1]: {"none, only `id=\"address\"`", "| `secret` |"},
		chapters[3]: {"| **Reset a password** | `/forgot-password.html` (not rendered)", "Follow “Forgot password?” `/forgot-password.html`"},
		chapters[5]: {"the same page as `/`", "not rendered · stands under the template of `/login.html`"},
	} {
		for _, want := range wants {
			if text := f.read(name); !strings.Contains(text, want) {
				t.Errorf("%s lacks %q:\n%s", name, want, text)
			}
		}
	}
}
