package doc

import (
	"fmt"
	"html"
	"html/template"
	"net/url"
	"regexp"
	"strings"
)

// HTMLWriter writes blocks for one page, and remembers which records they cite.
type HTMLWriter struct {
	// Pictures holds each diagram's SVG element by slug.
	Pictures map[string]string
	// ScrollHint tells that a diagram is wider than its frame.
	ScrollHint string
	// Cited lists the ids of the records cited so far, each once.
	Cited []string

	seen map[string]bool
	out  strings.Builder
}

// Blocks returns blocks as HTML. Headings go one level down, below the page's own title.
func (w *HTMLWriter) Blocks(blocks []Block) template.HTML {
	for _, block := range blocks {
		block.html(w)
		w.out.WriteByte('\n')
	}
	return w.take()
}

// Inline returns text as HTML.
func (w *HTMLWriter) Inline(text Text) template.HTML {
	w.text(text)
	return w.take()
}

// Cite notes that the page links to a record, and returns the link's target.
func (w *HTMLWriter) Cite(id string) string {
	if w.seen == nil {
		w.seen = map[string]bool{}
	}
	if !w.seen[id] {
		w.seen[id], w.Cited = true, append(w.Cited, id)
	}
	return "#" + url.PathEscape(id)
}

func (w *HTMLWriter) take() template.HTML {
	defer w.out.Reset()
	return template.HTML(w.out.String())
}

func (w *HTMLWriter) element(tag string, text Text) {
	w.out.WriteString("<" + tag + ">")
	w.text(text)
	name, _, _ := strings.Cut(tag, " ")
	w.out.WriteString("</" + name + ">")
}

func (h Heading) html(w *HTMLWriter) { w.element(fmt.Sprintf("h%d", h.Level+1), Plain(h.Text)) }

func (p Paragraph) html(w *HTMLWriter) { w.element("p", p.Text) }

func (n Note) html(w *HTMLWriter) { w.element(`p class="remark"`, n.Text) }

func (l List) html(w *HTMLWriter) {
	tag := "ul"
	if l.Ordered {
		tag = "ol"
	}
	w.out.WriteString("<" + tag + ">")
	for _, item := range l.Items {
		w.element("li", item)
	}
	w.out.WriteString("</" + tag + ">")
}

func (t Table) html(w *HTMLWriter) {
	columns := t.columns()
	w.out.WriteString(`<div class="table"><table><thead><tr>`)
	for _, i := range columns {
		w.element(`th scope="col"`, Plain(t.Head[i]))
	}
	w.out.WriteString("</tr></thead><tbody>")
	for _, row := range t.Rows {
		w.out.WriteString("\n<tr>")
		for _, i := range columns {
			// On a phone a row is a card, and each cell shows its column's name.
			tag := `td data-label="` + html.EscapeString(t.Head[i]) + `"`
			if class := row[i].class(i == columns[len(columns)-1] && i != columns[0]); class != "" {
				tag += ` class="` + class + `"`
			}
			w.element(tag, row[i])
		}
		w.out.WriteString("</tr>")
	}
	w.out.WriteString("</tbody></table></div>")
}

// class tells the stylesheet what a cell holds: the row's badge, a few words
// that are best kept on one line, or a sentence that needs no label.
func (t Text) class(last bool) string {
	size := 0
	for _, s := range t {
		if size += len(s.text); s.kind == more {
			return ""
		}
	}
	switch {
	case last && len(t) == 1 && t[0].kind == ref:
		return "short basis"
	case size <= 24:
		return "short"
	case t[0].kind == plain:
		return "prose"
	}
	return ""
}

func (f Fold) html(w *HTMLWriter) { w.fold("fold", f.Text, f.Blocks) }

func (w *HTMLWriter) fold(class, summary string, blocks []Block) {
	w.out.WriteString(`<details class="` + class + `">`)
	w.element("summary", Plain(summary))
	for _, block := range blocks {
		block.html(w)
	}
	w.out.WriteString("</details>")
}

func (r Rest) html(w *HTMLWriter) { w.fold("fold overflow", r.Label, r.Blocks) }

func (c Command) html(w *HTMLWriter) {
	for _, words := range c.Lines {
		shown := make([]string, len(words))
		for i, word := range words {
			if shown[i] = html.EscapeString(word); word == "." || strings.HasPrefix(word, "../") {
				shown[i] = "<var>" + shown[i] + "</var>"
			}
		}
		w.out.WriteString(`<p class="command"><code class="value">` + strings.Join(shown, " ") + "</code></p>")
	}
}

func (f Figure) html(w *HTMLWriter) {
	fmt.Fprintf(&w.out, `<figure class="figure-frame"><div class="picture" tabindex="0" role="group" aria-label="%s">%s</div>`,
		html.EscapeString(f.Diagram.Title), w.Pictures[f.Diagram.Slug])
	fmt.Fprintf(&w.out, `<figcaption><span class="hint">%s</span></figcaption></figure>`, html.EscapeString(w.ScrollHint))
}

func (i Image) html(w *HTMLWriter) {
	fmt.Fprintf(&w.out, `<img src="%s" alt="%s">`, Href(i.Path), html.EscapeString(i.Alt))
}

var hexColor = regexp.MustCompile(`^#[0-9a-fA-F]{3,8}$`)

func (w *HTMLWriter) text(t Text) {
	for _, s := range t {
		text := html.EscapeString(s.text)
		switch s.kind {
		case more:
			w.out.WriteString(`<button type="button" class="more" aria-expanded="false">` + text + `</button><span class="rest">`)
			w.text(s.rest)
			text = "</span>"
		case strong:
			text = "<strong>" + text + "</strong>"
		case muted:
			text = `<span class="muted">` + text + "</span>"
		case code:
			text = "<code>" + text + "</code>"
		case link:
			text = `<a href="` + Href(s.target) + `">` + text + "</a>"
		case ref:
			text = `<a class="badge ` + html.EscapeString(s.tone) + `" href="` + html.EscapeString(w.Cite(s.target)) + `">` + text + "</a>"
		case badge:
			text = `<span class="badge ` + html.EscapeString(s.tone) + `">` + text + "</span>"
		case color:
			if hexColor.MatchString(s.text) {
				text = `<span class="color"><i style="background:` + text + `"></i><code class="value">` + text + "</code></span>"
			} else {
				text = "<code>" + text + "</code>"
			}
		}
		w.out.WriteString(text)
	}
}
