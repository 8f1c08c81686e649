package react

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// appRouter writes the pages for Next.js. A page with a plain path has a folder under src/app.
// Collections, stubs and other paths are listed in src/app/pages.tsx, which one route serves.
type appRouter struct {
	*printer
	listing *module
	listed  tsx.Table
	// attributes are the pages' own, for the html and body elements.
	attributes tsx.Object
}

const useClient = "use client"

func (p *printer) printAppRouter() {
	a := &appRouter{printer: p, listing: p.newModule("app/pages.tsx")}
	a.printRoutes(p.routeTree(), "app", nil)
	a.listing.Const("export const pages", tsx.Ref{Name: "ListedPage", From: "~/lib/listedPage", Type: true, After: "[]"}, a.listed)
	a.listing.Comment("The pages that have no folder of their own. [...path]/page.tsx serves them.")
	p.add(a.listing.File)
	a.printRootLayout()
	a.mountAPI()
}

// plainStep matches the steps that a folder can be named as.
var plainStep = regexp.MustCompile(`^([a-zA-Z0-9][a-zA-Z0-9._-]*|:\w+\??|)$`)

func isPlainPath(address string) bool {
	return !slices.ContainsFunc(strings.Split(address, "/"), func(step string) bool { return !plainStep.MatchString(step) || step == "api" })
}

var parameter = regexp.MustCompile(`:(\w+)\??`)

// screenOf is a module's place in a project where src/pages would be taken for the older router.
func screenOf(module string) string { return strings.Replace(module, "pages/", "screens/", 1) }

func defaultOf(module string) tsx.Ref {
	return tsx.Ref{Name: path.Base(module), From: "~/" + screenOf(module), Default: true}
}

// reexport makes a file of the router stand for a module.
func (a *appRouter) reexport(file, module string) {
	a.files["src/"+file] = []byte("export { default } from " + tsx.Quote("~/"+screenOf(module)) + ";\n")
}

// printRoutes makes a route group of each layout. layouts are those around the routes, outermost first.
func (a *appRouter) printRoutes(tree []*route, folder string, layouts []string) {
	for _, r := range tree {
		own := path.Join(folder, parameter.ReplaceAllString(r.path, "[$1]"))
		switch {
		case r.children != nil:
			group := path.Join(folder, "("+naming.Kebab(strings.Join(naming.Words(strings.TrimSuffix(path.Base(r.module), "Layout")), " "))+")")
			a.reexport(group+"/layout.tsx", r.module)
			a.printRoutes(r.children, group, append(slices.Clip(layouts), r.module))
		case r.areStubs:
			stub := tsx.Object{{Key: "path", Value: tsx.Code("path")}, {Key: "metadata", Value: tsx.Object{{Key: "robots", Value: tsx.String("noindex")}}}}
			a.list(tsx.Ref{Name: "stubs", From: "~/stubs"}, "path", stub, tsx.Element{Tag: defaultOf(r.module)}, layouts)
		case r.path == "*":
			m := a.newModule("app/not-found.tsx")
			m.Component("export default function NotFound", nil, within(tsx.Element{Tag: defaultOf(r.module)}, layouts))
			a.add(m.File)
		case r.page == nil:
			if a.reexport(own+"/page.tsx", r.module); strings.HasSuffix(r.path, "?") {
				a.reexport(path.Dir(own)+"/page.tsx", r.module)
			}
		default:
			a.printPage(r, own, layouts)
		}
	}
}

// within puts content in its innermost layout.
func within(content tsx.Element, layouts []string) tsx.Element {
	if len(layouts) == 0 {
		return content
	}
	return tsx.Element{Tag: defaultOf(layouts[len(layouts)-1]), Children: []tsx.Expr{content}}
}

// list adds a page to the listing or, with a source, one for each of its items.
func (a *appRouter) list(source tsx.Expr, item string, page tsx.Object, content tsx.Element, layouts []string) {
	if len(layouts) > 0 {
		page, content = append(page, tsx.Property{Key: "Layout", Value: defaultOf(layouts[0])}), within(content, layouts[1:])
	}
	page = append(page, tsx.Property{Key: "content", Value: content})
	if source == nil {
		a.listed = append(a.listed, tsx.Rows(page))
		return
	}
	a.listed = append(a.listed, tsx.Sequence{tsx.Code("..."), source, tsx.Code(".map((" + item + ") => ("), tsx.Rows(page), tsx.Code("))")})
}

