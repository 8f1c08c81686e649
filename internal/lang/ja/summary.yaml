built-with: 使用技術
no-technology: 取得した範囲では、名前を特定できた技術はありません。
look: 見た目
light-and-dark: ダーク対応
not-rendered: "未観測: ブラウザで描画したページがありません。"
coverage: 取得できた範囲
cost: / %s
of-pages: サイトへの負荷
requests: リクエスト
request: リクエスト
in-runs: （%d 回の合計）
bytes-in-time: "%s・%s"
held-back: ・%s 件は送らず
operator-policy: 運用ポリシーを適用しています。
select-badge: バッジを選ぶと根拠を表示します。
facts: "%s 事実"
inferences: "%s 推測"
gaps: "%s 未観測"
rendered-share: 描画 %s、HTML のみ %s
