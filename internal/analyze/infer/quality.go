package infer

import (
	"cmp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func qualityTopic(key, en, ja string) topic {
	return topic{blueprint.SectionNonfunctional, key, en, ja}
}

func (b *builder) performance() {
	n, vitals := &b.x.Nonfunctional, &b.x.CWVFieldSample
	for _, p := range b.Screens {
		n.Pages = append(n.Pages, weigh(p))
		if v := p.Vitals.Value; p.Vitals.Seen() {
			vitals.Lab = append(vitals.Lab, blueprint.LabVitals{ScreenID: p.ScreenID, View: v.View, LCPMS: v.LCPMS, LCPElement: v.LCPElement, CLS: v.CLS, Refs: refs(p.Vitals.ID)})
		}
	}
	if w := n.Pages[0]; w.Total.WireBytes > 0 {
		n.Performance = append(n.Performance, qualityTopic("entry_weight", "Weight of the entry page", "入口ページの重さ").finding("", "",
			say("%d KiB in %s; the largest part, %d%%, is of the kind %s.", "%d KiB、%s。最も大きい種類は %[4]s で %[3]d%% を占めます。",
				(w.Total.WireBytes+1023)/1024, count(w.Total.Requests, "request", "リクエスト"), 100*w.ByKind[0].WireBytes/w.Total.WireBytes, w.ByKind[0].Kind), w.Refs...))
	}
	vitals.Gaps = refs(
		b.unseen(topic{blueprint.SectionVitals, "field-data", "Field data", "フィールドデータ"}, needsVisitors,
			say("Core Web Vitals of real visitors were not measured.", "実際の利用者の Core Web Vitals は計測していません。")),
		b.unseen(topic{blueprint.SectionVitals, "inp", "INP", "INP"}, needsVisitors, say("INP needs real interactions, and none was made.", "INP の計測には実際の操作が必要で、操作は行っていません。")))
	t := topic{blueprint.SectionVitals, "lab-vitals", "Lab LCP and CLS", "LCP・CLS のラボ値"}
	if !b.rendered() {
		vitals.Gaps = append(vitals.Gaps, b.needsBrowser(t).Refs...)
	} else if vitals.Lab == nil {
		vitals.Gaps = append(vitals.Gaps, b.unseen(t, noEvidence, say("The browser reported no LCP or CLS.", "ブラウザから LCP・CLS は報告されませんでした。")))
	}
}

func weigh(p *observe.Page) blueprint.PageWeight {
	w := blueprint.PageWeight{ScreenID: p.ScreenID, TTFBMS: p.FirstByte.Value, Protocol: p.Connection.Value.Protocol}
	for e := range exchangesOf(p) {
		if e.Status == 0 {
			continue
		}
		i := slices.IndexFunc(w.ByKind, func(k blueprint.Weight) bool { return k.Kind == string(e.Kind) })
		if i < 0 {
			i, w.ByKind = len(w.ByKind), append(w.ByKind, blueprint.Weight{Kind: string(e.Kind)})
		}
		for _, sum := range []*blueprint.Weight{&w.Total, &w.ByKind[i]} {
			sum.Requests, sum.Bytes, sum.WireBytes = sum.Requests+e.Count, sum.Bytes+e.Bytes, sum.WireBytes+e.WireBytes
		}
		w.Refs = appendNew(w.Refs, e.fact)
	}
	slices.SortStableFunc(w.ByKind, func(x, y blueprint.Weight) int { return cmp.Compare(y.WireBytes, x.WireBytes) })
	w.Refs = appendNew(w.Refs, p.FirstByte.ID, p.Connection.ID)
	return w
}

func (b *builder) accessibility() {
	findings := &b.x.Nonfunctional.Accessibility
	contrast := qualityTopic("contrast", "Text contrast", "文字のコントラスト")
	for _, check := range []struct {
		topic
		tally  func(observe.Access) observe.Tally
		en, ja string
	}{
		{contrast, func(a observe.Access) observe.Tally { return a.Contrast },
			"%d of %d texts on a plain background fall short of WCAG AA.", "無地の背景上のテキスト %[2]d 件のうち %[1]d 件が WCAG AA を満たしません。"},
		{qualityTopic("control_names", "Names of controls", "操作要素の名前"), func(a observe.Access) observe.Tally { return a.ControlNames },
			"%d of %d links, buttons and fields have no accessible name.", "リンク・ボタン・入力欄 %[2]d 件のうち %[1]d 件に名前がありません。"},
		{qualityTopic("image_alts", "Alternative text", "代替テキスト"), func(a observe.Access) observe.Tally { return a.ImageAlts },
			"%d of %d images have no alt attribute.", "画像 %[2]d 件のうち %[1]d 件に alt 属性がありません。"},
		{qualityTopic("heading_order", "Heading order", "見出しの順序"), func(a observe.Access) observe.Tally { return a.HeadingOrder },
			"%d of %d headings skip a level.", "見出し %[2]d 件のうち %[1]d 件がレベルを飛ばしています。"},
	} {
		var checked, failed int
		var failing, passing blueprint.Refs
		for _, p := range b.Screens {
			tally := check.tally(p.Access.Value)
			if checked, failed = checked+tally.Checked, failed+tally.Failed; tally.Failed > 0 {
				failing = cite(failing, p.Access.ID)
			} else if tally.Checked > 0 {
				passing = cite(passing, p.Access.ID)
			}
		}
		status := blueprint.Present
		if failed > 0 {
			status = blueprint.Weak
		}
		if checked > 0 {
			*findings = append(*findings, check.finding("", status, say(check.en, check.ja, failed, checked), append(failing, passing...)...))
		}
	}
	if !b.rendered() {
		*findings = append(*findings, b.needsBrowser(contrast))
	}
	t := qualityTopic("language", "Declared language", "言語の宣言")
	if seen := b.Screens[0].Seen(); seen.Value.Language != "" {
		*findings = append(*findings, t.finding(seen.Value.Language, blueprint.Present, text{en: "lang=" + seen.Value.Language}, seen.ID))
	} else if seen.Seen() {
		*findings = append(*findings, t.finding("", blueprint.Missing, say("The entry page has no lang attribute.", "入口ページに lang 属性がありません。"), seen.ID))
	}
}
