package mockapi

import (
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/emit/madeup"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// maxRows is the longest list that is fed. Its records must fit in one file, a line each.
const maxRows = 200

// Cell is one slot of a row: what the site showed there, and what the project is to show. Both are empty where the row lacks it.
type Cell struct{ Source, Shown string }

// Feed says how a list gets its rows from the client.
type Feed struct {
	// Function is the client's, and Args are what it is called with.
	Function string
	Args     []tsx.Expr
	// Items is the list, in TypeScript, of an answer that is called "answer".
	Items    string
	ItemType string
	// Slots has what each slot shows, or nil.
	Slots []*Slot
}

// Slot is a field of an item as a row shows it.
type Slot struct {
	// Path follows the item in TypeScript: .From?.Name.
	Path           string
	Format         Format
	Prefix, Suffix string
}

// view is a page's list: the records that it must get from its call.
type view struct {
	filters map[string]string
	limit   int
	records []string
}

// Feed finds the stored answer that the rows were drawn from, and puts what they are to show into the mock's data.
// It returns nil if there is none, or if the mock could not give these rows and also those of the lists before.
func (m *Mock) Feed(rows [][]Cell) *Feed {
	if len(rows) < 2 || len(rows) > maxRows {
		return nil
	}
	found := m.bestMatch(rows)
	if found == nil {
		return nil
	}
	list := found.list
	v, args := list.call(found.items)
	c := m.admit(list, v, found.items)
	if c == nil {
		return nil
	}
	feed := &Feed{Function: list.e.name, Args: args, Items: list.expression(v), ItemType: c.Name, Slots: make([]*Slot, len(found.readings))}
	for i, r := range found.readings {
		if r != nil {
			feed.Slots[i] = m.fill(c, r, found.items, rows, i)
		}
	}
	return feed
}

func (l *recordedList) expression(v view) string {
	items := "answer" + l.path.String()
	absent := l.maybeAbsent || slices.ContainsFunc(l.path, func(s step) bool { return s.maybeAbsent })
	switch {
	case l.isMap && absent:
		items, absent = "Object.values("+items+" ?? {})", false
	case l.isMap:
		items = "Object.values(" + items + ")"
	}
	if len(v.records) < len(l.items) {
		items += access("slice", absent) + "(0, " + strconv.Itoa(len(v.records)) + ")"
	}
	return items
}

// identity is equal for the same record in two answers.
func identity(record *shape.Value) string {
	if i := slices.IndexFunc(record.Keys, naming.IsIDKey); i >= 0 {
		return record.Items[i].Text
	}
	return string(madeup.JSON(record))
}

// call returns the arguments of the list's call. Of its query it keeps the numbers and the switches, which are no one's words.
func (l *recordedList) call(items []*shape.Value) (v view, args []tsx.Expr) {
	v.filters = map[string]string{}
	for _, item := range items {
		v.records = append(v.records, identity(item))
	}
	if len(items) < len(l.items) {
		v.limit = len(items)
	}
	for _, p := range l.e.pathParameters() {
		args = append(args, literal(madeup.Value(&blueprint.Shape{Type: p.Type}, madeup.Place{Key: p.Name}), nil))
	}
	if l.e.hasInput() && l.e.Body != nil {
		args = append(args, literal(madeup.Value(l.e.Body, madeup.Place{}), nil))
	}
	if l.e.query == nil {
		return v, args
	}
	var query tsx.Object
	for _, p := range l.e.query.Fields {
		text := l.query.Get(p.Key)
		if text == "" || p.Type != blueprint.TypeInteger && p.Type != blueprint.TypeBoolean {
			continue
		}
		query = append(query, tsx.Property{Key: p.Key, Value: literal(&shape.Value{Type: p.Type, Text: text}, nil)})
		if l.holder != nil || l.isMap { // the mock selects only from the lists at an answer's top
			continue
		}
		if limit, _ := strconv.Atoi(text); p.Key == "limit" && v.limit == 0 {
			v.limit = limit
		} else if l.shape.Field(p.Key) != nil {
			v.filters[p.Key] = text
		}
	}
	if query != nil {
		args = append(args, query)
	}
	return v, args
}

// isGivenBy reports whether the mock would answer the view's call with its records.
func (v view) isGivenBy(seeds []*seed) bool {
	var got []string
	for _, s := range seeds {
		passes := v.limit == 0 || len(got) < v.limit
		for key, text := range v.filters {
			passes = passes && Plain.write(s.recorded.Get(key)) == text
		}
		if passes {
			got = append(got, identity(s.recorded))
		}
	}
	return slices.Equal(got, v.records)
}

// admit returns a collection that now gives the view its items, or nil.
func (m *Mock) admit(list *recordedList, v view, items []*shape.Value) *collection {
	c := m.collectionOf(list.shape)
	if list.holder != nil {
		holder := m.collectionOf(list.holder)
		if holder == c || holder.held || c.links != nil || !c.admit(v, items) {
			return nil
		}
		c.held, holder.links = true, append(holder.links, link{list.inHolder, c})
		return c
	}
	if own := list.e.own; own != nil && own.Type == c.Type {
		c = own
	}
	if c.admit(v, items) {
		list.e.feeds = true
		return c
	}
	// A search's results are not the whole list, so its endpoint gets a list of its own.
	own := &collection{Type: c.Type}
	if list.e.feeds || !own.admit(v, items) {
		return nil
	}
	own.name = m.claim(naming.Camel(list.e.name, "results"))
	list.e.own, list.e.feeds, m.collections = own, true, append(m.collections, own)
	return own
}

// admit adds the items after the known ones, or takes their order, whichever gives each view its records.
func (c *collection) admit(v view, items []*shape.Value) bool {
	known := map[string]*seed{}
	for _, s := range c.seeds {
		known[identity(s.recorded)] = s
	}
	var theirs, added []*seed
	for _, item := range items {
		s := known[identity(item)]
		if s == nil {
			s = &seed{recorded: item}
			added = append(added, s)
		}
		theirs = append(theirs, s)
	}
	others := slices.DeleteFunc(slices.Clone(c.seeds), func(s *seed) bool { return slices.Contains(theirs, s) })
	views := append(slices.Clone(c.views), v)
	for _, seeds := range [][]*seed{slices.Concat(c.seeds, added), slices.Concat(theirs, others)} {
		if len(seeds) <= maxRows && !slices.ContainsFunc(views, func(v view) bool { return !v.isGivenBy(seeds) }) {
			c.seeds, c.views = seeds, views
			c.seedFilters()
			return true
		}
	}
	return false
}

// seedFilters gives each record its own value of the fields that the views filter by.
func (c *collection) seedFilters() {
	for _, member := range c.Shape.Fields {
		if !slices.ContainsFunc(c.views, func(v view) bool { return v.filters[member.Key] != "" }) {
			continue
		}
		for _, s := range c.seeds {
			if value := s.recorded.Get(member.Key); value != nil {
				s.set(path{{key: member.Key}}, value)
			}
		}
	}
}

// set keeps the first value that a field is given.
func (s *seed) set(p path, value *shape.Value) {
	if !slices.ContainsFunc(s.values, func(v seedValue) bool { return v.path.String() == p.String() }) {
		s.values = append(s.values, seedValue{p, value})
	}
}

// fill gives the records what the rows are to show in one slot.
func (m *Mock) fill(c *collection, r *reading, items []*shape.Value, rows [][]Cell, slot int) *Slot {
	s := &Slot{Path: r.path.String(), Format: r.format, Prefix: r.prefix, Suffix: r.suffix}
	for _, row := range rows {
		// A placeholder stands for the whole text, and what was around the value is the site's too.
		if text := row[slot].Shown; text != "" && (!strings.HasPrefix(text, r.prefix) || !strings.HasSuffix(text[len(r.prefix):], r.suffix)) {
			s.Prefix, s.Suffix = "", ""
		}
	}
	for i, row := range rows {
		cell := row[slot]
		text := strings.TrimSuffix(strings.TrimPrefix(cell.Shown, s.Prefix), s.Suffix)
		value := &shape.Value{Type: blueprint.TypeString, Text: text}
		switch {
		case cell.Shown == "":
			continue
		case r.shape.Enum != nil:
			value = r.path.reach(items[i])
		case cell.Shown == cell.Source && !m.copies:
			continue
		case r.shape.Type.Family() == blueprint.TypeNumber:
			value = r.format.read(text)
		}
		if value != nil {
			c.seeds[slices.IndexFunc(c.seeds, func(s *seed) bool { return identity(s.recorded) == identity(items[i]) })].set(r.path, value)
		}
	}
	return s
}
