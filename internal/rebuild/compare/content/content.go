// Package content reads what a page says and links to, and compares that between pages. It needs no browser.
package content

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// Page is the content of one document.
type Page struct {
	// Texts are the runs of text between tags, in order.
	Texts []string
	// Head holds the title, the language and the like, by names such as "og:image".
	Head  map[string]string
	Links []Link
	// Sizes are the other files of pictures, which a browser chooses among.
	Sizes []*url.URL
	// Anchors are the ids and names that a link may lead to.
	Anchors map[string]bool
}

// Link is an address that a page names.
type Link struct {
	// Href is as it was written.
	Href  string
	URL   *url.URL
	Words string
	// Picture is true for an img, and InNavigation for a link in the page's menus.
	Picture, InNavigation bool
	// Acts is true where a script would send it as a POST or a DELETE.
	Acts bool
}

// Read takes the content of a document that was served from at.
func Read(root *html.Node, at *url.URL) *Page {
	p := &Page{Head: map[string]string{}, Anchors: map[string]bool{}}
	p.read(root, weburl.Base(root, at), false)
	return p
}

var navigationName = regexp.MustCompile(`(?i)(^|[-_ g])nav(i|bar|igation)?([-_ ]|$)|(^|[-_ ])menu([-_ ]|$)`)

func isNavigation(n *html.Node) bool {
	isNamed := !htmltree.Is(n, "html", "body") && navigationName.MatchString(htmltree.Attr(n, "id")+" "+htmltree.Attr(n, "class"))
	return isNamed || htmltree.Is(n, "nav", "header") || htmltree.Keyword(n, "role") == "navigation"
}

func (p *Page) read(parent *html.Node, base *url.URL, inNavigation bool) {
	var run strings.Builder
	for n := range parent.ChildNodes() {
		if n.Type == html.TextNode {
			run.WriteString(n.Data)
		}
		if n.Type != html.ElementNode { // React parts the words of one text with comments
			continue
		}
		p.addText(&run)
		p.readHead(n, base)
		p.readLink(n, base, inNavigation)
		if !htmltree.Is(n, "script", "style", "noscript", "template", "title", "iframe", "svg") {
			p.read(n, base, inNavigation || isNavigation(n))
		}
	}
	p.addText(&run)
}

func (p *Page) addText(run *strings.Builder) {
	if text := oneLine(run.String()); text != "" {
		p.Texts = append(p.Texts, text)
	}
	run.Reset()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (p *Page) readLink(n *html.Node, base *url.URL, inNavigation bool) {
	p.Anchors[htmltree.Attr(n, "id")] = true
	for candidate := range strings.SplitSeq(htmltree.Attr(n, "srcset"), ",") {
		address, _, _ := strings.Cut(oneLine(candidate), " ")
		if u, err := weburl.Resolve(base, address); err == nil && address != "" {
			p.Sizes = append(p.Sizes, u)
		}
	}
	var l Link
	switch {
	case htmltree.Is(n, "a", "area"):
		p.Anchors[htmltree.Attr(n, "name")] = true
		l = Link{Href: htmltree.Attr(n, "href"), Words: cmp.Or(htmltree.Text(n, 200), htmltree.Attr(n, "aria-label"), htmltree.Attr(n, "title"))}
		if picture := htmltree.First(n, "img"); picture != nil {
			l.Words = cmp.Or(l.Words, htmltree.Attr(picture, "alt"))
		}
		l.InNavigation = inNavigation
		l.Acts = slices.ContainsFunc([]string{"data-method", "data-turbo-method", "data-confirm"}, func(name string) bool { return htmltree.Has(n, name) })
	case htmltree.Is(n, "img"):
		l = Link{Href: htmltree.Attr(n, "src"), Words: htmltree.Attr(n, "alt"), Picture: true}
	}
	if l.Href == "" {
		return
	}
	if u, err := weburl.Resolve(base, l.Href); err == nil { // mailto: and the like lead to no page
		l.URL = u
		p.Links = append(p.Links, l)
	}
}

// present stands for a value that a move may rightly change, such as the file of an icon.
const present = "present"

func (p *Page) readHead(n *html.Node, base *url.URL) {
	set := func(name, value string) {
		if value = oneLine(value); value != "" && p.Head[name] == "" {
			p.Head[name] = value
		}
	}
	rel := strings.Fields(htmltree.Keyword(n, "rel"))
	switch name := cmp.Or(htmltree.Keyword(n, "property"), htmltree.Keyword(n, "name")); {
	case htmltree.Is(n, "html"):
		set("lang", htmltree.Keyword(n, "lang"))
		if htmltree.Keyword(n, "dir") == "rtl" {
			set("dir", "rtl")
		}
	case htmltree.Is(n, "title") && n.FirstChild != nil:
		set("title", n.FirstChild.Data)
	case htmltree.Is(n, "script") && htmltree.Keyword(n, "type") == "application/ld+json":
		set("json-ld", present)
	case htmltree.Is(n, "link") && slices.Contains(rel, "icon"):
		set("icon", present)
	case htmltree.Is(n, "link") && slices.Contains(rel, "canonical"):
		if u, err := weburl.Resolve(base, htmltree.Attr(n, "href")); err == nil {
			u.RawPath = "" // %e6 and %E6 are one address
			set("canonical", u.RequestURI())
		}
	case !htmltree.Is(n, "meta") || htmltree.Attr(n, "content") == "":
	case name == "og:image" || name == "og:url":
		set(name, present)
	case slices.Contains([]string{"description", "robots", "og:title", "og:description", "og:type", "og:site_name"}, name):
		set(name, htmltree.Attr(n, "content"))
	}
}

// Shown lists the runs of text that a stored view lays out and does not hide.
func Shown(l *snapshot.Layout) (texts []string) {
	column := slices.Index(l.Properties, "visibility")
	isHidden := func(n *snapshot.Node) bool {
		return n.Box != nil && column >= 0 && n.Style < len(l.Styles) && column < len(l.Styles[n.Style]) && l.Styles[n.Style][column] != "visible"
	}
	page, parent := &Page{}, -1
	var run strings.Builder
	for _, n := range l.Nodes {
		if n.Tag != snapshot.TagText || n.Parent != parent {
			page.addText(&run)
		}
		if parent = n.Parent; n.Tag == snapshot.TagText && n.Box != nil && !isHidden(&l.Nodes[n.Parent]) {
			run.WriteString(n.Text)
		}
	}
	page.addText(&run)
	return page.Texts
}

// Key is the same for two texts that differ only in white space.
func Key(text string) string { return strings.Join(strings.Fields(text), "") }

// Without returns texts less one occurrence of each of others.
func Without(texts, others []string) (rest []string) {
	spare := make(map[string]int, len(others))
	for _, text := range others {
		spare[Key(text)]++
	}
	for _, text := range texts {
		if key := Key(text); spare[key] > 0 {
			spare[key]--
		} else {
			rest = append(rest, text)
		}
	}
	return rest
}
