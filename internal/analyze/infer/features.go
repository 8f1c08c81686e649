package infer

import (
	"cmp"
	_ "embed"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	maxFeatures       = 40
	maxFeatureScreens = 20
)

//go:embed features.txt
var featuresFile string

const featureNames lang.Table = "offer"

type featureRule struct {
	key         string
	name        text
	label, path *regexp.Regexp
}

var featureRules = sync.OnceValue(func() (rules []featureRule) {
	for line := range strings.Lines(featuresFile) {
		if c := strings.Split(strings.TrimSpace(line), " | "); !strings.HasPrefix(line, "#") {
			rules = append(rules, featureRule{c[0], featureNames.Say(c[0]), regexp.MustCompile(`^(?i:` + c[1] + `)$`), regexp.MustCompile(`(?i)/(` + c[2] + `)(/|\.\w+)?$`)})
		}
	}
	return rules
})

// feature is something that a visitor can do, and the strongest sign of it.
type feature struct {
	key            string
	name, why      text
	level          string
	screens, facts []string
	// form is the one that serves it; failing that, link is the way to it.
	form *blueprint.Form
	link *observe.Link
	// from is the screen that has the form or the link, or that is browsed. It is empty for a feature that is no goal.
	from string
	// page is the URL of the page that has the form or that the link leads to, where that was captured and is no screen.
	page string
}

// note adds a sign of a feature. The first sign words it, so signs come strongest first.
func (b *builder) note(sign feature, screen, fact string) {
	i := slices.IndexFunc(b.features, func(f *feature) bool { return f.key == sign.key })
	if i < 0 {
		if fact == "" {
			return
		}
		i, b.features = len(b.features), append(b.features, &sign)
	}
	f := b.features[i]
	if f.facts = cite(f.facts, fact); f.link == nil && f.form == nil || sign.form != nil || f.link != nil && sign.link != nil {
		f.screens = head(appendNew(f.screens, screen), maxFeatureScreens)
	}
}

func (b *builder) featureMap() {
	for _, p := range b.Pages {
		for _, f := range p.Forms {
			b.formFeature(p, f)
		}
	}
	b.linkFeatures()
	b.routeFeatures()
	b.listFeatures()
	b.endpointFeatures()
	for _, p := range b.Screens {
		b.screenFeatures(p)
	}
	// A form that is known only by its label says least.
	unnamed := func(f *feature) bool { return strings.HasPrefix(f.key, "form-") }
	forms := where(b.features, unnamed)
	b.features = head(append(slices.DeleteFunc(b.features, unnamed), forms...), maxFeatures)
	for _, f := range b.features {
		ids := b.conclude(blueprint.SectionFeatures, "feature."+f.key, say("feature.offers", f.name), f.level, f.why, f.facts...)
		b.x.FeatureMap = append(b.x.FeatureMap, blueprint.Feature{Key: f.key, Name: f.name.EN, NameJA: f.name.JA, Screens: f.screens, URL: f.page, Refs: ids})
	}
	if len(b.features) == 0 {
		b.unseen(topic{blueprint.SectionFeatures, "features", say("feature.features")}, noEvidence,
			say("feature.none"))
	}
}

// unlessScreen returns the URL of a captured page that a screen only stands for, and "" for any other.
func (b *builder) unlessScreen(address string) string {
	if s := b.screens[b.homes[address]]; s == nil || s.URL == address || b.twins[address] != "" {
		return ""
	}
	return address
}

func (b *builder) formFeature(p *observe.Page, f observe.Fact[blueprint.Form]) {
	fields := visibleFields(f.Value)
	sign := feature{
		key: purposeOf(f.Value, route(p.URL)).key, form: &f.Value, from: p.Home, page: b.unlessScreen(blueprint.MaskURL(p.URL)), level: blueprint.High,
		why: say("feature.why-form", say("tally.fields", len(fields))),
	}
	if i := slices.IndexFunc(featureRules(), func(r featureRule) bool { return r.key == sign.key }); i >= 0 {
		sign.name = featureRules()[i].name
	} else if label := brief(labelOf(f.Value), 40); label != "" {
		sign.key, sign.name, sign.level = "form-"+observe.Digest(label), say("feature.fill-in", label), blueprint.Medium
	} else {
		return
	}
	b.note(sign, p.Home, f.ID)
}

var dismisses = regexp.MustCompile(`^(?i:cancel|close|back|reset|clear|キャンセル|閉じる|戻る|\W*)$`)

// labelOf is what a form of unknown purpose is called. It is empty for loose fields and for a dialog's bare confirmation.
func labelOf(f blueprint.Form) string {
	fields := visibleFields(f)
	switch {
	case len(fields) == 0:
	case f.Name != "" && (f.Method != "" || len(fields) > 1):
		return f.Name
	case !dismisses.MatchString(f.Submit):
		return f.Submit
	case f.Method != "" && len(fields) == 1 && f.Submit == "": // sent with the Enter key
		return fields[0].Label
	}
	return ""
}

