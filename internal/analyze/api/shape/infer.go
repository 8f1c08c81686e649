package shape

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// The limits of one shape. What lies past them is left open, so the JSON still fits.
const (
	maxDepth    = 16
	maxFields   = 200
	maxNodes    = 4000
	maxVariants = 24
)

// Reader finds shapes. The zero Reader is ready to use.
type Reader struct {
	// FixedKeys is for GraphQL, where the query chooses the keys.
	FixedKeys bool
	// Sent is for a request's body, whose values are emptied and whose outermost keys are fields.
	Sent bool
	// Samples, unless nil, collects the strings that may turn out to be enums.
	Samples Samples

	nodes int
}

// Of returns the shape of a JSON object or array, or nil for anything else.
// noun is what the JSON is about, such as boats, if that is known.
func Of(data []byte, noun string) *blueprint.Shape {
	return Reader{}.Shape(noun, Parse(Thin(data)))
}

// Shape returns the narrowest shape that all the values fit, or nil if there is none.
func (r Reader) Shape(noun string, values ...*Value) *blueprint.Shape {
	var found []sighting
	for _, v := range values {
		if v != nil {
			found = append(found, sighting{Value: v})
		}
	}
	if found == nil {
		return nil
	}
	s := &blueprint.Shape{}
	r.fill(s, found, place{noun: noun})
	return s
}

// sighting is a value, and the nearest object that holds it.
type sighting struct {
	*Value
	holder *Value
}

// place is where in a document values stand. Its noun is the last key that says what they are.
type place struct {
	key, noun string
	depth     int
	// listed is true for the items of a list.
	listed bool
}

func (p place) under(key string) place {
	p.key, p.depth, p.listed = key, p.depth+1, false
	if key == blueprint.AnyKey {
		p.noun = naming.Singular(p.noun)
	} else if !naming.Wrappers.Has(key) {
		p.noun = key
	}
	return p
}

func (r *Reader) fill(s *blueprint.Shape, values []sighting, at place) {
	r.nodes++
	groups := map[blueprint.Type][]sighting{}
	for _, v := range values {
		if v.Type == blueprint.TypeUnknown {
			s.Nullable = true
		} else {
			groups[v.Type.Family()] = append(groups[v.Type.Family()], v)
		}
	}
	var kinds [][]sighting
	for _, family := range slices.Sorted(maps.Keys(groups)) {
		kinds = append(kinds, byTypeName(groups[family], at)...)
	}
	if len(kinds) == 1 {
		r.fillKind(s, kinds[0], at)
		return
	}
	for _, kind := range kinds {
		variant := &blueprint.Shape{}
		r.fillKind(variant, kind, at)
		s.Type, s.Variants = blueprint.TypeMixed, append(s.Variants, variant)
	}
}

// fillKind is fill for values of one family and one type name.
func (r *Reader) fillKind(s *blueprint.Shape, values []sighting, at place) {
	for _, v := range values {
		s.Type = s.Type.Widen(v.Type)
	}
	switch {
	case s.Type == blueprint.TypeString:
		r.Samples.add(s, values)
	case at.depth >= maxDepth || r.nodes >= maxNodes:
	case s.Type == blueprint.TypeObject:
		r.fillObject(s, values, at)
	case s.Type == blueprint.TypeArray:
		var items []sighting
		for _, v := range values {
			for _, item := range v.Items {
				items = append(items, sighting{item, v.holder})
			}
		}
		if items != nil {
			s.Items = &blueprint.Shape{}
			r.fill(s.Items, items, place{at.key, naming.Singular(at.noun), at.depth + 1, true})
		}
	}
}

// column is the values that several objects have under one key.
type column struct {
	key    string
	values []sighting
}

func columnsOf(objects []sighting) (columns []*column) {
	byKey := map[string]*column{}
	for _, o := range objects {
		for i, key := range o.Keys {
			c := byKey[key]
			if c == nil {
				c = &column{key: key}
				byKey[key], columns = c, append(columns, c)
			}
			c.values = append(c.values, sighting{o.Items[i], o.Value})
		}
	}
	return columns
}

func (r *Reader) fillObject(s *blueprint.Shape, objects []sighting, at place) {
	s.Name = typeName(objects[0].Value, at)
	columns := columnsOf(objects)
	isMap := len(columns) > maxFields || s.Name == "" && r.isMap(columns, len(objects), at)
	keyed := &column{key: blueprint.AnyKey}
	for _, c := range columns {
		switch {
		case isMap || IsData(c.key):
			keyed.values = append(keyed.values, c.values...)
		case s.Name == "" || c.key != "__typename" && c.key != "@type":
			r.addMember(s, c, len(c.values) < len(objects), at)
		}
	}
	if keyed.values != nil {
		r.addMember(s, keyed, false, at)
	}
}

func (r *Reader) isMap(columns []*column, objects int, at place) bool {
	switch {
	case r.FixedKeys:
		return false
	case r.Sent:
		return at.depth > 0 && keyedByNames(columns, objects, at)
	}
	return keyedByData(columns, objects, at) || keyedByNames(columns, objects, at)
}

func (r *Reader) addMember(s *blueprint.Shape, c *column, optional bool, at place) {
	m := &blueprint.Member{Key: c.key, Optional: optional}
	r.fill(&m.Shape, c.values, at.under(c.key))
	s.Fields = append(s.Fields, m)
}

var plainTypeName = regexp.MustCompile(`^[A-Za-z_][\w:-]{0,59}$`)

// typeName is the name that an object gives its own type, or "".
func typeName(v *Value, at place) string {
	name := cmp.Or(v.Get("__typename"), v.Get("@type"))
	isLinkage := at.key == "data" && len(v.Keys) == 2 && v.Get("id").Is(blueprint.TypeString)
	if name == nil && (isLinkage || v.Get("attributes").Is(blueprint.TypeObject)) { // JSON:API
		name = v.Get("type")
	}
	if name.Is(blueprint.TypeString) && plainTypeName.MatchString(name.Text) && !IsData(name.Text) {
		return name.Text
	}
	return ""
}

// byTypeName splits objects that name different types.
func byTypeName(values []sighting, at place) (kinds [][]sighting) {
	if !values[0].Is(blueprint.TypeObject) {
		return [][]sighting{values}
	}
	groups := map[string][]sighting{}
	for _, v := range values {
		name := typeName(v.Value, at)
		if groups[name] == nil && len(groups) >= maxVariants {
			name = ""
		}
		groups[name] = append(groups[name], v)
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		kinds = append(kinds, groups[name])
	}
	return kinds
}
