package infer

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tech"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// The categories of the OWASP Top 10 that show from outside.
const (
	accessControl    = "A01:2025 Broken Access Control"
	cryptography     = "A04:2025 Cryptographic Failures"
	injection        = "A05:2025 Injection"
	misconfiguration = "A02:2025 Security Misconfiguration"
	outdated         = "A03:2025 Software Supply Chain Failures"
)

func (b *builder) secure(owasp string, f blueprint.Finding) {
	f.OWASP = owasp
	b.x.SecurityDesign = append(b.x.SecurityDesign, f)
}

func securityTopic(key string, label lang.ID) topic {
	return topic{blueprint.SectionSecurity, key, say(label)}
}

// security judges the entry page's answer. Nothing is probed.
func (b *builder) security() {
	entry := b.Screens[0]
	t := securityTopic("tls", "security.transport")
	if tls := entry.Connection.Value.TLS; tls != nil {
		b.secure(cryptography, t.finding(tls.Version, blueprint.Present, say("security.certificate",
			tls.Version, cmp.Or(tls.Issuer, "-"), tls.NotAfter.UTC().Format("2006-01-02")), entry.Connection.ID))
		b.secure(cryptography, b.headerFinding("Strict-Transport-Security", weakHSTS))
	} else {
		b.secure(cryptography, t.finding("http", blueprint.Missing, say("security.plain-http"), entry.Connection.ID))
	}
	b.secure(injection, b.headerFinding("Content-Security-Policy", weakPolicy))
	if ancestors := directive(entry.Headers.Value["content-security-policy"], "frame-ancestors"); ancestors != "" {
		t := securityTopic("x_frame_options", "security.framing")
		b.secure(misconfiguration, t.finding(ancestors, blueprint.Present, lang.Verbatim(ancestors), entry.Headers.ID))
	} else {
		b.secure(misconfiguration, b.headerFinding("X-Frame-Options", nil))
	}
	for _, name := range []string{"X-Content-Type-Options", "Referrer-Policy", "Permissions-Policy"} {
		b.secure(misconfiguration, b.headerFinding(name, nil))
	}
	for _, name := range []string{"X-Powered-By", "Server"} {
		if value := entry.Headers.Value[strings.ToLower(name)]; release.MatchString(value) {
			t := securityTopic("version_disclosure", "security.version-disclosure")
			b.secure(misconfiguration, t.finding(value, blueprint.Weak, say("security.discloses-version", name, brief(value, 80)), entry.Headers.ID))
			break
		}
	}
	b.cookieFlags()
	b.forgeryTokens()
	b.oldComponents()
	b.secure(accessControl, b.unknown(securityTopic("access_control", "security.access-control"), notVisible,
		say("security.not-probed")))
}

var (
	release = regexp.MustCompile(`\d+\.\d+`)
	maxAge  = regexp.MustCompile(`(?i)max-age="?(\d+)`)
)

// headerFinding states a header, or the meta tag that may stand in for it. weakness returns the zero text for a sound value.
func (b *builder) headerFinding(name string, weakness func(string) text) blueprint.Finding {
	entry, lower := b.Screens[0], strings.ToLower(name)
	t := topic{blueprint.SectionSecurity, strings.ReplaceAll(lower, "-", "_"), lang.Verbatim(name)}
	value, fact := entry.Headers.Value[lower], entry.Headers.ID
	if tag := map[string]string{"content-security-policy": lower, "referrer-policy": "referrer"}[lower]; value == "" && entry.Meta.Value[tag] != "" {
		value, fact = entry.Meta.Value[tag], entry.Meta.ID
	}
	if value == "" {
		return t.finding("", blueprint.Missing, say("security.not-sent"), fact)
	}
	if weakness != nil && weakness(value) != (text{}) {
		return t.finding(value, blueprint.Weak, weakness(value), fact)
	}
	return t.finding(value, blueprint.Present, text{EN: brief(value, 200)}, fact)
}

