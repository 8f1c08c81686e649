package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/authz"
	"github.com/extract-system-blueprint/esb/internal/blueprint"
	"github.com/extract-system-blueprint/esb/internal/coverage"
	"github.com/extract-system-blueprint/esb/internal/ledger"
	"github.com/extract-system-blueprint/esb/internal/observe"
	"github.com/extract-system-blueprint/esb/internal/snapshot"
)

// The reasons of the gaps that come from the analysis itself.
const (
	notVisible     = "not-visible-from-outside"
	noEvidence     = "no-evidence"
	needsJudgement = "needs-judgement"
	needsVisitors  = "needs-field-data"
	unreadablePage = "page-unreadable"
)

// The ways of looking.
const (
	byFetch    = "http-get"
	byBrowser  = "browser-render"
	byAnalysis = "analysis"
)

// causes words the reasons of the gate, the crawl and the browser.
var causes = map[string]text{
	coverage.SingleMode:         {"only the given pages were asked for; --crawl-mode full_site visits the others", "指定されたページだけを取得しました。ほかのページは --crawl-mode full_site で取得できます"},
	coverage.NotReached:         {"the run ended first; --resume carries on", "到達する前に実行が終わりました。--resume で続行できます"},
	coverage.ChangesState:       {"a visit would change something on the site", "アクセスするとサイトの状態が変わります"},
	coverage.CappedVariant:      {"enough variants of the same page were listed", "同じページの変種は十分に列挙済みです"},
	coverage.HTTPError:          {"the server answered with an error", "サーバーがエラーを返しました"},
	coverage.URLLimit:           {"the limit on the number of URLs was reached", "URL 数の上限に達しました"},
	coverage.BrokenSitemap:      {"the sitemap could not be read", "サイトマップを読み取れませんでした"},
	authz.NeedsLogin:            {"a login is needed", "ログインが必要です"},
	authz.NotAPage:              {"the answer is not a web page", "応答が Web ページではありません"},
	authz.RobotsDisallow:        {"robots.txt forbids it", "robots.txt で禁止されています"},
	authz.RobotsUnknown:         {"robots.txt could not be read", "robots.txt を取得できませんでした"},
	authz.TermsOfService:        {"the operator's policy forbids it", "運用ポリシーで禁止されています"},
	authz.OtherOrigin:           {"other origins were not contacted", "ほかのオリジンには接続していません"},
	authz.Tracker:               {"trackers are listed and never contacted", "トラッカーは記録のみで、接続しません"},
	authz.PrivateAddress:        {"the address is a private one", "プライベートアドレスです"},
	authz.MethodRefused:         {"only GET and HEAD are sent", "GET と HEAD 以外は送信しません"},
	authz.NotNeeded:             {"prefetches, audio and video are not needed to show the page", "先読み・音声・動画は表示に不要なため取得しません"},
	authz.OpenStream:            {"streams are not opened", "ストリームには接続しません"},
	authz.Repeated:              {"the page kept repeating the request", "ページが同じリクエストを繰り返しました"},
	authz.BudgetSpent:           {"the run's budget was spent; --resume carries on", "今回の取得上限に達しました。--resume で続行できます"},
	authz.RateLimited:           {"the server asked for a pause", "サーバーから待機を求められました"},
	authz.OriginFailing:         {"the server kept failing", "サーバーのエラーが続きました"},
	authz.RedirectLoop:          {"the redirects do not end", "リダイレクトが終わりません"},
	authz.TooLarge:              {"the answer is past the size limit", "応答がサイズの上限を超えています"},
	authz.Interrupted:           {"the run was interrupted", "実行が中断されました"},
	authz.Timeout:               {"no answer came in time", "時間内に応答がありませんでした"},
	authz.Certificate:           {"the certificate is not valid", "証明書が無効です"},
	authz.NetworkError:          {"the connection failed", "接続に失敗しました"},
	authz.NotStored:             {"it is not among the snapshots", "スナップショットにありません"},
	snapshot.BrowserUnavailable: {"no browser was used", "ブラウザを使用していません"},
	snapshot.RenderFailed:       {"the browser failed on the page", "ブラウザでの描画に失敗しました"},
	snapshot.PageTimeout:        {"the page took too long", "ページの処理が時間内に終わりませんでした"},
	snapshot.DOMTooLarge:        {"the page is past the limit on elements", "ページの要素数が上限を超えています"},
	snapshot.ScreenshotCut:      {"the screenshot ends before the page does", "スクリーンショットがページの途中で切れています"},
	snapshot.ScreenshotSkipped:  {"no screenshot was asked for", "スクリーンショットは要求されていません"},
	snapshot.InnerScroll:        {"a part that scrolls by itself is not shown whole", "内側でスクロールする領域の一部が写っていません"},
	snapshot.StillBusy:          {"the page was still loading when it was captured", "読み込みが終わる前に取得しました"},
	snapshot.NoAccessibility:    {"the browser's accessibility tree was not read", "アクセシビリティツリーを取得していません"},
}

