package observe

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/extract-system-blueprint/esb/internal/base/golden"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/sample"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// probes are locators for the methods that Collect applies to no sample. Each is tried on every sample's entry page.
var probes = map[string][]string{
	"header":        {"server", "Set-Cookie"},
	"css-text":      {"h1", "footer small", ".b > p"},
	"css-attribute": {"nav a @href"},
	"json-pointer":  {"/title", "/views/1/width"},
	"list-cuts":     {whole},
	"phone-page":    {whole},
	"page-link":     {"http://shop.localhost/login"},
}

// answers are for the methods that read what no sample serves: an address, and what it gives.
var answers = map[string][2]string{
	"page-actions": {"http://firm.localhost/", `<!doctype html><nav><a href="#faq">Questions</a> <a href="#gone">Gone</a></nav><h2 id="faq">FAQ</h2>
		<a href="#faq">Below</a> <a href="tel:0300000000">Call</a> <a href="mailto:?subject=Look">Share</a> <a href="mailto:a@firm.test">Write</a>`},
	"declared-tables": {"http://app.localhost/api/collections", `{"items": [
		{"id": "c1", "name": "_logins", "system": true, "fields": [{"name": "id", "type": "text"}]},
		{"id": "c2", "name": "makers", "fields": [{"name": "name", "type": "text", "required": true}, {"name": "password", "type": "password", "hidden": true}]},
		{"id": "c3", "name": "cups", "fields": [{"name": "size", "type": "select", "values": ["s", "m"]}, {"name": "makers", "type": "relation", "maxSelect": 9, "collectionId": "c2"}]}]}`},
}

func outputFor(t *testing.T, method, address, body string) txtar.File {
	store := snapshot.Open(t.TempDir())
	r := &snapshot.Response{Method: "GET", URL: address, Kind: "data", Status: 200, Body: must(store.PutBody([]byte(body)))(t)}
	must(0, store.PutResponse("key", r))(t)
	value := must(methods[method](must(Open(store, r.ID))(t), whole))(t)
	return txtar.File{Name: "answer " + Digest(body), Data: []byte(golden.JSON(t, value))}
}

// quotations probe verbatim, which confirms a value and derives none.
var quotations = []blueprint.Record{
	{Locator: "text", Value: jsonfile.Raw(`"Write  to [email]"`)},
	{Locator: "text", Value: jsonfile.Raw(`"<h1>"`)},
	{Locator: "body", Value: jsonfile.Raw(`"<h1>"`)},
}

func must[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// outputs returns, by method, what each gives for a sample.
func outputs(t *testing.T, site sample.Site) map[string]string {
	outDir := site.Folder(t)
	store := snapshot.Open(outDir)
	var m coverage.Manifest
	if err := jsonfile.Read(filepath.Join(outDir, coverage.File), "", &m); err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	add := func(method string, s *Source, locator string, value any) {
		how := map[bool]string{true: "rendered", false: "fetched"}[s.render != nil]
		texts[method] += fmt.Sprintf("# %s %s at %s\n%s", s.url, how, locator, golden.JSON(t, value))
	}
	sources := map[string]*Source{}
	for _, fact := range must(Collect(store, &m))(t).Records {
		if sources[fact.SnapshotID] == nil {
			sources[fact.SnapshotID] = must(Open(store, fact.SnapshotID))(t)
		}
		if err := sources[fact.SnapshotID].Recheck(&fact); err != nil {
			t.Errorf("%s of %s does not re-check: %v", fact.ID, site, err)
		}
		add(fact.Method, sources[fact.SnapshotID], fact.Locator, fact.Value)
	}
	for _, id := range []string{m.Extracted[0].SnapshotID, m.Extracted[0].RenderID} {
		s := sources[id]
		if s == nil {
			continue
		}
		for method, locators := range probes {
			for _, locator := range locators {
				if value, err := methods[method](s, locator); err == nil {
					add(method, s, locator, value)
				}
			}
		}
		for _, quote := range quotations {
			if s.checkVerbatim(&quote) == nil {
				add(verbatim, s, quote.Locator, quote.Value)
			}
		}
	}
	return texts
}

// TestGoldenMethods keeps a file for each method: its revision, and what it
// gives for each recording. Not even make goldens changes one without the other.
func TestGoldenMethods(t *testing.T) {
	files := map[string][]txtar.File{}
	for _, site := range sample.Sites(t) {
		recording := Digest(string(must(os.ReadFile(site.Recording()))(t)))
		for method, text := range outputs(t, site) {
			files[method] = append(files[method], txtar.File{Name: string(site) + " " + recording, Data: []byte(text)})
		}
	}
	for method, answer := range answers {
		files[method] = append(files[method], outputFor(t, method, answer[0], answer[1]))
	}
	for _, method := range append(slices.Sorted(maps.Keys(methods)), verbatim) {
		t.Run(method, func(t *testing.T) {
			if Revision(method) == 0 {
				t.Fatal("it has no line in revisions.go")
			}
			if files[method] == nil {
				t.Fatal("no sample gives it a fact: add to a site in testdata/samples and run make samples, or add to probes")
			}
			now := &txtar.Archive{Comment: fmt.Appendf(nil, "revision %d\n", Revision(method)), Files: files[method]}
			if change := unannounced(golden.Read(method+".txt"), now); change != "" {
				t.Fatalf("its output changed and its revision did not; raise it in revisions.go, then run make goldens:\n%s", change)
			}
			golden.Check(t, method+".txt", string(txtar.Format(now)))
		})
	}
}

// unannounced returns how the output for one recording has changed within one revision, or "".
func unannounced(stored string, now *txtar.Archive) string {
	before := txtar.Parse([]byte(stored))
	if inConflict := strings.Contains(stored, "\n======="); inConflict || string(before.Comment) != string(now.Comment) {
		return ""
	}
	for _, old := range before.Files {
		site, _, _ := strings.Cut(old.Name, " ")
		i := slices.IndexFunc(now.Files, func(f txtar.File) bool { return strings.HasPrefix(f.Name, site+" ") })
		if i < 0 {
			return golden.Diff(string(old.Data), "")
		} else if f := now.Files[i]; f.Name == old.Name && string(f.Data) != string(old.Data) {
			return golden.Diff(string(old.Data), string(f.Data))
		}
	}
	return ""
}

func TestAChangeNeedsANewRevisionOrANewRecording(t *testing.T) {
	const stored = "revision 1\n-- shop aaa --\n1\n"
	for now, wantRefused := range map[string]bool{
		stored:                            false,
		"revision 1\n-- shop aaa --\n2\n": true,
		"revision 1\n-- app aaa --\n1\n":  true,
		"revision 2\n-- shop aaa --\n2\n": false,
		"revision 1\n-- shop bbb --\n2\n": false,
	} {
		if refused := unannounced(stored, txtar.Parse([]byte(now))) != ""; refused != wantRefused {
			t.Errorf("%q: refused is %t", now, refused)
		}
	}
}
