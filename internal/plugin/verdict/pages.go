package verdict

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// A page with more letters than these has something of its own to show.
const (
	errorPageLetters = 600
	emptyPageLetters = 200
)

var errorHeading = regexp.MustCompile(`(?i)something went wrong|(application|server|unexpected|network) error|an error (has )?occurred|` +
	`(failed|unable) to (load|fetch)|access denied|just a moment|service unavailable|page not found|^(error|oops|forbidden|not found|[45]\d\d)\W*$|` +
	`エラーが発生|問題が発生|読み込みに失敗|アクセスが拒否|ページが見つかりません|^エラー$`)

// checkPages requires one screen that shows the site. Every fact of an error page re-checks, and yet there is nothing to build from.
func checkPages(d *draft) (problems []string, _ error) {
	b := &blueprint.Blueprint{}
	if err := jsonfile.Decode(d.json, "", b); err != nil {
		return nil, err
	}
	if len(b.Screens) == 0 && len(b.API.Endpoints) == 0 {
		return []string{"the blueprint has no screen and no call"}, nil
	}
	index := b.Index()
	for i := range b.Screens {
		s := &b.Screens[i]
		damage := damageOf(b, s, index)
		if damage == "" {
			return nil, nil
		}
		problems = append(problems, fmt.Sprintf("no screen shows the site: %s %s", s.URL, damage))
	}
	return problems, nil
}

// damageOf says why a screen does not show its page, or is "".
func damageOf(b *blueprint.Blueprint, s *blueprint.Screen, index map[string]*blueprint.Record) string {
	hasGap := func(reasons ...string) bool {
		return slices.ContainsFunc(s.Gaps, func(id string) bool { return index[id] != nil && slices.Contains(reasons, index[id].Reason) })
	}
	var page observe.Summary
	isRead := len(s.Refs) > 0 && index[s.Refs[0]] != nil && jsonfile.Decode(index[s.Refs[0]].Value, "", &page) == nil
	switch {
	case len(s.Views) == 0 && hasGap(snapshot.RenderFailed, snapshot.PageTimeout):
		return "could not be rendered; run extract-blueprint with --resume"
	case hasGap(authz.NeedsLogin):
		return "shows a login form in its place"
	case !isRead:
	case page.Letters < errorPageLetters && (errorHeading.MatchString(page.Heading) || errorHeading.MatchString(page.Title)):
		return fmt.Sprintf("is an error page (%q)", page.Title+": "+page.Heading)
	case page.Letters < emptyPageLetters && isStarved(b, s):
		return "is nearly empty, and got none of the data or scripts that it asked for; its gaps say why"
	}
	return ""
}

// isStarved reports whether a screen asked the site for data, or for scripts, and got none.
func isStarved(b *blueprint.Blueprint, s *blueprint.Screen) bool {
	failed, answered := map[string]bool{}, map[string]bool{}
	for _, r := range b.ObservedRequests {
		isVital := r.API && r.Kind == string(ledger.KindData) || r.Kind == string(ledger.KindScript)
		if isVital && slices.Contains(r.Screens, s.ID) && r.Refused != authz.Tracker {
			answered[r.Kind] = answered[r.Kind] || r.Status/100 == 2
			failed[r.Kind] = failed[r.Kind] || r.Status == 0 || r.Status >= 500
		}
	}
	for kind := range failed {
		if failed[kind] && !answered[kind] {
			return true
		}
	}
	return false
}
