package server

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/client"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// table is what both Drizzle's schema and the migration are printed from.
type table struct {
	// variable is its name in the code, and name in the database.
	variable, name string
	columns        []*column
}

type column struct {
	// key is its name in the code, and name in the database, or "" where those are the same.
	key, name string
	// kind is integer, real or text, and mode says how Drizzle reads it.
	kind, mode string
	// typ is a narrower type than the kind's, or nil.
	typ                                tsx.Expr
	isID, counts, isNullable, isListed bool
	isUnique, cascades                 bool
	// blank is its default as a JSON value. Else made or updated may name a function of defaults.ts that gives one.
	blank         any
	made, updated string
	refers        *table
}

func (c *column) sqlName() string {
	if c.name == "" {
		return c.key
	}
	return c.name
}

func (t *table) id() *column {
	return t.columns[slices.IndexFunc(t.columns, func(c *column) bool { return c.isID })]
}

func (t *table) indexed() []*column {
	return slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return !c.isListed && c.refers == nil && !c.isUnique })
}

func (t *table) indexName(c *column) string {
	if c.isUnique {
		return t.name + "_" + c.sqlName() + "_unique"
	}
	return t.name + "_by_" + c.sqlName()
}

func tablesOf(p *plan.Plan) []*table {
	tables := make([]*table, len(p.Resources))
	for i, r := range p.Resources {
		tables[i] = &table{variable: client.NamesOf(r).Module, name: strings.ReplaceAll(r.Many, " ", "_")}
	}
	for i, r := range p.Resources {
		for at, c := range r.Columns {
			made := columnOf(r, c)
			if !plainName.MatchString(c.Key) {
				made.name = strings.Join(append(naming.Words(c.Key), "field", strconv.Itoa(at)), "_")
			}
			if c.Refers != nil {
				made.refers = tables[slices.Index(p.Resources, c.Refers)]
			}
			tables[i].columns = append(tables[i].columns, made)
		}
	}
	return tables
}

var (
	plainName = regexp.MustCompile(`^\pL[\pL\d_-]*$`)
	clocks    = map[blueprint.Type]string{blueprint.TypeDate: "today", blueprint.TypeDateTime: "now", blueprint.TypeLocalDateTime: "spacedNow"}
)

func columnOf(r *plan.Resource, c *plan.Column) *column {
	made := &column{key: c.Key, kind: "text", isID: c == r.ID, isNullable: c.Nullable, isListed: c == r.Newest || (c == r.Handle && c != r.ID)}
	switch {
	case c.Is(blueprint.TypeBoolean):
		made.kind, made.mode = "integer", "boolean"
	case c.Is(blueprint.TypeInteger):
		made.kind, made.counts = "integer", made.isID
	case c.Is(blueprint.TypeNumber):
		made.kind = "real"
	case c.IsJSON():
		made.mode = "json"
	}
	if (c.IsJSON() && !c.Is(blueprint.TypeUnknown)) || c.Shape.Enum != nil {
		names := client.NamesOf(r)
		made.typ = tsx.Ref{Name: names.Type, From: "../src/api/shapes/" + names.Module + ".ts", Type: true, After: "[" + tsx.Quote(c.Key) + "]"}
	}
	switch {
	case made.isID && !made.counts:
		made.made = "newId"
	case made.isID || c.Nullable || c.Required:
	case c.Stamp == plan.Updated:
		made.updated = clocks[c.Shape.Type]
	case c.IsTime():
		made.made = clocks[c.Shape.Type]
	default:
		made.blank = plan.Empty(c.Shape)
	}
	return made
}

