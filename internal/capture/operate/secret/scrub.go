package secret

import "reflect"

// Scrub cleans every string that can be reached from the pointer data, so that a
// field added later is covered too. A field whose schema fixes its form holds no
// text of the app's, and is left alone.
func (v *Vault) Scrub(data any) { v.scrub(reflect.ValueOf(data).Elem()) }

func (v *Vault) scrub(value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		value.SetString(v.Clean(value.String()))
	case reflect.Pointer:
		if !value.IsNil() {
			v.scrub(value.Elem())
		}
	case reflect.Slice:
		for i := range value.Len() {
			v.scrub(value.Index(i))
		}
	case reflect.Map:
		for _, key := range value.MapKeys() {
			item := reflect.New(value.Type().Elem()).Elem()
			item.Set(value.MapIndex(key))
			v.scrub(item)
			value.SetMapIndex(key, item)
		}
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Type().Field(i); field.IsExported() && field.Tag.Get("jsonschema") == "" {
				v.scrub(value.Field(i))
			}
		}
	}
}
