package views

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/camera"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// AtWidth names the view of a further width.
func AtWidth(width int) string { return fmt.Sprintf("%dpx", width) }

// Width is the outcome at a further width.
type Width struct {
	// View is nil where the replay cannot be trusted.
	View *View
	// Replayed and Rebuilt are the two loads.
	Replayed, Rebuilt *snapshot.Render
}

// Further compares a rebuild with the original's replay at a width that the blueprint never saw.
// recorded is how the other views compared.
func (j *Judge) Further(rebuild camera.Subject, width int, recorded *Screen) (w Width, err error) {
	original, err := j.Camera.Replay(j.Blueprint, j.Screen.Render.URL)
	if err != nil {
		return w, err
	}
	size := browser.Size{Width: width, Height: j.DesktopSize().Height}
	var group errgroup.Group
	group.Go(func() (err error) { w.Replayed, err = j.Camera.TakeAt(original, size); return err })
	group.Go(func() (err error) { w.Rebuilt, err = j.Camera.TakeAt(rebuild, size); return err })
	switch err = group.Wait(); {
	case err != nil || len(w.Replayed.Views) == 0:
	case len(w.Rebuilt.Views) == 0:
		w.View = new(j.unrendered(AtWidth(width), width, w.Rebuilt))
	default:
		w.View, err = j.furtherView(w.Replayed, w.Rebuilt, recorded, func() (*snapshot.Render, error) { return j.Camera.TakeAt(original, size) })
	}
	return w, err
}

func (j *Judge) furtherView(replayed, rebuilt *snapshot.Render, recorded *Screen, replayAgain func() (*snapshot.Render, error)) (*View, error) {
	a, b, err := LoadBoth(j.Camera.Store, &replayed.Views[0], j.Camera.Store, &rebuilt.Views[0])
	if err != nil {
		return nil, err
	}
	pictures := j.lacking(replayed, ledger.KindImage)
	compare := func(original *looks.Shot, unsteady *looks.Unsteady) looks.Result {
		return looks.Compare(original, b, looks.Options{Primary: j.Blueprint.Primary(snapshot.Desktop), Unsteady: unsteady.Without(original, pictures)})
	}
	result := compare(a, nil)
	if recorded.isDoubtful(result) {
		again, err := replayAgain()
		if err != nil || len(again.Views) == 0 {
			return nil, err
		}
		second, err := looks.Load(j.Camera.Store, &again.Views[0])
		if err != nil {
			return nil, err
		}
		first := a
		a, result = withSecondLoad(first, second, j.hadAllCode(again), result, compare)
		if recorded.isWorse(result) {
			if trusted, err := j.trusts(replayed, first, second); !trusted {
				return nil, err
			}
		}
	}
	width := replayed.Views[0].Width
	view, err := j.save(AtWidth(width), width, result, a, b)
	return &view, err
}

// isWorse reports whether a width loses more than each recorded view.
func (s *Screen) isWorse(r looks.Result) bool {
	const noise = 1
	return !slices.ContainsFunc(s.Views, func(v View) bool { return v.View != snapshot.Dark && v.Score < r.Score+noise })
}

// isDoubtful reports whether the replay may be why a width falls short: it is worse than the recorded views, or those were unsteady.
func (s *Screen) isDoubtful(r looks.Result) bool {
	return s.isWorse(r) || r.MayGainBySecondLoad() && slices.ContainsFunc(s.Views, func(v View) bool { return v.Unsteady > 0 })
}

