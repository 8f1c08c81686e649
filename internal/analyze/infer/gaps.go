package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// The reasons of the gaps that come from the analysis itself.
const (
	notVisible     = "not-visible-from-outside"
	noEvidence     = "no-evidence"
	needsJudgement = "needs-judgement"
	needsVisitors  = "needs-field-data"
	// safeMode is the reason of a write that a logged-in crawl held back.
	safeMode       = "safe-mode"
	listCut        = "list-cut"
	unreadablePage = "page-unreadable"
)

// The ways of looking.
const (
	byFetch    = "http-get"
	byBrowser  = "browser-render"
	byAnalysis = "analysis"
)

// causes words the reasons of the gate, the crawl and the browser.
const causes lang.Table = "cause"

// byChoice are the reasons for which we did not look. Any other stood in the way.
var byChoice = []string{
	notVisible, noEvidence, needsJudgement, needsVisitors, coverage.SingleMode, coverage.NotVisited, coverage.NotReached, coverage.ChangesState, coverage.CappedVariant,
	authz.Tracker, authz.NotNeeded, authz.OtherOrigin, authz.Repeated, snapshot.ScreenshotSkipped, snapshot.ScreenshotCut, snapshot.InnerScroll, snapshot.NoAccessibility,
	snapshot.StateUnopened, blueprint.TextNotInTree,
	safeMode, listCut, snapshot.URLTooLong,
}

func (b *builder) gap(t topic, reason, method string, detail text) *blueprint.Record {
	r := blueprint.Record{
		ID: recordID("gap", t.key), Kind: blueprint.Gap, Section: t.section, Label: t.label.EN, LabelJA: t.label.JA,
		ObservationStatus: blueprint.Blocked, Reason: reason, Detail: detail.EN, DetailJA: detail.JA, AttemptedMethod: method, BudgetState: b.budgetState(),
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
		reason = r.Shortfalls[len(r.Shortfalls)-1].Reason // what ends a render comes last
	}
	detail := say("gap.not-seen-since", t.label, causes.Say(reason))
	return t.finding("", "", detail, b.gap(t, reason, byBrowser, detail).ID)
}

func (b *builder) listGaps() {
	for _, p := range b.Screens {
		b.screenGaps(p)
	}
	for _, p := range b.Pages {
		b.cutGap(p)
	}
	b.pageGaps()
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
		b.inventoryGap("entry", entry.Reason, entry.Detail, []string{b.x.Site.URL}, "tally.urls")
	}
}

func (b *builder) screenGaps(p *observe.Page) {
	s := b.screens[p.ScreenID]
	explained := false
	note := func(reason, detail string) {
		t := topic{blueprint.SectionScreens, s.ID + "." + reason, say("gap.screen")}
		if _, known := b.at[recordID("gap", t.key)]; known {
			t.key += "." + observe.Digest(detail)
		}
		r := b.gap(t, reason, byBrowser, say("gap.on-screen", route(p.URL), detailed(reason, detail)))
		r.SourceURL, s.Gaps, explained = s.URL, appendNew(s.Gaps, r.ID), explained || r.ExplainsMissingScreenshot()
	}
	if !p.Summary.Seen() {
		note(unreadablePage, "the HTML as served could not be parsed: it is nested too deeply")
	}
	if p.Render == nil {
		note(snapshot.BrowserUnavailable, "the page was not rendered in a browser, so it has no screenshots, boxes or styles")
		return
	}
	if missing := p.Tree.Value.MissingTexts; missing > 0 {
		note(blueprint.TextNotInTree, fmt.Sprintf("%d visible texts have no node in tree.json, which lists them under missing", missing))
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
		return causes.Say(reason)
	}
	return text{EN: detail, JA: causes.Say(reason).JA}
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
	if address = blueprint.MaskURL(address); !g.seen[[2]string{reason, address}] {
		g.seen[[2]string{reason, address}], g.urls[reason] = true, append(g.urls[reason], address)
	}
}

func (b *builder) inventoryGap(key, reason, detail string, urls []string, counted lang.ID) *blueprint.Record {
	what := say(counted, len(urls))
	if len(urls) == 1 {
		what = say("gap.url", urls[0])
	}
	label := cmp.Or(map[string]lang.ID{"pending": "gap.pending-pages", "excluded": "gap.excluded-pages"}[key], "gap.failed-fetches")
	r := b.gap(topic{blueprint.SectionInventory, key + "." + reason, say(label)}, reason, byFetch,
		say("gap.not-captured", what, detailed(reason, detail)))
	if r.SourceURL = urls[0]; len(urls) > 1 {
		r.SourceURL, r.URLs = "", urls
	}
	b.x.SiteInventory.Gaps = append(b.x.SiteInventory.Gaps, r.ID)
	return r
}

func (b *builder) missGaps() {
	stated := map[string]bool{} // by requestGaps
	for _, p := range b.Screens {
		for i := 0; p.Render != nil && i < len(p.Render.Requests); i++ {
			if a := &p.Render.Requests[i]; a.Refused != nil {
				stated[a.URL] = true
			}
		}
	}
	for _, status := range []string{blueprint.Blocked, blueprint.NotObserved} {
		var g groups
		for _, miss := range b.survey.Misses {
			if miss.Method != byBrowser && !stated[miss.URL] && miss.Blocked == (status == blueprint.Blocked) { // a screen states its own
				g.add(miss.Reason, miss.Detail, miss.URL)
			}
		}
		for _, reason := range g.reasons {
			b.inventoryGap(status, reason, g.details[reason], g.urls[reason], "tally.urls").ObservationStatus = status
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
		b.inventoryGap(key, reason, "", g.urls[reason], "tally.pages")
	}
}

// requestGaps covers what pages asked for and did not get. A screen cites the gap if its looks may suffer.
func (b *builder) requestGaps() {
	visual := []ledger.Kind{ledger.KindStylesheet, ledger.KindScript, ledger.KindData, ledger.KindFont, ledger.KindImage, ledger.KindFrame}
	about := func(reason string) topic {
		return topic{blueprint.SectionRequests, "requests." + reason, say("gap.unanswered-requests")}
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
		b.gap(about(reason), reason, byBrowser, say("gap.unanswered", say("tally.urls", len(urls)), causes.Say(reason))).URLs = urls
	}
}
