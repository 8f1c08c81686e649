package react

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// route is a page, or a layout around other routes.
type route struct {
	// path may have :name for any one step, or be "*" for all that no other route takes.
	path string
	// module is the page's or the layout's file under src/, without its extension.
	module   string
	children []*route
	// page is nil for one of the template's. areStubs is true for the route that stands for all the stubs.
	page     *view.Page
	areStubs bool
}

// routeTree puts the pages under their layouts, and those from behind a login under the one that asks for it.
func (p *printer) routeTree() []*route {
	byLayout := map[*view.Layout][]*route{}
	var shell *view.Layout
	if len(p.Layouts) > 0 {
		shell = p.Layouts[0]
	}
	var public []*route
	byPath := func(a, b *view.Page) int { return strings.Compare(a.Source.Path, b.Source.Path) }
	for _, page := range slices.SortedStableFunc(slices.Values(p.Pages), byPath) {
		r := &route{path: page.Source.Path, module: "pages/" + pageName(page), page: page}
		switch {
		case !p.Backend.Guarded || r.path != p.Login:
			byLayout[page.Layout] = append(byLayout[page.Layout], r)
		case page.Layout != nil:
			public = append(public, &route{module: "layouts/" + page.Layout.Name, children: []*route{r}})
		default:
			public = append(public, r)
		}
	}
	if len(p.Routes.Stubs) > 0 {
		byLayout[shell] = append(byLayout[shell], &route{module: "pages/StubPage", areStubs: true})
	}
	byLayout[shell] = append(byLayout[shell], &route{path: "*", module: "pages/NotFoundPage"})
	var tree []*route
	for _, layout := range p.Layouts {
		if byLayout[layout] != nil {
			tree = append(tree, &route{module: "layouts/" + layout.Name, children: byLayout[layout]})
		}
	}
	tree = append(tree, byLayout[nil]...)
	if !p.Backend.HasServer() {
		return tree
	}
	if !slices.ContainsFunc(p.Pages, func(page *view.Page) bool { return page.Source.Path == p.Login }) {
		public = append(public, &route{path: p.Login, module: "pages/manage/SignInPage"})
	}
	manage := &route{module: "layouts/ManageLayout", children: []*route{
		{path: "/manage/:name?", module: "pages/manage/RecordListPage"}, {path: "/manage/:name/:id", module: "pages/manage/RecordEditPage"},
	}}
	if p.Backend.Guarded {
		return append([]*route{{module: "layouts/PrivateLayout", children: append(tree, manage)}}, public...)
	}
	return slices.Concat(tree, []*route{manage}, public)
}

// pagesIn lists the routes that are no layouts.
func pagesIn(tree []*route) (pages []*route) {
	for _, r := range tree {
		if r.children == nil {
			pages = append(pages, r)
		}
		pages = append(pages, pagesIn(r.children)...)
	}
	return pages
}

func (p *printer) printStubs() {
	if len(p.Routes.Stubs) == 0 {
		return
	}
	stubs := p.newModule("stubs.ts")
	stubs.Const("export const stubs", nil, stringsOf(slices.Sorted(slices.Values(p.Routes.Stubs))))
	stubs.Comment("Pages that are linked to, but are not built yet. Take one out when it gets a route.")
	p.add(stubs.File)
}

func (p *printer) printTranslations() {
	if p.Translations == nil {
		return
	}
	var rows tsx.Array
	for _, translation := range p.Translations {
		var row tsx.Object
		for _, code := range slices.Sorted(maps.Keys(translation)) {
			row = append(row, tsx.Property{Key: code, Value: tsx.String(translation[code])})
		}
		rows = append(rows, row)
	}
	m := p.newModule("translations.ts")
	m.Const("export const translations", tsx.Code("Record<string, string>[]"), rows)
	m.Comment("Each page's path in each language, for the language switch.")
	p.add(m.File)
}

func stringsOf(texts []string) tsx.Array {
	list := tsx.Array{}
	for _, text := range texts {
		list = append(list, tsx.String(text))
	}
	return list
}

