package infer

import (
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tech"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func (b *builder) technologies() {
	stack := &b.x.TechStack
	signals := make([]tech.Signal, len(b.Signals))
	for i, s := range b.Signals {
		signals[i] = s.Signal
		stack.Signals = append(stack.Signals, blueprint.Signal{Kind: string(s.Kind), Name: s.Fact.Value.Key, Value: s.Fact.Value.Value, Refs: refs(s.Fact.ID)})
	}
	for _, t := range tech.Identify(signals) {
		var evidence []string
		var signs []text
		for _, i := range t.Signals {
			f := b.Signals[i].Fact
			if evidence = append(evidence, f.ID); !slices.Contains(signs, describe(f.Value)) {
				signs = append(signs, describe(f.Value))
			}
		}
		shown := signs[0]
		if len(signs) > 1 {
			shown = say("tech.both", shown, signs[1])
		}
		why := say("tech.why-shown", shown)
		switch {
		case t.ImpliedBy != "":
			why = say("tech.why-implied", t.ImpliedBy)
		case t.Level == tech.Low:
			why = say("tech.why-hinted", shown)
		}
		claim := say("tech.uses", strings.TrimSpace(t.Name+" "+t.Version))
		ids := b.conclude(blueprint.SectionTech, "tech."+strings.ReplaceAll(strings.ToLower(t.Name), " ", "-"), claim, t.Level, why, evidence...)
		stack.Identified = append(stack.Identified, blueprint.Technology{
			Name: t.Name, Version: t.Version, Category: t.Category, EvidenceRefs: ids[1:], Confidence: *b.x.Records[b.at[ids[0]]].Confidence, Refs: ids[:1],
		})
	}
	if len(stack.Identified) == 0 {
		b.unseen(topic{blueprint.SectionTech, "technologies", say("tech.technologies")}, noEvidence,
			say("tech.none"))
	}
}

// describe names a signal within a sentence. The fact holds its whole text.
func describe(s tech.Signal) text {
	switch key := brief(s.Key, 50); s.Kind {
	case tech.Global:
		return say("tech.by-global", key)
	case tech.Generator:
		return say("tech.by-generator")
	case tech.Header:
		return say("tech.by-header", key)
	case tech.Banner:
		return say("tech.by-banner")
	case tech.Script:
		return say("tech.by-script")
	case tech.Style:
		return say("tech.by-stylesheet")
	case tech.Service:
		return say("tech.by-request", s.Value)
	case tech.URL:
		return say("tech.by-address", brief(path.Base(s.Value), 50))
	case tech.DOM:
		return say("tech.by-markup", key)
	case tech.Cookie:
		return say("tech.by-cookie", key)
	case tech.Storage:
		return say("tech.by-storage-key", key)
	default:
		return say("tech.by-note")
	}
}

// stack returns the identified technologies of some categories: their names, and the facts that show them.
func (b *builder) stack(categories ...string) (names, evidence []string) {
	for _, t := range b.x.TechStack.Identified {
		if slices.Contains(categories, t.Category) {
			names, evidence = append(names, t.Name), append(evidence, head(t.EvidenceRefs, 2)...)
		}
	}
	return names, evidence
}

// brief cuts a text to limit characters.
func brief(s string, limit int) string {
	if runes := []rune(s); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return s
}
