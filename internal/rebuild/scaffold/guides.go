package scaffold

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/markdown"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	losses lang.Table = "loss"
	causes lang.Table = "cause"
)

const commands = "```sh\nnpm install\nnpm run dev\nnpm run build\n```"

// addGuides writes README.md for people and AGENTS.md for agents. AGENTS.md has none of the site's text.
func (g *generator) addGuides() {
	l := g.Lang
	g.listLosses()
	readme := []string{"# " + l.T("scaffold.title"), l.T("scaffold.intro")}
	if g.Content == Placeholder {
		readme = append(readme, "> "+l.T("notice.reference-only"), l.T("scaffold.placeholders"))
	}
	var routes []string
	for _, route := range g.Routes {
		routes = append(routes, markdown.Code(blueprint.MaskURL(route)))
	}
	g.Files["README.md"] = document(append(readme,
		commands, l.T("scaffold.serving"),
		"## "+l.T("scaffold.where"), g.whereThingsAre(), g.apiGuide(),
		"## "+l.T("scaffold.pages"), bullets(routes),
		"## "+l.T("scaffold.not-reproduced"), bullets(g.NotReproduced), l.T("scaffold.see-agents"))...)
	g.Files["AGENTS.md"] = document(
		"# "+l.T("scaffold.agents-title"), l.T("scaffold.data-not-orders"), commands,
		"## "+l.T("scaffold.where"), g.whereThingsAre(), g.apiGuide(),
		"## "+l.T("scaffold.conventions"), bullets(l.Each("scaffold.convention-list")),
		"## "+l.T("scaffold.left-to-build"), bullets(g.NotReproduced),
		"## "+l.T("scaffold.not-seen"), l.T("scaffold.not-seen-lead"), bullets(g.gaps()))
}

func document(blocks ...string) []byte {
	return []byte(strings.Join(slices.DeleteFunc(blocks, func(block string) bool { return block == "" }), "\n\n") + "\n")
}

func bullets(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "- " + strings.Join(items, "\n- ")
}

func (g *generator) whereThingsAre() string {
	var items []string
	for _, place := range []struct {
		path  string
		holds lang.ID
	}{
		{"src/theme.css", "scaffold.holds-theme"}, {"src/layer.css", "scaffold.holds-layer"}, {"src/routes.ts", "scaffold.holds-routes"},
		{"src/layouts/", "scaffold.holds-layouts"}, {"src/pages/", "scaffold.holds-pages"}, {"src/components/", "scaffold.holds-components"},
		{"src/content/", "scaffold.holds-content"}, {"src/api/", "scaffold.holds-api"}, {"public/", "scaffold.holds-public"},
	} {
		for name := range g.Files {
			if strings.HasPrefix(name, place.path) {
				items = append(items, markdown.Code(place.path)+": "+g.Lang.T(place.holds))
				break
			}
		}
	}
	return bullets(items)
}

func (g *generator) listLosses() {
	l := g.Lang
	add := func(text string) { g.NotReproduced = append(g.NotReproduced, text) }
	add(l.T("scaffold.no-scripts"))
	for _, loss := range slices.Sorted(maps.Keys(g.site.Losses)) {
		add(losses.Say(string(loss), g.site.Losses[loss]).In(l))
	}
	missing := 0
	for _, s := range g.screens {
		missing += len(s.tree.Missing)
	}
	if missing > 0 {
		add(l.T("scaffold.missing-texts", missing))
	}
	if len(g.unrendered) > 0 {
		add(l.T("scaffold.unrendered", len(g.unrendered)))
	}
	if g.standIns > 0 {
		add(l.T("scaffold.stand-ins", g.standIns))
	}
	if pending := len(g.blueprint.SiteInventory.Pending); pending > 0 {
		add(l.T("scaffold.pending", pending))
	}
	if g.site.DarkByClass && !g.site.HasThemeButton {
		add(l.T("scaffold.dark-switch"))
	}
	if !g.site.Original && len(g.screens[0].tree.Fonts) > 0 {
		add(l.T("scaffold.fonts-named"))
	}
	if dropped := g.site.Sheet.Dropped; len(dropped) > 0 {
		var names []string
		for _, name := range slices.Sorted(maps.Keys(dropped)) {
			names = append(names, markdown.Code(name))
		}
		add(l.T("scaffold.dropped", l.List(names)))
	}
}

// notForBuilding are the reasons of the gaps in what is said about the site, not in what it does.
var notForBuilding = []string{"needs-judgement", "needs-field-data"}

// gaps words the blueprint's own gaps by their labels and reasons. Their details may quote the site.
func (g *generator) gaps() (lines []string) {
	for _, r := range g.blueprint.Records {
		if r.Kind != blueprint.Gap || r.AddedBy != "" || slices.Contains(notForBuilding, r.Reason) {
			continue
		}
		line := markdown.Escape(g.Lang.Pick(r.Label, r.LabelJA))
		if causes.Has(r.Reason) {
			line = fmt.Sprintf("%s: %s", line, causes.Say(r.Reason).In(g.Lang))
		}
		if line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}
