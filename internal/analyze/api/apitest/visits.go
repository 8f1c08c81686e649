package apitest

import (
	"strings"

	"pgregory.net/rapid"
)

// Secret is in each free text of Harbour's answers, and must reach no output.
const Secret = "zq"

// Harbour is a visit with every kind of endpoint.
const Harbour = `
GET /api/boats?limit=2 {"total":2,"boats":[{"id":7,"name":"zq a","state":"moored","dock_id":1,"note":null},{"id":8,"name":"zq b","state":"sailing","dock_id":2,"note":"zq"}]}
GET /api/boats?dock_id=1 {"total":0,"boats":[]}
GET /api/boats/7 {"id":7,"name":"zq a","state":"moored","dock_id":1,"note":null,"built":"2020-01-02T03:04:05Z","owner":{"id":1,"mail":"zq@a.test"},"content-type":"zq","oars":[{"id":1,"m":2.5}]}
GET /api/boats/9 404 {"error":"zq"}
POST /api/boats {"name":""} => 201 {"id":9,"name":"zq c","state":"moored","dock_id":1,"note":null}
PUT /api/boats/9 {"name":""} => 204
DELETE /api/boats/9 204
GET /api/docks {"zq-north":{"depth":1,"open":true},"zq-south":{"depth":2,"open":false}}
GET /api/files/zq/a.txt {"path":"zq/a.txt","size":1}
GET /api/articles {"data":[{"type":"articles","id":"1","attributes":{"title":"zq"}}],"included":[{"type":"people","id":"9","attributes":{"bio":"zq"}},{"type":"tags","id":"2","attributes":{"n":1}}]}
GET /api/top {"商品一覧":[{"名前":"zq","価格":1}],"mixed":[1,"zq",null]}
GET https://api.site.test/v1/tides [{"at":"2020-01-02 03:04","m":1}]
POST /graphql [{"query":"query Crew($n: Int){crew(first:$n){id name}}","variables":{"n":0}},{"query":"{wind{knots}}"}] => [{"data":{"crew":[{"id":"1","name":"zq"}]}},{"data":{"wind":{"knots":1}}}]
GET /api/trpc/buoy.list?batch=1&input={"0":{"json":{"near":"zq"}}} [{"result":{"data":{"json":[{"id":1,"color":"zq"}]}}}]
POST /rpc {"jsonrpc":"","method":"locks.open","params":{"id":0}} => {"jsonrpc":"2.0","id":1,"result":true}
GET ws://site.test/live 0
SCRIPT fetch("/api/boats/"+b.id+"/repair?urgent=1",{method:"POST",body:JSON.stringify({why:""})});const s="/api/export";new EventSource("/api/feed");c.get(base+"/stars")
`

var (
	anyKey = rapid.SampledFrom([]string{
		"id", "name", "data", "items", "status", "type", "attributes", "children", "owner", "boats", "red-canoe", "17", "a b", "", "__typename", "__proto__", "名前", "$ref",
	})
	anyScalar = rapid.SampledFrom([]string{
		`null`, `true`, `1`, `-2.5`, `""`, `"open"`, `"done"`, `"Boat"`, `"2020-01-02"`, `"2020-13-45"`, `"2020-01-02T03:04:05Z"`, `"a@b.test"`, `"https://a.test/ b"`, `"https://a.test"`,
	})
)

func anyJSON(t *rapid.T, depth int) string {
	const deepest = 4
	kind := rapid.IntRange(0, 3).Draw(t, "kind")
	if depth == deepest || kind == 0 && depth > 0 {
		return anyScalar.Draw(t, "scalar")
	}
	var parts []string
	for _, key := range rapid.SliceOfNDistinct(anyKey, 0, 4, rapid.ID).Draw(t, "keys") {
		if parts = append(parts, anyJSON(t, depth+1)); kind > 1 {
			parts[len(parts)-1] = `"` + key + `":` + parts[len(parts)-1]
		}
	}
	if kind > 1 {
		return "{" + strings.Join(parts, ",") + "}"
	}
	return "[" + strings.Join(parts, ",") + "]"
}

// AnyVisit generates calls whose answers mix the keys and the values that the rules look for.
func AnyVisit() *rapid.Generator[string] {
	call := rapid.Custom(func(t *rapid.T) string {
		request := rapid.SampledFrom([]string{"GET /api/boats", "GET /api/boats/1", "GET /api/boats/2", "GET /api/search", "POST /api/boats"})
		return request.Draw(t, "request") + " " + anyJSON(t, 0)
	})
	return rapid.Map(rapid.SliceOfN(call, 1, 5), func(calls []string) string { return strings.Join(calls, "\n") })
}
