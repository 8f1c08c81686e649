package mockapi

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/apitest"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

func learned(visit string, copies bool) *Mock {
	in, m := apitest.Visit(visit), New(apitest.Analyze(visit))
	var parts []api.Part
	for _, c := range in.Calls {
		parts = append(parts, api.Split(c)...)
	}
	m.Learn(in.Site, parts, copies)
	return m
}

// rowsOf reads "a|b; c|d". A cell "a=x" shows x in place of a.
func rowsOf(text string) (rows [][]Cell) {
	for row := range strings.SplitSeq(text, "; ") {
		var cells []Cell
		for cell := range strings.SplitSeq(row, "|") {
			source, shown, replaced := strings.Cut(cell, "=")
			if !replaced {
				shown = source
			}
			cells = append(cells, Cell{source, shown})
		}
		rows = append(rows, cells)
	}
	return rows
}

func describe(f *Feed) string {
	if f == nil {
		return "none"
	}
	text := fmt.Sprintf("%s(%s) %s %s", f.Function, strings.TrimSuffix(tsx.Key(tsx.Array(f.Args)), ","), f.Items, f.ItemType)
	for _, s := range f.Slots {
		if s == nil {
			text += " -"
		} else {
			text += " " + s.Prefix + "<" + s.Path + string(s.Format) + ">" + s.Suffix
		}
	}
	return strings.ReplaceAll(text, "([])", "()")
}

const boats = `GET /api/boats {"boats":[` +
	`{"id":1,"name":"Canoe","cents":123450,"new":false,"tags":["red"],"dock":{"label":"North pier"}},` +
	`{"id":2,"name":"Kayak","cents":900,"new":true,"tags":["blue"],"dock":{"label":"North pier"}},` +
	`{"id":3,"name":"Punt","cents":5,"new":true,"tags":["red"],"dock":null}]}
GET /api/boats?new=true {"boats":[{"id":2,"name":"Kayak","new":true},{"id":3,"name":"Punt","new":true}]}
GET /api/search?q=u {"boats":[{"id":3,"name":"Punt"},{"id":9,"name":"Tug"}]}
GET /api/docks {"a-1":{"name":"East","m":1},"b-2":{"name":"West","m":2}}
GET /api/boats/1 {"id":1,"name":"Canoe","reviews":[{"id":1,"text":"Dry"},{"id":2,"text":"Wet"}]}`

func TestFeed(t *testing.T) {
	for name, c := range map[string]struct{ rows, want string }{
		"fields with words around them": {"Canoe|$1,234.50|/boats/1|At North pier|Book; Kayak|$9.00|/boats/2|At North pier|Book; Punt|$0.05|/boats/3||Book",
			"listBoats() answer.boats Boat <.name> $<.centscents> /boats/<.id> At <.dock?.label> -"},
		"sorted by the page":   {"Punt; Kayak; Canoe", "listBoats() answer.boats Boat <.name>"},
		"the first few":        {"Canoe; Kayak", "listBoats() answer.boats.slice(0, 2) Boat <.name>"},
		"a map":                {"East; West", "listDocks() Object.values(answer) Dock <.name>"},
		"inside a record":      {"Dry; Wet", "getBoat([1;,]) answer.reviews Review <.text>"},
		"a menu of their tags": {"red; blue", "none"},
		"numbers by chance":    {"1; 2; 3", "none"},
		"words of no answer":   {"Home; About", "none"},
		"one row of no answer": {"Canoe; Yacht", "none"},
	} {
		if got := describe(learned(boats, true).Feed(rowsOf(c.rows))); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

var nameValue = regexp.MustCompile(`name: "([^"]*)"`)

func namesIn(m *Mock, file string) (names []string) {
	for _, match := range nameValue.FindAllSubmatch(m.Files()["src/api/mock/data/"+file+".ts"], -1) {
		names = append(names, string(match[1]))
	}
	return names
}

func TestListsShareTheirRecords(t *testing.T) {
	m := learned(boats, true)
	for _, rows := range []string{"Kayak; Punt", "Canoe; Kayak; Punt", "Punt; Tug"} {
		if m.Feed(rowsOf(rows)) == nil {
			t.Errorf("%s is not fed", rows)
		}
	}
	if diff := cmp.Diff([]string{"Canoe", "Kayak", "Punt"}, namesIn(m, "boats")); diff != "" {
		t.Error(diff)
	}
	if m.Feed(rowsOf("Punt; Kayak; Canoe")) != nil {
		t.Error("one call gives its list in two orders")
	}
}

func TestPlaceholdersCopyNothing(t *testing.T) {
	m := learned(boats, false)
	m.Feed(rowsOf("Canoe=Lorem|red; Kayak=Ipsum|blue; Punt=Amet|red"))
	if diff := cmp.Diff([]string{"Lorem", "Ipsum", "Amet"}, namesIn(m, "boats")); diff != "" {
		t.Error(diff)
	}
	for name, data := range m.Files() {
		if found := regexp.MustCompile(`Canoe|"red"|North|123450`).Find(data); found != nil {
			t.Errorf("%s holds %s", name, found)
		}
	}
}

func TestALargeAPIHasShortFilesAndNoCounters(t *testing.T) {
	var visit, items, rows []string
	for _, a := range strings.Fields("red blue green black white grey") {
		for _, b := range strings.Fields("boats oars docks sails ropes nets buoys") {
			visit = append(visit, fmt.Sprintf(`GET /api/%s/%s [{"id":1,"%s":"x","size":{"w":1,"%s":2}}]`, b, a+"s", a, b))
		}
	}
	for i := range maxRows {
		items, rows = append(items, fmt.Sprintf(`{"id":%d,"name":"Tide %d","notes":"%s"}`, i, i, strings.Repeat("n", 90))), append(rows, fmt.Sprint("Tide ", i))
	}
	m := learned(strings.Join(visit, "\n")+"\nGET /api/tides ["+strings.Join(items, ",")+"]"+apitest.Harbour, true)
	if m.Feed(rowsOf(strings.Join(rows, "; "))) == nil || len(namesIn(m, "tides")) != maxRows {
		t.Error("the longest list is not fed whole")
	}
	files := m.Files()
	for name, data := range files {
		if counter := regexp.MustCompile(`(function|const|type) \w+\d\b`).Find(data); lines(data) > MaxLines || counter != nil {
			t.Errorf("%s has %d lines, and %q", name, lines(data), counter)
		}
		if strings.Contains(string(data), apitest.Secret) {
			t.Errorf("%s holds a value of an answer", name)
		}
	}
	if diff := cmp.Diff(files, m.Files()); diff != "" {
		t.Errorf("two writings differ:\n%s", diff)
	}
}
