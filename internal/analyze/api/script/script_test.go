package script

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The scripts write a backquote as ~.
var scripts = []struct{ name, code, want string }{
	{"fetch", `fetch("/api/a");fetch(~/api/b/${e.id}?page=${p}&q=1~,{method:"put",body:JSON.stringify({read:!0,n:1,x})});fetch("/c",o)`,
		`fetched GET /api/a | fetched PUT /api/b/{id} [page q] {"read":"boolean","n":"number","x":"unknown"} | fetched /c`},
	{"Babel's concat", `(0,r.POST)("".concat(n.appUrl,"/boats/").concat(encodeURIComponent(t.slug),"/oars"))`, `requested POST {appUrl}/boats/{slug}/oars`},
	{"a wrapper and a variable", `function f(){let t=this.resolve("/api/v1/m/"+this.m.ID+"/check");a&&(t+="?x=1"),u.get(t)}`, `requested GET /api/v1/m/{ID}/check`},
	{"constants", `const B="https://api.site.test/v1",P={boats:"/boats"};fetch(B+P.boats+qs);x.open("DELETE",B+"/oars/"+i)`,
		`fetched GET https://api.site.test/v1/boats | fetched DELETE https://api.site.test/v1/oars/{}`},
	{"a client with no name", `async()=>{await(0,Q.fG)(~${y}/inbox/new~);await g("/login");s({url:~${y}/find?q=1~})}`, `requested {}/find [q] | requested {}/inbox/new`},
	{"either of two", `c.delete(a?"/api/x":"/api/y")`, `requested DELETE /api/x | requested DELETE /api/y`},
	{"options", `$.ajax({url:"/cart/add",type:"POST",data:{sku:"a"}});r({path:"/pets/{petId}",method:"GET"});a.create({baseURL:"/api/v2/"})`,
		`requested POST /cart/add {"sku":"string"} | requested GET /pets/{petId} | base /api/v2`},
	{"streams", `class A{m(){this.socketURI=p+"://"+location.host+"/api/events";new WebSocket(this.socketURI)}};new EventSource("/feed")`,
		`socket GET /api/events | events GET /feed`},
	{"a use that does not show", `function f({api:a="/api/search"}){};h("img",{src:"/api/thumb/"+i})`, `written /api/search | linked GET /api/thumb/{}`},
	{"no endpoints", `m.get("key");m.get("/");p.startsWith("/api/x");p==="/api/y";fetch("/a.wasm");x="see /api/z for more";y="/docs/"+s;fetch(u);z=a+"/"+b;concat(1)`, ``},
	{"secrets", `fetch("/hooks/ghp_abcdefghijklmnop0123456789?key=s3cret")`, `fetched GET /hooks/{} [key]`},
	{"Vue's router", `r({routes:[{path:"/",component:a},{path:"/u/:id(\\d+)",component:b,children:[{path:"posts",component:c},{path:"",component:d}]},{path:"/:all(.*)*",component:e}]});x={path:"/tmp",children:[]}`,
		`route / | route /u/:id | route /u/:id/posts`},
	{"React's router", `j(R,{path:"shop",element:a,children:[j(R,{path:":sku",element:b}),j(R,{path:"*",element:c})]});createElement(R,{path:"/a",element:x},createElement(R,{path:"b",element:y}))`,
		`route /a | route /a/b | route /shop | route /shop/:sku`},
	{"the pages of Next.js", `self.M={sortedPages:["/","/_app","/p/[slug]"]}`, `route / | route /p/:slug`},
	{"GraphQL", `const f=gql~fragment F on Boat{id}~,q=gql~query Q{boat(key:"s3cret"){...F}} ${f}~,d={kind:"OperationDefinition",operation:"mutation",name:{value:"M"}},n="query {x"`,
		`mutation M | query Q query Q { boat(key: "") { ... F } } fragment F on Boat { id }`},
	{"no JavaScript", `<html>`, `unread`},
}

func read(code string) string {
	names := Read([]byte(strings.ReplaceAll(code, "~", "`")))
	var lines []string
	for _, m := range names.Mentions {
		line := fmt.Sprint(m.Use, " ", m.Method, " ", m.Base, m.Origin, m.Path, " ")
		if m.Query != nil {
			line += fmt.Sprint(m.Query, " ")
		}
		lines = append(lines, line+string(m.Body.Outline()))
	}
	for _, base := range names.Bases {
		lines = append(lines, "base "+base)
	}
	for _, route := range names.Routes {
		lines = append(lines, "route "+route)
	}
	for _, op := range names.Operations {
		lines = append(lines, op.Label+" "+op.Document)
	}
	if names.Unread {
		lines = append(lines, "unread")
	}
	return strings.Join(strings.Fields(strings.Join(lines, " | ")), " ")
}

func TestRead(t *testing.T) {
	for _, c := range scripts {
		if diff := cmp.Diff(c.want, read(c.code)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.name, diff)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range scripts {
		f.Add(c.code)
	}
	f.Add(`var a=b+"/x",b=a+a,o={p:o.p};fetch(a);fetch(o.p.p)`)
	f.Fuzz(func(t *testing.T, code string) {
		if first := read(code); first != read(code) {
			t.Errorf("two readings differ: %s", first)
		}
	})
}
