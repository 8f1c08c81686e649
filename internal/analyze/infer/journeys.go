package infer

import (
	"cmp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const maxJourneys = 8

// journeys gives the shortest way from the entry page to each feature that is a goal.
func (b *builder) journeys() {
	entry := b.Screens[0]
	arrivals := b.arrivals()
	for _, f := range b.features {
		if len(b.x.UserJourneys) == maxJourneys || f.from == "" || f.level == blueprint.Low || f.link != nil && !b.isOwnPage(f.link.URL) {
			continue
		}
		goal, last := f.from, observe.Fact[observe.Link]{}
		// The form or the list may be on a page that is no screen.
		isElsewhere := f.link == nil && f.page != ""
		if isElsewhere {
			goal, last = b.linkTo(f.page, arrivals)
		}
		var way []*blueprint.Transition
		for t := arrivals[goal]; t != nil; t = arrivals[t.From] {
			way = slices.Insert(way, 0, t)
		}
		if way == nil && goal != entry.ScreenID {
			continue
		}
		j, evidence := blueprint.Journey{Name: f.name.EN, NameJA: f.name.JA}, f.facts[:1:1]
		step := func(screen string, action text) {
			j.Steps = append(j.Steps, blueprint.Step{ScreenID: screen, Action: action.EN, ActionJA: action.JA})
		}
		step(entry.ScreenID, say("journey.open-entry"))
		for _, t := range way {
			step(t.To, say("journey.follow", cmp.Or(t.Label, t.ToRoute)))
			evidence = append(evidence, t.Refs...)
		}
		arrived := len(j.Steps)
		switch {
		case isElsewhere:
			if evidence = append(evidence, last.ID); last.ID == "" {
				step(f.from, say("journey.open", route(f.page)))
			} else {
				step(f.from, say("journey.follow", cmp.Or(last.Value.Text, route(f.page))))
			}
			step(f.from, f.lastStep())
		case f.link == nil:
			step(goal, f.lastStep())
		case b.homes[f.link.URL] != "":
			step(b.homes[f.link.URL], say("journey.follow", cmp.Or(f.link.Text, route(f.link.URL))))
		default:
			step("", say("journey.follow-uncaptured", f.link.Text, route(f.link.URL)))
		}
		for i := arrived; i < len(j.Steps); i++ {
			j.Steps[i].URL = f.page
		}
		if len(j.Steps) > 1 {
			j.Refs = b.conclude(blueprint.SectionJourneys, "journey."+f.key, say("journey.likely", f.name), blueprint.Medium,
				say("journey.why-shortest"), evidence...)
			b.x.UserJourneys = append(b.x.UserJourneys, j)
		}
	}
	if len(b.x.UserJourneys) == 0 {
		b.unseen(topic{blueprint.SectionJourneys, "journeys", say("journey.user-journeys")}, noEvidence,
			say("journey.none"))
	}
}

// linkTo finds the first screen that can be reached and links to a page. Failing that, it returns the entry.
func (b *builder) linkTo(address string, arrivals map[string]*blueprint.Transition) (screenID string, link observe.Fact[observe.Link]) {
	for _, p := range b.Screens {
		i := slices.IndexFunc(p.Links.Value, func(l observe.Link) bool { return l.URL == address })
		if _, reached := arrivals[p.ScreenID]; reached && i >= 0 {
			return p.ScreenID, observe.Fact[observe.Link]{ID: p.Links.ID, Value: p.Links.Value[i]}
		}
	}
	return b.Screens[0].ScreenID, link
}

// arrivals gives, for each screen that the entry page leads to, the last step of the shortest way there.
func (b *builder) arrivals() map[string]*blueprint.Transition {
	from := map[string][]*blueprint.Transition{}
	for i, t := range b.x.ScreenFlow {
		from[t.From] = append(from[t.From], &b.x.ScreenFlow[i])
	}
	queue := []string{b.Screens[0].ScreenID}
	arrivals := map[string]*blueprint.Transition{"": nil, queue[0]: nil}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, t := range from[queue[0]] {
			if _, reached := arrivals[t.To]; !reached {
				arrivals[t.To], queue = t, append(queue, t.To)
			}
		}
	}
	return arrivals
}

// lastStep is what a visitor does on arriving at a form or a list.
func (f *feature) lastStep() text {
	if f.form != nil {
		return filling(*f.form)
	}
	return f.name
}

func filling(f blueprint.Form) text {
	var labels []string
	for _, field := range visibleFields(f) {
		labels = appendNew(labels, brief(cmp.Or(field.Label, field.Name, field.Type), 30))
	}
	switch {
	case labels == nil:
		return say("journey.press", f.Submit)
	case f.Submit == "":
		return say("journey.fill-in", list(labels, 5))
	}
	return say("journey.fill-in-and-press", list(labels, 5), f.Submit)
}
