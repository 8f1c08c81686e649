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
