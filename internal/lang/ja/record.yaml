stored-response: 保存した応答
stored-render: 保存した描画結果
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
more-in-blueprint: ほか %d 件は blueprint.json にあります
