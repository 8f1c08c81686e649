package script

import (
	"path"
	"regexp"
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

var (
	// screenKeys say what a route shows, in the routers of Vue, React, Angular, Solid and Svelte.
	screenKeys = []string{"component", "components", "element", "Component", "loadComponent", "loadChildren", "lazy", "getParentRoute"}
	routePath  = regexp.MustCompile(`^[\p{L}\d_.:$?/-]{0,200}$`)
	// constraint is the (\d+) after a parameter. A route that takes every path is no screen of its own.
	constraint = regexp.MustCompile(`\([^)]*\)[+*]?`)
	catchAll   = regexp.MustCompile(`\(\.\*\)|^/?\*+$`)
	nextParam  = regexp.MustCompile(`\[+(?:\.\.\.)?(\w+)\]+|\$(\w+)`)
)

type parentRoute struct {
	node js.INode
	path string
}

// enterRoute reads a route's object, or the properties of a Route element. Relative paths under node continue it.
func (r *reader) enterRoute(node js.INode, o js.IExpr) {
	if pages, ok := member(o, "sortedPages").(*js.ArrayExpr); ok { // the build manifest of Next.js
		for _, page := range pages.List {
			if route := stringOf(page.Value); !strings.HasPrefix(route, "/_") {
				r.addRoute(route)
			}
		}
	}
	route, isText := literalOf(member(o, "path"))
	showsScreen := member(o, screenKeys...) != nil
	if !isText || !showsScreen && member(o, "children") == nil || catchAll.MatchString(route) {
		return
	}
	if route = constraint.ReplaceAllString(route, ""); !strings.HasPrefix(route, "/") && len(r.parents) > 0 {
		route = r.parents[len(r.parents)-1].path + "/" + route
	}
	route = path.Clean("/" + strings.TrimSuffix(route, "*"))
	r.parents = append(r.parents, parentRoute{node, route})
	if showsScreen && !r.readByElement(node, o) {
		r.addRoute(route)
	}
}

// enterElement reads createElement(Route, {path}, ...children), whose children stand outside its properties.
func (r *reader) enterElement(call *js.CallExpr) {
	if o := argument(&call.Args, 1); len(call.Args.List) > 2 && calleeName(call.X) == "createElement" {
		r.enterRoute(call, o)
	}
}

// readByElement reports whether an object is the properties of the element that enterElement has read.
func (r *reader) readByElement(node js.INode, o js.IExpr) bool {
	if n := len(r.parents); n > 1 && node == js.INode(o) {
		call, ok := r.parents[n-2].node.(*js.CallExpr)
		return ok && argument(&call.Args, 1) == o
	}
	return false
}

func (r *reader) addRoute(route string) {
	route = nextParam.ReplaceAllString(route, ":$1$2")
	isFile := assets.Has(path.Ext(route)) && path.Ext(route) != ".html"
	if strings.HasPrefix(route, "/") && routePath.MatchString(route) && !isFile {
		r.Routes, r.claimed[route] = append(r.Routes, blueprint.Mask(route)), true
	}
}
