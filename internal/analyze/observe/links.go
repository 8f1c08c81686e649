package observe

import (
	"iter"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// maxLinks holds for each area, so that a long article does not crowd out the footer.
const maxLinks = 150

// Link is a link to another page.
type Link struct {
	blueprint.Link
	// Area is navigation, footer or empty.
	Area string `json:"area,omitzero"`
}

var (
	links = define("page-links", blueprint.SectionScreens, ofPage((*page).links))
	// link is the first link to the URL that the locator holds.
	link = define("page-link", blueprint.SectionScreens, func(s *Source, address string) (Link, error) {
		p, err := s.page()
		if err != nil {
			return Link{}, err
		}
		for n, to := range p.anchors() {
			if to == address {
				return p.link(n, to), nil
			}
		}
		return Link{}, errNothing
	})
)

// anchors yields the links to other pages, those in closed menus too, each with its URL.
func (p *page) anchors() iter.Seq2[*html.Node, string] {
	return func(yield func(*html.Node, string) bool) {
		self, resolved := blueprint.MaskURL(weburl.Page(p.url).String()), map[string]string{}
		for n := range p.body.Descendants() {
			if !htmltree.Is(n, "a", "area") || !htmltree.Has(n, "href") {
				continue
			}
			href := htmltree.Attr(n, "href")
			if i := strings.IndexByte(href, '#'); i >= 0 && !strings.HasPrefix(href[i:], "#/") && !strings.HasPrefix(href[i:], "#!") {
				if href = href[:i]; href == "" {
					continue
				}
			}
			address, known := resolved[href]
			if !known {
				if u, err := weburl.Resolve(p.base, href); err == nil {
					address = blueprint.MaskURL(weburl.Page(u).String())
				}
				resolved[href] = address
			}
			if address != "" && address != self && !yield(n, address) {
				return
			}
		}
	}
}

func (p *page) link(n *html.Node, address string) Link {
	text := p.name(n)
	// A card that is one link is named by its heading.
	if heading := p.firstHeading(n); heading != "" {
		text = heading
	}
	return Link{blueprint.Link{Text: text, URL: address}, p.areaOf(n)}
}

func (p *page) links() []Link {
	var list []Link
	at, counts := map[string]int{}, map[string]int{}
	for n, address := range p.anchors() {
		if i, seen := at[address]; seen {
			if list[i].Text == "" {
				list[i].Text = p.name(n)
			}
		} else if area := p.areaOf(n); counts[area] < maxLinks {
			counts[area]++
			at[address], list = len(list), append(list, p.link(n, address))
		}
	}
	return list
}
