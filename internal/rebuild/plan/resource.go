package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	apinames "github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// Resource is a kind of record, with a table of its own.
type Resource struct {
	// Entity is nil for the messages of a form.
	Entity *blueprint.Entity
	// One and Many are its names, in words: "order item" and "order items".
	One, Many string
	Columns   []*Column
	// ID is among the columns. So are Title, which a reader knows a record by, and Newest, which orders the lists, unless they are nil.
	ID, Title, Newest *Column
	// Operations are the original's and then the added ones. Plain gives, for five kinds, the one that the pages call.
	Operations []*Operation
	Plain      map[Kind]*Operation
	// Records are those that were seen, and Lists the answers that had them.
	Records []Record
	Lists   []SeenList
	// Page is the path of a page that lists the records, and Handle the column that the path of a record's own page ends in.
	Page   string
	Handle *Column
}

// Record has a JSON value for some of the columns' keys.
type Record map[string]any

// Stamp is a value that the server gives.
type Stamp byte

// The stamps.
const (
	NoStamp Stamp = iota
	Created
	Updated
)

// Column is one field of a resource.
type Column struct {
	// Key is its name in JSON, and Label what a form called it, or "".
	Key, Label string
	Shape      *blueprint.Shape
	// One that is neither Nullable nor Required is empty, zero or false by default.
	Nullable, Required bool
	// IsChoice is true for a form's list or box, which has a value even if a visitor types nothing.
	IsChoice bool
	// MaxLength is that of a text.
	MaxLength int
	Stamp     Stamp
	Refers    *Resource
}

// The longest texts that a column takes.
const (
	LineLength = 1000
	TextLength = 100_000
)

// Is reports whether the column has one of the types.
func (c *Column) Is(types ...blueprint.Type) bool { return slices.Contains(types, c.Shape.Type) }

// IsTime tells a date, with or without a time.
func (c *Column) IsTime() bool {
	return c.Is(blueprint.TypeDate, blueprint.TypeDateTime, blueprint.TypeLocalDateTime)
}

// IsJSON tells a column that holds more than one value.
func (c *Column) IsJSON() bool {
	return c.Is(blueprint.TypeObject, blueprint.TypeArray, blueprint.TypeMixed, blueprint.TypeUnknown)
}

// Column returns the one with that key, in any case style, or nil.
func (r *Resource) Column(key string) *Column {
	if i := slices.IndexFunc(r.Columns, func(c *Column) bool { return apinames.Fold(c.Key) == apinames.Fold(key) }); i >= 0 {
		return r.Columns[i]
	}
	return nil
}

// Inputs are the columns that a caller may set.
func (r *Resource) Inputs() []*Column {
	return slices.DeleteFunc(slices.Clone(r.Columns), func(c *Column) bool { return c == r.ID || c.Stamp != NoStamp })
}

// Searched are the columns that a search looks in.
func (r *Resource) Searched() (columns []*Column) {
	const most = 3
	for _, c := range append([]*Column{r.Title}, r.Inputs()...) {
		if c != nil && c.Is(blueprint.TypeString, blueprint.TypeEmail) && c.Refers == nil && apinames.Last(c.Key) != "id" && !slices.Contains(columns, c) {
			columns = append(columns, c)
		}
	}
	return columns[:min(len(columns), most)]
}

// newResource names a resource. With placeholders a name stays only if it is common, or is in the paths of the API, which stay too.
func (p *Plan) newResource(name string, isInPaths bool) *Resource {
	one := strings.Join(naming.Words(name), " ")
	if one == "" {
		one = lexicon.English(name)
	}
	if one == "" || (!p.Original && !isInPaths && !naming.IsCommon(one) && !lexicon.IsCommon(one)) {
		one = "item"
	}
	plural := func(words string) string { return strings.Join(naming.Words(apinames.Plural(words)), " ") }
	for _, candidate := range []string{one, one + " item", one + " entry"} {
		if p.names.Free(plural(candidate)) != "" {
			return &Resource{One: candidate, Many: plural(candidate), Plain: map[Kind]*Operation{}}
		}
	}
	number := strings.TrimPrefix(p.names.Take(plural(one)), naming.Camel(plural(one)))
	return &Resource{One: one + " " + number, Many: plural(one) + " " + number, Plain: map[Kind]*Operation{}}
}

