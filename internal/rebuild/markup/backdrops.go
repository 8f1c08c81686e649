package markup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// backdrop returns how the url() of a node's styles is written.
func (p *page) backdrop(n *pagetree.Node) func(string) string {
	return func(address string) string {
		if path := p.Assets.Copy(p.render, tailwind.Unquote(`"`+address+`"`)); path != "" {
			return `url("` + path + `")`
		}
		if p.Original {
			p.Losses[MissingImage]++
		}
		color := "transparent"
		if n != nil && n.Picture != nil && n.Picture.Mean != "" && !strings.HasPrefix(address, "data:") && !p.Original {
			color = n.Picture.Mean
		}
		return "linear-gradient(" + color + ", " + color + ")"
	}
}

var soleURL = regexp.MustCompile(`^url\("[^"]*"\)$`)

// ownBackdrop is the background image that a node's style attribute names, or "".
func (p *page) ownBackdrop(n *pagetree.Node) string {
	if !slices.Contains(n.Inline, "background-image") || !n.Pictures(pagetree.Backdrop) {
		return ""
	}
	if value := p.Value(n, "background-image"); soleURL.MatchString(value) && value == pagetree.Value(p.StyleOf(n), p.MobileWidth, "background-image") {
		return value
	}
	return ""
}

// backdropAsData makes content of the picture that each of several like boxes has for itself, as thumbnails and avatars do.
func (p *page) backdropAsData(e *Element, style snapshot.Style) snapshot.Style {
	value := p.ownBackdrop(e.Node)
	if value == "" || p.ownBackdrops[tree.FirstClass(e.Node)] < 2 {
		return style
	}
	image := tsx.String(pagetree.ReplaceURLs(value, p.backdrop(e.Node)))
	e.Attrs = append(e.Attrs, Attr{Name: StylePrefix + "backgroundImage", Value: image, Type: StringType, Noun: "image", Hints: nounsAround(e.Node), Words: true})
	return with(style, map[string]string{"background-image": tailwind.SetElsewhere})
}
