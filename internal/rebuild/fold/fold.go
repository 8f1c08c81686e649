// Package fold finds the structure of a site's pages: collections, layouts, lists, components that
// repeat, and sections. Every step is proven by expanding its result into what it was made from.
package fold

import (
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// Options say what names may be made of.
type Options struct {
	// OnlyCommon keeps words that may be someone's data out of names.
	OnlyCommon bool
	// Reserved are names that components cannot have.
	Reserved []string
	// IsNamed reports whether a class has a rule of its own, and is no utility.
	IsNamed func(class string) bool
}

type folder struct {
	Options
	*view.Project
	serial int
	names  *naming.Scope
	// listed gives each subtree with its lists folded, and templates the lists' templates by their text.
	listed    map[view.Key]*view.Node
	templates map[string]*view.Node
	// entryPaths are the addresses of the collections' entries.
	entryPaths map[string]bool
	// forLists are the fields that entries have only because a list shows them.
	forLists map[*view.Field]bool
}

// Fold returns the project that shows a site's pages.
func Fold(site *dom.Site, opts Options) (*view.Project, error) {
	f := &folder{
		Options: opts, Project: &view.Project{}, names: naming.NewScope(naming.Pascal, opts.Reserved...),
		listed: map[view.Key]*view.Node{}, templates: map[string]*view.Node{}, entryPaths: map[string]bool{}, forLists: map[*view.Field]bool{},
	}
	flat := map[*dom.Page][]*view.Node{}
	for _, source := range site.Pages {
		f.entryPaths[source.Path] = source.Collection != ""
		flat[source] = view.Build(source.Body())
		f.Pages = append(f.Pages, &view.Page{Source: source, Name: source.Name, Head: headOf(source), Body: flat[source]})
	}
	f.foldCollections()
	f.foldLayouts()
	for _, body := range f.bodies() {
		*body = f.foldLists(*body)
	}
	f.foldRepeats()
	f.foldSections()
	f.foldFrame()
	f.foldWrappers()
	for _, page := range f.Pages {
		if err := prove(page, flat); err != nil {
			return nil, err
		}
	}
	f.deriveLists()
	f.placeComponents()
	return f.Project, nil
}

// bodies are all the templates.
func (f *folder) bodies() (bodies []*[]*view.Node) {
	for _, layout := range f.Layouts {
		bodies = append(bodies, &layout.Body)
	}
	for _, page := range f.Pages {
		bodies = append(bodies, &page.Body)
	}
	for _, component := range f.Components {
		bodies = append(bodies, &component.Body)
	}
	return bodies
}

func (f *folder) next() int {
	f.serial++
	return f.serial
}

// prove expands a page, or each entry of a collection, and compares it with the elements that it was made from.
func prove(page *view.Page, flat map[*dom.Page][]*view.Node) error {
	entries := []*view.Entry{{Source: page.Source}}
	if page.Collection != nil {
		entries = page.Collection.Entries
	}
	whole := page.Body
	if page.Layout != nil {
		whole = view.Around(page.Layout.Body, page.Body)
	}
	for _, entry := range entries {
		if !view.ShowSame(view.Expand(whole, entry.Record), flat[entry.Source]) {
			return fmt.Errorf("the components of %s do not add up to the page; this is a fault of the generator", entry.Source.Path)
		}
	}
	return nil
}

// placeComponents puts a component that one page alone uses into that page's folder.
func (f *folder) placeComponents() {
	users := map[*view.Component][]string{}
	var visit func(nodes []*view.Node, user string)
	visit = func(nodes []*view.Node, user string) {
		for n := range view.All(nodes...) {
			if c := n.Component; c != nil && !slices.Contains(users[c], user) {
				users[c] = append(users[c], user)
				visit(c.Body, user)
			}
		}
	}
	for _, layout := range f.Layouts {
		visit(layout.Body, "")
	}
	for _, page := range f.Pages {
		visit(page.Body, page.Name)
	}
	for _, c := range f.Components {
		if len(users[c]) == 1 && len(f.Pages) > 1 {
			c.Folder = users[c][0]
		}
	}
}
