package page

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Captcha names the CAPTCHA of the page, or of the numbered form, or returns "".
// A service's script counts, since the invisible kinds show nothing else.
func (p *Page) Captcha(formNumber int) string {
	for _, e := range p.Elements {
		if e.Context.Form == formNumber && e.IsCaptcha() {
			return e.String()
		}
	}
	return p.firstIn((*Page).captchaService)
}

// firstIn returns the first thing that is found in the page or in one of its frames.
func (p *Page) firstIn(find func(*Page) string) string {
	for _, doc := range p.Documents() {
		if found := find(doc); found != "" {
			return found
		}
	}
	return ""
}

func (p *Page) captchaService() string {
	for _, tag := range []string{"script", "iframe", "img", "div", "span", "button", "input", "altcha-widget"} {
		for _, n := range p.byTag[tag] {
			said := strings.ToLower(n.Data + " " + htmltree.Attr(n, "src") + " " + htmltree.Attr(n, "class") + " " + htmltree.Attr(n, "id"))
			if e := p.elements[n]; e != nil && e.Context.Hidden != "" {
				continue
			}
			if htmltree.Has(n, "data-sitekey") || strings.Contains(said, "tcha") || strings.Contains(said, "turnstile") {
				if name := vocab.Pattern("captcha").FindString(said); name != "" {
					return name
				} else if htmltree.Has(n, "data-sitekey") {
					return "a widget with data-sitekey"
				}
			}
		}
	}
	return ""
}

// SalesBan returns the sentence in which the page forbids sales messages, or "".
func (p *Page) SalesBan() string { return p.firstIn((*Page).salesBan) }

func (p *Page) salesBan() string {
	seen := map[*html.Node]bool{}
	for _, t := range p.texts {
		if !mentionsSales(t.Data) || htmltree.Is(t.Parent, "option") {
			continue
		}
		block := t.Parent
		for inline(block) && block.Parent != nil {
			block = block.Parent
		}
		if seen[block] {
			continue
		}
		seen[block] = true
		for sentence := range strings.SplitAfterSeq(htmltree.Text(block, 64<<10, "select"), "。") {
			if vocab.Match("no-sales", vocab.Pattern("opening-hours").ReplaceAllString(vocab.Fold(sentence), "")) {
				return form.Shorten(sentence, 120)
			}
		}
	}
	for _, picture := range p.byTag["img"] {
		if alt := htmltree.Attr(picture, "alt"); mentionsSales(alt) && vocab.Match("no-sales", vocab.Fold(alt)) {
			return form.Shorten(alt, 120)
		}
	}
	return ""
}

// mentionsSales spares the long expression most of a page.
func mentionsSales(text string) bool { return vocab.Mentions("sales-word", text) }
