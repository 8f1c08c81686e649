package api_test

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/apitest"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func same(t *testing.T, got []string, want string) {
	t.Helper()
	if diff := cmp.Diff(apitest.Lines(want), got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEndpoints(t *testing.T) {
	for _, c := range []struct{ name, visit, want string }{
		{"ids by their form", `
			GET /api/notes/V1StGXR8_Z5jdHi6B-myT 204
			GET /api/notes/01ARZ3NDEKTSV4RRFFQ69G5FAV 204
			GET /api/notes/cjld2cjxh0000qzrmn831i7rn 204
			GET /api/notes/cus_NffrFeUfNV2Hib 204
			GET /api/notes/ORD-17 204
			GET /api/notes/a@b.test 204
			GET /api/notes/2026-01-02 204
			GET /api/notes/42 204`, `GET /api/notes/{id} getNote`},
		{"words that only look like ids", `
			GET /api/2/oauth2/base64Encoder 204
			GET /2010-04-01/i18n/top-10-boats 204`, `
			GET /2010-04-01/i18n/top-10-boats getI18nTop10Boats
			GET /api/2/oauth2/base64Encoder getOauth2Base64Encoder`},
		{"one call, whose answer holds its slug", `GET /api/v2/products/canoe {"data":{"id":1,"slug":"canoe"}}`, `GET /api/v2/products/{slug} getProduct Product`},
		{"a name that the answer shares by chance", `GET /api/weather {"name":"weather","degrees":3}`, `GET /api/weather getWeather`},
		{"what one call shows holds for the others", `
			GET /api/users/alice {"login":"alice","bio":"x"}
			GET /api/users/alice/repos [{"id":1,"stars":2}]
			DELETE /api/users/alice 204
			GET /api/users/me {"login":"bob","bio":"x"}
			GET /api/users/nobody 404 {"error":"x"}`, `
			GET /api/users/me getUsersMe User
			DELETE /api/users/{login} deleteUser User
			GET /api/users/{login} getUser User
			GET /api/users/{login}/repos listUserRepos Repository`},
		{"a slug that the list gave", `
			GET /api/docks [{"slug":"north","depth":1}]
			GET /api/docks/north/tides {"high":1}`, `
			GET /api/docks listDocks Dock
			GET /api/docks/{slug}/tides getDockTides`},
		{"siblings with one shape", `
			GET /api/cities/oslo {"people":1,"area":2}
			GET /api/cities/paris {"people":3,"area":4}`, `GET /api/cities/{id} getCity City`},
		{"kinds that answer alike", `
			GET /api/catalog/brands [{"id":1,"name":"a"}]
			GET /api/catalog/colors [{"id":1,"name":"b"}]
			GET /api/catalog/sizes [{"id":1,"name":"c"}]
			GET /api/docks/3/photos [{"id":1,"text":"x"}]
			GET /api/docks/3/reviews [{"id":1,"text":"y"}]`, `
			GET /api/catalog/brands listCatalogBrands Brand
			GET /api/catalog/colors listCatalogColors Color
			GET /api/catalog/sizes listCatalogSizes Size
			GET /api/docks/{id}/photos listDockPhotos Photo
			GET /api/docks/{id}/reviews listDockReviews Review`},
		{"the script's own template", "GET /api/lakes/biwa/depth {\"m\":1}\nSCRIPT fetch(`/api/lakes/${e}/depth`)", `GET /api/lakes/{id}/depth getLakeDepth`},
		{"a template for every resource", "GET /api/lakes [{\"id\":1,\"m\":1}]\nSCRIPT fetch(`/api/${e}`)", `GET /api/lakes listLakes Lake`},
		{"ids that span segments", `
			GET /api/files/src/lib/a.go {"path":"src/lib/a.go","size":1}
			GET /api/files/README.md {"path":"README.md","size":1}
			GET /api/packages/@scope/name/versions {"latest":"1"}
			GET /api/packages/react/versions {"latest":"2"}
			GET /api/repos/ann/oars {"name":"oars","owner":{"login":"ann"},"id":1}`, `
			GET /api/files/{path} getFile File
			GET /api/packages/{name}/versions getPackageVersions
			GET /api/repos/{login}/{name} getRepo Repository`},
		{"a name where a record could stand", `
			GET /api/patients/ann-lee/visits 204
			GET /api/patients/waiting-list 204
			GET /api/customers/田中 204
			GET /api/search/smith 204
			GET /api/reports/ebitda 204
			POST /api/orders/reconcile 204
			GET /api/boats/refit 204
			SCRIPT fetch("/api/boats/refit")`, `
			GET /api/boats/refit getBoatsRefit
			GET /api/customers/{id} getCustomer
			POST /api/orders/reconcile createOrdersReconcile
			GET /api/patients/waiting-list getPatientsWaitingList
			GET /api/patients/{id}/visits getPatientVisits
			GET /api/reports/ebitda getReportsEbitda
			GET /api/search/{id} searchRequest`},
		{"a tenant that another answer names", `
			GET /api/me {"workspace":{"slug":"acme-labs"}}
			GET /api/acme-labs/tasks 204`, `
			GET /api/me getMe
			GET /api/{slug}/tasks getTasks`},
		{"two ids, and a suffix", `GET /boats/1/oars/2.json {"id":2,"m":3}`, `GET /boats/{id}/oars/{oarId}.json getBoatOar Oar`},
		{"a batch of GraphQL", `POST /graphql [{"query":"query ListBoats{boats{id name}}"},{"query":"{reviews{id stars}}"}] => [{"data":{"boats":[{"id":"1","name":"a"}]}},{"data":{"reviews":[{"id":"1","stars":1}]}}]`, `
			POST /graphql query ListBoats listBoats Boat
			POST /graphql query reviews listReviews Review`},
		{"a batch of tRPC", `GET /api/trpc/boat.list,review.byId?batch=1&input={} [{"result":{"data":{"json":[{"id":1,"name":"a"}]}}},{"result":{"data":{"id":9,"stars":5}}}]
			SCRIPT fetch("/api/trpc/boat.list,review.byId?batch=1")`, `
			GET /api/trpc/boat.list boat.list listBoats Boat
			GET /api/trpc/review.byId review.byId getReviewById Review`},
		{"procedures", `
			POST /rpc {"jsonrpc":"","method":"boats.get","params":{}} => {"jsonrpc":"2.0","id":1,"result":{"id":4,"name":"a"}}
			GET /admin-ajax.php?action=load_posts [{"id":1,"title":"a"}]`, `
			GET /admin-ajax.php action=load_posts loadPosts Post
			POST /rpc boats.get getBoats Boat`},
		{"what scripts name", `
			GET /api/v1/boats [{"id":1,"name":"a"}]
			GET ws://site.test/live 0
			SCRIPT const c=axios.create({baseURL:x});c.get("/boats");c.post("/boats/"+b.id+"/cancel");c.delete("/boats/"+b.id)
			SCRIPT fetch("https://other.test/api/x");new EventSource("/feed");fetch(` + "`${link}/stars`" + `);const s="/api/v1/search",root="/api/v1/"
			SCRIPT gql` + "`mutation AddOar { addOar { id } }`", `
			POST mutation AddOar addOar
			GET /api/v1/boats listBoats Boat
			DELETE /api/v1/boats/{id} deleteBoat
			POST /api/v1/boats/{id}/cancel cancelBoat
			/api/v1/search searchRequest
			GET /feed openFeed
			GET /live openLive
			GET …/stars listStars`},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, e := range apitest.Analyze(c.visit).Endpoints {
				got = append(got, strings.TrimSpace(e.String()+" "+e.Name+" "+strings.Join(e.Entities, ",")))
			}
			same(t, got, c.want)
		})
	}
}

