# What each kind of site is, by its value in product.kind.
app: 利用者がデータを扱うアプリケーションです。
shop: 訪問者が商品を選んで購入するショップです。
docs: 読者が調べものをするドキュメントサイトです。
product: 製品を紹介し、利用の開始へ導くサイトです。
event: いつ・どこで・何があるかを伝えるイベントのサイトです。
company: 事業の内容と連絡方法を伝える企業・事業者のサイトです。
blog: 訪問者が記事を読むブログです。
