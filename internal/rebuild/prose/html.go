// Package prose writes a collection's entries as Markdown, with HTML only where Markdown cannot say it.
package prose

import (
	"html"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

var voidTags = strings.Fields("area br col hr img input source track wbr")

// HTML writes nodes that hold only data. It has no line break, since a blank line would end it in Markdown.
func HTML(nodes []*view.Node) string {
	var out strings.Builder
	writeHTML(&out, nodes, "&#10;")
	return out.String()
}

var textEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "")

func writeHTML(out *strings.Builder, nodes []*view.Node, lineBreak string) {
	for _, n := range nodes {
		switch tag := view.TagOf(n); {
		case n.Kind == view.Text:
			out.WriteString(strings.ReplaceAll(textEscapes.Replace(n.Value.Text), "\n", lineBreak))
			writeHTML(out, n.Value.Nodes, lineBreak)
		case n.Is("Icon"):
			for _, art := range n.Attr("icon").Nodes {
				writeHTML(out, []*view.Node{art.With(slices.Concat(art.Attrs, n.Attrs[1:]), art.Children)}, lineBreak)
			}
		case n.Is("Prose"):
			writeHTML(out, n.Attr("body").Prose(), lineBreak)
		case tag == "":
			writeHTML(out, n.Children, lineBreak)
		default:
			out.WriteString(openingTag(n))
			if writeHTML(out, n.Children, lineBreak); !slices.Contains(voidTags, tag) {
				out.WriteString("</" + tag + ">")
			}
		}
	}
}

func openingTag(n *view.Node) string {
	text, styles := "<"+view.TagOf(n), ""
	quoted := func(value string) string { return `="` + strings.ReplaceAll(html.EscapeString(value), "\n", " ") + `"` }
	for _, a := range n.Attrs {
		switch property, isStyle := strings.CutPrefix(a.Name, "style:"); {
		case isStyle:
			styles += property + ": " + a.Value.Text + "; "
		case strings.HasPrefix(a.Name, view.PropPrefix):
		case a.Value.Type == view.True:
			text += " " + a.Name
		default:
			text += " " + a.Name + quoted(a.Value.Text)
		}
	}
	if styles != "" {
		text += " style" + quoted(strings.TrimSuffix(styles, "; "))
	}
	return text + ">"
}
