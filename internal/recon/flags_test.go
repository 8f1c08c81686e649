package recon

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func routesOf(t *testing.T, text string) (string, error) {
	file := filepath.Join(t.TempDir(), "routes.txt")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	var r request
	r.Target = &url.URL{Scheme: "http", Host: "app.test:3000", Path: "/"}
	err := r.readRoutes(file)
	var seeds []string
	for _, u := range r.Seeds {
		seeds = append(seeds, strings.TrimPrefix(u.String(), "http://app.test:3000"))
	}
	return strings.Join(seeds, " "), err
}

func TestRoutesAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{
		"/a\n/#/b", "\ufeff/a\r\n\r\n  #/b  \r\n", "Routes to test\na\r/#/b\n", "URL\n\"/a\",\nHTTP://APP.test:3000/#/b # inbox\n",
		"# routes\napp.test:3000/a\n/items/[id]\n/items/{id}\n/items/:id\n/#/b\n",
	} {
		if got, err := routesOf(t, text); got != "/a /#/b" || err != nil {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func FuzzRoutes(f *testing.F) {
	f.Add("Title\n/a # b\n\"#/c\",")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := routesOf(t, text); err != nil && !strings.Contains(err.Error(), "routes.txt") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
