package observe

import (
	"bytes"
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// The limits of one shape.
const (
	maxShapeDepth  = 12
	maxShapeFields = 80
	maxShapeNodes  = 1500
	maxEmbedded    = 6
)

// AnyKey stands for the keys of an object that are ids or dates, and so data.
const AnyKey = "[key]"

// Shape is the structure of JSON with its values left out. The items of an array are merged.
type Shape struct {
	// Type is object, array, string, integer, number, boolean, date, datetime, email, url,
	// uuid or mixed. It is empty where only null was seen.
	Type     string `json:"type,omitzero"`
	Nullable bool   `json:"nullable,omitzero"`
	// Name is an object's __typename or @type.
	Name   string   `json:"name,omitzero"`
	Fields []*Field `json:"fields,omitzero"`
	Items  *Shape   `json:"items,omitzero"`

	objects int
}

// Field is a key of an object. It is optional if some of the merged objects lack it.
type Field struct {
	Key      string `json:"key"`
	Optional bool   `json:"optional,omitzero"`
	Shape

	seen int
}

// Field returns the field with that key, or nil.
func (s *Shape) Field(key string) *Field {
	for _, f := range s.Fields {
		if f.Key == key {
			return f
		}
	}
	return nil
}

// Embedded is JSON in a script element: JSON-LD, or the data of a page that hydrates.
type Embedded struct {
	LinkedData bool `json:"linked_data,omitzero"`
	// Shapes has one for each top-level item of JSON-LD, since their types differ.
	Shapes []*Shape `json:"shapes"`
}

var (
	jsonShape = define("json-shape", blueprint.SectionRequests, ofWhole(func(s *Source) (*Shape, error) {
		body, err := s.body()
		if err != nil {
			return nil, err
		}
		if shape := ShapeOf(body); shape != nil && s.response != nil {
			return shape, nil
		}
		return nil, errNothing
	}))
	embedded = define("embedded-json", blueprint.SectionDataModel, embeddedJSON)
)

// ShapeOf returns the shape of a JSON object or array, or nil for anything else.
func ShapeOf(data []byte) *Shape {
	data = bytes.TrimLeft(bytes.TrimPrefix(data, []byte("\ufeff")), ")]}', \t\r\n") // a guard against JSON hijacking
	r := shaper{Decoder: jsontext.NewDecoder(bytes.NewReader(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))}
	shape := &Shape{}
	if kind := r.PeekKind(); kind != '{' && kind != '[' || r.absorb(shape, 0) != nil {
		return nil
	}
	return shape
}

type shaper struct {
	*jsontext.Decoder
	nodes int
}

// absorb merges the next value into s.
func (r *shaper) absorb(s *Shape, depth int) error {
	kind := r.PeekKind()
	if kind == '{' || kind == '[' {
		s.widen(map[jsontext.Kind]string{'{': "object", '[': "array"}[kind])
		if depth == maxShapeDepth {
			return r.SkipValue()
		}
	}
	token, err := r.ReadToken()
	if err != nil {
		return err
	}
	switch kind {
	case '{':
		return r.absorbFields(s, depth)
	case '[':
		for r.PeekKind() != ']' {
			if s.Items == nil {
				s.Items = &Shape{}
			}
			if err := r.absorb(s.Items, depth+1); err != nil {
				return err
			}
		}
		_, err = r.ReadToken()
	case 'n':
		s.Nullable = true
	case '"':
		if text := token.String(); text != "" || s.Type == "" {
			s.widen(stringType(text))
		}
	case '0':
		if strings.ContainsAny(token.String(), ".eE") {
			s.widen("number")
		} else {
			s.widen("integer")
		}
	default:
		s.widen("boolean")
	}
	return err
}

func (r *shaper) absorbFields(s *Shape, depth int) error {
	s.objects++
	for r.PeekKind() != '}' {
		token, err := r.ReadToken()
		if err != nil {
			return err
		}
		key := token.String()
		f := s.Field(key)
		if f == nil {
			f = r.field(s, key)
		}
		switch {
		case (key == "__typename" || key == "@type") && r.PeekKind() == '"':
			if token, err = r.ReadToken(); err == nil && s.Name == "" {
				s.Name = clip(token.String(), labelLength)
			}
		case f == nil:
			err = r.SkipValue()
		default:
			f.seen++
			err = r.absorb(&f.Shape, depth+1)
		}
		if err != nil {
			return err
		}
	}
	for _, f := range s.Fields {
		f.Optional = f.seen < s.objects
	}
	_, err := r.ReadToken()
	return err
}

// field finds or adds the field for a key, and returns nil past the limits.
func (r *shaper) field(s *Shape, key string) *Field {
	if key == "__typename" || key == "@type" {
		return nil
	}
	if key = clip(key, labelLength); weburl.Placeholder(key) != "" || stringType(key) != "string" || key == "[email]" || key == "[token]" {
		key = AnyKey
	}
	f := s.Field(key)
	if f == nil && len(s.Fields) < maxShapeFields && r.nodes < maxShapeNodes {
		r.nodes++
		f = &Field{Key: key}
		s.Fields = append(s.Fields, f)
	}
	return f
}

func (s *Shape) widen(to string) {
	s.Type = Wider(cmp.Or(s.Type, to), to)
}

// Wider is the narrowest type that covers two.
func Wider(a, b string) string {
	family := func(t string) string {
		switch t {
		case "integer":
			return "number"
		case "date", "datetime", "email", "url", "uuid":
			return "string"
		}
		return t
	}
	switch {
	case a == b:
		return a
	case family(a) == family(b):
		return family(a)
	}
	return "mixed"
}

var stringForms = regexp.MustCompile(`^(?:(?P<date>\d{4}-\d\d-\d\d)|(?P<datetime>\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.+Z-]*)|` +
	`(?P<uuid>(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}))|(?P<email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+))$`)

func stringType(text string) string {
	if strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://") {
		return "url"
	}
	if len(text) <= 80 && strings.ContainsAny(text, "-@") {
		for i, group := range stringForms.FindStringSubmatch(text) {
			if i > 0 && group != "" {
				return stringForms.SubexpNames()[i]
			}
		}
	}
	return "string"
}

