// Package coverage says which of a site's URLs were captured, which wait and
// which are left out. It is what a crawl hands to the analysis.
package coverage

import (
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// File is the manifest's name in an output folder.
const File = "site-coverage-manifest.json"

// The reasons for which a URL is pending or excluded, besides the gate's own
// in package authz.
const (
	SingleMode    = "single-mode"
	NotReached    = "not-reached"
	NotVisited    = "not-visited-in-recording"
	NeedsLogin    = authz.NeedsLogin
	ChangesState  = "changes-state"
	NotAPage      = authz.NotAPage
	CappedVariant = "capped-variant"
	Redirects     = "redirect"
	HTTPError     = "http-error"
	URLLimit      = "url-limit"
	BrokenSitemap = "sitemap-unreadable"
)

// Manifest lists every discovered URL exactly once.
type Manifest struct {
	SchemaVersion string `json:"schema_version"`
	// EntryURL is the first extracted page's URL, after its redirects.
	EntryURL  string     `json:"entry_url"`
	CrawlMode authz.Mode `json:"crawl_mode" jsonschema:"enum=single,enum=full_site"`
	// Extracted is in the order of the visit.
	Extracted []Page     `json:"extracted"`
	Pending   []Entry    `json:"pending"`
	Excluded  []Entry    `json:"excluded"`
	Templates []Template `json:"templates"`
	// CallsID names a Render with no views, which holds those of a recording's calls that belong to no rendered page.
	CallsID string `json:"recorded_calls_id,omitzero"`
	// LoginID names a Render with no views, which holds a login by password: its page, at FinalURL, what the form
	// posted, and the names of the cookies and storage items that changed.
	LoginID string `json:"login_id,omitzero"`
}

// Page is a captured page. Its URL is as weburl.Page spells it.
type Page struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	// SnapshotID names the document's Response. Hash routes share one.
	SnapshotID string `json:"snapshot_id"`
	// RenderID names the page's Render, if it was given to the browser.
	RenderID string `json:"render_id,omitzero"`
	// ScreenID is set for a page that is a screen: an entry, a template's
	// representative, an empty shell or a hash route. It is safe as a file name.
	ScreenID   string `json:"screen_id,omitzero"`
	TemplateID string `json:"template_id"`
	// Representative is the URL of the screen that stands for a page that is none.
	Representative string `json:"representative,omitzero"`
	// Assets are the stylesheets and scripts that a screen's static HTML names.
	Assets []Asset `json:"assets,omitzero"`
	// Older is set where a refresh could not capture the page again, and has kept it as it was.
	Older *Older `json:"older,omitzero"`
}

// Older says how old a kept page is, and why there is no newer one.
type Older struct {
	CapturedAt time.Time `json:"captured_at"`
	Why        string    `json:"why"`
}

// Asset is a stylesheet or a script: stored under SnapshotID, or not, for a Reason.
type Asset struct {
	URL        string `json:"url"`
	SnapshotID string `json:"snapshot_id,omitzero"`
	Reason     string `json:"reason,omitzero"`
}

// Entry is a URL that was not captured.
type Entry struct {
	URL    string `json:"url"`
	Reason string `json:"reason"`
	// Detail is for people. For a redirect it is the URL that it leads to.
	Detail string `json:"detail,omitzero"`
}

// Template is a group of pages with one layout.
type Template struct {
	ID string `json:"template_id"`
	// Pattern is the path that the pages share, such as /library/*.
	Pattern        string   `json:"pattern"`
	Representative string   `json:"representative"`
	ScreenID       string   `json:"screen_id"`
	URLs           []string `json:"urls"`
}

// Miss is something that a crawl tried to see and could not: a page, an asset, a
// sitemap, or a screen's render. A Render lists its own misses, in Shortfalls
// and in refused Requests.
type Miss struct {
	URL string
	snapshot.Shortfall
	// Blocked is true where something stood in the way, and false where we did not look.
	Blocked bool
	// Method is "http-get" or "browser-render".
	Method string
}

// Survey is the whole result of a crawl.
type Survey struct {
	Manifest Manifest
	Misses   []Miss
	Evidence authz.Evidence
	Budget   authz.Budget
}
