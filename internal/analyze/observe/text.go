package observe

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// How much of one page's words a fact holds.
const (
	maxHeadings = 40
	maxKeyText  = 6
	maxActions  = 12
	maxIcons    = 40
	maxMeta     = 40
	labelLength = 80
)

// Summary is what every extracted page gets, screen or not.
type Summary struct {
	Title       string `json:"title"`
	Language    string `json:"language,omitzero"`
	Description string `json:"description,omitzero"`
	Heading     string `json:"heading,omitzero"`
	// Letters counts the body's text, and Kana the hiragana and katakana in it.
	Letters int `json:"letters"`
	Kana    int `json:"kana,omitzero"`
}

// Wording is a page's own words.
type Wording struct {
	Headings      []blueprint.Heading `json:"headings"`
	CallsToAction []string            `json:"calls_to_action"`
	KeyText       []string            `json:"key_text"`
	// Lead is the paragraph right after the first h1.
	Lead string `json:"lead,omitzero"`
	// Icons are the words that an icon font draws as pictures. They are left out of all other text.
	Icons []string `json:"icons,omitzero"`
}

var (
	summary = define("page-summary", blueprint.SectionContent, ofPage((*page).summary))
	meta    = define("page-meta", blueprint.SectionContent, ofPage((*page).meta))
	wording = define("page-wording", blueprint.SectionContent, ofPage((*page).wording))
)

func (p *page) summary() Summary {
	s := Summary{Description: p.meta()["description"]}
	if title := htmltree.First(p.root, "title"); title != nil && htmltree.Closest(title, "svg") == nil {
		s.Title = p.text(title, 200)
	}
	if root := htmltree.First(p.root, "html"); root != nil {
		s.Language = clip(cmp.Or(htmltree.Attr(root, "lang"), htmltree.Attr(root, "xml:lang")), 20)
	}
	for n := range p.body.Descendants() {
		if n.Type == html.TextNode && !htmltree.Is(n.Parent, "script", "style", "noscript", "template") {
			s.Letters += letters(n)
			for _, r := range n.Data {
				if r >= 'ぁ' && r <= 'ヺ' {
					s.Kana++
				}
			}
		} else if s.Heading == "" && htmltree.Is(n, "h1") && p.shown(n) {
			s.Heading = p.heading(n)
		}
	}
	return s
}

func (p *page) meta() map[string]string {
	tags := map[string]string{}
	top := htmltree.First(p.root, "head")
	if top == nil {
		return tags
	}
	for n := range top.Descendants() {
		var name, value string
		switch rel := htmltree.Keyword(n, "rel"); {
		case htmltree.Is(n, "meta"):
			name = cmp.Or(htmltree.Keyword(n, "name"), htmltree.Keyword(n, "property"), htmltree.Keyword(n, "http-equiv"))
			value = htmltree.Attr(n, "content")
		case !htmltree.Is(n, "link"):
		case rel == "canonical" || rel == "manifest" || rel == "search":
			name, value = "link:"+rel, htmltree.Attr(n, "href")
		case rel == "alternate":
			name, value = "alternate:"+cmp.Or(htmltree.Keyword(n, "hreflang"), htmltree.Keyword(n, "type")), htmltree.Attr(n, "href")
		}
		if value == "" || name == "" || len(tags) >= maxMeta {
			continue
		}
		if strings.Contains(name, "csrf") || strings.Contains(name, "token") || strings.Contains(name, "verif") || strings.Contains(name, "nonce") {
			value = "[token]"
		}
		if name = clip(name, labelLength); tags[name] == "" {
			tags[name] = clip(value, 400)
		}
	}
	return tags
}

// heading leaves out the permalink mark that documentation adds, and reads a logo's alt text.
func (p *page) heading(n *html.Node) string {
	text := strings.TrimSuffix(strings.TrimRight(p.text(n, 160), "¶§\u200b "), " #")
	if text == "" {
		return p.name(n)
	}
	return text
}

func headingLevel(n *html.Node) int {
	if n.Type == html.ElementNode && len(n.Data) == 2 && n.Data[0] == 'h' && n.Data[1] >= '1' && n.Data[1] <= '6' {
		return int(n.Data[1] - '0')
	}
	return 0
}

func (p *page) wording() Wording {
	var w Wording
	afterH1 := false
	for n := range p.elements(p.body) {
		w.Icons = appendNew(w.Icons, p.iconName(n), maxIcons)
		switch level := headingLevel(n); {
		case level > 0 && len(w.Headings) < maxHeadings:
			if text := p.heading(n); text != "" {
				afterH1 = level == 1 && !slices.ContainsFunc(w.Headings, func(h blueprint.Heading) bool { return h.Level == 1 })
				w.Headings = append(w.Headings, blueprint.Heading{Level: level, Text: text})
			}
		case n.Data == "p" && len(w.KeyText) < maxKeyText && p.areaOf(n) == "":
			if text := p.text(n, 300); isSentence(text) && !isMostlyLinks(n) {
				if afterH1 {
					w.Lead, afterH1 = text, false
				}
				w.KeyText = appendNew(w.KeyText, text, maxKeyText)
			}
		case len(w.CallsToAction) < maxActions && p.isButton(n):
			text := p.text(n, labelLength)
			if n.Data == "input" {
				text = p.name(n)
			}
			if strings.ContainsFunc(text, unicode.IsLetter) {
				w.CallsToAction = appendNew(w.CallsToAction, text, maxActions)
			}
		}
	}
	return w
}

// isSentence tells prose from a label. Twenty Japanese characters say as much as forty letters.
func isSentence(text string) bool { return len(text) >= 40 && utf8.RuneCountInString(text) >= 16 }

func isMostlyLinks(n *html.Node) bool {
	prose := htmltree.Text(n, 400, "a")
	return len(htmltree.All(n, "a")) > 0 && (len(prose) < 20 || strings.Count(prose, "|") > 1)
}

// areaOf says whether n lies in the page's navigation, its footer, or neither.
func (p *page) areaOf(n *html.Node) string {
	switch area := p.areaIn(n.Parent); {
	case area != "header":
		return area
	case htmltree.Is(n, "a", "ul", "ol", "nav"): // a header's prose is content
		return "navigation"
	}
	return ""
}

func (p *page) areaIn(n *html.Node) string {
	area, known := p.areas[n]
	if n == nil || known {
		return area
	}
	switch area = p.areaIn(n.Parent); p.roleOf(n) {
	case "footer":
		area = "footer"
	case "navigation", "sidebar":
		if area != "footer" {
			area = "navigation"
		}
	case "header":
		area = cmp.Or(area, "header")
	case "main": // a wrapper may be named for the sidebar that it has
		if n.Data == "main" || htmltree.Has(n, "role") {
			area = ""
		}
	}
	p.areas[n] = area
	return area
}