func weakHSTS(value string) text {
	const halfYear = 180 * 24 * 60 * 60
	if m := maxAge.FindStringSubmatch(value); m != nil {
		if seconds, _ := strconv.Atoi(m[1]); seconds >= halfYear { // an overflow gives the largest int
			return text{}
		}
	}
	return say("security.short-lived")
}

// directive returns one directive of a Content-Security-Policy, whole, or "".
func directive(policy, name string) string {
	for part := range strings.FieldsFuncSeq(policy, func(r rune) bool { return r == ';' || r == ',' }) {
		if fields := strings.Fields(strings.ToLower(part)); len(fields) > 0 && fields[0] == name {
			return strings.Join(fields, " ")
		}
	}
	return ""
}

func weakPolicy(policy string) text {
	scripts := cmp.Or(directive(policy, "script-src"), directive(policy, "default-src"))
	switch {
	case scripts == "" || slices.Contains(strings.Fields(scripts), "*"):
		return say("security.scripts-unlimited")
	case strings.Contains(scripts, "'unsafe-inline'") && !strings.Contains(scripts, "'nonce-") && !strings.Contains(scripts, "'sha"): // either one turns it off
		return say("security.inline-scripts")
	}
	return text{}
}

func (b *builder) cookieFlags() {
	var weak, evidence []string
	for _, c := range b.x.ComplianceSurfaces.Cookies {
		if c.SetBy != "server" {
			continue
		}
		evidence = append(evidence, c.Refs...)
		if !c.Secure {
			weak = append(weak, c.Name+" (Secure)")
		}
		if !c.HTTPOnly && sessionName.MatchString(c.Name) {
			weak = append(weak, c.Name+" (HttpOnly)")
		}
	}
	t := securityTopic("cookie_flags", "security.cookie-flags")
	if weak != nil {
		b.secure(misconfiguration, t.finding("", blueprint.Weak, say("security.missing-flags", list(weak, 6)), evidence...))
	} else if evidence != nil {
		b.secure(misconfiguration, t.finding("", blueprint.Present, say("security.flags-set"), evidence...))
	}
}

var forgeryToken = regexp.MustCompile(`(?i)` + lexicon.Token + `|__viewstate|form_key`)

func (b *builder) forgeryTokens() {
	var guarded, bare []string
	for _, p := range b.Pages {
		for _, f := range p.Forms {
			switch {
			case f.Value.Method != http.MethodPost:
			case slices.ContainsFunc(f.Value.Fields, func(field blueprint.FormField) bool {
				return field.Type == "hidden" && forgeryToken.MatchString(field.Name)
			}):
				guarded = append(guarded, f.ID)
			default:
				bare = append(bare, f.ID)
			}
		}
	}
	if guarded == nil && bare == nil {
		return
	}
	claim, status, level := say("security.csrf-guarded"), blueprint.Present, blueprint.Medium
	if bare != nil {
		claim, status, level = say("security.csrf-unguarded"), blueprint.Weak, blueprint.Low
	}
	f := b.inferred(securityTopic("csrf", "security.cross-site-request-forgery"), "", claim, level,
		say("security.why-token-share",
			len(guarded), len(guarded)+len(bare)), append(bare, guarded...)...)
	f.Status = status
	b.secure(accessControl, f)
}

func (b *builder) oldComponents() {
	var names, evidence []string
	for _, t := range b.x.TechStack.Identified {
		if tech.Unmaintained(t.Name, t.Version, b.x.Site.CapturedAt) {
			names, evidence = append(names, t.Name+" "+t.Version), append(evidence, t.EvidenceRefs[0])
		}
	}
	if names != nil {
		f := b.inferred(securityTopic("outdated_components", "security.outdated-components"), strings.Join(names, ", "),
			say("security.unmaintained", list(names, 6)), blueprint.Medium,
			say("security.why-ended"), evidence...)
		f.Status = blueprint.Weak
		b.secure(outdated, f)
	}
}
