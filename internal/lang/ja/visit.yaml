own-site: 自サイトとの申告により、既定の待機と robots.txt は適用していません。
paced: 1 件ずつ、%s以上の間隔で取得しました。
cost: サイトにかけた負荷
no-ledger: リクエスト台帳がないため不明です。
host-columns: ホスト|リクエスト|ページ|受信量|最短の間隔
held-back: 送らなかったリクエスト
held-back-columns: 理由|件数|例
load-policy: 負荷ポリシー
no-limit: 上限なし
nothing: なし
policy-columns: 項目|設定
mode-and-assets: モードとアセット
pause-between-requests: リクエストの間隔
pause-between-pages: ページの間隔
page-limit: 1 回のページ数
request-limit: 1 回のリクエスト数
byte-limit: 1 回の受信量
overrides: 利用者による変更
