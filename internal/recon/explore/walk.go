package explore

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/crawl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
)

const (
	// fewLinks is the most links of a page below which the walk goes on at once.
	fewLinks = 2
	// perPattern is how many pages of one pattern are mapped, and maxTries how many are loaded.
	perPattern = 2
	maxTries   = 3
)

// lead is an address that is still to be visited.
type lead struct {
	url  *url.URL
	from *Page
	// seed marks one that the user named, which is visited whatever its pattern.
	seed bool
	// creates is set if its link says so, and minor if that is a bare number or stands in the footer.
	creates, minor bool
	// inSettings is set if its link stands in a menu of settings, or on a page that such a link led to.
	inSettings bool
}

// learn records an address.
func (x *explorer) learn(u *url.URL, via string) {
	if x.known[key(u)] == 0 && len(x.known) < crawl.MaxURLs {
		x.Addresses = append(x.Addresses, Address{URL: u, Via: via})
		x.known[key(u)] = len(x.Addresses)
	}
}

// family is u's pattern if it has many like it, so that they are listed once.
func (x *explorer) family(u *url.URL) string {
	if pattern := x.Routes.Pattern(u); route.IsDynamic(pattern) {
		return pattern
	}
	return x.show(u)
}

// follow queues the links on a screen of p.
func (x *explorer) follow(p *Page, s *operate.Screen) {
	var fresh []lead
	distinct := map[string]bool{}
	links := s.Links()
	for _, c := range links {
		if u, ok := destination(&c); ok && x.InScope(u) && !x.shunned[key(u)] {
			if reason := safemode.Link(&c); reason != "" {
				x.shunned[key(u)] = true
				x.omit(&x.Skipped, p, describe("link", &c)+" to "+x.family(u), reason)
			}
		}
	}
	for _, c := range links {
		u, ok := destination(&c)
		if !ok || !x.InScope(u) {
			continue
		}
		if reason := noPage(&c, u); reason != "" {
			x.omit(&x.Unvisited, p, describe("link", &c)+" to "+x.family(u), reason)
			continue
		}
		distinct[key(u)] = true
		x.Routes.See(u, !c.Navigational())
		x.learn(u, "link on "+p.ID)
		if i := x.known[key(u)] - 1; i >= 0 && x.Addresses[i].Link == nil && !c.Hidden && key(u) != key(p.Address) {
			x.Addresses[i].Link, x.Addresses[i].On = &c, s
		}
		// "Show" and "Delete" may share an address, but a bare icon vouches for nothing.
		if x.queued[key(u)] || x.shunned[key(u)] && (!intent.HasWords(&c) || safemode.Link(&c) != "") {
			continue
		}
		l := lead{url: u, from: p, creates: intent.Creates(&c), minor: c.Region == "footer" || isCount(c.Name)}
		l.inSettings = intent.InSettings(&c) || (x.inSettings[key(p.Address)] && !c.Navigational())
		if x.admit(l) {
			fresh = append(fresh, l)
		}
	}
	delete(distinct, key(p.Address))
	if len(distinct) <= fewLinks {
		// The user's own routes keep their place at the front.
		seeds := slices.IndexFunc(append(slices.Clip(x.queue), lead{}), func(l lead) bool { return !l.seed })
		x.queue = slices.Insert(x.queue, seeds, fresh...)
	} else {
		x.queue = append(x.queue, fresh...)
	}
}

func isCount(name string) bool { return name != "" && digits.ReplaceAllString(name, "") == "" }

// noPage says why a link leads nowhere for now, or is "".
func noPage(c *operate.Control, u *url.URL) string {
	switch {
	case c.Disabled:
		return "it is disabled"
	case route.Unset(u):
		return "the app built its address from a missing value"
	}
	return ""
}

// offer queues an address that no link led to.
func (x *explorer) offer(l lead, via string) {
	if !l.seed && route.Unset(l.url) {
		return
	}
	if x.InScope(l.url) {
		x.learn(l.url, via)
	} else if !l.seed {
		return
	}
	if !x.queued[key(l.url)] && !x.shunned[key(l.url)] && x.admit(l) {
		x.Routes.See(l.url, false)
		x.queue = append(x.queue, l)
	}
}

// admit reports whether an address may be visited, and otherwise lists it.
func (x *explorer) admit(l lead) bool {
	if len(x.queued) >= crawl.MaxURLs {
		x.omit(&x.Unvisited, nil, "further links", fmt.Sprintf("the limit of %d addresses was reached", crawl.MaxURLs))
		return false
	}
	x.queued[key(l.url)] = true
	if x.offAim(l.url, l) {
		return false
	}
	if reason := safemode.URL(l.url); reason != "" {
		x.omit(&x.Skipped, l.from, x.show(l.url), reason)
		return false
	}
	if x.session.LoggedIn() && weburl.IsLogin(l.url) {
		x.omit(&x.Skipped, l.from, x.Routes.Pattern(l.url), "a login page may end the session")
		return false
	}
	source := crawl.Linked
	if l.seed {
		source = crawl.Listed
	}
	switch out := x.scope.Exclusion(x.Gate.Evidence(), weburl.Page(l.url), source); {
	case out == nil:
		return true
	case out.Reason == coverage.CappedVariant && !x.Routes.IsVariant(l.url) && route.IsDynamic(x.Routes.Pattern(l.url)):
		return true // its parameter names a record, and records have a limit of their own
	case out.Reason == coverage.CappedVariant:
		x.omit(&x.Unvisited, l.from, x.Routes.Pattern(l.url), "further variants of one page")
	case out.Detail != "":
		x.omit(&x.Unvisited, l.from, x.show(l.url), out.Detail)
	default:
		x.omit(&x.Unvisited, l.from, x.show(l.url), out.Reason)
	}
	return false
}

