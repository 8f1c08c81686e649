package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

const siteFile = "site.json"

// Site is site.json, which marks an output folder as one site's.
type Site struct {
	SchemaVersion string `json:"schema_version"`
	// URL, CrawlMode and Assets are the latest run's, for --resume to carry on with.
	URL       string       `json:"url"`
	CrawlMode authz.Mode   `json:"crawl_mode" jsonschema:"enum=single,enum=full_site"`
	Assets    authz.Assets `json:"assets" jsonschema:"enum=needed,enum=same-origin"`
	// Entries are the URLs that the user has named, oldest first.
	Entries []string `json:"entries"`
	// Account is set for a logged-in capture: a digest of the user's name, or "storage-state".
	Account string `json:"account,omitzero"`
	// Demo marks the folder of the embedded demo app.
	Demo bool `json:"demo,omitzero"`
}

// DefaultOutDir is blueprints/HOST.
func DefaultOutDir(target *url.URL) string {
	return filepath.Join("blueprints", strings.NewReplacer(":", "_", "[", "", "]", "").Replace(target.Host))
}

// readSite returns nil for a folder that is no site's yet.
func readSite(dir string) (*Site, error) {
	site := &Site{}
	err := jsonfile.Read(filepath.Join(dir, siteFile), "site", site)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		if site := recoverSite(dir); site != nil {
			return site, nil
		}
		return nil, command.Hint(fmt.Errorf("%s is not an output folder of ours: %w", dir, err), "choose another --out-dir")
	}
	return site, nil
}

// folder is an output folder that this process has a right to.
type folder struct {
	dir   string
	store *snapshot.Store
	lock  *flock.Flock
}

// A folder that is no site's yet may hold what authz-classify, a kill or a file manager left.
var unclaimed = regexp.MustCompile(`^((site|authz|budget)\.json\d*|request-ledger\.jsonl|.*\.jsonl\.lock|\.(state|run)\.lock|run-ended|\.DS_Store|Thumbs\.db|desktop\.ini|\.git(keep|ignore\d*))$`)

// claim takes dir for the site of e, or refuses it untouched. A whole run needs
// the folder alone. The single steps share it, with each other and with the
// files of the script that chains them.
func claim(dir string, e *authz.Evidence, alone bool) (*folder, error) {
	if err := checkOwner(dir, e, alone); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, command.Hint(err, "choose an --out-dir that you may write to")
	}
	f := &folder{dir: dir, store: snapshot.Open(dir).Current(), lock: flock.New(filepath.Join(dir, ".run.lock"))}
	try := f.lock.TryRLock
	if alone {
		try = f.lock.TryLock
	}
	if locked, err := try(); err != nil {
		return nil, err
	} else if !locked {
		return nil, command.Hint(fmt.Errorf("another process is working in %s", dir), "wait for it to end, or choose another --out-dir")
	}
	return f, nil
}

func checkOwner(dir string, e *authz.Evidence, strict bool) error {
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return command.Hint(err, "give --out-dir a folder")
	}
	site, err := readSite(dir)
	if err != nil {
		return err
	}
	if site == nil {
		for _, file := range files {
			if name := file.Name(); strict && !unclaimed.MatchString(name) || name == "index.html" {
				return command.Hint(fmt.Errorf("%s holds other files, such as %s", dir, name), "choose a new or empty --out-dir")
			}
		}
		return nil
	}
	target, err := weburl.Absolute(e.Origin)
	if err != nil {
		return err
	}
	for _, known := range append(site.Entries, site.URL) {
		if u, err := weburl.Absolute(known); err == nil && (weburl.SameSite(u, target) || e.InScope(weburl.Origin(u))) {
			return nil
		}
	}
	return command.Hint(fmt.Errorf("%s holds another site, %s", dir, site.URL), "choose another --out-dir")
}

// keepPrivate comes before anything is stored that took a login, or a token in the URL.
func (f *folder) keepPrivate() error {
	if err := textfile.KeepPrivate(f.dir); err != nil {
		return command.Hint(fmt.Errorf("%s cannot be closed to other users: %w", f.dir, err), "choose an --out-dir that is your own")
	}
	return nil
}

func (f *folder) release() { _ = f.lock.Unlock() }

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// update applies change to site.json and returns its entries.
func (f *folder) update(change func(*Site)) (entries []*url.URL, err error) {
	err = authz.Locked(f.path(siteFile), func() error {
		site, err := readSite(f.dir)
		if err != nil {
			return err
		} else if site == nil {
			site = &Site{SchemaVersion: jsonfile.SchemaVersion}
		}
		change(site)
		for _, entry := range site.Entries {
			u, err := weburl.Absolute(entry)
			if err != nil {
				return fmt.Errorf("%s: entry %q: %w", f.path(siteFile), entry, err)
			}
			entries = append(entries, u)
		}
		return jsonfile.Write(f.path(siteFile), site)
	})
	return entries, err
}

// enter records a run on target, and reports whether target is new to the folder.
func (f *folder) enter(target *url.URL, e *authz.Evidence, demo bool) (entries []*url.URL, added bool, err error) {
	entries, err = f.update(func(s *Site) {
		s.URL, s.CrawlMode, s.Assets, s.Demo = target.String(), e.CrawlProfile.Mode, e.Assets, demo
		if added = !slices.Contains(s.Entries, s.URL); added {
			s.Entries = append(s.Entries, s.URL)
		}
	})
	return entries, added, err
}

// withdraw forgets an entry that gave no page, so that a mistyped URL does not
// haunt every later run.
func (f *folder) withdraw(target *url.URL) error {
	_, err := f.update(func(s *Site) {
		s.Entries = slices.DeleteFunc(s.Entries, func(entry string) bool { return entry == target.String() })
		if len(s.Entries) > 0 {
			s.URL = s.Entries[len(s.Entries)-1]
		}
	})
	return err
}
