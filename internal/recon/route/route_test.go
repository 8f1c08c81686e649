package route

import (
	"net/url"
	"strings"
	"testing"
)

func parse(t *testing.T, path string) *url.URL {
	u, err := url.Parse("http://app.test" + path)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestPattern(t *testing.T) {
	for _, c := range []struct{ path, siblings, want string }{
		{"/items/12/edit", "", "/items/[id]/edit"},
		{"/items/a1b2c3d4-0000-4000-8000-123456789abc", "", "/items/[uuid]"},
		{"/items/5f1d7f3b9c2a4e0017b3c9a1", "", "/items/[id]"},
		{"/commit/3fa9c1e", "", "/commit/[id]"},
		{"/items/01ARZ3NDEKTSV4RRFFQ69G5FAV", "", "/items/[id]"},
		{"/#/users/7?sort=name", "", "/#/users/[id]"},
		{"/item.php?id=3&sort=up", "", "/item.php?id=[id]"},
		{"/index.php?page=about&token=abc", "", "/index.php?page=about"},
		{"/list?page=2", "", "/list"},
		{"/404.html", "", "/404.html"},
		{"/facade", "", "/facade"},
		{"/about-us", "/contact-us /privacy-policy", "/about-us"},
		{"/posts/my-first-post", "", "/posts/my-first-post"},
		{"/posts/my-first-post", "/posts/hello-again", "/posts/[slug]"},
		{"/posts/my-first-post/edit", "/posts/hello-again", "/posts/[slug]/edit"},
		{"/posts/new", "/posts/a-b /posts/c-d", "/posts/new"},
		{"/blog/はじめに.html", "/blog/おわりに.html", "/blog/[slug].html"},
		{"/users/alice", "/users/bob /users/carol", "/users/[slug]"},
		{"/users/sign_in", "/users/sign_up", "/users/sign_in"},
		{"/settings/api-keys", "/settings/billing-info /settings/team-members", "/settings/api-keys"},
		{"/admin/polls/vote/", "/admin/polls/choice/ /admin/polls/question/ /admin/polls/vote/add/", "/admin/polls/vote/"},
	} {
		var table Table
		for _, path := range append(strings.Fields(c.siblings), c.path) {
			table.See(parse(t, path), true)
		}
		if got := table.Pattern(parse(t, c.path)); got != c.want {
			t.Errorf("%s beside %q is %s, want %s", c.path, c.siblings, got, c.want)
		}
	}
}

func TestSiblingsWithDifferentTemplatesAreNoRecords(t *testing.T) {
	var table Table
	a, b := parse(t, "/shop/gift-cards"), parse(t, "/shop/store-finder")
	table.See(a, true)
	table.See(b, true)
	table.Visited(a, []string{"form.", "input.amount"})
	if got := table.Pattern(b); got != "/shop/[slug]" {
		t.Fatalf("before the second visit: %s", got)
	}
	table.Visited(b, []string{"div.map", "ul.stores"})
	if got := table.Pattern(b); got != b.Path {
		t.Errorf("after it: %s", got)
	}
}

func TestLocate(t *testing.T) {
	for pattern, want := range map[string]Place{
		"/items/": {"/items", List}, "/items/new": {"/items", Create}, "/items/[id]": {"/items", View},
		"/items/[id]/change/": {"/items", Edit}, "/items/edit/[id]": {"/items", Edit}, "/#/items/[uuid]": {"/#/items", View},
		"/item_edit.php?id=[id]": {"/item", Edit}, "/item_list.php": {"/item", List}, "/items/index.php?action=add": {"/items", Create},
		"/projects/[id]/tasks/new": {"/projects/[id]/tasks", Create}, "/tasks/new?project_id=[id]": {"/tasks", Create},
	} {
		if got := Locate(pattern); got != want {
			t.Errorf("%s: %v, want %v", pattern, got, want)
		}
	}
}

func FuzzPattern(f *testing.F) {
	f.Add("/a/1/b-c.html?id=2#/x/3?p=4")
	f.Add("//#!")
	f.Fuzz(func(t *testing.T, path string) {
		u, err := url.Parse("http://app.test/" + path)
		if err != nil {
			return
		}
		var table Table
		table.See(u, true)
		table.Visited(u, nil)
		table.Record(u, "")
		pattern := table.Pattern(u)
		if Name(Locate(pattern).Base); !strings.HasPrefix(pattern, "/") {
			t.Errorf("%q gives %q", path, pattern)
		}
	})
}
