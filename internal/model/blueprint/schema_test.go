package blueprint

import (
	"slices"
	"testing"

	"github.com/invopop/jsonschema"

	"github.com/extract-system-blueprint/esb/internal/base/schematest"
)

// oneKind demands the keys of a record's kind and forbids those of the others.
func oneKind(record *jsonschema.Schema) {
	kinds := []Kind{Fact, Inference, Gap}
	for _, kind := range kinds {
		is := &jsonschema.Schema{Properties: jsonschema.NewProperties()}
		is.Properties.Set("kind", &jsonschema.Schema{Const: kind})
		then := &jsonschema.Schema{Required: RequiredKeys[kind], Properties: jsonschema.NewProperties()}
		for _, other := range kinds {
			for _, key := range RequiredKeys[other] {
				if other != kind && key != "source_url" {
					then.Properties.Set(key, jsonschema.FalseSchema)
				}
			}
		}
		record.AllOf = append(record.AllOf, &jsonschema.Schema{If: is, Then: then})
	}
}

func records(s *jsonschema.Schema) { oneKind(s.Definitions["Record"]) }

// partial lets an analysis file give only some lists of a section, and no version.
func partial(s *jsonschema.Schema) {
	for _, name := range []string{"TechStack", "DataModel", "Topology", "Nonfunctional", "Compliance", "Essence"} {
		s.Definitions[name].Required = nil
	}
	technology := s.Definitions["Technology"]
	technology.Required = slices.DeleteFunc(technology.Required, func(key string) bool { return key == "version" })
}

func TestSchemas(t *testing.T) {
	schematest.Check(t, "fact-inference-confidence", Record{}, oneKind)
	schematest.Check(t, "system-blueprint", Blueprint{}, records)
	schematest.Check(t, "extraction", Extraction{}, records)
	schematest.Check(t, "analysis", Analysis{}, records, partial)
}
