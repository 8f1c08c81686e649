package recording_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// marker matches what a planter makes, in any case, and also percent-encoded.
var marker = regexp.MustCompile(`(?i)zq[a-z]|7741\d{3}|鷹|%E9%B7%B9`)

// planter makes someone's data in the forms that it really has.
type planter struct{ *rand.Rand }

func (p planter) pick(choices ...string) string { return choices[p.IntN(len(choices))] }

func (p planter) word() string {
	word := "zq"
	for range 2 + p.IntN(2) {
		word += p.pick("a", "e", "i", "o", "u") + p.pick("b", "k", "l", "m", "n", "r", "t", "v")
	}
	return word
}

func (p planter) capital() string { return "Z" + p.word()[1:] }

func (p planter) number() string { return fmt.Sprint(7741000 + p.IntN(1000)) }

// person is how an app may name one.
func (p planter) person() string {
	return p.pick(p.word(), p.capital(), p.capital()+" "+p.capital(), p.word()+"-"+p.word(), p.word()+"."+p.word(), p.word()+"_"+p.word(),
		p.word()+"@example.com", "鷹"+p.pick("野", "山", "田")+p.pick("", " ")+string(rune('亜'+p.IntN(2000))))
}

// fill replaces each hole of a template with a new marker.
func (p planter) fill(template string) string {
	return regexp.MustCompile(`PERSON|SEGMENT|TYPED|NUMBER|TOKEN|WORD`).ReplaceAllStringFunc(template, func(hole string) string {
		return map[string]string{
			"PERSON": p.person(), "SEGMENT": strings.ReplaceAll(url.QueryEscape(p.person()), "+", "%20"), "NUMBER": p.number(), "WORD": p.word(),
			"TYPED": p.pick("Ask ", "Waiting on ", "") + p.capital(), "TOKEN": p.word() + p.number() + "X9f" + p.capital(),
		}[hole]
	})
}

const plantedPage = `<!doctype html><html lang=en><meta charset=utf-8><title>PERSON – Customers</title><meta name=description content="PERSON">
<style>body { font: 16px sans-serif } button { background: #36c; color: #fff } .who::after { content: "PERSON" } :root { --owner: "PERSON" }</style>
<nav><a href="/customers/SEGMENT">PERSON</a><a href="/reset/TOKEN">Reset</a></nav><h1 class=who title="PERSON">PERSON</h1><p>PERSON owes NUMBER.</p>
<table><tr><th>Name<th>PERSON<tr><th>PERSON<td>NUMBER<tr><th>PERSON<td>NUMBER</table>
<form method=post action="/customers/SEGMENT/notes"><select name=kin><option>PERSON<option>PERSON</select><input name="share[PERSON]" value="PERSON">
<button aria-label="Save PERSON">Save PERSON</button></form>
<script>function later() { fetch("/api/customers/SEGMENT/invoices"); fetch("/api/export?owner=SEGMENT"); fetch("/api/invites/TOKEN/accept") }</script>`

// plantedCalls has a call to a line: its method, its address, what it sent and its answer.
const plantedCalls = `
GET | /api/customers?q=SEGMENT&page=1 | | [{"id":NUMBER,"full_name":"PERSON","status":"active","stage":"TYPED"},{"id":NUMBER,"full_name":"PERSON","status":"churned","stage":"TYPED"}]
GET | /api/customers/NUMBER | | {"id":NUMBER,"full_name":"PERSON","status":"active","shared_with":{"PERSON":true}}
GET | /api/patients/SEGMENT/visits | | [{"systolic":120,"diastolic":80,"doctor":"WORD"}]
GET | /api/user/WORD | | {"ok":true}
GET | /api/projects/WORD-WORD/tasks?assignee=SEGMENT&WORD | | {"total":0}
GET | /api/search/SEGMENT | | {"total":0}
GET | /api/permissions | | {"PERSON":{"role":"admin"},"PERSON":{"role":"editor","since":1}}
GET | /api/board | | {"id":1,"scores":{"PERSON":3,"PERSON":5},"by_day":{"2026-01-02":{"PERSON":1,"PERSON":2}}}
POST | /api/invites/TOKEN/accept | {"note":"PERSON","roles":{"PERSON":"admin","PERSON":"editor"}} | {"ok":true}
POST | /graphql | {"query":"query Orders { orders(customer: \"PERSON\", account: NUMBER, first: 20) { id total } user_NUMBER: user(id: NUMBER) { id } } # PERSON"} | {"data":{"orders":[{"id":"WORD","total":NUMBER}]}}`

func (p planter) har() []byte {
	const origin = "http://app.test"
	entry := func(method, address, sent, mediaType, answer string) any {
		return map[string]any{
			"startedDateTime": "2026-03-04T05:06:07Z",
			"request": map[string]any{
				"method": method, "url": origin + p.fill(address), "postData": map[string]string{"mimeType": "application/json", "text": p.fill(sent)},
			},
			"response": map[string]any{"status": 200, "content": map[string]string{"mimeType": mediaType, "text": p.fill(answer)}},
		}
	}
	entries := []any{entry("GET", "/", "", "text/html", plantedPage)}
	for line := range strings.Lines(strings.TrimSpace(plantedCalls)) {
		parts := regexp.MustCompile(` ?\| ?`).Split(strings.TrimSpace(line), -1)
		entries = append(entries, entry(parts[0], parts[1], parts[2], "application/json", parts[3]))
	}
	return must(json.Marshal(map[string]any{"log": map[string]any{"entries": entries}}))
}

// Wherever a page, a URL or an answer holds someone's data, none reaches exports/, and the API's own words all do.
func TestNoMarkerReachesTheExports(t *testing.T) {
	t.Parallel()
	const visits = 12
	for seed := range uint64(visits) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			sh, args := harness.NewShell(t), []string{"--har", "visit.har", "--out-dir", "bp", "--no-browser"}
			if seed == 0 { // the design's exports need a browser
				harness.Chromium(t)
				args = args[:len(args)-1]
			}
			must(0, os.WriteFile(sh.Path("visit.har"), planter{rand.New(rand.NewPCG(seed, 24))}.har(), 0o600))
			sh.Must("extract-blueprint", args...)
			expectNone(t, sh.Path("bp", "exports"), marker)

			exports := string(must(os.ReadFile(sh.Path("bp", "exports", "openapi.json")))) + string(must(os.ReadFile(sh.Path("bp", "exports", "schema.graphql"))))
			for word := range strings.FieldsSeq(`"/api/customers" "/api/customers/{id}" /invoices" "/api/patients/{id}/visits" /tasks" "/api/permissions" /accept"
				"full_name" "shared_with" "systolic" "diastolic" "scores" "role" "roles" "note" "assignee" "page" "active" "churned" orders( account: first:`) {
				if !strings.Contains(exports, word) {
					t.Errorf("the exports lack %s", word)
				}
			}
		})
	}
}
