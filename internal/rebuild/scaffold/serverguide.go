package scaffold

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/markdown"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/react"
	"github.com/extract-system-blueprint/esb/internal/rebuild/server"
)

func (g *guide) apiGuide() string {
	if !g.has("src/api/request.ts") {
		return ""
	}
	return "## API\n\n" + bullets(g.Lang.Each("starter.client"))
}

func (g *guide) deploying() string {
	l := g.Lang
	if !g.in.Backend.HasServer() {
		return numbered(l.Each("scaffold.deploy-steps"))
	}
	steps := numbered(l.Each("starter.deploy-steps"))
	if g.Framework == react.Next {
		return steps
	}
	return steps + "\n\n" + l.T("starter.static-host")
}

// serverRules has no name of the site's, so AGENTS.md may have it.
func (g *guide) serverRules() string {
	if !g.in.Backend.HasServer() {
		return ""
	}
	return "## " + g.Lang.T("starter.title") + "\n\n" + bullets(g.Lang.Each("starter.rules"))
}

var accessWords = map[plan.Access]lang.ID{plan.Anyone: "starter.anyone", plan.LoggedIn: "starter.logged-in", plan.Owner: "starter.owner"}

func (g *guide) serverGuide() string {
	l, p := g.Lang, g.in.Backend
	if !p.HasServer() {
		return ""
	}
	blocks := []string{"## " + l.T("starter.title"), l.T("starter.first-run", markdown.Code(g.in.Login)), bullets(l.Each("starter.rules"))}
	if slices.ContainsFunc(p.Resources, func(r *plan.Resource) bool { return r.Entity != nil }) {
		blocks = append(blocks, l.T("starter.seeds"))
	}
	if g.has("server/inbox.ts") {
		blocks = append(blocks, l.T("starter.mail"))
	}
	if p.HasPrivateSeeds() {
		blocks = append(blocks, l.T("starter.private-seeds"))
	}
	operations := slices.Clone(p.Accounts)
	for _, r := range p.Resources {
		operations = append(operations, r.Operations...)
	}
	var served, unbuilt []string
	for _, op := range operations {
		name := markdown.Code(strings.TrimSpace(op.Method + " " + op.Path + " " + op.Call))
		line := name + ": " + l.T(accessWords[op.Access])
		if op.Endpoint == nil {
			line += l.T("starter.added")
		}
		served = append(served, line)
		for _, param := range op.Params {
			if param.Role == plan.NotBuilt {
				unbuilt = append(unbuilt, l.T("starter.parameter", name, markdown.Code(param.Name)))
			}
		}
		if blanks := op.Answer.Blanks(); blanks != nil {
			unbuilt = append(unbuilt, l.T("starter.blanks", name, markdown.Code(strings.Join(blanks, ", "))))
		}
	}
	for _, e := range server.Unbuilt(p, slices.Concat(g.Routes, g.in.Routes.Stubs)) {
		unbuilt = append(unbuilt, l.T("starter.answers-501", markdown.Code(e.String())))
	}
	if served != nil {
		blocks = append(blocks, "### "+l.T("starter.routes"), bullets(served))
	}
	if unbuilt != nil {
		blocks = append(blocks, "### "+l.T("starter.not-built"), bullets(unbuilt))
	}
	return strings.Join(append(blocks, "### "+l.T("starter.postgres"), numbered(l.Each("starter.postgres-steps"))), "\n\n")
}
