package appmap

import (
	"bytes"
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"
)

func TestAnyLabelStaysTextInItsCell(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"|", `\`, "\n", "\r\n", " ", "`", "*", "_", "~", "<b>", "&amp;", "[", "]", "(", ")", "!", "#", "a", "名"})
	rapid.Check(t, func(t *rapid.T) {
		label := "x" + strings.Join(rapid.SliceOfN(pieces, 0, 12).Draw(t, "label"), "")
		var out bytes.Buffer
		m := Map{Status: Complete, Pages: []Page{{ID: "P-001", Path: "/", Title: label, Parent: "P-000"}}}
		if err := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough)).Convert(m.Markdown(), &out); err != nil {
			t.Fatal(err)
		}
		_, rest, _ := strings.Cut(out.String(), "<td>/</td>\n<td>")
		cell, _, whole := strings.Cut(rest, "</td>\n<td>P-000</td>")
		if !whole || strings.Contains(cell, "<") || html.UnescapeString(cell) != strings.Join(strings.Fields(label), " ") {
			t.Fatalf("%q became %q", label, cell)
		}
	})
}
