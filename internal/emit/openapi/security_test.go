package openapi_test

import (
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/emit/openapi"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi/openapitest"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func TestALoginThatTheBrowserPosts(t *testing.T) {
	form := &blueprint.Form{Method: "POST", Action: "http://site.test/session?next=home", Fields: []blueprint.FormField{
		{Name: "csrf", Type: "hidden"}, {Name: "user", Type: "text"}, {Name: "pass", Type: "password"},
	}}
	x := &blueprint.Extraction{Site: blueprint.Site{Origin: "http://site.test"}, Login: &blueprint.Login{
		Entrance: blueprint.Entrance{Page: "/login", Form: form}, IdentityField: "user", PasswordField: "pass",
		Session: blueprint.Session{Kind: blueprint.ByCookie, Cookie: "sid"}, Refs: blueprint.Refs{"inf-authentication"},
	}}
	document, err := openapi.JSON(x, lang.English)
	if err != nil {
		t.Fatal(err)
	}
	openapitest.Check(t, document, nil, nil, nil)
	text := strings.Join(strings.Fields(string(document)), " ")
	for _, want := range []string{`"/session": { "post"`, `"application/x-www-form-urlencoded"`, `"required": [ "user", "pass" ]`, `"in": "cookie", "name": "sid"`} {
		if !strings.Contains(text, want) {
			t.Errorf("%s is missing from\n%s", want, document)
		}
	}
}
