data-model: データモデル
none: 取得したページには、保存データを示す JSON・フォーム・データ表・JSON-LD がありません。
why-table: 表の列から推測しました。実際の保存形式は異なる可能性があります。
why-json-with-id: サイトの JSON に、ID を持つオブジェクトとして現れます。
why-json: サイトの JSON に現れますが、ID はありません。
why-json-ld: JSON-LD に記述されています。フィールド名は schema.org のものです。
why-form: フォームの入力項目から推測しました。保存されるかどうかは分かりません。
entity: エンティティ %s（%s）があります。
relation: "%s は %[3]s で %[2]s を参照します。"
why-field-name: フィールド名がそのエンティティを指しています。
why-nested: 一方が他方の中に入れ子になっています。
why-rows: 繰り返される行が、同じ URL パターンのページにリンクしています。フィールド名は列名、または推測によるものです。
