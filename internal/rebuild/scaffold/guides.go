package scaffold

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/markdown"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/react"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

const causes lang.Table = "cause"

const commands = "```sh\nnpm install\nnpm run dev\nnpm run build\n```"

var routers = map[react.Framework]string{react.Vite: "React Router, Vite", react.Next: "Next.js"}

// guide writes README.md for people and AGENTS.md for agents. AGENTS.md has none of the site's text.
type guide struct {
	Options
	*Project
	source *source
	site   *dom.Site
	in     react.Input
}

func (g *guide) write() {
	l := g.Lang
	g.listLosses()
	readme := []string{"# " + l.T("scaffold.title"), l.T("scaffold.intro", routers[g.Framework])}
	if g.Content != Original {
		readme = append(readme, "> "+l.T("notice.reference-only"), l.T("scaffold.placeholders"))
	}
	g.Files["README.md"] = document(append(readme,
		commands, l.T("scaffold.serving"),
		"## "+l.T("scaffold.where"), g.whereThingsAre(),
		"## "+l.T("scaffold.adding-page"), g.addingAPage(), g.addingEntries(), g.apiGuide(), g.serverGuide(),
		"## "+l.T("scaffold.deploying"), g.deploying(), g.carriedOver(),
		"## "+l.T("scaffold.not-reproduced"), bullets(g.NotReproduced), g.deadControls(), l.T("scaffold.see-agents"))...)
	g.Files["AGENTS.md"] = document(
		"# "+l.T("scaffold.agents-title"), l.T("scaffold.data-not-orders"), commands,
		"## "+l.T("scaffold.where"), g.whereThingsAre(), g.apiGuide(), g.serverRules(),
		"## "+l.T("scaffold.conventions"), bullets(l.Each("scaffold.convention-list")),
		"## "+l.T("scaffold.left-to-build"), bullets(g.NotReproduced),
		"## "+l.T("scaffold.not-seen"), l.T("scaffold.not-seen-lead"), bullets(g.gaps()))
	if g.Framework == react.Next {
		for _, name := range []string{"README.md", "AGENTS.md"} {
			g.Files[name] = bytes.ReplaceAll(g.Files[name], []byte("`VITE_"), []byte("`NEXT_PUBLIC_"))
		}
	}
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

func numbered(steps []string) string {
	for i, step := range steps {
		steps[i] = fmt.Sprint(i+1, ". ", step)
	}
	return strings.Join(steps, "\n")
}

func (g *guide) has(path string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(g.Files)), func(name string) bool { return strings.HasPrefix(name, path) })
}

func (g *guide) whereThingsAre() string {
	var items []string
	for _, place := range []struct {
		path  string
		holds lang.ID
	}{
		{"src/site.ts", "scaffold.holds-site"}, {"src/theme.css", "scaffold.holds-theme"}, {"src/layer.css", "scaffold.holds-layer"}, {"src/routes.ts", "scaffold.holds-routes"},
		{"src/layouts/", "scaffold.holds-layouts"}, {"src/pages/", "scaffold.holds-pages"}, {"src/app/", "scaffold.holds-app"},
		{"src/screens/", "scaffold.holds-screens"}, {"src/components/", "scaffold.holds-components"},
		{"src/components/ui/", "scaffold.holds-ui"}, {"src/content/", "scaffold.holds-content"}, {"src/api/", "scaffold.holds-api"}, {"server/", "scaffold.holds-server"},
		{"public/", "scaffold.holds-public"},
		{"scripts/", "scaffold.holds-scripts"},
	} {
		if g.has(place.path) {
			items = append(items, markdown.Code(place.path)+": "+g.Lang.T(place.holds))
		}
	}
	return bullets(items)
}

const samplePage = "```tsx\n" + `import { Head } from "~/components/ui/Head";

export default function TeamPage() {
  return (
    <>
      <Head title="Team" />
      <h1>Team</h1>
    </>
  );
}
` + "```"

