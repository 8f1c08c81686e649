title: ログイン
how: 方式
log-in: ログイン
sends: 送る項目
kept-in: セッションの保存先
renewed-by: セッションの更新
sign-up: アカウント登録
password-reset: パスワード再設定
log-out: ログアウト
roles: ロール
with-session: ログイン後
bearer-scheme: ログインで受け取るトークンです。ヘッダーでの書式は記録していません。
cookie-scheme: セッションを保持する Cookie です。
unnamed-cookie-scheme: セッションは Cookie に保持されます。名前は確認できなかったため、仮のものです。
form-login: ブラウザがログインフォームをここへ送信します。
