package screen

import (
	"errors"
	"path/filepath"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/emit/outline"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// WriteTree brings a screen's tree.json and outline.md up to date, or removes them if it has no tree.
func WriteTree(outDir string, s *blueprint.Screen, l lang.Lang, notice string) error {
	if err := checkID(s); err != nil {
		return err
	}
	var data, markdown []byte
	if s.Tree != nil {
		t, err := tree.Open(snapshot.Open(outDir), s.Tree.SnapshotID)
		if err != nil {
			return err
		}
		tree.Mask(t)
		if data, err = t.Encode(); err != nil {
			return err
		}
		markdown = outline.Markdown(t, l, notice)
	}
	dir := filepath.Join(outDir, Folder, s.ID)
	return errors.Join(Update(filepath.Join(dir, pagetree.File), data), Update(filepath.Join(dir, pagetree.OutlineFile), markdown))
}
