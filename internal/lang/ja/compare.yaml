title: 比較
sections: 目次
of-100: 点（100 点満点）
rebuild: 再構築したページ
earlier: 前回
later: 今回
overlaid: 重ね合わせ
picture: "%s：%s のスクリーンショット"
no-picture: この表示ではページを描画できませんでした。
differences: 差異
no-difference: 差異は見つかりませんでした。
screens: 画面
changes: 変更
changes-lead: 両方の取得で確認でき、内容が異なっていたものです。
change-columns: 種類|名前|変更|変更前|変更後
no-change: 変更は見つかりませんでした。
not-compared: 比較できなかったもの
not-compared-columns: 種類|名前|理由
blueprint: 元のページ
score-lead: スコアは、最も低い項目の点から、ほかの項目の減点の 4 分の 1 を引いたものです。減点はすべて下の差異に対応します。
not-counted: --same-words を指定したときだけスコアに入ります。
differences-lead: すべてのページを通して、先に直すべきものから並べています。1 行が 1 つの原因です。
difference-columns: 番号|直すこと|期待値|実際の値|箇所数|減点|場所
selector: セレクター
set-property: "%[1]s の %[2]s を %[3]s にしてください。現在は %[4]s です。"
summed: "同じ種類の小さな差異が %d 件あります。最大のもの：%s"
screens-lead: 減点の大きい画面から順に、その画面の差異を示します。画像の印と表の行は互いにリンクしています。
lost: "減点 %v"
show: 表示
view-measures: "文字の位置の一致 %v%% · ピクセルの一致 %v%% · 対象外 %v%%"
measures: 見た目|文字の位置の一致|ピクセルの一致|対象外
measures-mean: 位置、大きさ、色、書体がどれだけ似ているかです。同じ大きさであれば、文言や画像が違ってもほとんど減点しません。|元のページの文字のうち、同じ位置に同じ文言、大きさ、色で表示されているものの割合です。|無地の背景を除いて、色が一致している範囲の割合です。|カルーセルや時計のように、元のページでも読み込むたびに変わる範囲の割合です。減点しません。
not-compared-lead: 片方でしか確認できなかったものです。正しいかどうかはわかりません。
