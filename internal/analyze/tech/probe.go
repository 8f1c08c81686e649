package tech

import (
	_ "embed"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

//go:embed js/probe.js
var probeJS string

// Probe is a JavaScript expression for a page's own world. It returns a map from
// each of the rules' global paths that exists to the version that it holds, or "".
func Probe() string { return probe() }

var probe = sync.OnceValue(func() string {
	var paths []string
	for s := range rules().exact {
		if s.Kind == Global {
			paths = append(paths, strconv.Quote(s.Key))
		}
	}
	slices.Sort(paths)
	return strings.TrimSuffix(strings.TrimSpace(probeJS), ";") + "([" + strings.Join(paths, ",") + "])"
})

// FromRender derives signals from what the browser saw the page do.
func FromRender(r *snapshot.Render) []Signal {
	c := newCollector()
	for path, version := range r.Globals {
		c.add(Signal{Kind: Global, Key: oneLine(path), Value: oneLine(version)})
	}
	for _, name := range r.CookieNames {
		c.offer(Signal{Kind: Cookie, Key: oneLine(name)})
	}
	for _, key := range r.StorageKeys {
		c.offer(Signal{Kind: Storage, Key: oneLine(key)})
	}
	if page, err := url.Parse(r.URL); err == nil {
		c.requests(page, r.Requests)
	}
	return c.sorted()
}

// requests reads what a page asked for. Once another site's frame has loaded,
// an outside request may be that frame's, so only the frames themselves count;
// the page's own outside scripts are still in its DOM.
func (c *collector) requests(page *url.URL, attempts []snapshot.Attempt) {
	embeds := slices.ContainsFunc(attempts, func(a snapshot.Attempt) bool {
		u, err := url.Parse(a.URL)
		return err == nil && a.Kind == ledger.KindFrame && a.Refused == nil && !isOwn(page, u)
	})
	for _, a := range attempts {
		if u, err := url.Parse(a.URL); err == nil && (!embeds || a.Kind == ledger.KindFrame || isOwn(page, u)) {
			c.address(page, u, a.Kind)
		}
	}
}
