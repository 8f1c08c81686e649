// Package crawl finds a site's pages, fetches those that teach most, and has one
// of each layout rendered.
//
// It keeps no state of its own. Every run walks the site from its entry in the
// same order, and the gate answers from the store until the walk reaches new
// ground. So a run that was killed at any moment resumes without loss.
package crawl

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// MaxURLs is how many URLs one manifest lists.
const MaxURLs = 100_000

// Options say how far a crawl may go beyond what is stored.
type Options struct {
	// Entries are the URLs that the user has named for this folder, oldest first.
	Entries []*url.URL
	// Target is the entry that may be fetched and rendered. With none, nothing is sent.
	Target *url.URL
	// Roam extends that to every page in scope, and Sitemaps to the sitemaps.
	Roam, Sitemaps bool
	// Render renders a page, or is nil. Several goroutines may call it. ErrNoBrowser from it
	// is a gap; any other error ends the crawl.
	Render func(ctx context.Context, u *url.URL) (*snapshot.Render, error)
	// CanRender reports, where Render is set, whether it has a browser.
	CanRender func() bool
	// Outdated, if set, reports that a stored render is not the one that is wanted.
	Outdated func(*snapshot.Render) bool
	// Recorded says that the gate answers from a recording, whose pages are the Entries. Each is rendered.
	Recorded bool
	// Vault is set for a logged-in crawl, and holds its secrets.
	Vault *secret.Vault
	// Done, if set, is told of each page that this run fetched or rendered, from several goroutines.
	Done func(Step, *url.URL)
}

// Step is what was done for a page.
type Step string

// The steps.
const (
	Fetched  Step = "fetched"
	Rendered Step = "rendered"
)

func (c *crawler) tell(step Step, u *url.URL) {
	if c.opts.Done != nil {
		c.opts.Done(step, u)
	}
}

// Result is a crawl's survey, and the refusal of its target if there was one.
type Result struct {
	Survey  coverage.Survey
	Target  *coverage.Page
	Refusal *authz.Refusal
}

// page is an extracted page.
type page struct {
	coverage.Page
	url *url.URL
}

type crawler struct {
	gate  *gate.Gate
	store *snapshot.Store
	opts  Options

	scope     Scope
	frontier  frontier
	known     map[string]bool // every discovered URL; it is in one of the next three
	extracted map[string]*page
	pending   map[string]coverage.Entry
	excluded  map[string]coverage.Entry

	pages     []*page
	templates []*template
	misses    []coverage.Miss
	halted    map[string]*authz.Refusal // by origin
	shownDOMs map[string][]string       // what each path's hash routes and queries showed
	// firstWithBody gives, for a path and the hash of its HTML, the job that renders or would render the first such page.
	firstWithBody map[string]*renderJob
	routes        routes
	shunned       map[string]string // why a logged-in crawl leaves a URL alone
	publicOrigin  string            // where the site is published, if this is a copy of it
	retries       []*url.URL
	newPages      int
	overflow      bool
	renders       renderQueue
	own           fileList
	result        Result
}

// Run walks the site. An error means that the run could not go on.
func Run(ctx context.Context, g *gate.Gate, store *snapshot.Store, opts Options) (*Result, error) {
	c := &crawler{
		gate: g, store: store, opts: opts, frontier: frontier{sections: map[string]*section{}}, halted: map[string]*authz.Refusal{},
		shownDOMs: map[string][]string{}, firstWithBody: map[string]*renderJob{},
		known: map[string]bool{}, extracted: map[string]*page{}, pending: map[string]coverage.Entry{}, excluded: map[string]coverage.Entry{},
	}
	c.shunned = map[string]string{}
	c.own = fileList{listed: map[string]bool{}, classes: map[string]bool{}}
	c.routes = routes{shown: map[string]*url.URL{}, records: map[string]bool{}}
	ctx, cancel := context.WithCancelCause(ctx)
	c.renders.abort = cancel
	defer c.renders.wait()
	defer cancel(nil)
	if err := c.walk(ctx); err != nil {
		return nil, err
	}
	if err := c.fetchOwnFiles(ctx); err != nil {
		return nil, err
	}
	return c.finish()
}

