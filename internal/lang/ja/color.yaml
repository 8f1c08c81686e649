colour-roles: 色の役割
missing-roles: "取得した画面には、次の役割の色が見つかりませんでした: %s。"
why-background: ページの大部分の背景に使われています。
why-surface: "%sの背景に使われています。"
why-border: "%sの枠線に使われています。"
why-link: "%sに使われています。"
why-primary: 使用箇所はボタン %d、バー %d、リンク %d、見出し %d です。
why-text: 本文の %sに使われています。
why-declared-only: サイトは %s と名付けていますが、取得した画面には現れません。
why-browser-default: "%sサイトの指定ではなくブラウザの既定色です。"
why-navigation-only: "%sいずれもナビゲーション内です。"
why-close-rival: "%sほかに僅差の候補があります。"
why-declared: "%sサイトは %s と名付けています。"
why-missing-stylesheet: "%s読み込めなかった CSS があります。"
role-is: "%sの色は %s です。"
in-dark-theme: "ダークテーマ: %s"
why-status: 色相と名前がこの役割に合い、%sに使われています。
why-badges: 色相がこの役割に合い、%sで状態を示しています。
why-plain-link: サイトの CSS が、クラスのないリンクにこの色を指定しています。
