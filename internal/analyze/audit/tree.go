package audit

import (
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// tree checks that a screen's tree is the one that its fact vouches for, and that
// each text that the browser showed is in it or in a gap.
func (c *screenCheck) tree(s *blueprint.Screen) {
	if s.LacksTree() {
		c.withoutTree++
	}
	if s.Tree == nil {
		return
	}
	name := path.Join("screens", s.ID, pagetree.File)
	if _, err := fs.Stat(os.DirFS(c.outDir), path.Join("screens", s.ID, pagetree.OutlineFile)); err != nil {
		c.faults.add(path.Join("screens", s.ID, pagetree.OutlineFile), s.ID, "%s", unreadable(err))
	}
	data, err := fs.ReadFile(os.DirFS(c.outDir), name)
	var t *pagetree.Tree
	if err == nil {
		t, err = pagetree.Decode(data)
	}
	if err != nil {
		c.faults.add(name, s.ID, "%s", unreadable(err))
		return
	}
	explained := slices.ContainsFunc(s.Gaps, func(id string) bool { return c.index[id] != nil && c.index[id].Reason == blueprint.TextNotInTree })
	if len(t.Missing) > 0 && !explained {
		c.faults.add(name, s.ID, "the visible text %q is in neither the tree nor a gap", t.Missing[0])
	}
	if snapshot.Hash(data) == s.Tree.Hash {
		return // deriving it has accounted for every text
	}
	if !c.hasOlderTree(s) {
		c.faults.add(name, s.ID, "it is not the tree that the snapshot gives")
	}
	if err := c.treeTexts(s, t, name); err != nil {
		c.faults.add(name, s.ID, "%s", unreadable(err))
	}
}

// hasOlderTree reports whether an older release took the hash, which today's file then need not have.
func (c *screenCheck) hasOlderTree(s *blueprint.Screen) bool {
	return slices.ContainsFunc(s.Layout.Refs, func(id string) bool {
		r := c.index[id]
		return r != nil && r.Method == observe.TreeMethod && r.Revision() < observe.Revision(observe.TreeMethod)
	})
}

func (c *screenCheck) treeTexts(s *blueprint.Screen, t *pagetree.Tree, name string) error {
	store := snapshot.Open(c.outDir)
	render, err := store.Render(s.Tree.SnapshotID)
	if err != nil || render.View(snapshot.Desktop) == nil {
		return err
	}
	seen, err := tree.Sightings(store, render.View(snapshot.Desktop))
	held := tree.TextsOf(t)
	for _, sighting := range seen {
		if text := blueprint.Mask(sighting.Text); !held.Has(text) && !slices.Contains(t.Missing, text) {
			c.faults.add(name, s.ID, "the visible text %q is in neither the tree nor a gap", text)
			break
		}
	}
	return err
}
