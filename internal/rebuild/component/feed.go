package component

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/mockapi"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// feeder turns the lists that a page drew from an API into calls of the client.
type feeder struct {
	mock  *mockapi.Mock
	names map[string]bool
	// known holds, by its rows, each list that was looked at. One that is not fed is nil.
	known map[string]*fedList
	files []*tsx.File
}

// fedList is written as a reference to its feed, and stands for the rows that the feed gives.
type fedList struct {
	tsx.Ref
	rows *tsx.Array
}

// itemsOf returns the rows of a list's data, fed or not.
func itemsOf(data tsx.Expr) tsx.Array {
	if fed, ok := data.(fedList); ok {
		return *fed.rows
	}
	items, _ := data.(tsx.Array)
	return items
}

func feedRef(name string) tsx.Ref { return tsx.Ref{Name: name, From: "./lib/feed"} }

func (f *feeder) mayGive(text string) bool { return f.mock.Holds(text) }

// feed lets the lists of a slot come from the mock, where an answer holds what they show.
func (f *feeder) feed(caller *Component, p *part, s *slot, at instances) {
	if len(p.call.props) == 0 || p.first().Tag == "option" {
		return
	}
	for _, instance := range caller.root.elements {
		rows, _ := s.values[instance].(tsx.Array)
		key := p.call.Name + " " + tsx.Key(rows)
		if _, seen := f.known[key]; !seen && rows != nil {
			f.known[key] = f.list(caller, p.call.dataType(caller, "[]"), rows, p.under[at[instance]])
		}
		if list := f.known[key]; list != nil {
			s.values[instance], p.fed = *list, true
		}
	}
	if p.fed {
		source := feedRef("RowSource")
		source.Type = true
		s.attr.Type = tsx.Generic{Base: source, Arg: p.call.dataType(caller, "")}
	}
}

func (f *feeder) list(caller *Component, rowsType tsx.Expr, rows tsx.Array, elements []*markup.Element) *fedList {
	slots, cells := cellsOf(rows, elements)
	found := f.mock.Feed(cells)
	if found == nil {
		return nil
	}
	item := "item"
	shown := map[string]tsx.Expr{}
	for i, slot := range found.Slots {
		if slot != nil {
			shown[slots[i]] = textOf(item, slot)
		}
	}
	var blanks tsx.Array
	var patch tsx.Expr
	for _, data := range rows {
		blanks, patch = append(blanks, blanked(data, "", shown)), withPatch(patch, data, "", shown)
	}
	name := tree.Unique(f.names, markup.Camel, strings.Join(naming.Words(found.ItemType), " ")+" feed", append([]string{caller.noun}, caller.hints...)...)
	file := &tsx.File{Path: "content/feeds/" + name + ".ts"}
	file.Const("const blanks", rowsType, shortestCycle(blanks))
	var load tsx.Expr = tsx.Call{Func: tsx.Ref{Name: found.Function, From: mockapi.ClientModule}, Args: found.Args}
	file.Const("export const "+name, nil, tsx.CallWith{Func: feedRef("feed"), Arg: tsx.Object{
		{Key: "load", Value: tsx.Arrow{Body: load}},
		{Key: "items", Value: tsx.Arrow{Params: "answer", Body: tsx.Code(found.Items)}},
		{Key: "blanks", Value: tsx.Code("blanks")},
		{Key: "row", Value: tsx.Arrow{Params: item, Body: patch}},
	}})
	f.files = append(f.files, file)
	return &fedList{tsx.Ref{Name: name, From: "./content/feeds/" + name}, &rows}
}

// leaves visits the strings in a row's data, each with its place. A variant is a look, not a text.
func leaves(data tsx.Expr, place string, visit func(place, text string)) {
	switch data := data.(type) {
	case tsx.String:
		visit(place, string(data))
	case tsx.Array:
		for i, item := range data {
			leaves(item, place+"/"+strconv.Itoa(i), visit)
		}
	case tsx.Object:
		for _, p := range data {
			if !strings.Contains(strings.ToLower(p.Key), "variant") {
				leaves(p.Value, place+"/"+p.Key, visit)
			}
		}
	}
}

