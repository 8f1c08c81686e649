package infer

import (
	"cmp"
	"iter"
	"net"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

// The parties that a host can be.
const (
	ownHost    = "site"
	firstParty = "first"
	thirdParty = "third"
)

// exchange is requests of a screen, with the fact that holds them.
type exchange struct {
	observe.Exchange
	screen, fact string
}

func exchangesOf(screens ...*observe.Page) iter.Seq[exchange] {
	return func(yield func(exchange) bool) {
		for _, p := range screens {
			for _, f := range p.Requests {
				for _, e := range f.Value {
					if !yield(exchange{e, p.ScreenID, f.ID}) {
						return
					}
				}
			}
		}
	}
}

func (b *builder) party(host string) string {
	u := &url.URL{Host: host}
	if weburl.SameSite(u, b.URL) {
		return ownHost
	}
	domain, err := publicsuffix.EffectiveTLDPlusOne(b.URL.Hostname())
	if u.Hostname() == b.URL.Hostname() || err == nil && net.ParseIP(u.Hostname()) == nil && strings.HasSuffix("."+u.Hostname(), "."+domain) {
		return firstParty
	}
	return thirdParty
}

// isAPI tells the application's own data calls from a widget's, and from files that a script loads.
func (b *builder) isAPI(e observe.Exchange) bool {
	if e.Kind != ledger.KindData && e.Kind != ledger.KindStream {
		return false
	}
	if service, known := e.Service(); known && b.party(e.Host) == thirdParty && service.Purpose != thirdparty.Platform && service.Purpose != thirdparty.Search {
		return false
	}
	return !slices.Contains(strings.Fields(".svg .js .mjs .css .wasm .woff .woff2 .png .jpg .webp .map .html .webmanifest"), path.Ext(e.Pattern)) && !strings.HasPrefix(e.Pattern, "/cdn-cgi/")
}

// call is a request of the blueprint with what the data model needs of it.
type call struct {
	*blueprint.Request
	sent   *observe.Shape
	bodies []observe.Fact[*observe.Shape]
}

func (b *builder) requests() {
	at := map[observe.Endpoint]*call{}
	var calls []*call
	for e := range exchangesOf(b.Screens...) {
		c := at[e.Endpoint]
		if c == nil {
			c = &call{bodies: b.Bodies[e.Endpoint], Request: &blueprint.Request{
				Method: e.Method, Host: e.Host, URLPattern: e.Pattern, Kind: string(e.Kind), API: b.isAPI(e.Exchange), Operation: e.Operation,
			}}
			at[e.Endpoint], calls = c, append(calls, c)
		}
		// A success says most about an endpoint, and any answer more than none.
		if c.Count == 0 || c.Status == 0 && e.Status != 0 || c.Status/100 != 2 && e.Status/100 == 2 {
			c.Status, c.Refused, c.ContentType = e.Status, e.Refused, e.ContentType
		}
		c.Query, c.Count, c.sent, c.Refs = observe.Union(c.Query, e.Query), c.Count+e.Count, cmp.Or(c.sent, e.Body), cite(c.Refs, e.fact)
		if n := len(c.Screens); n == 0 || c.Screens[n-1] != e.screen {
			c.Screens = append(c.Screens, e.screen)
		}
	}
	b.calls = where(calls, func(c *call) bool { return c.API })
	for _, c := range calls {
		c.RequestShape = c.sent.Outline()
		for _, body := range c.bodies { // an empty list shows the least
			if outline := body.Value.Outline(); len(outline) > len(c.ResponseShape) {
				c.ResponseShape = outline
			}
			c.Refs = append(c.Refs, body.ID)
		}
	}
	b.dataModel()
	for _, c := range append(slices.Clone(b.calls), where(calls, func(c *call) bool { return !c.API })...) {
		b.x.ObservedRequests = append(b.x.ObservedRequests, *c.Request)
	}
	if !b.rendered() {
		b.needsBrowser(topic{blueprint.SectionRequests, "script-requests", say("gap.script-requests")})
	}
}

// askedBy lists the URLs that a screen asked for.
func askedBy(p *observe.Page) (urls []string) {
	if p.Rendered.Seen() {
		for _, a := range p.Render.Requests {
			urls = append(urls, a.URL)
		}
		return urls
	}
	for _, asset := range p.Assets {
		urls = append(urls, asset.URL)
	}
	return append(urls, p.URL)
}

func (b *builder) hosts() {
	hosts := []blueprint.Host{{Host: b.URL.Host, Party: ownHost, Refs: refs(b.Screens[0].Connection.ID)}}
	at := map[string]int{b.URL.Host: 0}
	for e := range exchangesOf(b.Screens...) {
		if _, known := at[e.Host]; !known {
			at[e.Host], hosts = len(hosts), append(hosts, blueprint.Host{Host: e.Host, Party: b.party(e.Host)})
		}
		h := &hosts[at[e.Host]]
		h.Kinds, h.Contacted, h.Refs = appendNew(h.Kinds, string(e.Kind)), h.Contacted || e.Status != 0, cite(h.Refs, e.fact)
		if service, known := e.Service(); known && h.Service == "" && h.Party == thirdParty {
			h.Service, h.Purpose = service.Name, string(service.Purpose)
		}
	}
	asked := map[string]bool{}
	for _, p := range b.Screens {
		for _, address := range askedBy(p) {
			u, err := url.Parse(address)
			if err != nil || asked[address] {
				continue
			}
			if i, known := at[u.Host]; known {
				asked[address] = true
				hosts[i].Requests++
			}
		}
	}
	b.x.DeliveryTopology.Hosts = hosts
	b.x.ComplianceSurfaces.ThirdParties = where(hosts, func(h blueprint.Host) bool { return h.Party == thirdParty })
}
