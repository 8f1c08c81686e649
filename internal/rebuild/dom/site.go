package dom

import (
	"net/url"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// Site is all the captured pages, beginning with the entry.
type Site struct{ Pages []*Page }

// Page is one document.
type Page struct {
	// URL is the original's address, and Path the project's.
	URL   *url.URL
	Path  string
	Title string
	Head  []pagetree.HeadTag
	// HTML is the hash of what the server sent.
	HTML string
	// Root is the html element.
	Root *Node
	// Tree and Render are the page's own or, if it is Grafted, those of the page that it is most like.
	Tree    *pagetree.Tree
	Render  *snapshot.Render
	Grafted bool
	// Name is the page's in a few English words, and Collection that of the collection which it is an entry of.
	Name, Collection string
	// GainedMenu is true where its header or footer lacked an item of the other pages', and now has it.
	GainedMenu bool
	// IsItem is true for an entry that is mostly fields, as a product is, and not running text.
	IsItem bool
}

// Body is the body element.
func (p *Page) Body() *Node { return p.Root.Children[0] }

// Clone copies the documents, for a pass to work on.
func (s *Site) Clone() *Site {
	// Each page is let go as it is copied, so a caller that drops the site never holds it twice.
	copied := &Site{Pages: slices.Clone(s.Pages)}
	for i, p := range copied.Pages {
		page := *p
		page.Root, page.Head = p.Root.Clone(), slices.Clone(p.Head)
		copied.Pages[i] = &page
	}
	return copied
}

// Index finds the page's nodes by their IDs in its tree.
func (p *Page) Index() map[int]*Node {
	index := map[int]*Node{}
	for n := range p.Root.All() {
		if n.Seen != nil && index[n.Seen.ID] == nil {
			index[n.Seen.ID] = n
		}
	}
	return index
}
