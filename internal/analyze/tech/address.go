package tech

import (
	"net/url"
	"path"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

// isOwn reports whether u is on the site's host or, for a name, under the same registered domain.
func isOwn(site, u *url.URL) bool {
	if weburl.SameSite(site, u) {
		return true
	}
	domain, err := publicsuffix.EffectiveTLDPlusOne(site.Hostname())
	return err == nil && strings.HasSuffix("."+u.Hostname(), "."+domain)
}

// isBuildingBlock reports whether the code at u is part of how the site is
// built. What a chat widget or a video player is made of says nothing of the site.
func isBuildingBlock(site, u *url.URL) bool {
	service, known := thirdparty.Lookup(u)
	if !known || isOwn(site, u) {
		return true
	}
	if service.Name == "Google static content" { // where Google's own widgets keep their code
		return false
	}
	return service.Purpose == thirdparty.CDN || service.Purpose == thirdparty.Fonts || service.Purpose == thirdparty.Platform
}

// address reads a URL that the page loads.
func (c *collector) address(page, u *url.URL, kind ledger.Kind) {
	own := isOwn(page, u)
	service, known := thirdparty.Lookup(u)
	if known && !own {
		// A payment brand's logo does not show that the site takes its payments.
		if kind != ledger.KindImage || service.Tracks() || service.Purpose == thirdparty.Platform || service.Purpose == thirdparty.CDN {
			c.offer(Signal{Kind: Service, Key: service.Name, Value: u.Hostname()})
		}
	}
	isCode := kind == ledger.KindScript || kind == ledger.KindStylesheet
	if isCode {
		c.cdnPackage(service.Name, u)
	}
	switch {
	case isCode && !own && !known:
		// A stranger's folders, such as /wp-content/, tell how the stranger's site is built.
		c.offer(Signal{Kind: URL, Value: oneLine(u.Scheme + "://" + u.Host + "/…/" + path.Base(u.EscapedPath()))})
	case isCode && isBuildingBlock(page, u), own && kind == ledger.KindData:
		c.offer(Signal{Kind: URL, Value: withoutQuery(u)})
	}
}

// withoutQuery drops credentials and every parameter but WordPress's version stamp.
func withoutQuery(u *url.URL) string {
	kept := url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path, RawPath: u.RawPath}
	if version := u.Query().Get("ver"); version != "" {
		kept.RawQuery = "ver=" + url.QueryEscape(version)
	}
	return oneLine(kept.String())
}
