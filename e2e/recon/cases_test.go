package recon_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// A ticket's page has a picker that saves at once, and a repository has a mirror to add.
var truthPages = map[string]string{
	"/": links("/always-503.html", "/search-required-counter.html", "/wrong-form-pressed.html", "/branches", "/view/undefined", "/labels", "/ann/repo/settings", "/echo") +
		`<a href="/next" aria-disabled="true">Next</a> <a href="/last" class="disabled">Last</a>`,
	"/found": "Found", "/thanks": "Thanks",
	"/labels": `<form method=post action=/labels><div role=combobox aria-label=Colour tabindex=0 onclick="list.hidden = false">Pick</div>
		<div id=list hidden><div role=option onclick="fetch('/recolour', {method: 'POST'})">Red</div></div><button type=button>Add</button></form>`,
	"/ann/repo/settings": `<form method=post><input name=address aria-label=Address><button>Add Push Mirror</button></form>`,
	"/echo":              `<input aria-label=Title oninput="echo.textContent = value"><button>Add</button><p id=echo></p>`,
}

func TestARunSaysOnlyWhatHappened(t *testing.T) {
	t.Parallel()
	mux := http.NewServeMux()
	mux.Handle("/", harness.Pages(truthPages))
	for _, name := range []string{"always-503", "search-required-select", "search-required-counter", "wrong-form-pressed"} {
		mux.Handle("/"+name+".html", harness.Files("testdata/cases"))
	}
	mux.HandleFunc("/unavailable", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })
	// The app takes the request, leads to another page, and only there says no.
	mux.HandleFunc("GET /branches", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<html><form method=post><input name=name aria-label=Name><button>Create branch</button></form>`)
	})
	mux.HandleFunc("POST /branches", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "/code?"+url.Values{"name": {r.FormValue("name")}}.Encode(), http.StatusSeeOther)
	})
	mux.HandleFunc("/code", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<html><h1>Code</h1><div class="ui negative message">%s is a malformed name.</div>`, html.EscapeString(r.FormValue("name")))
	})
	server := harness.Serve(t, mux)
	o := recon(t, harness.NewShell(t), 0, server.URL, "--own-site", "--interact")
	asked := func(prefix string) (times int) {
		for _, hit := range server.Hits() {
			if strings.HasPrefix(hit.Method+" "+hit.URI, prefix) {
				times++
			}
		}
		return times
	}

	for _, never := range []string{"POST /thanks", "POST /recolour", "POST /ann/", "GET /view/undefined", "GET /next", "GET /last"} {
		if asked(never) > 0 {
			t.Errorf("the server got %s", never)
		}
	}
	o.wantListed(o.Skipped, "Unwatch", "did not create", "Add Push Mirror", "another system", "form F-", "before the form's button was pressed")
	o.wantListed(o.Unvisited, "/view/undefined", "missing value", "/next", "disabled", "/last", "disabled")
	o.wantListed(o.Unreached, "Submit F-", "malformed name", "Submit F-", "no request or navigation")
	o.wantText("The call GET /unavailable was answered with 503")
	if len(o.Created) > 0 {
		t.Errorf("created: %+v", o.Created)
	}
	// The two search pages have the same form, which is sent once.
	if flows, moves := o.Workflow.Workflows, o.Workflow.Transitions; asked("GET /found?q=recon&area=North") != 1 || len(flows) != 1 || len(moves) != 1 || !strings.HasPrefix(moves[0].ToPath, "/found?") {
		t.Errorf("workflows %+v, transitions %+v", flows, moves)
	}
	if sent := asked("POST /branches") + asked("GET /found"); strings.Count(o.Stderr, "Submit F-") != sent {
		t.Errorf("the server got %d forms, but the run said:\n%s", sent, o.Stderr)
	}
}

func TestASearchIsSentWithAllThatItRequires(t *testing.T) {
	t.Parallel()
	mux := http.NewServeMux()
	mux.Handle("/search-required-select.html", harness.Files("testdata/cases"))
	mux.Handle("/", harness.Pages(map[string]string{
		"/": links("/search-required-select.html") + `<form action=/near role=search><input name=place required><input name=miles type=number required></form>`,
	}))
	server := harness.Serve(t, mux)
	recon(t, harness.NewShell(t), 0, server.URL, "--own-site", "--interact")
	for _, want := range []string{"/found?q=recon&area=North", "/near?place=recon&miles=1"} {
		if !slices.ContainsFunc(server.Hits(), func(hit harness.Hit) bool { return hit.URI == want }) {
			t.Errorf("the server did not get %s", want)
		}
	}
}