// cellsOf returns the places of the rows' texts, and a cell of each row for each place.
func cellsOf(rows tsx.Array, elements []*markup.Element) (slots []string, cells [][]mockapi.Cell) {
	byPlace := make([]map[string]mockapi.Cell, len(rows))
	for i, data := range rows {
		sources := map[string]string{}
		for e := range elements[i].All() {
			for _, a := range e.Attrs {
				if text, ok := a.Value.(tsx.String); ok && a.Type == markup.StringType && (a.Source != "" || sources[string(text)] == "") {
					sources[string(text)] = cmp.Or(a.Source, string(text))
				}
			}
		}
		byPlace[i] = map[string]mockapi.Cell{}
		leaves(data, "", func(place, text string) {
			if sources[text] == "" {
				return
			}
			if byPlace[i][place] = (mockapi.Cell{Source: sources[text], Shown: text}); !slices.Contains(slots, place) {
				slots = append(slots, place)
			}
		})
	}
	for _, row := range byPlace {
		own := make([]mockapi.Cell, len(slots))
		for i, place := range slots {
			own[i] = row[place]
		}
		cells = append(cells, own)
	}
	return slots, cells
}

func textOf(item string, s *mockapi.Slot) tsx.Expr {
	var wording tsx.Object
	for _, p := range [][2]string{{"prefix", s.Prefix}, {"suffix", s.Suffix}, {"format", string(s.Format)}} {
		if p[1] != "" {
			wording = append(wording, tsx.Property{Key: p[0], Value: tsx.String(p[1])})
		}
	}
	if wording == nil {
		return tsx.Call{Func: feedRef("text"), Args: []tsx.Expr{tsx.Code(item + s.Path)}}
	}
	return tsx.CallWith{Func: feedRef("text"), Before: []tsx.Expr{tsx.Code(item + s.Path)}, Arg: wording}
}

// blanked empties the texts that the feed fills in.
func blanked(data tsx.Expr, place string, shown map[string]tsx.Expr) tsx.Expr {
	switch data := data.(type) {
	case tsx.String:
		if shown[place] != nil {
			return tsx.String("")
		}
	case tsx.Array:
		items := slices.Clone(data)
		for i := range items {
			items[i] = blanked(items[i], place+"/"+strconv.Itoa(i), shown)
		}
		return items
	case tsx.Object:
		members := slices.Clone(data)
		for i, p := range members {
			members[i].Value = blanked(p.Value, place+"/"+p.Key, shown)
		}
		return members
	}
	return data
}

// withPatch adds to patch, in the form of one row's data, the texts that the feed fills in. It is nil while there are none.
func withPatch(patch, data tsx.Expr, place string, shown map[string]tsx.Expr) tsx.Expr {
	switch data := data.(type) {
	case tsx.String:
		if shown[place] != nil {
			return shown[place]
		}
	case tsx.Array:
		items, _ := patch.(tsx.Array)
		for i, item := range data {
			var known tsx.Expr
			if i < len(items) && items[i] != tsx.Expr(gap) {
				known = items[i]
			}
			if inner := withPatch(known, item, place+"/"+strconv.Itoa(i), shown); inner != nil {
				for len(items) <= i {
					items = append(items, gap)
				}
				items[i], patch = inner, items
			}
		}
	case tsx.Object:
		members, _ := patch.(tsx.Object)
		for _, p := range data {
			inner := withPatch(members.Get(p.Key), p.Value, place+"/"+p.Key, shown)
			if i := slices.IndexFunc(members, func(m tsx.Property) bool { return m.Key == p.Key }); i >= 0 {
				members[i].Value = inner
			} else if inner != nil {
				members = append(members, tsx.Property{Key: p.Key, Value: inner})
				patch = members
			}
		}
	}
	return patch
}

const gap tsx.Code = "undefined"

// shortestCycle is the fewest first rows that give them all when they take turns.
func shortestCycle(rows tsx.Array) tsx.Array {
	keys := make([]string, len(rows))
	for i, row := range rows {
		keys[i] = tsx.Key(row)
	}
	period := 1
	for !slices.Equal(keys[period:], keys[:len(keys)-period]) {
		period++
	}
	return rows[:period]
}

// fedRows writes a list of which some instance is fed.
func fedRows(p *part, each tsx.Each) tsx.Expr {
	attrs := []tsx.Attr{{Name: "of", Value: each.List}}
	if tag := p.first().Tag; tag == "li" || tag == "tr" {
		attrs = append(attrs, tsx.Attr{Name: "tag", Value: tsx.String(tag)})
	}
	return tsx.Element{Tag: markup.Primitive("Rows"), Attrs: attrs, Children: []tsx.Expr{tsx.Arrow{Params: each.Item + ", index", Body: each.Body}}}
}

// FedLists counts the lists that come from the API.
func (p *Project) FedLists() int { return len(p.feeder.files) }
