# The categories of the OWASP Top 10 that show from outside.
A01:2021: アクセス制御の不備
A02:2021: 暗号化の失敗
A03:2021: インジェクション
A05:2021: セキュリティの設定ミス
A06:2021: 脆弱で古くなったコンポーネント