func cause(reason string) text { return cmp.Or(causes[reason], text{reason, reason}) }

// byChoice are the reasons for which we did not look. Any other stood in the way.
var byChoice = []string{
	notVisible, noEvidence, needsJudgement, needsVisitors, coverage.SingleMode, coverage.NotReached, coverage.ChangesState, coverage.CappedVariant,
	authz.Tracker, authz.NotNeeded, authz.OtherOrigin, authz.Repeated, snapshot.ScreenshotSkipped, snapshot.ScreenshotCut, snapshot.InnerScroll, snapshot.NoAccessibility,
}

func (b *builder) gap(t topic, reason, method string, detail text) *blueprint.Record {
	r := blueprint.Record{
		ID: recordID("gap", t.key), Kind: blueprint.Gap, Section: t.section, Label: t.en, LabelJA: t.ja,
		ObservationStatus: blueprint.Blocked, Reason: reason, Detail: detail.en, DetailJA: detail.ja, AttemptedMethod: method, BudgetState: b.budgetState(),
	}
	if slices.Contains(byChoice, reason) {
		r.ObservationStatus = blueprint.NotObserved
	}
	if reason == authz.BudgetSpent {
		r.BudgetState = "spent"
	}
	return b.add(r)
}

// unseen records a gap that the analysis itself leaves, and returns its id.
func (b *builder) unseen(t topic, reason string, detail text) string {
	return b.gap(t, reason, byAnalysis, detail).ID
}

func (b *builder) budgetState() string {
	limits := b.survey.Evidence.CrawlProfile.Limits
	switch {
	case limits.MaxPages == 0 && limits.MaxRequests == 0 && limits.MaxBytes == 0:
		return "unlimited"
	case b.survey.Budget.Afford(b.x.Site.Origin, limits, true).Allowed():
		return "available"
	}
	return "spent"
}

// rendered reports whether the browser saw any screen.
func (b *builder) rendered() bool {
	return slices.ContainsFunc(b.Screens, func(p *observe.Page) bool { return p.Rendered.Seen() })
}

// needsBrowser is the gap for something that only a render shows.
func (b *builder) needsBrowser(t topic) blueprint.Finding {
	reason := snapshot.BrowserUnavailable
	if r := b.Screens[0].Render; r != nil && len(r.Shortfalls) > 0 {
		reason = r.Shortfalls[0].Reason
	}
	detail := say("%s: not seen, since %s.", "%sは未観測です。%s。", text{t.en, t.ja}, cause(reason))
	return t.finding("", "", detail, b.gap(t, reason, byBrowser, detail).ID)
}

func (b *builder) listGaps() {
	for _, p := range b.Screens {
		b.screenGaps(p)
	}
	b.missGaps()
	b.requestGaps()
	m := &b.survey.Manifest
	missed := map[string]bool{}
	for _, miss := range b.survey.Misses {
		missed[miss.URL] = true
	}
	b.entryGaps("pending", m.Pending, missed)
	b.entryGaps("excluded", slices.DeleteFunc(slices.Clone(m.Excluded), func(e coverage.Entry) bool {
		return e.Reason == authz.OtherOrigin || e.Reason == coverage.NotAPage || e.Reason == coverage.Redirects // these are no pages of the site
	}), missed)
	if len(b.Screens) == 0 && len(b.x.SiteInventory.Gaps) == 0 {
		entry := cmp.Or(slices.Concat(m.Excluded, m.Pending, []coverage.Entry{{Reason: coverage.NotReached}})...)
		b.inventoryGap("entry", entry.Reason, entry.Detail, []string{b.x.Site.URL}, text{"URL", "件の URL"})
	}
}

func (b *builder) screenGaps(p *observe.Page) {
	s := b.screens[p.ScreenID]
	explained := false
	note := func(reason, detail string) {
		t := topic{blueprint.SectionScreens, s.ID + "." + reason, "Screen", "画面"}
		if _, known := b.at[recordID("gap", t.key)]; known {
			t.key += "." + observe.Digest(detail)
		}
		r := b.gap(t, reason, byBrowser, say("%s: %s.", "%s: %s。", route(p.URL), detailed(reason, detail)))
		r.SourceURL, s.Gaps, explained = s.URL, appendNew(s.Gaps, r.ID), explained || r.ExplainsMissingScreenshot()
	}
	if !p.Summary.Seen() {
		note(unreadablePage, "the HTML as served could not be parsed: it is nested too deeply")
	}
	if p.Render == nil {
		note(snapshot.BrowserUnavailable, "the page was not rendered in a browser, so it has no screenshots, boxes or styles")
		return
	}
	for _, shortfall := range p.Render.Shortfalls {
		note(shortfall.Reason, shortfall.Detail)
	}
	for _, name := range []string{snapshot.Desktop, snapshot.Mobile} {
		if v := p.Render.View(name); (v == nil || v.Screenshot == "") && !explained {
			note(snapshot.ScreenshotSkipped, "no "+name+" screenshot was taken")
		}
	}
}

