// Package screen writes a screen's folder: its screenshots, its layout, and the
// layout drawn over the desktop screenshot.
package screen

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// The names in an output folder.
const (
	Folder        = "screens"
	LayoutFile    = "layout.json"
	OverlayFile   = "layout-overlay.svg"
	AnnotatedFile = "annotated.png"
)

// Document is layout.json: the screen as blueprint.json has it.
type Document struct {
	SchemaVersion string `json:"schema_version"`
	Notice        string `json:"notice"`
	blueprint.Screen
}

// Path is where a screen's file lies, relative to the output folder.
func Path(screenID, file string) string { return path.Join(Folder, screenID, file) }

// View returns the named view of s, or nil.
func View(s *blueprint.Screen, name string) *blueprint.View {
	for i := range s.Views {
		if s.Views[i].Name == name {
			return &s.Views[i]
		}
	}
	return nil
}

// Shot returns the named view if it has a screenshot, or nil.
func Shot(s *blueprint.Screen, name string) *blueprint.View {
	if v := View(s, name); v != nil && v.ScreenshotHash != "" {
		return v
	}
	return nil
}

func checkID(s *blueprint.Screen) error {
	if !filepath.IsLocal(s.ID) || filepath.Base(s.ID) != s.ID {
		return fmt.Errorf("the screen id %q is no file name", s.ID)
	}
	return nil
}

// Write brings the folder of s up to date, and leaves alone the files that are.
func Write(outDir string, s *blueprint.Screen, notice string) error {
	if err := checkID(s); err != nil {
		return err
	}
	dir := filepath.Join(outDir, Folder, s.ID)
	layout, err := jsonfile.Marshal(Document{jsonfile.SchemaVersion, notice, *s})
	if err != nil {
		return err
	}
	var desktop []byte
	for _, name := range []string{snapshot.Desktop, snapshot.Mobile, snapshot.Dark} {
		var picture []byte
		if v := Shot(s, name); v != nil {
			if picture, err = snapshot.Open(outDir).Body(v.ScreenshotHash); err != nil {
				return fmt.Errorf("the %s screenshot of %s: %w", name, s.ID, err)
			}
		}
		if name == snapshot.Desktop {
			desktop = picture
		}
		if err := Update(filepath.Join(dir, name+".png"), picture); err != nil {
			return err
		}
	}
	// The overlay names the screenshot's hash and holds every mark. While it stands,
	// so does the annotated picture, which is by far the slowest file to make.
	overlay := overlay(s, desktop, notice)
	if _, err := os.Stat(filepath.Join(dir, AnnotatedFile)); err != nil || !holds(filepath.Join(dir, OverlayFile), overlay) {
		annotated, err := annotate(s, desktop)
		if err != nil {
			return fmt.Errorf("the desktop screenshot of %s: %w", s.ID, err)
		}
		if err := Update(filepath.Join(dir, AnnotatedFile), annotated); err != nil {
			return err
		}
	}
	return errors.Join(Update(filepath.Join(dir, OverlayFile), overlay), Update(filepath.Join(dir, LayoutFile), layout))
}

// Prune removes our files of the screens that are no more.
func Prune(outDir string, screens []blueprint.Screen) error {
	current := map[string]bool{}
	for _, s := range screens {
		current[s.ID] = true
	}
	entries, _ := os.ReadDir(filepath.Join(outDir, Folder)) // without the folder there is nothing to remove
	for _, entry := range entries {
		dir := filepath.Join(outDir, Folder, entry.Name())
		if current[entry.Name()] || jsonfile.Read(filepath.Join(dir, LayoutFile), "screen-layout", &Document{}) != nil {
			continue
		}
		for _, name := range []string{"desktop.png", "mobile.png", "dark.png", AnnotatedFile, OverlayFile, pagetree.File, pagetree.OutlineFile, LayoutFile} {
			if err := Update(filepath.Join(dir, name), nil); err != nil {
				return err
			}
		}
		_ = os.Remove(dir) // it stays if someone put a file there
	}
	return nil
}

// Update makes the file at path hold data, or removes it for nil.
func Update(path string, data []byte) error {
	if data == nil {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if holds(path, data) {
		return nil
	}
	return textfile.Write(path, data)
}

func holds(path string, data []byte) bool {
	old, err := robustio.ReadFile(path)
	return err == nil && bytes.Equal(old, data)
}
