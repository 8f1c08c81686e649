package scaffold

import (
	"encoding/xml"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

func entries[T any](table *markup.Table[T], write func(T) tsx.Expr) tsx.Object {
	object := tsx.Object{}
	for _, name := range table.Names {
		object = append(object, tsx.Property{Key: name, Value: write(table.Values[name])})
	}
	return object
}

// addTables writes the data behind the primitives: icons, kinds of prose, and named toggles.
func (g *generator) addTables() {
	table := func(file, name, comment string, typ tsx.Expr, object tsx.Object) {
		if len(object) > 0 {
			f := &tsx.File{Path: "components/" + file + ".ts"}
			f.Const("export const "+name, typ, object)
			f.Comment(comment)
			g.add(f)
		}
	}
	glyphs := &tsx.File{Path: "components/glyphs.ts"}
	glyphs.Const("export const glyphClasses", nil, tsx.String(strings.Join(append(g.site.GlyphClasses, "before:content-[attr(data-glyph)]"), " ")))
	glyphs.Const("export const glyphs", nil, entries(&g.site.Glyphs, func(glyph string) tsx.Expr { return tsx.String(glyph) }))
	glyphs.Comment("The characters of the icon fonts.")
	g.add(glyphs)
	table("richKinds", "richKinds", "The tag and the look of each kind of element in prose.", nil, entries(&g.site.Kinds, func(kind markup.RichKind) tsx.Expr {
		return tsx.Object{{Key: "tag", Value: tsx.String(kind.Tag)}, {Key: "className", Value: tsx.String(kind.Classes)}}
	}))
	table("icons", "icons", "The icons in use.", nil, entries(&g.site.Icons, func(icon markup.Icon) tsx.Expr {
		if icon.Lucide != "" {
			return tsx.Ref{Name: icon.Lucide + "Icon", From: "lucide-react"}
		}
		return shapeOf(icon.Drawing)
	}))
	if _, used := g.Files["src/components/richKinds.ts"]; !used {
		table("richKinds", "richKinds", "The tag and the look of each kind of element in prose.", nil, tsx.Object{{Key: "bold", Value: tsx.Object{
			{Key: "tag", Value: tsx.String("b")}, {Key: "className", Value: tsx.String("")},
		}}})
	}
	g.addToggles()
	f := &tsx.File{Path: "content/notBuiltPage.ts"}
	f.Const("export const title", nil, tsx.String(g.Lang.T("scaffold.not-built")))
	f.Const("export const home", nil, tsx.String(g.Lang.T("scaffold.go-home")))
	g.add(f)
}

func (g *generator) addToggles() {
	f := &tsx.File{Path: "components/toggles.ts"}
	kinds := tsx.Union{}
	for _, kind := range strings.Fields("menu dialog tab accordion navigation toggle") {
		kinds = append(kinds, tsx.String(kind))
	}
	f.Type("ToggleEntry", []tsx.Field{{Name: "kind", Type: kinds}, {Name: "set", Type: markup.StringType, Optional: true}, {Name: "startsOpen", Type: markup.BooleanType, Optional: true}})
	f.Comment("Of the tabs that have the same set, one is open at a time.")
	f.Const("const entries", nil, tsx.AsConst{Expr: entries(&g.site.Toggles, func(t markup.ToggleEntry) tsx.Expr {
		entry := tsx.Object{{Key: "kind", Value: tsx.String(t.Kind)}}
		if t.Set != "" {
			entry = append(entry, tsx.Property{Key: "set", Value: tsx.String(t.Set)})
		}
		if t.StartsOpen {
			entry = append(entry, tsx.Property{Key: "startsOpen", Value: tsx.True})
		}
		return entry
	})})
	f.Line(tsx.Code("export type ToggleName = keyof typeof entries;"))
	f.Line(tsx.Code("export const toggles: Record<string, ToggleEntry> = entries;"))
	f.Comment("The toggles whose button and panels lie apart.")
	g.add(f)
}

// svgNode is any element of a drawing.
type svgNode struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Children []svgNode  `xml:",any"`
}

var (
	shapeTag   = regexp.MustCompile(`^(svg|g|defs|symbol|use|path|rect|circle|ellipse|line|polyline|polygon|linearGradient|radialGradient|stop|clipPath|mask)$`)
	shapeAttr  = regexp.MustCompile(`^(id|href|d|[xy][12]?|[cfr][xy]|r|width|height|points|transform|viewBox|preserveAspectRatio|offset|opacity|mask|gradient(Units|Transform)|(fill|stroke|stop|clip)(-[a-z]+)?)$`)
	hyphenated = regexp.MustCompile(`-([a-z])`)
)

// shapeOf turns a drawing into the data that Icon draws.
func shapeOf(drawing string) tsx.Object {
	root := svgNode{XMLName: xml.Name{Local: "svg"}}
	_ = xml.Unmarshal([]byte(drawing), &root) // what cannot be read is an empty icon
	return root.shape()
}

func (n svgNode) shape() tsx.Object {
	shape := tsx.Object{{Key: "tag", Value: tsx.String(n.XMLName.Local)}}
	for _, a := range n.Attrs {
		key := hyphenated.ReplaceAllStringFunc(a.Name.Local, func(part string) string { return strings.ToUpper(part[1:]) })
		if shapeAttr.MatchString(a.Name.Local) && shape.Get(key) == nil && (key != "href" || strings.HasPrefix(a.Value, "#")) {
			shape = append(shape, tsx.Property{Key: key, Value: tsx.String(a.Value)})
		}
	}
	var children tsx.Array
	for _, child := range n.Children {
		if shapeTag.MatchString(child.XMLName.Local) {
			children = append(children, child.shape())
		}
	}
	if children != nil {
		shape = append(shape, tsx.Property{Key: "children", Value: children})
	}
	return shape
}
