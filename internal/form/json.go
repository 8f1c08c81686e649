package form

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// The limits of what is read.
const (
	MaxFileBytes = 32 << 20
	MaxElements  = 20_000
	// MaxActions bounds a plan, since each of its XPaths is held against the whole page.
	MaxActions = 1000
)

// Attributes are an element's attributes. Other extractors also write true,
// null, a number or a list of classes as a value.
type Attributes map[string]string

// UnmarshalJSON reads any of those spellings.
func (a *Attributes) UnmarshalJSON(data []byte) error {
	var values map[string]jsontext.Value
	if err := json.Unmarshal(data, &values); err != nil {
		return errors.New("attributes must be an object")
	}
	*a = Attributes{}
	for name, value := range values {
		var text string
		var list []string
		switch value.Kind() {
		case 'f', 'n':
			continue
		case '0':
			text = string(value)
		case '"':
			_ = json.Unmarshal(value, &text) // it is a string
		case '[':
			_ = json.Unmarshal(value, &list) // any other list says nothing of use
			text = strings.Join(list, " ")
		}
		(*a)[strings.ToLower(name)] = text
	}
	return nil
}

// Option is the text of a select's option.
type Option string

// UnmarshalJSON reads a string, or an object with text, label or value.
func (o *Option) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(o)) == nil {
		return nil
	}
	var object struct{ Text, Label, InnerText, Value string }
	if err := json.Unmarshal(data, &object, json.MatchCaseInsensitiveNames(true)); err != nil {
		return errors.New("an option must be a string, or an object with a text")
	}
	*o = Option(cmp.Or(object.Text, object.Label, object.InnerText, object.Value))
	return nil
}

// ReadFile returns the UTF-8 text of a file that a user saved; "-" is stdin.
func ReadFile(path string, limit int64) ([]byte, error) {
	data, err := textfile.Read(path, limit)
	if err == nil && (!utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0) {
		err = fmt.Errorf("%s is not UTF-8 text; save it as UTF-8, not as Shift_JIS or ANSI", path)
	}
	return data, err
}

// Unfence returns what lies between Markdown code fences, if data has them.
func Unfence(data []byte) (inner []byte, fenced bool) {
	before, rest, found := bytes.Cut(data, []byte("```"))
	if !found || bytes.ContainsAny(before, "[{") {
		return data, false
	}
	_, rest, _ = bytes.Cut(rest, []byte("\n"))
	if end := bytes.LastIndex(rest, []byte("```")); end >= 0 {
		rest = rest[:end]
	}
	return rest, true
}

// Decode reads an array of element objects, or a single one.
func Decode(data []byte) ([]*Element, error) {
	var whole jsontext.Value
	if err := jsonfile.Decode(data, "", &whole); err != nil {
		return nil, err
	}
	objects := []jsontext.Value{whole}
	if whole.Kind() != '{' && json.Unmarshal(whole, &objects) != nil {
		return nil, errors.New("not a JSON array of element objects")
	}
	if len(objects) > MaxElements {
		return nil, fmt.Errorf("%d elements are more than the limit of %d", len(objects), MaxElements)
	}
	elements := make([]*Element, len(objects))
	for i, object := range objects {
		e := &Element{Index: i + 1, source: object}
		if err := json.Unmarshal(object, e); err != nil {
			if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
				err = fmt.Errorf("%s has the wrong JSON type", cmp.Or(string(wrong.JSONPointer), "it"))
			}
			return nil, fmt.Errorf("item %d of the array: %w", i+1, err)
		}
		if e.Tag == "" {
			return nil, fmt.Errorf(`item %d of the array is no element object: it has no "tag"`, i+1)
		}
		e.Tag, e.Type = strings.ToLower(e.Tag), strings.ToLower(cmp.Or(e.Type, e.Attr("type")))
		elements[i] = e
	}
	return elements, nil
}

// Printed returns the objects to print. One that was read keeps its keys, known
// or not, in their order; only its action is replaced.
func Printed(elements []*Element) ([]jsonfile.Raw, error) {
	objects := make([]jsonfile.Raw, len(elements))
	for i, e := range elements {
		var err error
		if e.source == nil {
			objects[i], err = jsonfile.Compact(e)
		} else {
			objects[i], err = e.reprint()
		}
		if err != nil {
			return nil, err
		}
	}
	return objects, nil
}

func (e *Element) reprint() ([]byte, error) {
	var members [][]byte
	in := jsontext.NewDecoder(bytes.NewReader(e.source))
	if _, err := in.ReadToken(); err != nil {
		return nil, err
	}
	for in.PeekKind() != '}' {
		name, err := in.ReadValue()
		if err != nil {
			return nil, err
		}
		key := string(name)
		value, err := in.ReadValue()
		if err != nil {
			return nil, err
		}
		if key != `"action"` {
			members = append(members, fmt.Appendf(nil, "%s:%s", key, []byte(value)))
		}
	}
	if e.Action != nil {
		action, err := jsonfile.Compact(e.Action)
		if err != nil {
			return nil, err
		}
		members = append(members, fmt.Appendf(nil, `"action":%s`, action))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}
