package react

import (
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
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
	m.component("export default function "+pageName(page), nil, append(withHead(head, page.Body), data...), statements...)
}

// withHead puts the head first or, if it shows a record, first in the RecordView.
func withHead(head *view.Node, body []*view.Node) []*view.Node {
	if head.Attr(view.PropPrefix+"title").Live == nil {
		return append([]*view.Node{head}, body...)
	}
	return view.Map(body, func(n *view.Node) *view.Node {
		if n.Is("RecordView") {
			return n.With(n.Attrs, append([]*view.Node{head}, n.Children...))
		}
		return n
	})
}

// printIcons writes a few icons into one file. Many get a file each, in a folder that exports them all.
func (p *printer) printIcons() {
	const few = 12
	names, index := slices.Sorted(maps.Keys(p.icons)), ""
	if len(names) <= few {
		p.printIconFile("components/icons.tsx", names...)
		return
	}
	for _, name := range names {
		p.printIconFile("components/icons/"+name+".tsx", name)
		index += "export * from \"./" + name + "\";\n"
	}
	p.files["src/components/icons/index.ts"] = []byte(index)
}

func (p *printer) printIconFile(path string, names ...string) {
	if len(names) == 0 {
		return
	}
	m := p.newModule(path)
	m.Line(tsx.Code("type Props = "), tsx.Ref{Name: "ComponentProps", From: "react", Type: true, After: `<"svg">;`})
	for _, name := range names {
		art := m.element(view.Map([]*view.Node{p.icons[name]}, m.withBrandColour)[0])
		art.Attrs = append(art.Attrs, tsx.Attr{Value: tsx.Code("props")})
		m.Wrapper("export function "+name, art)
	}
	p.add(m.File)
}

// withBrandColour lets a shape that has the primary colour follow its token.
func (m *module) withBrandColour(shape *view.Node) *view.Node {
	const primary = "var(--color-primary)"
	attrs := slices.Clone(shape.Attrs)
	for i, a := range attrs {
		if c, isColour := colour.Parse(a.Value.Text); isColour && slices.Contains([]string{"fill", "stroke", "stop-color"}, a.Name) && m.tokenOf(c) == primary {
			attrs[i].Value = view.Str(primary)
		}
	}
	return shape.With(attrs, shape.Children)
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
