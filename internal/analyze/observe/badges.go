package observe

import (
	"regexp"

	"golang.org/x/net/html"
)

// statusWords say how something stands. The badge's hue tells whether that is good or bad.
var statusWords = regexp.MustCompile(`(?i)\b(ok|active|online|healthy|paid|passed|passing|done|complete|success|approved|delivered|shipped|available|in stock|running|operational|` +
	`pending|waiting|warning|degraded|due|review|progress|paused|low stock|` +
	`fail|error|offline|down|overdue|rejected|cancel|blocked|critical|expired|sold out|out of stock)|` +
	`完了|成功|正常|有効|承認|稼働|在庫|済|保留|警告|注意|待ち|処理中|対応中|失敗|エラー|停止|却下|期限切れ|未払|キャンセル|売り切れ`)

// countBadge notes the colours of a label in a small box of its own, or of a dot before one.
func (c *colorCounter) countBadge(n *html.Node, in setting) {
	b, fill := c.box(n), c.color(n, "background-color")
	if in.button || in.code || b.Height > 36 || b.Width > 200 || (fill == "" && c.borderColor(n, borderSides[0]) == "") {
		return
	}
	colours, labelled := []string{fill, c.color(n, "color")}, n
	if dot := n.FirstChild == nil && b.Width == b.Height && b.Width <= 14; dot {
		colours, labelled = colours[:1], n.Parent
	}
	const longest = 24
	label := c.text(labelled, longest+2)
	if length := len([]rune(label)); length == 0 || length > longest {
		return
	}
	for _, hex := range colours {
		// The palette holds only colours that are counted in some other way.
		if use := c.uses[hex]; use != nil {
			use.Badges++
			if statusWords.MatchString(label) {
				use.Statuses++
			}
		}
	}
}
