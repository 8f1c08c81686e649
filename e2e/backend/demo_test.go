package backend_test

import (
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

func TestTheDemoIsAWorkingApp(t *testing.T) {
	t.Parallel()
	a := scaffold(t, harness.Extract(t, "--demo", "--own-site", "--crawl-mode", "full_site", "--max-pages", "8"), "--content", "original")
	a.npm("build")
	a.start()
	visitor := a.asVisitor()

	if list := visitor.fits("GET /api/plants?featured=true&limit=1", "", 200); strings.Count(list, `"botanical_name"`) != 1 || !strings.HasSuffix(list, `"total":4}`) {
		t.Errorf("one of four featured plants is %s", list)
	}
	visitor.fits("GET /api/plants/1", "", 200)
	visitor.fits("GET /api/reviews?plant_id=1", "", 200)
	visitor.fits("GET /api/categories", "", 200)
	for _, request := range []string{"POST /api/plants", "PATCH /api/plants/1", "DELETE /api/plants/1", "GET /api/inquiries", "GET /api/inquiries/1"} {
		visitor.call(request, "{}", 401)
	}
	visitor.call("POST /api/auth/users", `{"email": "new@example.test", "password": "`+password+`"}`, 404)

	before := a.call("GET /api/plants", "", 200)
	for body, status := range map[string]int{
		`{"name": "Fern"`: 400, `{"name": "Fern"}`: 422, `{"name": 1, "category_id": 1}`: 422, `{"name": "Fern", "category_id": 99}`: 409,
		`{"name": "` + strings.Repeat("x", 1001) + `", "category_id": 1}`: 422, strings.Repeat("[", 400_000) + strings.Repeat("]", 400_000): 422,
	} {
		if answer := a.call("POST /api/plants", body, status); !strings.HasPrefix(answer, `{"error":`) {
			t.Errorf("%.40s is refused with %s", body, answer)
		}
	}
	a.call("POST /api/plants", strings.Repeat(" ", 1<<20+1), 413)
	a.call("GET /api/plants?limit=-1", "", 422)
	a.call("DELETE /api/categories/1", "", 409)
	if after := a.call("GET /api/plants", "", 200); after != before {
		t.Errorf("bad input changed the plants:\n%s", after)
	}
	if found := a.call("GET /api/plants?q=%25", "", 200); !strings.HasSuffix(found, `"total":0}`) {
		t.Errorf("a search for %% finds %s", found)
	}

	a.goThrough(journey{List: "/plants", Resource: "plants", Title: "name", Seen: "Rubber plant", Fields: map[string]string{"category_id": "1"}})

	harness.RunIn(t, ".", "node", script(t, "contact.mjs"), harness.Chromium(t), a.origin+"/contact", "Thank you", "could not be sent")
	if messages := a.call("GET /api/inquiries", "", 200); !strings.Contains(messages, `"message":"<b>Hello</b>'); --"`) || !strings.HasSuffix(messages, `"total":1}`) {
		t.Errorf("the messages are %s", messages)
	}
	if out := a.npm("db:generate"); !strings.Contains(out, "No schema changes") {
		t.Errorf("the first migration is not the schema's:\n%s", out)
	}
}
