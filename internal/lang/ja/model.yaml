data-model: データモデル
none: 取得したページには、一覧・ページの集まり・API の応答・フォームなど、レコードを持つものがありません。
why-json-with-id: サイトの JSON に、ID を持つオブジェクトとして現れます。
why-json: サイトの JSON に現れますが、ID はありません。
entity: エンティティ %s（%s）があります。
relation: "%s は %[3]s で %[2]s を参照します。"
why-field-name: フィールド名がそのエンティティを指しています。
why-nested: 一方が他方を含んでいます。
