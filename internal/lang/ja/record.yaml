stored-render: 描画の記録
close: 閉じる
source: 取得元
stored-as: 保存先
method: 方法
captured: 取得日時
status: 状態
tried: 試した方法
budget: 取得量の残り
added-by: 追加元
facts-behind-it: 根拠となる事実
stored-headers: ステータスとヘッダー
stored-bytes: 保存したデータ
line: "%d 行目:"
value: 値
cut: "値には続きがあります。全体を読むには次を実行します:"
left: ほか %s 件のレコードは blueprint.json にだけあります。
masked: "[token] や [email] などの角かっこの語は、ここでは伏せています。元の内容は保存したファイルにあります。"
