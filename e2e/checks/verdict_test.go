package checks

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func page(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(w, `<!doctype html><html lang="en"><title>Tea shop</title><link rel="stylesheet" href="/a.css"><h1>Tea</h1>%s`, body)
	}
}

func shop(body string) *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("/", page(body))
	mux.HandleFunc("/robots.txt", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "User-agent: *\nDisallow: /private/\n") })
	mux.HandleFunc("/a.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css")
		fmt.Fprint(w, "h1 { color: #075 }")
	})
	return mux
}

// TestVerdictAndApply gives each script a copy of one real output folder as
// out, and $HASH, $FACT and $SITE from its blueprint.
func TestVerdictAndApply(t *testing.T) {
	t.Parallel()
	sh, site := harness.NewShell(t), harness.Serve(t, shop(""))
	sh.Must("extract-blueprint", site.URL, "--no-browser", "--out-dir", "out")
	b, err := harness.ReadBlueprint(sh.Path("out", blueprint.File))
	if err != nil {
		t.Fatal(err)
	}
	var fact string
	for _, r := range b.Records {
		if r.Kind == blueprint.Fact {
			fact = r.ID
		}
	}
	prelude := fmt.Sprintf("exec cp -R '%s' out\nenv HASH=%s FACT=%s SITE=%s\n", sh.Path("out"), b.DraftHash, fact, site.URL)
	files := strings.NewReplacer("@HASH@", b.DraftHash, "@FACT@", fact, "@SITE@", site.URL, "@SOON@", time.Now().UTC().Add(time.Hour).Format("2006-01-02T15:04"))
	scripts, _ := filepath.Glob("testdata/verdict/*.txtar")
	for _, script := range scripts {
		text, err := os.ReadFile(script)
		if err == nil {
			err = textfile.Write(sh.Path("scripts", filepath.Base(script)), []byte(prelude+files.Replace(string(text))))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	harness.Scripts(t, sh.Path("scripts"), "blueprint-verdict", "doc-emit", "authz-classify")
}
