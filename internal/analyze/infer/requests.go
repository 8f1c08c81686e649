package infer

import (
	"iter"
	"net"
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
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

func (b *builder) endpointsAndModel() {
	m := &model{}
	for _, f := range b.Declared {
		m.readDeclared(f)
	}
	b.describeAPI(&m.Model)
	b.dataModel(m)
	for _, e := range api.InOrderOfUse(b.endpoints) {
		b.x.ObservedRequests = append(b.x.ObservedRequests, b.requestsOf(e)...)
	}
}

func (b *builder) requests() {
	b.endpointsAndModel()
	type group struct {
		observe.Endpoint
		query string
	}
	at := map[group]int{}
	for e := range exchangesOf(b.Screens...) {
		if b.isAPI(e.Endpoint, e.Query) {
			continue
		}
		key := group{e.Endpoint, strings.Join(e.Query, "&")}
		if _, known := at[key]; !known {
			at[key] = len(b.x.ObservedRequests)
			b.x.ObservedRequests = append(b.x.ObservedRequests, blueprint.Request{
				Method: e.Method, Host: e.Host, URLPattern: e.Pattern, Query: e.Query, Kind: string(e.Kind), Operation: e.Operation, RequestShape: e.Body.Outline(),
			})
		}
		r := &b.x.ObservedRequests[at[key]]
		// A success says most about a file, and any answer more than none.
		if isBetter := (r.Status == 0 && e.Status != 0) || (r.Status/100 != 2 && e.Status/100 == 2); r.Count == 0 || isBetter {
			r.Status, r.Refused, r.ContentType = e.Status, e.Refused, e.ContentType
		}
		r.Count, r.Refs = r.Count+e.Count, cite(r.Refs, e.fact)
		if n := len(r.Screens); n == 0 || r.Screens[n-1] != e.screen {
			r.Screens = append(r.Screens, e.screen)
		}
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
