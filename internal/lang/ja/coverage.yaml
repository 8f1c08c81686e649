captured: 取得したページ
pages-in-templates: "%s、%s。"
listed-in: "見つかった URL の全一覧:"
template-columns: テンプレート|パス|ページ数
various-paths: パスは不定
pending: "未取得: %s 件"
to-go-on: "続きを取得するには、同じオプションと出力フォルダーで次を実行します:"
excluded: "対象外: %s 件"
not-seen: 確認できなかったこと
gap-columns: 対象|理由|状態
title: 取得範囲
lead: 取得できたもの、できなかったものとその理由、サイトにかけた負荷。
reason-columns: 理由|件数|例
