package infer

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func (b *builder) backend() {
	b.x.Backend = []blueprint.Finding{b.renderingMode(), b.apiStyle(), b.serverStack(), b.authentication(),
		b.unknown(topic{blueprint.SectionBackend, "storage", "Database and jobs", "データベースとバッチ"}, notVisible,
			say("Databases, queues and background jobs do not show from outside.", "データベース、キュー、バッチ処理は外部からは見えません。"))}
}

func (b *builder) renderingMode() blueprint.Finding {
	t := topic{blueprint.SectionBackend, "rendering_mode", "Rendering", "レンダリング方式"}
	const little = 100 // characters: a title, or a line that asks for JavaScript
	entry := b.Screens[0]
	served, shown := entry.Summary.Value.Letters, entry.Seen().Value.Letters
	level, evidence := blueprint.High, refs(entry.Summary.ID, entry.Rendered.ID)
	why := say("The entry page's HTML holds %d characters of text, and the rendered page %d.", "入口ページの HTML の本文は %d 文字、描画後は %d 文字です。", served, shown)
	if !entry.Rendered.Seen() {
		level, why = blueprint.Low, say("The entry page's HTML holds %d characters of text; it was not rendered.", "入口ページの HTML の本文は %d 文字です。描画はしていません。", served)
	}
	scripted := slices.ContainsFunc(b.x.ObservedRequests, func(r blueprint.Request) bool { return r.Kind == string(ledger.KindScript) })
	generators, generated := b.stack("site-generator")
	frameworks, hydrated := b.stack("meta-framework")
	programs, _ := b.stack("cms", "shop", "backend", "site-builder")
	switch h := entry.Headers.Value; {
	case !entry.Summary.Seen():
		return b.unknown(t, unreadablePage, say("The entry page's HTML could not be parsed.", "入口ページの HTML を解析できませんでした。"))
	case shown > 3*served || served < little && scripted && generators == nil && (shown > served*5/4 || !entry.Rendered.Seen()):
		return b.inferred(t, "client_rendered", say("Scripts build the pages in the browser, from an almost empty shell.", "ほぼ空の HTML から、ブラウザ上のスクリプトが画面を組み立てます。"), level, why, evidence...)
	case generators != nil:
		return b.inferred(t, "static", say("The pages are static files, generated ahead of time by %s.", "ページは %s で事前に生成された静的ファイルです。", list(generators, 2)), level, why, append(evidence, generated...)...)
	case frameworks != nil:
		return b.inferred(t, "hydrated", say("The pages arrive as HTML, made by %s ahead of time or on request, and scripts take over.", "ページは %s が生成した HTML で届き、その後スクリプトが引き継ぎます。", list(frameworks, 2)), level, why, append(evidence, hydrated...)...)
	case shown > served && slices.ContainsFunc(b.calls, func(c *call) bool { return len(c.Entities) > 0 }):
		return b.inferred(t, "hybrid", say("The pages arrive as HTML, and scripts fill parts of them from an API.", "ページは HTML で届き、一部をスクリプトが API から埋めます。"), level, why, append(evidence, b.calls[0].Refs[0])...)
	case h["last-modified"] != "" && programs == nil && len(b.Cookies) == 0:
		why = say("%s It has a Last-Modified date, and no cookie is set.", "%sLast-Modified があり、Cookie は設定されません。", why)
		return b.inferred(t, "static", say("The pages are served as static HTML files.", "ページは静的な HTML ファイルとして配信されています。"), blueprint.Medium, why, append(evidence, entry.Headers.ID)...)
	}
	return b.inferred(t, "server_rendered", say("The pages arrive from the server as complete HTML.", "ページはサーバーから完成した HTML で届きます。"), level, why, evidence...)
}

var procedure = regexp.MustCompile(`(?i)/trpc/|rpc|admin-ajax|\.(php|aspx?|ashx|do|cgi)$`)

func apiStyleOf(c *call) (value string, name text) {
	switch {
	case plumbingFile.MatchString(c.URLPattern):
	case c.Operation != "":
		return "graphql", text{"GraphQL", "GraphQL"}
	case c.Kind == string(ledger.KindStream):
		return "stream", text{"a stream", "ストリーム"}
	case strings.HasSuffix(c.URLPattern, ".json") && c.Method == http.MethodGet && !strings.Contains(c.URLPattern, "/api/"):
		return "json_files", text{"JSON files", "JSON ファイル"}
	case procedure.MatchString(c.URLPattern):
		return "rpc", text{"calls to procedures", "手続き呼び出し (RPC)"}
	case len(c.bodies) > 0 || c.sent != nil || strings.Contains(c.URLPattern, "/api/"):
		return "rest", text{"a REST-style JSON API", "REST 形式の JSON API"}
	}
	return "", text{}
}

