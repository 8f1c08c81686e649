package backend_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/apitest"
)

// blueprintOf makes the blueprint of a recording of one page and some calls.
func blueprintOf(tb testing.TB, page, calls string) string {
	type object = map[string]any
	entry := func(method, url, body string, status int, kind, answer, resource string) object {
		request := object{"method": method, "url": url, "headers": []any{}}
		if body != "" {
			request["postData"] = object{"mimeType": "application/json", "text": body}
		}
		response := object{"status": status, "headers": []object{{"name": "Content-Type", "value": kind}}, "content": object{"mimeType": kind, "text": answer, "size": len(answer)}}
		return object{"startedDateTime": "2026-01-01T00:00:00Z", "_resourceType": resource, "request": request, "response": response}
	}
	entries := []object{entry("GET", "http://site.test/", "", 200, "text/html; charset=utf-8", page, "document")}
	for _, c := range apitest.Visit(calls).Calls {
		if c.URL.Scheme == "http" {
			entries = append(entries, entry(c.Method, c.URL.String(), string(c.Body), c.Status, "application/json", string(c.Answer), "fetch"))
		}
	}
	data, err := json.Marshal(object{"log": object{"version": "1.2", "entries": entries}})
	check(tb, err)
	file := filepath.Join(tb.TempDir(), "visit.har")
	check(tb, os.WriteFile(file, data, 0o644))
	return harness.Extract(tb, "--har", file, "--own-site")
}

const plainPage = "<!doctype html><title>Harbour</title><h1>Harbour</h1><p>Boats and their crews.</p>"

// styles has APIs in several manners, and keys that would be code if they were not escaped.
const styles = apitest.Harbour + `
GET /api/v2/tickets?page=0&size=2&mood=x {"code":0,"data":{"content":[{"id":"a1","subject":"zq","\"+alert(1)+\"":"x","a` + "`" + `b":1,"名前":"zq"},{"id":"a2","subject":"zq b","\"+alert(1)+\"":"y","a` + "`" + `b":2,"名前":"zq"}],"totalElements":2,"unread":1}}
POST /api/v2/tickets {"ticket":{"subject":""}} => 201 {"code":0,"data":{"id":"a3","subject":"zq","\"+alert(1)+\"":"x","a` + "`" + `b":1,"名前":"zq"}}
POST /gql {"query":"query Sailors($first: Int){sailors(first:$first){id name rank}}","variables":{"first":2}} => {"data":{"sailors":[{"id":"1","name":"zq","rank":1},{"id":"2","name":"zq b","rank":2}]}}
POST /gql {"query":"mutation AddSailor($input: In){addSailor(input:$input){id name rank}}","variables":{"input":{"name":""}}} => {"data":{"addSailor":{"id":"3","name":"zq","rank":1}}}
`

func TestEachOperationKeepsItsEnvelope(t *testing.T) {
	t.Parallel()
	a := scaffold(t, blueprintOf(t, plainPage, styles))
	harness.RunIn(t, a.dir, "node_modules/.bin/tsc")
	harness.RunIn(t, a.dir, "node_modules/.bin/prettier", "--check", "server", "src/api")
	a.start()
	want := func(answer string, parts ...string) {
		t.Helper()
		for _, part := range parts {
			if !strings.Contains(answer, part) || strings.Contains(answer, apitest.Secret) {
				t.Errorf("%s lacks %s, or has the site's own words", answer, part)
			}
		}
	}
	want(a.fits("GET /api/boats?limit=2", "", 200), `"total":3`)
	want(a.fits("POST /api/boats", `{"name": "Punt", "owner": {"id": 1, "mail": "a@example.test"}}`, 201), `"id":4`)
	a.call("PUT /api/boats/4", `{"name": "Skiff"}`, 204)
	want(a.fits("GET /api/boats/4", "", 200), "Skiff")
	a.call("DELETE /api/boats/4", "", 204)
	a.call("GET /api/boats/4", "", 404)
	want(a.fits("GET /api/articles", "", 200), `"type":"articles"`, `"attributes":{`)

	want(a.fits("POST /api/v2/tickets", `{"ticket": {"subject": "Leak"}}`, 201), `{"code":0,"data":{`)
	want(a.fits("GET /api/v2/tickets?page=1&size=3", "", 200), `"content":[{`, "Leak", `"totalElements":4`)
	want(a.call("GET /api/v2/tickets?mood=x", "", 422), "not built")

	want(a.call("POST /gql", `{"query": "mutation AddSailor", "variables": {"input": {"name": "Ada"}}}`, 200), `{"data":{"addSailor":{`)
	want(a.call("POST /gql", `{"query": "query Sailors", "variables": {"first": 9}}`, 200), `{"data":{"sailors":[`, "Ada")
	a.call("POST /gql", `{"query": "query Unknown"}`, 501)
	a.call("GET /api/top", "", 501)
	a.wantIn("README.md", "`GET /api/top` answers 501", "refuses the parameter `mood`", "empty: `unread`")
}

