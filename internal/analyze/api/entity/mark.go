// Package entity finds the kinds of thing that a system stores, in the shapes of its JSON.
package entity

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

var (
	// plumbing holds what is about the answer or the application, not the data.
	plumbing = naming.NewSet(`meta metadata pagination paging pageinfo pageable links error errors extensions headers facets aggregations
		config configuration settings preferences prefs options flags featureflags runtimeconfig env theme stats statistics metrics
		i18n nexti18next translations locale locales scriptloader imports prefetch breadcrumb breadcrumbs sort columns widgets layout menu menus nav navigation`)
	plumbingFile = regexp.MustCompile(`(?i)(^|/)(locales?|i18n|lang|translations?|_nuxt/builds|meta|page-data)/|(_payload|swagger(\.v\d)?|openapi|manifest|config|settings|version|versions|switcher|hashmap|search[-_]?index|health|csrf|ping)(\.json)?$`)
	plumbingType = regexp.MustCompile(`(Connection|Edge|PageInfo|Payload|Response|Collection|Error)$|^(Query|Mutation)$`)
	// envelopeKeys show that an id is the answer's own, not a record's.
	envelopeKeys = naming.NewSet("jsonrpc totalcount totalpages totalresults page perpage pagesize offset cursor nextcursor hasmore success ok took")
	// kinKeys hold more things of their holder's kind.
	kinKeys = naming.NewSet("children parent replies next prev previous related similar ancestors siblings")
	visitor = naming.NewSet("me self whoami viewer currentuser")
)

// IsPlumbingFile reports whether a path serves JSON that configures a page.
func IsPlumbingFile(path string) bool { return plumbingFile.MatchString(path) }

// IsVisitor reports whether a name, such as me, stands for whoever is logged in.
func IsVisitor(name string) bool { return visitor.Has(name) }

var anyTable = regexp.MustCompile(`/(\w+)/\{\w+\}/(\w+)(/\{\w+\})?/?$`)

// ServesAnyTable reports whether a parameter of a path picks the table, as in /collections/{name}/records.
func ServesAnyTable(path string) bool {
	m := anyTable.FindStringSubmatch(path)
	return m != nil && naming.IsTableRows(m[1], m[2])
}

// Context is what is known of a document besides its shape.
type Context struct {
	// Noun is what its address calls it, such as boats.
	Noun string
	// Addressed is true where the address picks out one thing, so that it needs no id of its own.
	Addressed bool
	// Strict takes only lists of objects with an id, the user, and objects with a type's name: a page's own data is mostly not the site's model.
	Strict bool
}

// unnamed stands for things that nothing names, until Unify finds what they are.
const unnamed = "Item"

// position is where an object stands in its document.
type position struct {
	noun string
	// holder is the nearest entity around it, and depth counts the keys from there, other than wrappers.
	holder string
	depth  int
	// single is true for the one thing that an address picks out, and listed for the items of a list or a map.
	single, listed bool
}

// formats are documents that hold no records, each known by two of its keys: Lottie, OpenAPI, JSON Schema, TopoJSON and a map's style.
var formats = [][2]string{{"layers", "fr"}, {"swagger", "paths"}, {"openapi", "paths"}, {"$schema", "properties"}, {"arcs", "objects"}, {"layers", "sources"}}

func isKnownFormat(s *blueprint.Shape) bool {
	return slices.ContainsFunc(formats, func(keys [2]string) bool { return s.Field(keys[0]) != nil && s.Field(keys[1]) != nil })
}

// Mark sets Entity on the objects under s that are things which the system stores.
func Mark(s *blueprint.Shape, c Context) {
	if s == nil || isKnownFormat(s) || plumbing.Has(c.Noun) {
		return
	}
	if visitor.Has(c.Noun) {
		c.Noun, c.Addressed = "user", true
	}
	if !c.Strict {
		c.Noun = cmp.Or(c.Noun, unnamed)
	}
	c.mark(s, position{noun: c.Noun, single: c.Addressed})
}

func (c Context) mark(s *blueprint.Shape, at position) {
	for _, variant := range s.Variants {
		c.mark(variant, at)
	}
	if s.Items != nil {
		c.mark(s.Items, position{at.noun, at.holder, at.depth, false, true})
	}
	if s.Type != blueprint.TypeObject {
		return
	}
	members := s.Fields
	if c.isEntity(s, at) {
		s.Entity = cmp.Or(nameOfType(s.Name), naming.Entity(at.noun))
		at, members = position{noun: s.Entity, holder: s.Entity}, OwnFields(s)
	}
	for _, m := range members {
		if !plumbing.Has(m.Key) {
			c.mark(&m.Shape, at.under(m.Key, s))
		}
	}
}

// nameOfType keeps a GraphQL type's name as it is, and gives Person for JSON:API's people.
func nameOfType(name string) string {
	if name != "" && name[0] >= 'a' {
		return naming.Entity(name)
	}
	return name
}