// walk visits queued addresses until none is left or the pages are spent.
func (x *explorer) walk() error {
	for x.linked < x.MaxPages {
		l, ok := x.next()
		if !ok {
			break
		}
		if err := x.visit(l); err != nil {
			reason, err := x.setback(err)
			if err != nil {
				x.queue = append(x.queue, l)
				return err
			}
			x.omit(&x.Unvisited, l.from, x.show(l.url), reason)
		}
	}
	return nil
}

// next prefers a pattern that has not been seen to a second page of one that has.
func (x *explorer) next() (lead, bool) {
	if l, ok := x.nextUnseen(); ok {
		return l, true
	}
	i := slices.IndexFunc(x.later, func(l lead) bool {
		pattern, most := x.Routes.Pattern(l.url), perPattern
		if x.MaxActions > 0 && route.IsDynamic(pattern) && !route.HasSlug(pattern) {
			most-- // a place is kept for a record of the run's own
		}
		return x.pages[key(l.url)] == nil && len(x.samples[pattern]) < most && x.tries[pattern] < maxTries
	})
	if i < 0 {
		return lead{}, false
	}
	l := x.later[i]
	x.later = slices.Delete(x.later, i, i+1)
	return l, true
}

func (x *explorer) visit(l lead) error {
	x.tries[x.Routes.Pattern(l.url)]++
	s, err := x.Open(l.url)
	if walled, err := x.turnedAway(l, s, err); walled || err != nil {
		return err
	}
	if fault := s.Fault(); fault != "" {
		x.omit(&x.Unvisited, l.from, x.show(l.url), fault)
		return nil
	}
	if key(s.Address) != key(l.url) {
		x.learn(s.Address, "redirect from "+x.show(l.url))
		if i := x.known[key(s.Address)] - 1; i >= 0 && x.Addresses[i].Asked == nil {
			x.Addresses[i].Asked = l.url
		}
	}
	if x.excluded(s.Address) != nil && x.offAim(s.Address, l) {
		return nil
	}
	p := x.samePage(s, l.seed)
	if p == nil {
		x.linked++
		x.session.Latest, x.inSettings[key(s.Address)] = s.Address, l.inSettings
		if p, err = x.add(s, l.from, appmap.ByLink); err != nil {
			return err
		}
		x.plan(p, s)
	} else if key(p.Address) != key(l.url) {
		x.omit(&x.Unvisited, l.from, x.show(l.url), "it shows the same page as "+p.ID)
	}
	if x.pages[key(l.url)] == nil {
		x.pages[key(l.url)] = p
	}
	return nil
}

var (
	digits    = regexp.MustCompile(`\d+`)
	indexFile = regexp.MustCompile(`/((index|default)\.\w+)?$`)
)

// samePage returns the mapped page that s only repeats, sorts or filters, or nil.
func (x *explorer) samePage(s *pilot.Scene, named bool) *Page {
	if p := x.pages[key(s.Address)]; p != nil || named {
		return p
	}
	caption := func(s *operate.Screen) string { return digits.ReplaceAllString(s.Title+"\n"+s.Heading, "") }
	for _, p := range x.samples[x.Routes.Pattern(s.Address)] {
		if p.Address.Path == s.Address.Path && (x.Routes.IsVariant(s.Address) || x.Routes.IsVariant(p.Address)) {
			if caption(p.Screen) == caption(s.Screen) {
				return p
			}
			x.Routes.Distinct(s.Address)
		}
	}
	for _, p := range x.Pages {
		if p.Screen.Text == s.Text && indexFile.ReplaceAllString(key(p.Address), "") == indexFile.ReplaceAllString(key(s.Address), "") {
			return p
		}
	}
	return nil
}

// listUnvisited accounts for the addresses that are left, one line a pattern.
func (x *explorer) listUnvisited() {
	var order []string
	groups := map[string][]lead{}
	for _, l := range slices.Concat(x.queue, x.later) {
		if pattern := x.Routes.Pattern(l.url); x.pages[key(l.url)] == nil {
			if groups[pattern] == nil {
				order = append(order, pattern)
			}
			groups[pattern] = append(groups[pattern], l)
		}
	}
	for _, pattern := range order {
		group := groups[pattern]
		target, reason := x.show(group[0].url), fmt.Sprintf("the limit of %d pages was reached", x.MaxPages)
		if len(group) > 1 {
			target = fmt.Sprintf("%s (%d addresses)", pattern, len(group))
		}
		switch {
		case len(x.samples[pattern]) > 0:
			reason = "the same pattern as " + x.samples[pattern][0].ID
		case x.tries[pattern] >= maxTries:
			reason = "other addresses of this pattern gave no page"
		case x.Ending != nil:
			reason = "the run ended early"
		}
		x.omit(&x.Unvisited, group[0].from, target, reason)
	}
}
