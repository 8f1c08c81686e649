package crawl

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// document is what a crawl needs of a page's static HTML.
type document struct {
	root      *html.Node
	title     string
	links     []link
	longLinks []longLink
	assets    []asset
	structure structure
	// forward is where a refresh leads, if the page is only there to send its visitor on.
	forward *url.URL
	// stub is true for a page with no more to say than "Redirecting".
	stub bool
	// shell is true where scripts make the content, and wall where it is only a login form.
	shell, wall bool
	elements    int
}

type link struct {
	url  *url.URL
	nav  bool
	from Source
}

// longLink is a link past weburl.MaxLength.
type longLink struct {
	start  *url.URL
	length int
}

// asLongLink reports whether ref is a web address that is too long to follow.
func asLongLink(base *url.URL, ref string) (longLink, bool) {
	const listed = 200
	if len(ref) <= weburl.MaxLength {
		return longLink{}, false
	}
	start, err := weburl.Resolve(base, strings.ToValidUTF8(ref[:listed], ""))
	return longLink{start, len(ref)}, err == nil
}

type asset struct {
	url  *url.URL
	kind ledger.Kind
}

var (
	refresh     = regexp.MustCompile(`(?i)^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)`)
	mountPoints = []string{"root", "app", "__next", "__nuxt", "___gatsby", "svelte", "q-app"}
	scriptTypes = []string{"", "module", "text/javascript", "application/javascript"}
)

func readDocument(root *html.Node, at *url.URL) *document {
	d := &document{root: root}
	base := weburl.Base(root, at)
	seen := map[string]bool{}
	addLink := func(n *html.Node, ref string) {
		if before, fragment, ok := strings.Cut(ref, "#"); ok && !strings.HasPrefix(fragment, "/") && !strings.HasPrefix(fragment, "!") {
			ref = before // an index can hold thousands of links into one page
		}
		if seen[ref] {
			return
		}
		seen[ref] = true
		if long, ok := asLongLink(base, ref); ok {
			d.longLinks = append(d.longLinks, long)
		}
		if u, err := weburl.Resolve(base, ref); err == nil {
			l := link{url: u, nav: inNavigation(n)}
			if numberedPage.MatchString(u.Path) && htmltree.First(n, "img") == nil && pagerText.MatchString(htmltree.Text(n, 100)) {
				l.from = Paged
			}
			d.links = append(d.links, l)
		}
	}
	addAsset := func(ref string, kind ledger.Kind) {
		if u, err := weburl.Resolve(base, ref); err == nil && ref != "" && !slices.ContainsFunc(d.assets, func(a asset) bool { return *a.url == *u }) {
			d.assets = append(d.assets, asset{u, kind})
		}
	}
	var scripts, passwords, anchors int
	var emptyMount bool
	var refreshes []string
	for n := range root.Descendants() {
		if n.Type != html.ElementNode {
			continue
		}
		d.elements++
		switch n.Data {
		case "title":
			if d.title == "" && n.Namespace == "" {
				d.title = htmltree.Text(n, 300)
			}
		case "a", "area":
			if href, ok := htmltree.Lookup(n, "href"); ok && !strings.Contains(href, "{{") {
				anchors++
				addLink(n, href)
			}
		case "frame":
			addLink(n, htmltree.Attr(n, "src"))
		case "link":
			if rel := strings.Fields(htmltree.Keyword(n, "rel")); slices.Contains(rel, "stylesheet") && !slices.Contains(rel, "alternate") && !htmltree.Has(n, "disabled") {
				addAsset(htmltree.Attr(n, "href"), ledger.KindStylesheet)
			}
		case "script":
			if slices.Contains(scriptTypes, htmltree.Keyword(n, "type")) && !htmltree.Has(n, "nomodule") && htmltree.Closest(n, "template") == nil {
				scripts++
				addAsset(htmltree.Attr(n, "src"), ledger.KindScript)
			}
		case "input":
			if htmltree.Keyword(n, "type") == "password" {
				passwords++
			}
		case "meta":
			if m := refresh.FindStringSubmatch(htmltree.Attr(n, "content")); m != nil && htmltree.Keyword(n, "http-equiv") == "refresh" {
				addLink(n, m[2])
				refreshes = append(refreshes, m[0])
			}
		case "div", "app-root":
			isMount := n.Data == "app-root" || slices.Contains(mountPoints, htmltree.Attr(n, "id"))
			emptyMount = emptyMount || isMount && len(htmltree.Text(n, 40)) < 20 && htmltree.First(n, "img", "a") == nil
		}
	}
	text := ""
	if body := htmltree.First(root, "body"); body != nil {
		text, d.structure = htmltree.Text(body, 1000), structureOf(body)
	}
	d.shell = scripts > 0 && (len(text) < 30 && anchors == 0 || emptyMount && len(text) < 500)
	d.wall = passwords == 1 && len(text) < 600 && anchors <= 6
	d.stub = len(text) < 600 && anchors <= 3
	for _, content := range refreshes {
		d.noteRefresh(base, content)
	}
	return d
}

// maxRefreshDelay is how long, in seconds, a visitor waits on a stub. A later refresh ends an idle session.
const maxRefreshDelay = 15

// noteRefresh takes the value of a Refresh header or meta tag. The first that leads on counts.
func (d *document) noteRefresh(base *url.URL, content string) {
	m := refresh.FindStringSubmatch(content)
	if m == nil || d.forward != nil {
		return
	}
	if delay, err := strconv.ParseFloat(m[1], 64); err == nil && (delay < 1 || (d.stub && delay <= maxRefreshDelay)) {
		d.forward, _ = weburl.Resolve(base, m[2])
	}
}

var navigationName = regexp.MustCompile(`(?i)nav|menu`)

func inNavigation(n *html.Node) bool {
	for a := range n.Ancestors() {
		switch {
		case htmltree.Is(a, "footer", "main", "body"):
			return false
		case htmltree.Is(a, "nav", "header"), htmltree.Attr(a, "role") == "navigation",
			htmltree.Is(a, "ul", "div") && navigationName.MatchString(htmltree.Attr(a, "id")+htmltree.Attr(a, "class")):
			return true
		}
	}
	return false
}

// ShowsOnlyLogin reports whether a rendered page is little more than a form for logging in.
func ShowsOnlyLogin(root *html.Node, at *url.URL) bool {
	passwords := slices.DeleteFunc(htmltree.All(root, "input"), func(n *html.Node) bool { return htmltree.Keyword(n, "type") != "password" })
	bodies := htmltree.All(root, "body")
	const mostText = 600
	return len(passwords) == 1 && len(bodies) > 0 && len(htmltree.Text(bodies[0], mostText)) < mostText && !weburl.IsLogin(at) && !weburl.IsSignUp(at)
}
