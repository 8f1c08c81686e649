# The labels that the recon format fixes in Japanese, whatever the reader's language.
required: 認証要否
method: 認証方式
login_url: ログイン URL
after_login: ログイン後遷移先
present: あり
absent: なし
authentication_columns: 項目|値
navigation_columns: 構造要素|説明
undiscovered: 未発見ルート
