package prose

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// Markdown writes running text. A heading's id follows it as {#id}.
func Markdown(nodes []*view.Node) string { return strings.Join(blocks(nodes), "\n\n") + "\n" }

func isBlock(n *view.Node) bool { return view.IsBlock(view.TagOf(n)) }

func blocks(nodes []*view.Node) (written []string) {
	for i := 0; i < len(nodes); i++ {
		end := i
		for end < len(nodes) && !isBlock(nodes[end]) {
			end++
		}
		if end > i {
			if text := HTML(nodes[i:end]); strings.TrimSpace(text) != "" {
				written = append(written, outsideParagraph(nodes[i:end], text))
			}
			i = end - 1
			continue
		}
		if nodes[i].Is("p") && len(nodes[i].Attrs)+len(nodes[i].Children) == 0 {
			continue // its margins fold into its neighbours'
		}
		// Two lists in a row would be read as one.
		if text := block(nodes[i]); i > 0 && nodes[i].Is("ul", "ol") && nodes[i-1].Tag == nodes[i].Tag && text[0] != '<' {
			written = append(written, "<!-- -->", text)
		} else {
			written = append(written, text)
		}
	}
	return written
}

// outsideParagraph writes what lies between blocks so that Markdown puts no paragraph around it.
// Words get a div, which has no margins. Elements alone get no wrapper, since each may be an item of a flex box or a grid.
func outsideParagraph(nodes []*view.Node, html string) string {
	if slices.ContainsFunc(nodes, func(n *view.Node) bool { return n.Kind == view.Text && !n.IsSpace() }) {
		return "<div>" + html + "</div>"
	}
	html = strings.Trim(html, " ")
	if strings.Count(html, "<") == 1 { // a tag alone on its line is a block of HTML, as is a line that begins with a comment
		return html
	}
	return "<!-- -->" + html
}

var plainID = regexp.MustCompile(`^[\pL\pN_.:-]+$`)

func block(n *view.Node) string {
	text, isPlain := "", len(n.Attrs) == 0
	if n.Is("p", "h1", "h2", "h3", "h4", "h5", "h6") && !slices.ContainsFunc(n.Children, isBlock) {
		text = inline(n.Children)
	}
	isLine := strings.TrimSpace(text) != ""
	switch {
	case n.Is("p") && isPlain && isLine && startsParagraph(n.Children, text):
		return text
	case n.Is("h1", "h2", "h3", "h4", "h5", "h6") && isLine && !strings.Contains(text, "\n") && (isPlain || (len(n.Attrs) == 1 && plainID.MatchString(n.Attr("id").Text))):
		if !isPlain {
			text += " {#" + n.Attr("id").Text + "}"
		}
		return strings.Repeat("#", int(n.Tag[1]-'0')) + " " + text
	case n.Is("hr") && isPlain:
		return "***"
	case n.Is("blockquote") && isPlain && len(n.Children) > 0 && !slices.ContainsFunc(n.Children, func(child *view.Node) bool { return !isBlock(child) }):
		return "> " + strings.ReplaceAll(strings.Join(blocks(n.Children), "\n\n"), "\n", "\n> ")
	case n.Is("pre"):
		return preformatted(n)
	}
	if isPlain {
		if written := cmp.Or(list(n), table(n)); written != "" {
			return written
		}
	}
	if n.Is("table", "p") || !slices.ContainsFunc(n.Children, isBlock) {
		return HTML([]*view.Node{n})
	}
	return strings.Join(slices.Concat([]string{openingTag(n)}, blocks(n.Children), []string{"</" + view.TagOf(n) + ">"}), "\n\n")
}

// startsParagraph is false where Markdown would take the line for a block of HTML, as it does a tag alone on its line.
func startsParagraph(children []*view.Node, text string) bool {
	first, _, _ := strings.Cut(text, "\n")
	return text[0] != '<' || (strings.Count(first, "<") > 1 && !children[0].Is("iframe", "textarea", "option", "legend"))
}

func preformatted(n *view.Node) string {
	if len(n.Attrs) == 0 && len(n.Children) == 1 && n.Children[0].Is("code") && len(n.Children[0].Attrs) == 0 && n.Size() == 2 {
		var code string
		for _, text := range n.Children[0].Children {
			code += text.Value.Text
		}
		fence := "```"
		for strings.Contains(code, fence) {
			fence += "`"
		}
		return fence + "\n" + strings.TrimSuffix(code, "\n") + "\n" + fence
	}
	var out strings.Builder
	writeHTML(&out, []*view.Node{n}, "\n")
	return out.String()
}

