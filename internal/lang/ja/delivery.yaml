protocol: プロトコル
caching-of-pages: ページのキャッシュ
no-cache-control: 入口ページに Cache-Control はありません。
cdn-and-hosting: CDN とホスティング
through: サイトまたはそのファイルは %s を通じて配信されています。
why-named: ヘッダーまたは URL にその名前があります。
proxy: サーバーの手前にキャッシュまたはプロキシがあります。
why-header: "入口ページにヘッダー %s: %s があります。"
no-edge: CDN やホスティング事業者を示すヘッダー・URL はありません。
compression: 圧縮
compressed-share: ページ・スクリプト・CSS %[2]d 件のうち %[1]d 件が圧縮されています。
caching-of-files: ファイルのキャッシュ
cached-share: 静的ファイル（画像はフォルダー単位）%[2]d 件のうち %[1]d 件が 1 時間以上キャッシュ可能です。
