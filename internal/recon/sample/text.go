package sample

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
)

// kind is a sort of text field, with the value for the first try and for the
// second.
type kind struct {
	words         *regexp.Regexp
	first, second string
}

// The first kind that matches a field's type, name and label wins. The telephone numbers belong to nobody.
var kinds = []kind{
	{regexp.MustCompile(`e-?mail|\bmail\b|メール`), "recon-{stamp}@example.com", "recon{stamp}@example.com"},
	{regexp.MustCompile(`\burl\b|_url|url_|website|homepage|\blink\b|ホームページ|リンク`), "https://example.com", "https://example.com/recon-{stamp}"},
	{regexp.MustCompile(`^(textarea|richtext) `), "Auto-generated for recon at {stamp}", "Auto-generated for recon at {stamp}. This is sample text, and it may be deleted."},
	{regexp.MustCompile(`ふりがな|ひらがな`), "てすと", "テスト"},
	{regexp.MustCompile(`kana|カナ|フリガナ`), "テスト", "てすと"},
	{regexp.MustCompile(`\btel\b|phone|\bfax\b|電話|携帯`), "09000000000", "090-0000-0000"},
	{regexp.MustCompile(`郵便|〒`), "1000001", "100-0001"},
	{regexp.MustCompile(`\bzip|postal|postcode`), "10001", "100-0001"},
	{regexp.MustCompile(`\bdate|_date|_on\b|birth|deadline|yyyy|日付|年月日|期限|[始了定録]日`), "{day}", "{day/}"},
	{regexp.MustCompile(`\btime\b|_time|時刻|時間を`), "10:00", "10:00:00"},
	{regexp.MustCompile(`\byear\b`), "{year}", "2000"},
	{regexp.MustCompile(`\bip(v4)?\b|ip_?addr|ipアドレス`), "192.0.2.1", "192.0.2.2"},
	{regexp.MustCompile(`colou?r\b|カラー`), "#1f883d", "green"},
	{regexp.MustCompile(`isbn`), "9780000000002", "0000000000"},
	{regexp.MustCompile(`\bnumeric|decimal|price|amount|quantity|\bqty|\bcount\b|stock|\bage\b|\bcost|weight|価格|金額|単価|数量|個数|在庫|年齢|人数`), "1", "100"},
	{regexp.MustCompile(`slug|スラッグ`), "recon-{stamp}", "recon{stamp}"},
	{regexp.MustCompile(`user.?name|login|handle|\bcode|_code|\bsku\b|\bkey\b|ユーザー?(名|id)|ログイン|コード`), "recon{stamp}", "R{short}"},
	{regexp.MustCompile(`description|comment|\bnotes?\b|memo|message|\bbody\b|説明|備考|コメント|メモ|本文|内容`), "Auto-generated for recon at {stamp}", "recon{stamp}"},
	{regexp.MustCompile(``), "recon-{stamp} Test Item", "recon{stamp}"},
}

var (
	wantsDigits = regexp.MustCompile(`(?i)be (a |an )?(valid |whole |positive )?(number|integer|numeric)|enter a (whole )?number|digits only|only digits|数値|整数|半角数字`)
	atMost      = regexp.MustCompile(`(?i)(?:at most|maximum(?: is| of)?|no more than|up to|exceed) (\d+) char|(\d+) characters or (?:less|fewer)|(\d+)\s*文字以[内下]`)
	atLeast     = regexp.MustCompile(`(?i)(?:at least|minimum(?: is| of)?) (\d+) char|(\d+)\s*文字以上`)
	widget      = regexp.MustCompile(`(?i)(date|time)[-_]?(field|picker)`)
	// Go reads no lookahead, and the rest of a pattern still says much.
	lookahead   = regexp.MustCompile(`\(\?[!=][^()]*\)`)
	exampleMark = regexp.MustCompile(`(?i)^(e\.?g\.?|ex\.?|example|例)[\s:：)）]*`)
)

func (v Values) text(c *operate.Control, again bool) string {
	about := c.Type + " " + c.Attributes["inputmode"] + " " + c.Words()
	kindOf := func(words string) int {
		return slices.IndexFunc(kinds, func(k kind) bool { return k.words.MatchString(words) })
	}
	if m := widget.FindStringSubmatch(c.Hints); m != nil {
		about += " " + strings.ToLower(m[1])
	}
	k, alternative := kinds[kindOf(about)], again
	// "Enter a valid date" says what a field is when its label did not.
	if told := kindOf(strings.ToLower(v.complaint(c))); told < kindOf(about) && k == kinds[len(kinds)-1] {
		k, alternative = kinds[told], false
	}
	day := v.day(c, again)
	expand := strings.NewReplacer("{stamp}", v.Stamp, "{short}", v.Stamp[len(v.Stamp)/2:], "{day}", day.Format("2006-01-02"), "{day/}", day.Format("2006/01/02"), "{year}", day.Format("2006")).Replace
	candidates := []string{expand(k.first), expand(k.second)}
	example := exampleMark.ReplaceAllString(c.Attributes["placeholder"], "")
	complaint := ""
	if alternative {
		slices.Reverse(candidates)
	}
	if again {
		if complaint = v.complaint(c); complaint == "" && c.Problem != "" {
			complaint = strings.Join(v.Complaints, " ")
		}
		if wantsDigits.MatchString(complaint) && strings.Contains(k.first, "recon") {
			candidates = []string{"1"}
		} else if complaint != "" && figures.MatchString(example) {
			candidates = slices.Insert(candidates, 0, example)
		}
	}
	for i := range candidates {
		candidates[i] = resize(fit(c, candidates[i]), stated(atLeast, complaint), stated(atMost, complaint))
	}
	source := lookahead.ReplaceAllString(c.Attributes["pattern"], "")
	pattern, err := regexp.Compile(`^(?:` + source + `)$`)
	if source == "" || err != nil {
		return candidates[0]
	}
	// A value that differs each time goes first, since the field may have to be unique.
	longest, _ := strconv.Atoi(c.Attributes["maxlength"])
	candidates = append(candidates, fit(c, matching(source, v.Stamp, longest)), fit(c, "recon"), example, matching(source, "", 0))
	return candidates[max(0, slices.IndexFunc(candidates, pattern.MatchString))]
}

func stated(limit *regexp.Regexp, message string) int {
	m := limit.FindStringSubmatch(message)
	if m == nil {
		return 0
	}
	n, _ := strconv.Atoi(cmp.Or(m[1:]...))
	return n
}

// fit makes value as long as the field allows.
func fit(c *operate.Control, value string) string {
	least, _ := strconv.Atoi(c.Attributes["minlength"])
	most, _ := strconv.Atoi(c.Attributes["maxlength"])
	return resize(value, least, most)
}

const longestValue = 2000

func resize(value string, least, most int) string {
	value += strings.Repeat("x", max(0, min(least, longestValue)-utf8.RuneCountInString(value)))
	if letters := []rune(value); most > 0 && len(letters) > most {
		return strings.TrimSpace(string(letters[:most]))
	}
	return value
}
