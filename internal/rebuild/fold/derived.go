package fold

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// listing is a list whose items link to entries of one collection.
type listing struct {
	*view.Collection
	each    *view.Node
	link    *view.Field
	entries []*view.Entry
}

// deriveLists makes the lists of a collection's entries come from the collection, so that a new entry appears in them.
func (f *folder) deriveLists() {
	for _, page := range f.Pages {
		c := page.Collection
		if c == nil {
			continue
		}
		f.adoptLinks(c)
		all := dom.Without(f.listings(c), func(l listing) bool { return l.known() < len(l.entries) })
		slices.SortStableFunc(all, func(a, b listing) int { return cmp.Compare(len(b.entries), len(a.entries)) })
		f.order(c, all)
		derived := map[view.Key]*view.Node{}
		for _, l := range all {
			if each := f.derive(l, all); each != nil {
				derived[l.each.Key()] = each
			}
		}
		for _, body := range f.bodies() {
			*body = view.Map(*body, func(n *view.Node) *view.Node { return cmp.Or(derived[n.Key()], n) })
		}
		f.derivePicks(c, all)
	}
}

// listings are the lists that lead to some of a collection's entries. One that is given to a component has no template.
func (f *folder) listings(c *view.Collection) (all []listing) {
	for _, body := range f.bodies() {
		for n := range view.All(*body...) {
			all = append(all, partListingOf(c, n))
			if n.Component == nil {
				continue
			}
			for _, prop := range n.Component.Props.Fields {
				all = append(all, partListingOf(c, passedList(n, prop)))
			}
		}
	}
	return slices.DeleteFunc(all, func(l listing) bool { return l.known() == 0 })
}

// passedList is what a call gives for a prop, as a list with no template.
func passedList(call *view.Node, prop *view.Field) *view.Node {
	return &view.Node{Kind: view.Each, Item: prop.Item, Value: call.Argument(prop), Source: call.Source}
}

// partListingOf reads a list by the field that leads to most entries. An item that leads to none, or to one again, has nil.
func partListingOf(c *view.Collection, n *view.Node) (best listing) {
	if n.Kind != view.Each || n.Value.Type != view.List || n.Item == nil {
		return best
	}
	for _, field := range n.Item.Fields {
		l := listing{Collection: c, each: n, link: field, entries: make([]*view.Entry, len(n.Value.Records))}
		for i, record := range n.Value.Records {
			if at := slices.IndexFunc(c.Entries, func(e *view.Entry) bool { return e.Source.Path == record[field].Text }); at >= 0 && !slices.Contains(l.entries, c.Entries[at]) {
				l.entries[i] = c.Entries[at]
			}
		}
		if l.known() > best.known() {
			best = l
		}
	}
	return best
}

var datePattern = regexp.MustCompile(`(\d{4})\D{1,3}(\d\d?)\D{1,3}(\d\d?)`)

// dayOf orders dates that begin with their year, as src/content/sorted.ts does. It is 0 for any other text.
func dayOf(text string) (day int) {
	for _, part := range datePattern.FindStringSubmatch(text + " 0000-0-0")[1:] {
		n, _ := strconv.Atoi(part) // the pattern has only figures
		day = day*100 + n
	}
	return day
}

// order sorts the entries as their longest list has them: by date if that explains it, and else by a number in each.
func (f *folder) order(c *view.Collection, all []listing) {
	place := map[*view.Entry]int{}
	for _, l := range all {
		for _, entry := range l.entries {
			place[entry] = cmp.Or(place[entry], len(place)+1)
		}
	}
	placeOf := func(e *view.Entry) int { return cmp.Or(place[e], len(c.Entries)+1) }
	byDate := func(a, b *view.Entry) int {
		return cmp.Compare(dayOf(b.Record[c.Date].Text), dayOf(a.Record[c.Date].Text))
	}
	slices.SortStableFunc(c.Entries, func(a, b *view.Entry) int { return cmp.Compare(placeOf(a), placeOf(b)) })
	if len(all) > 0 && !slices.IsSortedFunc(all[0].entries, byDate) {
		c.Date = nil
	}
	slices.SortStableFunc(c.Entries, byDate)
	isDecided := slices.IsSortedFunc(c.Entries, func(a, b *view.Entry) int { return cmp.Or(byDate(a, b), cmp.Compare(a.Source.Path, b.Source.Path)) })
	if isDecided || len(all) == 0 {
		return
	}
	c.Order = &view.Field{Name: "order", Owner: c.Shape, Type: view.Number, Optional: true, Serial: f.next()}
	c.Shape.Fields = append(c.Shape.Fields, c.Order)
	for i, entry := range c.Entries {
		entry.Record[c.Order] = view.Value{Type: view.Number, Text: fmt.Sprint(10 * (i + 1))}
	}
}

// derive returns the list over the collection, or nil if no rule picks its entries, or it shows what they cannot hold.
func (f *folder) derive(l listing, all []listing) *view.Node {
	if l.each.Children == nil || slices.ContainsFunc(l.each.Item.Fields, holdsMarkup) {
		return nil
	}
	entries, ok := f.rule(l, all)
	if !ok {
		entries, ok = f.latestButSome(l)
	}
	if !ok {
		return nil
	}
	record := view.Record{}
	for _, field := range l.each.Item.Fields {
		record[field] = f.sourceOf(l, field)
	}
	return &view.Node{Kind: view.Each, Item: l.Shape, Children: filledIn(l.withEntryTexts(l.each.Children), record), Value: entries, Source: l.each.Source}
}

func holdsMarkup(field *view.Field) bool { return field.Type > view.True }

