screen-flow: 画面遷移
flow-legend: 各画面への最短経路と、本文中のリンクを示します。全ページ共通のナビゲーションは 1 度だけ描きます。破線の枠はリンク先のうち未取得のものです。
features: 機能
feature-columns: 機能|画面|操作|根拠
user-journeys: ユーザージャーニー
journey-columns: 目的|手順|根拠
design-decisions: 設計の意図
title: UI・UX の設計意図
lead: 画面のつながり、利用者ができること、デザインの背景にある判断。
essence-columns: 項目|内容|根拠
essence: サイトの本質
essence-lead: 誰のためのサイトで、何を約束しているか。引用はサイト自身の言葉です。判断を要する項目は、分析が加わるまで未観測とします。
not-rendered: （描画なし）
