loading: 読み込み中…
empty: まだありません。
failed: 読み込めませんでした。
retry: 再試行
guide: "`src/api/client.ts` に、エンドポイントごとの関数があります。`useApi(関数, ...引数)` は `data`、`loading`、`error` を返します。|モックが `src/api/mock/data/` のリストから応答します。これを編集するとページが変わります。|実際のサーバーを呼ぶには、`.env.local` に `VITE_API_URL=http://localhost:8080` と書きます。サーバー側でこのオリジンを許可してください。`VITE_API_URL=/` なら同じオリジンを呼びます。|`src/content/feeds/` の各ファイルが、リストに表示するフィールドを決めます。`blanks` には、日付の表記など、フィールドから得られない内容が入っています。"
