package audit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/analyze/infer"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/sample"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// folder is a sample's output folder, with an extraction by today's methods.
type folder struct {
	*testing.T
	dir string
	x   *blueprint.Extraction
}

func newFolder(t *testing.T) *folder {
	f := &folder{T: t, dir: sample.Site("manual").Folder(t)}
	f.derive()
	return f
}

func (f *folder) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *folder) derive() {
	var err error
	f.x, err = infer.Again(f.dir)
	f.check(err)
}

func (f *folder) fact(method string) *blueprint.Record {
	return &f.x.Records[slices.IndexFunc(f.x.Records, func(r blueprint.Record) bool { return r.Method == method })]
}

// save merges the analysis and writes both files, as doc-emit does.
func (f *folder) save() (*blueprint.Blueprint, error) {
	b, err := Merge(f.x, f.dir)
	if err != nil {
		return nil, err
	}
	return b, errors.Join(f.x.Write(filepath.Join(f.dir, blueprint.ExtractionFile)), b.Write(filepath.Join(f.dir, blueprint.File)))
}

func (f *folder) mustSave() *blueprint.Blueprint {
	f.Helper()
	b, err := f.save()
	f.check(err)
	return b
}

func (f *folder) checkFacts() Result {
	f.Helper()
	result, err := CheckFacts(f.dir)
	f.check(err)
	return result
}

func (f *folder) analyse(text string) {
	f.check(textfile.Write(filepath.Join(f.dir, blueprint.AnalysisFolder, "mine.json"), []byte(text)))
}

// quote is an agent's fact about the entry page's heading.
func (f *folder) quote(heading string) string {
	page := f.fact("page-summary")
	at, err := page.CapturedAt.MarshalJSON()
	f.check(err)
	return fmt.Sprintf(`{"id": "mine-quote", "kind": "fact", "method": "css-text", "locator": "h1", "value": %q, "source_url": %q, "captured_at": %s, "snapshot_id": %q}`,
		heading, page.SourceURL, at, page.SnapshotID)
}

func inference(level string, evidence ...string) string {
	refs, _ := jsonfile.Compact(evidence)
	return fmt.Sprintf(`{"id": "mine-claim", "kind": "inference", "claim": "It is a manual.", "evidence_refs": %s, "confidence": {"level": %q, "rationale": "It says so."}}`, refs, level)
}

func wantIn(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); !strings.Contains(text, want) {
		t.Errorf("got %q, want %q in it", text, want)
	}
}

func TestAnEditIsAFault(t *testing.T) {
	for want, edit := range map[string]func(*folder){
		"where the snapshot gives": func(f *folder) { f.fact("page-meta").Value = jsonfile.Raw(`{"author": "me"}`) },
		"source_url is not that":   func(f *folder) { f.fact("page-meta").SourceURL += "other" },
		"captured_at is not that":  func(f *folder) { r := f.fact("page-meta"); r.CapturedAt = r.CapturedAt.AddDate(0, 0, 1) },
		"is unknown":               func(f *folder) { f.fact("page-meta").Method = "guess" },
		"is not the name of a":     func(f *folder) { f.fact("page-meta").SnapshotID = "../site" },
		"is missing": func(f *folder) {
			f.check(os.Remove(filepath.Join(f.dir, snapshot.Path(f.fact("page-meta").SnapshotID))))
		},
		"its hash differs": func(f *folder) {
			f.check(textfile.Write(filepath.Join(f.dir, snapshot.Path(f.fact("page-meta").SnapshotID)), []byte("{}")))
		},
		"update the toolkit": func(f *folder) {
			r := f.fact("css-media")
			r.Value, r.MethodRevision = jsonfile.Raw(`1`), 1000
		},
	} {
		t.Run(want, func(t *testing.T) {
			f := newFolder(t)
			edit(f)
			f.mustSave()
			wantIn(t, f.checkFacts().Faults, want)
		})
	}
}

func TestMerge(t *testing.T) {
	f := newFolder(t)
	quote := f.quote("Lantern")
	for records, want := range map[string]string{
		f.quote("Beacon"):                             "does not re-check",
		quote + "," + quote:                           "has a record with this id already",
		inference("low"):                              "an inference with no evidence",
		inference("low", "nothing"):                   "no record has that id",
		inference("low", "gap-storage"):               "is not a fact",
		quote + "," + inference("high", "mine-quote"): "needs two or more facts",
		`{"id": "a", "kind": "opinion"}`:              "use fact, inference or observation_gap",
		`{"id": "a", "kind": "fact", "claim": "x"}`:   "it is of two kinds",
		`{"id": "a", "kind": "fact", "colour": "x"}`:  "colour",
	} {
		f.analyse(`{"records": [` + records + `]}`)
		_, err := f.save()
		wantIn(t, err, want)
	}

	f.analyse(`{"records": [` + quote + "," + inference("low", "mine-quote") + `], "backend": [{"key": "storage", "refs": ["mine-claim"]}]}`)
	index := f.mustSave().Index()
	if index["mine-claim"] == nil || index["gap-storage"] != nil {
		t.Errorf("the finding did not replace its gap: %v, %v", index["mine-claim"], index["gap-storage"])
	}
	if result := f.checkFacts(); result.Faults != nil || result.Outdated != nil {
		t.Errorf("%+v", result)
	}
}
