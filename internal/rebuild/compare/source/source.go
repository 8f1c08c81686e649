// Package source reads a blueprint's folder for a comparison.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Source is a blueprint's folder, which a comparison only reads.
type Source struct {
	blueprint.Blueprint
	Dir      string
	Store    *snapshot.Store
	Manifest coverage.Manifest
}

// IsBlueprint reports whether a path is, or lies in, a folder that extract-blueprint wrote or began to write.
func IsBlueprint(path string) bool {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(path, name))
		return err == nil
	}
	return filepath.Base(path) == blueprint.File || has(blueprint.File) || has(blueprint.ExtractionFile) || has(coverage.File)
}

// Open reads the blueprint in a folder. path may also name its blueprint.json.
func Open(path string) (*Source, error) {
	dir := path
	if filepath.Base(path) == blueprint.File {
		dir = filepath.Dir(path)
	}
	s := &Source{Dir: dir, Store: snapshot.Open(dir)}
	var err error
	if info, statErr := os.Stat(dir); statErr != nil || !info.IsDir() {
		err = errors.New("there is no such folder")
	} else if err = jsonfile.Read(filepath.Join(dir, blueprint.File), "", &s.Blueprint); errors.Is(err, fs.ErrNotExist) {
		err = errors.New("it has no " + blueprint.File)
	} else if err == nil && (s.DraftHash == "" || s.Site.Origin == "") {
		err = errors.New("its " + blueprint.File + " is another program's")
	} else if err == nil {
		err = jsonfile.Read(filepath.Join(dir, coverage.File), "", &s.Manifest)
	}
	if err != nil {
		return nil, command.Hint(fmt.Errorf("%s is no blueprint: %w", path, err), "give a folder that extract-blueprint wrote, such as blueprints/example.com")
	}
	return s, nil
}

// Screen is a screen with what the browser saw of it.
type Screen struct {
	*blueprint.Screen
	// Render is nil for a screen that has no screenshot.
	Render *snapshot.Render
}

// Rendered lists the screens with their renders.
func (s *Source) Rendered() ([]Screen, error) {
	renders := map[string]string{}
	for _, page := range s.Manifest.Extracted {
		renders[page.ScreenID] = page.RenderID
	}
	screens := make([]Screen, len(s.Screens))
	for i := range s.Screens {
		screens[i].Screen = &s.Screens[i]
		id := renders[s.Screens[i].ID]
		if id == "" {
			continue
		}
		render, err := s.Store.Render(id)
		if err != nil {
			return nil, s.Damaged(err)
		}
		if desktop := render.View(snapshot.Desktop); desktop != nil && desktop.Screenshot != "" {
			screens[i].Render = render
		}
	}
	return screens, nil
}

// Damaged explains an error in reading the snapshots.
func (s *Source) Damaged(err error) error {
	return command.Hint(fmt.Errorf("%s is not whole: %w", s.Dir, err), "copy the folder with its snapshots, or run extract-blueprint --refresh")
}

// Primary is the primary colour of a view's theme, or the zero Color.
func (s *Source) Primary(view string) observe.Color {
	for _, c := range s.DesignTokens.Palette {
		if c.Role == "primary" && (c.Theme == blueprint.Dark) == (view == snapshot.Dark) {
			return observe.FromHex(c.CanonicalHex8)
		}
	}
	return observe.Color{}
}

// Place is an address without the site's origin, so that a staging server compares with the live one.
func (s *Source) Place(address string) string {
	u, err := weburl.Absolute(address)
	if err != nil {
		return address
	}
	if site, err := weburl.Absolute(s.Site.Origin); err == nil && weburl.SameSite(site, u) {
		return u.String()[len(weburl.Origin(u)):]
	}
	return address
}
