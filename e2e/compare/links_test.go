package compare_test

import (
	"net/http"
	"testing"
)

func TestALinkThatWasBrokenMayBeSpelledOtherwise(t *testing.T) {
	t.Parallel()
	s := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			http.NotFound(w, r)
			return
		}
		_, _ = w.Write([]byte(`<!doctype html><title>Club</title><h1>Walks for all</h1><a href="/terms/index.html">Terms</a> <a href="/">Home</a>`))
	}))
	s.extract("/", "bp", "--crawl-mode", "full_site")
	s.set(replacing(`"/terms/index.html"`, `"/terms/"`, `"/"`, `"/home/"`))
	got := s.score("bp", "--parts", "links")
	if len(got.Differences) != 1 || describe(got.Differences[0]) != "links link <a> “Home”" {
		for _, d := range got.Differences {
			t.Log(describe(d))
		}
		t.Error("only the link that the rebuild broke should count")
	}
}
