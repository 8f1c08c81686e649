build-first: 最初に作るもの
screens-to-build: 作る画面
screen-columns: ルート|タイトル|ページ数|構成|詳細
how-we-know: 事実と推測の区別
kinds-legend: 事実は保存済みのデータで再検証できます。推測は事実から導いたもので、確度が付きます。未観測は確認できなかった事柄です。それぞれの代表例を示します。
title: 概要
lead: このサイトの概要、最初に作るもの、詳細の所在をまとめます。
glance-columns: 項目|内容
site: サイト
contents: サイトの種類
captured: 取得日時
language: 言語
built-with: 使用技術
colours: 配色
fonts: フォント
seen: 取得範囲
page-counts: 取得 %s、未取得 %s、対象外 %s。
records: レコード
cost: サイトへの負荷
requests-and-bytes: "%s、%s。"
overrides: 利用者によるポリシー変更
at-a-glance: 要点
no-technology: 名前を特定できた技術はありません。
file-columns: ファイル|内容
file-report: スクリーンショットと図を含むレポート。
file-blueprint: すべてのレコードと一覧。
file-tokens: デザイントークン（DTCG 2025.10）。
file-tokens-css: 同じトークンの CSS 変数。
file-har: ブラウザの開発者ツールで開ける通信記録。
details: 詳細の所在
how-to-query: "セクション、画面、レコードを 1 つだけ読むには、このフォルダーで次を実行します:"
none-captured: ページを取得できませんでした。
none-rendered: ページを描画できませんでした。
features: "機能:"
headings: "見出し:"
links: "リンク:"
before-sharing: 文書では、URL に含まれるトークンやメールアドレスを伏せています。スクリーンショット、スナップショット、リクエスト台帳、マニフェストは訪問の記録であり、サイトが返した内容を残しています。
file-theme: Tailwind v4 のテーマにしたトークン。
file-design-md: コーディングエージェント向けのデザイン仕様。
logged-in: このフォルダーにはログイン中のユーザーのデータが含まれます。
logged-in-care: パスワード、鍵、Cookie、トークンは伏せてあります。ページに表示された内容は残るため、このフォルダーは本人だけが読め、git の対象にもなりません。exports/ のファイルにページの文章は含まれません。
login-wall: ログインの先に、未取得のページがあります。
login-own-app: "自分のアプリにログインして取得する場合:"
login-or-session: "保存したセッションを使う場合:"
login-record: "ブラウザで記録した HAR ファイルを使う場合:"
recorded: "%s に記録された操作から作成しました。サイトへのリクエストは送信していません。"
says: サイト自身の言葉
main-flows: 主な流れ
what-visitors-do: できること
what-it-holds: 扱うデータ
entity-columns: エンティティ|フィールド|確認した場所|根拠
file-openapi: API とログインの OpenAPI 定義。
