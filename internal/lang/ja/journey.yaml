open-entry: 入口のページを開く
follow: 「%s」へ進む
follow-uncaptured: 「%s」から %s へ進む（未取得）
likely: "想定される導線: %s。"
why-shortest: リンクをたどる最短経路です。実際の利用者の行動は観測していません。
user-journeys: ユーザージャーニー
none: 取得したページには、フォームなどの目的地に至る導線がありません。
press: 「%s」を押す
fill-in: "入力する: %s"
fill-in-and-press: "%s を入力し、「%s」を押す"
open: "%s を開く"
