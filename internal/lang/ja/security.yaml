transport: 通信の暗号化
certificate: "%s。証明書の発行者は %s、有効期限は %s です。"
plain-http: 入口ページは暗号化されていない HTTP で配信されています。
framing: フレームへの埋め込み
version-disclosure: バージョンの露出
discloses-version: "%s がバージョンを示しています: %s。"
access-control: アクセス制御と入力処理
not-probed: 検査は行っていないため、認可・入力検証・ログ記録は不明です。
not-sent: 入口ページは送信していません。
short-lived: 有効期間が半年未満です。
scripts-unlimited: スクリプトを制限していません。
inline-scripts: インラインスクリプトを許可しています。
cookie-flags: Cookie の属性
missing-flags: "不足している属性: %s。"
flags-set: サーバーの Cookie には Secure が、セッション用には HttpOnly も付いています。
csrf-guarded: フォームはトークンで CSRF から保護されています。
csrf-unguarded: CSRF 対策のトークンがないフォームがあります。
cross-site-request-forgery: CSRF 対策
why-token-share: POST フォーム %[2]d 件のうち %[1]d 件にトークンらしい隠し項目があります。サーバーが別の方法で検証している可能性もあります。
outdated-components: サポート終了の部品
unmaintained: "サポートが終了しています: %s。"
why-ended: 開発元はこのバージョンの保守を終えています。配布元が修正している場合もあります。
