package infer

import (
	"net/http"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// routeFeatures reads the paths of the scripts' router as it would links.
func (b *builder) routeFeatures() {
	for _, r := range b.x.API.Routes {
		for _, rule := range featureRules() {
			if rule.path.MatchString(r.Path) {
				b.note(feature{key: rule.key, name: rule.name, level: blueprint.Low, why: say("feature.why-route", r.Path)}, strings.Join(head(r.Screens, 1), ""), r.Refs[0])
			}
		}
	}
}

// listFeatures names the lists of records that the pages show.
func (b *builder) listFeatures() {
	for _, p := range b.Pages {
		for _, f := range p.Rows {
			for _, rows := range f.Value {
				if b.hasEntity(rows.Noun) {
					b.note(feature{
						key: "list-" + naming.Entity(rows.Noun), name: say("feature.list", things(rows.Noun)),
						level: blueprint.Medium, why: say("feature.why-rows", rows.Pattern),
					}, p.Home, f.ID)
				}
			}
		}
	}
}

func (b *builder) hasEntity(noun string) bool {
	return slices.ContainsFunc(b.x.DataModel.Entities, func(e blueprint.Entity) bool { return e.Name == naming.Entity(noun) })
}

// things gives "order items" for order_item.
func things(noun string) string {
	return strings.Join(naming.Words(naming.Plural(naming.Entity(noun))), " ")
}

// changes are the features that an endpoint gives by its method.
var changes = map[string]struct {
	key  string
	name lang.ID
}{
	http.MethodPost:   {"create", "feature.create"},
	http.MethodPut:    {"change", "feature.change"},
	http.MethodPatch:  {"change", "feature.change"},
	http.MethodDelete: {"delete", "feature.delete"},
}

func (b *builder) endpointFeatures() {
	for _, e := range api.InOrderOfUse(b.endpoints) {
		sign, ok := b.featureOf(e)
		if !ok {
			continue
		}
		sign.level, sign.why = blueprint.Medium, say("feature.why-endpoint", e.String())
		if e.Usage == blueprint.Named {
			sign.level, sign.why = blueprint.Low, say("feature.why-named-endpoint", e.String())
		}
		b.note(sign, strings.Join(head(e.Screens, 1), ""), e.Refs[1])
	}
}

func (b *builder) featureOf(e *api.Endpoint) (feature, bool) {
	if e.Protocol.IsStream() {
		return feature{key: "live-updates", name: say("feature.live-updates")}, e.Usage != blueprint.Named
	}
	if e.Protocol != blueprint.REST || e.Method == "" || e.UnknownBase {
		return feature{}, false
	}
	for _, rule := range featureRules() {
		if pressable.Has(rule.key) && rule.path.MatchString(e.Path) && (e.Method == http.MethodPost) != (rule.key == "search") {
			return feature{key: rule.key, name: rule.name}, true
		}
	}
	// Only a collection, or one of its things, says what changes: /messages/{id}/release does not.
	noun := api.Noun(&e.Endpoint)
	segments := strings.Split(strings.TrimSuffix(e.Path, "/"), "/")
	last := segments[len(segments)-1]
	if e.Method == http.MethodGet {
		return feature{key: "list-" + naming.Entity(noun), name: say("feature.list", things(noun))},
			last == noun && naming.IsPlural(noun) && slices.Contains(e.Entities, naming.Entity(noun))
	}
	picksOne := strings.HasPrefix(last, "{") && e.Method != http.MethodPost
	change, ok := changes[e.Method]
	if answer := e.Success(); e.Method == http.MethodPost && e.Usage != blueprint.Named {
		// A page also posts, unasked, to count its views or to search.
		ok = answer != nil && answer.Status == http.StatusCreated
	}
	return feature{key: change.key + "-" + naming.Entity(noun), name: say(change.name, things(noun))},
		ok && (b.hasEntity(noun) || naming.IsPlural(noun)) && (last == noun || picksOne)
}
