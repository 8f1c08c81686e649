package compare

// Kind says what a change, or something that was not compared, is about.
type Kind string

// The kinds.
const (
	Page       Kind = "page"
	Technology Kind = "technology"
	Token      Kind = "token"
	Endpoint   Kind = "endpoint"
	Field      Kind = "field"
	Header     Kind = "security_header"
	Screen     Kind = "screen"
)

// Verb says what happened to something.
type Verb string

// The verbs.
const (
	Added   Verb = "added"
	Removed Verb = "removed"
	Altered Verb = "changed"
)

// Change is one thing that a later visit found otherwise.
type Change struct {
	Kind   Kind   `json:"kind"`
	Change Verb   `json:"change"`
	Name   string `json:"name"`
	Before string `json:"before,omitzero"`
	After  string `json:"after,omitzero"`
}

// Changed is how a later blueprint differs from an earlier one.
type Changed struct {
	SchemaVersion string        `json:"schema_version"`
	Changes       []Change      `json:"changes"`
	NotCompared   []NotCompared `json:"not_compared"`
	Report        string        `json:"report"`
}
