package render

import (
	"maps"
	"slices"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// sheetShelf remembers the style sheets that are stored, so that a site's rules are read once and not for each page.
type sheetShelf struct {
	// mu is held while a view reads its sheets, so that the next finds them here.
	mu     sync.Mutex
	hashes map[string]string // by the key that js/tree/rules.js gives
}

// writtenSheet is Tree.WrittenSheet of js/tree/types.d.ts.
type writtenSheet struct {
	URL  string `json:"url"`
	Key  string `json:"key"`
	Text string `json:"text"`
}

// storeSheets stores the page's rules. It comes after the presses, since a script may add rules for what it opens.
func (l *load) storeSheets() ([]snapshot.SheetRef, error) {
	l.sheets.mu.Lock()
	defer l.sheets.mu.Unlock()
	known, tab := l.sheets.hashes, l.tab
	refs := []snapshot.SheetRef{}
	sheets, err := browser.Eval[[]writtenSheet](tab, treeScript("written"), slices.AppendSeq([]string{}, maps.Keys(known)))
	if err != nil {
		tab.FallShort(snapshot.SheetUnread, "the %s view's rules could not be read: %v", l.plan.name, err)
	}
	for _, sheet := range sheets {
		hash := known[sheet.Key]
		if sheet.Text != "" {
			if hash, err = l.put([]byte(sheet.Text)); err != nil {
				return nil, err
			}
		}
		if sheet.Key != "" {
			known[sheet.Key] = hash
		}
		refs = append(refs, snapshot.SheetRef{URL: sheet.URL, Hash: hash})
	}
	return refs, nil
}
