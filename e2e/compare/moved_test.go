package compare_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
)

// nursery serves a front page, a list and one of its items, at the given paths.
func nursery(list, item string) http.Handler {
	pages := map[string]string{
		"/":  fmt.Sprintf(`<h1>Welcome to the nursery</h1><p>We grow everything from spores.</p><a href=%q>See them</a>`, list),
		list: fmt.Sprintf(`<h1>All that we grow</h1><p>Each likes shade and a damp soil.</p><a href=%q>The tallest</a>`, item),
		item: `<h1>The royal one</h1><p>It stands two metres high beside a pond.</p>`,
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if page, found := pages[r.URL.Path]; found {
			_, _ = w.Write([]byte(`<!doctype html><title>Nursery</title>` + page))
		} else {
			http.NotFound(w, r)
		}
	})
}

func TestPagesAreFoundAtAPlaceholdersPathsAndWhereTheUserMovedThem(t *testing.T) {
	t.Parallel()
	s := serve(t, nursery("/シダ/", "/シダ/osmunda"))
	s.extract("/", "bp", "--crawl-mode", "full_site")
	routes := decode[struct{ Routes []string }](t, s.Must("blueprint-scaffold", "bp", "--out-dir", "app")).Routes
	if want := []string{"/", "/sample-1/", "/sample-1/sample-1"}; !slices.Equal(routes, want) {
		t.Fatalf("the scaffold's routes are %q", routes)
	}
	scaffolded, renamed := serve(t, nursery(routes[1], routes[2])), serve(t, nursery("/products/", "/royal"))
	for name, c := range map[string]struct {
		rebuild *site
		flags   []string
		lost    int
	}{
		"the scaffold's paths":  {scaffolded, nil, 0},
		"a move may not rename": {scaffolded, []string{"--same-words"}, 2},
		"renamed":               {renamed, nil, 2},
		"one is told":           {renamed, []string{"--moved", "/シダ=/products"}, 1},
		"both are told":         {renamed, []string{"--moved", "/%E3%82%B7%E3%83%80/osmunda=/royal", "--moved", "/シダ/=/products/"}, 0},
		"half of a segment":     {renamed, []string{"--moved", "/シ=/products"}, 2},
	} {
		lost := 0
		pages := c.rebuild.score(s.Path("bp"), append(c.flags, "--parts", "pages")...).Pages
		for _, page := range pages {
			if page.Fault != "" {
				lost++
			}
		}
		if len(pages) != 3 || lost != c.lost {
			t.Errorf("%s: want %d of 3 pages lost, got %+v", name, c.lost, pages)
		}
	}
	if r := s.Run("blueprint-compare", "bp", s.URL, "--moved", "plants"); r.Code != 2 {
		t.Errorf("a bad --moved: %+v", r)
	}
}
