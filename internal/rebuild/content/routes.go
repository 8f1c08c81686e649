package content

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/base/ident"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/rebuild/assets"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// MaxStubs is how many linked pages that were not captured get a stub. The others answer as not found.
const MaxStubs = 400

// Routes are the project's addresses.
type Routes struct {
	// ByHash is true for an app whose routes follow a "#".
	ByHash bool
	// Document is the file that such an app was served from, where that is not the root's.
	Document string
	// Stubs are the paths that pages link to and that were not captured.
	Stubs []string
	// Broken are those that the site itself answered with an error.
	Broken []string
	// Redirects gives the path that an old address leads to.
	Redirects map[string]string
	paths     map[string]string // by the original's address
	taken     map[string]bool
	// samples gives the filler for each segment that may be someone's data, by what precedes it.
	samples map[string]map[string]string
	mount   string
}

var (
	indexFile = regexp.MustCompile(`/index\.html$`)
	// idleParameter is one with no value, or an order, which tells no two pages apart.
	idleParameter = regexp.MustCompile(`^sort=|=$`)
	figures       = regexp.MustCompile(`\d{1,8}`)
	unsafeInRoute = regexp.MustCompile(`[\x00-\x1f\x7f<>:"\\|?*#%]`)
)

// isFilePath reports whether the build can write a file for a path, inside dist/.
func isFilePath(route string) bool {
	return !unsafeInRoute.MatchString(route) && !strings.Contains(route, "/.") && !strings.HasPrefix(route, "//")
}

// keyOf is the same for the spellings of one page's address.
func keyOf(u *url.URL) string {
	page := weburl.Page(u)
	return strings.TrimSuffix(indexFile.ReplaceAllString(page.Path, ""), "/") + "?" + page.RawQuery + "#" + strings.TrimSuffix(page.Fragment, "/")
}

func (r *Routes) known(address string) string {
	if u, err := url.Parse(address); err == nil {
		return r.paths[keyOf(u)]
	}
	return ""
}

func (c *Content) assignRoutes(site *dom.Site) *Routes {
	r := &Routes{Redirects: map[string]string{}, paths: map[string]string{}, taken: map[string]bool{}, samples: map[string]map[string]string{}}
	c.Routes = r
	shown := func(page *dom.Page) *url.URL {
		if final, err := url.Parse(page.Render.FinalURL); err == nil && !page.Grafted && final.Host == page.URL.Host && (weburl.IsHashRoute(final) || final.Path != page.URL.Path) {
			if !weburl.IsHashRoute(final) && page.URL.RawQuery == "" {
				final.RawQuery = "" // a script keeps its state there
			}
			return final
		}
		return page.URL
	}
	r.ByHash = !slices.ContainsFunc(site.Pages[1:], func(p *dom.Page) bool { return !weburl.IsHashRoute(shown(p)) }) &&
		(weburl.IsHashRoute(shown(site.Pages[0])) || len(site.Pages) > 1)
	if file := site.Pages[0].URL.Path; r.ByHash && c.Original {
		if path.Ext(file) == "" {
			file += "/index.html"
		}
		if file = assets.SafePath(file); file != "/index.html" {
			r.Document = file
		}
	}
	if first, _, isDeep := strings.Cut(strings.TrimPrefix(site.Pages[0].URL.Path, "/"), "/"); isDeep && !c.Original && !c.isCommonSegment(first) {
		r.mount = "/" + first
	}
	names := naming.NewScope(naming.Kebab, "not-found", "stub")
	all := slices.Clone(site.Pages)
	dropIdleQueries(all)
	shortened := shortSpellings(all[1:])
	site.Pages = slices.DeleteFunc(site.Pages, func(page *dom.Page) bool {
		if isVariant(page, all) || shortened[page] != nil {
			return true
		}
		page.Path = r.paths[keyOf(shown(page))]
		isKnown := page.Path != ""
		if !isKnown {
			page.Path = c.newPath(shown(page))
		}
		if r.paths[keyOf(page.URL)] == "" {
			c.lead(page.URL, page.Path)
		}
		return isKnown
	})
	for short, page := range shortened { // a host that answers /a with a.html goes on doing so
		r.paths[keyOf(short.URL)] = page.Path
	}
	// A list page has the plain name, before the pages under it.
	for _, page := range slices.SortedStableFunc(slices.Values(site.Pages), func(a, b *dom.Page) int { return len(a.Path) - len(b.Path) }) {
		page.Name = strings.ReplaceAll(names.Take(c.namesOf(page, page == site.Pages[0])...), "-", " ")
	}
	for from, to := range c.Redirects {
		if u, err := url.Parse(from); err == nil && r.known(to) != "" && r.paths[keyOf(u)] == "" {
			if r.paths[keyOf(u)] = r.known(to); c.Original && isFilePath(u.Path) {
				r.Redirects[strings.TrimSuffix(u.Path+"?"+u.RawQuery, "?")] = r.known(to)
			}
		}
	}
	if !r.taken[""] {
		r.Redirects["/"] = site.Pages[0].Path
	}
	for from := range r.Redirects {
		if r.taken[strings.ToLower(strings.TrimSuffix(from, "/"))] {
			delete(r.Redirects, from)
		}
	}
	return r
}