// rule says which entries a list has: a run of them, or those of one period or category.
func (f *folder) rule(l listing, all []listing) (entries view.Value, ok bool) {
	from := slices.Index(l.Entries, l.entries[0])
	to := from + len(l.entries)
	isRun := to <= len(l.Entries) && slices.Equal(l.Entries[from:to], l.entries)
	entries = view.Value{Type: view.Entries, Text: l.Name}
	if page := f.pageWith(l.each); page != nil {
		if entries.Where = l.period(page.Source.Path); entries.Where != nil {
			return entries, true
		}
	}
	if !l.isLatest() {
		if entries.Where = l.category(); entries.Where != nil {
			l.nameCategory(l.list(entries.Where.Field).Field)
			return entries, true
		}
	}
	// A menu's items, and groups on one page, are the author's choice. No place in the order stands for that.
	isGroup := l.Date == nil && to < len(l.Entries) && (len(l.each.Item.Fields) <= 2 || (from > 0 && slices.ContainsFunc(all, l.isBeside)))
	if !isRun || isGroup {
		return entries, false
	}
	if from > 0 && l.Date != nil && !l.continues(l.Entries[from-1], all) {
		from = 0 // it was not kept up, and would never show a new entry
	}
	if to == len(l.Entries) { // a list that goes to the last entry takes the next one too
		to = 0
	}
	entries.From, entries.To = from, to
	return entries, true
}

// isLatest reports whether a list has the newest entries.
func (l listing) isLatest() bool {
	return l.Date != nil && slices.Equal(l.Entries[:len(l.entries)], l.entries)
}

// isBeside reports whether another list is on the same page.
func (l listing) isBeside(other listing) bool {
	return other.entries[0] != l.entries[0] && other.each.Source.Closest(dom.Tagged("body")) == l.each.Source.Closest(dom.Tagged("body"))
}

// list notes that a list shows a field.
func (l listing) list(field *view.Field) view.Value {
	if !slices.Contains(l.Listed, field) {
		l.Listed = append(l.Listed, field)
	}
	return view.RefTo(field)
}

// filledIn is a template whose fields take their values from a record, with its lists and components left as they are.
func filledIn(template sequence, record view.Record) sequence {
	return view.Map(template, func(n *view.Node) *view.Node {
		attrs := slices.Clone(n.Attrs)
		for i, a := range attrs {
			attrs[i].Value = a.Value.In(record)
		}
		return n.With(attrs, n.Children).WithValue(n.Value.In(record))
	})
}

// continues reports whether a list goes on from an entry: one that ends another list, or that its own page features.
func (l listing) continues(entry *view.Entry, all []listing) bool {
	if slices.ContainsFunc(all, func(other listing) bool { return other.entries[len(other.entries)-1] == entry }) {
		return true
	}
	page := l.each.Source.Closest(dom.Tagged("body"))
	return page == nil || page.Find(func(n *dom.Node) bool { return n.Attr("href") == entry.Source.Path }) != nil
}

// isTitle reports whether a list's field has, for most entries, words of their titles.
func (l listing) isTitle(shown, title *view.Field) bool {
	const shortest = 6
	count := 0
	for i, entry := range l.entries {
		if text := l.each.Value.Records[i][shown].Text; entry != nil && len(text) >= shortest && strings.Contains(entry.Record[title].Text, text) {
			count++
		}
	}
	return shown.Type == view.String && count*2 > l.known()
}

// sourceOf finds the entries' field that a list shows, or gives them one.
func (f *folder) sourceOf(l listing, shown *view.Field) view.Value {
	agrees := func(field *view.Field) bool {
		// Another list may have given the field to only some of the entries.
		mayFill := f.forLists[field] && (field.Name == shown.Name || slices.ContainsFunc(l.entries, func(e *view.Entry) bool { return e.Record[field].Type != view.Absent }))
		return slices.EqualFunc(l.entries, l.each.Value.Records, func(e *view.Entry, r view.Record) bool {
			return e.Record[field].Key() == r[shown].Key() || ((mayFill || e.IsLink) && e.Record[field].Type == view.Absent)
		})
	}
	var title, same *view.Field
	var taken []string
	for _, field := range l.Shape.Fields {
		if taken = append(taken, field.Name); field.Name == "title" {
			title = field
		}
		if same == nil && field.Type == shown.Type && agrees(field) {
			same = field
		}
	}
	words := strings.Join(naming.Words(shown.Name), " ")
	isTitle := title != nil && title.Type == view.String && (words == "title" || l.isTitle(shown, title) || (words == "label" && len(l.each.Item.Fields) <= 3))
	orTitle := func(field *view.Field) view.Value {
		if isTitle && field.Optional { // a new entry may have only its title
			return view.Value{Type: view.Either, Parts: []view.Value{l.list(field), l.list(title)}}
		}
		return l.list(field)
	}
	if same != nil {
		for i, entry := range l.entries {
			entry.Record[same] = l.each.Value.Records[i][shown]
		}
		return orTitle(same)
	}
	phrases := []string{words, "list " + words, naming.Join(l.each.Item.Name, words), "related " + words}
	if isTitle {
		phrases[0] = "list title"
	}
	name := naming.NewScope(naming.Camel, taken...).Take(phrases...)
	field := &view.Field{Name: name, Owner: l.Shape, Type: shown.Type, Optional: true, IsKeyword: shown.IsKeyword, Serial: f.next()}
	l.Shape.Fields, f.forLists[field] = append(l.Shape.Fields, field), !isTitle
	for i, entry := range l.entries {
		if value := l.each.Value.Records[i][shown]; !isTitle || value.Text != entry.Record[title].Text {
			entry.Record[field] = value
		}
	}
	return orTitle(field)
}
