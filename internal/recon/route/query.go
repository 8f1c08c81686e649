package route

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
)

var (
	routingKey = regexp.MustCompile(`(?i)^(page|p|pg|r|route|view|screen|tab|section|module|mod|controller|c|action|act|a|mode|m|do|cmd|op|func|task|option|post_type)$`)
	idKey      = regexp.MustCompile(`^((?i:id|no|pk|p|uuid|post|item|.*[_-](id|no))|[a-z]{1,12}(Id|ID|No|id))$`)
	// recordKey names a record whatever its value looks like.
	recordKey = regexp.MustCompile(`^(id|slug|[a-z]{1,12}(Id|ID|_id))$`)
	// passingKey has values that look like ids, and name no record.
	passingKey = regexp.MustCompile(`(?i)^(_.*|v|t|ts|ver|version|rev|hash|cursor|after|before|ref|q|query|search|filter|colou?r)$`)
)

func query(u *url.URL) url.Values {
	if _, text, ok := strings.Cut(u.Fragment, "?"); ok && weburl.IsHashRoute(u) {
		values, _ := url.ParseQuery(text) // what can be read is enough
		return values
	}
	return u.Query()
}

// namesRecord reports whether a parameter holds a record's id. A bare number does so only
// under a key such as id, since it is more often a page or a year; an id like tbl_108570809 under any.
func namesRecord(key, value string) bool {
	bareNumber := strings.Trim(value, "0123456789") == ""
	return placeholder(value) != "" && (idKey.MatchString(key) || (!bareNumber && !passingKey.MatchString(key)))
}

func (t *Table) parameters(u *url.URL) (kept, others []string) {
	values := query(u)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		switch value, mark := values.Get(key), placeholder(values.Get(key)); {
		case secret.Parameters("?"+key+"="+value) != "?"+key+"="+value:
		case namesRecord(key, value), mark != "" && t.routing[key]:
			kept = append(kept, key+"="+mark)
		case value != "" && recordKey.MatchString(key):
			kept = append(kept, key+"=[slug]")
		case mark == "" && value != "" && (routingKey.MatchString(key) || t.routing[key]):
			kept = append(kept, key+"="+value)
		default:
			others = append(others, key)
		}
	}
	return kept, others
}

// IsVariant reports whether u has parameters that, as far as is known, only sort, filter or page.
func (t *Table) IsVariant(u *url.URL) bool {
	_, others := t.parameters(u)
	return len(others) > 0
}

// Distinct records that u's parameters led to a page of its own.
func (t *Table) Distinct(u *url.URL) {
	if t.routing == nil {
		t.routing = map[string]bool{}
	}
	if _, others := t.parameters(u); len(others) == 1 {
		t.routing[others[0]] = true
	}
}

// Root is the start that the addresses of a record's pages share: the address up to its
// stamp or its id, in the path or else in a parameter. It is "" for an address with neither.
func Root(path, stamp string) string {
	stamped := func(text string) bool { return stamp != "" && strings.Contains(text, stamp) }
	address, parameters, _ := strings.Cut(path, "?")
	parts := strings.Split(address, "/")
	for i, part := range slices.Backward(parts) {
		if IsID(part) || stamped(part) {
			return strings.Join(parts[:i+1], "/")
		}
	}
	pairs := strings.Split(parameters, "&")
	for i, pair := range slices.Backward(pairs) {
		if key, value, _ := strings.Cut(pair, "="); namesRecord(key, value) || (recordKey.MatchString(key) && stamped(value)) {
			return address + "?" + strings.Join(pairs[:i+1], "&")
		}
	}
	return ""
}
