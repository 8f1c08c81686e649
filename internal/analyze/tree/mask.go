package tree

import (
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// maxEmbedded is the longest data: URL that a document repeats.
const maxEmbedded = 1024

// Mask makes a tree fit for a document: it hides addresses, numbers and tokens, and drops large embedded files.
func Mask(t *pagetree.Tree) {
	t.URL, t.Title = blueprint.MaskURL(t.URL), blueprint.Mask(t.Title)
	for _, n := range t.Nodes {
		n.Text, n.MobileText, n.Name = blueprint.Mask(n.Text), blueprint.Mask(n.MobileText), blueprint.Mask(n.Name)
		maskAttrs(n.Attrs)
		maskAttrs(n.MobileAttrs)
		for p := n.Picture; p != nil; p = p.Mobile {
			p.Name, p.Source = blueprint.Mask(p.Name), maskAddress(p.Source)
			for i := range p.Labels {
				p.Labels[i].Text = blueprint.Mask(p.Labels[i].Text)
			}
		}
	}
	for i := range t.States {
		t.States[i].Name = blueprint.Mask(t.States[i].Name)
		maskEdits(t.States[i].Edits)
	}
	maskEdits(t.Dark)
	for _, behaviour := range t.Behaviours {
		maskEdits(behaviour.Edits)
		if chart := behaviour.Chart; chart != nil {
			for i, label := range chart.Labels {
				chart.Labels[i] = blueprint.Mask(label)
			}
			for i, series := range chart.Series {
				chart.Series[i].Name = blueprint.Mask(series.Name)
			}
		}
	}
	for i, tag := range t.Head {
		maskAttrs(tag.Attrs)
		t.Head[i].Text = blueprint.Mask(tag.Text)
	}
	for i, sheet := range t.Sheets {
		t.Sheets[i].URL = maskAddress(sheet.URL)
	}
	for i, text := range t.Missing {
		t.Missing[i] = blueprint.Mask(text)
	}
	for _, face := range t.Fonts {
		for i, source := range face.Sources {
			face.Sources[i] = maskAddress(source)
		}
	}
	for _, style := range t.Styles {
		for _, block := range style {
			maskDeclarations(block.Declarations)
		}
	}
}

func maskAttrs(attrs map[string]string) {
	for name, value := range attrs {
		attrs[name] = maskAttr(name, value)
	}
}

func maskEdits(edits []snapshot.Edit) {
	for i, edit := range edits {
		edits[i].Value = maskAttr(edit.Attribute, edit.Value)
	}
}

var anyAddress = regexp.MustCompile(`(https?://|data:)[^\s"')]+|/[^\s"')]*\?[^\s"')]+`)

func maskAttr(name, value string) string {
	switch name {
	case "class":
		return value
	case "href", "action", "src":
		return maskAddress(value)
	}
	return blueprint.Mask(anyAddress.ReplaceAllStringFunc(value, maskAddress))
}

func maskDeclarations(declarations map[string]string) {
	for name, value := range declarations {
		if name == "content" {
			value = blueprint.Mask(value)
		}
		declarations[name] = pagetree.ReplaceURLs(value, func(address string) string { return `url("` + maskAddress(address) + `")` })
	}
}

func maskAddress(address string) string {
	switch kind, _, _ := strings.Cut(address, ","); {
	case strings.HasPrefix(address, "data:") && len(address) > maxEmbedded:
		return kind[:min(len(kind), 60)] + ",…"
	case strings.HasPrefix(address, "mailto:") || strings.HasPrefix(address, "tel:"):
		return blueprint.Mask(address)
	case strings.HasPrefix(address, "data:"):
		return address
	}
	return blueprint.MaskURL(address)
}
