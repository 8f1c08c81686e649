package infer

import (
	"regexp"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

var indexFile = regexp.MustCompile(`(?i)/(index|default)(\.\w+)+$`)

// findTwins maps each page that is an earlier one under a second address to that one's URL:
// a folder and its index file, which came with the same bytes.
func findTwins(store *snapshot.Store, pages []*observe.Page) map[string]string {
	body := func(p *observe.Page) string {
		if r, err := store.Response(p.SnapshotID); err == nil {
			return r.Body
		}
		return p.URL // unlike any other
	}
	twins, firsts := map[string]string{}, map[string]*observe.Page{}
	for _, p := range pages {
		folder := indexFile.ReplaceAllString(p.URL, "/")
		if first := firsts[folder]; first == nil {
			firsts[folder] = p
		} else if p.Screen == nil && body(p) == body(first) {
			twins[p.URL] = first.URL
		}
	}
	return twins
}
