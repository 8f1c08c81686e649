package chapter

import (
	"net/url"
	"strconv"
	"time"

	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Visit is what the ledger says that the extraction cost, over all runs.
type Visit struct {
	// Known is false where there is no ledger.
	Known bool
	Cost
	Hosts []Cost
	// Took adds up the runs, each from its first request to its last answer.
	Took    time.Duration
	Runs    int
	Refused []ledger.Line
	// Unpaced is true if any request was sent under --own-site.
	Unpaced bool
}

// Cost is the load on one host, or on all.
type Cost struct {
	Host            string
	Pages, Requests int
	Bytes           int64
	// ShortestPause is the least time from an answer to the next request, or -1.
	ShortestPause time.Duration
}

// A longer silence is a command that was run again later.
const longestPause = 5 * time.Minute

// Measure adds up a ledger.
func Measure(lines []ledger.Line) Visit {
	v := Visit{Known: true, Refused: where(lines, func(l ledger.Line) bool { return l.Event == ledger.Refused })}
	sent := where(lines, func(l ledger.Line) bool { return l.Event != ledger.Refused })
	v.Runs = len(grouped(where(sent, func(l ledger.Line) bool { return l.Run > 0 }), func(l ledger.Line) string { return strconv.Itoa(l.Run) }))
	for i, line := range sent {
		v.Unpaced = v.Unpaced || line.Terms != nil && line.Terms.OwnSite
		if step := line.At.Sub(sent[max(i-1, 0)].At); step > 0 && step < longestPause {
			v.Took += step
		}
	}
	for _, lines := range grouped(sent, func(l ledger.Line) string { return hostOf(l.URL) }) {
		c := Cost{Host: hostOf(lines[0].URL), ShortestPause: -1}
		for i, line := range lines {
			c.Bytes += line.Bytes
			if line.Event != ledger.Request {
				continue
			}
			if c.Requests++; line.Page {
				c.Pages++
			}
			if pause := line.At.Sub(lines[max(i-1, 0)].At); i > 0 && (c.ShortestPause < 0 || pause < c.ShortestPause) {
				c.ShortestPause = max(pause, 0)
			}
		}
		v.Hosts = append(v.Hosts, c)
		v.Pages, v.Requests, v.Bytes = v.Pages+c.Pages, v.Requests+c.Requests, v.Bytes+c.Bytes
	}
	return v
}

func hostOf(address string) string {
	if u, err := url.Parse(address); err == nil {
		return u.Host
	}
	return ""
}

// Pace says in a sentence how gently the site was asked.
func (b *Book) Pace() string {
	if b.Site.Overrides.OwnSite || b.Visit.Unpaced {
		return b.T("visit.own-site")
	}
	return b.T("visit.paced", b.Duration(b.Site.Profile.Pauses().Request))
}

// Overrides lists what the user changed about the load policy.
func (b *Book) Overrides() []doc.Text {
	o := b.Site.Overrides
	var all []doc.Text
	add := func(on bool, flag string, detail ...doc.Text) {
		if on {
			all = append(all, doc.Words(doc.Code(flag), doc.Words(detail...)))
		}
	}
	add(o.OwnSite || b.Visit.Unpaced, "--own-site")
	add(o.MaxPages > 0, "--max-pages", number(o.MaxPages))
	add(o.RobotsFile != "", "--robots-file", code(o.RobotsFile))
	add(o.Login == authz.ByPassword, "--login-url")
	add(o.Login == authz.ByStorageState, "--storage-state")
	add(o.Login == authz.ByRecording, "--har")
	add(o.Send, "--send")
	if p := o.OperatorPolicy; p != nil {
		var terms doc.Text
		if p.TermsOfService != "" {
			terms = code("terms_of_service: " + p.TermsOfService)
		}
		add(true, "--operator-policy", terms, listed(b, p.RelatedOrigins, few, code), b.quote(p.Note, valueLength))
	}
	return all
}

func (p *page) visit() {
	p.section("visit.cost")
	if !p.Visit.Known {
		p.remark("visit.no-ledger")
	}
	table(p, p.Each("visit.host-columns"), p.Visit.Hosts, some, "delivery_topology", func(c Cost) []doc.Text {
		var pause doc.Text
		if c.ShortestPause >= 0 {
			pause = doc.Plain(p.Duration(c.ShortestPause))
		}
		return []doc.Text{code(c.Host), number(c.Requests), number(c.Pages), doc.Plain(lang.Bytes(c.Bytes)), pause}
	})
	p.subsection("visit.held-back")
	reasons := grouped(p.Visit.Refused, func(l ledger.Line) string { return l.Reason })
	table(p, p.Each("visit.held-back-columns"), reasons, many, "observed_requests", func(same []ledger.Line) []doc.Text {
		return []doc.Text{doc.Plain(p.Term(same[0].Reason)), number(len(same)), code(same[0].Method + " " + p.local(same[0].URL))}
	})
	p.fold(3, "visit.load-policy", func(p *page) { p.add(p.policy(p.Site.Profile)) })
}

func (p *page) policy(profile authz.Profile) doc.Table {
	limit := func(n int64, text string) doc.Text {
		if n == 0 {
			text = p.T("visit.no-limit")
		}
		return doc.Plain(text)
	}
	overrides := doc.Join("; ", p.Overrides()...)
	if len(overrides) == 0 {
		overrides = doc.Plain(p.T("visit.nothing"))
	}
	t := doc.Table{Head: p.Each("visit.policy-columns")}
	t.Row(doc.Strong(p.T("visit.mode-and-assets")), doc.Words(code(string(profile.Mode)), code(string(p.Site.Assets))))
	t.Row(doc.Strong(p.T("visit.pause-between-requests")), doc.Plain(p.Duration(profile.Pauses().Request)))
	t.Row(doc.Strong(p.T("visit.pause-between-pages")), doc.Plain(p.Duration(profile.Pauses().Page)))
	t.Row(doc.Strong(p.T("visit.page-limit")), limit(int64(profile.MaxPages), lang.Number(profile.MaxPages)))
	t.Row(doc.Strong(p.T("visit.request-limit")), limit(int64(profile.MaxRequests), lang.Number(profile.MaxRequests)))
	t.Row(doc.Strong(p.T("visit.byte-limit")), limit(profile.MaxBytes, lang.Bytes(profile.MaxBytes)))
	t.Row(doc.Strong(p.T("visit.overrides")), overrides)
	return t
}
