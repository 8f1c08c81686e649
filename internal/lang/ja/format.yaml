comma: 、
milliseconds: "%d ミリ秒"
seconds: "%.3g 秒"
minutes: "%.0f 分"
quoted: 「%s」
and-more: "%s ほか %d 件"
dot: ・
colon: ：
