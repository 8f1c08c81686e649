package infer

import (
	"cmp"

	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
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
