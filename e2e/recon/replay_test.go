package recon_test

import (
	"fmt"
	"html"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

// registry keeps lists of names, and takes no name twice.
type registry struct {
	*harness.Server
	mu    sync.Mutex
	names map[string][]string
}

// The field of each list. A bookmark's URL is the one value that the run does not vary.
var registryFields = map[string]string{
	"backups":   `<label>File <input name=name pattern="[a-z0-9_]+\.zip"></label>`,
	"keys":      `<label>Prefix <input name=name pattern="[A-Z]{2,6}"></label>`,
	"bookmarks": `<label>Title <input name=title></label><label>URL <input name=name type=url></label>`,
	"documents": `<label>Document <input name=name type=file accept=.pdf></label>`,
}

func newRegistry(t *testing.T) *registry {
	g, mux := &registry{names: map[string][]string{}}, http.NewServeMux()
	cases := []string{"/id-in-hash-query.html", "/id-among-hash-queries.html", "/title-with-wide-space.html"}
	for _, path := range cases {
		mux.Handle(path, harness.Files("testdata/cases"))
	}
	mux.Handle("/", harness.Pages(map[string]string{"/": "<h1>Home</h1>" + links(append(cases, "/backups", "/keys", "/bookmarks", "/documents")...)}))
	for list, fields := range registryFields {
		mux.HandleFunc("/"+list, func(w http.ResponseWriter, r *http.Request) {
			g.mu.Lock()
			defer g.mu.Unlock()
			name := r.FormValue("name")
			if _, file, err := r.FormFile("name"); err == nil {
				name = file.Filename
			}
			if r.Method == http.MethodPost && !slices.Contains(g.names[list], name) {
				g.names[list] = append(g.names[list], name, r.FormValue("title"))
				http.Redirect(w, r, "/"+list, http.StatusSeeOther)
				return
			}
			fmt.Fprintf(w, `<html><h1>%s</h1><form method=post enctype=multipart/form-data>%s<button>Add</button></form>`, list, fields)
			if r.Method == http.MethodPost {
				fmt.Fprint(w, `<p class=error>That is already taken.</p>`)
			}
			fmt.Fprintf(w, `<p>%s</p>`, html.EscapeString(strings.Join(g.names[list], " ")))
		})
	}
	g.Server = harness.Serve(t, mux)
	return g
}

func TestEachWorkflowIsReplayedAndItsTestPassesTwice(t *testing.T) {
	t.Parallel()
	const limit = 14
	app := newRegistry(t)
	o := recon(t, harness.NewShell(t), 0, app.URL, "--own-site", "--interact", "--max-actions", fmt.Sprint(limit), "--tests", testsDir)

	replays := map[string]appmap.ReplayStatus{}
	for _, flow := range o.Workflow.Workflows {
		if flow.Replay != nil {
			replays[flow.Resource] = flow.Replay.Status
		}
	}
	if got, want := fmt.Sprint(replays), "map[Backup:passed Bookmark:failed Document:passed Key:passed Note:passed Table:passed]"; got != want {
		t.Errorf("the replays are %s, want %s", got, want)
	}
	o.wantText(`Its replay failed at step 4: the app rejected the form: "That is already taken."`)
	if !strings.Contains(o.written(), "test.fixme(true, 'Its replay failed at step 4") || !strings.Contains(o.Stdout, `"failing"`) {
		t.Errorf("the failure is not marked:\n%s%s", o.Stdout, o.written())
	}
	// The server keeps a name and a title for each record.
	kept := len(slices.Concat(app.names["backups"], app.names["keys"], app.names["bookmarks"], app.names["documents"])) / 2
	reported := slices.DeleteFunc(slices.Clone(o.Created), func(r appmap.Record) bool { return r.Evidence == appmap.InBrowser })
	if kept != 7 || len(reported) != kept || len(writes(app.Server)) > limit {
		t.Errorf("the server keeps %d records of %d requests, and the map reports %+v", kept, len(writes(app.Server)), reported)
	}
	// Each of the four linked tables is mapped, or counted among those that were not.
	o.wantPatterns("/id-in-hash-query.html#/tables?table=[id]")
	o.wantListed(o.Unvisited, "#/tables?table=[id] (", "the same pattern as", "/b.html", "404")

	if !strings.Contains(o.written(), "await expect(page).not.toHaveURL(from);") {
		t.Error("the test could take the table that it starts on for the one that it has made")
	}

	o.wantSoundProject()
	fresh := newRegistry(t)
	for _, only := range [][]string{nil, {"workflows"}} {
		v := o.play(fresh.URL, only...)
		if len(v.failed) != 1 || !strings.Contains(v.failed[0], "bookmark") || strings.Contains(v.output, "Error") {
			t.Errorf("all but the bookmark's test should pass, and that be skipped: %q\n%s", v.failed, v.output)
		}
		o.wantAllPass(verdicts{passed: v.passed}, "create a table", "create a note", "create a backup", "create a key", "create a document")
	}
	if len(fresh.names["keys"]) != 2*2 {
		t.Errorf("after two rounds, the fresh server has the keys %q", fresh.names["keys"])
	}
}
