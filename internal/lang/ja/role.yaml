# The roles of colours.
background: 背景
text: 本文
surface: 面
muted: 補助テキスト
border: 枠線
link: リンク
primary: プライマリ
success: 成功
warning: 警告
danger: 危険
