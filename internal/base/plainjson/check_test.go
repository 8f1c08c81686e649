package plainjson_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/plainjson"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/schemas"
)

const (
	limits = `"max_pages": 3, "max_requests": 9, "max_bytes": 9, "min_interval_ms": 1, "page_interval_ms": 1`
	policy = `{"related_origins": ["https://b.example"], "terms_of_service": "allow", "limits": {` + limits + `}}`
	moment = `"2026-01-02T03:04:05Z"`
)

var samples = []struct {
	schema   string
	of       reflect.Type
	document string
}{
	{"operator-policy", reflect.TypeFor[authz.Policy](), policy},
	{"request-budget", reflect.TypeFor[authz.Budget](), `{"schema_version": "1", "run": 1, "limits": {` + limits + `},
		"spent": {"https://a.example": {"pages": 1, "requests": 1, "bytes": 1}}}`},
	{"request-ledger", reflect.TypeFor[ledger.Line](), `{"schema_version": "1", "event": "request", "method": "GET", "url": "https://a.example/",
		"at": ` + moment + `, "terms": {` + limits + `}}`},
	{"authz-evidence", reflect.TypeFor[authz.Evidence](), `{"schema_version": "1", "url": "https://a.example/", "origin": "https://a.example",
		"decision": "allow", "reason": "robots-allow", "detail": "", "issued_at": ` + moment + `, "expires_at": ` + moment + `, "user_agent": "x",
		"crawl_profile": {"mode": "single", ` + limits + `}, "assets": "needed", "network": "public", "site_origins": ["https://a.example"],
		"overrides": {"login": "password", "operator_policy": ` + policy + `},
		"origins": [{"origin": "https://a.example", "checked_at": ` + moment + `, "robots_status": "fetched", "robots": {"rules": [{"allow": true, "pattern": "/"}], "sitemaps": ["https://a.example/map.xml"]}}]}`},
}

// Each key of each sample is removed and given other values in turn. The schema is the judge.
func TestDecodeCheckedAgreesWithTheSchemas(t *testing.T) {
	for _, sample := range samples {
		var document any
		if err := plainjson.Decode([]byte(sample.document), &document); err != nil {
			t.Fatal(err)
		}
		if err := schemas.Validate(sample.schema, []byte(sample.document)); err != nil {
			t.Fatal(err)
		}
		for _, changed := range append(variants(document), document) {
			data, err := plainjson.Compact(changed)
			if err != nil {
				t.Fatal(err)
			}
			got, want := plainjson.DecodeChecked(data, reflect.New(sample.of).Interface()), schemas.Validate(sample.schema, data)
			if (got == nil) != (want == nil) {
				t.Errorf("%s\ngives %v, and the schema %v", data, got, want)
			}
		}
	}
}

func variants(value any) []any {
	found := []any{nil, -1, 0, 1e9, "other", true, []any{}, map[string]any{}}
	switch value := value.(type) {
	case []any:
		for _, item := range variants(value[0]) {
			found = append(found, []any{item})
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			without := maps.Clone(value)
			delete(without, key)
			found = append(found, without)
			for _, member := range variants(value[key]) {
				with := maps.Clone(value)
				with[key] = member
				found = append(found, with)
			}
		}
	}
	return found
}
