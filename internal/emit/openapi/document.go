package openapi

import (
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

type document struct {
	OpenAPI    string               `json:"openapi"`
	Info       info                 `json:"info"`
	Servers    []server             `json:"servers"`
	Paths      map[string]*pathItem `json:"paths"`
	Components components           `json:"components,omitzero"`
	// OpenAPI has no place for a WebSocket, or for a path whose start is unknown.
	WebSockets []outsider `json:"x-websockets,omitzero"`
	Unplaced   []outsider `json:"x-unknown-base,omitzero"`
}

type info struct {
	Title       string `json:"title"`
	Description string `json:"description"`
	Version     string `json:"version"`
}

type server struct {
	URL string `json:"url"`
}

type components struct {
	Schemas         map[string]*schema        `json:"schemas,omitzero"`
	SecuritySchemes map[string]securityScheme `json:"securitySchemes,omitzero"`
}

// evidence says how an operation is known, and cites the blueprint's facts.
type evidence struct {
	Usage blueprint.Usage `json:"x-usage,omitzero"`
	Facts []string        `json:"x-facts,omitzero"`
}

type outsider struct {
	Endpoint string `json:"endpoint"`
	evidence
}

// pathItem has no operation, but evidence of its own, where a script names only the path.
type pathItem struct {
	Description string      `json:"description,omitzero"`
	Parameters  []parameter `json:"parameters,omitzero"`
	evidence
	Operations map[string]*operation `json:",inline"`
}

type operation struct {
	ID          string               `json:"operationId"`
	Summary     string               `json:"summary"`
	Description string               `json:"description"`
	Servers     []server             `json:"servers,omitzero"`
	Parameters  []parameter          `json:"parameters,omitzero"`
	RequestBody *requestBody         `json:"requestBody,omitzero"`
	Responses   map[string]*response `json:"responses"`
	Security    []requirement        `json:"security,omitzero"`
	Access      blueprint.Access     `json:"x-access,omitzero"`
	evidence
	Queries [][]string `json:"x-queries,omitzero"`
	// Operations are those of GraphQL or RPC that share the address.
	Operations []outsider `json:"x-operations,omitzero"`
}

type parameter struct {
	Name        string          `json:"name"`
	In          blueprint.Place `json:"in"`
	Required    bool            `json:"required,omitzero"`
	Description string          `json:"description,omitzero"`
	Schema      *schema         `json:"schema"`
}

type requestBody struct {
	Content map[string]*mediaType `json:"content"`
}

type response struct {
	Description string                `json:"description"`
	Content     map[string]*mediaType `json:"content,omitzero"`
}

type mediaType struct {
	Schema  *schema      `json:"schema,omitzero"`
	Example jsonfile.Raw `json:"example,omitzero"`
}

type schema struct {
	Ref string `json:"$ref,omitzero"`
	// Type is a name, or a list of names.
	Type       jsonfile.Raw       `json:"type,omitzero"`
	Format     string             `json:"format,omitzero"`
	Enum       []*string          `json:"enum,omitzero"`
	Properties map[string]*schema `json:"properties,omitzero"`
	Required   []string           `json:"required,omitzero"`
	Additional *schema            `json:"additionalProperties,omitzero"`
	Items      *schema            `json:"items,omitzero"`
	AnyOf      []*schema          `json:"anyOf,omitzero"`
}
