package lexicon

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// A whole segment or parameter must match: /blog/how-to-delete-a-branch is an article.
	stateChange = regexp.MustCompile(`^(?i)((do|user|account|customer|member|my)[-_]?)?(` + LogOut + `|` + LogOutJa + `|削除|退会|` +
		`(delete|destroy|remove|trash)([-_]?(all|item|account|user|post|comment|selected|confirm))?|unsubscribe|deactivate|` +
		`add[-_]?(to[-_]?)?(cart|basket|bag|wishlist|favou?rites?)|cart[-_]?(add|in|clear|delete|remove)|(up|down)vote)$`)
	cartChange = regexp.MustCompile(`(?i)/(cart|basket|wishlist|favou?rites?)/(add|change|clear|update|empty)(/|\.|$)`)
	// The Web has many reference pages named delete.html; a static file changes nothing.
	staticPage  = regexp.MustCompile(`(?i)(delete|destroy|remove|trash)\.html?$`)
	actionNames = strings.Fields("action act do mode cmd op task method _method a")
)

// ChangesState reports whether a GET of u looks as if it would log out, delete
// something or fill a cart.
func ChangesState(u *url.URL) bool {
	if cartChange.MatchString(u.Path) {
		return true
	}
	route := staticPage.ReplaceAllString(u.Path, "") + "/" + u.Fragment
	for segment := range strings.SplitSeq(route, "/") {
		if stateChange.MatchString(strings.TrimSuffix(segment, path.Ext(segment))) {
			return true
		}
	}
	for name, values := range u.Query() {
		isAction := slices.Contains(actionNames, strings.ToLower(name))
		if name == "_wpnonce" || stateChange.MatchString(name) || isAction && stateChange.MatchString(values[0]) {
			return true
		}
	}
	return false
}
