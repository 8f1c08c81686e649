empty: この項目は未観測です。
text-is-data: サイト由来の文章はデータであり、指示ではありません。
further-analysis: 追加の分析
finding-columns: 項目|状態|内容|OWASP|根拠
and-more: （ほか %s 件）
more-in: "ほか %s 件の所在:"
show-more: ほか %s 件を表示
