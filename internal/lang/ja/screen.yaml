screens: 画面
annotated-screenshot: 注釈付きスクリーンショット
title: フロントエンドの事実
lead: 画面ごとのレイアウト、フォーム、文言と、デザイントークン。
stands-for: 同じレイアウトの %sの代表
layout: レイアウト
part-columns: "部品|親|名前|項目数|デスクトップ: 寸法 (x, y)|モバイル"
as-on-entry: "入口の画面と共通:"
styles-in: "スタイル、セレクター、%s:"
hidden: 非表示
form-prefix: "フォーム: "
no-form-action: 送信先はマークアップにありません。
field-columns: ラベル|name 属性|型|制約
required: 必須
word-columns: 種類|サイトの文言
description: 説明
headings: 見出し
navigation: ナビゲーション
calls-to-action: CTA
key-text: 主な文章
json-ld: JSON-LD
words: 文言
quoted: サイトの文言をそのまま引用しています。
dark-theme: ダーク
full-size: 原寸で開く
details: レイアウト・フォーム・文言
none: 取得できた画面はありません。
some-shown: "%[2]d 画面のうち %[1]d 画面を示しています。すべての画面は screens/ フォルダーにあります。"
whole-page: "すべての文章とスタイルを含むページ全体:"
no-tree: この画面にはページツリーがありません。--refresh を付けて再抽出すると追加されます。
state-columns: 開くもの|操作部品|表示内容
not-loaded: "スクリーンショットの撮影時に読み込んでいないもの:"
fonts-may-be-missing: 文字はサイト本来のフォントではなく、代替フォントで写っている可能性があります。
no-name: なし。
states: 状態
components: 部品
components-and-states: 部品と状態
not-pictured: スクリーンショットには写っていません