func (a *appRouter) printPage(r *route, folder string, layouts []string) {
	page, c := r.page, r.page.Collection
	// A page that runs in the browser cannot give its own metadata. One from behind a login runs there, so that no HTML has its words.
	isClient := a.Private || view.Any(page.Body, usesAPI)
	hasFolder := c == nil && isPlainPath(r.path)
	m := a.newModule(screenOf(r.module) + ".tsx")
	if hasFolder && !isClient {
		m.Path = folder + "/page.tsx"
	}
	m.owner = page.Name
	describer := m
	if !hasFolder {
		describer = a.listing
	} else if isClient {
		describer = a.newModule(folder + "/page.tsx")
	}
	var props []tsx.Field
	key := r.path
	if c != nil {
		m.variables[c.Shape], describer.variables[c.Shape] = "entry", "entry"
		props = []tsx.Field{entryProp(c)}
		m.Type("type Props", props)
		key, _, _ = strings.Cut(PatternOf(c), "[slug]")
		key += "*"
	}
	if own := m.ownAttributes(page); own != nil {
		a.attributes = append(a.attributes, tsx.Property{Key: strings.Replace(key, ":id", "*", 1), Value: own})
	}

	metadata, body := describer.metadataOf(page), slices.Concat(page.Body, page.Head.Children)
	switch {
	case c != nil:
		entries := tsx.Call{Func: tsx.Generic{Base: tsx.Ref{Name: "pagesOf", From: "~/content/entries"}, Arg: props[0].Type}, Args: []tsx.Expr{tsx.String(c.Name)}}
		content := tsx.Element{Tag: defaultOf(r.module), Attrs: []tsx.Attr{{Name: "entry", Value: tsx.Code("entry")}}}
		a.list(entries, "entry", tsx.Object{{Key: "path", Value: tsx.Code("entry.path")}, {Key: "metadata", Value: metadata}}, content, layouts)
	case !hasFolder:
		a.list(nil, "", tsx.Object{{Key: "path", Value: tsx.String(r.path)}, {Key: "metadata", Value: metadata}}, tsx.Element{Tag: defaultOf(r.module)}, layouts)
	case metadata == nil:
		body = withHead(page.Head, page.Body)
	default:
		describer.Const("export const metadata", nil, metadata)
	}
	if hasFolder && isClient {
		describer.Line(tsx.Code("export default "), defaultOf(r.module), tsx.Code(";"))
		a.add(describer.File)
	}
	markup := m.fragment(body)
	if isClient {
		m.Directive = useClient
	}
	m.Component("export default function "+pageName(page), props, markup)
	a.add(m.File)
}

func usesAPI(n *view.Node) bool {
	return slices.ContainsFunc(slices.Collect(n.Values()), func(v view.Value) bool { return v.Live != nil })
}

// metadataOf describes a page, or is nil for one whose title is a record's.
func (m *module) metadataOf(page *view.Page) tsx.Expr {
	if usesAPI(page.Head) {
		return nil
	}
	described := tsx.Object{{Key: "path", Value: tsx.String(page.Source.Path)}}
	if page.Collection != nil {
		described[0].Value = tsx.Code("entry.path")
	}
	for _, a := range m.attrs(page.Head) {
		described = append(described, tsx.Property{Key: a.Name, Value: a.Value})
	}
	return tsx.CallWith{Func: tsx.Ref{Name: "describePage", From: "~/lib/describePage"}, Arg: described}
}

var childrenProp = []tsx.Field{{Name: "children", Type: tsx.Ref{Name: "ReactNode", From: "react", Type: true}}}

func (a *appRouter) printRootLayout() {
	m, roots := a.newModule("app/layout.tsx"), a.roots
	m.Use(tsx.Ref{From: "~/theme.css"})
	// Next.js writes the character set and a usual viewport itself.
	tags := slices.DeleteFunc(a.headTags()[1:], func(n *view.Node) bool { return n.Attr("name").Text == "viewport" })
	if given := a.Pages[0].Source.Tree.Viewport; !strings.Contains(given, "device-width") {
		width := cmp.Or(regexp.MustCompile(`\d{3,}`).FindString(given), "980") // what a phone takes a page without one for
		m.Const("export const viewport", nil, tsx.Object{{Key: "width", Value: tsx.Code(width)}, {Key: "initialScale", Value: tsx.Code("undefined")}})
	}
	html, body := m.element(roots[0]), m.element(roots[1])
	head := m.withThemeScript(&html, m.children(tags))
	if a.attributes != nil {
		html.Tag, body.Tag = widget("Document"), widget("DocumentBody")
		table := a.newModule("pageAttributes.ts")
		element := func(tag string) tsx.Field {
			return tsx.Field{Name: tag, Optional: true, Type: tsx.Ref{Name: "ComponentProps", From: "react", Type: true, After: `<"` + tag + `">`}}
		}
		table.Type("type Attributes", []tsx.Field{element("html"), element("body")})
		slices.SortStableFunc(a.attributes, func(x, y tsx.Property) int { return len(y.Key) - len(x.Key) })
		table.Const("export const pageAttributes", tsx.Code("Record<string, Attributes>"), tsx.Rows(a.attributes))
		table.Comment("What some pages give their html and body elements.")
		a.add(table.File)
	}
	body.Children = []tsx.Expr{tsx.Code("children")}
	html.Children = []tsx.Expr{head, body}
	m.Type("type Props", childrenProp)
	m.Component("export default function RootLayout", childrenProp, html)
	a.add(m.File)
}

// mountAPI gives the server a route handler for all of /api, and one for each of its other paths that no page has.
func (a *appRouter) mountAPI() {
	if !a.Backend.HasServer() {
		return
	}
	folders := []string{"/api/[...path]"}
	for _, address := range a.Backend.Paths() {
		holes := naming.NewScope(naming.Camel)
		pattern := regexp.MustCompile(`\{[^{}]*\}`).ReplaceAllStringFunc(address, func(string) string { return ":" + holes.Take("id") })
		isPage := slices.ContainsFunc(pagesIn(a.routeTree()), func(r *route) bool { return strings.TrimSuffix(r.path, "/") == strings.TrimSuffix(pattern, "/") })
		if isPlainPath(pattern) && !isPage && !strings.HasPrefix(pattern, "/:") && !strings.HasPrefix(pattern, "/manage") && !slices.Contains(a.Routes.Stubs, address) {
			folders = append(folders, parameter.ReplaceAllString(pattern, "[$1]"))
		}
	}
	for _, folder := range folders {
		a.files[path.Join("src/app", folder, "route.ts")] = []byte(`export { DELETE, GET, PATCH, POST, PUT } from "~/lib/handler";` + "\n")
	}
}
