not-seen-since: "%sは未観測です。%s。"
screen: 画面
on-screen: "%s: %s。"
pending-pages: 未取得のページ
excluded-pages: 対象外のページ
failed-fetches: 取得できなかった URL
not-captured: "%sは未取得です。%s。"
unanswered-requests: 未応答のリクエスト
unanswered: ページが要求した %sは未取得です。%s。
script-requests: スクリプトからのリクエスト
computed-styles: 色・フォント・各スケール
url: "%s "
cut-lists: 省略された一覧
lists-are-cut: "%s: 長い一覧は途中までです。記録したのは、%sです。"
list-in: "%[2]s の%[1]s"
more-lists: "ほか %d 個の一覧の先頭部分"
kept-older: "再取得できなかったため、%s UTC の取得結果を残しています（%s）"
analysis-failed: "ツールの不具合により、一部の事実を記録できませんでした（%s）"
incomplete-pages: 古いページ、または不完全なページ
incomplete-section: 不完全な節
