# What the facts of each method are, by the name of the method.
layout-regions: 領域と配置
css-media: メディアクエリ
style-properties: CSS カスタムプロパティ
style-colors: 使用されている色
table: 表と列
list-cuts: 省略された一覧
phone-page: スマートフォンへの応答
page-links: リンク
page-link: リンク
json-shape: JSON レスポンスの構造
embedded-json: ページ内 JSON の構造
layout-controls: リンク・ボタン・入力欄
form: フォームと入力項目
style-text: 使用されているフォントとサイズ
accessibility: コントラスト・名前・見出し順
layout-components: コンポーネントと配置
http-headers: レスポンスヘッダー
http-cookies: サーバーが設定する Cookie
http-connection: プロトコルと TLS
http-ttfb-ms: 最初のバイトまでの時間 (ms)
lab-vitals: LCP・CLS のラボ値
browser-storage: スクリプトから読める Cookie とストレージ
consent-banner: 同意バナー
page-summary: タイトル・言語・文字数
page-meta: meta・Open Graph タグ
page-wording: 見出し・CTA・主要テキスト
style-scales: 余白・角丸・影・モーション
style-states: ホバー・フォーカス時のスタイル
tech-signal: 技術の手がかり
requests: リクエストと結果
page-tree: ページのツリー
script-names: スクリプトに記述されたエンドポイントとルート
record-rows: レコードにリンクする行
repeated-items: 繰り返しの項目とその見出し
page-actions: 電話・メール・ページ内へのリンク
declared-tables: API が宣言するテーブル