func TestEachQueryAndStatusIsKept(t *testing.T) {
	e := apitest.Analyze(`
		GET /api/reviews?limit=3&_=1798515778165 []
		GET /api/reviews?plant_id=1&t=1798515778165 []
		GET /api/reviews?1798515778165 []
		GET /api/reviews?since=1798515778165&t=all 400 {"error":"x"}`).Endpoints[0]
	got := []string{fmt.Sprint(e.Queries), fmt.Sprint(e.Parameters)}
	for _, a := range e.Answers {
		got = append(got, fmt.Sprint(a.Status, " ", a.Shape.Outline()))
	}
	same(t, got, `
		[[] [limit] [plant_id] [since t]]
		[{limit query integer false false} {plant_id query integer false false} {since query integer false false} {t query string false false}]
		200 []
		400 {"error":"string"}`)
}

func TestARepeatedQueryParameterIsAList(t *testing.T) {
	e := apitest.Analyze(`GET /api/tools?tag=a&tag=b&ids%5B%5D=1&page=1 []`).Endpoints[0]
	var got []string
	for _, p := range e.Parameters {
		got = append(got, fmt.Sprint(p.Name, " ", p.Type, " ", p.List))
	}
	same(t, got, "ids[] integer true\npage integer false\ntag string true")
}

