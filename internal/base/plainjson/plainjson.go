// Package plainjson is the part of package jsonfile that needs no schema library.
//
// The guard starts before each of an agent's tool calls, and loading that library,
// with the HTTP client that it imports, would add a third to its time. So the guard and
// the packages that it imports use this one. All others use jsonfile.
package plainjson

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// SchemaVersion is the schema_version of every file that this release writes.
const SchemaVersion = "1"

// MaxBytes bounds any JSON file that is read.
const MaxBytes = 512 << 20

// A site's text may be invalid UTF-8, which must not stop a run.
var options = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true))

// Marshal returns v indented, with a final newline.
func Marshal(v any) ([]byte, error) {
	data, err := json.Marshal(v, options, jsontext.WithIndent("  "))
	return append(data, '\n'), err
}

// Compact returns v on one line, with no final newline.
func Compact(v any) ([]byte, error) { return json.Marshal(v, options) }

// Write replaces the file at path with v, atomically.
func Write(path string, v any) error {
	data, err := Marshal(v)
	if err != nil {
		return fmt.Errorf("encode %s: %w", path, err)
	}
	return textfile.Write(path, data)
}

// Read fills v from the file at path as DecodeChecked does.
func Read(path string, v any) error {
	data, err := textfile.Read(path, MaxBytes)
	if err != nil {
		return err
	}
	if err := DecodeChecked(data, v); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Decode fills v from data. A syntax error names its line.
func Decode(data []byte, v any) error {
	err := json.Unmarshal(data, v, options)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return positioned(data, syntax)
	}
	return err
}

// DecodeTyped fills v from an object that a person typed: keys match in any letter
// case, and an unknown key is an error, since it is usually a typo.
func DecodeTyped(data []byte, v any) error {
	switch text := bytes.TrimSpace(data); {
	case len(text) == 0:
		return errors.New("it is empty")
	case !utf8.Valid(text):
		return errors.New("it is not UTF-8; save it as UTF-8")
	case text[0] != '{':
		return errors.New(`it must be one JSON object, with nothing before its "{"`)
	}
	err := json.Unmarshal(data, v, json.MatchCaseInsensitiveNames(true), json.RejectUnknownMembers(true))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return positioned(data, syntax)
	}
	if e, ok := errors.AsType[*json.SemanticError](err); ok && e.JSONPointer != "" {
		if errors.Is(e.Err, json.ErrUnknownName) {
			return fmt.Errorf("unknown key %q", e.JSONPointer.LastToken())
		}
		return fmt.Errorf("%s has the wrong type: want %v", e.JSONPointer, e.GoType)
	}
	return err
}

// SyntaxError is for text that is not JSON at all.
type SyntaxError struct {
	Line int
	Err  error
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d: not valid JSON: %v", e.Line, e.Err)
}

func (e *SyntaxError) Unwrap() error { return e.Err }

func positioned(data []byte, e *jsontext.SyntacticError) error {
	before := data[:min(int(e.ByteOffset), len(data))]
	return &SyntaxError{Line: bytes.Count(before, []byte("\n")) + 1, Err: e.Err}
}
