package crawl

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

const (
	maxSitemaps = 1000
	// A run leaves the rest for the next, so that sitemaps do not eat the pages' budget.
	sitemapsPerRun     = 10
	sitemapBytesPerRun = 16 << 20
	maxSitemapNesting  = 16
)

// readSitemaps discovers the URLs of the sitemaps that robots.txt names, or of
// the one at the usual place.
func (c *crawler) readSitemaps(ctx context.Context, site *url.URL) error {
	e, origin := c.gate.Evidence(), weburl.Origin(site)
	var queue []string
	if known := e.Find(origin); known != nil {
		queue = append(queue, known.Robots.Sitemaps...)
	}
	guessed := len(queue) == 0
	if guessed {
		queue = []string{"/sitemap.xml"}
	}
	seen, fetched, size := map[string]bool{}, 0, int64(0)
	for i := 0; i < len(queue) && len(seen) < maxSitemaps; i++ {
		u, err := weburl.Resolve(site, queue[i])
		if err != nil || seen[u.String()] {
			continue
		}
		seen[u.String()] = true
		enough := !e.Owns(origin) && (fetched >= sitemapsPerRun || size >= sitemapBytesPerRun)
		resp, _, err := c.gate.Follow(ctx, gate.Request{URL: u, Kind: ledger.KindSitemap, StoredOnly: !c.opts.Sitemaps || enough}, nil)
		if refusal, ok := gate.AsRefusal(err); ok && authz.Passing(refusal.Reason) || err == nil && resp.FailedForNow() {
			if older, _, unread := c.olderAnswer(u); older != nil { // the pages that only it lists must not be lost
				resp, err = older, unread
			}
		}
		optional := guessed && i == 0 // a site need not have one
		if refusal, ok := gate.AsRefusal(err); ok {
			if refusal.Reason == authz.NotStored && c.opts.Sitemaps {
				c.miss(u, coverage.NotReached, "this sitemap is left for the next run", false)
			} else if refusal.Reason != authz.NotStored && !optional {
				c.miss(u, refusal.Reason, refusal.Detail, true)
			}
			continue
		} else if err != nil {
			return err
		}
		if resp.Fresh {
			fetched, size = fetched+1, size+resp.WireSize
		}
		pages, children, err := parseSitemap(resp.Content)
		switch {
		case optional && (!resp.OK() || errors.Is(err, errNoSitemap)):
			continue
		case !resp.OK():
			c.miss(u, coverage.BrokenSitemap, statusText(resp.Status), true)
			continue
		case err != nil:
			c.miss(u, coverage.BrokenSitemap, fmt.Sprintf("%v; %d URLs were read before that", err, len(pages)+len(children)), true)
		}
		queue = append(queue, children...)
		for _, loc := range pages {
			if page, err := weburl.Resolve(u, loc); err == nil {
				c.discover(page, Listed, false)
			}
		}
	}
	if len(seen) >= maxSitemaps {
		c.miss(site, coverage.URLLimit, fmt.Sprintf("sitemaps past the first %d were not read", maxSitemaps), false)
	}
	return nil
}

var errNoSitemap = errors.New("it is no sitemap, feed or list of URLs")

// parseSitemap reads a sitemap, a feed or text, gzipped or not. It returns what it read even with an error.
func parseSitemap(data []byte) (pages, sitemaps []string, err error) {
	if unzip, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		if data, err = io.ReadAll(io.LimitReader(unzip, gate.MaxBodyBytes+1)); err != nil {
			return nil, nil, err
		} else if len(data) > gate.MaxBodyBytes {
			return nil, nil, fmt.Errorf("it unpacks to more than %d MiB", gate.MaxBodyBytes>>20)
		}
	}
	data = bytes.TrimSpace(textfile.Decode(data))
	if bytes.HasPrefix(data, []byte("<")) {
		return parseSitemapXML(data)
	}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); strings.HasPrefix(strings.ToLower(line), "http") {
			pages = append(pages, line)
		}
	}
	if len(pages) == 0 {
		return nil, nil, errNoSitemap
	}
	return pages, nil, nil
}

func parseSitemapXML(data []byte) (pages, sitemaps []string, err error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Strict = false // bare ampersands in URLs are common
	decoder.CharsetReader = func(label string, in io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return in, nil // its byte order mark has been obeyed already
		}
		return charset.NewReaderLabel(label, in)
	}
	var open []string
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return pages, sitemaps, nil
		} else if err != nil {
			return pages, sitemaps, err
		}
		switch t := token.(type) {
		case xml.EndElement:
			open = open[:max(0, len(open)-1)]
		case xml.StartElement:
			if len(open) == 0 && !slices.Contains(sitemapRoots, strings.ToLower(t.Name.Local)) {
				return pages, sitemaps, errNoSitemap
			} else if len(open) > maxSitemapNesting {
				return pages, sitemaps, fmt.Errorf("its elements nest more than %d deep", maxSitemapNesting)
			}
			open = append(open, strings.ToLower(t.Name.Local))
			path := strings.Join(open, "/")
			if path == atomLink && isAlternate(t) {
				pages = append(pages, attribute(t, "href"))
			}
			if !namesURLInText(open, path) {
				continue
			}
			var loc string
			if err := decoder.DecodeElement(&loc, &t); err != nil {
				return pages, sitemaps, err
			}
			switch loc = strings.TrimSpace(loc); {
			case loc == "":
			case open[1] == "sitemap":
				sitemaps = append(sitemaps, loc)
			default:
				pages = append(pages, loc)
			}
			open = open[:len(open)-1]
		}
	}
}

// The sitemap protocol also takes RSS and Atom feeds.
var sitemapRoots = []string{"urlset", "sitemapindex", "rss", "rdf", "feed"}

const atomLink = "feed/entry/link"

// namesURLInText reports whether the innermost open element holds a page's or a sitemap's URL.
func namesURLInText(open []string, path string) bool {
	location := len(open) == 3 && open[2] == "loc" // deeper ones are images and videos
	return location || path == "rss/channel/item/link" || path == "rdf/item/link"
}

// isAlternate tells an Atom entry's own page from its comments and enclosures.
func isAlternate(link xml.StartElement) bool {
	rel := attribute(link, "rel")
	return (rel == "" || rel == "alternate") && attribute(link, "href") != ""
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}