// authTables are those that Better Auth asks for, and the user's isOwner.
var authTables = func() []*table {
	text := func(key string) *column { return &column{key: key, kind: "text"} }
	time := func(key string) *column { return &column{key: key, kind: "integer", mode: "timestamp"} }
	flag := func(key string) *column { return &column{key: key, kind: "integer", mode: "boolean", blank: false} }
	optional := func(c *column) *column { c.isNullable = true; return c }
	unique := func(c *column) *column { c.isUnique = true; return c }
	newTable := func(name string, columns ...*column) *table {
		return &table{name, "auth_" + name, slices.Concat([]*column{{key: "id", kind: "text", isID: true}}, columns, []*column{time("createdAt"), time("updatedAt")})}
	}
	user := newTable("user", text("name"), unique(text("email")), flag("emailVerified"), optional(text("image")), flag("isOwner"))
	userID := &column{key: "userId", kind: "text", refers: user, cascades: true}
	return []*table{
		user,
		newTable("session", userID, unique(text("token")), time("expiresAt"), optional(text("ipAddress")), optional(text("userAgent"))),
		newTable("account", userID, text("accountId"), text("providerId"), optional(text("password")), optional(text("accessToken")), optional(text("refreshToken")),
			optional(text("idToken")), optional(time("accessTokenExpiresAt")), optional(time("refreshTokenExpiresAt")), optional(text("scope"))),
		newTable("verification", text("identifier"), text("value"), time("expiresAt")),
	}
}()

func sqlite(name string) tsx.Ref { return tsx.Ref{Name: name, From: "drizzle-orm/sqlite-core"} }

func schemaFile(tables []*table) []byte {
	f := &tsx.File{}
	for i, t := range tables {
		var columns tsx.Object
		var indexes tsx.Array
		for _, c := range t.columns {
			columns = append(columns, tsx.Property{Key: c.key, Value: c.definition(slices.Index(tables, c.refers) >= i)})
		}
		for _, c := range t.indexed() {
			if !c.isUnique {
				indexes = append(indexes, tsx.Chain{Head: call(sqlite("index"), tsx.String(t.indexName(c)))}.Then("on", tsx.Member("table", c.key)))
			}
		}
		definition := call(sqlite("sqliteTable"), tsx.String(t.name), tsx.Rows(columns))
		if indexes != nil {
			definition = tsx.Call{Func: sqlite("sqliteTable"), Args: []tsx.Expr{tsx.String(t.name), tsx.Rows(columns), tsx.Arrow{Params: "table", Body: indexes}}}
		}
		f.Const("export const "+t.variable, nil, definition)
	}
	if len(tables) == 0 {
		f.Line(tsx.Code("export {};"))
		f.Comment("The app's own tables go here.")
	}
	return f.Bytes()
}

// definition is the column in Drizzle's words. One that refers to a later table, or to its own, must say that column's type.
func (c *column) definition(refersAhead bool) tsx.Expr {
	var args []tsx.Expr
	if c.name != "" {
		args = append(args, tsx.String(c.name))
	}
	if c.mode != "" {
		args = append(args, tsx.Object{{Key: "mode", Value: tsx.String(c.mode)}})
	}
	chain := tsx.Chain{Head: tsx.Call{Func: sqlite(c.kind), Args: args}}
	if c.typ != nil {
		chain.Links = append(chain.Links, tsx.Call{Func: tsx.Generic{Base: tsx.Code("$type"), Arg: c.typ}})
	}
	switch {
	case c.counts:
		chain = chain.Then("primaryKey", tsx.Object{{Key: "autoIncrement", Value: tsx.True}})
	case c.isID:
		chain = chain.Then("primaryKey")
	case !c.isNullable:
		chain = chain.Then("notNull")
	}
	switch {
	case c.isUnique:
		return chain.Then("unique")
	case c.blank != nil:
		return chain.Then("default", tsx.Literal(c.blank))
	case c.made != "":
		return chain.Then("$defaultFn", local(c.made, "defaults"))
	case c.updated != "":
		return chain.Then("$onUpdateFn", local(c.updated, "defaults"))
	case c.refers == nil:
		return chain
	}
	target := tsx.Arrow{Body: tsx.Member(c.refers.variable, c.refers.id().key)}
	if refersAhead {
		target.Result = tsx.Ref{Name: "AnySQLiteColumn", From: "drizzle-orm/sqlite-core", Type: true}
	}
	if c.cascades {
		return chain.Then("references", target, tsx.Object{{Key: "onDelete", Value: tsx.String("cascade")}})
	}
	return chain.Then("references", target)
}