// shortSpellings gives, for each page such as /a, the page /a.html that has the same HTML.
func shortSpellings(pages []*dom.Page) map[*dom.Page]*dom.Page {
	byAddress, found := map[string]*dom.Page{}, map[*dom.Page]*dom.Page{}
	for _, page := range pages {
		byAddress[page.URL.String()] = page
	}
	for _, page := range pages {
		if long := byAddress[page.URL.String()+".html"]; long != nil && page.URL.Fragment+page.URL.RawQuery == "" && long.HTML == page.HTML {
			found[page] = long
		}
	}
	return found
}

// lead notes that an address shows a page that has another.
func (c *Content) lead(asked *url.URL, to string) {
	r := c.Routes
	r.paths[keyOf(asked)] = to
	switch {
	case !c.Original || asked.RawQuery != "":
	case !r.ByHash && !weburl.IsHashRoute(asked):
		r.Redirects[indexFile.ReplaceAllString(asked.Path, "/")] = to
	case r.ByHash && weburl.IsHashRoute(asked):
		r.Redirects[asked.Fragment] = to
	}
}

// isVariant tells a page whose query changes nothing that was seen.
func isVariant(page *dom.Page, all []*dom.Page) bool {
	return page.URL.RawQuery != "" && slices.ContainsFunc(all, func(bare *dom.Page) bool {
		return bare.URL.Path == page.URL.Path && bare.URL.RawQuery == "" && showsSame(page, bare)
	})
}

// showsSame reports whether a page has another's HTML, and scripts were not seen to fill it otherwise.
func showsSame(page, other *dom.Page) bool {
	return page.HTML == other.HTML && !weburl.IsHashRoute(page.URL) && (page.Grafted || page.Body().Words() == other.Body().Words())
}

// dropIdleQueries gives its bare path to the first of several pages that differ only in a query which the server ignored. The others are its variants.
func dropIdleQueries(all []*dom.Page) {
	first := map[string]*dom.Page{}
	for _, page := range all {
		if first[page.URL.Path] == nil || page.URL.RawQuery == "" {
			first[page.URL.Path] = page
		}
	}
	for _, page := range all {
		if bare := first[page.URL.Path]; page != bare && bare.URL.RawQuery != "" && showsSame(page, bare) {
			address := *bare.URL
			address.RawQuery, bare.URL = "", &address
		}
	}
}

// plainFilter is a query such as category_id=2.
var plainFilter = regexp.MustCompile(`^[a-zA-Z_]+=\d{1,3}$`)

// newPath gives an address its path. One with a query gets a path of its own, and a redirect.
func (c *Content) newPath(u *url.URL) string {
	r, page := c.Routes, weburl.Page(u)
	route, query := indexFile.ReplaceAllString(u.Path, "/"), page.RawQuery
	if weburl.IsHashRoute(u) {
		inner, innerQuery, _ := strings.Cut(strings.TrimPrefix(u.Fragment, "!"), "?")
		if r.ByHash {
			route = "/"
		}
		route, query = path.Join(route, inner), innerQuery
	} else if r.ByHash {
		route = "/"
	}
	old, mayRedirect := route+"?"+query, isFilePath(route)
	query = strings.Join(dom.Without(strings.Split(query, "&"), idleParameter.MatchString), "&")
	if query != "" && (c.Original || r.taken[strings.ToLower(strings.TrimSuffix(route, "/"))]) {
		plain, _ := url.QueryUnescape(query)
		route = strings.TrimSuffix(strings.TrimSuffix(route, path.Ext(route)), "/") + "/" + strings.NewReplacer("=", "-", "&", "-", "/", "-", " ", "-").Replace(plain)
	}
	steps := strings.Split(strings.TrimPrefix(route, r.mount), "/")
	for i, step := range steps {
		const longest = 200
		if step = unsafeInRoute.ReplaceAllString(step[:min(len(step), longest)], "-"); strings.Trim(step, ".") == "" && step != "" {
			step = "-"
		}
		steps[i] = c.segment(strings.Join(steps[:i], "/"), strings.ToValidUTF8(step, ""))
	}
	route = "/" + strings.TrimLeft(strings.ReplaceAll(strings.Join(steps, "/"), "//", "/"), "/")
	for base, number := strings.TrimSuffix(route, "/"), 2; r.taken[strings.ToLower(strings.TrimSuffix(route, "/"))]; number++ {
		route = fmt.Sprint(cmp.Or(base, "/page"), "-", number)
	}
	if r.paths[keyOf(u)], r.taken[strings.ToLower(strings.TrimSuffix(route, "/"))] = route, true; query != "" && c.Original && mayRedirect {
		r.Redirects[old] = route
	}
	return route
}

