package compare

import (
	"cmp"
	"path"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// picture is a screenshot in the output folder.
type picture struct {
	Path          string
	Width, Height int
}

// compareScreen compares each view of a blueprint's screen with the same of another render, which lies in store.
// With no second load, all of the screen counts.
func (j Job) compareScreen(s screen, store *snapshot.Store, other *snapshot.Render, again secondLoad) (*ScoredScreen, error) {
	scored := &ScoredScreen{ScreenID: s.ID, Views: make([]ScoredView, len(s.render.Views))}
	var group errgroup.Group
	for i := range s.render.Views {
		group.Go(func() (err error) {
			scored.Views[i], err = j.compareView(s, &s.render.Views[i], store, other, again)
			return err
		})
	}
	err := group.Wait()
	scored.Score = mean(scored.Views, func(v ScoredView) float64 { return v.Score })
	return scored, err
}

func (j Job) compareView(s screen, view *snapshot.View, store *snapshot.Store, other *snapshot.Render, again secondLoad) (ScoredView, error) {
	scored := ScoredView{View: view.Name}
	counterpart := other.View(view.Name)
	if view.Name == snapshot.Dark { // a page with no dark theme shows its light one
		counterpart = cmp.Or(counterpart, other.View(snapshot.Desktop))
	}
	if counterpart == nil {
		scored.faults = []looks.Fault{{Cause: "render", Property: "render", Expected: "a page", Got: whyNoView(other), Selector: ":root", Cost: 100}}
		return scored, nil
	}
	a, b, err := loadBoth(j.Blueprint.store, view, store, counterpart)
	if err != nil {
		return scored, j.Blueprint.damaged(err)
	}
	opts := looks.Options{Primary: j.Blueprint.primary(view.Name)}
	result := looks.Compare(a, b, opts)
	if again != nil && result.MayGainBySecondLoad() {
		if opts.Unsteady, err = again(view.Name, a); err != nil {
			return scored, err
		}
		if opts.Unsteady.Share() > 0 {
			result = looks.Compare(a, b, opts)
		}
	}
	scored.Measures, scored.faults = result.Measures, result.Faults
	for i, shot := range []*looks.Shot{a, b} {
		p := &scored.pictures[i]
		p.Path = path.Join(picturesFolder, filepath.Base(s.ID), view.Name+[]string{"-expected.png", "-got.png"}[i])
		p.Width, p.Height = shot.Size()
		if err := textfile.Write(filepath.Join(j.OutDir, p.Path), shot.Picture); err != nil {
			return scored, err
		}
	}
	return scored, nil
}

func whyNoView(r *snapshot.Render) string {
	if len(r.Shortfalls) == 0 {
		return snapshot.RenderFailed
	}
	return r.Shortfalls[len(r.Shortfalls)-1].Detail
}

// mean is that of scores, to a tenth.
func mean[T any](items []T, score func(T) float64) float64 {
	sum := 0.0
	for _, item := range items {
		sum += score(item)
	}
	return looks.Percent(sum / 100 / float64(max(1, len(items))))
}
