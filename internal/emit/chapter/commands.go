package chapter

import (
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Commands name the folder as ".": it can be moved, and its files hold no path.

// resume gives the command that captures the pending pages, on the terms of the last run.
func (p *page) resume() {
	site := p.Site
	words := []string{"extract-blueprint"}
	add := func(on bool, more ...string) {
		if on {
			words = append(words, more...)
		}
	}
	// Without a URL, --resume takes the folder's own.
	isShownWhole := !strings.Contains(site.URL, "[") && doc.Clean(site.URL) == site.URL
	add(site.Demo, "--demo")
	add(!site.Demo && isShownWhole, command.Quote(site.URL))
	add(true, "--out-dir", ".", "--crawl-mode", string(authz.FullSite))
	add(site.Overrides.OwnSite, "--own-site")
	add(site.Overrides.MaxPages > 0, "--max-pages", strconv.Itoa(site.Overrides.MaxPages))
	add(site.Assets == authz.AssetsSameOrigin, "--assets", string(site.Assets))
	add(site.Overrides.OperatorPolicy != nil, "--operator-policy", "POLICY_FILE")
	add(len(p.Screens) > 0 && site.Browser == "", "--no-browser")
	add(true, "--lang", string(p.Lang), "--resume")
	p.say(doc.Plain(p.T("coverage.to-go-on")))
	p.add(doc.Command{Lines: [][]string{words}})
	if site.Overrides.OperatorPolicy != nil {
		p.remark("coverage.name-policy")
	}
}

// rebuild gives the commands that turn the blueprint into a running project, and score that.
func (p *page) rebuild() {
	if p.PageCounts().Rendered == 0 {
		return
	}
	const project = "../my-app"
	p.section("plan.start")
	p.say(doc.Plain(p.T("plan.scaffold")))
	p.add(doc.Command{Lines: [][]string{
		{"blueprint-scaffold", ".", "--out-dir", project, "--lang", string(p.Lang)},
		{"(", "cd", project, "&& npm install && npm run dev )"},
	}})
	p.say(doc.Plain(p.T("plan.compare")))
	p.add(doc.Command{Lines: [][]string{{"blueprint-compare", ".", "http://localhost:5173/", "--own-site"}}})
}
