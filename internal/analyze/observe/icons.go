package observe

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
)

var (
	iconFamily = regexp.MustCompile(`(?i)^[^,]*((^|[^a-z,])icon|icons|symbols|awesome|glyph)`)
	iconClass  = regexp.MustCompile(`(^|\s)(material-(icons|symbols)|google-symbols)`)
	ligature   = regexp.MustCompile(`^[\w-]{1,40}$`)
)

// IsIconFont reports whether the first family of a font-family draws icons.
func IsIconFont(stack string) bool { return iconFamily.MatchString(stack) }

// iconName returns the word that n's font turns into an icon, or "".
func (p *page) iconName(n *html.Node) string {
	if n.Type != html.ElementNode || n.FirstChild == nil || n.FirstChild != n.LastChild || n.FirstChild.Type != html.TextNode {
		return ""
	}
	stack := p.style(n, "font-family")
	// The class tells also where the font's style sheet was not fetched.
	if !iconClass.MatchString(htmltree.Attr(n, "class")) && (stack == p.style(n.Parent, "font-family") || !IsIconFont(stack)) {
		return ""
	}
	return ligature.FindString(strings.TrimSpace(n.FirstChild.Data))
}

func (p *page) isIcon(n *html.Node) bool { return p.iconName(n) != "" }

// withoutIcons takes the ligatures inside n out of its name, unless it has no other.
func (p *page) withoutIcons(name string, n *html.Node) string {
	words := name
	for d := range n.Descendants() {
		if icon := p.iconName(d); icon != "" && htmltree.Keyword(d, "aria-hidden") != "true" && p.label(n) == "" {
			words = strings.Replace(words, icon, "", 1)
		}
	}
	if strings.TrimSpace(words) == "" {
		return name
	}
	return words
}
