package view

import "github.com/extract-system-blueprint/esb/internal/rebuild/dom"

// Project is all that a printer needs to write the pages.
type Project struct {
	// Head is the meta and link elements that every page has.
	Head       []*Node
	Pages      []*Page
	Layouts    []*Layout
	Components []*Component
}

// Layout is the shell that pages share. Its body holds an Outlet.
type Layout struct {
	Name string
	Body []*Node
}

// Page is one route, or the template of a collection's entries.
type Page struct {
	// Source gives its path, its head, and its html and body elements.
	Source *dom.Page
	Name   string
	Layout *Layout
	// Head is a Widget whose attributes are the title, the description and so on.
	Head       *Node
	Body       []*Node
	Collection *Collection
}

// Collection is the entries of one template.
type Collection struct {
	Name    string
	Shape   *Shape
	Entries []*Entry
	// Listed are the fields that lists of the entries show.
	Listed []*Field
	// Path gives an entry's address, and Date and Order the order of the lists.
	Path, Date, Order *Field
}

// Entry is one file of a collection.
type Entry struct {
	Source *dom.Page
	Record Record
	// IsLink is true for one that stands only in lists, and leads elsewhere. Its Source has only that address.
	IsLink bool
}

// Pages are the entries that have a page.
func (c *Collection) Pages() []*Entry {
	return dom.Without(c.Entries, func(e *Entry) bool { return e.IsLink })
}
