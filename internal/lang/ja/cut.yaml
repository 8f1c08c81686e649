# How much of a list is recorded, by the kind of list.
forms: "フォーム %[2]d 件のうち %[1]d 件"
fields: "入力欄 %[2]d 件のうち %[1]d 件"
options: "選択肢 %[2]d 件のうち %[1]d 件"
tables: "表 %[2]d 件のうち %[1]d 件"
columns: "列 %[2]d 件のうち %[1]d 件"
links: "リンク %[2]d 件のうち %[1]d 件"
headings: "見出し %[2]d 件のうち %[1]d 件"
