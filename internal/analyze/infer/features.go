package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/infer/subject"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	maxFeatures       = 40
	maxFeatureScreens = 20
)

const featureNames lang.Table = "offer"

// feature is something that a visitor can do, and the strongest sign of it.
type feature struct {
	key            string
	name, why      text
	level          string
	screens, facts []string
	// control is the words of what gives it, target the route or endpoint behind that, and entity what it lists or changes.
	control, target, entity string
	// form is the one that serves it; failing that, link is the way to it.
	form *blueprint.Form
	link *observe.Link
	// from is the screen that has the form, the link or the list. It is empty for a feature that is no goal.
	from string
	// page is the URL of the page that has the form or that the link leads to, where that was captured and is no screen.
	page string
}

// note adds a sign of a feature. The first sign that is no guess words it, so signs come strongest first.
func (b *builder) note(sign feature, screen, fact string) {
	if fact == "" || sign.key == "" {
		return
	}
	if sign.name.EN == "" {
		sign.name = nameOfFeature(sign.key)
	}
	sign.level = cmp.Or(sign.level, blueprint.Medium)
	i := slices.IndexFunc(b.features, func(f *feature) bool { return f.key == sign.key })
	if i < 0 {
		i, b.features = len(b.features), append(b.features, &sign)
	} else if b.features[i].level == blueprint.Low && sign.level != blueprint.Low {
		b.features[i] = &sign
	}
	f := b.features[i]
	f.entity = cmp.Or(f.entity, sign.entity)
	if f.control == "" && f.target == sign.target {
		f.control = sign.control
	}
	if f.facts = cite(f.facts, fact); f.link == nil && f.form == nil || sign.form != nil || f.link != nil && sign.link != nil {
		f.screens = head(appendNew(f.screens, screen), maxFeatureScreens)
	}
}

// recordVerbs word the features whose key is a verb and an entity, such as list-Issue.
var recordVerbs = map[string]lang.ID{"list": "feature.list", "create": "feature.create", "change": "feature.change", "delete": "feature.delete"}

func nameOfFeature(key string) text {
	if verb, name, _ := strings.Cut(key, "-"); recordVerbs[verb] != "" {
		return say(recordVerbs[verb], things(name))
	}
	return featureNames.Say(key)
}

func (b *builder) featureMap() {
	for _, f := range b.forms() {
		b.formFeature(f)
	}
	b.linkFeatures()
	b.listFeatures()
	b.endpointFeatures()
	for _, p := range b.Pages {
		b.actionFeatures(p)
	}
	for _, p := range b.Screens {
		b.controlFeatures(p)
		b.menuFeatures(p)
		b.displayFeatures(p)
	}
	b.pageFeatures()
	b.sectionFeatures()
	b.routeFeatures()
	slices.SortStableFunc(b.features, func(x, y *feature) int { return b.rank(x) - b.rank(y) })
	b.features = head(b.features, maxFeatures)
	for _, f := range b.features {
		ids := b.conclude(blueprint.SectionFeatures, "feature."+f.key, say("feature.offers", f.name), f.level, f.why, f.facts...)
		b.x.FeatureMap = append(b.x.FeatureMap, blueprint.Feature{
			Key: f.key, Name: f.name.EN, NameJA: f.name.JA, Screens: f.screens, URL: f.page,
			Control: f.control, Target: f.target, Entity: f.entity, Guess: f.level == blueprint.Low, Refs: ids,
		})
	}
	if len(b.features) == 0 {
		b.unseen(topic{blueprint.SectionFeatures, "features", say("feature.features")}, noEvidence, say("feature.none"))
	}
}

// rank puts an app's records first, then the subjects in their own order, then what any page may have, and guesses last.
func (b *builder) rank(f *feature) int {
	subjects := subject.All()
	at := slices.IndexFunc(subjects, func(s *subject.Subject) bool { return s.Feature == f.key })
	switch {
	case f.level == blueprint.Low:
		return len(subjects) + 1
	case at >= 0:
		return at
	case f.entity != "":
		entities := b.x.DataModel.Entities
		return slices.IndexFunc(entities, func(e blueprint.Entity) bool { return e.Name == f.entity }) - len(entities)
	}
	return len(subjects)
}

// unlessScreen returns the URL of a captured page that a screen only stands for, and "" for any other.
func (b *builder) unlessScreen(address string) string {
	if s := b.screens[b.homes[address]]; s == nil || s.URL == address || b.twins[address] != "" {
		return ""
	}
	return address
}

// isMeant reports whether a subject's words mean on this site what they mean on a firm's.
func (b *builder) isMeant(s *subject.Subject) bool {
	return s != nil && s.Feature != "" && (b.nature.kind == "" || s.Has(subject.Anywhere))
}

func (b *builder) formFeature(f placedForm) {
	sign := feature{
		key: f.key, form: &f.Value, from: f.screen, page: b.unlessScreen(f.url), level: blueprint.High, control: f.Value.Submit, target: f.route,
		why: say("feature.why-form", say("tally.fields", len(visibleFields(f.Value)))),
	}
	if b.entityNamed(f.entity) != nil {
		sign.entity = f.entity
	}
	if isSoldOut := f.key == "cart" && !cartWords.MatchString(f.Value.Submit) && b.linkFor("cart") != nil; !isSoldOut {
		b.note(sign, f.screen, f.ID)
	}
	if s := b.screens[f.screen]; s != nil {
		for i, own := range s.Forms {
			if own.Refs[0] == f.ID {
				s.Forms[i].Purpose, s.Forms[i].Entity = f.key, sign.entity
			}
		}
	}
}

func (b *builder) linkFeatures() {
	for _, l := range b.namedLinks() {
		if !b.isMeant(l.Subject) {
			continue
		}
		sign := feature{
			key: l.Feature, link: &l.Link, from: l.screen, page: b.unlessScreen(l.URL), control: l.Text, target: b.targetOf(l.URL),
			why: say("feature.why-link", l.Text, b.targetOf(l.URL)),
		}
		if b.homes[l.URL] == "" {
			sign.why = say("feature.why-uncaptured", sign.why)
			// A link in the content may mean anything, unless its words and its address agree.
			if l.Area == "" && !l.agrees && l.Feature != "checkout" {
				sign.level = blueprint.Low
			}
		}
		// A template's unused links lead back to the front.
		if b.homes[l.URL] == b.Screens[0].ScreenID && sign.page == "" && !l.agrees && l.Feature != "languages" {
			sign.level = blueprint.Low
		}
		b.note(sign, b.homes[l.URL], l.fact)
	}
}

// targetOf is the route of one of the site's pages, and the host of another's.
func (b *builder) targetOf(address string) string {
	if host := hostOf(address); b.party(host) != ownHost {
		return host
	}
	return route(address)
}
