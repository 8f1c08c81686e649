package shape

import (
	"bytes"
	"hash/maphash"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// The limits of Thin.
const (
	// thinAbove is the size up to which JSON is kept whole.
	thinAbove = 64 << 10
	// headBytes is how much of a list is kept before its items have to be new in some way.
	headBytes = 32 << 10
	// maxBatch is how many items of the outermost list stay in place, since each may answer one operation.
	maxBatch = 50
	// maxTraits ends the search for new items in a list whose keys are data.
	maxTraits = 20_000
)

// Thin returns JSON that has the same shape, and far fewer items where a list or a map is long:
// the first ones, and each later one that shows a key, a type or a constant that those before it lack.
// Parsed JSON takes over ten times its size, and an answer may have tens of megabytes.
// Text that is no object or array is returned as it is.
func Thin(data []byte) []byte {
	data = Unguard(data)
	if len(data) <= thinAbove || data[0] != '{' && data[0] != '[' {
		return data
	}
	d := decoderOf(data)
	thinned, err := appendThinned(nil, d, 0)
	if err != nil || d.PeekKind() != 0 {
		return nil
	}
	return thinned
}

func decoderOf(data []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func appendThinned(out []byte, d *jsontext.Decoder, depth int) ([]byte, error) {
	kind := d.PeekKind()
	if kind != '{' && kind != '[' || depth > maxDepth {
		raw, err := d.ReadValue()
		return appendShortened(out, raw), err
	}
	if _, err := d.ReadToken(); err != nil {
		return nil, err
	}
	closing := byte(kind) + 2 // of [ and { alike
	out = append(out, byte(kind))
	start, seen := len(out), traits{}
	for n := 0; d.PeekKind() != jsontext.Kind(closing); n++ {
		before := len(out)
		if before > start {
			out = append(out, ',')
		}
		if kind == '{' {
			key, err := d.ReadValue()
			if err != nil {
				return nil, err
			}
			out = append(append(out, key...), ':')
		}
		item := len(out)
		var err error
		if out, err = appendThinned(out, d, depth+1); err != nil {
			return nil, err
		}
		// An object of so many keys is a map, and its keys say nothing.
		isListed := kind == '[' && (depth > 0 || n >= maxBatch) || n > maxFields
		if isListed && before-start > headBytes && !seen.addAll(out[item:]) {
			out = out[:before]
		}
	}
	_, err := d.ReadToken()
	return append(out, closing), err
}

// appendShortened puts a shorter text of the same format in place of a very long one, such as a file in base64.
func appendShortened(out []byte, value jsontext.Value) []byte {
	const longest = 4 << 10
	if value.Kind() != '"' || len(value) <= longest {
		return append(out, value...)
	}
	start := ""
	if text, err := jsontext.AppendUnquote(nil, value); err == nil && Format(string(text)) == blueprint.TypeURL {
		start = "https://example.com/"
	}
	return append(out, `"`+start+strings.Repeat("x", longest/8)+`"`...)
}

// traits counts what the items of one list have shown, by a hash of the place and the trait.
type traits map[uint64]int

var seed = maphash.MakeSeed()

func (t traits) addAll(item []byte) (isNew bool) {
	if len(t) > maxTraits {
		return false
	}
	v, err := read(decoderOf(item))
	return err == nil && t.add(v, 0)
}

func (t traits) add(v *Value, place uint64) (isNew bool) {
	with := func(place uint64, text string) uint64 { return place*31 + maphash.String(seed, text) }
	note := func(trait uint64) bool {
		t[trait]++
		return t[trait] == 1
	}
	place = with(place, string(v.Type))
	isNew = note(place)
	// One value more than an enum may have shows that it is none.
	if values := with(place, "\x00values"); v.Type == blueprint.TypeString && t[values] <= maxEnum && note(with(values, v.Text)) {
		t[values], isNew = t[values]+1, true
	}
	keys := with(place, "\x00keys") // a set of keys that lacks one shows that it is optional
	for i, item := range v.Items {
		inner := place
		if v.Keys != nil && !IsData(v.Keys[i]) {
			inner, keys = with(place, v.Keys[i]), with(keys, v.Keys[i])
		}
		isNew = t.add(item, inner) || isNew
	}
	return note(keys) || isNew
}
