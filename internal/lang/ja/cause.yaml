# Why the gate, the crawl or the browser did not get something, by the reason that it gives.
single-mode: 指定されたページだけを取得しました。ほかのページは --crawl-mode full_site で取得できます
not-reached: 到達する前に実行が終わりました。--resume で続行できます
changes-state: アクセスするとサイトの状態が変わります
capped-variant: 同じページの変種は十分に列挙済みです
http-error: サーバーがエラーを返しました
url-limit: URL 数の上限に達しました
sitemap-unreadable: サイトマップを読み取れませんでした
needs-login: ログインが必要です
not-a-page: 応答が Web ページではありません
robots-disallow: robots.txt で禁止されています
robots-unknown: robots.txt を取得できませんでした
terms-of-service: 運用ポリシーで禁止されています
other-origin: ほかのオリジンには接続していません
tracker: トラッカーは記録のみで、接続しません
private-address: プライベートアドレスです
method-not-allowed: GET と HEAD 以外は送信しません
not-needed: 先読み・音声・動画は表示に不要なため取得しません
open-stream: ストリームには接続しません
repeated-request: ページが同じリクエストを繰り返しました
budget-spent: 今回の取得上限に達しました。--resume で続行できます
rate-limited: サーバーから待機を求められました
origin-failing: サーバーのエラーが続きました
redirect-loop: リダイレクトが終わりません
too-large: 応答がサイズの上限を超えています
interrupted: 実行が中断されました
timeout: 時間内に応答がありませんでした
certificate-error: 証明書が無効です
network-error: 接続に失敗しました
not-stored: スナップショットにありません
browser-unavailable: ブラウザを使用していません
render-failed: ブラウザでの描画に失敗しました
page-timeout: ページの処理が時間内に終わりませんでした
dom-too-large: ページの要素数が上限を超えています
screenshot-cut: スクリーンショットがページの途中で切れています
screenshot-not-requested: スクリーンショットは要求されていません
inner-scroll: 内側でスクロールする領域の一部が写っていません
picture-incomplete: ページの内容の一部がスクリーンショットに写っていません
theme-not-shown: ダークテーマに切り替えられませんでした
still-busy: 読み込みが終わる前に取得しました
accessibility-tree-skipped: アクセシビリティツリーを取得していません
unknown-encoding: 応答の圧縮形式を読み取れません
server-error: サーバーが応答に失敗しました
request-limit: ページのリクエスト数が上限を超えました
list-cut: 一覧が長いため、一部だけを記録しています
url-too-long: URL の長さが上限を超えています
tree-unread: ページのツリーを読み取れなかった
stylesheet-unread: 一部のスタイルシートの規則がツリーに含まれていない
state-not-opened: リクエストを送らずに、または操作回数の上限内で、メニューやダイアログを開けなかった
text-not-in-tree: 表示されている文章の一部にツリーのノードがない（missing に列挙）
session-lost: セッションが切れました。--resume で再ログインして続行できます
safe-mode: データを変更するおそれがあるため送信していません。ログイン中の取得は読み取りのみです
not-recorded: 記録に含まれていません
not-visited-in-recording: 記録された操作では開かれていません
kept-older: 再取得できなかったため、以前の取得結果を残している
analysis-failed: ツールの不具合により、一部の事実を記録できなかった
