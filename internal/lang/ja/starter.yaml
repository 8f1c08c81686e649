client: "`src/api/` に、操作ごとの型付き関数があります。`useApi(関数, ...引数)` は `data`・`loading`・`error` を返します。|別のサーバーを呼ぶには、`.env.local` に `VITE_API_URL=http://localhost:8080` と書きます。そのサーバーはこのオリジンを許可している必要があります。"
title: サーバー
first-run: "`npm run dev` は、ページと一緒に API も動かします。初回に `data/app.db` を作り、管理者のパスワードを一度だけ表示します。%s でログインしてください。`/manage` 以下のページで、データの一覧・作成・変更・削除と、フォームから届いたメッセージの確認ができます。"
rules: "`server/routes/` に、データの種類ごとのファイルとそのテストがあります。`npm test` で実行します。|`src/api/shapes/` が正しい入力を定めます。サーバーとフォームの両方がこれを使います。|項目を増やすには、`server/schema.ts` と入力の定義に追加して `npm run db:generate` を実行します。マイグレーションは次の起動時か、`npm run db:migrate` で適用されます。|`npm run owner -- メールアドレス` で、管理者の追加やパスワードの再発行ができます。|リクエストの本文は 1 MB までです。一覧は 50 件を返し、指定すれば 1,000 件まで返します。公開フォームとログインは、それぞれ毎分 30 回までです。ファイルは保存しません。"
seeds: "新しいデータベースには `src/api/seeds/` のデータが入ります。"
mail: "フォームの送信内容をメールでも受け取るには、`.env` に `SMTP_URL` と `NOTIFY_TO` を設定します。設定するまで、新着の通知は届きません。"
private-seeds: "初期データはログイン後の実際のデータなので、`src/api/seeds/` は git の対象外です。ページにもログイン後の文言が含まれます。共有する前に確認してください。"
routes: ルート
anyone: 誰でも
logged-in: ログインした人
owner: 管理者
added: "（元のサイトでは未確認）"
not-built: 未実装
answers-501: "%s は 501 を返します。"
parameter: "%s はパラメーター %s を受け付けません。"
blanks: "%s の応答では、次の項目が常に空です: %s"
postgres: PostgreSQL に移す
postgres-steps: "`npm install pg` と `npm install -D @types/pg` を実行します。|`server/schema.ts` と `server/authSchema.ts` で、`pgTable` と列の型を `drizzle-orm/pg-core` のものにします。連番の id は `serial`、各モードは `boolean`・`jsonb`・`timestamp` です。`server/store.ts` と `server/testing.ts` の型も `PgTable`・`PgColumn` にします。|`server/db.ts` で、`drizzle-orm/node-postgres` の `drizzle` と `migrate` にデータベースの URL を渡し、pragma と初期データの投入を削除します。|`server/auth.ts` を `provider: \"pg\"` にして、`BETTER_AUTH_SECRET` を設定します。|`server/store.ts` で `instr` を `strpos` に、`rowid` を id に変えます。`server/errors.ts` の競合のコードは 23503 と 23505 です。|`drizzle.config.ts` を `dialect: \"postgresql\"` にして `server/migrations/` を削除し、`npm run db:generate` を実行します。"
deploy-steps: "`src/site.ts` の `origin` にサイトのアドレスを設定します。|Node.js のあるサーバーで `npm install` と `npm run build` を実行します。|設定を `.env` に書きます。項目は `.env.example` にあります。`HOST` を指定しない限り、外部からは接続できません。|`npm start` を実行します。`data/` フォルダーは消さずに、バックアップしてください。"
static-host: "サーバーなしで `dist/` を静的ホスティングに置くこともできます。その場合、フォームには `VITE_FORM_URL` が必要で、一覧には初期データが表示されます。"
