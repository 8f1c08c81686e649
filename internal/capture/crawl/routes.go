package crawl

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/ident"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// routes knows the routes of an app whose pages are made by scripts. All the
// records of a route share its markup, so one of them is rendered.
type routes struct {
	// shown holds the page that stands for each route.
	shown map[string]*url.URL
	// records are the paths that end in a record's name, such as /posts/hello-world.
	records map[string]bool
}

// splitRoute returns the segments and the query that an app's router reads.
func splitRoute(u *url.URL) (segments []string, query url.Values) {
	route, rawQuery := u.Host+u.Path, u.RawQuery
	if weburl.IsHashRoute(u) {
		path, own, _ := strings.Cut(u.Fragment, "?")
		route, rawQuery = route+"#"+path, rawQuery+"&"+own
	}
	query, _ = url.ParseQuery(rawQuery) // it keeps the pairs that it can read
	return strings.Split(strings.TrimSuffix(route, "/"), "/"), query
}

// viewKeys are the parameters by which an app with one path chooses what to show.
var viewKeys = []string{"action", "mode", "module", "p", "page", "path", "r", "route", "screen", "section", "tab", "view"}

// of is the same for all the records and searches of one route.
func (r *routes) of(u *url.URL) string {
	segments, query := splitRoute(u)
	route := slices.Clone(segments)
	for i := 1; i < len(segments); i++ {
		if ident.IsID(segments[i]) || r.records[strings.Join(segments[:i+1], "/")] {
			route[i] = "*"
		}
	}
	for _, key := range viewKeys {
		if value := query.Get(key); value != "" && !ident.IsID(value) {
			route = append(route, "?"+key+"="+value)
		}
	}
	return strings.Join(route, "/")
}

func (r *routes) show(u *url.URL) {
	if route := r.of(u); r.shown[route] == nil {
		r.shown[route] = u
	}
}

// learnRecords finds the links that end in a name which the page's data gave.
// Two of them in one folder, outside the navigation, are a list of records.
func (r *routes) learnRecords(store *snapshot.Store, render *snapshot.Render) error {
	data, err := dataOf(store, render)
	if err != nil || len(data) == 0 {
		return err
	}
	byFolder := map[string][]string{}
	for _, l := range render.Links {
		u, err := weburl.Absolute(l.URL)
		if err != nil || l.Nav {
			continue
		}
		segments, _ := splitRoute(u)
		last := len(segments) - 1
		if inFolder := last > 1 && !strings.HasSuffix(segments[last-1], "#"); inFolder && data[segments[last]] {
			folder := strings.Join(segments[:last], "/")
			byFolder[folder] = append(byFolder[folder], folder+"/"+segments[last])
		}
	}
	for _, paths := range byFolder {
		if paths = slices.Compact(slices.Sorted(slices.Values(paths))); len(paths) > 1 {
			for _, path := range paths {
				r.records[path] = true
			}
		}
	}
	return nil
}

var jsonValue = regexp.MustCompile(`"\s*:\s*"([^"\\]{1,200})"`)

// dataOf returns the short texts among the values of the JSON that a render was given.
func dataOf(store *snapshot.Store, render *snapshot.Render) (map[string]bool, error) {
	values := map[string]bool{}
	for _, a := range render.Requests {
		if a.Kind != ledger.KindData || a.SnapshotID == "" {
			continue
		}
		resp, err := store.Response(a.SnapshotID)
		if err != nil {
			return nil, err
		} else if !resp.OK() || !strings.Contains(resp.MediaType(), "json") {
			continue
		}
		body, err := store.Body(resp.Body)
		if err != nil {
			return nil, err
		}
		for _, m := range jsonValue.FindAllSubmatch(body, -1) {
			values[string(m[1])] = true
		}
	}
	return values, nil
}

// excludeRepeatedRoute files u as excluded if another page shows its route. One that an earlier run rendered stays.
func (c *crawler) excludeRepeatedRoute(u *url.URL) (bool, error) {
	first := c.routes.shown[c.routes.of(u)]
	if first == nil {
		return false, nil
	}
	if stored, err := c.store.LatestRender(u.String()); stored != nil || err != nil {
		return false, err
	}
	c.file(c.excluded, coverage.Entry{URL: u.String(), Reason: coverage.CappedVariant, Detail: "its route is shown by " + first.String()})
	return true, nil
}

// missingValues are what JavaScript writes into a link for a value that it lacks.
var missingValues = []string{"undefined", "null", "NaN", "[object Object]"}

func holdsMissingValue(u *url.URL) bool {
	segments, query := splitRoute(u)
	for _, values := range query {
		if slices.Contains(missingValues, values[0]) {
			return true
		}
	}
	return slices.ContainsFunc(segments, func(s string) bool { return s == "false" || slices.Contains(missingValues, s) })
}
