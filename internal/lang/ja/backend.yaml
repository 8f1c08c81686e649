database-and-jobs: データベースとバッチ
storage-unseen: データベース、キュー、バッチ処理は外部からは見えません。
rendering: レンダリング方式
why-text-lengths: 入口ページの HTML の本文は %d 文字、描画後は %d 文字です。
why-text-served: 入口ページの HTML の本文は %d 文字です。描画はしていません。
unreadable: 入口ページの HTML を解析できませんでした。
client-rendered: ほぼ空の HTML から、ブラウザ上のスクリプトが画面を組み立てます。
generated: ページは %s で事前に生成された静的ファイルです。
hydrated: ページは %s が生成した HTML で届き、その後スクリプトが引き継ぎます。
hybrid: ページは HTML で届き、一部をスクリプトが API から埋めます。
why-last-modified: "%sLast-Modified があり、Cookie は設定されません。"
static: ページは静的な HTML ファイルとして配信されています。
server-rendered: ページはサーバーから完成した HTML で届きます。
stream: ストリーム
json-files: JSON ファイル
rpc: 手続き呼び出し (RPC)
rest: REST 形式の JSON API
api-style: API の形式
api-style-is: ページは %s でデータを取得します。
why-calls: "呼び出し先: %s。"
form-posts: 入力は HTML フォームの POST でサーバーに送られます。
why-post-form: "%s に POST のフォームがあり、データ取得の通信は観測されていません。"
no-api: 読み込み中に API を呼ぶページはありませんでした。クリック後の通信は観測していません。
server-side: サーバー側の技術
no-server-named: 応答にはサーバーのソフトウェアを示すものがありません。
server-runs: サーバー側では %s が動いています。
why-server-named: ヘッダー・Cookie・マークアップによります。プロキシの背後は見えません。
authentication: 認証
login-service: ログインには %s を使います。
why-login-service: ページがそのサービスを読み込みます。ログインは試していません。
password-login: パスワードでログインします。
session-cookie: "%sセッションは Cookie %s で管理されているとみられます。"
why-login-form: ログインフォームがあります。ログインは試していません。
no-login: 取得したページには、ログインフォームも認証サービスもありません。
session-token: "%sスクリプトがトークンを保持し、呼び出しのたびに送ります。"
why-logged-in: フォームから実際にログインしました。
some-login: ログインがありますが、方法は確認していません。
why-login-unseen: リンク・エンドポイント・セッションのいずれかがログインを示しています。フォームは未取得です。