// printRoutes writes React Router's table.
func (p *printer) printRoutes() {
	m := p.newModule("routes.ts")
	routes := m.routes(p.routeTree())
	kind := tsx.Ref{Name: "RouteConfig", From: "@react-router/dev/routes", Type: true}
	if p.Routes.ByHash {
		kind = tsx.Ref{Name: "RouteObject", From: "react-router", Type: true, After: "[]"}
		if home := p.Routes.Redirects["/"]; home != "" {
			redirect := tsx.Call{Func: tsx.Ref{Name: "redirect", From: "react-router"}, Args: []tsx.Expr{tsx.String(home)}}
			routes = append(routes, tsx.Object{{Key: "path", Value: tsx.String("/")}, {Key: "loader", Value: tsx.Arrow{Body: redirect}}})
		}
	}
	m.Line(tsx.Code("export default "), routes, tsx.Code(" satisfies "), kind, tsx.Code(";"))
	p.add(m.File)
}

func (m *module) routes(tree []*route) (routes tsx.Array) {
	for _, r := range tree {
		if m.Routes.ByHash {
			routes = append(routes, m.hashRoute(r))
		} else {
			routes = append(routes, m.fileRoute(r))
		}
	}
	return routes
}

func (m *module) hashRoute(r *route) tsx.Expr {
	component := tsx.Ref{Name: path.Base(r.module), From: "~/" + r.module, Default: true}
	switch {
	case r.children != nil:
		return tsx.Object{{Key: "Component", Value: component}, {Key: "children", Value: m.routes(r.children)}}
	case r.areStubs:
		m.Use(component)
		return tsx.Sequence{tsx.Code("..."), tsx.Ref{Name: "stubs", From: "./stubs.ts", After: ".map((path) => ({ path, Component: StubPage }))"}}
	}
	return tsx.Object{{Key: "path", Value: tsx.String(r.path)}, {Key: "Component", Value: component}}
}

func (m *module) fileRoute(r *route) tsx.Expr {
	helper := func(name string) tsx.Ref { return tsx.Ref{Name: name, From: "@react-router/dev/routes"} }
	file := tsx.String(r.module + ".tsx")
	switch {
	case r.children != nil && m.constants[r.module] != "": // a second use of one file needs an id
		return tsx.Hug{Func: helper("layout"), Args: []tsx.Expr{file, tsx.Object{{Key: "id", Value: tsx.String("public")}}, m.routes(r.children)}}
	case r.children != nil:
		m.constants[r.module] = r.module
		return tsx.CallWithList{Func: helper("layout"), First: file, List: m.routes(r.children)}
	case r.areStubs:
		m.Use(helper("route"))
		return tsx.Sequence{tsx.Code("..."), tsx.Ref{Name: "stubs", From: "./stubs.ts", After: `.map((id) => route(id, "pages/StubPage.tsx", { id }))`}}
	case r.page != nil && r.page.Collection != nil:
		return tsx.Sequence{tsx.Code("..."), tsx.Call{Func: tsx.Ref{Name: "entryRoutes", From: "../scripts/markdown.ts"}, Args: []tsx.Expr{tsx.String(r.page.Collection.Name), file}}}
	case r.path == "/":
		return tsx.Call{Func: helper("index"), Args: []tsx.Expr{file}}
	}
	return tsx.Call{Func: helper("route"), Args: []tsx.Expr{tsx.String(r.path), file}}
}

// hasMovedRoutes reports whether any address but the root leads elsewhere.
func (p *printer) hasMovedRoutes() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(p.Routes.Redirects)), func(from string) bool { return from != "/" })
}

// printAddresses adds to site.ts what the build and the server need to know of the addresses.
func (p *printer) printAddresses() {
	if p.byHash() && !p.hasMovedRoutes() {
		return
	}
	redirects := tsx.Object{}
	for _, from := range slices.Sorted(maps.Keys(p.Routes.Redirects)) {
		redirects = append(redirects, tsx.Property{Key: from, Value: tsx.String(p.Routes.Redirects[from])})
	}
	p.site.Const("export const redirects", tsx.Code("Record<string, string>"), redirects)
	p.site.Comment("Old addresses, and the pages that they lead to.")
	if !p.Backend.HasServer() || p.Framework == Next || p.byHash() {
		return
	}
	var patterns []string
	for _, r := range pagesIn(p.routeTree()) {
		if strings.Contains(r.path, "/:") {
			patterns = append(patterns, r.path)
		}
	}
	p.site.Const("export const recordRoutes", nil, stringsOf(patterns))
	p.site.Comment("The routes that take a record's id. The server answers them with the app.")
	if len(p.RecordPages) > 0 {
		p.site.Const("export const recordPages", nil, stringsOf(slices.Sorted(slices.Values(p.RecordPages))))
		p.site.Comment("The records' pages that a static host has too.")
	}
}
