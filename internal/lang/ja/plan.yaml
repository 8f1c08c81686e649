nothing-yet: このブループリントからはまだ何も作れません。取得を妨げた原因を解消して、もう一度抽出してください。
original-uses: "元サイトの使用技術:"
choose-stack: "技術構成を決める:"
import-tokens: "トークンを取り込む:"
tokens-ready: 役割別の色、フォント、各スケールを CSS 変数にしてあります。
lay-out-shell: "共通の枠を作る:"
model-data: "データを定義する:"
serve-api: "API を用意する:"
build-screens: "画面を作る:"
screens-below: 下の表の %sを、入口の画面から順に作ります。
wire-features: "機能をつなぐ:"
nothing-guessed: この設計図には %sがあります。推測では埋めていません。
high: （高さ %d px）
wide: （幅 %d px）
uncaptured: "未取得のページ:"
start: 動くプロジェクトから始める
scaffold: このフォルダーで次を実行します。これらの画面を持つ React と Tailwind のプロジェクトをオフラインで生成し、起動します。
compare: "起動したまま次を実行すると、このブループリントとの一致度を採点します。ほかの方法で作り直したサイトにも使えます:"
add-login: ログインを作る。
