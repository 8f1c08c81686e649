package audit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// raise stands for a later release that has changed a method.
func raise(t *testing.T, method string) {
	observe.Revisions[method]++
	t.Cleanup(func() { observe.Revisions[method]-- })
}

// outdatedFolder has a css-media fact that today's revision does not derive.
func outdatedFolder(t *testing.T) *folder {
	f := newFolder(t)
	f.fact("css-media").Value = jsonfile.Raw(`"as it once was"`)
	f.mustSave()
	raise(t, "css-media")
	return f
}

func TestAnOutdatedFactIsNeitherAFaultNorChecked(t *testing.T) {
	f := outdatedFolder(t)
	raise(t, "page-meta") // its facts still come out the same
	old := f.checkFacts()
	if old.Faults != nil || len(old.Outdated) != 1 || old.Outdated[0].Record != f.fact("css-media").ID {
		t.Fatalf("%+v", old)
	}
	wantIn(t, old.Notes("out"), "doc-emit --out-dir out --upgrade")

	f.derive()
	f.mustSave()
	if now := f.checkFacts(); now.Faults != nil || now.Outdated != nil || now.Checked != old.Checked+1 {
		t.Errorf("%d facts were checked before the upgrade, and after it: %+v", old.Checked, now)
	}
}

func TestAnOldRevisionExcusesNoEdit(t *testing.T) {
	t.Run("a missing body", func(t *testing.T) {
		f := outdatedFolder(t)
		response, err := snapshot.Open(f.dir).Response(f.fact("css-media").SnapshotID)
		f.check(err)
		f.check(os.Remove(filepath.Join(f.dir, snapshot.Path(response.Body))))
		wantIn(t, f.checkFacts().Faults, f.fact("css-media").ID)
	})
	t.Run("one file changed", func(t *testing.T) {
		f := outdatedFolder(t)
		f.fact("css-media").Value = jsonfile.Raw(`"something else"`)
		f.check(f.x.Write(filepath.Join(f.dir, blueprint.ExtractionFile)))
		wantIn(t, f.checkFacts().Faults, "with another value")
	})
	t.Run("one fact backdated", func(t *testing.T) {
		raise(t, "page-summary")
		f := newFolder(t)
		r := f.fact("page-summary")
		r.Value, r.MethodRevision = jsonfile.Raw(`{}`), 0
		f.mustSave()
		wantIn(t, f.checkFacts().Faults, "it claims revision 1")
	})
	t.Run("an agent's new fact", func(t *testing.T) {
		raise(t, "css-text")
		f := newFolder(t)
		f.analyse(`{"records": [` + strings.Replace(f.quote("Beacon"), "{", `{"method_revision": 1,`, 1) + `]}`)
		_, err := f.save()
		wantIn(t, err, "does not re-check")
	})
}

func TestAnAnalysisOutlivesAChangeOfMethod(t *testing.T) {
	// The older release read the heading differently, and derived a fact that is no more.
	f := newFolder(t)
	gone := *f.fact("css-media")
	gone.ID, gone.Locator = "fact-css-media-gone", "print"
	f.x.Records = append(f.x.Records, gone)
	f.analyse(`{"records": [` + f.quote("Lantern") + "," + inference("high", "mine-quote", gone.ID) + `]}`)
	b := f.mustSave()
	b.Index()["mine-quote"].Value = jsonfile.Raw(`"LANTERN"`)
	b, err := blueprint.Seal(&b.Extraction, b.AnalysisFiles)
	f.check(err)
	f.check(b.Write(filepath.Join(f.dir, blueprint.File)))
	f.analyse(`{"records": [` + f.quote("LANTERN") + "," + inference("high", "mine-quote", gone.ID) + `]}`)
	raise(t, "css-text")
	raise(t, "css-media")

	if again := f.mustSave(); again.DraftHash != b.DraftHash {
		t.Error("the draft_hash changed, so the receipt is lost")
	}
	f.derive()
	if upgraded := f.mustSave(); f.mustSave().DraftHash != upgraded.DraftHash {
		t.Error("a second merge gave another draft")
	}
	result := f.checkFacts()
	if notes := strings.Join(result.Notes("out"), "\n"); result.Faults != nil || len(result.Outdated) != 2 || strings.Contains(notes, "--upgrade") {
		t.Errorf("%+v\n%s", result, notes)
	}
}
