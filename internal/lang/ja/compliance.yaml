privacy-policy: プライバシーポリシー
terms-of-use: 利用規約
commerce-disclosure: 特定商取引法に基づく表記
linked: 「%s」が %s にリンクしています。
not-linked: 取得した画面には、該当ページへのリンクが見つかりませんでした。
tracking-before-consent: 同意前のトラッキング
calls-trackers: 同意のない状態で、ページは %s への通信を試みます。
consent-banner: 同意バナー
banner-says: 「%s」というバナーがあります。同意はせず、非表示にしました。
no-banner: 描画した画面にバナーは現れませんでした。
