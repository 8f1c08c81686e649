captured: 取得したページ
pages-in-templates: "%s、%s。"
listed-in: "見つかった URL の全一覧:"
template-columns: テンプレート|パス|ページ数
various-paths: パスは不定
pending: "未取得: %s 件"
to-go-on: "続きを取得するには、このフォルダーで次を実行します:"
excluded: "対象外: %s 件"
not-seen: 確認できなかったこと
gap-columns: 対象|理由|状態
title: 取得範囲
lead: 取得できたもの、できなかったものとその理由、サイトにかけた負荷。
reason-columns: 理由|件数|例
each-page: ページごとの状態
rendered-counts: ブラウザで描画したページは %s 件、HTML だけを読んだページは %s 件です。
page-columns: ページ|タイトル|状態|根拠
not-rendered: 描画なし
rendered: 描画済み
same-as: "同じページのため 1 件と数えます:"
under-template: "・同じテンプレートの代表:"
name-policy: POLICY_FILE は運用ポリシーのパスに置き換えてください。
