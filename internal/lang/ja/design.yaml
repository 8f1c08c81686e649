design-tokens: デザイントークン
theme-colours: 配色（%s）
colour-columns: 名前|色|用途|使用数|根拠
fonts: フォント
font-columns: 名前|指定|ウェイト|根拠
type-scale: 文字サイズ
type-columns: 名前|サイズ|行の高さ|ウェイト|例
scales: 余白・角丸・影
spacing: 余白
radii: 角丸
shadows: 影
scale-columns: 種類|値|根拠
breakpoints-and-motion: ブレークポイントと動き
breakpoints: ブレークポイント
motion: 動き
styles: 部品と操作要素のスタイル
hover-and-focus: ホバーとフォーカス
state-columns: 要素|状態|変化|根拠
variables: サイト独自の CSS 変数
variable-columns: 名前|値|ダークの値
not-seen: デザインの未観測部分
style-columns: 部品|例|スタイル|背景色の種類
type: 文字
device-fonts: 見本はこの端末のフォントで表示します。サイトのフォントファイルは読み込みません。
specimen: あア永 Aa 123
corners: 角丸
how-to-copy: 値を選ぶとコピーします。見本を選ぶとレコードを開きます。
