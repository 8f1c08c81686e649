package infer

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/infer/subject"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// placedForm is a form with its page and what it is for.
type placedForm struct {
	observe.Fact[blueprint.Form]
	purpose
	// screen stands for its page, and is "" for the page at which the crawl logged in.
	url, route, screen string
}

// forms lists the site's forms, that of the crawl's own login first. The site's nature must be known.
func (b *builder) forms() []placedForm {
	if b.placedForms != nil {
		return b.placedForms
	}
	list := []placedForm{}
	add := func(forms []observe.Fact[blueprint.Form], address, screen string) {
		for _, f := range forms {
			list = append(list, placedForm{f, b.purposeOf(f.Value, route(address)), blueprint.MaskURL(address), route(address), screen})
		}
	}
	if b.Login != nil {
		add(b.Login.Forms, b.Login.URL, "")
	}
	for _, p := range b.Pages {
		add(p.Forms, p.URL, p.Home)
	}
	b.placedForms = list
	return list
}

// namedLink is a link whose address or words name a subject.
type namedLink struct {
	observe.Link
	*subject.Subject
	screen, fact string
	// agrees is true where both do.
	agrees bool
}

// namedLinks lists the links of the navigation, the footer, the entry page and the login page that name a subject.
func (b *builder) namedLinks() []namedLink {
	if b.links != nil {
		return b.links
	}
	b.links = []namedLink{}
	seen := map[observe.Link]bool{}
	add := func(links observe.Fact[[]observe.Link], screen string, isEntry bool) {
		for _, l := range links.Value {
			// An article's own links are about its subject, unless they lead to a step of buying.
			if isOffer := l.Area != "" || isEntry || strings.Contains(l.URL, "/checkout"); !isOffer || seen[l] || b.isDead(l.URL) {
				continue
			}
			seen[l] = true
			if named := b.nameLink(l); named.Subject != nil {
				named.screen, named.fact = screen, links.ID
				b.links = append(b.links, named)
			}
		}
	}
	for _, p := range b.Screens {
		add(p.Links, p.ScreenID, p == b.Screens[0])
	}
	if b.Login != nil {
		add(b.Login.Links, "", true)
	}
	return b.links
}

// nameLink goes by the address before the words: "Support" may lead to /contact.
func (b *builder) nameLink(l observe.Link) namedLink {
	u, err := weburl.Absolute(l.URL)
	if err != nil {
		return namedLink{}
	}
	byLabel, byAddress := subject.OfLabel(l.Text), subject.OfAddress(route(l.URL))
	switch isForeign := b.party(u.Host) == thirdParty; {
	case isForeign && byAddress != nil && byLabel == byAddress: // a product's own app, or its form on another service
		return namedLink{Link: l, Subject: byLabel, agrees: l.Area != "" || byLabel.Has(subject.Button)}
	case isForeign && (l.Area == "" || byLabel != nil && byLabel.Feature == "languages"):
		return namedLink{}
	case isForeign, byAddress == nil, byLabel != nil && byLabel.Feature == "languages":
		if namesContent(u) || lastSegment(u.Path) == "admin" { // "Staff" may be their way in
			return namedLink{}
		}
		return namedLink{Link: l, Subject: byLabel}
	case namesContent(u) && byAddress.Feature != "search":
		return namedLink{}
	case namesContent(u):
		l.Text = "" // it is what was searched for
	}
	return namedLink{Link: l, Subject: byAddress, agrees: byLabel != nil && byLabel.Feature == byAddress.Feature}
}

// linkFor returns the first link to a feature, or nil.
func (b *builder) linkFor(key string) *namedLink {
	if i := slices.IndexFunc(b.namedLinks(), func(l namedLink) bool { return l.Feature == key }); i >= 0 {
		return &b.links[i]
	}
	return nil
}

// selection is the address of some content: a tag's, a search's or a record's.
var selection = regexp.MustCompile(`(?i)/(tags?|labels?|topics?|categor(y|ies)|channels?|folders?|view)/[^/]|[?&](q|s|query|search|tags?|labels?|topic|category|filter)=[^&]`)

// namesContent reports whether a link's words are those of the content that it leads to, such as a tag called "news".
func namesContent(u *url.URL) bool {
	address := strings.TrimSuffix(u.Path+"/"+u.Fragment, "/")
	return selection.MatchString(address+"?"+u.RawQuery) || naming.IsID(path.Base(address))
}

func (b *builder) isOwnPage(address string) bool {
	u, err := weburl.Absolute(address)
	return err == nil && b.party(u.Host) == ownHost && !weburl.IsFile(u)
}

// isDead reports whether the site answered an address with an error.
func (b *builder) isDead(address string) bool {
	if b.dead == nil {
		b.dead = map[string]bool{}
		for _, e := range b.x.SiteInventory.Excluded {
			b.dead[e.URL] = e.Reason == coverage.HTTPError
		}
	}
	return b.dead[address]
}

// chartOn returns a screen's first chart, or nil. A drawing counts only if it is large and the site loads a library that plots data.
func (b *builder) chartOn(p *observe.Page) *blueprint.Element {
	const narrowest, lowest = 200, 80
	libraries, _ := b.stack("charts")
	if !slices.ContainsFunc(libraries, func(name string) bool { return name != "Mermaid" }) {
		return nil
	}
	for i, c := range p.Components.Value {
		if c.Role == "chart" && c.Tag != "iframe" && c.Tag != "img" && c.Desktop != nil && c.Desktop.Width >= narrowest && c.Desktop.Height >= lowest {
			return &p.Components.Value[i]
		}
	}
	return nil
}
