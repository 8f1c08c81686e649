package naming

import (
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
)

var (
	token = regexp.MustCompile(`^[\w~=.:-]+$`)
	// A run is what would be one word or one number, if the text were made of words.
	run        = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+|\d+`)
	date       = regexp.MustCompile(`^\d{4}-\d\d(-\d\d|$)`)
	serial     = regexp.MustCompile(`\d{5}|^[A-Z]{2,}-\d+$`)
	coordinate = regexp.MustCompile(`^-?\d+(\.\d+)?([,;]-?\d+(\.\d+)?)*$`)
)

// IsID reports whether a path segment or a key has the form of a value, not of
// a name: a number, a date, an address, or a random text such as a ULID or a nanoid.
func IsID(text string) bool {
	switch {
	case weburl.Placeholder(text) != "", date.MatchString(text), coordinate.MatchString(text), strings.Index(text, "@") > 0 && strings.Contains(text, "."):
		return true
	case !token.MatchString(text):
		return false
	}
	return serial.MatchString(text) || isRandom(text)
}

// isRandom tells random text from words by how often it changes between digits, capitals and small letters.
func isRandom(text string) bool {
	runs, numbers, letters := run.FindAllString(text, -1), 0, 0
	for _, r := range runs {
		letters += len(r)
		if r[0] <= '9' {
			numbers++
		}
	}
	choppy := 10*letters < 28*len(runs)
	switch {
	case numbers >= 3:
		return letters >= 8
	case strings.ContainsAny(text, "-_.") && text == strings.ToLower(text): // is_3d_enabled
		return false
	case numbers == 2 && letters >= 20 && !strings.ContainsAny(text, "-_."):
		return true
	case numbers > 0:
		return letters >= 10 && choppy
	}
	return letters >= 16 && choppy
}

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
