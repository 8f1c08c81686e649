package observe

// Revisions says how often each method's output has changed. Raise a number
// whenever the method may give another value for a snapshot that it has read
// before: a stored fact with a lower one is then outdated, not false. A method
// that is retired keeps its line, with a number that no fact has.
var Revisions = map[string]int{
	"accessibility":     3,
	"browser-storage":   3,
	"consent-banner":    3,
	"css-attribute":     3,
	"css-media":         3,
	"css-text":          3,
	"declared-tables":   1,
	"embedded-json":     4,
	"form":              4,
	"header":            3,
	"http-connection":   1,
	"http-cookies":      3,
	"http-headers":      3,
	"http-ttfb-ms":      1,
	"json-pointer":      3,
	"json-shape":        4,
	"lab-vitals":        2,
	"layout-components": 5,
	"layout-controls":   4,
	"layout-regions":    4,
	"list-cuts":         1,
	"page-actions":      1,
	"page-link":         3,
	"page-links":        3,
	"page-meta":         3,
	"page-summary":      3,
	"page-tree":         3,
	"page-wording":      3,
	"phone-page":        1,
	"record-rows":       2,
	"repeated-items":    2,
	"requests":          4,
	"script-names":      2,
	"style-colors":      2,
	"style-properties":  3,
	"style-scales":      2,
	"style-states":      3,
	"style-text":        2,
	"table":             3,
	"tech-signal":       4,
	"verbatim":          3,
}

// Revision is a method's present revision, or 0 if there never was such a method.
func Revision(method string) int { return Revisions[method] }