// resourceOf returns the resource of an entity that an endpoint reads, or that an application's pages list or create. Else it is nil.
func (p *Plan) resourceOf(entity *blueprint.Entity) *Resource {
	if entity.Guess {
		return nil
	}
	var shapes []*blueprint.Shape
	for _, e := range p.endpoints() {
		if kind, record := meaningOf(e, entity); record != nil && kind != Unknown {
			shapes = append(shapes, fieldsOf(record))
		}
	}
	isAccount := p.source.Login != nil && p.source.Login.Entity == entity.Name
	isRendered := slices.ContainsFunc(entity.Sources, apinames.NewSet("rows table form").Has) && p.IsApp() && !isAccount && !isMessage(entity)
	if shapes == nil && !isRendered {
		return nil
	}
	columns := p.columnsOf(entity, shapes)
	if !slices.ContainsFunc(columns, func(c *Column) bool { return !apinames.IsIDKey(c.Key) && c.Stamp == NoStamp }) {
		return nil
	}
	r := p.newResource(entity.Name, slices.ContainsFunc(p.endpoints(), func(e *blueprint.Endpoint) bool {
		return slices.ContainsFunc(stepsOf(pathFor(e, entity)), func(step string) bool { return apinames.Entity(step) == entity.Name })
	}))
	r.Entity, r.Columns = entity, columns
	r.findRoles()
	return r
}

func isMessage(entity *blueprint.Entity) bool {
	return len(entity.Sources) == 1 && entity.Sources[0] == "form" && slices.Contains([]string{"Inquiry", "Subscriber"}, entity.Name)
}

// fieldsOf is a record's shape, or that of its attributes in the manner of JSON:API.
func fieldsOf(record *blueprint.Shape) *blueprint.Shape {
	if attributes := record.Field("attributes"); attributes != nil && len(attributes.Fields) > 0 {
		return &attributes.Shape
	}
	return record
}

var (
	titleKeys = []string{"title", "name", "subject", "label", "headline", "email"}
	longKeys  = apinames.NewSet("description summary body text content html note notes comment message bio")
	stamps    = map[string]Stamp{
		"created": Created, "createdat": Created, "createdon": Created, "datecreated": Created, "insertedat": Created,
		"updated": Updated, "updatedat": Updated, "updatedon": Updated, "modified": Updated, "modifiedat": Updated,
	}
)

func (p *Plan) columnsOf(entity *blueprint.Entity, shapes []*blueprint.Shape) []*Column {
	r := &Resource{}
	for _, field := range entity.Fields {
		c := &Column{Key: field.Name, Shape: shapeOfField(field), Nullable: field.Nullable}
		isOptional := field.Optional
		if seen, isAlwaysNullable := mergedMember(shapes, field.Name); seen != nil {
			c.Shape, c.Nullable = seen, isAlwaysNullable
		} else if shapes != nil && entity.Collection == "" && field.Key != "primary" {
			continue // a form's or a table's name for something that the API calls otherwise
		} else if entity.Collection == "" {
			c.Key = p.keyOfLabel(field.Name)
		}
		if !isUsableKey(c.Key) || r.Column(c.Key) != nil || api.PasswordKey(&blueprint.Shape{Fields: []*blueprint.Member{{Key: c.Key}}}) != "" {
			continue
		}
		c.settle(isOptional)
		r.Columns = append(r.Columns, c)
	}
	return r.Columns
}

// keyOfLabel names a field that only a page showed, as last_online_time for "Last Online Time". It is "" for one that may be someone's data.
func (p *Plan) keyOfLabel(label string) string {
	words := cmp.Or(strings.Join(naming.Words(label), " "), lexicon.English(label))
	if !p.Original && !naming.IsCommon(words) {
		return ""
	} else if words == "" {
		return label
	}
	return strings.ReplaceAll(words, " ", "_")
}

// isUsableKey is false for the names that JavaScript's objects and Drizzle's tables have for themselves.
func isUsableKey(key string) bool {
	return apinames.Fold(key) != "" && key[0] != '$' && key != blueprint.AnyKey && !slices.Contains([]string{"__proto__", "constructor", "getSQL", "enableRLS", "toString", "valueOf"}, key)
}

// mergedMember is a key's shape over all the forms of a record. A list wins over the count that a shorter form has in its place.
func mergedMember(shapes []*blueprint.Shape, key string) (merged *blueprint.Shape, isAlwaysNullable bool) {
	isAlwaysNullable = true
	for _, s := range shapes {
		member := s.Field(key)
		if member == nil {
			continue
		}
		isAlwaysNullable = isAlwaysNullable && member.Nullable
		switch {
		case merged == nil || (member.Type == blueprint.TypeArray && merged.Type == blueprint.TypeInteger):
			merged = &member.Shape
		case merged.Type != blueprint.TypeArray || member.Type != blueprint.TypeInteger:
			merged = shape.Merge(merged, &member.Shape)
		}
	}
	if merged == nil {
		return nil, false
	}
	own := *merged
	own.Nullable = false
	return &own, isAlwaysNullable
}