func (c *crawler) walk(ctx context.Context) error {
	for _, entry := range c.opts.Entries {
		if err := c.gate.Adopt(entry); err != nil {
			return err
		}
		if err := c.visit(ctx, weburl.Page(entry), asEntry); err != nil {
			return err
		}
	}
	if c.result.Refusal != nil {
		c.opts.Roam, c.opts.Sitemaps = false, false // a wall at the entry stops the run
	}
	if len(c.pages) > 0 {
		if err := c.readSitemaps(ctx, c.pages[0].url); err != nil {
			return err
		}
	}
	for {
		if err := c.mergeDueRenders(ctx); err != nil {
			return err
		}
		u, how := c.frontier.pop(), asLink
		switch {
		case u != nil:
		case !c.renders.isEmpty():
			if err := c.mergeRender(ctx, c.renders.takeOldest()); err != nil {
				return err
			}
			continue
		case len(c.retries) > 0:
			u, c.retries, how = c.retries[0], c.retries[1:], asRetry
		default:
			return nil
		}
		if _, waiting := c.pending[u.String()]; !waiting {
			continue // a redirect has led to it meanwhile
		}
		if err := c.visit(ctx, u, how); err != nil {
			return err
		}
	}
}

// discover files a URL as pending or excluded, the first time that it is seen.
func (c *crawler) discover(u *url.URL, from Source, nav bool) {
	u = weburl.Page(u)
	key := u.String()
	if c.known[key] {
		return
	}
	if len(c.known) >= MaxURLs {
		if !c.overflow {
			c.miss(u, coverage.URLLimit, fmt.Sprintf("URLs past the first %d are not listed", MaxURLs), false)
		}
		c.overflow = true
		return
	}
	if entry := c.scope.Exclusion(c.gate.Evidence(), u, from); entry != nil {
		c.file(c.excluded, *entry)
		return
	}
	c.file(c.pending, coverage.Entry{URL: key, Reason: coverage.NotReached})
	c.frontier.push(u, nav)
}

// discoverTooLong lists the start of a link that is too long to follow.
func (c *crawler) discoverTooLong(l longLink) {
	address := l.start.String() + "…"
	if c.known[address] || !c.gate.Evidence().InScope(weburl.Origin(l.start)) || len(c.known) >= MaxURLs {
		return
	}
	detail := fmt.Sprintf("the link is %d bytes long, and is followed up to %d; only its start is listed", l.length, weburl.MaxLength)
	c.file(c.excluded, coverage.Entry{URL: address, Reason: snapshot.URLTooLong, Detail: detail})
}

// file moves a URL to list, unless it is extracted.
func (c *crawler) file(list map[string]coverage.Entry, entry coverage.Entry) {
	c.known[entry.URL] = true
	delete(c.pending, entry.URL)
	delete(c.excluded, entry.URL)
	if c.extracted[entry.URL] == nil {
		list[entry.URL] = entry
	}
}

func (c *crawler) miss(u *url.URL, reason, detail string, blocked bool) {
	c.misses = append(c.misses, coverage.Miss{URL: u.String(), Shortfall: snapshot.Shortfall{Reason: reason, Detail: detail}, Blocked: blocked, Method: "http-get"})
}

func statusText(status int) string {
	return fmt.Sprintf("the server answered %d %s", status, http.StatusText(status))
}

func (c *crawler) finish() (*Result, error) {
	budget, err := c.gate.Budget()
	if err != nil {
		return nil, err
	}
	evidence := c.gate.Evidence()
	m := coverage.Manifest{SchemaVersion: evidence.SchemaVersion, EntryURL: evidence.URL, CrawlMode: evidence.CrawlProfile.Mode}
	for i, t := range c.templates {
		m.Templates = append(m.Templates, t.describe(i+1))
	}
	for _, p := range c.pages {
		m.Extracted = append(m.Extracted, p.Page)
	}
	if len(c.pages) > 0 {
		m.EntryURL = c.pages[0].URL
	}
	for _, key := range slices.Sorted(maps.Keys(c.pending)) {
		m.Pending = append(m.Pending, c.pending[key])
	}
	for _, key := range slices.Sorted(maps.Keys(c.excluded)) {
		m.Excluded = append(m.Excluded, c.excluded[key])
	}
	c.result.Survey = coverage.Survey{Manifest: m, Misses: c.misses, Evidence: *evidence, Budget: budget}
	return &c.result, nil
}
