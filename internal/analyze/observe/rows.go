package observe

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	maxRowLists = 6
	// maxRowLinks tells a row from a section that holds rows.
	maxRowLinks = 20
)

// Rows is a list of like elements, each of which links to a page of its own under one pattern.
type Rows struct {
	// Noun is what the addresses call the rows, and Holder what the page calls the thing that they belong to.
	Noun    string            `json:"noun"`
	Holder  string            `json:"holder,omitzero"`
	Pattern string            `json:"pattern"`
	Count   int               `json:"count"`
	Fields  []blueprint.Field `json:"fields"`
}

var recordRows = define("record-rows", blueprint.SectionDataModel, ofWhole(func(s *Source) ([]Rows, error) {
	p, err := s.page()
	if err != nil {
		return nil, err
	}
	if lists := p.rowLists(); lists != nil {
		return lists, nil
	}
	return nil, errNothing
}))

// rowReader finds the lists of records on a page.
type rowReader struct {
	*page
	targets map[*html.Node]*url.URL
	// values are the segments that a link spells out as they are, as it does a user's name, each with that link.
	values map[string]*html.Node
}

// row is an element, and its link to its own page.
type row struct {
	element, link *html.Node
	segments      []string
}

func (p *page) rowReader() rowReader {
	r := rowReader{p, map[*html.Node]*url.URL{}, map[string]*html.Node{}}
	for n := range p.elements(p.body) {
		if n.Data != "a" || strings.HasPrefix(htmltree.Attr(n, "href"), "#") && !strings.HasPrefix(htmltree.Attr(n, "href"), "#/") {
			continue
		}
		if u, err := weburl.Resolve(p.base, htmltree.Attr(n, "href")); err == nil && weburl.SameSite(u, p.url) && !weburl.IsFile(u) && p.areaOf(n) == "" {
			if r.targets[n] = u; path.Base(u.Path) == htmltree.Text(n, labelLength) && r.values[path.Base(u.Path)] == nil {
				r.values[path.Base(u.Path)] = n
			}
		}
	}
	return r
}

func (p *page) rowLists() (lists []Rows) {
	r := p.rowReader()
	for n := range p.elements(p.body) {
		for _, like := range r.likeChildren(n) {
			found, ok := r.read(like)
			i := slices.IndexFunc(lists, func(known Rows) bool { return known.Noun == found.Noun })
			if ok && i < 0 && len(lists) < maxRowLists {
				lists = append(lists, found)
			} else if ok && i >= 0 && len(found.Fields) > len(lists[i].Fields) {
				lists[i] = found
			}
		}
	}
	return lists
}

// likeChildren groups the children of n by tag and first class, and returns the groups of two or more.
func (r rowReader) likeChildren(n *html.Node) (groups [][]*html.Node) {
	if n.FirstChild == n.LastChild {
		return nil
	}
	at := map[string]int{}
	for c := range n.ChildNodes() {
		if c.Type == html.ElementNode && c.FirstChild != nil && r.shown(c) {
			class, _, _ := strings.Cut(strings.TrimSpace(htmltree.Attr(c, "class")), " ")
			kind := c.Data + "." + strings.TrimRight(class, "0123456789")
			if c.Data == "tr" { // odd and even
				kind = c.Data
			}
			if _, known := at[kind]; !known {
				at[kind], groups = len(groups), append(groups, nil)
			}
			groups[at[kind]] = append(groups[at[kind]], c)
		}
	}
	return slices.DeleteFunc(groups, func(group []*html.Node) bool { return len(group) < 2 })
}

// linksIn returns the links in an element, or nil if it has too many to be a row.
func (r rowReader) linksIn(element *html.Node) (links []*html.Node) {
	if r.targets[element] != nil {
		return []*html.Node{element}
	}
	for n := range element.Descendants() {
		if r.targets[n] != nil {
			if links = append(links, n); len(links) > maxRowLinks {
				return nil
			}
		}
	}
	return links
}

// addressOf splits a link's path, hash route and id parameter into segments.
func addressOf(u *url.URL) []string {
	route := u.Path
	if weburl.IsHashRoute(u) {
		route += "/" + strings.TrimLeft(u.Fragment, "!/")
	}
	segments := strings.FieldsFunc(route, func(r rune) bool { return r == '/' })
	for i, segment := range segments {
		segments[i] = strings.TrimSuffix(segment, path.Ext(segment))
	}
	if id := u.Query().Get("id"); id != "" {
		segments = append(segments, id)
	}
	return segments
}

// rowsOf finds in each element the link that no other has: one in a title, or else the first with words.
func (r rowReader) rowsOf(elements []*html.Node) (rows []row) {
	links, holders := make([][]*html.Node, len(elements)), map[string]int{}
	for i, element := range elements {
		links[i] = r.linksIn(element)
		own := map[string]bool{}
		for _, link := range links[i] {
			if address := strings.Join(addressOf(r.targets[link]), "/"); !own[address] {
				own[address] = true
				holders[address]++
			}
		}
	}
	for i, element := range elements {
		best, bestScore := row{element: element}, 0
		for _, link := range links[i] {
			segments := addressOf(r.targets[link])
			if holders[strings.Join(segments, "/")] > 1 || len(segments) == 0 {
				continue
			}
			score := r.titleScore(link, element)
			narrows := len(segments) > len(best.segments) && slices.Equal(segments[:len(best.segments)], best.segments)
			if score > bestScore || score == bestScore && narrows && r.values[segments[len(segments)-1]] != nil {
				best, bestScore = row{element, link, segments}, score
			}
		}
		if best.link != nil {
			rows = append(rows, best)
		}
	}
	return rows
}

