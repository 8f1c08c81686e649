package react

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

func pageName(page *view.Page) string {
	return naming.Pascal(strings.TrimSuffix(page.Name, " page") + " page")
}

func (p *printer) printPage(page *view.Page) {
	m := p.newModule("pages/" + pageName(page) + ".tsx")
	m.owner = page.Name
	var statements []tsx.Expr
	if c := page.Collection; c != nil {
		m.variables[c.Shape] = "entry"
		statements = append(statements, tsx.Sequence{
			tsx.Code("const entry = "), tsx.Generic{Base: tsx.Ref{Name: "useEntry", From: "~/content/entries"}, Arg: tsx.Ref{Name: entryType(c), From: "~/content/collections", Type: true}}, tsx.Code("();"),
		})
	}
	if own := m.ownAttributes(page); own != nil && !p.Routes.ByHash {
		m.Const("export const handle", nil, own)
	}
	// Structured data stays in the body, and so comes last, where no rule for a first child sees it.
	isData := func(n *view.Node) bool {
		return view.Any([]*view.Node{n}, func(d *view.Node) bool { return d.Is("JsonLd") })
	}
	head := page.Head.With(page.Head.Attrs, slices.DeleteFunc(slices.Clone(page.Head.Children), isData))
	data := slices.DeleteFunc(slices.Clone(page.Head.Children), func(n *view.Node) bool { return !isData(n) })
	m.component("export default function "+pageName(page), nil, slices.Concat([]*view.Node{head}, page.Body, data), statements...)
}

func (p *printer) printRoutes() {
	m := p.newModule("routes.ts")
	byLayout := map[*view.Layout]tsx.Table{}
	var shell *view.Layout
	if len(p.Layouts) > 0 {
		shell = p.Layouts[0]
	}
	for _, page := range p.Pages {
		byLayout[page.Layout] = append(byLayout[page.Layout], m.route(page.Source.Path, pageName(page), page.Collection))
	}
	if len(p.Routes.Stubs) > 0 {
		var paths tsx.Array
		for _, path := range slices.Sorted(slices.Values(p.Routes.Stubs)) {
			paths = append(paths, tsx.String(path))
		}
		stubs := p.newModule("stubs.ts")
		stubs.Const("export const stubs", nil, paths)
		stubs.Comment("Pages that are linked to, but are not built yet. Take one out when it gets a route.")
		p.add(stubs.File)
		each := `...stubs.map((id) => route(id, "pages/StubPage.tsx", { id }))`
		if m.Use(tsx.Ref{Name: "stubs", From: "./stubs.ts"}); p.Routes.ByHash {
			each = "...stubs.map((path) => ({ path, Component: StubPage }))"
			m.Use(tsx.Ref{Name: "StubPage", From: "~/pages/StubPage", Default: true})
		}
		byLayout[shell] = append(byLayout[shell], tsx.Code(each))
	}
	if first := p.Pages[0]; p.Routes.ByHash && p.Routes.Redirects["/"] != "" {
		redirect := tsx.Call{Func: tsx.Ref{Name: "redirect", From: "react-router"}, Args: []tsx.Expr{tsx.String(first.Source.Path)}}
		byLayout[nil] = append(byLayout[nil], tsx.Object{{Key: "path", Value: tsx.String("/")}, {Key: "loader", Value: tsx.Arrow{Body: redirect}}})
	}
	byLayout[shell] = append(byLayout[shell], m.route("*", "NotFoundPage", nil))
	var routes tsx.Table
	for _, layout := range p.Layouts {
		if file := "layouts/" + layout.Name; p.Routes.ByHash {
			routes = append(routes, tsx.Object{{Key: "Component", Value: tsx.Ref{Name: layout.Name, From: "~/" + file, Default: true}}, {Key: "children", Value: tsx.Array(byLayout[layout])}})
		} else {
			routes = append(routes, tsx.CallWithList{Func: tsx.Ref{Name: "layout", From: "@react-router/dev/routes"}, First: tsx.String(file + ".tsx"), List: tsx.Array(byLayout[layout])})
		}
	}
	kind := tsx.Ref{Name: "RouteConfig", From: "@react-router/dev/routes", Type: true}
	if p.Routes.ByHash {
		kind = tsx.Ref{Name: "RouteObject", From: "react-router", Type: true, After: "[]"}
	}
	m.Line(tsx.Code("export default "), tsx.Array(append(routes, byLayout[nil]...)), tsx.Code(" satisfies "), kind, tsx.Code(";"))
	p.add(m.File)
}

