package harness

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// PocketBaseUser is the superuser, who logs in at /_/#/login with AppPassword.
const PocketBaseUser = "tester@example.test"

// PocketBase starts a fresh PocketBase with the collections authors and books. Each holds three records.
func PocketBase(tb testing.TB) (origin string) {
	tb.Helper()
	origin = RealApp(tb, "pocketbase").Origin
	var token string
	post := func(path, body string, args ...any) (made struct{ ID, Token string }) {
		request, err := http.NewRequestWithContext(tb.Context(), http.MethodPost, origin+"/api/collections"+path, strings.NewReader(fmt.Sprintf(body, args...)))
		must(tb, err)
		request.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {token}}
		answer, err := http.DefaultClient.Do(request)
		must(tb, err)
		defer answer.Body.Close()
		if answer.StatusCode != http.StatusOK {
			tb.Fatalf("POST %s: %s", path, answer.Status)
		}
		must(tb, json.NewDecoder(answer.Body).Decode(&made))
		return made
	}
	token = post("/_superusers/auth-with-password", `{"identity": %q, "password": %q}`, PocketBaseUser, AppPassword).Token
	authors := post("", `{"name": "authors", "type": "base", "fields": [{"name": "name", "type": "text", "required": true}, {"name": "born", "type": "number"}]}`)
	post("", `{"name": "books", "type": "base", "fields": [{"name": "title", "type": "text", "required": true},
		{"name": "author", "type": "relation", "maxSelect": 1, "collectionId": %q}]}`, authors.ID)
	for i := range 3 {
		author := post("/authors/records", `{"name": "Writer %d", "born": 1950}`, i)
		post("/books/records", `{"title": "Story %d", "author": %q}`, i, author.ID)
	}
	return origin
}