func (c *Content) isCommonSegment(stem string) bool {
	return slices.Contains(c.Nouns, stem) || !ident.IsValue(stem) && !strings.ContainsAny(stem, "0123456789") &&
		c.Wording.IsInterface(strings.NewReplacer("-", " ", "_", " ").Replace(stem), tree.InProse)
}

// segment returns a path's segment, or filler for one that may be someone's data.
func (c *Content) segment(before, step string) string {
	extension := path.Ext(step)
	if !slices.Contains([]string{".html", ".htm", ".php"}, extension) {
		extension = ""
	}
	stem := strings.TrimSuffix(step, extension)
	if c.Original || stem == "" || (c.isCommonSegment(stem) && ident.Private(strings.Split(before, "/"), stem) == ident.Public) {
		return step
	}
	samples := c.Routes.samples
	if samples[before] == nil {
		samples[before] = map[string]string{}
	}
	if samples[before][stem] == "" {
		sample := fmt.Sprint(len(samples[before]) + 1)
		if !ident.IsID(stem) {
			sample = "sample-" + sample
		}
		samples[before][stem] = sample
	}
	return samples[before][stem] + extension
}

// namesOf suggests names for a page: by its path, or else by its title.
func (c *Content) namesOf(page *dom.Page, isEntry bool) []string {
	var nouns []string
	language, isShortened := "", false
	last := path.Base(strings.TrimSuffix(page.Path, path.Ext(page.Path)))
	for _, step := range slices.Backward(strings.Split(strings.TrimSuffix(page.Path, path.Ext(page.Path)), "/")) {
		if isLanguageOf(page, step) {
			language = step[:2]
			continue
		}
		words := naming.OfText(strings.NewReplacer("-", " ", "_", " ").Replace(step), !c.Original && !slices.Contains(c.Nouns, step))
		if all := naming.Words(step); words == "" && c.Original && len(all) > 3 && !ident.IsValue(step) {
			words = naming.OfText(strings.Join(all[:3], " "), false)
			isShortened = isShortened || (words != "" && step == last)
		}
		if words != "" && words != "index" && words != "sample" && !ident.IsValue(step) {
			nouns = append(nouns, words)
		}
	}
	isFront := page.Path == "/" || (isEntry && (strings.Count(page.Path, "/") <= 2 && strings.HasSuffix(page.Path, "/") || strings.Contains(page.Path, "/index.")))
	if isFront {
		return []string{"home"}
	}
	title := cmp.Or(naming.OfText(titleParts.Split(page.Title, 2)[0], !c.Original), dom.HeadingName(page.Body(), !c.Original))
	switch {
	case language != "" && len(nouns) == 0 && (last == "index" || isLanguageOf(page, last)):
		return []string{language + " home", title}
	case len(nouns) > 1 && nouns[0] == "page" && furtherPage.MatchString(page.Path):
		return []string{nouns[1] + " " + figures.FindString(last)}
	case len(nouns) == 0:
		return []string{title, kindOf(page), "untitled"}
	case naming.OfText(strings.NewReplacer("-", " ", "_", " ").Replace(last), false) != nouns[0] && last != "index" && !isShortened:
		return []string{naming.Join(nouns[0], "detail"), title, nouns[0] + " " + strings.Join(figures.FindAllString(last, 3), "")}
	}
	names := append(naming.Within(nouns[0], append(nouns[1:], language)...), title)
	if own := strings.Join(figures.FindAllString(last, 3), ""); own != "" && c.Original { // news2.html is not News3
		return append([]string{nouns[0] + " " + own}, names...)
	}
	return names
}

// isLanguageOf tells the step of a path that names the page's language, as in /en/about/.
func isLanguageOf(page *dom.Page, step string) bool {
	code, _, _ := strings.Cut(page.Root.Attr("lang"), "-")
	own, _, _ := strings.Cut(step, "-")
	return len(code) == 2 && len(step) <= len("zh-CN") && own == strings.ToLower(code)
}

// kindOf names a page by what it mostly holds.
func kindOf(page *dom.Page) string {
	main := cmp.Or(page.Body().Find(dom.Tagged("main")), page.Body())
	for _, kind := range [][2]string{{"textarea", "form"}, {"table", "table"}, {"details", "faq"}, {"article", "article"}} {
		if main.Find(dom.Tagged(kind[0])) != nil {
			return kind[1]
		}
	}
	return "info"
}
