package recording

import (
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// A call's Referer does not name its page where the API has another origin, or the
// routes are hashes. The recording then has a route's data, and not its address.
// The address is found by trying: a link is such a route if the app, opened there, asks for that data.

// Unexplained returns the reads that no replay has asked for, by the ids of their answers.
// Each has its address and what it sent, in lower case.
func (r *Recording) Unexplained(replayed map[string]bool) map[string]string {
	calls := map[string]string{}
	for _, x := range r.inTime {
		isRead := x.method == http.MethodGet || strings.Contains(string(x.bodyShape), `"query"`)
		isServed := x.stored != nil && x.lacking == "" && x.succeeded() && r.forOthers[x.keys.loose] == x
		if x.kind == ledger.KindData && isRead && isServed && !replayed[x.stored.ID] {
			calls[x.stored.ID] = strings.ToLower(x.url.RequestURI() + " " + string(x.bodyShape))
		}
	}
	return calls
}

// maxBlindTries is how many links are tried whose names no call has.
const maxBlindTries = 12

// Candidates returns the links that may lead to the unexplained calls, the likeliest first.
func (r *Recording) Candidates(links []*url.URL, unexplained map[string]string) []*url.URL {
	if r.shell == nil {
		return nil
	}
	hidesPage := slices.ContainsFunc(r.inTime, func(x *exchange) bool {
		return x.stored != nil && unexplained[x.stored.ID] != "" && (x.referer == nil || !r.isOnSite(x.url) && x.referer.RequestURI() == "/")
	})
	var named, others []*url.URL
	for _, u := range links {
		switch {
		case !r.isOnSite(u) || !hidesPage && !weburl.IsHashRoute(u):
		case slices.ContainsFunc(namesIn(u), func(name string) bool { return mentions(unexplained, name) }):
			named = append(named, u)
		case len(others) < maxBlindTries:
			others = append(others, u)
		}
	}
	return slices.Concat(named, others, r.loginRoute(links))
}

// loginRoute is where an app with hash routes most likely showed its login, to which no later page links.
func (r *Recording) loginRoute(links []*url.URL) []*url.URL {
	i := slices.IndexFunc(links, func(u *url.URL) bool { return r.isOnSite(u) && weburl.IsHashRoute(u) })
	if i < 0 || r.triedLogin || !slices.ContainsFunc(r.inTime, func(x *exchange) bool { return x.isLogin }) {
		return nil
	}
	r.triedLogin = true
	login := weburl.Resource(links[i])
	login.Fragment = "/login"
	if strings.HasPrefix(links[i].Fragment, "!") {
		login.Fragment = "!/login"
	}
	return []*url.URL{login}
}

// namesIn returns what a route may share with the call for its data: "books" and "7" for #/books?shelf=7.
func namesIn(u *url.URL) []string {
	route, rawQuery, _ := strings.Cut(strings.ToLower(u.Path+u.Fragment), "?")
	names := []string{path.Base(strings.TrimRight(route, "/"))}
	query, _ := url.ParseQuery(rawQuery + "&" + strings.ToLower(u.RawQuery)) // the pairs that parse are enough
	for _, values := range query {
		names = append(names, values...)
	}
	return names
}

func mentions(calls map[string]string, name string) bool {
	isWordEnd := func(r rune) bool { return strings.ContainsRune(`/?&=" {(`, r) }
	for _, call := range calls {
		if strings.Contains(call, name) && slices.Contains(strings.FieldsFunc(call, isWordEnd), name) {
			return true
		}
	}
	return false
}

// TryRoute lets the app's page answer a visit to u, until undo is called.
func (r *Recording) TryRoute(u *url.URL) (undo func()) {
	key := keysOf(http.MethodGet, weburl.Page(u), nil).exact
	before := r.forPages[key]
	r.standIn(u, r.shell)
	return func() { r.forPages[key] = before }
}

// Holds returns a test of whether the recording has a whole answer to such a request, for whichever record.
func (r *Recording) Holds() func(method string, u *url.URL) bool {
	key := func(method string, u *url.URL) string {
		return method + " " + weburl.Origin(u) + weburl.Pattern(&url.URL{Path: weburl.HideSecrets(r.Vault.CleanKnown(u.Path))})
	}
	held := map[string]bool{}
	for _, x := range r.inTime {
		if x.succeeded() && x.lacking == "" {
			held[key(x.method, x.url)] = true
		}
	}
	return func(method string, u *url.URL) bool { return held[key(method, u)] }
}