// detailed words a reason with its particulars, which the gate and the browser give in English only.
func detailed(reason, detail string) text {
	if detail = strings.TrimSuffix(blueprint.Mask(detail), "."); detail == "" {
		return cause(reason)
	}
	return text{detail, cause(reason).ja}
}

// groups gathers URLs by reason, in the order in which the reasons come.
type groups struct {
	reasons []string
	urls    map[string][]string
	// details holds a reason's detail for as long as all its URLs have the same.
	details map[string]string
	seen    map[[2]string]bool
}

func (g *groups) add(reason, detail, address string) {
	if g.urls == nil {
		g.urls, g.details, g.seen = map[string][]string{}, map[string]string{}, map[[2]string]bool{}
	}
	if g.urls[reason] == nil {
		g.reasons, g.details[reason] = append(g.reasons, reason), detail
	} else if g.details[reason] != detail {
		g.details[reason] = ""
	}
	if address = observe.MaskURL(address); !g.seen[[2]string{reason, address}] {
		g.seen[[2]string{reason, address}], g.urls[reason] = true, append(g.urls[reason], address)
	}
}

func (b *builder) inventoryGap(key, reason, detail string, urls []string, noun text) *blueprint.Record {
	what := count(len(urls), noun.en, noun.ja)
	if len(urls) == 1 {
		what = text{urls[0], urls[0] + " "}
	}
	r := b.gap(topic{blueprint.SectionInventory, key + "." + reason, "Pages and files", "ページとファイル"}, reason, byFetch,
		say("%s not captured: %s.", "%sは未取得です。%s。", what, detailed(reason, detail)))
	if r.SourceURL = urls[0]; len(urls) > 1 {
		r.SourceURL, r.URLs = "", urls
	}
	b.x.SiteInventory.Gaps = append(b.x.SiteInventory.Gaps, r.ID)
	return r
}

func (b *builder) missGaps() {
	for _, status := range []string{blueprint.Blocked, blueprint.NotObserved} {
		var g groups
		for _, miss := range b.survey.Misses {
			if miss.Method != byBrowser && miss.Blocked == (status == blueprint.Blocked) { // a screen states its own
				g.add(miss.Reason, miss.Detail, miss.URL)
			}
		}
		for _, reason := range g.reasons {
			b.inventoryGap(status, reason, g.details[reason], g.urls[reason], text{"URL", "件の URL "}).ObservationStatus = status
		}
	}
}

func (b *builder) entryGaps(key string, entries []coverage.Entry, missed map[string]bool) {
	var g groups
	for _, e := range entries {
		if !missed[e.URL] {
			g.add(e.Reason, "", e.URL)
		}
	}
	for _, reason := range g.reasons {
		b.inventoryGap(key, reason, "", g.urls[reason], text{"page", "ページ"})
	}
}

// requestGaps covers what pages asked for and did not get. A screen cites the gap if its looks may suffer.
func (b *builder) requestGaps() {
	visual := []ledger.Kind{ledger.KindStylesheet, ledger.KindScript, ledger.KindData, ledger.KindFont, ledger.KindImage, ledger.KindFrame}
	about := func(reason string) topic {
		return topic{blueprint.SectionRequests, "requests." + reason, "Requests", "リクエスト"}
	}
	var g groups
	for _, p := range b.Screens {
		if p.Render == nil {
			continue
		}
		for _, a := range p.Render.Requests {
			if a.Refused == nil {
				continue
			}
			g.add(a.Refused.Reason, "", a.URL)
			if s := b.screens[p.ScreenID]; slices.Contains(visual, a.Kind) && a.Refused.Reason != authz.Tracker {
				s.Gaps = appendNew(s.Gaps, recordID("gap", about(a.Refused.Reason).key))
			}
		}
	}
	for _, reason := range g.reasons {
		urls := g.urls[reason]
		b.gap(about(reason), reason, byBrowser, say("The pages asked in vain for %s: %s.", "ページが要求した %sは未取得です。%s。", count(len(urls), "URL", "件の URL "), cause(reason))).URLs = urls
	}
}
