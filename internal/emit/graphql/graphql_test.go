package graphql

import (
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/apitest"
	"github.com/extract-system-blueprint/esb/internal/lang"
)

// call is a query, its variables and its answer's data. One with no data is only named in a script.
type call struct{ query, variables, data string }

func schemaOf(calls ...call) string {
	var visit []string
	for _, c := range calls {
		line := "SCRIPT x=" + strconv.Quote(c.query)
		if c.data != "" {
			line = `POST /graphql {"query":` + strconv.Quote(c.query) + `,"variables":{` + c.variables + `}} => {"data":` + c.data + `}`
		}
		visit = append(visit, line)
	}
	return string(Schema(apitest.Analyze(strings.Join(visit, "\n")), lang.English))
}

var schemas = []struct {
	name  string
	calls []call
	want  string
}{
	{"a later answer names the type", []call{
		{`query A($n: Int!) { boats(first: $n, by: NAME) { id dock { depth } } }`, `"n":0`, `{"boats":[{"id":"1","dock":{"depth":1}}]}`},
		{`query B { all: boats(by: AGE) { __typename dock { depth open } } }`, ``, `{"all":[{"__typename":"Vessel","dock":{"depth":1.5,"open":true}}]}`},
	}, `type Dock { depth: Float open: Boolean } type Query { boats(by: BoatsBy, first: Int): [Vessel] } type Vessel { id: ID dock: Dock } enum BoatsBy { AGE NAME }`},
	{"a union, of which one member was seen", []call{
		{`query S { search(text: "x") { __typename ... on Boat { name } ...D } } fragment D on Dock { depth name }`, ``, `{"search":[{"__typename":"Boat","name":"a"}]}`},
	}, `type Boat { name: String } type Dock { depth: Unknown name: String } type Query { search(text: String): [SearchResult] } union SearchResult = Boat | Dock scalar Unknown`},
	{"an interface", []call{
		{`query N { boat { __typename ...N seats } } fragment N on Node { id }`, ``, `{"boat":{"__typename":"Boat","id":"1","seats":2}}`},
	}, `type Boat implements Node { seats: Int id: ID } interface Node { id: ID } type Query { boat: Boat }`},
	{"inputs and a client's directive", []call{
		{`mutation M($in: BoatInput!, $at: DateTime) { addBoat(input: $in, where: {at: $at}) { ok @client } }`, `"in":{"name":"","tags":[""]}`, `{"addBoat":{"ok":true}}`},
	}, `type AddBoatPayload { ok: Boolean } type Mutation { addBoat(input: BoatInput, where: AddBoatWhereInput): AddBoatPayload } type Query { _unseen: Unknown } ` +
		`scalar AddBoatWhereInput input BoatInput { name: String tags: [String] } scalar DateTime ` +
		`directive @client on QUERY | MUTATION | SUBSCRIPTION | FIELD | FRAGMENT_SPREAD | INLINE_FRAGMENT scalar Unknown`},
	{"a connection that only a script names", []call{{query: `query F { films { edges { node { id } } } }`}},
		`type Film { id: ID } type FilmConnection { edges: [FilmEdge] } type FilmEdge { node: Film } type Query { films: FilmConnection }`},
}

func TestEveryQueryValidates(t *testing.T) {
	for _, c := range schemas {
		t.Run(c.name, func(t *testing.T) {
			text := schemaOf(c.calls...)
			_, definitions, _ := strings.Cut(text, "\n\n")
			if diff := cmp.Diff(c.want, strings.Join(strings.Fields(definitions), " ")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			schema, err := gqlparser.LoadSchema(&ast.Source{Input: text})
			if err != nil {
				t.Fatal(err)
			}
			for _, call := range c.calls {
				if _, faults := gqlparser.LoadQueryWithRules(schema, call.query, nil); len(faults) > 0 {
					t.Errorf("%s: %v", call.query, faults)
				}
			}
		})
	}
}

func TestAQueryThatDoesNotValidateIsNamed(t *testing.T) {
	text := schemaOf(call{query: `query A { boat }`}, call{query: `query B { boat { id } }`})
	if !strings.Contains(text, "do not validate against it: query A.") {
		t.Error(text)
	}
}

func FuzzSchema(f *testing.F) {
	for _, c := range schemas {
		f.Add(c.calls[0].query, c.calls[0].data)
	}
	f.Add(`query A { ...F } fragment F on Query { ...F a { ...G } } fragment G on B { ... on C { ...G } }`, `{}`)
	f.Fuzz(func(t *testing.T, query, data string) {
		c := call{query: query, data: strings.Join(strings.Fields(data), " ")}
		if first := schemaOf(c); first != schemaOf(c) {
			t.Errorf("two schemas differ:\n%s", first)
		}
	})
}
