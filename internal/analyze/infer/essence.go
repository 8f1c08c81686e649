package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const maxKeyMessages = 6

// saysNothing matches dummy text, a template's empty value and legal notices.
var saysNothing = regexp.MustCompile(`(?i)lorem ipsum|^(none|null|undefined)$|©|copyright|all rights reserved|general public license|一般公[衆有].*(許諾|ライセンス)`)

var (
	sentence = regexp.MustCompile(`(?:[^.!?。！？]|\.\S)+[.!?。！？]?`)
	// addressing names people in the plural after "for", or speaks to them as Japanese and Chinese do.
	addressing = regexp.MustCompile(`(?i)\bfor (\w+[- ]){0,2}(\w+(ers|ors|ists|ants|ents|ians|als)|teams|people|everyone|anyone|businesses|companies|families|kids|children|adults|women|men|startups|devs)\b|` +
		`\b(pour les|para (los|las)) \pL+|の(方|皆様|みなさま|お客様)(へ|に|も|から|まで)|(者|人|法人|企業|様|女性|男性|子ども)向け|初心者|面向\pL{2}`)
	// forThings are plurals with the ending of a person's.
	forThings = regexp.MustCompile(`(?i)for (\w+[- ]){0,2}(orders|offers|numbers|errors|colou?rs|servers|browsers|computers|containers|clusters|filters|doors|floors|events|components|payments|documents|comments|deployments|environments|lists|plants|materials|meals|deals|rentals)\b`)
)

// audienceIn returns the first sentence that says whom the site is for, or "".
func audienceIn(words string) string {
	for _, s := range sentence.FindAllString(words, -1) {
		if addressing.MatchString(forThings.ReplaceAllString(s, "")) {
			return strings.TrimSpace(s)
		}
	}
	return ""
}

// essence quotes what the entry page says of the site. The rest takes judgement.
func (b *builder) essence() {
	entry, e := b.Screens[0], &b.x.Essence
	var quoted []string
	quote := func(part *[]blueprint.Finding, key, words, fact string) {
		if words != "" && !slices.Contains(quoted, words) && !saysNothing.MatchString(words) && len(*part) < maxKeyMessages {
			quoted, *part = append(quoted, words), append(*part, blueprint.Finding{Key: key, Text: words, Quote: true, Refs: refs(fact)})
		}
	}
	quote(&e.ValueProposition, "description", entry.Seen().Value.Description, entry.Seen().ID)
	quote(&e.ValueProposition, "og_description", entry.Meta.Value["og:description"], entry.Meta.ID)
	quote(&e.ValueProposition, "lead", entry.Wording.Value.Lead, entry.Wording.ID)
	for level := 1; level <= 2; level++ {
		for _, h := range entry.Wording.Value.Headings {
			if h.Level == level && (level == 1 || len(h.Text) >= 18) { // a shorter one is a label
				quote(&e.KeyMessages, "heading", h.Text, entry.Wording.ID)
			}
		}
	}
	for _, paragraph := range head(where(entry.Wording.Value.KeyText, func(s string) bool { return !saysNothing.MatchString(s) }), 2) {
		quote(&e.KeyMessages, "paragraph", paragraph, entry.Wording.ID)
	}
	quoted = nil // a promise may name its audience too
	quote(&e.Audience, "audience", audienceIn(entry.Seen().Value.Description), entry.Seen().ID)
	for _, h := range entry.Wording.Value.Headings {
		quote(&e.Audience, "audience", audienceIn(h.Text), entry.Wording.ID)
	}
	for _, paragraph := range entry.Wording.Value.KeyText {
		quote(&e.Audience, "audience", audienceIn(paragraph), entry.Wording.ID)
	}
	for _, l := range entry.Links.Value {
		quote(&e.Audience, "audience", audienceIn(l.Text), entry.Links.ID)
	}
	for _, part := range e.Parts() {
		if t := (topic{blueprint.SectionEssence, part.Key, say(part.Label)}); len(*part.Findings) == 0 {
			*part.Findings = []blueprint.Finding{b.unknown(t, needsJudgement, say("essence.needs-judgement"))}
		}
	}
}
