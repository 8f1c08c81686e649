title: 比較
sections: 目次
of-100: 点（100 点満点）
blueprint: ブループリント
rebuild: 再構築したページ
earlier: 前回
later: 今回
overlaid: 重ね合わせ
picture: "%s：%s のスクリーンショット"
no-picture: この表示ではページを描画できませんでした。
differences: 差異
differences-lead: 影響の大きい順に、原因ごとに 1 行で示します。番号は画像の中の印に対応します。
difference-columns: 番号|プロパティ|期待値|実際の値|箇所数|減点|場所
no-difference: 差異は見つかりませんでした。
more: "ほかに小さな差異が %s 件あります。"
screens: 画面
screens-lead: スコアは文言や画像の違いを許容します。「文字の位置の一致」と「描画の一致」は許容しません。
screen-columns: 表示|スコア|文字の位置の一致|描画の一致|読み込むたびに変わる範囲（対象外）
changes: 変更
changes-lead: 両方の取得で確認でき、内容が異なっていたものです。
change-columns: 種類|名前|変更|変更前|変更後
no-change: 変更は見つかりませんでした。
not-compared: 比較できなかったもの
not-compared-lead: 片方でしか確認できなかったものです。変更の有無はわかりません。
not-compared-columns: 種類|名前|理由
