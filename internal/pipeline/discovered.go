package pipeline

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/crawl"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Discovered is the file that fetch-snapshot --discover-urls writes.
type Discovered struct {
	SchemaVersion string   `json:"schema_version"`
	URLs          []string `json:"urls"`
}

// Scoped sorts discovered URLs, each into one list.
type Scoped struct {
	// InScope are those that are still to be fetched.
	InScope   []string         `json:"in_scope"`
	Extracted []string         `json:"extracted"`
	Excluded  []coverage.Entry `json:"excluded"`
}

func discoveredIn(m *coverage.Manifest) Discovered {
	d := Discovered{SchemaVersion: jsonfile.SchemaVersion}
	for _, p := range m.Extracted {
		d.URLs = append(d.URLs, p.URL)
	}
	for _, entry := range slices.Concat(m.Pending, m.Excluded) {
		d.URLs = append(d.URLs, entry.URL)
	}
	return d
}

func readDiscovered(path string, site *url.URL) ([]*url.URL, error) {
	if path == "" {
		return nil, nil
	}
	hint := func(err error) error {
		return command.Hint(err, "give --discovered-urls the file that fetch-snapshot --discover-urls wrote")
	}
	text, err := textfile.Read(path, jsonfile.MaxBytes)
	if err != nil {
		return nil, hint(err)
	}
	var d Discovered
	if err := jsonfile.Decode(bytes.TrimSpace(text), "discovered-urls", &d); err != nil {
		return nil, hint(fmt.Errorf("%s: %w", path, err))
	}
	urls := make([]*url.URL, len(d.URLs))
	for i, ref := range d.URLs {
		if urls[i], err = weburl.Resolve(site, ref); err != nil {
			return nil, hint(fmt.Errorf("%s: %q: %w", path, ref, err))
		}
	}
	return urls, nil
}

// scope keeps what the manifest has settled, and judges the rest.
func scope(e *authz.Evidence, discovered []*url.URL, m coverage.Manifest) *Scoped {
	s, seen := &Scoped{Excluded: m.Excluded}, map[string]bool{}
	for _, p := range m.Extracted {
		s.Extracted, seen[p.URL] = append(s.Extracted, p.URL), true
	}
	for _, entry := range m.Excluded {
		seen[entry.URL] = true
	}
	sources := map[string]crawl.Source{}
	for _, entry := range m.Pending {
		if u, err := weburl.Absolute(entry.URL); err == nil {
			discovered, sources[entry.URL] = append(discovered, u), crawl.Listed
		}
	}
	var judge crawl.Scope
	for _, u := range discovered {
		if u = weburl.Page(u); seen[u.String()] {
			continue
		}
		seen[u.String()] = true
		if entry := judge.Exclusion(e, u, sources[u.String()]); entry != nil {
			s.Excluded = append(s.Excluded, *entry)
		} else {
			s.InScope = append(s.InScope, u.String())
		}
	}
	return s
}
