package observe

// Revisions says how often each method's output has changed. Raise a number
// whenever the method may give another value for a snapshot that it has read
// before: a stored fact with a lower one is then outdated, not false. A method
// that is retired keeps its line, with a number that no fact has.
var Revisions = map[string]int{
	"accessibility":     1,
	"browser-storage":   1,
	"consent-banner":    1,
	"css-attribute":     1,
	"css-media":         1,
	"css-text":          1,
	"embedded-json":     1,
	"form":              2,
	"header":            1,
	"http-connection":   1,
	"http-cookies":      1,
	"http-headers":      1,
	"http-ttfb-ms":      1,
	"json-pointer":      1,
	"json-shape":        1,
	"lab-vitals":        1,
	"layout-components": 1,
	"layout-controls":   1,
	"layout-regions":    1,
	"page-link":         1,
	"page-links":        1,
	"page-meta":         1,
	"page-summary":      1,
	"page-wording":      1,
	"requests":          1,
	"style-colors":      1,
	"style-properties":  1,
	"style-scales":      1,
	"style-states":      1,
	"style-text":        1,
	"table":             1,
	"tech-signal":       1,
	"verbatim":          1,
}

// Revision is a method's present revision, or 0 if there never was such a method.
func Revision(method string) int { return Revisions[method] }
