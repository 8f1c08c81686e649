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
	pieces := rapid.SampledFrom([]string{"|", `\`, "\n", "\r\n", " ", "`", "*", "_", "~", "<b>", "&amp;", "[", "]", "(", ")", "!", "#", "a", "名", "https://b.test/", "www.b.test", "c@b.test", "!c@b.test", "\u202e"})
	rapid.Check(t, func(t *rapid.T) {
		label := "x" + strings.Join(rapid.SliceOfN(pieces, 0, 12).Draw(t, "label"), "")
		var out bytes.Buffer
		m := Map{Status: Complete, Pages: []Page{{ID: "P-001", Path: "/", Title: label, Parent: "P-000"}}}
		if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert(m.Markdown(), &out); err != nil {
			t.Fatal(err)
		}
		_, rest, _ := strings.Cut(out.String(), "<td>/</td>\n<td>")
		cell, _, whole := strings.Cut(rest, "</td>\n<td>P-000</td>")
		cell, label = strings.NewReplacer("<code>", "", "</code>", "").Replace(cell), strings.ReplaceAll(label, "\u202e", "")
		if !whole || strings.Contains(cell, "<") || html.UnescapeString(cell) != strings.Join(strings.Fields(label), " ") {
			t.Fatalf("%q became %q", label, cell)
		}
	})
}

func TestWhatPagesShareIsListedOnce(t *testing.T) {
	m := Map{Status: Complete}
	for i := 1; i <= manyPages; i++ {
		m.Pages = append(m.Pages, Page{
			ID:       ID("P", i),
			Snapshot: []string{"- navigation:", `  - link "Home":`, "    - /url: /", `  - link "Help":`, "    - /url: /help", "- text: " + ID("own", i)},
			Elements: []Element{{Ref: ID("E", 2*i-1), Name: "Menu"}, {Ref: ID("E", 2*i), Name: ID("Button", i)}},
		})
	}
	text := string(m.Markdown())
	for part, times := range map[string]int{`"Menu"`: 1, "/url: /help": 1, "- navigation # as on P-001": 2, "| P-001 to P-003 |": 1, "Button-": 3, "text: own-": 3} {
		if got := strings.Count(text, part); got != times {
			t.Errorf("%s stands %d times, want %d:\n%s", part, got, times, text)
		}
	}
}