func (b *builder) linkFeatures() {
	seen := map[observe.Link]bool{}
	for _, p := range b.Screens {
		for _, l := range p.Links.Value {
			// An article's own links are about its subject.
			if seen[l] || l.Area == "" && p != b.Screens[0] {
				continue
			}
			seen[l] = true
			u, err := weburl.Absolute(l.URL)
			if err != nil || b.party(u.Host) == thirdParty {
				continue
			}
			for _, rule := range featureRules() {
				leadsThere := l.Area != "" && rule.path.MatchString(u.Path)
				if (leadsThere || rule.label.MatchString(l.Text)) && !namesContent(u, rule) {
					sign := feature{key: rule.key, name: rule.name, link: &l, from: p.ScreenID, page: b.unlessScreen(l.URL), level: blueprint.Medium, why: say("feature.why-link", l.Text, route(l.URL))}
					if b.homes[l.URL] == "" {
						sign.level, sign.why = blueprint.Low, say("feature.why-uncaptured", sign.why)
					}
					b.note(sign, b.homes[l.URL], p.Links.ID)
				}
			}
		}
	}
}

var (
	// pressable are the features that a button's word is enough for. "Next" or "News" on a button is a widget's, or content.
	pressable = naming.NewSet("search login signup passwordreset contact cart checkout booking download newsletter comments")
	// selection is the address of some content: a tag's, a search's or a record's.
	selection = regexp.MustCompile(`(?i)/(tags?|labels?|topics?|categor(y|ies)|channels?|folders?|users?|view)/[^/]|[?&](q|s|query|search|tags?|labels?|topic|category|filter)=[^&]`)
)

// namesContent reports whether a link's words are those of the content that it leads to, such as a tag called "news".
func namesContent(u *url.URL, rule featureRule) bool {
	if rule.key == "paging" {
		return false
	}
	address := u.Path + "/" + u.Fragment
	isSearch := rule.key == "search" && rule.path.MatchString(u.Path)
	return !isSearch && (selection.MatchString(strings.TrimSuffix(address, "/")+"?"+u.RawQuery) || naming.IsID(path.Base(address)))
}

var componentFeatures = map[string]lang.ID{
	"table": "feature.view-tables", "chart": "feature.view-charts", "tabs": "feature.switch-between-tabs",
}

// isCollection tells the pages of a collection from a few that merely share a layout, as logging in and signing up do.
func isCollection(s *blueprint.Screen) bool {
	const several = 3
	parent, last := path.Split(strings.TrimSuffix(s.Route, "/"))
	switch {
	case s.PageCount < 2:
		return false
	case strings.Contains(last, "["):
		return true
	}
	return strings.Contains(last, "*") && (s.PageCount >= several || naming.IsPlural(path.Base(parent))) && !strings.Contains(parent, "*")
}

func (b *builder) screenFeatures(p *observe.Page) {
	note := func(key string, name, why text, fact string) {
		b.note(feature{key: key, name: name, why: why, level: blueprint.Medium}, p.ScreenID, fact)
	}
	if s := b.screens[p.ScreenID]; isCollection(s) {
		b.note(feature{
			key: "browse-" + p.ScreenID, from: p.ScreenID, level: blueprint.Medium,
			name: say("feature.browse", brief(cmp.Or(p.Seen().Value.Heading, s.Title, s.Route), 40)),
			why:  say("feature.why-layout", s.PageCount, s.Route),
		}, p.ScreenID, p.Seen().ID)
	}
	for _, action := range p.Wording.Value.CallsToAction {
		for _, rule := range featureRules() {
			if pressable.Has(rule.key) && rule.label.MatchString(action) {
				b.note(feature{key: rule.key, name: rule.name, level: blueprint.Low, why: say("feature.why-button", action)}, p.ScreenID, p.Wording.ID)
			}
		}
	}
	for _, c := range p.Components.Value {
		if name, ok := componentFeatures[c.Role]; ok {
			note(c.Role, say(name), say("feature.why-component"), p.Components.ID)
		}
	}
	if dark := p.Colors[snapshot.Dark]; dark.Seen() {
		note("dark-theme", say("feature.dark-theme"), say("feature.why-dark"), dark.ID)
	}
	languages, feed := 0, false
	for name := range p.Meta.Value {
		if kind, ok := strings.CutPrefix(name, "alternate:"); ok && kind != "x-default" && kind != "" && !strings.Contains(kind, "/") {
			languages++
		}
		feed = feed || name == "alternate:application/rss+xml" || name == "alternate:application/atom+xml"
	}
	if languages > 1 {
		note("languages", say("feature.choose-a-language"), say("feature.why-languages", languages), p.Meta.ID)
	}
	if feed {
		note("feed", say("feature.follow-a-feed"), say("feature.why-feed"), p.Meta.ID)
	}
}
