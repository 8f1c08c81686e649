package analysis_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

const superuser = "tester@example.test"

// pocketBase builds PocketBase from its makers' module, and serves it with the collections authors and books.
func pocketBase(t *testing.T) (origin string) {
	bin := filepath.Join(harness.Slow(t), "pocketbase")
	program, data := filepath.Join(bin, "base"), t.TempDir()
	install := exec.Command("go", "install", "github.com/pocketbase/pocketbase/examples/base@v0.36.8")
	install.Env = append(os.Environ(), "GOBIN="+bin)
	for _, cmd := range []*exec.Cmd{install, exec.Command(program, "superuser", "upsert", superuser, appPassword, "--dir", data)} {
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, out)
		}
	}
	host := fmt.Sprint("127.0.0.1:", harness.SparePort(t))
	server := exec.CommandContext(t.Context(), program, "serve", "--http", host, "--dir", data, "--automigrate=false")
	check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	origin = "http://" + host
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(200 * time.Millisecond) {
		if answer, err := http.Get(origin + "/api/health"); err == nil {
			answer.Body.Close()
			break
		}
	}

	var token string
	post := func(path, body string, args ...any) (made struct{ ID, Token string }) {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, origin+"/api/collections"+path, strings.NewReader(fmt.Sprintf(body, args...)))
		check(t, err)
		request.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {token}}
		answer, err := http.DefaultClient.Do(request)
		check(t, err)
		defer answer.Body.Close()
		if check(t, json.NewDecoder(answer.Body).Decode(&made)); answer.StatusCode != http.StatusOK {
			t.Fatalf("POST %s: %s", path, answer.Status)
		}
		return made
	}
	token = post("/_superusers/auth-with-password", `{"identity": %q, "password": %q}`, superuser, appPassword).Token
	authors := post("", `{"name": "authors", "type": "base", "fields": [{"name": "name", "type": "text", "required": true}, {"name": "born", "type": "number"}]}`)
	post("", `{"name": "books", "type": "base", "fields": [{"name": "title", "type": "text", "required": true},
		{"name": "author", "type": "relation", "maxSelect": 1, "collectionId": %q}]}`, authors.ID)
	for i := range 3 {
		author := post("/authors/records", `{"name": "Writer %d", "born": 1950}`, i)
		post("/books/records", `{"title": "Story %d", "author": %q}`, i, author.ID)
	}
	return origin
}
