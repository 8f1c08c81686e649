package plainjson

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// DecodeChecked fills v from data, and holds data to the struct tags that the type's
// schema is generated from: a key is required unless it is omitzero, nothing is null,
// and a `jsonschema` tag may give enum, minimum and maximum.
func DecodeChecked(data []byte, v any) error {
	var document any
	if err := Decode(data, &document); err != nil {
		return err
	}
	if err := Decode(data, v); err != nil {
		return err
	}
	return check(document, reflect.TypeOf(v), "")
}

// check walks a value that has been decoded into t. at is its JSON pointer.
func check(value any, t reflect.Type, at string) error {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch value := value.(type) {
	case nil:
		return fmt.Errorf("%s is null", cmp.Or(at, "the document"))
	case []any:
		for i, item := range value {
			if err := check(item, t.Elem(), at+"/"+strconv.Itoa(i)); err != nil {
				return err
			}
		}
	case map[string]any:
		if t.Kind() == reflect.Struct {
			return checkFields(value, t, at)
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if err := check(value[key], t.Elem(), at+"/"+key); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkFields(object map[string]any, t reflect.Type, at string) error {
	for _, field := range reflect.VisibleFields(t) {
		key, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		value, isPresent := object[key]
		if key == "" || key == "-" || !isPresent && option == "omitzero" {
			continue
		}
		if !isPresent {
			return fmt.Errorf("%s/%s is required", at, key)
		}
		if err := check(value, field.Type, at+"/"+key); err != nil {
			return err
		}
		if want := unmet(value, field.Tag.Get("jsonschema")); want != "" {
			return fmt.Errorf("%s/%s must be %s", at, key, want)
		}
	}
	return nil
}

// unmet returns what a tag such as "minimum=0,maximum=9" asks for, if value falls short of it.
func unmet(value any, tag string) string {
	var choices []string
	number, _ := value.(float64)
	for rule := range strings.SplitSeq(tag, ",") {
		name, argument, _ := strings.Cut(rule, "=")
		bound, _ := strconv.ParseFloat(argument, 64) // only minimum and maximum have a number
		switch {
		case name == "enum":
			choices = append(choices, argument)
		case name == "minimum" && number < bound:
			return "at least " + argument
		case name == "maximum" && number > bound:
			return "at most " + argument
		}
	}
	if len(choices) > 0 && !slices.Contains(choices, fmt.Sprint(value)) {
		return "one of " + strings.Join(choices, ", ")
	}
	return ""
}
