package safemode

import (
	"regexp"
	"strings"
)

const (
	connects   = "it would connect the app to another system, or hand out access"
	configures = "it changes the settings of something that this run did not create"
)

var (
	connection = regexp.MustCompile(`(?i)\b(web ?hooks?|hooks|mirrors?|migrat(e|ion)|integrations?|oauth2?|auths|authentication sources?|runners?|collaborat(ors?|ion)|` +
		`(api|access|ssh|gpg|deploy) (keys?|tokens?)|(generate|new|add) (key|token|secret))\b|外部連携|アクセストークン|APIキー`)
	// The app's own settings may hold lists such as categories, to which a run may add.
	settingsOf = regexp.MustCompile(`(?i)/([^/]+)/(settings?|config(uration)?|preferences)(/|$|\?|\.)`)
	appSection = regexp.MustCompile(`(?i)^(#!?|admin\w*|manage(ment)?|app|console|dashboard|[a-z]{2})$`)
)

// Place judges adding anything at an address. texts are what the control and its heading say.
func Place(address string, texts ...string) string {
	if connection.MatchString(spaced(address) + " / " + plain(strings.Join(texts, " / "))) {
		return connects
	}
	if m := settingsOf.FindStringSubmatch(address); m != nil && !appSection.MatchString(m[1]) {
		return configures
	}
	return ""
}
