package scaffold

import (
	"net/url"
	"slices"
	"strings"

	"github.com/jinzhu/inflection"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/component"
	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// maxAliases is how many of the pages that a screen stands for get a route, where no pattern covers them.
const maxAliases = 30

// addRoutes writes src/routes.ts. Each page is at the original's path, and at those of the pages that it stands for.
func (g *generator) addRoutes(pages []page, project *component.Project) {
	var routes tsx.Array
	taken := map[string]bool{}
	add := func(path string, target tsx.Ref) bool {
		if plain, err := url.PathUnescape(path); err == nil {
			path = strings.ReplaceAll(plain, "?", "%3F")
		}
		if taken[strings.ToLower(path)] {
			return false
		}
		taken[strings.ToLower(path)], routes = true, append(routes, tsx.Object{{Key: "path", Value: tsx.String(path)}, {Key: "Component", Value: target}})
		return true
	}
	for _, p := range pages {
		target := project.Pages[p.Page].Ref()
		// Pages that differ only in a query or a hash cannot share a path.
		for !add(p.path, target) {
			p.path = strings.TrimSuffix(p.path, "/") + "/" + strings.ReplaceAll(tree.Words(target.Name, 6), " ", "-")
		}
		g.Routes = append(g.Routes, p.path)
	}
	for _, p := range pages {
		target := project.Pages[p.Page].Ref()
		for _, path := range g.aliases(p) {
			add(path, target)
		}
	}
	add("/", project.Pages[pages[0].Page].Ref())
	add("*", tsx.Ref{Name: "NotBuiltPage", From: "./pages/NotBuiltPage"})
	f := &tsx.File{Path: "routes.ts"}
	f.Const("export const routes", tsx.Ref{Name: "RouteObject", From: "react-router", Type: true, After: "[]"}, routes)
	g.add(f)
}

func (g *generator) add(f *tsx.File) { g.Files["src/"+f.Path] = f.Bytes() }

// aliases are a page's other paths: with its index file, as first asked for, and of the pages like it.
func (g *generator) aliases(p page) (paths []string) {
	for _, address := range []string{p.render.URL, p.render.FinalURL} {
		if u, err := url.Parse(address); err == nil {
			path := "/" + strings.Trim(u.EscapedPath(), "/")
			if paths = append(paths, path, markup.RoutePath(path)); strings.HasSuffix(u.Path, "/") || !strings.Contains(path[strings.LastIndex(path, "/"):], ".") {
				paths = append(paths, strings.TrimSuffix(path, "/")+"/index.html")
			}
		}
	}
	pattern, prefix := routePattern(p.Route)
	if pattern != "" {
		paths = append(paths, pattern)
	}
	for _, route := range g.blueprint.API.Routes {
		if slices.Contains(route.Screens, p.ID) && strings.Contains(route.Path, ":") {
			paths = append(paths, route.Path)
		}
	}
	listed := 0
	for _, other := range g.blueprint.SiteInventory.Pages {
		u, err := url.Parse(other.URL)
		if err != nil || other.Representative != p.URL || other.ScreenID != "" {
			continue
		}
		if other.SameAs == "" {
			g.standIns++
		}
		if covered := pattern != "" && matches(pattern, prefix, u.Path); !covered && listed < maxAliases {
			paths, listed = append(paths, markup.RoutePath(u.EscapedPath())), listed+1
		}
	}
	return paths
}

// routePattern writes a blueprint's /issues/[id] or /docs/* as React Router does, with the steps
// before the first parameter. It returns "" for a path that has none.
func routePattern(route string) (pattern, prefix string) {
	route, _, _ = strings.Cut(route, "#")
	steps := strings.Split(strings.TrimSuffix(route, "/"), "/")
	isParameter := func(step string) bool { return strings.ContainsAny(step, "*[") }
	first := slices.IndexFunc(steps, isParameter)
	if first < 1 {
		return "", ""
	}
	prefix = strings.Join(steps[:first], "/") + "/"
	taken := map[string]bool{}
	for i, step := range slices.Backward(steps) {
		if i > 0 && isParameter(step) {
			noun := "id"
			if strings.Contains(step, "*") {
				noun = "slug"
			}
			steps[i] = ":" + tree.Unique(taken, markup.Camel, noun, inflection.Singular(tree.Words(steps[i-1], 1)))
		}
	}
	return strings.Join(steps, "/"), prefix
}

func matches(pattern, prefix, path string) bool {
	return strings.HasPrefix(path, prefix) && strings.Count(strings.TrimSuffix(path, "/"), "/") == strings.Count(pattern, "/")
}
