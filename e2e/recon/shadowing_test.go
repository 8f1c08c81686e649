package recon_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// shadowing has a field for each member of a form, and a named image for each member of the document.
const shadowing = `<!doctype html><title>Notes</title><h1>Notes</h1>
<form method=post action=/notes class=card><li><input name=title aria-label=Title></li><input name=matches><b class=error>Careful</b><button>Add</button></form>
<input name=outside><form action=/find><input type=search name=submit></form>
<script>{
  const make = (tag, name) => Object.assign(document.createElement(tag), { name, type: "hidden", hidden: true });
  const members = (object) => { const all = []; for (const name in object) all.push(name); return all; };
  const body = document.body, forms = [...document.forms];
  // Without readyState the page would only be waited for longer.
  const images = members(document).filter((name) => name !== "readyState").map((name) => make("img", name));
  for (const form of forms) form.append(...members(form).map((name) => make("input", name)));
  body.append(...images);
}</script>`

func TestFieldsNamedLikeDOMMembersChangeNothing(t *testing.T) {
	t.Parallel()
	pages := harness.Pages(map[string]string{"/": shadowing, "/notes": "Saved", "/find": "None"})
	server := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "S", Value: "WM8WM8WM8WM8"}) // the screenshot then looks for it
		pages.ServeHTTP(w, r)
	}))
	o := recon(t, harness.NewShell(t), 0, server.URL, "--own-site", "--interact", "--max-actions", "1")
	p := o.Pages[0]
	var got []string
	for _, e := range p.Elements {
		got = append(got, e.Selector)
	}
	const first, second = "body > form:nth-of-type(1)", "body > form:nth-of-type(2)"
	want := []string{first + " > li > input", first + " > input:nth-of-type(1)", first + " > button", `input[name="outside"]`, second + " > input:nth-of-type(1)"}
	if !slices.Equal(got, want) || p.Title != "Notes" || p.Screenshot == "" {
		t.Errorf("title %q, screenshot %q, selectors %q", p.Title, p.Screenshot, got)
	}
	if sent := writes(server); !slices.Equal(sent, []string{"POST /notes"}) {
		t.Errorf("the server got %q", sent)
	}
	o.wantText("| F-001 | /notes | POST | title (text), matches (text)", "| F-002 | /find | GET | submit (search)")
}
