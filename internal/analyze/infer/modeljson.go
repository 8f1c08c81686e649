package infer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

var (
	// wrapperKey holds things without saying what they are.
	wrapperKey = regexp.MustCompile(`^(data|items?|results?|list|records?|rows|entries|edges|nodes?|hits|contents?|docs|documents|objects|values?|payload|response|body|embedded|props|pageprops|state|key)$`)
	// plumbingKey holds what is about the answer or the application, not the data.
	plumbingKey = regexp.MustCompile(`^(meta|metadata|pagination|paging|pageinfo|pageable|links|errors?|extensions|headers|facets|config|settings|runtimeconfig|i18n|nexti18next|translations|locales?|scriptloader|imports|prefetch|breadcrumbs?)$`)
	// plumbingFile is JSON that configures a page.
	plumbingFile = regexp.MustCompile(`(?i)(^|/)(locales?|i18n|lang|translations?|_nuxt/builds)/|(manifest|config|settings|version|versions|switcher|hashmap|search[-_]?index|health|csrf|ping)(\.json)?$`)
	plumbingType = regexp.MustCompile(`(Connection|Edge|PageInfo|Payload|Response|Collection)$|^(Query|Mutation)$`)
	// pageType is JSON-LD about the site or the page itself.
	pageType = regexp.MustCompile(`Page$|Action$|^(WebSite|BreadcrumbList|ListItem|ItemList|ImageObject|SiteNavigationElement|EntryPoint|PropertyValueSpecification|Organization|Corporation|OnlineStore|ContactPoint|WPHeader|WPFooter)$`)
)

// reader finds the entities in one JSON document.
type reader struct {
	*model
	origin
	// strict takes only objects with an id or a type's name: a page's own data is mostly not the site's model.
	strict bool
	found  []string
	// depth counts the keys that were passed, other than wrappers, on the way to the first entity.
	depth int
}

func (m *model) readCall(c *call) {
	if plumbingFile.MatchString(c.URLPattern) {
		return
	}
	r := &reader{model: m, origin: origin{source: fromJSON, endpoint: strings.TrimSpace(c.Method + " " + c.URLPattern + " " + c.Operation)}}
	if c.Operation != "" {
		r.source = fromGraphQL
	}
	name := cmp.Or(resource(c.URLPattern), "item")
	for _, body := range c.bodies {
		if isAnimation := body.Value.Field("layers") != nil && body.Value.Field("fr") != nil; !isAnimation { // Lottie
			r.fact = body.ID
			r.walk(body.Value, name, true)
		}
	}
	if c.sent != nil && c.Operation == "" && r.found == nil {
		r.fact = c.Refs[0]
		r.walk(c.sent, name, true)
	}
	c.Entities = r.found
}

func (m *model) readPageData(f observe.Fact[observe.Embedded]) {
	for _, shape := range f.Value.Shapes {
		if !f.Value.LinkedData && shape.Type == "object" {
			(&reader{model: m, origin: origin{source: fromJSON, fact: f.ID}, strict: true}).walk(shape, "", false)
		}
	}
}

// readLinkedData lets a Product on /plants/[id] confirm the entity Plant, if the API has shown one.
func (m *model) readLinkedData(f observe.Fact[observe.Embedded], route string) {
	r := &reader{model: m, origin: origin{source: fromLinked, fact: f.ID}, strict: true}
	for _, shape := range f.Value.Shapes {
		if !f.Value.LinkedData || shape.Name == "" || pageType.MatchString(shape.Name) {
			continue
		}
		if e := m.find(entityName(resource(route))); e != nil && e.fromAPI() {
			e.seenIn(r.origin)
		} else {
			r.walk(shape, "", true)
		}
	}
}

func isScalar(s *observe.Shape) bool { return s.Type != "object" && s.Type != "array" }