func TestKeysThatArePeopleMakeAMap(t *testing.T) {
	for answer, want := range map[string]string{
		`{"Ann Lee":{"role":"a"},"bob":{"role":"b","x":1}}`: `{"[key]":{"role":"string","x":"integer"}}`,
		`{"ann":3,"bob":5}`:                    `{"[key]":"integer"}`,
		`{"田中太郎":3,"山田花子":5}`:                  `{"[key]":"integer"}`,
		`{"id":1,"votes":{"ann":true}}`:        `{"id":"integer","votes":{"[key]":"boolean"}}`,
		`{"Due Date":"a","顧客名":"b"}`:           `{"Due Date":"string","顧客名":"string"}`,
		`[{"systolic":120,"diastolic":80}]`:    `[{"systolic":"integer","diastolic":"integer"}]`,
		`{"lat":1,"lng":2}`:                    `{"lat":"integer","lng":"integer"}`,
		`{"stripe":{"live":1},"aws":{"id":1}}`: `{"stripe":{"live":"integer"},"aws":{"id":"integer"}}`,
	} {
		if got := string(apitest.Analyze("GET /api/board " + answer).Endpoints[0].Answers[0].Shape.Outline()); got != want {
			t.Errorf("%s gives %s, want %s", answer, got, want)
		}
	}
}

var models = []struct{ name, visit, want string }{
	{"a bare list", `GET /api/v2/people [{"id":1,"born":"1990-01-02","tall":1},{"id":2,"tall":1.5}]`, "Person id:integer born:date? tall:number"},
	{"an envelope", `GET /api/order-items/1 {"ok":true,"code":0,"data":{"sku":"a","qty":2},"meta":{"id":"r","took":1}}`, "OrderItem sku:string qty:integer"},
	{"an envelope with an id", `GET /api/boats {"id":"req","page":1,"items":[{"id":1,"name":"a"}]}`, "Boat id:integer name:string"},
	{"a page of results", `GET /news {"count":9,"next":null,"results":[{"title":"a","url":"https://a.test"}]}`, "News title:string url:url"},
	{"keys that are ids", `GET /users.json {"17":{"id":17,"name":"a"},"18":{"id":18,"name":null}}`, "User id:integer name:string?"},
	{"keys that are slugs", `GET /api/boats {"red-canoe":{"seats":2,"price":1}}`, "Boat seats:integer price:integer"},
	{"keys that are users' names", `GET /api/state {"members":{"ann":{"age":2,"bio":"x"},"bob":{"age":3,"bio":"y"}}}`, "Member age:integer bio:string"},
	{"keys that are columns", `GET /api/tasks {"todo":[{"id":1,"title":"a"}],"done":[{"id":2,"title":"b"}]}`, "Task id:integer title:string"},
	{"settings", `GET /api/webui {"Label":"","Relay":{"On":false,"Server":""},"Spam":false}`, ""},
	{"settings with ids", `GET /api/settings {"mail":{"id":1,"on":true},"sms":{"id":2,"on":false}}`, ""},
	{"nesting", `GET /api/orders [{"id":1,"customer":{"id":2,"mail":"a@b.test"},"items":[{"sku":"a","qty":1}],"parentId":null,"To":[{"Name":"","Address":"x"}]}]`, `
		Order id:integer customer:Customer items:OrderItem[] parentId:unknown? To:object[]
		parentId many-to-one Order
		customer many-to-one Customer
		items one-to-many OrderItem
		Customer id:integer mail:email
		OrderItem sku:string qty:integer`},
	{"roles and results", `
		GET /api/issues [{"id":1,"title":"a","assignee":{"id":2,"login":"a"},"reporter":{"id":3,"login":"b"}}]
		GET /api/search {"hits":[{"id":1,"title":"a"}]}`, `
		Issue id:integer title:string assignee:User reporter:User
		assignee many-to-one User
		reporter many-to-one User
		User id:integer login:string`},
	{"a count is no key", `GET /api/home {"posts":[{"id":1,"tag_ids":[1],"tags":3}],"tags":[{"id":1,"name":"a"}]}`, `
		Post id:integer tag_ids:integer[] tags:integer
		tag_ids many-to-many Tag
		Tag id:integer name:string`},
	{"JSON:API", `GET /api/articles {"data":[{"type":"articles","id":"1","attributes":{"title":"a"},"relationships":{"author":{"data":{"type":"people","id":"9"}}}}],` +
		`"included":[{"type":"people","id":"9","attributes":{"bio":"b"}},{"type":"comments","id":"2","attributes":{"body":"b"}}],"links":{"self":"x"}}`, `
		Article id:string title:string author:Person
		author many-to-one Person
		Person id:string bio:string
		Comment id:string body:string`},
	{"a GraphQL connection", `POST /graphql {"query":"{allFilms{edges{node{id}}}}"} => {"data":{"allFilms":{"__typename":"FilmConnection","edges":[{"cursor":"a","node":{"__typename":"Movie","id":"1"}}],"pageInfo":{"a":true,"b":"x"}}}}`, "Movie id:string"},
	{"enums, from the list and one record", `
		GET /api/orders [{"id":1,"state":"paid","owner":"ann"},{"id":2,"state":"open","owner":"ann"},{"id":3,"state":"open","owner":"bob"}]
		GET /api/orders/4 {"id":4,"state":"lost","owner":"bob"}`, "Order id:integer state:string[lost open paid] owner:string"},
	{"states that someone typed", `GET /api/jobs [{"id":1,"status":"Ask Ann","stage":"In review","状態":"対応中"},{"id":2,"status":"open","stage":"Shipped","状態":"完了"}]`,
		"Job id:integer status:string stage:string[In review Shipped] 状態:string[完了 対応中]"},
	{"what a page sends", `POST /api/bookings {"hours":0,"note":""} => 0`, "Booking hours:number note:string"},
	{"Japanese keys", `GET /api/top {"商品一覧":[{"名前":"a","価格":1}]}`, "商品 名前:string 価格:integer"},
	{"translations", `GET /locales/ja.json [{"hello":"a","bye":"b"}]`, ""},
	{"an animation", `GET /hero.json {"v":"5","fr":30,"layers":[{"ind":1,"nm":"a"}]}`, ""},
}

