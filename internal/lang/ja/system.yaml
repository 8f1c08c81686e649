architecture: 全体構成
data-flow: データの流れ
data-model: データモデル
delivery: 配信
host-columns: ホスト|区分|内容|リクエスト|根拠
title: システムの推測
lead: 外側から分かる範囲の全体構成、使用技術、API、データモデル。
not-contacted: （接続せず）
technologies: 使用技術
technology-columns: 名前|バージョン|分類|理由|根拠
not-sent: "未送信: %s"
api: API
endpoint-columns: エンドポイント|結果|形|根拠
sends: 送信
returns: 応答
entity-columns: エンティティ|フィールド|出どころ|根拠
relations: 関連
relation-columns: 参照元|参照先|多重度|フィールド|根拠
