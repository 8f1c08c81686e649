offers: "機能: %s。"
features: 機能
none: 取得したページには、機能を示すフォーム・部品・リンクがありません。
why-form: "%sのフォームがあります。送信はしていません。"
fill-in: 「%s」の入力
why-link: リンク「%s」が %s につながります。
why-uncaptured: "%sリンク先は未取得です。"
view-tables: 表でのデータ閲覧
view-charts: グラフの閲覧
switch-between-tabs: タブの切り替え
browse: 「%s」などのページの閲覧
why-layout: 取得した %d ページが %s のレイアウトです。
why-button: 「%s」ボタンがあります。押してはいません。
why-component: 該当する部品が画面にあります。
dark-theme: ダークテーマ
why-dark: ブラウザがダークを優先すると表示が変わります。
choose-a-language: 言語の切り替え
why-languages: "%d 言語の版が宣言されています。"
follow-a-feed: フィードの購読
why-feed: RSS または Atom フィードが宣言されています。
why-route: スクリプトのルーターにパス %s があります。
why-endpoint: ページが %s を呼び出します。
why-named-endpoint: スクリプトに %s の記述があります。呼び出しは観測していません。
create: "%s の作成"
change: "%s の変更"
delete: "%s の削除"
live-updates: リアルタイム更新
list: "%s の一覧"
why-rows: 繰り返される行が %s にリンクしています。
