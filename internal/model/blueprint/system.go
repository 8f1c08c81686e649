package blueprint

import "github.com/extract-system-blueprint/esb/internal/base/jsonfile"

// The statuses of a Finding that judges something.
const (
	Present = "present"
	Weak    = "weak"
	Missing = "missing"
)

// Finding is one statement of a section. Refs[0] says whether it is a fact, an
// inference or a gap. In an analysis file only refs is needed: text is then
// taken from that record.
type Finding struct {
	// Key is a stable name such as rendering_mode, and Label is that name for readers.
	Key     string `json:"key,omitzero"`
	Label   string `json:"label,omitzero"`
	LabelJA string `json:"label_ja,omitzero"`
	// Value is the answer in brief: an enum such as client_rendered, a header's value, a URL.
	Value  string `json:"value,omitzero"`
	Text   string `json:"text,omitzero"`
	TextJA string `json:"text_ja,omitzero"`
	// Quote is true where Text is the site's own words.
	Quote  bool   `json:"quote,omitzero"`
	Status string `json:"status,omitzero" jsonschema:"enum=present,enum=weak,enum=missing"`
	// OWASP is a category of the Top 10, such as "A02:2025 Security Misconfiguration".
	OWASP string `json:"owasp,omitzero"`
	Refs  Refs   `json:"refs" jsonschema:"minItems=1"`
}

// TechStack is what was seen, and what it is taken to mean.
type TechStack struct {
	Signals    []Signal     `json:"signals"`
	Identified []Technology `json:"identified"`
}

// Signal is a trace of a technology.
type Signal struct {
	Kind  string `json:"kind"`
	Name  string `json:"name,omitzero"`
	Value string `json:"value,omitzero"`
	Refs  Refs   `json:"refs"`
}

// Technology is a named part of the stack. Version is empty where it is unknown.
type Technology struct {
	Name         string     `json:"name"`
	Version      string     `json:"version"`
	Category     string     `json:"category"`
	EvidenceRefs []string   `json:"evidence_refs" jsonschema:"minItems=1"`
	Confidence   Confidence `json:"confidence"`
	Refs         Refs       `json:"refs,omitzero"`
}

// Request is the requests of one method and URL pattern, sent or only attempted.
type Request struct {
	Method string `json:"method"`
	Host   string `json:"host"`
	// URLPattern is the path, with [id] and [uuid] for ids. Query lists parameter names.
	URLPattern string   `json:"url_pattern"`
	Query      []string `json:"query,omitzero"`
	// Kind is one of the ledger's. API is true for the application's own data calls and streams.
	Kind string `json:"kind"`
	API  bool   `json:"api,omitzero"`
	// Status is absent where the request was not sent; Refused then says why.
	Status      int    `json:"status,omitzero"`
	Refused     string `json:"refused,omitzero"`
	ContentType string `json:"content_type,omitzero"`
	// Operation is a GraphQL operation, such as "query Products".
	Operation string `json:"operation,omitzero"`
	// The shapes are JSON in which each leaf is a type's name: {"items":[{"id":"integer"}]}.
	RequestShape  jsonfile.Raw `json:"request_shape,omitzero"`
	ResponseShape jsonfile.Raw `json:"response_shape,omitzero"`
	// Entities names those of the data model that the bodies carry.
	Entities []string `json:"entities,omitzero"`
	Count    int      `json:"count"`
	// Screens are the ids of the screens that asked.
	Screens []string `json:"screens"`
	Refs    Refs     `json:"refs"`
}

// DataModel is inferred from what holds records: answers of the API, collections of pages, lists, tables and forms.
type DataModel struct {
	Entities  []Entity   `json:"entities"`
	Relations []Relation `json:"relations"`
	// Gaps says why there are no entities, if there are none.
	Gaps Refs `json:"gaps,omitzero"`
}