func (b *builder) apiStyle() blueprint.Finding {
	t := topic{blueprint.SectionBackend, "api_style", "API style", "API の形式"}
	votes := map[string]int{}
	for _, c := range b.calls {
		if value, _ := apiStyleOf(c); value != "" {
			votes[value]++
		}
	}
	if len(votes) > 0 {
		style := observe.MostUsed(votes)[0]
		var name text
		var endpoints, evidence []string
		for _, c := range b.calls {
			if value, called := apiStyleOf(c); value == style {
				name, endpoints, evidence = called, append(endpoints, strings.TrimSpace(c.Method+" "+c.URLPattern+" "+c.Operation)), append(evidence, c.Refs[len(c.Refs)-1])
			}
		}
		return b.inferred(t, style, say("The pages get their data through %s.", "ページは %s でデータを取得します。", name), blueprint.High, say("They call %s.", "呼び出し先: %s。", list(endpoints, 3)), evidence...)
	}
	for _, p := range b.Pages {
		for _, f := range p.Forms {
			if f.Value.Method == http.MethodPost {
				return b.inferred(t, "form_posts", say("Input goes to the server by HTML form posts.", "入力は HTML フォームの POST でサーバーに送られます。"), blueprint.Low,
					say("A form on %s is marked POST, and no data call was seen.", "%s に POST のフォームがあり、データ取得の通信は観測されていません。", route(p.URL)), f.ID)
			}
		}
	}
	if !b.rendered() {
		return b.needsBrowser(t)
	}
	return b.unknown(t, noEvidence, say("No page called an API while it loaded. Calls that follow a click are not observed.", "読み込み中に API を呼ぶページはありませんでした。クリック後の通信は観測していません。"))
}

func (b *builder) serverStack() blueprint.Finding {
	t := topic{blueprint.SectionBackend, "server_stack", "Server side", "サーバー側の技術"}
	names, evidence := b.stack("cms", "shop", "site-builder", "backend", "language", "server")
	if names == nil {
		return b.unknown(t, notVisible, say("Nothing in the answers names the server's software.", "応答にはサーバーのソフトウェアを示すものがありません。"))
	}
	return b.inferred(t, strings.Join(names, ", "), say("The server side runs %s.", "サーバー側では %s が動いています。", list(names, 6)), blueprint.Medium,
		say("Headers, cookies or markup name them; what stands behind a proxy stays hidden.", "ヘッダー・Cookie・マークアップによります。プロキシの背後は見えません。"), evidence...)
}

var sessionCookie = regexp.MustCompile(`(?i)sess|(^|[._-])sid$|auth`)

func (b *builder) authentication() blueprint.Finding {
	t := topic{blueprint.SectionBackend, "authentication", "Authentication", "認証"}
	if names, evidence := b.stack("login"); names != nil {
		return b.inferred(t, "service", say("Visitors sign in through %s.", "ログインには %s を使います。", list(names, 3)), blueprint.Medium,
			say("The pages load that service; no login was tried.", "ページがそのサービスを読み込みます。ログインは試していません。"), evidence...)
	}
	if i := slices.IndexFunc(b.features, func(f *feature) bool { return f.key == "login" && f.form != nil }); i >= 0 {
		claim, evidence := say("Visitors sign in with a password.", "パスワードでログインします。"), b.features[i].facts[:1:1]
		if cookies := where(b.x.ComplianceSurfaces.Cookies, func(c blueprint.Cookie) bool { return sessionCookie.MatchString(c.Name) }); cookies != nil {
			claim, evidence = say("%s The cookie %s likely holds the session.", "%sセッションは Cookie %s で管理されているとみられます。", claim, cookies[0].Name), append(evidence, cookies[0].Refs...)
		}
		return b.inferred(t, "password", claim, blueprint.Medium, say("There is a login form; no login was tried.", "ログインフォームがあります。ログインは試していません。"), evidence...)
	}
	return b.unknown(t, noEvidence, say("No login form or login service is on the captured pages.", "取得したページには、ログインフォームも認証サービスもありません。"))
}
