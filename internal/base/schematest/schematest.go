// Package schematest holds a Go struct and its file in schemas/ together.
package schematest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/invopop/jsonschema"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// Check fails unless schemas/NAME.schema.json is the schema of v's type. With
// ESB_UPDATE_SCHEMAS=1 it rewrites the file instead.
//
// A field is required unless tagged omitzero or omitempty; `jsonschema` tags
// add enums and bounds. Each refine adds what tags cannot say.
func Check(t *testing.T, name string, v any, refine ...func(*jsonschema.Schema)) {
	t.Helper()
	reflector := jsonschema.Reflector{
		Anonymous:                 true,
		ExpandedStruct:            true,
		AllowAdditionalProperties: true, // a later release may add keys
		Mapper: func(t reflect.Type) *jsonschema.Schema {
			if t == reflect.TypeFor[jsonfile.Raw]() {
				return &jsonschema.Schema{}
			}
			return nil
		},
	}
	schema := reflector.Reflect(v)
	schema.Version = "http://json-schema.org/draft-07/schema#"
	schema.Title = name
	for _, f := range refine {
		f(schema)
	}
	want, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	// Draft-07, the newest that gojsonschema reads, has the older keyword.
	want = append(bytes.ReplaceAll(want, []byte("$defs"), []byte("definitions")), '\n')

	_, self, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(self), "..", "..", "..", "schemas", name+".schema.json")
	if os.Getenv("ESB_UPDATE_SCHEMAS") == "1" {
		if err := textfile.Write(path, want); err != nil {
			t.Fatal(err)
		}
	}
	got, _ := os.ReadFile(path)
	if diff := cmp.Diff(string(got), string(want)); diff != "" {
		t.Errorf("%s is out of date; run make schemas:\n%s", path, diff)
	}
}
