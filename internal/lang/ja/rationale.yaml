intent: デザインの狙い
intent-needs-judgement: デザインの狙いには判断が必要で、まだ分析が加えられていません。
top-bar-and-sidebar: ナビゲーションは高さ %d px の上部バーと幅 %d px のサイドバーに分かれています。
sidebar: ナビゲーションは幅 %d px のサイドバーにあります。
top-bar: ページの上部に高さ %d px のバーがあります。
sticky-bar: "%sバーはスクロールしても表示されたままです。"
sidebar-put-away: "%sスマートフォンではサイドバーは隠れます。"
navigation: ナビゲーション
why-regions: 入口ページの領域の配置によります。
small-screens: 小さい画面への対応
desktop-only: スマートフォンにはデスクトップ用のレイアウトが縮小表示されます。
why-no-viewport: 端末の幅を指定する viewport タグがありません。
separate-page: サーバーはスマートフォンに専用のページを返します。
why-phone-answer: スマートフォンとして要求すると、デスクトップとは別のページが返されました。
fluid: 1 つのレイアウトですべての幅に対応します。
why-no-breakpoint: viewport は端末の幅に従い、取得した CSS にブレークポイントはありません。
responsive: レイアウトはレスポンシブで、%s で最も大きく変わります。
why-breakpoint: viewport は端末の幅に従い、この幅のメディアクエリが最多（%d 件）です。
spacing: 余白
spacing-grid: 余白は %v px 単位です。
why-multiples: 余白の使用箇所の %d%% がその倍数です。
type-hierarchy: 文字の階層
heading-ratio: 最大の見出しは本文の %.1f 倍です（見出し %s %s、太さ %d／本文 %s %s）。
why-common-sizes: それぞれ最も多く使われているサイズです。
