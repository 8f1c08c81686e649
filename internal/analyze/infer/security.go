package infer

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// The categories of the OWASP Top 10 that show from outside.
const (
	accessControl    = "A01:2021 Broken Access Control"
	cryptography     = "A02:2021 Cryptographic Failures"
	injection        = "A03:2021 Injection"
	misconfiguration = "A05:2021 Security Misconfiguration"
	outdated         = "A06:2021 Vulnerable and Outdated Components"
)

func (b *builder) secure(owasp string, f blueprint.Finding) {
	f.OWASP = owasp
	b.x.SecurityDesign = append(b.x.SecurityDesign, f)
}

func securityTopic(key, en, ja string) topic { return topic{blueprint.SectionSecurity, key, en, ja} }

// security judges the entry page's answer. Nothing is probed.
func (b *builder) security() {
	entry := b.Screens[0]
	t := securityTopic("tls", "Transport", "通信の暗号化")
	if tls := entry.Connection.Value.TLS; tls != nil {
		b.secure(cryptography, t.finding(tls.Version, blueprint.Present, say("%s; the certificate is from %s and ends on %s.", "%s。証明書の発行者は %s、有効期限は %s です。",
			tls.Version, cmp.Or(tls.Issuer, "-"), tls.NotAfter.UTC().Format("2006-01-02")), entry.Connection.ID))
		b.secure(cryptography, b.headerFinding("Strict-Transport-Security", weakHSTS))
	} else {
		b.secure(cryptography, t.finding("http", blueprint.Missing, say("The entry page came over plain HTTP.", "入口ページは暗号化されていない HTTP で配信されています。"), entry.Connection.ID))
	}
	b.secure(injection, b.headerFinding("Content-Security-Policy", weakPolicy))
	if ancestors := directive(entry.Headers.Value["content-security-policy"], "frame-ancestors"); ancestors != "" {
		t := securityTopic("x_frame_options", "Framing", "フレームへの埋め込み")
		b.secure(misconfiguration, t.finding(ancestors, blueprint.Present, text{ancestors, ancestors}, entry.Headers.ID))
	} else {
		b.secure(misconfiguration, b.headerFinding("X-Frame-Options", nil))
	}
	for _, name := range []string{"X-Content-Type-Options", "Referrer-Policy", "Permissions-Policy"} {
		b.secure(misconfiguration, b.headerFinding(name, nil))
	}
	for _, name := range []string{"X-Powered-By", "Server"} {
		if value := entry.Headers.Value[strings.ToLower(name)]; release.MatchString(value) {
			t := securityTopic("version_disclosure", "Version disclosure", "バージョンの露出")
			b.secure(misconfiguration, t.finding(value, blueprint.Weak, say("%s gives away a version: %s.", "%s がバージョンを示しています: %s。", name, brief(value, 80)), entry.Headers.ID))
			break
		}
	}
	b.cookieFlags()
	b.forgeryTokens()
	b.oldComponents()
	b.secure(accessControl, b.unknown(securityTopic("access_control", "Access control and input handling", "アクセス制御と入力処理"), notVisible,
		say("Nothing was probed, so authorisation, input validation and logging are unknown.", "検査は行っていないため、認可・入力検証・ログ記録は不明です。")))
}

var (
	release = regexp.MustCompile(`\d+\.\d+`)
	maxAge  = regexp.MustCompile(`(?i)max-age="?(\d+)`)
)

// headerFinding states a header, or the meta tag that may stand in for it. weakness returns the zero text for a sound value.
func (b *builder) headerFinding(name string, weakness func(string) text) blueprint.Finding {
	entry, lower := b.Screens[0], strings.ToLower(name)
	t := securityTopic(strings.ReplaceAll(lower, "-", "_"), name, name)
	value, fact := entry.Headers.Value[lower], entry.Headers.ID
	if tag := map[string]string{"content-security-policy": lower, "referrer-policy": "referrer"}[lower]; value == "" && entry.Meta.Value[tag] != "" {
		value, fact = entry.Meta.Value[tag], entry.Meta.ID
	}
	if value == "" {
		return t.finding("", blueprint.Missing, say("The entry page does not send it.", "入口ページは送信していません。"), fact)
	}
	if weakness != nil && weakness(value) != (text{}) {
		return t.finding(value, blueprint.Weak, weakness(value), fact)
	}
	return t.finding(value, blueprint.Present, text{en: brief(value, 200)}, fact)
}

