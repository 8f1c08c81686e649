// Package schemas embeds the JSON Schemas of the files that the toolkit reads
// and writes. Most are generated from Go structs; see package schematest.
package schemas

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/xeipuuv/gojsonschema"
)

// No schema refers to another file: gojsonschema would fetch it.
//
//go:embed *.schema.json
var files embed.FS

var compiled sync.Map // name -> *gojsonschema.Schema

const maxReported = 5

// Validate holds a JSON document to NAME.schema.json.
func Validate(name string, document []byte) error {
	schema, err := load(name)
	if err != nil {
		return err
	}
	result, err := schema.Validate(gojsonschema.NewBytesLoader(document))
	if err != nil {
		return fmt.Errorf("not valid JSON: %w", err)
	}
	if result.Valid() {
		return nil
	}
	var breaches []string
	for _, e := range result.Errors() {
		breaches = append(breaches, e.String())
	}
	slices.Sort(breaches)
	if more := len(breaches) - maxReported; more > 0 {
		breaches = append(breaches[:maxReported], fmt.Sprintf("and %d more", more))
	}
	return fmt.Errorf("does not match %s.schema.json: %s", name, strings.Join(breaches, "; "))
}

func load(name string) (*gojsonschema.Schema, error) {
	if schema, ok := compiled.Load(name); ok {
		return schema.(*gojsonschema.Schema), nil
	}
	source, err := files.ReadFile(name + ".schema.json")
	if err != nil {
		return nil, err
	}
	schema, err := gojsonschema.NewSchema(gojsonschema.NewBytesLoader(source))
	if err != nil {
		return nil, fmt.Errorf("%s.schema.json: %w", name, err)
	}
	compiled.Store(name, schema)
	return schema, nil
}
