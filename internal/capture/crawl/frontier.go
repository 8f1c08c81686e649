package crawl

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
)

// A site that gives every page a folder of its own must not make a queue for each.
const (
	maxSections         = 200
	maxShapesPerSection = 50
	// navPerShape is how many alike pages the main navigation may put first.
	navPerShape = 3
)

// frontier hands out first the page that is least like those already visited.
type frontier struct {
	sections map[string]*section
	shapes   []*shape
}

// section is a top-level folder.
type section struct {
	visits int
	shapes map[string]*shape
}

// shape is a queue of URLs that look alike.
type shape struct {
	section    *section
	visits     int
	depth      int
	nav, other []*url.URL
}

// shapeOf is the same for URLs that probably show the same kind of page.
func shapeOf(u *url.URL) string {
	route := strings.TrimSuffix(weburl.Pattern(u), "/")
	if base := path.Base(route); strings.HasPrefix(base, "index.") && strings.Count(route, "/") == 1 {
		route = ""
	}
	if strings.Count(route, "/") > 1 && !weburl.IsHashRoute(u) {
		route = path.Dir(route) + "/*"
	}
	return digits.ReplaceAllString(route, "0")
}

func (f *frontier) shapeFor(u *url.URL) *shape {
	name, top := shapeOf(u), u.Host
	if segments := strings.Split(name, "/"); len(segments) > 2 && (len(f.sections) < maxSections || f.sections[top+"/"+segments[1]] != nil) {
		top += "/" + segments[1]
	}
	if f.sections[top] == nil {
		f.sections[top] = &section{shapes: map[string]*shape{}}
	}
	s := f.sections[top]
	if s.shapes[name] == nil && len(s.shapes) >= maxShapesPerSection {
		name = "**"
	}
	if s.shapes[name] == nil {
		s.shapes[name] = &shape{section: s, depth: strings.Count(name, "/")}
		f.shapes = append(f.shapes, s.shapes[name])
	}
	return s.shapes[name]
}

func (f *frontier) push(u *url.URL, nav bool) {
	if s := f.shapeFor(u); nav {
		s.nav = append(s.nav, u)
	} else {
		s.other = append(s.other, u)
	}
}

func (f *frontier) visited(u *url.URL) {
	s := f.shapeFor(u)
	s.visits++
	s.section.visits++
}

// urgency puts the main navigation first, then unseen shapes, then rarely seen ones.
func (s *shape) urgency() int {
	if len(s.nav) > 0 && s.visits < navPerShape {
		return s.visits - navPerShape
	}
	return s.visits
}

// pop returns nil when no URL is left.
func (f *frontier) pop() *url.URL {
	var best *shape
	for _, s := range f.shapes {
		if len(s.nav)+len(s.other) > 0 && (best == nil ||
			cmp.Or(s.urgency()-best.urgency(), s.section.visits-best.section.visits, s.depth-best.depth) < 0) {
			best = s
		}
	}
	if best == nil {
		return nil
	}
	queue := &best.other
	if len(best.nav) > 0 {
		queue = &best.nav
	}
	u := (*queue)[0]
	*queue = (*queue)[1:]
	return u
}
