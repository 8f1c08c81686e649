// Package views compares the looks of one screen, view by view, and saves the pictures.
package views

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/camera"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/source"
)

// PicturesFolder lies in a comparison's folder.
const PicturesFolder = "compare-pictures"

// Screen is the looks of one screen. Its score is the mean of its views'.
type Screen struct {
	ScreenID string  `json:"screen_id"`
	Title    string  `json:"title"`
	Path     string  `json:"path"`
	URL      string  `json:"url"`
	Status   int     `json:"status,omitzero"`
	Score    float64 `json:"score"`
	Views    []View  `json:"views"`
}

// View is a screen at one size and colour scheme.
type View struct {
	View  string `json:"view"`
	Width int    `json:"width"`
	looks.Measures

	Faults     []looks.Fault `json:"-"`
	OtherWords bool          `json:"-"`
	// Pictures are the original's and the other side's. They have no Path where there was no page to take.
	Pictures [2]Picture `json:"-"`
}

// Picture is a screenshot in the output folder.
type Picture struct {
	Path          string
	Width, Height int
}

// Add appends views, and works the score out again.
func (s *Screen) Add(views ...View) {
	s.Views = append(s.Views, views...)
	sum := 0.0
	for _, v := range s.Views {
		sum += v.Score
	}
	s.Score = looks.Percent(sum / 100 / float64(max(1, len(s.Views))))
}

// Findings are the faults of all views, for a screen that has that share of the looks.
func (s *Screen) Findings(share float64) (found []finding.Finding) {
	for _, v := range s.Views {
		for _, f := range v.Faults {
			f.Cost *= share / float64(len(s.Views))
			found = append(found, finding.Finding{Fault: f, Part: finding.Looks, Place: s.place(&v)})
		}
	}
	return found
}

func (s *Screen) place(v *View) finding.Place {
	return finding.Place{ScreenID: s.ScreenID, Path: s.Path, View: v.View}
}

// Judge compares one of a blueprint's screens with another render of it.
type Judge struct {
	Blueprint *source.Source
	Screen    source.Screen
	OutDir    string
	Camera    *camera.Camera

	once sync.Once
	// replayed is the screen loaded a second time, from its snapshots.
	replayed  *snapshot.Render
	replayErr error
	// saved holds the best View of each name so far.
	saved sync.Map
}

// Blank is the screen with no views yet.
func (j *Judge) Blank() *Screen {
	s := j.Screen
	return &Screen{ScreenID: s.ID, Title: s.Title, Path: blueprint.MaskURL(j.Blueprint.Place(s.Render.URL))}
}

// DesktopSize is that at which the blueprint saw the screen.
func (j *Judge) DesktopSize() browser.Size {
	desktop := j.Screen.Render.View(snapshot.Desktop)
	return browser.Size{Width: desktop.Width, Height: desktop.Height}
}

func (j *Judge) secondLoad() (*snapshot.Render, error) {
	j.once.Do(func() {
		var original camera.Subject
		if original, j.replayErr = j.Camera.Replay(j.Blueprint, j.Screen.Render.URL); j.replayErr == nil {
			j.replayed, j.replayErr = j.Camera.Take(original, j.DesktopSize())
		}
	})
	return j.replayed, j.replayErr
}

// Recorded compares the views that the blueprint has with those of another render, which
// lies in store. With mayReplay, what differs between two loads of the original does not count.
func (j *Judge) Recorded(store *snapshot.Store, other *snapshot.Render, mayReplay bool) (*Screen, error) {
	recorded := j.Screen.Render.Views
	views := make([]View, len(recorded))
	var group errgroup.Group
	for i := range recorded {
		group.Go(func() (err error) {
			views[i], err = j.recordedView(&recorded[i], store, other, mayReplay)
			return err
		})
	}
	err := group.Wait()
	scored := j.Blank()
	scored.Add(views...)
	return scored, err
}

