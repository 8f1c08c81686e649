package infer

import (
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/infer/subject"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// verdict is a kind of site, and what shows it.
type verdict struct {
	kind  blueprint.SiteKind
	why   text
	facts []string
}

// manualMakers are the site generators that make nothing but manuals.
var manualMakers = []string{
	"Docusaurus", "VitePress", "VuePress", "Starlight", "MkDocs", "Material for MkDocs", "Sphinx", "DocBook XSL", "Doxygen", "mdBook",
	"GitBook", "Docsify", "TypeDoc", "Javadoc", "rustdoc", "Texinfo", "Storybook", "Fumadocs", "Nextra",
}

func (b *builder) isApp() bool { return b.nature.kind == blueprint.App }

// findNature tells a manual and an app from other sites. That comes before the entities and the features,
// since it decides what words mean: "Projects" is a firm's portfolio, an app's records and a manual's chapter.
func (b *builder) findNature(m *model) {
	if len(b.Screens) == 0 {
		return
	}
	entry := b.Screens[0]
	for _, t := range b.x.TechStack.Identified {
		if slices.Contains(manualMakers, t.Name) {
			b.nature = verdict{blueprint.Docs, say("product.why-manual-maker", t.Name), t.EvidenceRefs}
			return
		}
	}
	if platforms, _ := b.stack("shop", "cms", "site-builder"); platforms != nil && !b.isInside() || b.shopLinks() != nil && !b.isInside() {
		return
	}
	is := func(why text, facts ...string) { b.nature = verdict{blueprint.App, why, refs(facts...)} }
	records := where(m.Entities, func(e *entity.Entity) bool { return e.FromAPI() && e.Endpoints != nil && e.Field("id") != nil })
	switch chart := b.chartOn(entry); {
	case b.isInside():
		is(say("product.why-inside"), entry.Seen().ID)
	case b.isLoginWall(entry):
		is(say("product.why-wall"), entry.Forms[0].ID, entry.Seen().ID)
	case records != nil && b.isBuiltByScripts() && b.informingLinks() < 2:
		is(say("product.why-draws-records"), records[0].Facts[0], entry.Seen().ID)
	case b.hasNumberedRows() && b.informingLinks() < 2:
		is(say("product.why-lists-records"), entry.Links.ID)
	case chart != nil && slices.ContainsFunc(entry.Regions.Value, func(e blueprint.Element) bool { return e.Role == "sidebar" || e.Role == "navigation" }) && b.informingLinks() < 2:
		is(say("product.why-dashboard"), entry.Components.ID)
	}
}

// isInside reports whether the screens were captured logged in.
func (b *builder) isInside() bool {
	if way := b.survey.Evidence.Overrides.Login; way != authz.ByRecording {
		return way != ""
	}
	return b.endpointFor("login", blueprint.Called) != nil || b.linkFor("logout") != nil
}

func (b *builder) isBuiltByScripts() bool {
	entry := b.Screens[0]
	return renderingClues{served: entry.Summary.Value.Letters, shown: entry.Seen().Value.Letters}.mostlyBuiltByScripts()
}

// isLoginWall reports whether a page is little more than a login form.
func (b *builder) isLoginWall(p *observe.Page) bool {
	const fewLinks = 8
	logsIn := func(f observe.Fact[blueprint.Form]) bool { return cluesOf(f.Value, route(p.URL)).logsIn() }
	return slices.ContainsFunc(p.Forms, logsIn) && len(p.Links.Value) <= fewLinks
}

// hasNumberedRows reports whether the site has a login, and lists records that users made: they have ids and authors.
func (b *builder) hasNumberedRows() bool {
	for _, p := range b.Pages {
		for _, f := range p.Rows {
			for _, rows := range f.Value {
				if rows.Fields[0].Name == "id" && subject.OfSegment(rows.Noun) == nil && b.linkFor("login") != nil {
					return true
				}
			}
		}
	}
	return false
}

// informing are the features with which an owner presents itself.
var informing = []string{"about", "services", "works", "careers", "contact", "access", "team", "call", "booking"}

func (b *builder) informingLinks() int {
	return len(where(slices.Concat(informing, []string{"pricing"}), func(key string) bool { return b.linkFor(key) != nil }))
}

// shopLinks returns the facts of the links to a cart or, on a shop's platform, to its products.
func (b *builder) shopLinks() (facts []string) {
	keys := []string{"cart", "checkout"}
	if platforms, _ := b.stack("shop"); platforms != nil {
		keys = append(keys, "catalogue")
	}
	for _, key := range keys {
		if l := b.linkFor(key); l != nil {
			facts = appendNew(facts, l.fact)
		}
	}
	return facts
}

var eventWords = regexp.MustCompile(`(?i)festival|conference|summit|congress|expo\b|\w(fest|conf?)\b|祭|フェス|カンファレンス|大会`)

// kindByFeatures names the kind of a site that is neither an app nor a generated manual.
func (b *builder) kindByFeatures() verdict {
	sure := where(b.features, func(f *feature) bool { return f.level != blueprint.Low })
	among := func(keys ...string) []*feature {
		return where(sure, func(f *feature) bool { return slices.Contains(keys, f.key) })
	}
	by := func(kind blueprint.SiteKind, features []*feature) verdict {
		var en, ja, facts []string
		for _, f := range features {
			en, ja, facts = append(en, f.name.EN), append(ja, f.name.JA), append(facts, f.facts[0])
		}
		return verdict{kind, say("product.why-features", text{EN: list(en, 5).EN, JA: list(ja, 5).JA}), facts}
	}
	platforms, _ := b.stack("shop")
	presents, selling := among(informing...), among("cart", "checkout", "catalogue")
	switch {
	case among("cart", "checkout") != nil, platforms != nil && selling != nil:
		return by(blueprint.Shop, selling)
	case among("sign-up", "login", "download", "docs") != nil && len(among("sign-up", "login", "pricing", "docs")) >= 2:
		return by(blueprint.ProductSite, among("sign-up", "login", "pricing", "download", "docs"))
	case eventWords.MatchString(b.x.Site.Title) && among("schedule", "events", "access") != nil:
		return by(blueprint.EventSite, among("schedule", "events", "access"))
	case b.entityNamed("Post") != nil && among("news", "comments") != nil && len(presents) == len(among("about", "contact")):
		return by(blueprint.Blog, among("news", "comments", "feed"))
	case len(presents) >= 2:
		return by(blueprint.Company, presents)
	}
	return verdict{}
}

// siteKinds say in a sentence what each kind of site is.
const siteKinds lang.Table = "kind"

// product states what kind of site it is.
func (b *builder) product() {
	v := b.nature
	if v.kind == "" {
		v = b.kindByFeatures()
	}
	if v.kind == "" || refs(v.facts...) == nil {
		b.x.Product.Refs = refs(b.unseen(topic{blueprint.SectionEssence, "kind", say("product.kind")}, needsJudgement, say("product.unknown")))
		return
	}
	claim := siteKinds.Say(string(v.kind))
	var kept []string
	for _, e := range b.x.DataModel.Entities {
		if !e.Guess && e.Name != "User" {
			kept = append(kept, things(e.Name))
		}
	}
	if v.kind == blueprint.App && kept != nil {
		claim = say("product.app-of", list(kept, 4))
	}
	b.x.Product = blueprint.Product{Kind: v.kind, Refs: b.conclude(blueprint.SectionEssence, "kind", claim, blueprint.Medium, v.why, v.facts...)}
}
