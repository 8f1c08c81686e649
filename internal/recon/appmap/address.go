package appmap

import (
	"net/url"
	"regexp"
	"strings"
)

// Under reports whether path is root, or lies below it.
func Under(path, root string) bool {
	rest, ok := strings.CutPrefix(path, root)
	return ok && root != "" && (rest == "" || strings.ContainsAny(rest[:1], "/?#&"))
}

// anyID is what * stands for in an address. The tests' own tests/support/app.ts must read it the same way.
const anyID = `(?:[^/?#&]*\d[^/?#&]*|[^/?#&]{16,}|[A-Za-z]{15})`

func like(pattern, end string) *regexp.Regexp {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "")), `\*`, anyID) + end)
}

// PathOf returns the start of an address that a pattern such as /items/* covers, or "".
func PathOf(address, pattern string) string { return like(pattern, "").FindString(address) }

// At reports whether u is the address of a Proof. Parameters that the proof does not name may be anything.
func At(u *url.URL, address string) bool {
	want, err := url.Parse(address)
	if err != nil {
		return false
	}
	wantRoute, wantParameters := routeAndParameters(want)
	route, parameters := routeAndParameters(u)
	for name := range wantParameters {
		if !like(wantParameters.Get(name), "$").MatchString(parameters.Get(name)) {
			return false
		}
	}
	return like(want.Path, "$").MatchString(u.Path) && (wantRoute == "" || like(wantRoute, "$").MatchString(route))
}

// routeAndParameters returns the fragment without its query, and the parameters of both queries.
func routeAndParameters(u *url.URL) (string, url.Values) {
	route, query, _ := strings.Cut(u.EscapedFragment(), "?")
	parameters, _ := url.ParseQuery(u.RawQuery + "&" + query) // what can be read is enough
	return route, parameters
}
