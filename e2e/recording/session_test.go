package recording_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const signature, nonce = "Zx7Vb2Nm5Tgk3Jd8sLq0Wz1Xc4", "Hq4Lm8Rt2Yv6Bn0Kc3Xw7d"

// expiredClaims are as those of any recording that is some days old.
var expiredClaims = base64.RawURLEncoding.EncodeToString([]byte(`{"type":"auth","id":"u7","exp":1600000000}`))

// shelvesApp has hash routes and a script under a nonce. It decodes its stored token, renews it, and sends it with no scheme.
func shelvesApp() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "script-src 'nonce-"+nonce+"'")
		fmt.Fprint(w, strings.Replace(string(must(os.ReadFile("testdata/shelves.html"))), "NONCE", nonce, 1))
	})
	for pattern, answer := range map[string]string{
		"GET /api/greeting":              `{"greeting": "Welcome back"}`,
		"POST /api/login":                `{"record": {"name": "the reader"}, "token": "eyJhbGciOiJIUzI1NiJ9.` + expiredClaims + "." + signature + `"}`,
		"GET /api/shelves/novels/books":  `[{"id": 1, "title": "A long voyage"}]`,
		"GET /api/shelves/atlases/books": `[{"id": 2, "title": "Coasts and rivers"}]`,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, answer)
		})
	}
	return mux
}

func TestAnAppThatChecksItsStoredToken(t *testing.T) {
	t.Parallel()
	sh, server := harness.NewShell(t), harness.Serve(t, shelvesApp())
	record(t, sh, server.URL, "goto /", "fill input => "+password, "click #enter", "click #atlases", "await text=Coasts")

	b, _ := extract(t, sh, "visit.har", "bp", []string{password, signature, expiredClaims, nonce})
	want := map[string]string{"/": "A long voyage", "/#/books?shelf=atlases": "Coasts and rivers", "/#/login": "Welcome back"}
	expectScreens(t, sh, b, want)
	if len(b.Screens) != len(want) {
		t.Errorf("%d screens, but the visit opened %d", len(b.Screens), len(want))
	}
	for start, want := range map[string]blueprint.Access{"GET /api/shelves/": blueprint.LoggedIn, "GET /api/greeting": blueprint.Public} {
		if got := expectCall(t, b, start).Access; got != want {
			t.Errorf("%s is %q, want %q", start, got, want)
		}
	}
	i := slices.IndexFunc(b.API.Endpoints, func(e blueprint.Endpoint) bool { return e.Path == "/api/auth-refresh" })
	if i < 0 || b.API.Endpoints[i].Usage != blueprint.Attempted {
		t.Error("the renewal, which the recording lacks, is not listed as attempted")
	}

	// With no browser, no page shows that the user got in.
	sh.Must("extract-blueprint", "--har", "visit.har", "--out-dir", "plain", "--no-browser")
	plain := must(harness.ReadBlueprint(sh.Path("plain", blueprint.File)))
	if got := expectCall(t, plain, "GET /api/shelves/").Access; got != blueprint.LoggedIn {
		t.Errorf("with no replay, the books are %q", got)
	}
}
