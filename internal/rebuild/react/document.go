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
	return page.Collection.Pages()
}

// sharedRoots has the html and body elements that most pages have. A new page gets them without asking.
func (p *printer) sharedRoots() (roots [2]*view.Node) {
	counts := map[view.Key]int{}
	for _, page := range p.Pages {
		for i, root := range rootsOf(page) {
			counts[root.Key()]++
			if roots[i] == nil || counts[root.Key()] > counts[roots[i].Key()] {
				roots[i] = root
			}
		}
	}
	return roots
}

// ownAttributes is the handle of a page whose html or body element differs from the others', or nil.
func (m *module) ownAttributes(page *view.Page) (handle tsx.Object) {
	for i, root := range rootsOf(page) {
		own, shared := m.attrs(root), m.attrs(m.roots[i])
		var attrs tsx.Object
		for _, a := range own {
			if !slices.ContainsFunc(shared, func(usual tsx.Attr) bool { return usual.Name == a.Name && tsx.Key(usual.Value) == tsx.Key(a.Value) }) {
				attrs = append(attrs, tsx.Property{Key: a.Name, Value: a.Value})
			}
		}
		for _, usual := range shared {
			if usual.Name != "lang" && !slices.ContainsFunc(own, func(a tsx.Attr) bool { return a.Name == usual.Name }) {
				attrs = append(attrs, tsx.Property{Key: usual.Name, Value: tsx.Code("undefined")})
			}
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
	roots := p.roots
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
