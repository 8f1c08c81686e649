# The kinds of navigation in site-recon's map.
sidebar: サイドバー
tabs: タブ
breadcrumb: ブレッドクラム
header: ヘッダー
navigation: ナビゲーション
footer: フッター
pagination: ページネーション
