package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/recording"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// refuseLoss lets a recording replace what a folder holds only if that is an earlier recording, and the new one has all of it.
func (job *Job) refuseLoss(f *folder, rec *recording.Recording) error {
	site, err := readSite(f.dir)
	if site == nil {
		return err
	}
	var m coverage.Manifest
	err = jsonfile.Read(f.path(coverage.File), "site-coverage-manifest", &m)
	if errors.Is(err, fs.ErrNotExist) || isCut(f.path(coverage.File)) {
		err = nil // the run was killed
	}
	if err != nil {
		return err
	}
	var loss string
	if site.Account == string(authz.ByRecording) {
		loss = job.lossOf(f.store, &m, rec)
	} else if len(m.Extracted) > 0 || m.EntryURL == "" && holdsOurRun(f.dir) {
		loss = "a live capture, which the recording would replace"
	}
	if loss == "" {
		return nil
	}
	return command.Hint(fmt.Errorf("%s holds %s", f.dir, loss), "keep both with --out-dir %s", command.Quote(filepath.Clean(f.dir)+"-recorded"))
}

// lossOf names something of an earlier recording's that this run would lack, or is "". What is damaged is lost already.
func (job *Job) lossOf(store *snapshot.Store, m *coverage.Manifest, rec *recording.Recording) string {
	answers, renders := []string{}, []string{m.CallsID}
	for _, page := range m.Extracted {
		answers, renders = append(answers, page.SnapshotID), append(renders, page.RenderID)
	}
	_, noBrowser := browser.Find(job.BrowserBin)
	for _, id := range renders {
		render, err := store.Render(id)
		if err != nil {
			continue
		}
		if len(render.Views) > 0 && (job.NoBrowser || noBrowser != nil) {
			return "screens, which a run without a browser would lose"
		}
		for _, a := range render.Requests {
			if a.Kind == ledger.KindData {
				answers = append(answers, a.SnapshotID)
			}
		}
	}
	holds := rec.Holds()
	for _, id := range answers {
		answer, err := store.Response(id)
		if err != nil || !answer.OK() || answer.Size == 0 {
			continue
		}
		if u, err := weburl.Absolute(answer.URL); err == nil && !holds(answer.Method, u) {
			return fmt.Sprintf("an earlier recording with %s %s, which this one lacks", answer.Method, blueprint.MaskURL(u.Path))
		}
	}
	return ""
}
