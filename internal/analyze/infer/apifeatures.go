package infer

import (
	"net/http"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/infer/subject"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// routeFeatures reads the paths of the scripts' router. No link was seen to lead there, so each is a guess.
func (b *builder) routeFeatures() {
	for _, r := range b.x.API.Routes {
		if s := subject.OfAddress(r.Path); b.isMeant(s) {
			b.note(feature{key: s.Feature, target: r.Path, level: blueprint.Low, why: say("feature.why-route", r.Path)}, strings.Join(head(r.Screens, 1), ""), r.Refs[0])
		}
	}
}

// listFeatures names the lists and the collections of records that the pages show.
func (b *builder) listFeatures() {
	for _, e := range b.x.DataModel.Entities {
		sign := feature{key: b.listKey(e.Name), entity: e.Name}
		switch {
		case e.Guess:
			continue
		case b.listedAt[e.Name] != nil:
			p := b.listedAt[e.Name]
			sign.from, sign.page, sign.target = p.Home, b.unlessScreen(blueprint.MaskURL(p.URL)), route(p.URL)
			sign.why = say("feature.why-list", sign.target)
		case e.Pages != "":
			sign.target, sign.why = e.Pages, say("feature.why-pages", e.Pages)
		default:
			continue
		}
		b.note(sign, sign.from, e.Refs[1])
	}
}

// menuFeatures reads an app's links to lists, such as "Labels" to /labels. Where no record was seen there, each is a guess.
func (b *builder) menuFeatures(p *observe.Page) {
	for _, l := range p.Links.Value {
		noun := lastSegment(route(l.URL))
		name := naming.Entity(noun)
		namesList := naming.IsPlural(noun) && len(naming.Words(noun)) == 1 && !namesNoThing(name) && naming.Entity(l.Text) == name
		if !b.isApp() || !namesList || !b.isOwnPage(l.URL) {
			continue
		}
		sign := feature{key: "list-" + name, control: l.Text, target: route(l.URL), level: blueprint.Low, why: say("feature.why-link", l.Text, route(l.URL))}
		if b.entityNamed(name) != nil {
			sign.entity, sign.level = name, blueprint.Medium
		}
		b.note(sign, b.homes[l.URL], p.Links.ID)
	}
}

// listKey is the feature of seeing an entity's records. A site's known kinds have their own: news, catalogue.
func (b *builder) listKey(name string) string {
	if i := slices.IndexFunc(subject.All(), func(s *subject.Subject) bool { return s.Entity == name }); i >= 0 && !b.isApp() {
		return subject.All()[i].Feature
	}
	return "list-" + name
}

// things gives "order items" for OrderItem.
func things(name string) string { return strings.Join(naming.Words(naming.Plural(name)), " ") }

var methodVerbs = map[string]string{
	http.MethodGet: "list", http.MethodPost: "create", http.MethodPut: "change", http.MethodPatch: "change", http.MethodDelete: "delete",
}

func (b *builder) endpointFeatures() {
	for _, e := range api.InOrderOfUse(b.endpoints) {
		for _, sign := range b.featuresOf(e) {
			sign.target, sign.why = e.String(), say("feature.why-endpoint", e.String())
			if e.Usage == blueprint.Named {
				sign.why = say("feature.why-named-endpoint", e.String())
				// A library names all that its server could do. An entity that the pages show says that this one does.
				if sign.entity == "" {
					sign.level = blueprint.Low
				}
			}
			b.note(sign, strings.Join(head(e.Screens, 1), ""), e.Refs[1])
		}
	}
}

func (b *builder) featuresOf(e *api.Endpoint) (signs []feature) {
	switch step := api.StepOf(&e.Endpoint); {
	case e.Protocol.IsStream() && e.Usage != blueprint.Named:
		return []feature{{key: "live-updates"}}
	case step != "" && step != api.Refresh:
		return []feature{{key: string(step)}}
	case e.Protocol != blueprint.REST || e.UnknownBase || methodVerbs[e.Method] == "":
		return nil
	}
	if s := subject.OfAddress(e.Path); s.Has(subject.Button) && b.isMeant(s) && (e.Method == http.MethodPost) != (s.Feature == "search") {
		return []feature{{key: s.Feature}}
	}
	verb := methodVerbs[e.Method]
	for _, name := range b.recordsOf(e) {
		sign := feature{key: verb + "-" + name}
		if verb == "list" {
			sign.key = b.listKey(name)
		}
		if b.isShown(name) {
			sign.entity = name
		}
		signs = append(signs, sign)
	}
	return signs
}

// recordsOf names what an endpoint lists, creates, changes or deletes.
// Only a collection, or one of its things, says that: /messages/{id}/release does not.
func (b *builder) recordsOf(e *api.Endpoint) []string {
	noun := api.Noun(&e.Endpoint)
	name, last := naming.Entity(noun), lastSegment(e.Path)
	isWhole, picksOne, isKnown := last == noun, strings.HasPrefix(last, "{"), b.isShown(name)
	names := []string{name}
	if entity.ServesAnyTable(e.Path) && e.Entities != nil {
		names, isKnown = e.Entities, true
		isWhole = isWhole && e.Method != http.MethodPut // that is a batch
	}
	var holds bool
	switch answer := e.Success(); {
	case e.Method == http.MethodGet:
		holds = isWhole && isKnown && naming.IsPlural(noun) && e.Usage == blueprint.Called && slices.Contains(e.Entities, names[0])
	case e.Method != http.MethodPost:
		holds = (isWhole || picksOne) && (isKnown || naming.IsPlural(noun))
	case e.Usage == blueprint.Named:
		holds = isWhole && isKnown
	case answer != nil:
		// A page also posts, unasked, to count its views or to search.
		holds = isWhole && (answer.Status == http.StatusCreated || isKnown && e.Body != nil && b.sendsRecord(e, names))
	}
	if !holds {
		return nil
	}
	return names
}

// isShown reports whether records of an entity were seen, and not only a form that asks for one.
func (b *builder) isShown(name string) bool {
	e := b.entityNamed(name)
	return e != nil && !slices.Equal(e.Sources, []string{entity.FromForm})
}

// sendsRecord reports whether most of what an endpoint is sent are the fields of one of those entities.
func (b *builder) sendsRecord(e *api.Endpoint, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		known := b.entityNamed(name)
		own := where(e.Body.Fields, func(m *blueprint.Member) bool {
			return known != nil && slices.ContainsFunc(known.Fields, func(f blueprint.Field) bool { return naming.Fold(f.Name) == naming.Fold(m.Key) })
		})
		return 2*len(own) > len(e.Body.Fields)
	})
}
