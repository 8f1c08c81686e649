package chapter

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// questions are what a builder must settle: each guess, and what no visit shows.
func (b *Book) questions() (list []doc.Text) {
	ask := func(id lang.ID, detail ...doc.Text) {
		list = append(list, doc.Words(doc.Strong(b.T(id)), doc.Words(detail...)))
	}
	names := func(entities []blueprint.Entity) doc.Text {
		return listed(b, entities, few, func(e blueprint.Entity) doc.Text { return code(e.Name) })
	}
	from := func(sources ...string) []blueprint.Entity {
		return where(b.sureEntities(), func(e blueprint.Entity) bool {
			return len(e.Sources) > 0 && !slices.ContainsFunc(e.Sources, func(s string) bool { return !slices.Contains(sources, s) })
		})
	}
	if b.Product.Kind == "" && b.Product.Refs != nil {
		ask("decide.kind", b.Statement(blueprint.Finding{Refs: b.Product.Refs}), b.Basis(b.Product.Refs))
	}
	if guesses := where(b.DataModel.Entities, func(e blueprint.Entity) bool { return b.isGuess(e.Refs) }); guesses != nil {
		ask("decide.entities", listed(b, guesses, few, func(e blueprint.Entity) doc.Text { return doc.Words(code(e.Name), b.Basis(e.Refs)) }))
	}
	if guesses := where(b.FeatureMap, func(f blueprint.Feature) bool { return b.isGuess(f.Refs) }); guesses != nil {
		ask("decide.features", listed(b, guesses, some, func(f blueprint.Feature) doc.Text {
			return doc.Words(name(b.Pick(f.Name, f.NameJA)), code(Readable(f.Target)))
		}), see(Experience))
	}
	for _, f := range where(b.Backend, func(f blueprint.Finding) bool { return b.isGuess(f.Refs) }) {
		ask("decide.finding", b.Statement(f), b.Basis(f.Refs))
	}
	if b.Product.Kind != blueprint.App {
		if sent := where(from("form"), func(e blueprint.Entity) bool { return b.Login == nil || e.Name != b.Login.Entity }); sent != nil {
			ask("decide.submissions", names(sent))
		}
		if published := from("pages", "rows", "list", "json-ld"); published != nil {
			ask("decide.editing", names(published))
		}
	}
	if b.Product.Kind == blueprint.Shop {
		ask("decide.payment", doc.Plain(b.T("decide.nothing-bought")))
	}
	if l := b.Login; l != nil && !l.Inside {
		ask("decide.behind-login", doc.Plain(b.T("decide.not-logged-in")))
	} else if l != nil {
		ask("decide.roles", doc.Plain(b.T("decide.one-user")))
	}
	if len(b.SiteInventory.Pending) > 0 {
		ask("decide.pages", b.unvisited(), see(Coverage))
	}
	return list
}

func (p *page) decide() {
	if len(p.Screens) == 0 {
		return
	}
	p.section("decide.title")
	if questions := p.questions(); len(questions) > 0 {
		p.add(doc.List{Items: questions})
	}
	p.say(doc.Plain(p.T("plan.nothing-guessed", p.Count("count.gaps", p.Tally(blueprint.Gap)))), see(Coverage))
}
