package recon

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

// folder is the output folder. Test agents keep their own files there, so only ours are ever replaced.
type folder struct {
	dir string
	// staging holds the screenshots until the map that names them is ready.
	staging string
	lock    *flock.Flock
}

func openFolder(dir string) (*folder, error) {
	f := &folder{dir: dir, staging: filepath.Join(dir, ".recon-staging"), lock: flock.New(filepath.Join(dir, ".recon.lock"))}
	if _, err := os.Stat(filepath.Join(dir, "extraction.json")); err == nil {
		return nil, command.Hint(fmt.Errorf("%s holds a blueprint, whose ledger and budget must stay its own", dir), "choose another --out-dir")
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, command.Hint(err, "choose another --out-dir")
	}
	locked, err := f.lock.TryLock()
	if !locked {
		return nil, command.Hint(cmp.Or(err, fmt.Errorf("another site-recon is writing to %s", dir)), "wait for it, or choose another --out-dir")
	}
	return f, nil
}

func (f *folder) close() {
	_ = os.RemoveAll(f.staging)
	_ = f.lock.Unlock()
}

func (f *folder) stage(pageID string, png []byte) (string, error) {
	name := "recon-" + strings.ReplaceAll(pageID, "-", "") + ".png"
	return path.Join(appmap.ScreenshotDir, name), textfile.Write(filepath.Join(f.staging, name), png)
}

var screenshotName = regexp.MustCompile(`^recon-P\d+\.png$`)

func (f *folder) publish(m *appmap.Map) error {
	shots := filepath.Join(f.dir, appmap.ScreenshotDir)
	if err := os.MkdirAll(shots, 0o755); err != nil {
		return err
	}
	var names []string
	for _, p := range m.Pages {
		if p.Screenshot != "" {
			name := path.Base(p.Screenshot)
			names = append(names, name)
			if err := robustio.Rename(filepath.Join(f.staging, name), filepath.Join(shots, name)); err != nil {
				return err
			}
		}
	}
	if err := cmp.Or(jsonfile.Write(filepath.Join(f.dir, appmap.JSONFile), m), textfile.Write(filepath.Join(f.dir, appmap.MarkdownFile), m.Markdown())); err != nil {
		return err
	}
	entries, err := os.ReadDir(shots)
	for _, e := range entries {
		if screenshotName.MatchString(e.Name()) && !slices.Contains(names, e.Name()) {
			err = cmp.Or(err, os.Remove(filepath.Join(shots, e.Name())))
		}
	}
	return err
}
