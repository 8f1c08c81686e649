screens: 画面
design: デザイン
build: 実装
screens-lead: 取得した各レイアウトと、その領域・部品。
design-tokens: デザイントークン
design-lead: 表示されている要素の計算済みスタイルから計測しました。
building-your-own: 自分で作るには
build-lead: 作業の順序と、詳細の調べ方。
system: システム
experience: 体験
quality: 品質
essence: 本質
coverage: 取得範囲
blueprint: ブループリント
sections: 目次
records: レコード
records-lead: すべての事実・推測・未観測と、その根拠。
scroll-hint: ↔ 横にスクロールできます。
search: 検索
search-label: 語句またはレコードの ID を検索
found: "{n} 件見つかりました"
copied: コピーしました
copy: コピー
back: 戻る
