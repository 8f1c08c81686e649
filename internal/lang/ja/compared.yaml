desktop: デスクトップ
mobile: スマートフォン
dark: ダークテーマ
missing: 欠落
extra: 余分な要素
status: HTTP ステータス
render: 描画
page: ページ
technology: 技術
token: デザイントークン
endpoint: エンドポイント
field: フィールド
security_header: セキュリティヘッダー
screen: 画面
added: 追加
removed: 削除
changed: 変更
no-screenshot: スクリーンショットがありません。
only-earlier: 前回の取得でのみ確認できました。
only-later: 今回の取得でのみ確認できました。
other-method: 2 つのブループリントで計測方法が異なります。
budget-spent: この実行の予算を使い切りました。
robots-disallow: robots.txt が許可していません。
other-screens: 2 回の取得で対象の画面が異なります。
other-files: 片方の取得では、もう片方で取得できたファイルを取得できませんでした。
