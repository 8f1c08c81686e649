both: "%s、%s"
why-shown: "手がかり: %s。"
why-implied: 直接の手がかりはありませんが、%s の前提となる技術です。
why-hinted: "間接的な手がかりのみ: %s。"
uses: "%s を使用しています。"
technologies: 使用技術
none: 既知の技術に一致する手がかりはありませんでした。
by-global: グローバル変数 %s
by-generator: generator タグ
by-header: ヘッダー %s
by-banner: ライセンス表記
by-script: スクリプトのコード
by-stylesheet: CSS の記述
by-request: "%s へのリクエスト"
by-address: "%s の URL"
by-markup: マークアップの %s
by-storage-key: ストレージのキー %s
by-note: ページ内の記載
by-cookie: Cookie %s