var titleClass = regexp.MustCompile(`(?i)title|headline|subject`)

func (r rowReader) titleScore(link, element *html.Node) int {
	const bare, worded, titled = 1, 2, 3
	if !strings.ContainsFunc(r.text(link, labelLength), func(c rune) bool { return c > '9' }) {
		return bare
	}
	for n := link; n != nil && n != element.Parent; n = n.Parent {
		if headingLevel(n) > 0 || titleClass.MatchString(htmltree.Attr(n, "class")) {
			return titled
		}
	}
	return worded
}

// patternOf has * for the segments in which rows differ.
func patternOf(rows []row) []string {
	pattern := slices.Clone(rows[0].segments)
	for _, row := range rows {
		for i, segment := range row.segments {
			if segment != pattern[i] {
				pattern[i] = "*"
			}
		}
	}
	return pattern
}

func (r rowReader) read(elements []*html.Node) (Rows, bool) {
	sample := head(elements, sampledRows)
	rows := r.rowsOf(sample)
	if len(rows) < 2 {
		return Rows{}, false
	}
	length := len(rows[len(rows)/2].segments)
	if rows = slices.DeleteFunc(rows, func(x row) bool { return len(x.segments) != length }); len(rows) < 2 || 3*len(rows) < 2*len(sample) {
		return Rows{}, false
	}
	pattern := patternOf(rows)
	at := slices.Index(pattern, "*")
	// The rows of several holders differ early, and their own id follows the last noun: /*/*/issues/*.
	for i := at + 1; at >= 0 && i < len(pattern); i++ {
		if pattern[i] == "*" && pattern[i-1] != "*" {
			at = i
		}
	}
	if at < 0 {
		return Rows{}, false
	}
	numbered := !slices.ContainsFunc(rows, func(x row) bool { return !naming.IsID(x.segments[at]) })
	found := Rows{Noun: r.nounOf(pattern[:at], numbered), Pattern: clip("/"+strings.Join(pattern, "/"), 200), Count: len(elements), Fields: r.fieldsOf(rows, at, numbered)}
	if found.Noun == "" || !numbered && !slices.ContainsFunc(found.Fields, isTelling) {
		return Rows{}, false
	}
	if at >= 2 {
		found.Holder = r.holderOf(pattern[at-2])
	}
	return found, true
}

var (
	// prose are the sections whose pages are written, not stored as records, and the steps of a pager.
	prose        = naming.NewSet("docs doc guides guide tutorials examples components reference manual help chapters sections page p archives archive")
	impliedNouns = map[string]string{"blog": "posts", "shop": "products", "column": "articles"}
	singleNouns  = naming.NewSet("product item post article event job recipe book course project")
)

// IsProse reports whether a segment of a path names pages that are written, such as docs.
func IsProse(segment string) bool { return prose.Has(segment) }

// nounOf names rows by the segment before their id, or else by the address of the page that lists them.
func (r rowReader) nounOf(before []string, numbered bool) string {
	before = slices.DeleteFunc(slices.Clone(before), func(s string) bool { return !naming.IsNoun(s) })
	if slices.ContainsFunc(before, prose.Has) {
		return ""
	}
	if n := len(before); n > 0 {
		noun := cmp.Or(impliedNouns[before[n-1]], before[n-1])
		// A link that spells "issues" leads to the list; one that spells a holder's name has a noun after it.
		if isValue := r.values[noun] != nil && !numbered; !isValue && (numbered || naming.IsPlural(noun) || singleNouns.Has(noun)) {
			return clip(noun, labelLength)
		}
	}
	own := addressOf(r.url)
	noun := cmp.Or(r.url.Query().Get("tab"), strings.Join(own[max(0, len(own)-1):], ""))
	if r.values[noun] != nil || prose.Has(noun) || !naming.IsNoun(noun) || !naming.IsPlural(noun) {
		return ""
	}
	return clip(noun, labelLength)
}

var (
	holderClass = regexp.MustCompile(`(?:^| )([a-z]{3,20})[-_]{1,2}(?:header|title|name|heading)(?: |$)`)
	layoutWords = naming.NewSet("page site main app top card item list section content flex nav sub panel box table row entry post global sticky")
)

// holderOf says what kind of thing a value in a path is, by the class of the heading that spells it: repo-header.
func (r rowReader) holderOf(segment string) string {
	for n := r.values[segment]; n != nil; n = n.Parent {
		if m := holderClass.FindStringSubmatch(htmltree.Attr(n, "class")); m != nil && !layoutWords.Has(m[1]) {
			return m[1]
		}
	}
	return ""
}
