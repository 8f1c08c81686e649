package dom

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
)

// Everything of a page gets through, but for what these name.
var (
	unsafeTags = strings.Fields("script style link meta base head title noscript template object embed applet frame frameset portal xmp plaintext noembed noframes param " +
		"next-route-announcer")
	unsafeAttr = regexp.MustCompile(`(?i)^(on[a-z]+|srcdoc|ping|is|section|translation|key|ref|children|dangerously.*|xmlns.*|data-esb-.*)$|` + lexicon.Token)
	attrName   = regexp.MustCompile(`^[a-z_][a-z0-9_-]*$`)
	tagName    = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)
	safeScheme = regexp.MustCompile(`(?i)^(https?:|mailto:|tel:|sms:|fax:|geo:|line:|whatsapp:|data:image/|data:font/|data:application/(x-)?font)`)
)

// AddressAttrs hold one address each.
var AddressAttrs = []string{"href", "src", "action", "formaction", "poster", "cite", "background"}

func isUnsafe(n *Node) bool {
	isPixel := n.Is("img", "iframe") && slices.Contains([]string{"0", "1"}, n.Attr("width")) && slices.Contains([]string{"0", "1"}, n.Attr("height"))
	isHiddenField := n.Is("input") && strings.EqualFold(n.Attr("type"), "hidden")
	return slices.Contains(unsafeTags, n.Tag) || isPixel || isHiddenField
}

// newElement makes an element of what a page had, with its addresses absolute. It returns nil for an unsafe one.
func newElement(tag string, attrs []Attr, base *url.URL) *Node {
	n := &Node{Tag: tag}
	if !tagName.MatchString(tag) {
		n.Tag = "span"
	}
	absolute := func(ref string) string {
		if ref = strings.TrimSpace(ref); strings.HasPrefix(ref, "#") || (strings.HasPrefix(ref, "data:") && safeScheme.MatchString(ref)) {
			return ref
		} else if u, err := base.Parse(ref); err == nil && safeScheme.MatchString(u.String()) {
			return u.String()
		}
		return ""
	}
	for _, a := range attrs {
		switch {
		case a.Name == "class":
			n.Classes = unique(strings.Fields(a.Value))
			continue
		case unsafeAttr.MatchString(a.Name) || !attrName.MatchString(a.Name):
			continue
		case slices.Contains(AddressAttrs, a.Name):
			if a.Value = absolute(a.Value); a.Value == "" && a.Name == "href" {
				a.Value = "#"
			} else if a.Value == "" {
				continue
			}
		case a.Name == "srcset":
			a.Value = MapSrcset(a.Value, absolute)
		case a.Name == "style":
			a.Value = css.ReplaceURLs(a.Value, absolute)
		}
		n.Attrs = append(n.Attrs, a)
	}
	if slices.Contains(strings.Fields(n.Attr("aria-labelledby")), n.Attr("id")) {
		n.Remove("aria-labelledby") // it is named by its own words
	}
	if n.Marks = n.Classes; n.Attr("id") != "" {
		n.Marks = append([]string{n.Attr("id")}, n.Classes...)
	}
	for _, name := range []string{"data-framer-name", "data-section", "data-slot", "data-testid"} {
		if words := strings.Fields(strings.ToLower(n.Attr(name))); len(words) > 0 && len(words) <= 3 {
			n.Marks = append([]string{strings.Join(words, "-")}, n.Marks...)
		}
	}
	if isUnsafe(n) {
		return nil
	}
	return n
}

// MapSrcset replaces the addresses of a srcset attribute, and leaves out those that become "".
func MapSrcset(srcset string, replace func(string) string) string {
	var candidates []string
	for _, c := range weburl.ParseSrcset(srcset) {
		if address := replace(c.URL); address != "" {
			candidates = append(candidates, strings.TrimSpace(address+" "+c.Size))
		}
	}
	return strings.Join(candidates, ", ")
}

func unique(words []string) (kept []string) {
	for _, word := range words {
		if !slices.Contains(kept, word) {
			kept = append(kept, word)
		}
	}
	return kept
}