// isEntity decides on an object. alone is true for a document's root and a list's items.
func (r *reader) isEntity(s *observe.Shape, name string, alone bool) bool {
	if s.Name != "" || r.source == fromLinked {
		return s.Name != "" && !plumbingType.MatchString(s.Name) && (r.source != fromLinked || !pageType.MatchString(s.Name))
	}
	scalars, envelope, own := 0, false, fold(entityName(name))
	for _, f := range s.Fields {
		key := fold(f.Key)
		switch {
		case isScalar(&f.Shape) && (key == "id" || key == "uuid" || key == "pk" || key == "slug" || key == own+"id"):
			return len(s.Fields) > 1 && name != ""
		case isScalar(&f.Shape):
			scalars++
		case wrapperKey.MatchString(key) || fold(entityName(f.Key)) == own:
			envelope = true
		}
	}
	return !r.strict && alone && r.depth <= 1 && !envelope && scalars >= 2 && scalars <= 40
}

// walk looks for entities under s, which name speaks of. It returns the one that s is or wraps, and whether there are many.
func (r *reader) walk(s *observe.Shape, name string, alone bool) (_ *entity, many bool) {
	switch {
	case s == nil || isScalar(s):
		return nil, false
	case s.Type == "array":
		e, _ := r.walk(s.Items, name, true)
		return e, true
	case r.isEntity(s, name, alone):
		return r.entity(s, name), false
	}
	var wrapped *entity
	for _, f := range s.Fields {
		key := fold(f.Key)
		switch {
		case wrapperKey.MatchString(key):
			if e, several := r.walk(&f.Shape, name, alone || f.Key == observe.AnyKey); e != nil {
				wrapped, many = e, several || f.Key == observe.AnyKey
			}
		case !plumbingKey.MatchString(key):
			r.depth++
			r.walk(&f.Shape, f.Key, alone && entityName(f.Key) == entityName(name))
			r.depth--
		}
	}
	return wrapped, many
}

func (r *reader) entity(s *observe.Shape, name string) *entity {
	e := r.put(cmp.Or(s.Name, entityName(name)), nil, r.origin)
	if e == nil {
		return nil
	}
	r.found = appendNew(r.found, e.Name)
	var fields []blueprint.Field
	for _, f := range ownFields(s) {
		field := blueprint.Field{Name: f.Key, Type: typeName(&f.Shape), Optional: f.Optional || f.Nullable}
		if key := fold(f.Key); !plumbingKey.MatchString(key) {
			inner := f.Key
			if key == "children" || key == "parent" || key == "replies" {
				inner = e.Name
			} else if wrapperKey.MatchString(key) {
				inner = e.Name + "_" + f.Key // an order's items are OrderItems
			}
			if nested, many := r.walk(&f.Shape, inner, false); nested != nil {
				relation := blueprint.Relation{From: e.Name, To: nested.Name, Cardinality: blueprint.ManyToOne, Field: f.Key}
				if field.Type = nested.Name; many {
					field.Type, relation.Cardinality = nested.Name+"[]", blueprint.OneToMany
				}
				if !slices.ContainsFunc(r.links, func(l link) bool { return l.From == e.Name && l.Field == f.Key }) {
					r.links = append(r.links, link{relation, r.fact})
				}
			}
		}
		fields = append(fields, field)
	}
	return r.put(e.Name, fields, r.origin)
}

// ownFields lifts the attributes of JSON:API and of headless CMSs, and leaves out keywords and hypermedia.
func ownFields(s *observe.Shape) (fields []*observe.Field) {
	for _, f := range s.Fields {
		switch {
		case f.Type == "object" && (f.Key == "attributes" || f.Key == "fields" || f.Key == "relationships"):
			fields = append(fields, ownFields(&f.Shape)...)
		case f.Key != "" && f.Key[0] != '@' && f.Key != "_links" && f.Key != observe.AnyKey:
			fields = append(fields, f)
		}
	}
	return fields
}

func typeName(s *observe.Shape) string {
	switch {
	case s == nil || s.Type == "" || s.Type == "mixed":
		return "unknown"
	case s.Type == "array":
		return strings.TrimSuffix(typeName(s.Items), "[]") + "[]"
	}
	return s.Type
}
