// Package jsonfile reads and writes the project's JSON: the same value always
// gives the same bytes, and what is read is first held to its schema.
//
// It uses the JSON v2 semantics: a nil slice is [], and a field that should be
// left out when zero is tagged omitzero.
package jsonfile

import (
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/base/plainjson"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/schemas"
)

// SchemaVersion is the schema_version of every file that this release writes.
const SchemaVersion = plainjson.SchemaVersion

// MaxBytes bounds any JSON file that is read.
const MaxBytes = plainjson.MaxBytes

// Raw is a JSON value kept as its bytes.
type Raw = jsontext.Value

// Marshal returns v indented, with a final newline.
func Marshal(v any) ([]byte, error) { return plainjson.Marshal(v) }

// Compact returns v on one line, with no final newline.
func Compact(v any) ([]byte, error) { return plainjson.Compact(v) }

// Canonical returns v in the form of RFC 8785, for hashing and comparing.
func Canonical(v any) ([]byte, error) {
	data, err := Compact(v)
	if err != nil {
		return nil, err
	}
	value := jsontext.Value(data)
	err = value.Canonicalize()
	return value, err
}

// Write replaces the file at path with v, atomically.
func Write(path string, v any) error { return plainjson.Write(path, v) }

// Read fills v from the file at path ("-" is stdin) as Decode does.
func Read(path, schema string, v any) error {
	data, err := textfile.Read(path, MaxBytes)
	if err != nil {
		return err
	}
	if err := Decode(data, schema, v); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Decode fills v from data, which must satisfy schemas/SCHEMA.schema.json
// unless schema is empty.
func Decode(data []byte, schema string, v any) error {
	err := plainjson.Decode(data, v)
	if _, isMalformed := errors.AsType[*plainjson.SyntaxError](err); isMalformed {
		return err
	}
	// The schema describes a wrong type better than the decoder does.
	if schema != "" {
		if err := schemas.Validate(schema, data); err != nil {
			return err
		}
	}
	return err
}
