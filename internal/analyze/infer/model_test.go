package infer

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// modelOf returns the entities and relations of one answer, one to a line.
func modelOf(path, body string) string {
	b := &builder{Site: &observe.Site{}, x: &blueprint.Extraction{}, at: map[string]int{}}
	m := &model{}
	m.readCall(&call{Request: &blueprint.Request{Method: "GET", URLPattern: path}, bodies: []observe.Fact[*observe.Shape]{{ID: "fact", Value: observe.ShapeOf([]byte(body))}}})
	var lines []string
	for _, e := range m.entities {
		relations, line := b.relations(m, e), e.Name
		for _, f := range e.Fields {
			if line += " " + f.Name + ":" + f.Type; f.Optional {
				line += "?"
			}
		}
		lines = append(lines, line)
		for _, r := range relations {
			lines = append(lines, r.Field+" "+r.Cardinality+" "+r.To)
		}
	}
	return strings.Join(lines, "\n")
}

var answers = []struct{ name, path, body, want string }{
	{"a bare list", "/api/v2/people", `[{"id":1,"born":"1990-01-02","tall":1},{"id":2,"tall":1.5}]`, "Person id:integer born:date? tall:number"},
	{"an envelope", "/api/order-items/[id]", `{"ok":true,"code":0,"data":{"sku":"a","qty":2},"meta":{"id":"r","took":1}}`, "OrderItem sku:string qty:integer"},
	{"a page of results", "/news", `{"count":9,"next":null,"results":[{"title":"a","url":"https://a.test"}]}`, "News title:string url:url"},
	{"keys that are ids", "/users.json", `{"17":{"id":17,"name":"a"},"18":{"id":18,"name":null}}`, "User id:integer name:string?"},
	{"nesting", "/api/orders", `[{"id":1,"customer":{"id":2,"mail":"a@b.test"},"items":[{"sku":"a","qty":1}],"parentId":null}]`,
		"Order id:integer customer:Customer items:OrderItem[] parentId:unknown?\nparentId many-to-one Order\ncustomer many-to-one Customer\nitems one-to-many OrderItem\n" +
			"Customer id:integer mail:email\nOrderItem sku:string qty:integer"},
	{"a count is no key", "/api/home", `{"posts":[{"id":1,"tag_ids":[1],"tags":3}],"tags":[{"id":1,"name":"a"}]}`,
		"Post id:integer tag_ids:integer[] tags:integer\ntag_ids many-to-many Tag\nTag id:integer name:string"},
	{"JSON:API", "/api/articles", `{"data":[{"id":"1","attributes":{"title":"a"}}],"links":{"self":"x","next":"y"}}`, "Article id:string title:string"},
	{"a GraphQL connection", "/graphql", `{"data":{"allFilms":{"__typename":"FilmConnection","edges":[{"cursor":"a","node":{"__typename":"Movie","id":"1"}}],"pageInfo":{"a":true,"b":"x"}}}}`, "Movie id:string"},
	{"Japanese keys", "/api/top", `{"商品一覧":[{"名前":"a","価格":1}]}`, "商品 名前:string 価格:integer"},
	{"translations", "/locales/ja.json", `{"hello":"a","bye":"b"}`, ""},
	{"an animation", "/hero.json", `{"v":"5","fr":30,"layers":[{"ind":1,"nm":"a"}]}`, ""},
}

func TestEntitiesOfAnAnswer(t *testing.T) {
	for _, c := range answers {
		if diff := cmp.Diff(c.want, modelOf(c.path, c.body)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}

func FuzzEntities(f *testing.F) {
	for _, c := range answers {
		f.Add(c.path, c.body)
	}
	f.Fuzz(func(t *testing.T, path, body string) {
		if shape := observe.ShapeOf([]byte(body)); shape != nil && (!shape.Outline().IsValid() || modelOf(path, body) != modelOf(path, " "+body+"\n") && !strings.HasPrefix(body, "\ufeff")) {
			t.Errorf("the outline is no JSON, or white space changed the model: %s", shape.Outline())
		}
	})
}
