package core_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func (tr trial) cut(name string) {
	text := tr.read(filepath.Join("out", name))
	tr.write(filepath.Join("out", name), text[:len(text)/2])
}

func (tr trial) remove(name string) {
	if err := os.Remove(tr.Path("out", name)); err != nil {
		tr.t.Fatal(err)
	}
}

func (tr trial) stored(url string) *snapshot.Response {
	r, err := snapshot.Open(tr.Path("out")).Get(url)
	if err != nil || r == nil {
		tr.t.Fatalf("%s is not stored: %v", url, err)
	}
	return r
}

func TestResumeMendsADamagedFolder(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		damage   func(tr trial, origin string)
		requests int
	}{
		"cut page":       {func(tr trial, origin string) { tr.cut(snapshot.Path(tr.stored(origin + "/").Body)) }, 1},
		"missing script": {func(tr trial, origin string) { tr.remove(snapshot.Path(tr.stored(origin + "/a.js").Body)) }, 1},
		"cut response":   {func(tr trial, origin string) { tr.cut(snapshot.Path(tr.stored(origin + "/a.js").ID)) }, 1},
		"empty pointer": {func(tr trial, origin string) {
			tr.write("out/snapshots/latest/"+snapshot.Key("GET", origin+"/", nil), "")
		}, 1},
		"cut budget":   {func(tr trial, _ string) { tr.cut("budget.json") }, 0},
		"cut site":     {func(tr trial, _ string) { tr.cut("site.json") }, 0},
		"cut evidence": {func(tr trial, _ string) { tr.cut("authz.json") }, 1},
		"torn ledger": {func(tr trial, _ string) {
			tr.write("out/"+ledger.File, tr.read("out/"+ledger.File)+`{"schema_version":"1","event":"requ`)
		}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, tr := harness.Serve(t, site{"/": page("Home", "<script src=/a.js></script>"), "/a.js": "let a = 1"}), newTrial(t)
			flags := []string{"--no-browser", "--operator-policy", tr.quick()}
			tr.extract(s.URL, flags...)
			c.damage(tr, s.URL)
			if got := tr.extract(s.URL, append(flags, "--resume")...); got.Requests != c.requests || got.Extracted != 1 {
				t.Errorf("the resumed run gave %+v", got)
			}
			tr.wantAccounted(s)
		})
	}
}

func TestADamagedSnapshotNamesResumeAndIsRenderedAgain(t *testing.T) {
	t.Parallel()
	s, tr := harness.Serve(t, site{"/": page("Home", "")}), newTrial(t)
	tr.extract(s.URL, "--own-site")
	render, err := snapshot.Open(tr.Path("out")).LatestRender(s.URL + "/")
	if err != nil {
		t.Fatal(err)
	}
	tr.cut(snapshot.Path(render.Views[0].Screenshot))
	wantFailure(t, tr.try(s.URL, "--own-site"), 1, "--resume")
	if got := tr.extract(s.URL, "--own-site", "--resume"); got.Requests != 0 {
		t.Errorf("mending a picture sent %d requests", got.Requests)
	}
	tr.wantAccounted(s)
}

func TestADamagedBudgetIsNotRefilled(t *testing.T) {
	t.Parallel()
	s, tr := harness.Serve(t, scripted("a", 6)), newTrial(t)
	flags := []string{"--no-browser", "--operator-policy", tr.quick(`"max_requests": 5`)}
	tr.extract(s.URL+"/a", flags...)
	before := tr.read("out/budget.json")
	for _, damage := range []func(string){tr.cut, tr.remove} {
		damage("budget.json")
		r := tr.try(s.URL+"/a", flags...)
		if after := tr.read("out/budget.json"); len(s.Hits()) != 5 || after != before || !strings.Contains(r.Stderr, "from the ledger") {
			t.Errorf("the server saw %q, and the budget is\n%s\n%s", logOf(s), after, r.Stderr)
		}
		wantDamage(t, r, "budget-spent")
	}
}
