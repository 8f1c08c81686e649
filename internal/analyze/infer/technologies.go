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
			shown = say("%s and %s", "%s、%s", shown, signs[1])
		}
		why := say("Shown by %s.", "手がかり: %s。", shown)
		switch {
		case t.ImpliedBy != "":
			why = say("Not seen itself; %s is built on it.", "直接の手がかりはありませんが、%s の前提となる技術です。", t.ImpliedBy)
		case t.Level == tech.Low:
			why = say("Only hinted at, by %s.", "間接的な手がかりのみ: %s。", shown)
		}
		claim := say("The site uses %s.", "%s を使用しています。", strings.TrimSpace(t.Name+" "+t.Version))
		ids := b.conclude(blueprint.SectionTech, "tech."+strings.ReplaceAll(strings.ToLower(t.Name), " ", "-"), claim, t.Level, why, evidence...)
		stack.Identified = append(stack.Identified, blueprint.Technology{
			Name: t.Name, Version: t.Version, Category: t.Category, EvidenceRefs: ids[1:], Confidence: *b.x.Records[b.at[ids[0]]].Confidence, Refs: ids[:1],
		})
	}
	if len(stack.Identified) == 0 {
		b.unseen(topic{blueprint.SectionTech, "technologies", "Technologies", "使用技術"}, noEvidence,
			say("No signal matches a known technology.", "既知の技術に一致する手がかりはありませんでした。"))
	}
}

// describe names a signal within a sentence. The fact holds its whole text.
func describe(s tech.Signal) text {
	switch key := brief(s.Key, 50); s.Kind {
	case tech.Global:
		return say("the global %s", "グローバル変数 %s", key)
	case tech.Generator:
		return say("the generator tag", "generator タグ")
	case tech.Header:
		return say("the header %s", "ヘッダー %s", key)
	case tech.Banner:
		return say("a licence banner", "ライセンス表記")
	case tech.Script:
		return say("a script's code", "スクリプトのコード")
	case tech.Style:
		return say("a stylesheet's rules", "CSS の記述")
	case tech.Service:
		return say("a request to %s", "%s へのリクエスト", s.Value)
	case tech.URL:
		return say("the address of %s", "%s の URL", brief(path.Base(s.Value), 50))
	case tech.DOM:
		return say("%s in the markup", "マークアップの %s", key)
	case tech.Cookie:
		return say("the cookie %s", "Cookie %s", key)
	case tech.Storage:
		return say("the storage key %s", "ストレージのキー %s", key)
	default:
		return say("a note in the page", "ページ内の記載")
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
