package react

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/prose"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// rootsOf returns a page's html and body elements without their children. A collection's have the classes of all its entries.
func rootsOf(page *view.Page) (roots [2]*view.Node) {
	for i, n := range []*dom.Node{page.Source.Root, page.Source.Body()} {
		shallow := &dom.Node{Tag: n.Tag, Attrs: n.Attrs, Classes: slices.Clone(n.Classes)}
		for _, entry := range append([]*view.Entry{}, entriesOf(page)...) {
			own := []*dom.Node{entry.Source.Root, entry.Source.Body()}[i].Classes
			shallow.Classes = append(shallow.Classes, dom.Without(own, func(class string) bool { return slices.Contains(shallow.Classes, class) })...)
		}
		roots[i] = view.Shallow(shallow)
	}
	return roots
}

func entriesOf(page *view.Page) []*view.Entry {
	if page.Collection == nil {
		return nil
	}
	return page.Collection.Entries
}

// sharedRoots has the attributes that every page gives its html and body elements, and the classes that all have.
func (p *printer) sharedRoots() [2]*view.Node {
	roots := rootsOf(p.Pages[0])
	for _, page := range p.Pages[1:] {
		for i, other := range rootsOf(page) {
			attrs := dom.Without(roots[i].Attrs, func(a view.Attr) bool {
				return a.Name != "lang" && a.Name != "class" && other.Attr(a.Name).Key() != a.Value.Key()
			})
			attrs = slices.Clone(attrs)
			for k, a := range attrs {
				if a.Name == "class" {
					others := strings.Fields(other.Attr("class").Text)
					attrs[k].Value.Text = strings.Join(dom.Without(strings.Fields(a.Value.Text), func(class string) bool { return !slices.Contains(others, class) }), " ")
				}
			}
			roots[i] = roots[i].With(dom.Without(attrs, func(a view.Attr) bool { return a.Name == "class" && a.Value.Text == "" }), nil)
		}
	}
	return roots
}

// ownAttributes is the handle of a page whose html or body element differs from the others', or nil.
func (m *module) ownAttributes(page *view.Page) (handle tsx.Object) {
	shared := m.sharedRoots()
	for i, root := range rootsOf(page) {
		own := dom.Without(root.Attrs, func(a view.Attr) bool { return shared[i].Attr(a.Name).Key() == a.Value.Key() })
		var attrs tsx.Object
		for _, a := range m.attrs(root.With(own, nil)) {
			attrs = append(attrs, tsx.Property{Key: a.Name, Value: a.Value})
		}
		if attrs != nil {
			handle, m.foreign["handle"] = append(handle, tsx.Property{Key: root.Tag, Value: attrs}), true
		}
	}
	return handle
}

func (p *printer) themeScript() string {
	if !p.Theme.ByClass {
		return ""
	}
	isDark := `localStorage.theme === "dark"`
	if p.Theme.FollowsSystem {
		isDark = `localStorage.theme ? localStorage.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches`
	}
	return `document.documentElement.classList.toggle("dark", ` + isDark + ")"
}

func (p *printer) headTags() []*view.Node {
	meta := func(attrs ...string) *view.Node {
		n := &view.Node{Tag: "meta"}
		for i := 0; i < len(attrs); i += 2 {
			n.Attrs = append(n.Attrs, view.Attr{Name: attrs[i], Value: view.Str(attrs[i+1])})
		}
		return n
	}
	tags := []*view.Node{meta("charSet", "utf-8")}
	if viewport := p.Pages[0].Source.Tree.Viewport; viewport != "" {
		tags = append(tags, meta("name", "viewport", "content", viewport))
	}
	tags = append(tags, p.Head...)
	if !slices.ContainsFunc(p.Head, func(n *view.Node) bool { return strings.Contains(n.Attr("rel").Text, "icon") }) {
		icon := meta("rel", "icon", "href", "data:,") // spares a request that would fail
		icon.Tag = "link"
		tags = append(tags, icon)
	}
	return tags
}

// withThemeScript makes the head element. Its script may change the html element before React sees it.
func (m *module) withThemeScript(html *tsx.Element, tags []tsx.Expr) tsx.Element {
	if script := m.themeScript(); script != "" {
		m.Const("const themeScript", nil, tsx.String(script))
		m.Comment("Runs before the first paint, so that a dark page does not flash.")
		tags = append(tags, tsx.Element{Tag: tsx.Code("script"), Children: []tsx.Expr{tsx.Code("themeScript")}})
		html.Attrs = append(html.Attrs, tsx.Attr{Name: "suppressHydrationWarning", Value: tsx.True})
	}
	return tsx.Element{Tag: tsx.Code("head"), Children: tags}
}

// printDocument writes what surrounds every page.
func (p *printer) printDocument() {
	roots := p.sharedRoots()
	if p.Routes.ByHash {
		p.printIndexHTML(roots)
		return
	}
	m := p.newModule("root.tsx")
	router := func(name string) tsx.Element { return tsx.Element{Tag: tsx.Ref{Name: name, From: "react-router"}} }
	m.Use(tsx.Ref{From: "./theme.css"})
	html, body := m.element(roots[0]), m.element(roots[1])
	head := m.withThemeScript(&html, m.children(p.headTags()))
	var statements []tsx.Expr
	if p.foreign["handle"] {
		statements = append(statements, tsx.Sequence{tsx.Code("const page = "), tsx.Ref{Name: "usePageAttributes", From: "~/lib/usePageAttributes", After: "();"}})
		html.Attrs, body.Attrs = append(html.Attrs, tsx.Attr{Value: tsx.Code("page.html")}), append(body.Attrs, tsx.Attr{Value: tsx.Code("page.body")})
	}
	head.Children = append(head.Children, router("Links"))
	body.Children = []tsx.Expr{tsx.Code("children"), router("ScrollRestoration"), router("Scripts")}
	html.Children = []tsx.Expr{head, body}
	m.Type("type Props", childrenProp)
	m.Component("export function Layout", childrenProp, html, statements...)
	m.Component("export default function App", nil, router("Outlet"))
	p.add(m.File)
}

func (p *printer) printIndexHTML(roots [2]*view.Node) {
	opening := func(n *view.Node) string { return strings.TrimSuffix(prose.HTML([]*view.Node{n}), "</"+n.Tag+">") }
	lines := []string{"<!doctype html>", opening(roots[0]), "  <head>"}
	for _, tag := range p.headTags() {
		lines = append(lines, "    "+strings.Replace(opening(tag), "charSet", "charset", 1))
	}
	if script := p.themeScript(); script != "" {
		lines = append(lines, "    <script>"+script+"</script>")
	}
	lines = append(lines, `    <script type="module" src="/src/main.tsx"></script>`, "  </head>", "  "+opening(roots[1])+"</body>", "</html>", "")
	p.files["index.html"] = []byte(strings.Join(lines, "\n"))
}
