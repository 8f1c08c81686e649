package tech

import (
	_ "embed"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/snapshot"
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
		for _, attempt := range r.Requests {
			if u, err := url.Parse(attempt.URL); err == nil {
				c.address(page, u, attempt.Kind)
			}
		}
	}
	return c.sorted()
}
