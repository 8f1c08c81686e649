offers: "機能: %s。"
features: 機能
none: 取得したページには、機能を示すフォーム・部品・リンクがありません。
why-form: "%sのフォームがあります。送信はしていません。"
why-link: リンク「%s」が %s につながります。
why-uncaptured: "%sリンク先は未取得です。"
why-button: 「%s」ボタンがあります。押してはいません。
why-dark: ブラウザがダークを優先すると表示が変わります。
why-languages: "%d 言語の版が宣言されています。"
why-feed: RSS または Atom フィードが宣言されています。
why-route: スクリプトのルーターにパス %s があります。
why-endpoint: ページが %s を呼び出します。
why-named-endpoint: スクリプトに %s の記述があります。呼び出しは観測していません。
create: "%s の作成"
change: "%s の変更"
delete: "%s の削除"
list: "%s の一覧"
why-phone: 電話をかけるリンクがあります。
why-mail: メールを送るリンクがあります。フォームは確認していません。
why-section: 入口のページに「%s」の節があります。
why-chart: 画面に大きな描画があり、%s を読み込んでいます。
why-list: "%s に一覧があります。"
why-pages: 各ページは %s にあります。
why-page: "%s のページがあります。"
