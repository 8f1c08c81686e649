package mockapi

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	// maxPathLength bounds how deep a list, and a field in its items, is looked for.
	maxPathLength = 6
	maxFields     = 300
)

// step is a member of an object or, if it has no key, an array's first item.
type step struct {
	key string
	// maybeAbsent is true where what holds it may be null or missing.
	maybeAbsent bool
}

type path []step

func (p path) then(s step) path { return append(slices.Clone(p), s) }

// String is the path in TypeScript: .From?.Name.
func (p path) String() string {
	var b strings.Builder
	for _, s := range p {
		switch {
		case s.key != "":
			b.WriteString(access(s.key, s.maybeAbsent))
		case s.maybeAbsent:
			b.WriteString("?.[0]")
		default:
			b.WriteString("[0]")
		}
	}
	return b.String()
}

// reach returns the value at the path, or nil.
func (p path) reach(v *shape.Value) *shape.Value {
	for _, s := range p {
		switch {
		case s.key != "":
			v = v.Get(s.key)
		case v.Is(blueprint.TypeArray) && len(v.Items) > 0:
			v = v.Items[0]
		default:
			return nil
		}
	}
	return v
}

// field is a text or a number in a record.
type field struct {
	path  path
	shape *blueprint.Shape
}

// fieldsIn lists the fields under s, the nearest first.
func fieldsIn(s *blueprint.Shape) (fields []field) {
	type place struct {
		field
		maybeAbsent bool
	}
	for queue := []place{{field: field{shape: s}}}; len(queue) > 0 && len(fields) < maxFields; queue = queue[1:] {
		at := queue[0]
		if family := at.shape.Type.Family(); family == blueprint.TypeString || family == blueprint.TypeNumber {
			fields = append(fields, at.field)
		}
		if len(at.path) == maxPathLength {
			continue
		}
		if at.shape.Items != nil {
			queue = append(queue, place{field{at.path.then(step{"", at.maybeAbsent}), at.shape.Items}, true})
		}
		for _, m := range at.shape.Fields {
			if m.Key != "" && m.Key != blueprint.AnyKey {
				queue = append(queue, place{field{at.path.then(step{m.Key, at.maybeAbsent}), &m.Shape}, m.Optional || m.Nullable})
			}
		}
	}
	return fields
}

// recordedList is a list of records in an answer that the visit stored.
type recordedList struct {
	e     *endpoint
	query url.Values
	// path leads to it from the answer's top, which may then lack it.
	path        path
	maybeAbsent bool
	isMap       bool
	// holder is the record that holds it, if one does, and inHolder the path from there.
	holder   *blueprint.Shape
	inHolder path
	shape    *blueprint.Shape
	fields   []field
	items    []*shape.Value
	byText   []map[string]*shape.Value
}

// Learn finds the lists in the answers that a visit to site stored, for Feed to choose from.
// With copies, the mock's data may hold the site's own values where a page shows them.
func (m *Mock) Learn(site *url.URL, parts []api.Part, copies bool) {
	m.copies = copies
	all := make([]blueprint.Endpoint, len(m.endpoints))
	for i, e := range m.endpoints {
		all[i] = *e.Endpoint
	}
	seen := map[string]bool{}
	for _, p := range parts {
		key := p.URL.String() + " " + p.Operation + " " + strconv.Itoa(len(p.Answer))
		onlyReads := p.Method == http.MethodGet || strings.HasPrefix(p.Operation, "query ")
		if seen[key] || !onlyReads || p.Status/100 != 2 {
			continue
		}
		seen[key] = true
		if found := api.Find(all, site, p); found != nil {
			e := m.endpoints[slices.IndexFunc(m.endpoints, func(e *endpoint) bool { return e.Name == found.Name })]
			m.findLists(recordedList{e: e, query: p.URL.Query()}, e.answer, shape.Parse(p.Answer))
		}
	}
}

func (m *Mock) findLists(at recordedList, s *blueprint.Shape, v *shape.Value) {
	if s == nil || v == nil || len(at.path) > maxPathLength {
		return
	}
	s = m.typeShape(s)
	if items := itemsOf(s); items != nil {
		at.isMap, at.shape, at.fields, at.items = isMap(s), items, fieldsIn(m.typeShape(items)), v.Items
		if !items.Nullable && (at.holder == nil || !at.isMap) {
			m.lists = append(m.lists, &at)
		}
		return
	}
	if s.Entity != "" && at.holder == nil {
		at.holder = s
	}
	for _, member := range s.Fields {
		inner, next := at, step{member.Key, at.maybeAbsent}
		if inner.path, inner.maybeAbsent = at.path.then(next), member.Optional || member.Nullable; at.holder != nil {
			inner.inHolder = at.inHolder.then(next)
		}
		if member.Key != "" {
			m.findLists(inner, &member.Shape, v.Get(member.Key))
		}
	}
}
