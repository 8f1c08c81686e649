package core_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// movingForEver names what a site's scripts move without end, which each capture meets at another moment.
var movingForEver = map[string]string{
	"emberloom":  "tickers and a shimmer",
	"espacio":    "a scroll hint",
	"figmatic":   "a row of logos",
	"heykuri":    "the progress bar of a slider",
	"kintohub":   "progress bars",
	"pure-admin": "a typewriter",
	"tinhmenhdo": "a clock",
}

// occupyEveryCore keeps the machine busy until the test ends.
func occupyEveryCore(t *testing.T) {
	for range runtime.NumCPU() {
		go func() {
			for t.Context().Err() == nil {
				runtime.Gosched()
			}
		}()
	}
}

// captureWild holds a capture to the server's log, and to having every view. It returns the tree.
func captureWild(t *testing.T, s *harness.Server, entry string) *pagetree.Tree {
	tr, before := newTrial(t), len(s.Hits())
	tr.extract(s.URL+entry, "--own-site", "--assets", "same-origin")
	wantSame(t, "ledger against the log", tr.ledger(ledger.Request, "out"), logOf(s)[before:])
	for _, gap := range tr.gaps() {
		if _, reason, _ := strings.Cut(gap, " "); slices.Contains([]string{snapshot.PageTimeout, snapshot.RenderFailed, snapshot.TreeUnread}, reason) {
			t.Errorf("the capture has the gap %s", gap)
		}
	}
	tree, err := pagetree.Decode([]byte(tr.read(filepath.Join("out", "screens", tr.blueprint().Screens[0].ID, pagetree.File))))
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func TestTwoCapturesOnABusyMachineGiveTheSameTree(t *testing.T) {
	sites := harness.WildSites(t)
	occupyEveryCore(t)
	for _, name := range slices.Sorted(maps.Keys(sites)) {
		t.Run(name, func(t *testing.T) {
			s := harness.Serve(t, harness.Files(filepath.Join(harness.Slow(t), "wild", name)))
			first, second := captureWild(t, s, sites[name]), captureWild(t, s, sites[name])
			if diff := treeDiff(first, second, movingForEver[name] != ""); diff != "" {
				t.Errorf("the trees differ (-first +second):\n%.3000s", diff)
			}
		})
	}
}

// treeDiff compares all of two trees or, for a page that never rests, their elements and what opens.
func treeDiff(a, b *pagetree.Tree, neverRests bool) string {
	if neverRests {
		return gocmp.Diff(skeleton(a), skeleton(b))
	}
	return gocmp.Diff(a, b,
		cmpopts.IgnoreFields(pagetree.Node{}, "Up", "Children"),
		// Pixels differ by a shade with the order in which Chromium paints.
		cmpopts.IgnoreFields(pagetree.Picture{}, "Mean"),
		cmpopts.SortSlices(func(x, y snapshot.FontFace) bool { return fmt.Sprint(x) < fmt.Sprint(y) }),
		// A script that eases a rotation stops within a fraction of a degree of its goal.
		gocmp.Comparer(func(x, y string) bool {
			return x == y || partOfDegree.ReplaceAllString(x, "deg") == partOfDegree.ReplaceAllString(y, "deg")
		}),
		// Of a srcset, Chromium takes a larger picture if another element happens to have asked for it by then.
		gocmp.FilterPath(isPictureOfSrcset, gocmp.Ignore()))
}

var partOfDegree = regexp.MustCompile(`\.\d+deg`)

func isPictureOfSrcset(p gocmp.Path) bool {
	if field, ok := p.Last().(gocmp.StructField); !ok || field.Name() != "Picture" {
		return false
	}
	owner, _ := p.Index(-2).Values()
	return owner.Interface().(pagetree.Node).Attrs["srcset"] != ""
}

func skeleton(tree *pagetree.Tree) (lines []string) {
	for _, n := range tree.Nodes {
		if n.Tag != snapshot.TagText && !n.Added {
			lines = append(lines, n.Tag+" "+n.Attrs["id"])
		}
	}
	for _, s := range tree.States {
		lines = append(lines, fmt.Sprint(s.View, " ", s.Kind, " ", s.Name))
	}
	return lines
}
