kind: サイトの種類
unknown: 取得したページからは、サイトの種類が分かりません。
why-manual-maker: ドキュメント生成ツールの %s で作られています。
why-inside: 画面はログイン後に取得したものです。
why-wall: 入口のページは、ほぼログインフォームだけです。
why-draws-records: スクリプトが API のレコードからページを描画します。
why-lists-records: ログインがあり、番号つきのレコードを一覧にしています。
why-dashboard: 入口のページはグラフのダッシュボードです。
why-features: "次の機能があります: %s。"
app-of: 利用者が %s を扱うアプリケーションです。
