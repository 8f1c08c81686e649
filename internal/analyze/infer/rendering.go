package infer

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// rendering is where a site's pages get their content.
type rendering int

const (
	byClient rendering = iota
	byGenerator
	byServerThenHydrated
	byServerAndClient
	fromFiles
	byServer
)

// renderingClues are what the entry page shows of how it was made.
type renderingClues struct {
	// served and shown count the letters before and after scripts ran.
	served, shown int
	rendered      bool
	hasScripts    bool
	// hasGenerator, hasMetaFramework and hasServerProgram say what the technologies include.
	hasGenerator, hasMetaFramework, hasServerProgram bool
	loadsRecords                                     bool
	hasLastModified, setsCookies                     bool
}

// renderingRules are tried in order. Where none holds, the server renders.
var renderingRules = []struct {
	holds func(renderingClues) bool
	mode  rendering
}{
	{renderingClues.mostlyBuiltByScripts, byClient},
	{func(c renderingClues) bool { return c.hasGenerator }, byGenerator},
	{renderingClues.isEmptyShell, byClient},
	{func(c renderingClues) bool { return c.hasMetaFramework }, byServerThenHydrated},
	{renderingClues.addsRecordsFromAnAPI, byServerAndClient},
	{renderingClues.looksLikeAFile, fromFiles},
}

func (c renderingClues) mostlyBuiltByScripts() bool { return c.shown > 3*c.served }

// isEmptyShell needs the text to grow only where a browser could have shown that.
func (c renderingClues) isEmptyShell() bool {
	const little = 100 // letters: a title, or a line that asks for JavaScript
	mayHaveGrown := !c.rendered || c.shown > c.served*5/4
	return c.served < little && c.hasScripts && mayHaveGrown
}

func (c renderingClues) addsRecordsFromAnAPI() bool { return c.loadsRecords && c.shown > c.served }

func (c renderingClues) looksLikeAFile() bool {
	return c.hasLastModified && !c.hasServerProgram && !c.setsCookies
}

func (c renderingClues) mode() rendering {
	for _, rule := range renderingRules {
		if rule.holds(c) {
			return rule.mode
		}
	}
	return byServer
}

func (b *builder) renderingMode() blueprint.Finding {
	t := topic{blueprint.SectionBackend, "rendering_mode", say("backend.rendering")}
	entry := b.Screens[0]
	if !entry.Summary.Seen() {
		return b.unknown(t, unreadablePage, say("backend.unreadable"))
	}
	generators, generated := b.stack("site-generator")
	frameworks, hydrated := b.stack("meta-framework")
	programs, _ := b.stack("cms", "shop", "backend", "site-builder")
	clues := renderingClues{
		served: entry.Summary.Value.Letters, shown: entry.Seen().Value.Letters, rendered: entry.Rendered.Seen(),
		hasScripts:   slices.ContainsFunc(b.x.ObservedRequests, func(r blueprint.Request) bool { return r.Kind == string(ledger.KindScript) }),
		hasGenerator: generators != nil, hasMetaFramework: frameworks != nil, hasServerProgram: programs != nil,
		loadsRecords:    slices.ContainsFunc(b.x.ObservedRequests, func(r blueprint.Request) bool { return r.Status != 0 && len(r.Entities) > 0 }),
		hasLastModified: entry.Headers.Value["last-modified"] != "", setsCookies: len(b.Cookies) > 0,
	}
	level, why := blueprint.High, say("backend.why-text-lengths", clues.served, clues.shown)
	if !clues.rendered {
		level, why = blueprint.Low, say("backend.why-text-served", clues.served)
	}
	evidence := refs(entry.Summary.ID, entry.Rendered.ID)
	switch clues.mode() {
	case byClient:
		return b.inferred(t, "client_rendered", say("backend.client-rendered"), level, why, evidence...)
	case byGenerator:
		return b.inferred(t, "static", say("backend.generated", list(generators, 2)), level, why, append(evidence, generated...)...)
	case byServerThenHydrated:
		return b.inferred(t, "hydrated", say("backend.hydrated", list(frameworks, 2)), level, why, append(evidence, hydrated...)...)
	case byServerAndClient:
		return b.inferred(t, "hybrid", say("backend.hybrid"), level, why, append(evidence, b.x.ObservedRequests[0].Refs[0])...)
	case fromFiles:
		why = say("backend.why-last-modified", why)
		return b.inferred(t, "static", say("backend.static"), blueprint.Medium, why, append(evidence, entry.Headers.ID)...)
	default:
		return b.inferred(t, "server_rendered", say("backend.server-rendered"), level, why, evidence...)
	}
}
