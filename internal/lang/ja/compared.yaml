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
looks: 見た目
controls: 操作
pages: ページ
links: リンク
words: 文言
looks-asks: 各画面は、どの幅でも同じに見えますか。
controls-asks: メニュー、ダイアログ、タブは同じ内容を届く位置に表示しますか。フォームの項目はそろっていますか。
pages-asks: 取得した各ページは、同じアドレスにそのページとしてありますか。
links-asks: リンクと画像は応答しますか。スクリプトはエラーなく動きますか。
words-asks: 本文と head の内容は同じですか。
hidden: 非表示
pixels: 描画の違い
mean-color: 画像の平均色
border-sides: 枠線のある辺
layout: レイアウトの崩れ
redirect: リダイレクト
login: ログインページ
another-page: 別のページ
content: 別の内容
no-control: 操作部品の欠落
dead: 操作しても反応しない
out-of-reach: 届かない位置
shows-other: 別の内容を表示
misplaced: 開く位置の違い
no-field: 入力項目の欠落
constraint: 制約または初期値
link: リンク
file: 画像またはファイル
anchor: ページ内リンク
script-error: スクリプトのエラー
text: テキスト
head: ページの head
control: 操作部品
not-replayed: 元のページをスナップショットから再現できませんでした。
nothing-shown: 元のページでも、押しても何も表示されません。
original-unseen: 再構築したサイトではリンク切れです。元のサイトにも同じアドレスがありますが、ブループリントでは取得していません。
navigation-unseen: 再構築したサイトのナビゲーションでリンク切れです。元のサイトにも同じアドレスがありますが、ブループリントでは取得していません。
neither-seen: 元のサイトでも再構築したサイトでも取得していません。
on-scroll: スクロール時の変化の違い
