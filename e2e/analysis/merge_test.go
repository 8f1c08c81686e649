package analysis_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const emitAgain = "--extraction out/extraction.json"

func TestMerging(t *testing.T) {
	t.Parallel()
	f := extract(t, harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/data.js" {
			fmt.Fprint(w, `{"items": [{"name": "fern"}]}`)
			return
		}
		w.Header().Set("X-Region", "tokyo")
		fmt.Fprint(w, `<!DOCTYPE html><title>Shop</title><script src=/data.js></script><h1 data-kind=hero>For  busy <b>people</b></h1>`)
	})).URL, "--no-browser")
	page := f.fact("page-summary")
	data, err := snapshot.Open(f.Path("out")).Get(f.Site.Origin + "/data.js")
	check(t, err)
	factOf := func(r blueprint.Record, id, method, locator, value string) string {
		return fmt.Sprintf(`{"id": %q, "kind": "fact", "method": %q, "locator": %q, "value": %q, "source_url": %q, "captured_at": %q, "snapshot_id": %q}`,
			id, method, locator, value, r.SourceURL, r.CapturedAt.Format(time.RFC3339), r.SnapshotID)
	}
	inference := func(level, evidence, more string) string {
		return `{"id": "mine", "kind": "inference", "claim": "It is for busy people.", "evidence_refs": [` + evidence + `], "confidence": {"level": "` + level + `", "rationale": "It says so."}` + more + `}`
	}
	file := func(sections string, records ...string) string {
		return "{\n" + `"records": [` + strings.Join(records, ",\n") + "]" + sections + "\n}\n"
	}

	t.Run("sound records are merged, however they were saved", func(t *testing.T) {
		sound := file(`, "essence": {"audience": [{"refs": ["mine"]}]}`,
			factOf(page, "a", "header", "x-region", "tokyo"), factOf(page, "b", "css-text", "h1", "For busy people"),
			factOf(page, "c", "css-attribute", "h1 @data-kind", "hero"), factOf(page, "d", "verbatim", "text", "busy people"),
			factOf(blueprint.Record{SourceURL: data.URL, CapturedAt: data.CapturedAt, SnapshotID: data.ID}, "e", "json-pointer", "/items/0/name", "fern"),
			inference("high", `"b", "`+page.ID+`"`, ""))
		c, hash := f.copy(t), ""
		for _, saved := range []string{sound, "\ufeff\r\n" + strings.NewReplacer("\n", "\r\n\r\n", `"records"`, `"Records"`, `"high"`, `"High"`).Replace(sound)} {
			c.write("analysis/mine.json", saved)
			c.Must("doc-emit", append(strings.Fields(emitAgain), "--out-dir", "out", "--check-facts", "--check-screens")...)
			if c = c.reread(); hash != "" && hash != c.DraftHash {
				t.Error("the way of saving changed the blueprint")
			}
			hash = c.DraftHash
		}
		same(t, "audience", c.Essence.Audience[1:], []blueprint.Finding{{Refs: blueprint.Refs{"mine"}}})
		same(t, "origin", c.Index()["mine"].AddedBy, "analysis/mine.json")
		if c.Index()["gap-audience"] != nil || c.Index()["gap-tone"] == nil {
			t.Error("the filled gap must go, and the others stay")
		}
	})
	cites := `"` + page.ID + `"`
	for want, content := range map[string]string{
		"mine: an inference with no evidence":          file("", inference("low", "", "")),
		`mine: its evidence "nothing" is missing`:      file("", inference("low", `"nothing"`, "")),
		`mine: its evidence "gap-tone" is not a fact`:  file("", inference("low", `"gap-tone"`, "")),
		"mine: high confidence needs two":              file("", inference("high", cites+","+cites, "")),
		"mine: it is of two kinds":                     file("", inference("low", cites, `, "value": 1`)),
		`mine: unknown key "evidence"`:                 file("", inference("low", cites, `, "evidence": []`)),
		"mine: the fact does not re-check: its value":  file("", factOf(page, "mine", "css-text", "h1", "For idle people")),
		"mine: the fact does not re-check: the text":   file("", factOf(page, "mine", "verbatim", "text", "idle people")),
		"mine: the fact does not re-check: its method": file("", factOf(page, "mine", "guess", "h1", "x")),
		page.ID + ": extraction.json has a record":     file("", factOf(page, page.ID, "header", "x-region", "tokyo")),
		`backend[0].refs: it cites "nothing"`:          file(`, "backend": [{"refs": ["nothing"]}]`),
		"line 2: not valid JSON":                       "{\n\"records\": [,]}",
		`"records" is missing`:                         "{}",
	} {
		t.Run(want, func(t *testing.T) {
			c := f.copy(t)
			c.write("analysis/mine.json", content)
			c.fails(emitAgain, "analysis/mine.json: "+want)
			for _, name := range []string{blueprint.File, "index.html"} {
				if c.read(name) != f.read(name) {
					t.Errorf("the refusal changed %s", name)
				}
			}
		})
	}
}
