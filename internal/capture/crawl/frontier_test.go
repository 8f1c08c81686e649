package crawl

import (
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTheFrontierHandsOutEveryURLOnceAndEachFolderBeforeAnyTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		paths := rapid.SliceOfDistinct(rapid.StringMatching(`/[a-e]/[g-z]{1,3}`), rapid.ID).Draw(t, "paths")
		f, waiting, folders := frontier{sections: map[string]*section{}}, map[string]bool{}, map[string]bool{}
		for _, p := range paths {
			f.push(&url.URL{Path: p}, false)
			waiting[p], folders[p[:2]] = true, true
		}
		for u := f.pop(); u != nil; u = f.pop() {
			if !waiting[u.Path] || len(folders) > 0 && !folders[u.Path[:2]] {
				t.Fatalf("%s came out of turn among %s", u, strings.Join(paths, " "))
			}
			delete(waiting, u.Path)
			delete(folders, u.Path[:2])
			f.visited(u)
		}
		if len(waiting) > 0 {
			t.Fatalf("never handed out: %v", waiting)
		}
	})
}
