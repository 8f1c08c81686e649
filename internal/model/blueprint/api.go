package blueprint

import (
	"regexp"
	"strings"
)

// API is the application's own interface, as its pages use it and its scripts name it.
// It holds no value from an answer but enums, so two visits of one site give the same.
type API struct {
	// Endpoints are sorted by Key.
	Endpoints []Endpoint `json:"endpoints"`
	// Routes are the paths of a router in the browser.
	Routes []Route `json:"routes,omitzero"`
}

// Protocol is how an endpoint is spoken to.
type Protocol string

// The protocols.
const (
	REST        Protocol = "rest"
	GraphQL     Protocol = "graphql"
	TRPC        Protocol = "trpc"
	RPC         Protocol = "rpc" // one URL, and a parameter that names the operation
	WebSocket   Protocol = "websocket"
	EventStream Protocol = "event-stream"
)

// IsStream reports whether the protocol keeps a connection open instead of answering once.
func (p Protocol) IsStream() bool { return p == WebSocket || p == EventStream }

// Usage is how an endpoint is known.
type Usage string

// The usages, strongest first.
const (
	Called    Usage = "called"    // a page called it, and it answered
	Attempted Usage = "attempted" // a page tried, and the call was refused or failed
	Named     Usage = "named"     // a script names it
)

// Endpoint is one operation of the API.
type Endpoint struct {
	// Name is unique, and fit to name a function: listMessages.
	Name     string   `json:"name"`
	Protocol Protocol `json:"protocol" jsonschema:"enum=rest,enum=graphql,enum=trpc,enum=rpc,enum=websocket,enum=event-stream"`
	Usage    Usage    `json:"usage" jsonschema:"enum=called,enum=attempted,enum=named"`
	Access   Access   `json:"access,omitzero" jsonschema:"enum=public,enum=guarded,enum=logged-in"`
	// Method is absent where a script names only the path.
	Method string `json:"method,omitzero"`
	// Origin is absent for the site's own.
	Origin string `json:"origin,omitzero"`
	// Path is a template: /api/messages/{id}. It is empty for a GraphQL operation whose address is unknown.
	Path string `json:"path"`
	// UnknownBase is true where a script puts something before Path that could not be read.
	UnknownBase bool `json:"unknown_base,omitzero"`
	// Operation is such as "query ListBoats", "boat.list" or "action=load_posts".
	Operation string `json:"operation,omitzero"`
	// Document is a GraphQL operation with its fragments, less its strings and numbers.
	Document   string      `json:"document,omitzero"`
	Parameters []Parameter `json:"parameters,omitzero"`
	// Queries holds each set of query names that was sent together, the empty one too.
	Queries [][]string `json:"queries,omitzero"`
	// Body is what is sent: JSON, a form, or a GraphQL operation's variables.
	Body     *Shape `json:"body,omitzero"`
	BodyType string `json:"body_type,omitzero"`
	// Batched is true where several operations travelled in one request. Body and Answers are this one's part.
	Batched bool `json:"batched,omitzero"`
	// Answers are sorted by status.
	Answers  []Answer `json:"answers,omitzero"`
	Entities []string `json:"entities,omitzero"`
	Screens  []string `json:"screens,omitzero"`
	Refs     Refs     `json:"refs"`
}

var placeholder = regexp.MustCompile(`\{[^{}]*\}`)

// Key identifies the endpoint across visits. Parameters' names are left out, since they follow the evidence.
func (e *Endpoint) Key() string {
	return strings.Join([]string{e.Origin + placeholder.ReplaceAllString(e.Path, "{}"), e.Method, e.Operation}, " ")
}

// String is the endpoint for readers: GET /api/messages/{id}.
func (e *Endpoint) String() string {
	path := e.Origin + e.Path
	if e.UnknownBase {
		path = "…" + path
	}
	return strings.Join(strings.Fields(e.Method+" "+path+" "+e.Operation), " ")
}

// IsJSONRPC reports whether the operation is named in the body, and not by a parameter as action=load is.
func (e *Endpoint) IsJSONRPC() bool { return e.Protocol == RPC && !strings.Contains(e.Operation, "=") }

// Success returns the first 2xx answer, one with a shape if there is any, or nil.
func (e *Endpoint) Success() (found *Answer) {
	for i := range e.Answers {
		if a := &e.Answers[i]; a.Status/100 == 2 && (found == nil || found.Shape == nil && a.Shape != nil) {
			found = a
		}
	}
	return found
}

// Place is where a parameter travels.
type Place string

// The places.
const (
	InPath  Place = "path"
	InQuery Place = "query"
)

// Parameter is a part of an endpoint's URL that varies.
type Parameter struct {
	Name string `json:"name"`
	In   Place  `json:"in" jsonschema:"enum=path,enum=query"`
	Type Type   `json:"type"`
	// Spans is true where the value may hold slashes, as a file's path does.
	Spans bool `json:"spans,omitzero"`
	// List is true for a query parameter that is repeated, as in tag=a&tag=b or ids[]=1. Type is then that of each value.
	List bool `json:"list,omitzero"`
}

// Answer is all of an endpoint's responses with one status and type.
type Answer struct {
	Status      int    `json:"status"`
	ContentType string `json:"content_type,omitzero"`
	// Shape is absent where the body is no JSON.
	Shape *Shape `json:"shape,omitzero"`
}

// Route is a path that the scripts' router knows, such as /view/:id.
type Route struct {
	Path string `json:"path"`
	// Screens are those that were captured at such a path.
	Screens []string `json:"screens,omitzero"`
	Refs    Refs     `json:"refs"`
}