func shapeOfField(field blueprint.Field) *blueprint.Shape {
	if strings.HasSuffix(field.Type, "[]") {
		return &blueprint.Shape{Type: blueprint.TypeArray}
	} else if kind := blueprint.Type(field.Type); slices.Contains([]blueprint.Type{blueprint.TypeString, blueprint.TypeNumber, blueprint.TypeBoolean}, kind.Family()) {
		return &blueprint.Shape{Type: kind, Enum: field.Enum}
	}
	return &blueprint.Shape{}
}

// settle decides what a column holds when it is given nothing.
func (c *Column) settle(isOptional bool) {
	hasBlank := c.Is(blueprint.TypeString, blueprint.TypeBoolean, blueprint.TypeArray) && c.Shape.Enum == nil
	if c.IsTime() && !c.Nullable {
		c.Stamp = stamps[apinames.Fold(c.Key)]
	}
	c.Nullable = c.Nullable || c.Is(blueprint.TypeUnknown) || (isOptional && !hasBlank && c.Stamp == NoStamp)
	c.Required = !c.Nullable && c.Is(blueprint.TypeEmail, blueprint.TypeURL, blueprint.TypeUUID, blueprint.TypeObject, blueprint.TypeMixed)
	if c.MaxLength = LineLength; longKeys.Has(apinames.Last(c.Key)) {
		c.MaxLength = TextLength
	}
}

// MakeOptional lets a record be without the column, since a form that creates one does not ask for it.
func (c *Column) MakeOptional() {
	if c.Required {
		c.Required, c.Nullable = false, !c.Is(blueprint.TypeString) || c.Refers != nil
	}
}

// findRoles finds the id and the title. A record that has no id gets one.
func (r *Resource) findRoles() {
	isID := func(c *Column) bool {
		isPrimary := r.Entity != nil && slices.ContainsFunc(r.Entity.Fields, func(f blueprint.Field) bool { return f.Key == "primary" && r.Column(f.Name) == c })
		return (isPrimary || apinames.Fold(c.Key) == "id") && c.Is(blueprint.TypeInteger, blueprint.TypeString, blueprint.TypeUUID)
	}
	if i := slices.IndexFunc(r.Columns, isID); i >= 0 {
		r.ID = r.Columns[i]
		r.ID.Shape = &blueprint.Shape{Type: r.ID.Shape.Type}
		r.ID.Nullable, r.ID.Required = false, false
	} else {
		r.ID = &Column{Key: "id", Shape: &blueprint.Shape{Type: blueprint.TypeInteger}}
		if r.Column("id") != nil {
			r.ID.Key = "record_id"
		}
		r.Columns = append([]*Column{r.ID}, r.Columns...)
	}
	for _, key := range titleKeys {
		for _, c := range r.Inputs() {
			isTitle := apinames.Fold(c.Key) == key || (r.Column(key) == nil && apinames.Last(c.Key) == key && len(apinames.Words(c.Key)) == 2 && key == "name" && r.Column("subject") == nil)
			if r.Title == nil && isTitle && c.Is(blueprint.TypeString, blueprint.TypeEmail) && c.Shape.Enum == nil {
				r.Title = c
			}
		}
	}
	if r.Title != nil && r.Entity != nil && !r.Title.Nullable {
		r.Title.Required = true
	}
}

// relate makes a foreign key of each field that holds another resource's id.
func (p *Plan) relate() {
	for _, relation := range p.source.DataModel.Relations {
		from, to := p.Named(relation.From), p.Named(relation.To)
		if from == nil || to == nil || relation.Cardinality != blueprint.ManyToOne && relation.Cardinality != blueprint.OneToOne {
			continue
		}
		c := from.Column(relation.Field)
		if c == nil || c == from.ID {
			continue
		}
		isRendered := !slices.Contains(from.Entity.Sources, "json") && from.Entity.Collection == ""
		if isRendered && c.Is(blueprint.TypeUnknown) && from.Column(c.Key+"_id") == nil { // a page shows the other record, and the table keeps its id
			c.Key, c.Shape, c.Nullable = c.Key+"_id", to.ID.Shape, true
		}
		if c.Shape.Type.Family() == to.ID.Shape.Type.Family() {
			isOptional := slices.ContainsFunc(from.Entity.Fields, func(f blueprint.Field) bool { return f.Name == c.Key && f.Optional })
			c.Refers, c.Shape, c.Nullable = to, to.ID.Shape, c.Nullable || isOptional || from == to
			c.Required = !c.Nullable
		}
	}
}
