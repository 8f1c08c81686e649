package infer

import (
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

func complianceTopic(key string, label lang.ID) topic {
	return topic{blueprint.SectionCompliance, key, say(label)}
}

var legalPages = []struct {
	topic
	label, path *regexp.Regexp
	// japanese is true for a page that only Japan's law asks for.
	japanese bool
}{
	{complianceTopic("privacy_policy", "compliance.privacy-policy"),
		regexp.MustCompile(`(?i)^privacy$|privacy (policy|notice|statement)|^datenschutz|プライバシー|個人情報(保護|の(お)?取り?扱)`), regexp.MustCompile(`(?i)/privacy([-_]?policy)?(/|\.\w+)?$`), false},
	{complianceTopic("terms", "compliance.terms-of-use"),
		regexp.MustCompile(`(?i)^terms$|terms (of (use|service)|(and|&) conditions)|利用規約|会員規約|ご利用条件|サイトポリシー`), regexp.MustCompile(`(?i)/(terms([-_]of[-_](use|service))?|tos|kiyaku)(/|\.\w+)?$`), false},
	{complianceTopic("commerce_disclosure", "compliance.commerce-disclosure"),
		regexp.MustCompile(`特定商取引|特商法`), regexp.MustCompile(`(?i)/(tokusho\w*|tokutei\w*|tradelaw)(/|\.\w+)?$`), true},
}

func (b *builder) compliance() {
	c := &b.x.ComplianceSurfaces
	b.cookies()
	c.Findings = append(c.Findings, b.consentBanner())
	for _, page := range legalPages {
		var found *blueprint.Finding
		for _, p := range b.Screens {
			if i := slices.IndexFunc(p.Links.Value, func(l observe.Link) bool {
				return len([]rune(l.Text)) <= 40 && page.label.MatchString(l.Text) || page.path.MatchString(l.URL)
			}); i >= 0 {
				l := p.Links.Value[i]
				found = new(page.finding(l.URL, blueprint.Present, say("compliance.linked", l.Text, l.URL), p.Links.ID))
				break
			}
		}
		if found != nil {
			c.Findings = append(c.Findings, *found)
		} else if !page.japanese || b.Screens[0].Seen().Value.Kana > 0 {
			c.Findings = append(c.Findings, b.unknown(page.topic, noEvidence, say("compliance.not-linked")))
		}
	}
	var trackers, evidence []string
	for _, h := range c.ThirdParties {
		if (thirdparty.Service{Purpose: thirdparty.Purpose(h.Purpose)}).Tracks() {
			trackers, evidence = appendNew(trackers, h.Service), append(evidence, h.Refs[0])
		}
	}
	if trackers != nil {
		c.Findings = append(c.Findings, complianceTopic("tracking", "compliance.tracking-before-consent").finding("", "",
			say("compliance.calls-trackers", list(trackers, 6)), evidence...))
	}
}

func (b *builder) consentBanner() blueprint.Finding {
	t := complianceTopic("consent_banner", "compliance.consent-banner")
	var looked blueprint.Refs
	for _, p := range b.Screens {
		if looked = cite(looked, p.Consent.ID); len(p.Consent.Value) > 0 {
			return t.finding("", blueprint.Present, say("compliance.banner-says", brief(p.Consent.Value[0].Text, 120)), p.Consent.ID)
		}
	}
	if len(looked) == 0 {
		return b.needsBrowser(t)
	}
	return t.finding("none", "", say("compliance.no-banner"), looked...)
}

func (b *builder) cookies() {
	const maxCookies = 100
	list := &b.x.ComplianceSurfaces.Cookies
	add := func(c blueprint.Cookie, fact string) {
		if len(*list) < maxCookies && !slices.ContainsFunc(*list, func(known blueprint.Cookie) bool { return known.Name == c.Name }) {
			c.Refs = refs(fact)
			*list = append(*list, c)
		}
	}
	for _, f := range b.Cookies {
		for _, c := range f.Value {
			add(c, f.ID)
		}
	}
	for _, p := range b.Screens {
		for _, name := range p.Storage.Value.Cookies {
			add(blueprint.Cookie{Name: name, SetBy: "script"}, p.Storage.ID)
		}
	}
}
