package har

import (
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Page is a fetched page. The format makes the list optional, but Firefox needs it.
type Page struct {
	Started string `json:"startedDateTime"`
	ID      string `json:"id"`
	Title   string `json:"title"`
	// Timings are -1, unknown: behind the gate they would measure our own pauses.
	Timings struct {
		OnContentLoad int `json:"onContentLoad"`
		OnLoad        int `json:"onLoad"`
	} `json:"pageTimings"`
}

// pages tells which page a request belongs to.
type pages struct {
	all []Page
	// starts holds the place in the ledger of each page's own request.
	starts []int
	// askers gives the id of the first page whose render asked for a URL.
	askers map[string]string
}

func newPages(lines []ledger.Line, store *snapshot.Store, mask func(string) string) *pages {
	p := &pages{all: []Page{}, askers: map[string]string{}}
	for i, line := range lines {
		if line.Event != ledger.Request || !line.Page {
			continue
		}
		page := Page{Started: timestamp(line.At), ID: fmt.Sprint("page_", len(p.all)+1), Title: mask(line.URL)}
		page.Timings.OnContentLoad, page.Timings.OnLoad = -1, -1
		p.all, p.starts = append(p.all, page), append(p.starts, i)
		if render, err := store.LatestRender(line.URL); err == nil && render != nil { // many pages are not rendered
			for _, attempt := range render.Requests {
				if p.askers[attempt.URL] == "" {
					p.askers[attempt.URL] = page.ID
				}
			}
		}
	}
	return p
}

// of is the id of the page that asked for the line at a place, or else of the last page before it.
// The crawl runs ahead of the browser, so order alone does not tell.
func (p *pages) of(place int, line ledger.Line) string {
	next, isPage := slices.BinarySearch(p.starts, place)
	switch {
	case isPage:
		return p.all[next].ID
	case p.askers[line.URL] != "":
		return p.askers[line.URL]
	case len(p.all) == 0:
		return ""
	}
	return p.all[max(next-1, 0)].ID
}
