package fold

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// A list of news has items that lead to a PDF, to another site, or to a page of another design.
// Each becomes an entry that has no page, so that the whole list can come from the collection.

// adoptLinks does so for the list that has most of a collection's entries.
func (f *folder) adoptLinks(c *view.Collection) {
	var best listing
	for _, l := range f.listings(c) {
		if l.known() > best.known() || (l.known() == best.known() && len(l.entries) < len(best.entries)) {
			best = l
		}
	}
	if best.known() < 2 || best.known()*2 < len(best.entries) || !best.showsArticles() {
		return
	}
	var links []*view.Entry
	for i, entry := range best.entries {
		if entry != nil {
			continue
		}
		link := best.linkEntry(best.each.Value.Records[i])
		if link == nil || slices.ContainsFunc(links, func(e *view.Entry) bool { return e.Source.Path == link.Source.Path }) {
			return
		}
		links = append(links, link)
	}
	c.Entries = append(c.Entries, links...)
}

// known counts the items that lead to an entry.
func (l listing) known() int { return len(present(l.entries)) }

// showsArticles tells a list of dated or pictured items from a menu.
func (l listing) showsArticles() bool {
	return !slices.ContainsFunc(l.each.Item.Fields, holdsMarkup) && (lists(l.each, "date") || lists(l.each, "image"))
}

// linkEntry makes the entry for an item, or gives nil if the item lacks what every entry must have.
func (l listing) linkEntry(item view.Record) *view.Entry {
	address := item[l.link].Text
	if address == "" || address == "/" || strings.HasPrefix(address, "#") {
		return nil
	}
	record := view.Record{l.Path: view.Str(address)}
	for _, field := range l.Shape.Fields {
		if field.Optional || field.Type == view.Body || field == l.Path {
			continue
		}
		shown := slices.IndexFunc(l.each.Item.Fields, func(s *view.Field) bool {
			return item[s].Type == field.Type && (s.Name == field.Name || (field.Name == "title" && !lists(l.each, "title") && l.isTitle(s, field)))
		})
		if shown < 0 {
			return nil
		}
		record[field] = item[l.each.Item.Fields[shown]]
	}
	return &view.Entry{Source: &dom.Page{Path: address}, Record: record, IsLink: true}
}