func (j *Judge) recordedView(view *snapshot.View, store *snapshot.Store, other *snapshot.Render, mayReplay bool) (View, error) {
	counterpart := other.View(view.Name)
	if view.Name == snapshot.Dark { // a page with no dark theme shows its light one
		counterpart = cmp.Or(counterpart, other.View(snapshot.Desktop))
	}
	if counterpart == nil {
		return j.unrendered(view.Name, view.Width, other), nil
	}
	a, b, err := LoadBoth(j.Blueprint.Store, view, store, counterpart)
	if err != nil {
		return View{}, j.Blueprint.Damaged(err)
	}
	opts := looks.Options{Primary: j.Blueprint.Primary(view.Name)}
	result := looks.Compare(a, b, opts)
	if mayReplay && result.MayGainBySecondLoad() {
		again, err := j.secondLoad()
		if err != nil {
			return View{}, err
		}
		if view := again.View(view.Name); view != nil {
			second, err := looks.Load(j.Camera.Store, view)
			if err != nil {
				return View{}, err
			}
			a, result = withSecondLoad(a, second, j.hadAllCode(again), result, func(original *looks.Shot, unsteady *looks.Unsteady) looks.Result {
				return looks.Compare(original, b, looks.Options{Primary: opts.Primary, Unsteady: unsteady})
			})
		}
	}
	return j.save(view.Name, view.Width, result, a, b)
}

func (j *Judge) hadAllCode(replayed *snapshot.Render) bool {
	return len(j.lacking(replayed, ledger.KindScript, ledger.KindStylesheet, ledger.KindData)) == 0
}

// isRecognisable reports whether two loads show one page, though one of them may have been caught while it moved.
func isRecognisable(r looks.Result) bool { return r.Score >= 40 && !r.OtherWords }

// withSecondLoad compares again without what differs between two loads of the original. Either may have been caught
// while it moved, so it returns the one that the rebuild is nearer to. whole says that the second load lacked no code or data.
func withSecondLoad(first, second *looks.Shot, whole bool, result looks.Result, compare func(*looks.Shot, *looks.Unsteady) looks.Result) (*looks.Shot, looks.Result) {
	switch unsteady := looks.Between(first, second); {
	case unsteady.Share() > 0:
		result = compare(first, unsteady)
	case unsteady != nil: // the loads are alike
		return first, result
	case !whole || !isRecognisable(looks.Compare(first, second, looks.Options{})):
		return first, result
	}
	if result.MayGainBySecondLoad() {
		if other := compare(second, looks.Between(second, first)); other.Score > result.Score {
			return second, other
		}
	}
	return first, result
}

// save writes a view's pictures, unless an earlier take of it scored higher: it then returns that.
func (j *Judge) save(name string, width int, result looks.Result, a, b *looks.Shot) (View, error) {
	if earlier, ok := j.saved.Load(name); ok && earlier.(View).Score > result.Score {
		return earlier.(View), nil
	}
	v := View{View: name, Width: width, Measures: result.Measures, Faults: result.Faults, OtherWords: result.OtherWords}
	for i, shot := range []*looks.Shot{a, b} {
		p := &v.Pictures[i]
		p.Path = path.Join(PicturesFolder, filepath.Base(j.Screen.ID), name+[]string{"-expected.png", "-got.png"}[i])
		p.Width, p.Height = shot.Size()
		if err := textfile.Write(filepath.Join(j.OutDir, p.Path), shot.Picture); err != nil {
			return v, err
		}
	}
	j.saved.Store(name, v)
	return v, nil
}

// unrendered is a view that the browser could not take.
func (j *Judge) unrendered(name string, width int, r *snapshot.Render) View {
	why := snapshot.RenderFailed
	if len(r.Shortfalls) > 0 {
		why = r.Shortfalls[len(r.Shortfalls)-1].Detail
	}
	fault := looks.Fault{Cause: "render", Property: "render", Label: j.Blank().Path, Expected: "a page", Got: why, Selector: ":root", Cost: 100}
	return View{View: name, Width: width, Faults: []looks.Fault{fault}}
}

// LoadBoth reads two stored views at once.
func LoadBoth(storeA *snapshot.Store, viewA *snapshot.View, storeB *snapshot.Store, viewB *snapshot.View) (a, b *looks.Shot, err error) {
	var errB error
	var loading sync.WaitGroup
	loading.Go(func() { b, errB = looks.Load(storeB, viewB) })
	a, err = looks.Load(storeA, viewA)
	loading.Wait()
	return a, b, errors.Join(err, errB)
}
