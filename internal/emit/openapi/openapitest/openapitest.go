// Package openapitest holds an OpenAPI document to two validators that are not ours.
package openapitest

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/xeipuuv/gojsonschema"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// TB is what Check needs of a test.
type TB interface {
	Helper()
	Errorf(format string, args ...any)
}

// Check reports a document that is not valid, and each JSON answer that does not fit it. It returns how many answers it held to it.
func Check(t TB, document []byte, endpoints []blueprint.Endpoint, site *url.URL, parts []api.Part) (checked int) {
	t.Helper()
	loader := openapi3.NewLoader()
	loaded, err := loader.LoadFromData(document)
	if err == nil {
		err = loaded.Validate(loader.Context)
	}
	if err != nil {
		t.Errorf("the document is not valid: %v", err)
		return 0
	}
	for _, p := range parts {
		if shape.Parse(p.Answer) == nil {
			continue
		}
		e := api.Find(endpoints, site, p)
		if e == nil {
			t.Errorf("%s %s belongs to no endpoint", p.Method, p.URL)
		} else if err := Fits(document, e, p); err != nil {
			t.Errorf("%s %s: %v", p.Method, p.URL, err)
		}
		checked++
	}
	return checked
}

// Fits says how an answer differs from its schema in the document.
func Fits(document []byte, e *blueprint.Endpoint, p api.Part) error {
	pointer := "#"
	for _, key := range []string{"paths", e.Path, strings.ToLower(e.Method), "responses", strconv.Itoa(p.Status), "content", p.ContentType, "schema"} {
		pointer += "/" + url.PathEscape(strings.NewReplacer("~", "~0", "/", "~1").Replace(key))
	}
	rooted := `{"$ref":` + strconv.Quote(pointer) + "," + strings.TrimPrefix(string(document), "{")
	result, err := gojsonschema.Validate(gojsonschema.NewStringLoader(rooted), gojsonschema.NewBytesLoader(shape.Unguard(p.Answer)))
	if err == nil && !result.Valid() {
		return fmt.Errorf("it does not fit: %v", result.Errors())
	}
	return err
}
