// Package compare holds a blueprint against a rebuild of its site, or against a later blueprint.
package compare

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// Source is a blueprint's folder, which a comparison only reads.
type Source struct {
	blueprint.Blueprint
	dir      string
	store    *snapshot.Store
	manifest coverage.Manifest
}

// Open reads the blueprint in a folder. path may also name its blueprint.json.
func Open(path string) (*Source, error) {
	dir := path
	if filepath.Base(path) == blueprint.File {
		dir = filepath.Dir(path)
	}
	s := &Source{dir: dir, store: snapshot.Open(dir)}
	var err error
	if info, statErr := os.Stat(dir); statErr != nil || !info.IsDir() {
		err = errors.New("there is no such folder")
	} else if err = jsonfile.Read(filepath.Join(dir, blueprint.File), "", &s.Blueprint); errors.Is(err, fs.ErrNotExist) {
		err = errors.New("it has no " + blueprint.File)
	} else if err == nil && (s.DraftHash == "" || s.Site.Origin == "") {
		err = errors.New("its " + blueprint.File + " is another program's")
	} else if err == nil {
		err = jsonfile.Read(filepath.Join(dir, coverage.File), "", &s.manifest)
	}
	if err != nil {
		return nil, command.Hint(fmt.Errorf("%s is no blueprint: %w", path, err), "give a folder that extract-blueprint wrote, such as blueprints/example.com")
	}
	return s, nil
}

// screen is a screen with what the browser saw of it.
type screen struct {
	*blueprint.Screen
	// render is nil for a screen that has no screenshot.
	render *snapshot.Render
}

func (s *Source) screens() ([]screen, error) {
	renders := map[string]string{}
	for _, page := range s.manifest.Extracted {
		renders[page.ScreenID] = page.RenderID
	}
	screens := make([]screen, len(s.Screens))
	for i := range s.Screens {
		screens[i].Screen = &s.Screens[i]
		id := renders[s.Screens[i].ID]
		if id == "" {
			continue
		}
		render, err := s.store.Render(id)
		if err != nil {
			return nil, s.damaged(err)
		}
		if desktop := render.View(snapshot.Desktop); desktop != nil && desktop.Screenshot != "" {
			screens[i].render = render
		}
	}
	return screens, nil
}

func (s *Source) damaged(err error) error {
	return command.Hint(fmt.Errorf("%s is not whole: %w", s.dir, err), "copy the folder with its snapshots, or run extract-blueprint --refresh")
}

// primary is the primary colour of a view's theme, or the zero Color.
func (s *Source) primary(view string) observe.Color {
	for _, c := range s.DesignTokens.Palette {
		if c.Role == "primary" && (c.Theme == blueprint.Dark) == (view == snapshot.Dark) {
			return observe.FromHex(c.CanonicalHex8)
		}
	}
	return observe.Color{}
}

// Measure compares two stored views of any width. Each must have a screenshot.
func Measure(originals *snapshot.Store, original *snapshot.View, rebuilds *snapshot.Store, rebuild *snapshot.View) (looks.Measures, error) {
	a, b, err := loadBoth(originals, original, rebuilds, rebuild)
	if err != nil {
		return looks.Measures{}, err
	}
	return looks.Compare(a, b, looks.Options{}).Measures, nil
}

func loadBoth(storeA *snapshot.Store, viewA *snapshot.View, storeB *snapshot.Store, viewB *snapshot.View) (a, b *looks.Shot, err error) {
	var errB error
	done := make(chan struct{})
	go func() {
		defer close(done)
		b, errB = looks.Load(storeB, viewB)
	}()
	a, err = looks.Load(storeA, viewA)
	<-done
	return a, b, errors.Join(err, errB)
}