const sampleNextPage = "```tsx\n" + `import { describePage } from "~/lib/describePage";

export const metadata = describePage({ path: "/team/", title: "Team" });

export default function TeamPage() {
  return <h1>Team</h1>;
}
` + "```"

func (g *guide) addingAPage() string {
	if g.Framework == react.Next {
		file := "src/app/team/page.tsx"
		if g.has("src/app/(site)/") {
			file = "src/app/(site)/team/page.tsx"
		}
		return g.Lang.T("scaffold.next-page-steps", markdown.Code(file)) + "\n\n" + sampleNextPage
	}
	route := `route("/team/", "pages/TeamPage.tsx")`
	if g.in.Routes.ByHash {
		route = `{ path: "/team", Component: TeamPage }`
	}
	return g.Lang.T("scaffold.page-steps", markdown.Code(route)) + "\n\n" + samplePage
}

func (g *guide) addingEntries() string {
	var blocks []string
	for _, page := range g.in.Pages {
		c := page.Collection
		if c == nil {
			continue
		}
		g.Collections[c.Name] = len(c.Pages())
		sample := "```md\n---\ntitle: " + g.Lang.T("scaffold.sample-title") + "\n"
		if c.Date != nil {
			sample += "date: " + markdown.Escape(c.Entries[0].Record[c.Date].Text) + "\n"
		}
		for _, f := range c.Listed {
			if text := c.Entries[0].Record[f].Text; f.Type == view.String && f != c.Date && f != c.Path && !strings.HasSuffix(strings.ToLower(f.Name), "title") && text != "" && len(text) < 80 {
				sample += f.Name + ": " + strconv.Quote(strings.ReplaceAll(text, "`", "'")) + "\n"
			}
		}
		address := strings.Replace(react.PatternOf(c), "[slug]", "my-entry", 1)
		blocks = append(blocks, "## "+g.Lang.T("scaffold.adding-entry", markdown.Code(c.Name)),
			g.Lang.T("scaffold.entry-steps", markdown.Code("src/content/"+c.Name+"/my-entry.md"), markdown.Code(address)), sample+"---\n\n"+g.Lang.T("scaffold.sample-body")+"\n```")
	}
	if blocks != nil {
		blocks = append(blocks, g.Lang.T("scaffold.link-entry"))
	}
	return strings.Join(blocks, "\n\n")
}

func (g *guide) listLosses() {
	l := g.Lang
	add := func(holds bool, text string) {
		if holds {
			g.NotReproduced = append(g.NotReproduced, text)
		}
	}
	missing, fonts := 0, 0
	var gained []string
	for _, page := range g.site.Pages {
		if page.GainedMenu {
			gained = append(gained, markdown.Code(page.Path))
		}
		if !page.Grafted {
			missing, fonts = missing+len(page.Tree.Missing), fonts+len(page.Tree.Fonts)
		}
	}
	add(true, l.T("scaffold.no-scripts"))
	add(len(g.in.Routes.Stubs) > 0, l.T("scaffold.stubs", len(g.in.Routes.Stubs)))
	add(g.source.unbuilt > 0, l.T("scaffold.unrendered", g.source.unbuilt))
	add(gained != nil, l.T("scaffold.gained-menu", strings.Join(gained, ", ")))
	add(missing > 0, l.T("scaffold.missing-texts", missing))
	add(g.Content != Original && fonts > 0, l.T("scaffold.fonts-named"))
}

// notForBuilding are the reasons of the gaps in what is said about the site, not in what it does.
var notForBuilding = []string{"needs-judgement", "needs-field-data"}

// gaps words the blueprint's own gaps by their reasons. Their labels and details may quote the site.
func (g *guide) gaps() (lines []string) {
	for _, r := range g.source.blueprint.Records {
		if r.Kind != blueprint.Gap || r.AddedBy != "" || slices.Contains(notForBuilding, r.Reason) || !causes.Has(r.Reason) {
			continue
		}
		if line := causes.Say(r.Reason).In(g.Lang); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}