// list writes a list whose items are all lines, or all paragraphs.
func list(n *view.Node) string {
	if !n.Is("ul", "ol") || len(n.Children) == 0 {
		return ""
	}
	var items []string
	isLoose := len(n.Children[0].Children) > 0 && n.Children[0].Children[0].Is("p") && len(n.Children) > 1
	for i, item := range n.Children {
		if !item.Is("li") || len(item.Attrs) > 0 || len(item.Children) == 0 {
			return ""
		}
		lead := item.Children
		if at := slices.IndexFunc(lead, isBlock); at >= 0 {
			lead = lead[:at]
		}
		rest, text := item.Children[len(lead):], inline(lead)
		switch {
		case isLoose && len(lead) == 0 && !slices.ContainsFunc(rest, func(child *view.Node) bool { return !isBlock(child) }):
			text = strings.Join(blocks(rest), "\n\n")
		case isLoose || strings.TrimSpace(text) == "" || !startsParagraph(lead, text) || len(rest) > 1:
			return ""
		case len(rest) == 1:
			inner := list(rest[0])
			if inner == "" || len(rest[0].Attrs) > 0 || strings.Contains(inner, "\n\n") {
				return ""
			}
			text += "\n" + inner
		}
		marker := "- "
		if n.Is("ol") {
			marker = fmt.Sprint(i+1, ". ")
		}
		items = append(items, marker+strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", len(marker))))
	}
	if isLoose {
		return strings.Join(items, "\n\n")
	}
	return strings.Join(items, "\n")
}

// table writes a table of one head row and plain cells.
func table(n *view.Node) string {
	if !n.Is("table") || len(n.Children) != 2 || !n.Children[0].Is("thead") || len(n.Children[0].Children) != 1 {
		return ""
	}
	var lines []string
	rows := slices.Concat(n.Children[0].Children, n.Children[1].Children)
	for i, row := range rows {
		var cells []string
		for _, cell := range row.Children {
			text := inline(cell.Children)
			if cell.Is("th") != (i == 0) || len(cell.Attrs)+len(row.Attrs) > 0 || slices.ContainsFunc(cell.Children, isBlock) || strings.ContainsAny(text, "|\n") {
				return ""
			}
			cells = append(cells, text)
		}
		if len(cells) == 0 || len(cells) != len(rows[0].Children) {
			return ""
		}
		if lines = append(lines, "| "+strings.Join(cells, " | ")+" |"); i == 0 {
			lines = append(lines, "|"+strings.Repeat(" --- |", len(cells)))
		}
	}
	return strings.Join(lines, "\n")
}

var (
	markup       = regexp.MustCompile("[\\\\`*_\\[\\]<~{]|&[#a-zA-Z]|://|www\\.|@")
	blockOpening = regexp.MustCompile(`^(\d+)([.)])|^()([-+#>=|:])`)
	plainAddress = regexp.MustCompile(`^[^\s()<>\\&]+$`)
)

func escape(text string, startsLine bool) string {
	text = strings.ReplaceAll(text, "\n", " ")
	if strings.ContainsAny(text, "\\`*_[]<~{&:@") || strings.Contains(text, "www.") { // most texts have none
		text = markup.ReplaceAllStringFunc(text, func(found string) string {
			if found == "www." {
				return `www\.`
			}
			return `\` + found
		})
	}
	if startsLine {
		text = blockOpening.ReplaceAllString(strings.TrimLeft(text, " "), `$1$3\$2$4`)
		if first, size := utf8.DecodeRuneInString(text); unicode.IsSpace(first) { // a parser would trim an indent of wide spaces
			text = fmt.Sprintf("&#%d;%s", first, text[size:])
		}
	}
	return text
}

func inline(nodes []*view.Node) string {
	var out strings.Builder
	writeInline(&out, nodes)
	return strings.TrimRight(out.String(), " ")
}

var emphases = map[string]string{"strong": "**", "em": "*", "del": "~~"}

func writeInline(out *strings.Builder, nodes []*view.Node) {
	for i, n := range nodes {
		var inner strings.Builder
		inner.WriteByte(0) // it does not begin a line
		if n.Kind != view.Text && !n.Is("Icon", "svg") {
			writeInline(&inner, n.Children)
		}
		text, soFar := inner.String()[1:], out.String()
		mark := emphases[n.Tag]
		switch {
		case n.Kind == view.Text:
			out.WriteString(escape(n.Value.Text, soFar == "" || strings.HasSuffix(soFar, "\n")))
		case n.Is("br") && len(n.Attrs) == 0 && soFar != "" && i+1 < len(nodes) && nodes[i+1].Kind == view.Text && strings.TrimSpace(nodes[i+1].Value.Text) != "":
			out.WriteString("\\\n")
		case mark != "" && len(n.Attrs) == 0 && isWordy(text) && !strings.HasSuffix(soFar, mark[:1]):
			out.WriteString(mark + text + mark)
		case n.Is("code") && len(n.Attrs) == 0 && n.Size() == 1 && isPlainCode(n) && !strings.HasSuffix(soFar, "`"):
			out.WriteString("`" + n.Children[0].Value.Text + "`")
		case n.Is("a") && len(n.Attrs) == 1 && plainAddress.MatchString(n.Attr("href").Text) && !strings.HasSuffix(soFar, "!"):
			out.WriteString("[" + text + "](" + n.Attr("href").Text + ")")
		case n.Is("img") && len(n.Attrs) == 2 && plainAddress.MatchString(n.Attr("src").Text) && !markup.MatchString(n.Attr("alt").Text) && n.Attr("alt").Type == view.String:
			out.WriteString("![" + escape(n.Attr("alt").Text, false) + "](" + n.Attr("src").Text + ")")
		case len(n.Children) == 0 || n.Is("svg", "code", "kbd", "math") || view.TagOf(n) == "":
			out.WriteString(escapeInHTML(n))
		default:
			out.WriteString(openingTag(n) + text + "</" + view.TagOf(n) + ">")
		}
	}
}

var markupOutsideTags = regexp.MustCompile("<[^>]*>|[\\\\`*_\\[\\]~@{]|://")

// escapeInHTML writes an element whose text no Markdown parser may read, with character references for its punctuation.
func escapeInHTML(n *view.Node) string {
	return markupOutsideTags.ReplaceAllStringFunc(HTML([]*view.Node{n}), func(found string) string {
		if found[0] == '<' {
			return found
		}
		return fmt.Sprintf("&#%d;%s", found[0], found[1:])
	})
}

func isPlainCode(n *view.Node) bool {
	return len(n.Children) == 1 && n.Children[0].Value.Text == view.Words(n) && !strings.ContainsAny(view.Words(n), "`\n") && view.Words(n) != ""
}

// isWordy reports whether asterisks around a text are sure to be read as emphasis.
func isWordy(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	return text != "" && (unicode.IsLetter(first) || unicode.IsDigit(first)) && (unicode.IsLetter(last) || unicode.IsDigit(last))
}