func (m *module) route(path, page string, c *view.Collection) tsx.Expr {
	helper := func(name string) tsx.Ref { return tsx.Ref{Name: name, From: "@react-router/dev/routes"} }
	file := tsx.String("pages/" + page + ".tsx")
	switch {
	case m.Routes.ByHash:
		return tsx.Object{{Key: "path", Value: tsx.String(path)}, {Key: "Component", Value: tsx.Ref{Name: page, From: "~/pages/" + page, Default: true}}}
	case c != nil:
		return tsx.Sequence{tsx.Code("..."), tsx.Call{Func: tsx.Ref{Name: "entryRoutes", From: "../scripts/markdown.ts"}, Args: []tsx.Expr{tsx.String(c.Name), file}}}
	case path == "/":
		return tsx.Call{Func: helper("index"), Args: []tsx.Expr{file}}
	}
	return tsx.Call{Func: helper("route"), Args: []tsx.Expr{tsx.String(path), file}}
}

func (p *printer) printSiteFacts() {
	facts := tsx.Object{{Key: "name", Value: tsx.String(cmp.Or(p.Facts.Name, p.Pages[0].Source.Title))}, {Key: "origin", Value: tsx.String(p.Facts.Origin)}, {Key: "home", Value: tsx.String(p.home())}}
	if p.Facts.Phone != "" {
		p.site.Const("const phone", nil, tsx.String(p.Facts.Phone))
		facts = append(facts, tsx.Property{Key: "phone", Value: tsx.Code("phone")}, tsx.Property{Key: "phoneLink", Value: tsx.Code("`tel:${phone.replace(/[^+\\d]/g, \"\")}`")})
	}
	for _, fact := range [][2]string{{"email", p.Facts.Email}, {"address", p.Facts.Address}} {
		if fact[1] != "" {
			facts = append(facts, tsx.Property{Key: fact[0], Value: tsx.String(fact[1])})
		}
	}
	p.site.values.Free("phone")
	p.site.Const("export const site", nil, facts)
	p.site.Comment("`origin` is where the site is published, such as https://example.com.")
}

func (p *printer) home() string {
	for _, page := range p.Pages {
		if page.Source.Name == "home" {
			return page.Source.Path
		}
	}
	return p.Pages[0].Source.Path
}

func (p *printer) printSiteSettings() {
	var messages, redirects tsx.Object
	hasForm := slices.ContainsFunc(slices.Collect(maps.Values(p.files)), func(file []byte) bool { return strings.Contains(string(file), `"~/components/ui/Form"`) })
	for _, message := range p.Messages {
		if hasForm || !slices.Contains([]string{"sending", "sent", "failed"}, message[0]) {
			messages = append(messages, tsx.Property{Key: message[0], Value: tsx.String(message[1])})
		}
	}
	p.site.Const("export const messages", nil, messages)
	if !p.Routes.ByHash {
		for _, from := range slices.Sorted(maps.Keys(p.Routes.Redirects)) {
			redirects = append(redirects, tsx.Property{Key: from, Value: tsx.String(p.Routes.Redirects[from])})
		}
		p.site.Const("export const redirects", tsx.Code("Record<string, string>"), redirects)
		p.site.Comment("Old addresses, and the pages that they lead to.")
	}
	p.add(p.site.File)
}

func (p *printer) printIcons() {
	m := p.newModule("components/icons.tsx")
	if len(p.icons) == 0 {
		return
	}
	m.Line(tsx.Code("type Props = "), tsx.Ref{Name: "ComponentProps", From: "react", Type: true, After: `<"svg">;`})
	for _, name := range slices.Sorted(maps.Keys(p.icons)) {
		art := m.element(p.icons[name])
		art.Attrs = append(art.Attrs, tsx.Attr{Value: tsx.Code("props")})
		m.Wrapper("export function "+name, art)
	}
	p.add(m.File)
}

// printTypes declares what the pages use of HTML and React's types lack.
func (p *printer) printTypes() {
	var parts, tags []string
	for _, name := range slices.Sorted(maps.Keys(p.foreign)) {
		if tag, isTag := strings.CutPrefix(name, "<"); isTag {
			tags = append(tags, "      "+tsx.PropertyKey(tag)+": Record<string, unknown>;\n")
		}
	}
	if p.foreign["--"] {
		parts = append(parts, "  interface CSSProperties {\n    [variable: `--${string}`]: string | number | undefined;\n  }\n")
	}
	if p.foreign["command"] {
		parts = append(parts, "  interface ButtonHTMLAttributes<T> extends HTMLAttributes<T> {\n    command?: string;\n    commandfor?: string;\n  }\n")
	}
	if tags != nil {
		parts = append(parts, "  namespace JSX {\n    interface IntrinsicElements {\n"+strings.Join(tags, "")+"    }\n  }\n")
	}
	if parts != nil {
		p.files["src/jsx.d.ts"] = []byte("import \"react\";\n\n// HTML that the pages use, and that React's types do not know.\ndeclare module \"react\" {\n" + strings.Join(parts, "\n") + "}\n")
	}
}
