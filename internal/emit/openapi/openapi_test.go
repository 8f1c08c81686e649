package openapi_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/apitest"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi/openapitest"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// checked returns the document of a visit, which is valid and which each answer fits.
func checked(t openapitest.TB, visit string) string {
	t.Helper()
	x := &blueprint.Extraction{Site: blueprint.Site{Origin: "http://site.test"}, API: apitest.Analyze(visit)}
	document, err := openapi.JSON(x, lang.English)
	if err != nil {
		t.Errorf("%v", err)
	}
	in := apitest.Visit(visit)
	var parts []api.Part
	for _, c := range in.Calls {
		parts = append(parts, api.Split(c)...)
	}
	openapitest.Check(t, document, x.API.Endpoints, in.Site, parts)
	return string(document)
}

func TestEveryKindOfEndpoint(t *testing.T) {
	document := strings.Join(strings.Fields(checked(t, apitest.Harbour)), " ")
	for _, want := range []string{
		`"$ref": "#/components/schemas/BoatSummary"`, `"enum": [ "moored", "sailing" ]`, `"format": "date-time"`, `"type": [ "string", "null" ]`,
		`"x-usage": "named"`, `"x-queries": [ [ "dock_id" ], [ "limit" ] ]`, `"404"`, `"endpoint": "GET /live"`, `"url": "https://api.site.test"`,
	} {
		if !strings.Contains(document, want) {
			t.Errorf("%s is missing", want)
		}
	}
	if strings.Contains(strings.ToLower(document), apitest.Secret) {
		t.Errorf("a value of an answer is in the document:\n%s", document)
	}
}

func TestAnAnswerOfAnotherShapeDoesNotFit(t *testing.T) {
	const visit = `GET /api/boats [{"id":1,"built":"2020-01-02"}]`
	document, e := checked(t, visit), apitest.Analyze(visit).Endpoints[0]
	for _, answer := range []string{`[{"id":"1","built":"2020-01-02"}]`, `[{"id":1}]`, `[{"id":1,"built":"soon"}]`} {
		if openapitest.Fits([]byte(document), &e, api.Part{Call: api.Call{Status: 200, ContentType: "application/json", Answer: []byte(answer)}}) == nil {
			t.Errorf("%s fits", answer)
		}
	}
}

func TestAnyAnswersFitTheirDocument(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checked(t, apitest.AnyVisit().Draw(t, "visit")) })
}
