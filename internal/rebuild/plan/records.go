package plan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// SeenList is the records that one call gave a page.
type SeenList struct {
	Page    string
	Records []Record
	// Filters has the values that the call picked by, and Limit is 0 unless it asked for only so many.
	Filters map[*Column]any
	Limit   int
	// IsSearch is true where it picked by words too, and IsRendered where the server wrote the list into the page.
	IsSearch, IsRendered bool
}

func decode(data []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(shape.Unguard(data)))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // what is no JSON has no records
	return value
}

// TextOf writes a value as an address or a page would. It is "" for what is no scalar.
func TextOf(value any) string {
	switch value.(type) {
	case string, json.Number, bool:
		return fmt.Sprint(value)
	}
	return ""
}

// callsByEndpoint groups the calls that succeeded.
func callsByEndpoint(b *blueprint.Blueprint, calls []Call) map[*blueprint.Endpoint][]Call {
	site, _ := url.Parse(b.Site.Origin) // it was parsed when it was written
	groups := map[*blueprint.Endpoint][]Call{}
	for _, call := range calls {
		if call.Status/100 == 2 {
			e := api.Find(b.API.Endpoints, site, call.Part)
			groups[e] = append(groups[e], call)
		}
	}
	return groups
}

// collect takes the records from the stored answers of an operation that reads.
func (p *Plan) collect(r *Resource, op *Operation) {
	if op.Kind != List && op.Kind != Get {
		return
	}
	for _, call := range p.callsOf[op.Endpoint] {
		records := recordsIn(decode(call.Answer), op.Answer)
		if r.Entity.Collection != "" && !p.isOf(r.Entity.Collection, call) {
			continue
		}
		for i, record := range records {
			records[i] = r.Add(record)
		}
		if op.Kind == List {
			r.Lists = append(r.Lists, listOf(op, call, records))
		}
	}
}

// isOf reports whether a call to an endpoint for several collections is for this one. Its path has the collection's name, or the id that some answer gives it.
func (p *Plan) isOf(collection string, call Call) bool {
	var names func(value any) bool
	names = func(value any) bool {
		object, _ := value.(map[string]any)
		items, _ := value.([]any)
		return (object["name"] == collection && slices.Contains(stepsOf(call.URL.Path), TextOf(object["id"]))) ||
			slices.ContainsFunc(items, names) || (object["items"] != nil && names(object["items"]))
	}
	isRegistry := func(other Call) bool {
		return strings.HasPrefix(call.URL.Path, other.URL.Path+"/") && names(decode(other.Answer))
	}
	return slices.Contains(stepsOf(call.URL.Path), collection) || slices.ContainsFunc(p.Calls, isRegistry)
}

func listOf(op *Operation, call Call, records []Record) SeenList {
	list := SeenList{Page: call.Page, Records: records, Filters: map[*Column]any{}}
	for _, param := range op.Params {
		switch given := call.URL.Query().Get(param.Name); {
		case given == "" || len(records) == 0:
		case param.Role == Filter:
			list.Filters[param.Column] = records[0][param.Column.Key]
		case param.Role == Limit && given == fmt.Sprint(len(records)):
			list.Limit = len(records)
		case param.Role == Search:
			list.IsSearch = true
		}
	}
	if op.Parent != nil && len(records) > 0 {
		list.Filters[op.Parent] = records[0][op.Parent.Key]
	}
	return list
}

func recordsIn(value any, a *Answer) (records []Record) {
	object, _ := value.(map[string]any)
	switch items, _ := value.([]any); a.Kind {
	case TheRecord:
		if object != nil {
			records = append(records, object)
		}
	case Rows:
		for _, item := range items {
			records = append(records, recordsIn(item, a.Item)...)
		}
	case Object:
		for _, member := range a.Members {
			records = append(records, recordsIn(object[member.Key], member)...)
		}
		for _, member := range a.Members {
			if member.Kind == Field && len(records) == 1 {
				records[0][member.Column.Key] = object[member.Key]
			}
		}
	}
	return records
}

// Add notes a record that was seen, and returns all that is known of it.
func (r *Resource) Add(seen Record) Record {
	record := Record{}
	for _, c := range r.Columns {
		if value, has := seen[c.Key]; has && fits(value, c.Shape) && (c.Refers == nil || value != "") {
			record[c.Key] = value
			if text, _ := value.(string); len(text) > LineLength/4 {
				c.MaxLength = max(c.MaxLength, TextLength, len(text))
			}
		}
	}
	id, hasID := record[r.ID.Key]
	for _, known := range r.Records {
		if (hasID && known[r.ID.Key] == id) || (!hasID && IsSame(known, record)) {
			maps.Copy(known, record)
			return known
		}
	}
	r.Records = append(r.Records, record)
	return record
}

// IsSame reports whether two records have the same scalars.
func IsSame(a, b Record) bool {
	return maps.EqualFunc(a, b, func(x, y any) bool { return TextOf(x) == TextOf(y) })
}

// fits reports whether a JSON value is of a shape's type.
func fits(value any, s *blueprint.Shape) bool {
	switch value := value.(type) {
	case string:
		isFormatted := s.Type == blueprint.TypeString || s.Type == blueprint.TypeLocalDateTime || shape.Format(value) == s.Type
		return s.Type == blueprint.TypeMixed || (isFormatted && (s.Enum == nil || slices.Contains(s.Enum, value)))
	case json.Number:
		return s.Type == blueprint.TypeMixed || s.Type == blueprint.TypeNumber || (s.Type == blueprint.TypeInteger && !strings.ContainsAny(value.String(), ".eE"))
	case bool:
		return s.Type == blueprint.TypeMixed || s.Type == blueprint.TypeBoolean
	case []any:
		return s.Type == blueprint.TypeMixed || s.Type == blueprint.TypeArray
	case map[string]any:
		return s.Type == blueprint.TypeMixed || s.Type == blueprint.TypeObject
	}
	return false
}

// findOrder notes the time by which the original lists its newest records first.
func (r *Resource) findOrder() {
	for _, c := range r.Columns {
		byTime := func(a, b Record) int { return strings.Compare(TextOf(b[c.Key]), TextOf(a[c.Key])) }
		isNewestFirst := func(list SeenList) bool {
			return len(list.Records) > 1 && slices.IsSortedFunc(list.Records, byTime) && byTime(list.Records[0], list.Records[len(list.Records)-1]) != 0
		}
		if r.Newest == nil && c.IsTime() && !c.Nullable && slices.ContainsFunc(r.Lists, isNewestFirst) {
			r.Newest = c
		}
	}
}