// Entity is a kind of thing that the system stores. Its name is unique, and comes from the site's text.
type Entity struct {
	Name string `json:"name"`
	// Label is the site's own word for it, where the name is ours.
	Label string `json:"label,omitzero"`
	// Guess is true where the evidence is too weak to build on. Its inference then has low confidence.
	Guess bool `json:"guess,omitzero"`
	// Sources are among json, graphql, schema, pages, rows, list, table, form, json-ld and platform.
	Sources []string `json:"sources,omitzero"`
	// Endpoints are such as "GET /api/items".
	Endpoints []string `json:"endpoints,omitzero"`
	// Collection is its name in the path of endpoints that serve several entities: books in /collections/{name}/records.
	Collection string `json:"collection,omitzero"`
	// Pages is the pattern of its records' own pages, such as /news/*.
	Pages string `json:"pages,omitzero"`
	// Routes are those of the pages that list it, or whose form creates it.
	Routes []string `json:"routes,omitzero"`
	Fields []Field  `json:"fields"`
	Refs   Refs     `json:"refs" jsonschema:"minItems=1"`
}

// Field is an entity's attribute.
type Field struct {
	Name string `json:"name"`
	// Type is string, integer, number, boolean, date, datetime, email, url, uuid, object,
	// unknown or an entity's name, with [] after it for a list.
	Type string `json:"type"`
	Key  string `json:"key,omitzero" jsonschema:"enum=primary,enum=foreign"`
	// Optional is true where it may be absent or null, and Nullable where null was seen.
	Optional bool `json:"optional,omitzero"`
	Nullable bool `json:"nullable,omitzero"`
	// Enum holds the values that were seen of a small closed set.
	Enum []string `json:"enum,omitzero"`
}

// The cardinalities of a relation, read from From to To.
const (
	OneToOne   = "one-to-one"
	OneToMany  = "one-to-many"
	ManyToOne  = "many-to-one"
	ManyToMany = "many-to-many"
)

// Relation joins two entities through a field of From.
type Relation struct {
	From        string `json:"from"`
	To          string `json:"to"`
	Cardinality string `json:"cardinality" jsonschema:"enum=one-to-one,enum=one-to-many,enum=many-to-one,enum=many-to-many"`
	Field       string `json:"field,omitzero"`
	Refs        Refs   `json:"refs" jsonschema:"minItems=1"`
}

// Feature is something that a visitor can do.
type Feature struct {
	Key     string   `json:"key,omitzero"`
	Name    string   `json:"name"`
	NameJA  string   `json:"name_ja,omitzero"`
	Screens []string `json:"screens,omitzero"`
	// URL is set where the feature is on a page that is no screen. Screens then holds the one that stands for it.
	URL string `json:"url,omitzero"`
	// Control is the words of the link, button or heading that gives it, and Target the route or the endpoint behind that.
	Control string `json:"control,omitzero"`
	Target  string `json:"target,omitzero"`
	// Entity is the one that it lists or changes.
	Entity string `json:"entity,omitzero"`
	// Guess is true where the evidence is too weak to build on. Its inference then has low confidence.
	Guess bool `json:"guess,omitzero"`
	Refs  Refs `json:"refs" jsonschema:"minItems=1"`
}

// Journey is a likely way to a goal.
type Journey struct {
	Name   string `json:"name"`
	NameJA string `json:"name_ja,omitzero"`
	Steps  []Step `json:"steps"`
	Refs   Refs   `json:"refs" jsonschema:"minItems=1"`
}

// Step is one action, on a screen if that was captured.
type Step struct {
	ScreenID string `json:"screen_id,omitzero"`
	// URL is set where the step is on a page that the screen only stands for.
	URL      string `json:"url,omitzero"`
	Action   string `json:"action"`
	ActionJA string `json:"action_ja,omitzero"`
}

// Topology is where the site is served from.
type Topology struct {
	// Hosts begins with the site's own.
	Hosts    []Host    `json:"hosts"`
	Findings []Finding `json:"findings"`
}

// Host is one that the pages asked for something.
type Host struct {
	Host string `json:"host"`
	// Party is "site" for the pages' host, "first" for another of its domain, and else "third".
	Party string `json:"party" jsonschema:"enum=site,enum=first,enum=third"`
	// Service and Purpose are set for a known third party.
	Service string `json:"service,omitzero"`
	Purpose string `json:"purpose,omitzero"`
	// Kinds are the ledger's kinds of what was asked for.
	Kinds []string `json:"kinds"`
	// Requests counts the distinct URLs that the screens asked for.
	Requests int `json:"requests"`
	// Contacted is false where the gate refused every request.
	Contacted bool `json:"contacted"`
	Refs      Refs `json:"refs"`
}