// Outline is the shape as JSON in which each leaf is a type's name.
func (s *Shape) Outline() jsonfile.Raw {
	if s == nil {
		return nil
	}
	switch {
	case s.Type == "object":
		out := []byte{'{'}
		for i, f := range s.Fields {
			if i > 0 {
				out = append(out, ',')
			}
			out, _ = jsontext.AppendQuote(out, f.Key) // clip left it valid UTF-8
			out = append(append(out, ':'), f.Outline()...)
		}
		return append(out, '}')
	case s.Type == "array":
		return append(append([]byte{'['}, s.Items.Outline()...), ']')
	case s.Type == "":
		return []byte(`"null"`)
	case s.Nullable:
		return []byte(`"` + s.Type + `|null"`)
	}
	return []byte(`"` + s.Type + `"`)
}

// jsonScripts returns the script elements that hold JSON.
func jsonScripts(root *html.Node) (list []*html.Node) {
	for n := range root.Descendants() {
		if htmltree.Is(n, "script") && n.FirstChild != nil && len(list) < maxEmbedded && strings.HasSuffix(htmltree.Keyword(n, "type"), "json") {
			list = append(list, n)
		}
	}
	return list
}

// embeddedLocator names the i-th script element that holds JSON.
func embeddedLocator(i int) string { return "json-script " + strconv.Itoa(i+1) }

func embeddedJSON(s *Source, locator string) (e Embedded, _ error) {
	root, err := s.dom()
	if err != nil {
		return e, err
	}
	for i, n := range jsonScripts(root) {
		if embeddedLocator(i) != locator {
			continue
		}
		data := []byte(n.FirstChild.Data)
		items := []jsonfile.Raw{data}
		if e.LinkedData = htmltree.Keyword(n, "type") == "application/ld+json"; e.LinkedData {
			var graph struct {
				Items []jsonfile.Raw `json:"@graph"`
			}
			if jsonfile.Decode(data, "", &graph.Items) == nil || jsonfile.Decode(data, "", &graph) == nil && graph.Items != nil {
				items = graph.Items
			}
		}
		for _, item := range head(items, 20) {
			if shape := ShapeOf(item); shape != nil {
				e.Shapes = append(e.Shapes, shape)
			}
		}
	}
	if e.Shapes == nil {
		return e, errNothing
	}
	return e, nil
}
