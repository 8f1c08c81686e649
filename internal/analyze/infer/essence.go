package infer

import (
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const maxKeyMessages = 6

// saysNothing matches dummy text, a template's empty value and legal notices.
var saysNothing = regexp.MustCompile(`(?i)lorem ipsum|^(none|null|undefined)$|©|copyright|all rights reserved|general public license|一般公[衆有].*(許諾|ライセンス)`)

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
	for _, part := range e.Parts() {
		if t := (topic{blueprint.SectionEssence, part.Key, say(part.Label)}); len(*part.Findings) == 0 {
			*part.Findings = []blueprint.Finding{b.unknown(t, needsJudgement, say("essence.needs-judgement"))}
		}
	}
}
