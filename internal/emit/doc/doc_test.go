package doc

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"
)

var pieces = []string{
	"<script>", "</td>", "<!--", "-->", `"`, "'", "|", `\`, "`", "```", "]", "[", "(x)", "![", "../", "*", "**", "_", "__", "~~", "#", "# ", "-", "+", "=",
	"1.", "2)", ">", "&", "&amp;", "&#60;", "$", ":", "https://a.example/", "www.a.example", "a", "b_c", "日本", " ", "\n", "\r\n", "\t", "\u202e", "\xff", "!",
}

// Whatever the text, a GFM reader and a browser show that text, in the elements that we made and no others.
func TestTextStaysText(t *testing.T) {
	reader := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	rapid.Check(t, func(t *rapid.T) {
		raw := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8).Draw(t, "pieces"), "")
		want := Clean(raw)
		if want == "" {
			return
		}
		blocks := []Block{
			Heading{2, raw}, Paragraph{Plain(raw)}, List{Items: []Text{Plain(raw)}},
			Table{Head: []string{"a", "b", "c", "d"}, Rows: [][]Text{{Plain(raw), Code(raw), Strong(raw), Link(raw, "screens/"+raw)}}},
		}
		var rendered bytes.Buffer
		if err := reader.Convert(Markdown(blocks), &rendered); err != nil {
			t.Fatal(err)
		}
		for _, page := range []string{rendered.String(), string(new(HTMLWriter).Blocks(blocks))} {
			root, err := goquery.NewDocumentFromReader(strings.NewReader(page))
			if err != nil {
				t.Fatal(err)
			}
			got := root.Find("h2, h3, p, li, td").Map(func(_ int, s *goquery.Selection) string { return s.Text() })
			if !slices.Equal(got, slices.Repeat([]string{want}, 7)) {
				t.Fatalf("want %q seven times, got %q from\n%s", want, got, Markdown(blocks))
			}
			others := root.Find("body *").Not("h2, h3, p, ul, li, div, table, thead, tbody, tr, th, td, td > code, td > strong, td:last-child > a")
			if others.Length() > 0 {
				t.Fatalf("the text made a %s in\n%s", goquery.NodeName(others), page)
			}
		}
	})
}

func TestDocumentsMask(t *testing.T) {
	got := string(Markdown([]Block{Paragraph{Words(Plain("Write to taro@example.co.jp or call 03-1234-5678."), Code("/?key=sk_live_0123456789abcdefghij"))}}))
	if want := "Write to \\[email\\] or call \\[phone\\]. `/?key=[token]`\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEmptyColumnsAreLeftOut(t *testing.T) {
	got := string(Markdown([]Block{Table{Head: []string{"a", "b", "c"}, Rows: [][]Text{{Plain("1"), nil, nil}, {nil, nil, Code("user_id")}}}}))
	if want := "| a | c |\n| --- | --- |\n| 1 |  |\n|  | `user_id` |\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
