package browser

import (
	"maps"
	"slices"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// sheetShelf remembers the style sheets that are stored, so that a site's rules are read once and not for each page.
type sheetShelf struct {
	mu     sync.Mutex
	store  *snapshot.Store
	hashes map[string]string // by the key that js/tree/rules.js gives
}

// writtenSheet is Tree.WrittenSheet of js/tree/types.d.ts.
type writtenSheet struct {
	URL  string `json:"url"`
	Key  string `json:"key"`
	Text string `json:"text"`
}

// storeSheets stores the page's rules. It comes after the presses, since a script may add rules for what it opens.
func (c *capture) storeSheets(tab *Tab) ([]snapshot.SheetRef, error) {
	shelf := &c.browser.sheets
	shelf.mu.Lock()
	defer shelf.mu.Unlock()
	if shelf.store != c.store {
		shelf.store, shelf.hashes = c.store, map[string]string{}
	}
	refs := []snapshot.SheetRef{}
	sheets, err := Eval[[]writtenSheet](tab, treeScript("written"), slices.AppendSeq([]string{}, maps.Keys(shelf.hashes)))
	if err != nil {
		tab.fallShort(snapshot.SheetUnread, "the %s view's rules could not be read: %v", tab.opts.view, err)
	}
	for _, sheet := range sheets {
		hash := shelf.hashes[sheet.Key]
		if sheet.Text != "" {
			if hash, err = c.put([]byte(sheet.Text)); err != nil {
				return nil, err
			}
		}
		if sheet.Key != "" {
			shelf.hashes[sheet.Key] = hash
		}
		refs = append(refs, snapshot.SheetRef{URL: sheet.URL, Hash: hash})
	}
	return refs, nil
}
