package naming

import (
	"regexp"

	"github.com/extract-system-blueprint/esb/internal/base/ident"
)

// IsID reports whether a path segment or a key has the form of a value, not of a name.
func IsID(text string) bool { return ident.IsValue(text) }

var slug = regexp.MustCompile(`^[\p{Ll}\p{Lo}\d]+(-[\p{Ll}\p{Lo}\d]+)+$`)

// IsSlug reports whether text is such as red-canoe.
func IsSlug(text string) bool { return slug.MatchString(text) }

var (
	ids     = NewSet("id uuid guid pk slug objectid")
	handles = NewSet("name username login handle key code number sku isbn symbol path fullname filename sha hash ref tag nickname screenname permalink")
)

// IsIDKey reports whether a JSON key holds an object's own id.
func IsIDKey(key string) bool { return ids.Has(key) }

// IsHandleKey reports whether a JSON key holds something that a thing may be looked up by.
func IsHandleKey(key string) bool {
	last := Last(key)
	return ids[last] || handles[last] || handles.Has(key)
}