// trusts reports whether two replays at a width agree and had their styles and data, and whether one at the recorded width shows the page as it was.
func (j *Judge) trusts(replayed *snapshot.Render, first, second *looks.Shot) (bool, error) {
	const samePage = 80
	again, err := j.secondLoad()
	if err != nil || again.View(snapshot.Desktop) == nil || looks.Compare(first, second, looks.Options{}).Score < samePage {
		return false, err
	}
	harmless := j.lacking(again, ledger.KindStylesheet, ledger.KindData)
	if slices.ContainsFunc(j.lacking(replayed, ledger.KindStylesheet, ledger.KindData), func(file string) bool { return !slices.Contains(harmless, file) }) {
		return false, nil
	}
	a, b, err := LoadBoth(j.Blueprint.Store, j.Screen.Render.View(snapshot.Desktop), j.Camera.Store, again.View(snapshot.Desktop))
	if err != nil {
		return false, err
	}
	recorded := looks.Compare(a, b, looks.Options{})
	return recorded.Score >= samePage || j.hadAllCode(again) && isRecognisable(recorded), nil
}

// lacking names the files that a replay asked for in vain, and that the recorded visit never asked for.
func (j *Judge) lacking(replayed *snapshot.Render, kinds ...ledger.Kind) (files []string) {
	asked := map[string]bool{}
	for _, a := range j.Screen.Render.Requests {
		asked[a.URL] = true
	}
	for _, a := range replayed.Requests {
		if u, err := weburl.Absolute(a.URL); err == nil && a.Refused != nil && !asked[a.URL] && slices.Contains(kinds, a.Kind) {
			files = append(files, path.Base(u.EscapedPath()), path.Base(u.Path)) // a page may write it either way
		}
	}
	return files
}

// Layout is the property of a view that falls apart.
const Layout = "layout"

// FallenApart finds the views that lose far more than the screen's best, to faults of their own.
func (s *Screen) FallenApart() (found []finding.Finding) {
	if len(s.Views) == 0 {
		return nil
	}
	best := slices.MaxFunc(s.Views, func(a, b View) int { return cmp.Compare(a.Score, b.Score) })
	shared := map[string]bool{}
	for _, f := range best.Faults {
		shared[f.Cause] = true
	}
	// The gravity grows from 0 at a gap of allowed points to 1 at twice that. Other words wrap otherwise at each width.
	allowed := 4.0
	if best.OtherWords {
		allowed = 12
	}
	worstFirst := slices.SortedStableFunc(slices.Values(s.Views), func(a, b View) int { return cmp.Compare(a.Score, b.Score) })
	for _, v := range worstFirst {
		own, worst := 0.0, looks.Fault{}
		for _, f := range v.Faults {
			if !shared[f.Cause] {
				own += f.Cost
			}
			if !shared[f.Cause] && f.Cost > worst.Cost {
				worst = f
			}
		}
		if gravity := min(own, best.Score-v.Score)/allowed - 1; gravity > 0 {
			fault := looks.Fault{
				Cause: Layout + v.View, Property: Layout, Label: worst.Label, Selector: worst.Selector, OriginalSelector: worst.OriginalSelector,
				Expected: fmt.Sprintf("%v (%s)", best.Score, best.View), Got: fmt.Sprintf("%v (%s)", v.Score, v.View),
				InOriginal: worst.InOriginal, InRebuild: worst.InRebuild,
			}
			place := s.place(&v)
			if gone := missingIn(&best, &v, allowed); gone != nil {
				fault, place = *gone, s.place(&best)
				fault.Cost = 0 // the best view has paid that
			}
			found = append(found, finding.Finding{Fault: fault, Place: place, Part: finding.Looks, Gravity: min(gravity, 1)})
		}
	}
	return found
}

// missingIn finds a large part that the best view lacks, and that is wrong in another view too. In a grid, all that follows then moves up.
func missingIn(best, other *View, large float64) *looks.Fault {
	for i, f := range best.Faults {
		isInside := func(g looks.Fault) bool { return strings.HasPrefix(g.OriginalSelector+" ", f.OriginalSelector+" ") }
		if f.Property == looks.Missing && f.Cost >= large && slices.ContainsFunc(other.Faults, isInside) {
			return &best.Faults[i]
		}
	}
	return nil
}
