entry-weight: 入口ページの重さ
entry-weighs: "%s、%s。最も大きい種類は%[4]sで、%[3]d%% を占めます。"
field-data: フィールドデータ
no-field-data: 実際の利用者の Core Web Vitals は計測していません。
inp: INP
no-inp: INP の計測には実際の操作が必要で、操作は行っていません。
lab-vitals: LCP・CLS のラボ値
no-lab-vitals: ブラウザから LCP・CLS は報告されませんでした。
text-contrast: 文字のコントラスト
low-contrast-share: 無地の背景上のテキスト %[2]d 件のうち %[1]d 件が WCAG AA を満たしません。
names-of-controls: 操作要素の名前
unnamed-share: リンク・ボタン・入力欄 %[2]d 件のうち %[1]d 件に名前がありません。
alternative-text: 代替テキスト
no-alt-share: 画像 %[2]d 件のうち %[1]d 件に alt 属性がありません。
heading-order: 見出しの順序
skipping-share: 見出し %[2]d 件のうち %[1]d 件がレベルを飛ばしています。
declared-language: 言語の宣言
no-lang: 入口ページに lang 属性がありません。
