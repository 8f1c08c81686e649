package recording

import (
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// lenient lets an entry through whatever types its writer gave the fields. A number
// and a string stand for each other, and any other value of an odd type is skipped.
var lenient = json.WithUnmarshalers(json.UnmarshalFromFunc(func(d *jsontext.Decoder, target any) error {
	field, found := reflect.ValueOf(target).Elem(), d.PeekKind()
	switch wanted := field.Kind(); {
	case wanted == reflect.Struct && found == '{', wanted == reflect.Slice && found == '[', wanted == reflect.String && found == '"':
		return json.SkipFunc // it is as a HAR has it
	case found != '0' && found != '"':
		return d.SkipValue()
	}
	token, err := d.ReadToken()
	if err != nil {
		return err
	}
	number, _ := strconv.ParseFloat(token.String(), 64) // other text counts as 0
	switch {
	case field.Kind() == reflect.String:
		field.SetString(token.String())
	case field.CanInt():
		field.SetInt(int64(number))
	case field.CanFloat() && number-number == 0: // neither infinite nor NaN
		field.SetFloat(number)
	}
	return nil
}))
