more-uncaptured: ほか %d 件（未取得）
no-screen: 画面は未観測
more-screens: " ほか %d 画面"
stands-for: "%sの代表"
facts: 事実
inferences: 推測
gaps: 未観測
confidence: "確度: %s"
plus-more: " ほか %d"
browser: ブラウザ
in-page: ページ内で動作
edge-and-hosting: 配信基盤
static-files: 静的ファイル
server-side: サーバー側
not-visible: 外部からは見えません
data: データ
other-hosts: その他のホスト
not-contacted: 接続せず
more: ほか %d 件
not-captured: （未取得）
not-sent: （未送信）
form-not-sent: （フォーム、未送信）
and-more: ほか %d 件
some-fields: "%[2]d 項目中 %[1]d 項目"
no-entity: エンティティは未観測
get-static-files: GET 静的ファイル
