package observe

// Revisions says how often each method's output has changed. Raise a number
// whenever the method may give another value for a snapshot that it has read
// before: a stored fact with a lower one is then outdated, not false. A method
// that is retired keeps its line, with a number that no fact has.
var Revisions = map[string]int{
	"accessibility":     2,
	"browser-storage":   2,
	"consent-banner":    2,
	"css-attribute":     2,
	"css-media":         2,
	"css-text":          2,
	"embedded-json":     3,
	"form":              3,
	"header":            2,
	"http-connection":   1,
	"http-cookies":      2,
	"http-headers":      2,
	"http-ttfb-ms":      1,
	"json-pointer":      2,
	"json-shape":        3,
	"lab-vitals":        1,
	"layout-components": 5,
	"layout-controls":   3,
	"layout-regions":    3,
	"list-cuts":         1,
	"page-link":         2,
	"page-links":        2,
	"page-meta":         2,
	"page-summary":      2,
	"page-tree":         3,
	"page-wording":      2,
	"phone-page":        1,
	"record-rows":       1,
	"requests":          3,
	"script-names":      1,
	"style-colors":      2,
	"style-properties":  2,
	"style-scales":      2,
	"style-states":      3,
	"style-text":        2,
	"table":             2,
	"tech-signal":       3,
	"verbatim":          2,
}

// Revision is a method's present revision, or 0 if there never was such a method.
func Revision(method string) int { return Revisions[method] }
