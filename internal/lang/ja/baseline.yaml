accessibility: アクセシビリティ
security: セキュリティ
title: 非機能とコンプライアンス
lead: 性能、アクセシビリティ、セキュリティ、プライバシー。作り直す際の基準になります。
performance: 性能
weight-columns: 画面|TTFB|リクエスト|転送量|内訳|根拠
core-web-vitals: Core Web Vitals
lab-values: 保存済みのファイルを通信の遅延なしで再生して測ったラボ値です。
vitals-columns: 画面|表示|LCP|最大の要素|CLS|根拠
legal: プライバシーと法的表示
third-parties: 第三者サービス
third-party-columns: ホスト|サービス|目的|根拠
cookies: Cookie
cookie-columns: 名前|設定元|属性|根拠
persistent: 永続
