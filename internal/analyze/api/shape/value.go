// Package shape gives the structure of JSON with its values left out.
package shape

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Value is parsed JSON. Null has the unknown type.
type Value struct {
	Type blueprint.Type
	// Text is a scalar's.
	Text string
	// Keys name the Items of an object.
	Keys []string
	// Items holds a run of numbers in an array only once, since charts and maps send millions.
	Items []*Value
}

// Unguard removes a byte order mark, and the prefix that guards against JSON hijacking.
func Unguard(data []byte) []byte {
	return bytes.TrimLeft(bytes.TrimPrefix(data, []byte("\ufeff")), ")]}', \t\r\n")
}

// Parse reads a JSON object or array. It returns nil for anything else.
func Parse(data []byte) *Value {
	d := decoderOf(Unguard(data))
	if kind := d.PeekKind(); kind != '{' && kind != '[' {
		return nil
	}
	v, err := read(d)
	if err != nil || d.PeekKind() != 0 { // more follows in a stream of lines
		return nil
	}
	return v
}

// read recurses no deeper than the decoder's own limit.
func read(d *jsontext.Decoder) (*Value, error) {
	token, err := d.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		return readItems(d, &Value{Type: blueprint.TypeObject}, '}')
	case '[':
		return readItems(d, &Value{Type: blueprint.TypeArray}, ']')
	case 'n':
		return &Value{}, nil
	}
	v := &Value{Type: blueprint.TypeBoolean, Text: token.String()}
	switch {
	case token.Kind() == '"':
		v.Type = Format(v.Text)
	case token.Kind() == '0' && strings.ContainsAny(v.Text, ".eE"):
		v.Type = blueprint.TypeNumber
	case token.Kind() == '0':
		v.Type = blueprint.TypeInteger
	}
	return v, nil
}

func readItems(d *jsontext.Decoder, v *Value, end jsontext.Kind) (*Value, error) {
	for d.PeekKind() != end {
		if end == '}' {
			key, err := d.ReadToken()
			if err != nil {
				return nil, err
			}
			v.Keys = append(v.Keys, key.String())
		}
		item, err := read(d)
		if err != nil {
			return nil, err
		}
		if last := len(v.Items) - 1; end == ']' && last >= 0 && item.Type.Family() == blueprint.TypeNumber && v.Items[last].Type == item.Type {
			continue
		}
		v.Items = append(v.Items, item)
	}
	_, err := d.ReadToken()
	return v, err
}

// Get returns an object's member, or nil.
func (v *Value) Get(key string) *Value {
	if v != nil {
		if i := slices.Index(v.Keys, key); i >= 0 {
			return v.Items[i]
		}
	}
	return nil
}

// Is reports whether there is a value of that family of types.
func (v *Value) Is(family blueprint.Type) bool { return v != nil && v.Type.Family() == family }

// IsScalar reports whether v is a string, a number or a boolean.
func (v *Value) IsScalar() bool {
	return v.Is(blueprint.TypeString) || v.Is(blueprint.TypeNumber) || v.Is(blueprint.TypeBoolean)
}

// The patterns are as strict as validators are, so that an answer fits the format that it gave.
var (
	dayFirst = regexp.MustCompile(`^\d{4}-\d\d-\d\d($|[T ]\d\d:\d\d[\d:.+Z -]*$)`)
	uuid     = regexp.MustCompile(`^(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	email    = regexp.MustCompile(`^[\w+-]+(\.[\w+-]+)*@([A-Za-z0-9]+(-+[A-Za-z0-9]+)*\.)+[A-Za-z]{2,}$`)
	webURL   = regexp.MustCompile(`^https?://[A-Za-z0-9.-]+(:\d+)?([/?]([\w.~!$&'()*+,;=:@/?-]|%[0-9A-Fa-f]{2})*)?(#[\w.~!$&'()*+,;=:@/?-]*)?$`)
)

// Format is the narrowest type of a string.
func Format(text string) blueprint.Type {
	const longest = 80 // of any format but a URL
	switch {
	case strings.HasPrefix(text, "http") && webURL.MatchString(text):
		return blueprint.TypeURL
	case len(text) > longest || !strings.ContainsAny(text, "-@"):
	case uuid.MatchString(text):
		return blueprint.TypeUUID
	case email.MatchString(text):
		return blueprint.TypeEmail
	case dayFirst.MatchString(text):
		return timeFormat(text)
	}
	return blueprint.TypeString
}

func timeFormat(text string) blueprint.Type {
	if _, err := time.Parse(time.DateOnly, text[:len(time.DateOnly)]); err != nil {
		return blueprint.TypeString
	}
	if len(text) == len(time.DateOnly) {
		return blueprint.TypeDate
	}
	if _, err := time.Parse(time.RFC3339, text); err == nil {
		return blueprint.TypeDateTime
	}
	return blueprint.TypeLocalDateTime
}
