# The names of the values of enums.

# Records
fact: 事実
inference: 推測
observation_gap: 未観測
high: 高
medium: 中
low: 低
not_observed: 未観測
blocked: 取得不可
present: あり
weak: 不十分
missing: なし

# Views, regions and components
desktop: デスクトップ
mobile: モバイル
dark: ダーク
light: ライト
header: ヘッダー
navigation: ナビゲーション
main: メイン
sidebar: サイドバー
footer: フッター
search: 検索
section: セクション
table: 表
rows: 繰り返しの行
form: フォーム
dialog: ダイアログ
menu: メニュー
tabs: タブ
card: カード
list: リスト
chart: グラフ
link: リンク
button: ボタン
textbox: 入力欄
searchbox: 検索欄
combobox: 選択欄
checkbox: チェックボックス
radio: ラジオボタン
hover: ホバー
focus: フォーカス

# Uses of a colour
text: 文字
background: 背景
border: 枠線
fill: 塗り
gradient: グラデーション
state: 状態

# Kinds of request
robots: robots.txt
sitemap: サイトマップ
document: 文書
frame: フレーム
stylesheet: CSS
script: スクリプト
data: データ
font: フォント
image: 画像
other: その他
media: 音声・動画
prefetch: 先読み
stream: ストリーム
beacon: ビーコン
agent: エージェント

# Hosts
site: 対象サイト
first: 同一ドメイン
third: 第三者

# Categories of technologies, and purposes of third parties
framework: フレームワーク
meta-framework: メタフレームワーク
library: ライブラリ
ui-kit: UI キット
css-framework: CSS フレームワーク
charts: グラフ
maps: 地図
bundler: バンドラー
cms: CMS
site-generator: サイト生成
generator: 作成ツール
site-builder: サイト作成サービス
shop: EC
plugin: プラグイン
backend: バックエンド
language: 言語
server: サーバー
hosting: ホスティング
cdn: CDN
api: API
analytics: アクセス解析
tag-manager: タグ管理
advertising: 広告
affiliate: アフィリエイト
marketing: マーケティング
monitoring: 監視
payment: 決済
login: ログイン
captcha: CAPTCHA
consent: 同意管理
support: サポート
forms: フォーム
fonts: フォント
video: 動画
social: SNS
platform: プラットフォーム

# How a site is made: a finding's key and value
rendering_mode:static: 静的ページ
rendering_mode:server_rendered: サーバー描画
rendering_mode:client_rendered: クライアント描画
rendering_mode:hydrated: ハイドレーション
rendering_mode:hybrid: HTML とスクリプト
api_style:rest: REST API
api_style:graphql: GraphQL
api_style:rpc: RPC API

# Relations
one-to-one: 1 対 1
one-to-many: 1 対多
many-to-one: 多対 1
many-to-many: 多対多

# Why a URL was not fetched
single-mode: 1 ページのみの指定
not-reached: 未到達
needs-login: ログインが必要
changes-state: 状態を変更する URL
not-a-page: ページ以外
capped-variant: 類似 URL の上限超過
redirect: リダイレクト
http-error: HTTP エラー
url-limit: URL 数の上限超過
sitemap-unreadable: サイトマップを読めない
robots-disallow: robots.txt で禁止
robots-unknown: robots.txt を読めない
terms-of-service: 利用規約による
evidence-expired: 許可の期限切れ
other-origin: 別オリジン
tracker: トラッカー
private-address: プライベートアドレス
method-not-allowed: GET・HEAD 以外
not-needed: 表示に不要
open-stream: 常時接続
repeated-request: 同じリクエストの繰り返し
budget-spent: 取得量の上限に到達
rate-limited: レート制限
origin-failing: オリジンのエラーが連続
redirect-loop: リダイレクトのループ
too-large: サイズ超過
interrupted: 中断
timeout: タイムアウト
certificate-error: 証明書エラー
network-error: ネットワークエラー
not-stored: 未保存
browser-unavailable: ブラウザなし
tab: タブ
accordion: アコーディオン
toggle: 切り替え

# How a gap was tried, and what was left of the budget
http-get: HTTP での取得
browser-render: ブラウザでの描画
analysis: 保存したデータの分析
available: あり
spent: なし
unlimited: 上限なし
schema: API の宣言
pages: ページ