func TestAnyAPIGivesAServerThatPassesItsOwnTests(t *testing.T) {
	harness.Slow(t)
	visits := []string{styles}
	for seed := range 12 {
		visits = append(visits, apitest.AnyVisit().Example(seed))
	}
	for i, visit := range visits {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			a := scaffold(t, blueprintOf(t, plainPage, visit+"\nGET /api/ropes [{\"id\":1,\"name\":\"a\"},{\"id\":2,\"name\":\"b\"}]"), "--content", []string{"placeholder", "original"}[i%2])
			harness.RunIn(t, a.dir, "node_modules/.bin/tsc")
			a.npm("test")
		})
	}
}

func TestASiteWithNoAPIAndNoFormGetsNoServer(t *testing.T) {
	t.Parallel()
	a := scaffold(t, blueprintOf(t, plainPage, `GET /data/settings.json {"theme":"blue"}`))
	if _, err := os.Stat(filepath.Join(a.dir, "server")); err == nil || strings.Contains(a.read("package.json"), "hono") {
		t.Error("the project has a server")
	}
}

// BenchmarkFirstPage lists 50 of 100,000 rows, with their total.
func BenchmarkFirstPage(b *testing.B) {
	a := scaffold(b, blueprintOf(b, plainPage, apitest.Harbour))
	seeds := make([]string, 100_000)
	for i := range seeds {
		seeds[i] = fmt.Sprintf(`{"name": "Boat %d", "owner": {"id": 1, "mail": "a@example.test"}}`, i)
	}
	check(b, os.WriteFile(filepath.Join(a.dir, "src/api/seeds/boats.json"), []byte("["+strings.Join(seeds, ",")+"]"), 0o644))
	a.start()
	for b.Loop() {
		if answer := a.call("GET /api/boats", "", 200); !strings.Contains(answer, `"total":100000`) {
			b.Fatal(answer)
		}
	}
}

// BenchmarkManyEntities generates the project of an API whose resources can each be listed, read, created and deleted.
func BenchmarkManyEntities(b *testing.B) {
	for _, count := range []int{8, 80} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var calls strings.Builder
			for i := range count {
				name := fmt.Sprintf("boat%c%cs", 'a'+i/20, 'a'+i%20)
				record := `{"id":%d,"name":"zq %[1]d","` + name + `Length":%[1]d}`
				first, second := fmt.Sprintf(record, 1), fmt.Sprintf(record, 2)
				fmt.Fprintf(&calls, "GET /api/%s [%s,%s]\nGET /api/%[1]s/1 %[2]s\n", name, first, second)
				fmt.Fprintf(&calls, "POST /api/%s {\"name\":\"\"} => 201 %s\nDELETE /api/%[1]s/1 %[3]s\n", name, second, first)
			}
			blueprint, shell := blueprintOf(b, plainPage, calls.String()), harness.NewShell(b)
			harness.Bin(b, "blueprint-scaffold")
			for b.Loop() {
				dir := b.TempDir()
				check(b, shell.Command("blueprint-scaffold", blueprint, "--out-dir", dir, "--content", "original").Run())
				if seeds, _ := os.ReadDir(filepath.Join(dir, "src/api/seeds")); len(seeds) < count {
					b.Fatalf("%d of %d entities have seeds", len(seeds), count)
				}
			}
		})
	}
}

const japaneseForm = `<!doctype html><html lang=ja><title>お問い合わせ</title><h1>お問い合わせ</h1><form method=post action=/send.php>
	<label>お名前 <input name=お名前 required></label> <label>メールアドレス <input type=email required></label>
	<label><input type=checkbox name="kind[]" value=a checked>資料</label> <label><input type=checkbox name="kind[]" value=b checked>見積</label>
	<label>内容 <textarea name=id></textarea></label> <button>送信</button></form>`

func TestAContactFormAnswersInThePagesLanguage(t *testing.T) {
	harness.Slow(t)
	a := scaffold(t, blueprintOf(t, japaneseForm, ""), "--content", "original")
	a.npm("build")
	a.start()
	harness.RunIn(t, ".", "node", script(t, "contact.mjs"), harness.Chromium(t), a.origin, "送信しました", "送信できませんでした")
	if messages := a.call("GET /api/inquiries", "", 200); !strings.Contains(messages, `"お名前":"123"`) || !strings.Contains(messages, `"a, b"`) || !strings.Contains(messages, "Hello") {
		t.Errorf("the messages are %s", messages)
	}
}
