japanese: The site is in Japanese.
why-kana: The page declares no language, and %d of its %d characters are kana.