func weakHSTS(value string) text {
	const halfYear = 180 * 24 * 60 * 60
	if m := maxAge.FindStringSubmatch(value); m != nil {
		if seconds, _ := strconv.Atoi(m[1]); seconds >= halfYear { // an overflow gives the largest int
			return text{}
		}
	}
	return say("It holds for less than half a year.", "有効期間が半年未満です。")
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
		return say("The policy does not limit scripts.", "スクリプトを制限していません。")
	case strings.Contains(scripts, "'unsafe-inline'") && !strings.Contains(scripts, "'nonce-") && !strings.Contains(scripts, "'sha"): // either one turns it off
		return say("The policy allows inline scripts.", "インラインスクリプトを許可しています。")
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
		if !c.HTTPOnly && sessionCookie.MatchString(c.Name) {
			weak = append(weak, c.Name+" (HttpOnly)")
		}
	}
	t := securityTopic("cookie_flags", "Cookie flags", "Cookie の属性")
	if weak != nil {
		b.secure(misconfiguration, t.finding("", blueprint.Weak, say("Missing flags: %s.", "不足している属性: %s。", list(weak, 6)), evidence...))
	} else if evidence != nil {
		b.secure(misconfiguration, t.finding("", blueprint.Present, say("The server's cookies are Secure, and those named for a session HttpOnly.", "サーバーの Cookie には Secure が、セッション用には HttpOnly も付いています。"), evidence...))
	}
}

var forgeryToken = regexp.MustCompile(`(?i)csrf|xsrf|token|nonce|__viewstate|form_key`)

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
	claim, status, level := say("Forms are guarded against cross-site requests by a token.", "フォームはトークンで CSRF から保護されています。"), blueprint.Present, blueprint.Medium
	if bare != nil {
		claim, status, level = say("Some forms carry no token against cross-site requests.", "CSRF 対策のトークンがないフォームがあります。"), blueprint.Weak, blueprint.Low
	}
	f := b.inferred(securityTopic("csrf", "Cross-site request forgery", "CSRF 対策"), "", claim, level,
		say("%d of %d POST forms have a hidden field named like a token. The server may check other things.", "POST フォーム %[2]d 件のうち %[1]d 件にトークンらしい隠し項目があります。サーバーが別の方法で検証している可能性もあります。",
			len(guarded), len(guarded)+len(bare)), append(bare, guarded...)...)
	f.Status = status
	b.secure(accessControl, f)
}

// endOfLife gives the first major version of each library that its makers still mend.
var endOfLife = map[string]int{"jQuery": 3, "Bootstrap": 5, "AngularJS": 2, "Vue": 3, "Vue.js": 3, "PHP": 8}

func (b *builder) oldComponents() {
	var names, evidence []string
	for _, t := range b.x.TechStack.Identified {
		first, _, _ := strings.Cut(t.Version, ".")
		if major, err := strconv.Atoi(first); err == nil && major < endOfLife[t.Name] {
			names, evidence = append(names, t.Name+" "+t.Version), append(evidence, t.EvidenceRefs[0])
		}
	}
	if names != nil {
		f := b.inferred(securityTopic("outdated_components", "Outdated components", "サポート終了の部品"), strings.Join(names, ", "),
			say("No longer maintained: %s.", "サポートが終了しています: %s。", list(names, 6)), blueprint.Medium,
			say("The makers have ended these major versions; a distributor may still patch them.", "開発元はこのメジャーバージョンの保守を終えています。配布元が修正している場合もあります。"), evidence...)
		f.Status = blueprint.Weak
		b.secure(outdated, f)
	}
}
