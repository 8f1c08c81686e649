pages: "%s ページ"
