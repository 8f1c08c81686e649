measured: "次のサイトの %sの計算済みスタイルから計測しました:"
confidence: "（推測、確度: %s）"
first-examples: "それぞれ、画面で最初に現れた例のスタイルです:"
theme-usage: "Tailwind v4 の後に読み込みます: @import \"tailwindcss\"; @import \"./theme.css\";"
