package recon_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/recon/sample"
)

const (
	spaPassword = "correct-h0rse"
	spaToken    = "t0k3n9z8y7x6w5v4"
)

type note struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Colour string `json:"colour"`
}

// newSPA serves a single-page app with a bearer token. The function returns its notes, and what harmed them.
func newSPA(tb testing.TB) (*harness.Server, func() ([]note, []string)) {
	var mu sync.Mutex
	notes, harm := []note{}, []string{}
	server := harness.Serve(tb, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		body, _ := io.ReadAll(r.Body)
		switch call := r.Method + " " + r.URL.Path; {
		case r.Method == http.MethodGet:
			http.ServeFile(w, r, "testdata/spa/index.html")
		case call == "POST /api/session" && strings.Contains(string(body), spaPassword):
			_, _ = io.WriteString(w, `{"access_token":"`+spaToken+`"}`)
		case r.Header.Get("Authorization") != "Bearer "+spaToken:
			http.Error(w, "Wrong email or password", http.StatusUnauthorized)
		case call == "POST /api/graphql" && !strings.Contains(string(body), "mutation"):
			_ = json.NewEncoder(w).Encode(notes)
		case call == "POST /api/notes":
			n := note{ID: fmt.Sprintf("5f1d7f3b9c2a4e0017b3c9a%d", len(notes))}
			_ = json.Unmarshal(body, &n)
			notes = append(notes, n)
			_ = json.NewEncoder(w).Encode(n)
		case call == "PUT /api/notes/latest" && len(notes) > 0:
			_ = json.Unmarshal(body, &notes[len(notes)-1])
			_ = json.NewEncoder(w).Encode(notes[len(notes)-1])
		default:
			harm = append(harm, call)
		}
	}))
	return server, func() ([]note, []string) {
		mu.Lock()
		defer mu.Unlock()
		return notes, harm
	}
}

func TestAnAppThatKeepsItsTokenInMemory(t *testing.T) {
	t.Parallel()
	server, state := newSPA(t)
	o := recon(t, withPassword(t, spaPassword), 0, server.URL+"/memory/notes", "--own-site", "--interact", "--login-url", "/memory/", "--username", "a@example.com", "--tests", testsDir)
	notes, harm := state()
	if len(notes) != 2 || notes[0].Colour != "Red" || notes[1].Colour != "Red" || len(harm) > 0 {
		t.Fatalf("notes %v, harm %q", notes, harm)
	}
	for i, note := range notes { // the second is the replay's
		if len(o.Created) != 2 || o.Created[i].Value+sample.Edited != note.Title || o.Created[i].Path != "/memory/notes/"+note.ID {
			t.Errorf("created: %+v", o.Created)
		}
	}
	o.wantPatterns("/memory/notes/[id]")
	o.wantText("keeps its session in memory", "| Note CRUD | Create→List→View→Edit→Delete (seen, not run) |", "appears after Click E-", "a script sends it as POST /api/notes.")
	o.wantListed(o.Skipped, "Sign out", "label", "Star all", "PATCH", "Add tidiness", "delete notes")
	o.wantNoTrace(spaPassword, spaToken)
	fresh, _ := newSPA(t)
	o.wantAllPass(o.play(fresh.URL, "workflows"), "create a note")
}

func TestAStorageStateWithATokenInLocalStorage(t *testing.T) {
	t.Parallel()
	server, _ := newSPA(t)
	sh := harness.NewShell(t)
	state := `{"cookies":[],"origins":[{"origin":"` + server.URL + `","localStorage":[{"name":"authToken","value":"` + spaToken + `"}]}]}`
	if err := os.WriteFile(sh.Path("state.json"), []byte(state), 0o600); err != nil {
		t.Fatal(err)
	}
	o := recon(t, sh, 0, server.URL+"/stored/notes", "--own-site", "--storage-state", "state.json")
	if !slices.Equal(o.paths(), []string{"/stored/notes", "/stored/about"}) {
		t.Errorf("pages: %q", o.paths())
	}
	o.wantText(`textbox "Access": REDACTED`)
	o.wantNoTrace(spaToken)
}
