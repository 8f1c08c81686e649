package explore

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
)

// siblingsAtOnce is how many pages of one section are mapped before the other sections get their turn.
const siblingsAtOnce = 4

// urgency orders the queue, lowest first: what creates, then new sections, and last what only shows a page another way.
func (x *explorer) urgency(l lead, pattern string, sections map[string]int) int {
	const seed, creating, ordinary, aside = -1, 0, 1, 4
	const deep = 2 // slashes below the entry page
	offLimits := safemode.Place(pattern) != ""
	switch {
	case l.seed:
		return seed
	case (l.inSettings || route.Administers(pattern)) && !offLimits:
		return ordinary + 1 + sections[section(pattern)]/siblingsAtOnce
	case !offLimits && (l.creates || route.Locate(pattern).Role == route.Create):
		return creating + sections[section(pattern)]/(2*siblingsAtOnce)
	case offLimits || l.minor || x.isTab(l.url):
		return aside + sections[section(pattern)]/siblingsAtOnce
	case route.IsCollection(pattern) || route.Locate(pattern).Role == route.View:
		return ordinary + sections[section(pattern)]/(2*siblingsAtOnce) // a list or a record leads to its form
	case strings.Count(strings.TrimPrefix(pattern, path.Dir(x.Pages[0].Address.Path)), "/") >= deep:
		return ordinary + 2 + sections[section(pattern)]/siblingsAtOnce
	}
	return ordinary + sections[section(pattern)]/siblingsAtOnce
}

// isTab reports whether u is a mapped page with another query, unless the query is how the app routes.
func (x *explorer) isTab(u *url.URL) bool {
	return u.RawQuery != "" && !scriptFile.MatchString(u.Path) && x.pages[key(&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path})] != nil
}

var scriptFile = regexp.MustCompile(`^/?$|\.\w+$`)

func section(pattern string) string {
	address, _, _ := strings.Cut(pattern, "?")
	return path.Dir(strings.TrimSuffix(address, "/"))
}

// sections counts the mapped pages by the path above them. The app's top level is not one section.
func (x *explorer) sections() map[string]int {
	counts := map[string]int{}
	for pattern, pages := range x.samples {
		counts[section(pattern)] += len(pages)
	}
	entry := x.Pages[0].Address.Path
	for _, top := range []string{"/", "/#", path.Dir(entry), path.Clean(entry), entry + "#"} {
		delete(counts, top)
	}
	return counts
}

// nextUnseen takes from the queue the most urgent address of a pattern that has not been seen.
func (x *explorer) nextUnseen() (lead, bool) {
	sections := x.sections()
	best, lowest := -1, 0
	waiting := x.queue[:0]
	for _, l := range x.queue {
		switch pattern := x.Routes.Pattern(l.url); {
		case x.pages[key(l.url)] != nil:
		case l.seed || (len(x.samples[pattern]) == 0 && x.tries[pattern] < maxTries):
			if urgency := x.urgency(l, pattern, sections); best < 0 || urgency < lowest {
				best, lowest = len(waiting), urgency
			}
			waiting = append(waiting, l)
		default:
			x.later = append(x.later, l)
		}
	}
	if x.queue = waiting; best < 0 {
		return lead{}, false
	}
	l := x.queue[best]
	x.queue = slices.Delete(x.queue, best, best+1)
	return l, true
}

// compareTasks puts creations first, and of those the ones that others may lie below.
func compareTasks(a, b *task) int {
	if order := cmp.Compare(a.round(), b.round()); order != 0 {
		return order
	}
	if a.rank > dependentCreation || b.rank > dependentCreation {
		return cmp.Compare(a.rank, b.rank)
	}
	depth := func(t *task) int { return strings.Count(strings.TrimSuffix(t.url.Path+t.url.Fragment, "/"), "/") }
	return cmp.Or(cmp.Compare(a.waits, b.waits), cmp.Compare(depth(a), depth(b)), cmp.Compare(a.rank, b.rank))
}

// round leaves users, groups, roles and settings until the app's own subject is done.
// Only the buttons that promise nothing come later.
func (t *task) round() int {
	const subject, administration, rest = 0, 1, 2
	switch {
	case t.rank == otherClick:
		return rest
	case t.administers:
		return administration
	}
	return subject
}

// ownPlace returns the like of u below a record of the run's own, or nil. An
// issue is better made in the run's repository than in one of the user's.
func (x *explorer) ownPlace(u *url.URL) (own *url.URL) {
	pattern, segments := x.Routes.Pattern(u), strings.Split(pilot.Path(u), "/")
	deepest := 0
	for _, r := range x.Records {
		root, err := weburl.Resolve(u, r.Root)
		if r.Root == "" || err != nil {
			continue
		}
		if strings.Contains(r.Root, "?") { // nothing lies below an id in a parameter
			continue
		}
		depth, above := strings.Count(r.Root, "/")+1, x.Routes.Pattern(root)
		if depth <= deepest || !route.IsDynamic(above) || !appmap.Under(pattern, above) || route.IsDynamic(pattern[len(above):]) {
			continue
		}
		if moved, err := weburl.Resolve(u, strings.Join(append([]string{r.Root}, segments[depth:]...), "/")); err == nil {
			own, deepest = moved, depth
		}
	}
	return own
}
