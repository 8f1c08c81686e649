package documents_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/pipeline/demo"
)

func (f folder) write(path, content string) {
	f.tb.Helper()
	if err := textfile.Write(f.Path(path), []byte(content)); err != nil {
		f.tb.Fatal(err)
	}
}

func (f folder) blueprint() *blueprint.Blueprint {
	f.tb.Helper()
	bp, err := harness.ReadBlueprint(f.Path("out", blueprint.File))
	if err != nil {
		f.tb.Fatal(err)
	}
	return bp
}

func firstOf(bp *blueprint.Blueprint, kind blueprint.Kind) blueprint.Record {
	return bp.Records[slices.IndexFunc(bp.Records, func(r blueprint.Record) bool { return r.Kind == kind })]
}

func TestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	f := extract(t, demo.Handler(), "--no-browser")
	f.write("mine/index.html", "mine")
	for args, want := range map[string]struct {
		code int
		says string
	}{
		"--extraction out/extraction.json":                                   {2, "--out-dir is required"},
		"--out-dir out":                                                      {2, "give --extraction"},
		"--out-dir out --check-facts --lang fr":                              {2, "use en or ja"},
		"--out-dir out --check-facts --query gap":                            {2, "--query only reads"},
		"--out-dir out --query purpose":                                      {1, "essence"},
		"--out-dir out --query design_tokens.colours":                        {1, "palette"},
		"--out-dir nowhere --query index":                                    {1, "a folder that extract-blueprint wrote"},
		"--out-dir out --extraction out/site.json":                           {1, "give the extraction.json"},
		"--out-dir out --extraction out/extraction.json --request-ledger no": {1, "the request ledger"},
		"--out-dir mine --extraction out/extraction.json":                    {1, "index.html would be replaced"},
	} {
		if r := f.Run("doc-emit", strings.Fields(args)...); r.Code != want.code || !strings.Contains(r.Stderr, want.says) {
			t.Errorf("%s: exit %d, %s; want %v", args, r.Code, r.Stderr, want)
		}
	}
	if mine := files(t, f.Path("mine")); len(mine) != 1 || mine["index.html"] != "mine" {
		t.Errorf("someone else's folder was changed: %v", slices.Collect(maps.Keys(mine)))
	}
}

func TestAnalysisIsShownOrRefused(t *testing.T) {
	t.Parallel()
	f := extract(t, demo.Handler(), "--no-browser")
	const analysis = `{"records": [{"id": "agent-1", "kind": "inference", "claim": "Buyers are first-time plant owners.",
		"evidence_refs": [%q], "confidence": {"level": "low", "rationale": "One page says so."}}]}`
	f.write("out/analysis/a.json", fmt.Sprintf(analysis, firstOf(f.blueprint(), blueprint.Fact).ID))
	f.emit("--check-facts", "--check-screens")
	for _, name := range []string{"index.html", "02-backend-inference.md"} {
		if !strings.Contains(f.read(name), "first-time plant owners") {
			t.Errorf("%s lacks the agent's inference", name)
		}
	}

	f.write("out/analysis/a.json", fmt.Sprintf(analysis, "no-such-fact"))
	before := files(t, f.Path("out"))
	r := f.Run("doc-emit", "--extraction", "out/extraction.json", "--out-dir", "out", "--lang", "ja")
	if r.Code != 1 || !strings.Contains(r.Stderr, "a.json") || !strings.Contains(r.Stderr, "agent-1") || !strings.Contains(r.Stdout, `"refused"`) {
		t.Errorf("exit %d\n%s%s", r.Code, r.Stdout, r.Stderr)
	}
	if !maps.Equal(before, files(t, f.Path("out"))) {
		t.Error("a refusal changed the folder")
	}
}

type answer struct {
	Value    json.RawMessage
	Evidence []blueprint.Record
	More     []string
}

func (f folder) query(query string, value any) (a answer) {
	f.tb.Helper()
	printed := f.Must("doc-emit", "--out-dir", "out", "--query", query).Stdout
	if err := json.Unmarshal([]byte(printed), &a); err != nil || json.Unmarshal(a.Value, value) != nil || len(printed) > 30_000 {
		f.tb.Fatalf("--query %s printed %d bytes: %v", query, len(printed), err)
	}
	return a
}

func TestQueries(t *testing.T) {
	t.Parallel()
	f := extract(t, demo.Handler(), "--no-browser")
	enlarge(t, f, 40)
	f.emit()
	bp := f.blueprint()

	var record blueprint.Record
	inference, fact := firstOf(bp, blueprint.Inference), firstOf(bp, blueprint.Fact)
	if a := f.query(inference.ID, &record); record.Claim != inference.Claim || len(a.Evidence) == 0 || a.Evidence[0].ID != inference.EvidenceRefs[0] {
		t.Errorf("an inference came as %+v", a)
	}
	var records []blueprint.Record
	if f.query(inference.ID+", "+fact.ID, &records); len(records) != 2 || records[1].ID != fact.ID {
		t.Errorf("two ids gave %+v", records)
	}
	var index struct {
		Records map[string]int
		Screens map[string]string
	}
	f.query("index", &index)
	if f.query("Gap.essence", &records); len(records) == 0 || len(records) != index.Records["observation_gap.essence"] {
		t.Errorf("%d gaps of the essence, and the index says %v", len(records), index.Records)
	}
	var route string
	if f.query("s7.route", &route); route != "/part7/page7" || index.Screens["s7"] != route {
		t.Errorf("the screen's route is %q", route)
	}

	var inventory blueprint.Inventory
	more := f.query("site_inventory", &inventory).More
	pending, answers := inventory.Pending, 1
	for ; len(more) > 0; answers++ {
		inventory.Pending = nil
		more = f.query(more[0], &inventory.Pending).More
		pending = append(pending, inventory.Pending...)
	}
	if answers < 2 || !slices.Equal(pending, bp.SiteInventory.Pending) {
		t.Errorf("%d answers gave %d of %d pending URLs", answers, len(pending), len(bp.SiteInventory.Pending))
	}
}

func TestThinBlueprintsLeadWithTheGap(t *testing.T) {
	t.Parallel()
	forbidden := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "no", http.StatusForbidden) })
	for lead, site := range map[string]http.Handler{"No page was captured.": forbidden, "No page was rendered.": demo.Handler()} {
		f := folder{harness.NewShell(t), t}
		f.Run("extract-blueprint", harness.Serve(t, site).URL+"/", "--own-site", "--no-browser", "--out-dir", "out")
		if err := os.Remove(f.Path("out", "index.html")); err != nil {
			t.Fatal(err)
		}
		f.emit("--check-facts", "--check-screens")
		checkChapters(t, f, blueprint.Notice)
		overview, _, _ := strings.Cut(f.read(chapters[0]), "\n## ")
		report, _, _ := strings.Cut(f.read("index.html"), `class="answers"`)
		if !strings.Contains(overview, lead) || !strings.Contains(overview, " gap `") || !strings.Contains(report, lead) {
			t.Errorf("the documents do not lead with %q and its gap:\n%s", lead, overview)
		}
	}
}