func linesOf(m *entity.Model) (lines []string) {
	for _, e := range m.Entities {
		line := e.Name
		for _, f := range e.Fields {
			if line += " " + f.Name + ":" + f.Type; f.Optional {
				line += "?"
			}
			if f.Enum != nil {
				line += fmt.Sprint(f.Enum)
			}
		}
		lines = append(lines, line)
		for _, r := range m.Relations(e) {
			lines = append(lines, r.Field+" "+r.Cardinality+" "+r.To)
		}
	}
	return lines
}

func TestEntities(t *testing.T) {
	for _, c := range models {
		t.Run(c.name, func(t *testing.T) {
			m := &entity.Model{}
			api.Analyze(apitest.Visit(c.visit), m)
			same(t, linesOf(m), c.want)
		})
	}
}

// Whatever the ids are, and in whichever order the calls come, the API is the same and holds none of them.
func TestIDsAndOrderLeaveNoTrace(t *testing.T) {
	id := rapid.OneOf(rapid.StringMatching(`zq[a-z]{3,8}(-[a-z]{3,8})?`), rapid.StringMatching(`zq[A-Za-z0-9_-]{19}`))
	visit := func(ids []string) (lines []string) {
		for _, id := range ids {
			lines = append(lines, `GET /api/notes/`+id+` {"id":`+strconv.Quote(id)+`,"title":"t"}`, `GET /api/notes/`+id+`/likes []`, `DELETE /api/notes/`+id+` 204`)
		}
		return lines
	}
	want, _ := jsonfile.Compact(apitest.Analyze(strings.Join(visit([]string{"first"}), "\n")))
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.Permutation(visit(rapid.SliceOfNDistinct(id, 1, 6, rapid.ID).Draw(t, "ids"))).Draw(t, "calls")
		if got, _ := jsonfile.Compact(apitest.Analyze(strings.Join(lines, "\n"))); string(got) != string(want) {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	})
}

// Each call belongs to an endpoint that Find gives, and no two endpoints share a name or a key.
func FuzzAnalyze(f *testing.F) {
	for _, c := range models {
		f.Add("/api/a%2Fb/@x/y/1.json?a=1", c.visit[strings.IndexAny(c.visit, "{["):], `fetch("/api/"+e+"/x")`)
	}
	f.Fuzz(func(t *testing.T, address, answer, code string) {
		u, err := url.Parse("http://site.test/" + address)
		if err != nil {
			return
		}
		in := apitest.Visit("SCRIPT " + strings.ReplaceAll(code, "\n", " "))
		in.Calls = []api.Call{{Method: "GET", URL: u, Status: 200, Answer: []byte(answer), Facts: []string{"fact"}}}
		var endpoints []blueprint.Endpoint
		seen := map[string]bool{}
		for _, e := range api.Analyze(in, &entity.Model{}) {
			if seen[e.Name] || seen[e.Key()] {
				t.Errorf("twice: %s %s", e.Name, e.Key())
			}
			seen[e.Name], seen[e.Key()], endpoints = true, true, append(endpoints, e.Endpoint)
		}
		for _, p := range api.Split(in.Calls[0]) {
			if api.Find(endpoints, in.Site, p) == nil {
				t.Errorf("%s is none of %v", p.URL, endpoints)
			}
		}
	})
}
