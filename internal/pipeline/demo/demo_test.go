package demo_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/pipeline/demo"
)

const origin = "http://shop.test"

func ask(method, path, form string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, origin+path, strings.NewReader(form))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	w := httptest.NewRecorder()
	demo.Handler().ServeHTTP(w, r)
	return w
}

func TestEveryLinkWorksAndStaysOnTheSite(t *testing.T) {
	link := regexp.MustCompile(`(?:(?:href|src|action)="|` + origin + `)(/[^"#<\s]*)`)
	host := regexp.MustCompile(`https?://([\w.-]+)`)
	jsonLD := regexp.MustCompile(`(?s)ld\+json">(.*?)</script>`)
	vocabularies := []string{"shop.test", "schema.org", "www.w3.org", "www.sitemaps.org"}
	paths := []string{"/robots.txt"}
	for i := 0; i < len(paths); i++ {
		w := ask(http.MethodGet, paths[i], "")
		body := w.Body.String()
		isPage := strings.HasPrefix(w.Header().Get("Content-Type"), "text/html")
		if w.Code != http.StatusOK || isPage && !strings.HasSuffix(body, "</html>\n") {
			t.Errorf("%s: status %d, or cut short", paths[i], w.Code)
		}
		for _, m := range host.FindAllStringSubmatch(body, -1) {
			if !slices.Contains(vocabularies, m[1]) {
				t.Errorf("%s names %s", paths[i], m[1])
			}
		}
		if m := jsonLD.FindStringSubmatch(body); m != nil && !json.Valid([]byte(m[1])) {
			t.Errorf("%s: bad JSON-LD: %s", paths[i], m[1])
		}
		for _, m := range link.FindAllStringSubmatch(body, -1) {
			if !slices.Contains(paths, m[1]) {
				paths = append(paths, m[1])
			}
		}
	}
	for _, want := range []string{"/sitemap.xml", "/account", "/plants/6", "/js/shop.js", "/static/plants.svg"} {
		if !slices.Contains(paths, want) {
			t.Errorf("nothing leads to %s", want)
		}
	}
}

func TestAnswers(t *testing.T) {
	for _, c := range []struct {
		method, path, form string
		status             int
		want               string
	}{
		{"GET", "/api/categories", "", 200, `"plant_count":2`},
		{"GET", "/api/plants?featured=true", "", 200, `"total":4`},
		{"GET", "/api/plants?category_id=9", "", 200, `"plants":[]`},
		{"GET", "/api/plants/2", "", 200, `"name":"Snake plant"`},
		{"GET", "/api/plants/99", "", 404, `"error"`},
		{"GET", "/api/reviews?plant_id=3&limit=-1", "", 200, `[{"id":3,`},
		{"GET", "/api/reviews?limit=0", "", 200, `[]`},
		{"GET", "/plants/x", "", 404, "Page not found"},
		{"GET", "/contact?message=%3Cb%3E", "", 200, "&lt;b&gt;</textarea>"},
		{"POST", "/contact", "name=A&email=a@shop.test&message=Hi", 200, "Thank you"},
		{"POST", "/contact", "name=A&email=a&message=Kept", 422, "Kept</textarea>"},
	} {
		if w := ask(c.method, c.path, c.form); w.Code != c.status || !strings.Contains(w.Body.String(), c.want) {
			t.Errorf("%s %s: status %d, want %d and %s in\n%s", c.method, c.path, w.Code, c.status, c.want, w.Body)
		}
	}
}