func (at position) under(key string, object *blueprint.Shape) position {
	inner := position{noun: key, holder: at.holder, depth: at.depth + 1}
	switch {
	case key == blueprint.AnyKey:
		at.listed = true
		return at
	case object.Entity != "" && kinKeys.Has(key):
		inner.noun = object.Entity
	case object.Entity != "" && naming.Wrappers.Has(key):
		inner.noun = object.Entity + "_" + key // an order's items are OrderItems
	case naming.Wrappers.Has(key):
		return at
	case visitor.Has(key):
		inner.noun, inner.single = "user", true
	case object.Entity == "" && naming.Entity(key) == naming.Entity(at.noun):
		inner.single, inner.depth = true, at.depth
	case object.Entity == "" && !naming.IsNoun(key): // featured, latest
		inner.noun = at.noun
	}
	return inner
}

func isScalar(s *blueprint.Shape) bool {
	return s.Type != blueprint.TypeObject && s.Type != blueprint.TypeArray
}

func (c Context) isEntity(s *blueprint.Shape, at position) bool {
	if s.Name != "" {
		return !plumbingType.MatchString(s.Name)
	}
	own := naming.Entity(at.noun)
	if !naming.IsName(own) || naming.IsID(at.noun) || naming.Wrappers.Has(own) && own != unnamed && !at.listed {
		return false
	}
	var scalars int
	var identified, wraps, paged bool
	for _, m := range OwnFields(s) {
		switch {
		case isScalar(&m.Shape):
			scalars++
			identified = identified || naming.IsIDKey(m.Key) || naming.Fold(m.Key) == naming.Fold(own)+"id"
			paged = paged || envelopeKeys.Has(m.Key)
		case naming.Wrappers.Has(m.Key) || naming.Entity(m.Key) == own:
			wraps = true
		case at.holder == "" && !at.listed && !at.single && m.Items != nil && !isScalar(m.Items):
			wraps = true
		}
	}
	const mostScalars = 40
	switch {
	case identified && !at.listed && (at.holder != "" && at.depth > 1 || c.Strict && at.holder == "" && own != "User" && at.depth > 1):
		return false // a lone object with an id, deep in settings or in a page's state
	case identified:
		isEnvelope := wraps && paged
		return len(s.Fields) > 1 && !isEnvelope
	case c.Strict || wraps || scalars < 2 || scalars > mostScalars || at.depth > 1:
		return false
	case at.holder != "":
		return at.listed && naming.IsPlural(at.noun)
	}
	return at.listed || at.single
}

var lifted = naming.NewSet("attributes fields relationships source")

// OwnFields lifts the attributes of JSON:API, headless CMSs and search hits, and leaves out keywords and hypermedia.
func OwnFields(s *blueprint.Shape) (fields []*blueprint.Member) {
	for _, m := range s.Fields {
		switch {
		case m.Type == blueprint.TypeObject && lifted.Has(m.Key) && m.Key != "source" && m.Field(blueprint.AnyKey) == nil:
			fields = append(fields, OwnFields(&m.Shape)...)
		case m.Key == "" || m.Key[0] == '@' || m.Key == "_links" || m.Key == blueprint.AnyKey:
		case s.Name == "" || m.Key != "type" && m.Key != "links" || s.Name[0] < 'a':
			fields = append(fields, m)
		}
	}
	return fields
}

var (
	// roles are what a user is to a record.
	roles = naming.NewSet(`owner creator assignee assigner reporter reviewer approver sender recipient poster actor follower following watcher
		createdby updatedby assignedto uploader committer`)
	// selections name a choice among things, not their kind.
	selections = naming.NewSet(`item result hit match suggestion recommendation favorite favourite pick highlight trending featured
		from to source target origin destination primary main current selected active feed timeline author`)
)

// Unify renames the entities that are named for their part in something else:
// an assignee is a User, and a search's results are whatever has the same fields.
func Unify(roots []*blueprint.Shape) {
	var weak []*blueprint.Shape
	fields := map[string][]string{}
	var names []string
	for _, root := range roots {
		for _, s := range root.All() {
			switch {
			case s.Entity == "":
				continue
			case s.Name == "" && roles.Has(s.Entity):
				s.Entity = "User"
			case s.Name == "" && selections.Has(s.Entity):
				weak = append(weak, s)
				continue
			}
			if fields[s.Entity] == nil {
				names = append(names, s.Entity)
			}
			fields[s.Entity] = slices.Compact(slices.Sorted(slices.Values(append(fields[s.Entity], shape.Keys(s)...))))
		}
	}
	for _, s := range weak {
		fitting := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return s.Entity == "Author" && name != "User" || !mostlyAmong(shape.Keys(s), fields[name])
		})
		if len(fitting) == 1 {
			s.Entity = fitting[0]
		}
	}
}

func mostlyAmong(keys, all []string) bool {
	shared := 0
	for _, key := range keys {
		if slices.Contains(all, key) {
			shared++
		}
	}
	return shared >= 2 && 4*shared >= 3*len(keys)
}
