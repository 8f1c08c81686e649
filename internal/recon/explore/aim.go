package explore

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
)

// Part is a part of the app that the user named: an address and all below it. A * in it stands for any one segment.
type Part struct {
	address *url.URL
	name    string
	covers  *regexp.Regexp
}

// NewPart returns the part that starts at u.
func NewPart(u *url.URL) Part {
	name := readable(u)
	start := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSuffix(name, "/")), `\*`, `[^/?#&]*`)
	return Part{u, name, regexp.MustCompile("^" + start + `($|[/?#&]|\.\w+($|[?#]))`)}
}

// readable is u without its origin and its escapes.
func readable(u *url.URL) string {
	path := pilot.Path(u)
	if plain, err := url.PathUnescape(path); err == nil {
		path = plain
	}
	return strings.ToValidUTF8(path, "")
}

// Covers reports whether u lies in the part.
func (p Part) Covers(u *url.URL) bool { return p.covers.MatchString(readable(u)) }

// excluded returns the part of --exclude that covers u, or nil.
func (x *explorer) excluded(u *url.URL) *Part {
	if i := slices.IndexFunc(x.Exclude, func(p Part) bool { return p.Covers(u) }); i >= 0 {
		return &x.Exclude[i]
	}
	return nil
}

// aimedAt reports whether the user wants u visited and acted on.
func (x *explorer) aimedAt(u *url.URL) bool {
	included := len(x.Include) == 0 || slices.ContainsFunc(x.Include, func(p Part) bool { return p.Covers(u) })
	return included && x.excluded(u) == nil
}

// offAim lists an address that the user has aimed the run away from, and reports whether it is one.
// What --routes names is visited although it lies outside --include.
func (x *explorer) offAim(u *url.URL, l lead) bool {
	switch part := x.excluded(u); {
	case part != nil:
		x.omit(&x.Unvisited, l.from, part.name, "--exclude names it")
	case !l.seed && !x.aimedAt(u):
		x.omit(&x.Unvisited, l.from, x.Routes.Pattern(u), "it lies outside --include")
	default:
		return false
	}
	return true
}

// offerIncluded queues the start of each included part, to which the entry page may have no link.
func (x *explorer) offerIncluded(entry *Page) {
	for _, part := range x.Include {
		if !strings.Contains(part.name, "*") {
			x.offer(lead{url: part.address, from: entry}, "--include")
		}
	}
}

// Open is the pilot's, but loads nothing that --exclude names.
func (x *explorer) Open(u *url.URL) (*pilot.Scene, error) {
	if x.excluded(u) != nil {
		return nil, &pilot.Refusal{Reason: "it leads on to " + x.show(u) + ", which --exclude names"}
	}
	return x.Pilot.Open(u)
}
