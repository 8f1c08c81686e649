package scaffold

import (
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/markdown"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// carriedOver names what the project keeps of the original, and its owner may not want to publish.
func (g *guide) carriedOver() string {
	var lines []string
	hidden, toOldSite, toNowhere := 0, map[string]bool{}, map[string]bool{}
	for _, page := range g.site.Pages {
		if g.Content == Original && slices.ContainsFunc(page.Head, barsSearchEngines) {
			hidden++
		}
		for n := range page.Body().All() {
			if href, origin := n.Attr("href"), g.in.Facts.Origin; origin != "" && strings.HasPrefix(href, origin+"/") {
				toOldSite[href] = true
			} else if n.Is("a") && href == "#" && n.Parts == nil && n.Words() != "" && g.Content == Original {
				toNowhere[n.Words()] = true
			}
			if action, err := url.Parse(n.Attr("action")); err == nil && action.Host != "" && n.Is("form") {
				if line := g.Lang.T("scaffold.sends-elsewhere", markdown.Code(action.Host)); !slices.Contains(lines, line) {
					lines = append(lines, line)
				}
			}
		}
	}
	if hidden > 0 {
		lines = append(lines, g.Lang.T("scaffold.noindex", hidden))
	}
	if len(toOldSite) > 0 {
		lines = append(lines, g.Lang.T("scaffold.to-old-site", markdown.Code(g.in.Facts.Origin), len(toOldSite)))
	}
	if broken := slices.Compact(slices.Sorted(slices.Values(g.in.Routes.Broken))); len(broken) > 0 {
		const most = 12
		named := make([]string, min(most, len(broken)))
		for i := range named {
			named[i] = markdown.Code(broken[i])
		}
		lines = append(lines, g.Lang.T("scaffold.broken-links", len(broken), strings.Join(named, ", ")))
	}
	if len(toNowhere) > 0 {
		lines = append(lines, g.Lang.T("scaffold.to-nowhere", len(toNowhere)))
	}
	if lines == nil {
		return ""
	}
	return g.Lang.T("scaffold.carried-over") + "\n\n" + bullets(lines)
}

func barsSearchEngines(tag pagetree.HeadTag) bool {
	return strings.EqualFold(tag.Attrs["name"], "robots") && strings.Contains(strings.ToLower(tag.Attrs["content"]), "noindex")
}
