package api

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/script"
)

// Script is what a script names, and the fact that says so.
type Script struct {
	script.Names
	Fact string
	// Inline is true for the scripts inside a page.
	Inline bool
}

// placer puts the addresses in scripts under their bases, and leaves out those that are no endpoints.
type placer struct {
	Input
	calls []*use
	// roots are the starts of the called paths, such as /api/v1/, each after its origin.
	roots map[string]bool
	// bases counts, for each client or computed start, the bases that calls have shown for it.
	bases map[string]map[string]int
	// sections holds the first segment of each page's path.
	sections map[string]bool
}

func (in Input) mentions(calls []*use) (uses []*use) {
	p := placer{Input: in, roots: map[string]bool{}, bases: map[string]map[string]int{}, sections: map[string]bool{}}
	seen := map[string]bool{}
	for _, c := range calls {
		if address := c.origin + "/" + joined(c.rest); !seen[address] {
			seen[address], p.calls = true, append(p.calls, c)
			p.roots[c.origin+rootOf("/"+joined(c.rest))] = true
		}
	}
	for _, page := range in.Pages {
		p.sections[section(page)] = true
	}
	shown := map[*script.Mention]string{}
	p.each(func(m *script.Mention, _ Script) {
		if base, ok := p.baseShown(m); ok {
			if shown[m] = base; p.bases[m.Base] == nil {
				p.bases[m.Base] = map[string]int{}
			}
			p.bases[m.Base][base]++
		}
	})
	p.each(func(m *script.Mention, s Script) {
		base, known := shown[m]
		if !known {
			base, known = p.baseLikely(m)
		}
		origin, path := p.splitOrigin(base + m.Path)
		if p.accepts(m, origin, path) {
			uses = append(uses, &use{mention: m, inline: s.Inline, facts: []string{s.Fact}, method: m.Method, origin: origin, unknownBase: !known, rest: segmentsOf(path, true)})
		}
	})
	return uses
}

func (p placer) each(visit func(*script.Mention, Script)) {
	for _, s := range p.Scripts {
		for i := range s.Mentions {
			visit(&s.Mentions[i], s)
		}
	}
}

func section(path string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return first
}

// rootOf is a path up to the end of its first run of segments such as api and v1, or "".
func rootOf(path string) string {
	segments := strings.Split(path, "/")
	segments = segments[:len(segments)-1]
	end := slices.IndexFunc(segments, func(s string) bool { return naming.IsPrefix(s) && !naming.IsID(s) })
	if end < 0 {
		return ""
	}
	for end < len(segments) && naming.IsPrefix(segments[end]) {
		end++
	}
	return strings.Join(segments[:end], "/") + "/"
}

// mayHaveBase is false for an address that is whole as the script writes it.
func mayHaveBase(m *script.Mention) bool {
	return m.Origin == "" && (m.Base != "" || m.Use == script.Requested)
}

// baseShown returns what stands before the mention's path in a call.
func (p placer) baseShown(m *script.Mention) (base string, found bool) {
	template := segmentsOf(m.Path, true)
	if !mayHaveBase(m) || template[0].hole {
		return "", false
	}
	for _, c := range p.calls {
		extra := len(c.rest) - len(template)
		if extra < 0 || !fits(c.rest[extra:], template) || slices.ContainsFunc(c.rest[:extra], func(s segment) bool { return naming.IsID(s.text) }) {
			continue
		}
		if before := c.origin + strings.TrimSuffix("/"+joined(c.rest[:extra]), "/"); !found || len(before) < len(base) {
			base, found = before, true
		}
	}
	return base, found
}

// baseLikely returns the base of a mention that no call matches.
func (p placer) baseLikely(m *script.Mention) (base string, known bool) {
	if !mayHaveBase(m) {
		return m.Origin, true
	}
	whole := script.LooksLikeAPI(m.Path) && rootOf(m.Path) != "" && !strings.HasPrefix(m.Path, "/v")
	if votes := p.bases[m.Base]; votes != nil && m.Base != "{}" {
		base = slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b string) int { return cmp.Compare(votes[a], votes[b]) })
		if origin, path := p.splitOrigin(base); whole && script.LooksLikeAPI(path) {
			return origin, true
		}
		return base, true
	}
	var declared []string
	for _, s := range p.Scripts {
		declared = append(declared, s.Bases...)
	}
	slices.Sort(declared)
	switch declared = slices.Compact(declared); {
	case whole:
		return "", true
	case m.Base != "":
		return "", false
	case len(declared) == 1:
		return declared[0], true
	}
	return "", len(declared) == 0
}

// splitOrigin parts an address into its origin, which is empty for the site's own, and its path.
func (in Input) splitOrigin(address string) (origin, path string) {
	scheme, rest, isAbsolute := strings.Cut(address, "://")
	if !isAbsolute {
		return "", address
	}
	host, path, _ := strings.Cut(rest, "/")
	return in.originOf(&url.URL{Scheme: scheme, Host: host}), "/" + path
}

func (in Input) originOf(u *url.URL) string {
	if u.Host == in.Site.Host {
		return ""
	}
	return strings.Replace(u.Scheme, "ws", "http", 1) + "://" + u.Host
}

func (p placer) accepts(m *script.Mention, origin, path string) bool {
	namesSomething := slices.ContainsFunc(segmentsOf(path, true), func(s segment) bool {
		return !s.hole && s.text != "" && (!naming.IsPrefix(s.text) || s.text == "graphql")
	})
	isCalled := slices.ContainsFunc(p.calls, func(c *use) bool { return c.origin == origin })
	_, host, _ := strings.Cut(origin, "://")
	isBatch := strings.Contains(path, "/trpc/") && strings.Contains(path, ",")
	if !namesSomething || isBatch || origin != "" && !isCalled && !p.IsOwnHost(host) {
		return false
	}
	root := rootOf(path)
	underCalledRoot := root != "" && p.roots[origin+root]
	switch m.Use {
	case script.Linked:
		return underCalledRoot && !p.sections[section(path)]
	case script.Written:
		// A manual keeps its reference pages under /api/.
		startsAsAPI := naming.IsPrefix(section(path)) && !strings.HasPrefix(path, "/v") && !p.sections[section(path)]
		return (underCalledRoot || startsAsAPI) && !strings.HasSuffix(path, "/")
	}
	return true
}
