// Package safemode says what a run must leave alone, and why. It judges three
// times over: by what a control says, by what a form would change, and by the
// request that comes of it. Each function returns the reason, or "".
package safemode

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
)

const (
	destroys = `delete|destroy|reset|remove|erase|purge|wipe|discard|trash|truncate|revoke|deactivate|disable|suspend|terminate|unsubscribe|uninstall|ban|` +
		lexicon.LogOut + `|end session|exit|quit|switch (user|account)|shut ?down|restart|reboot|regenerate|impersonate|clear (all|data|history|cache|completed|logs?)|empty (the )?\w+|` +
		`(close|cancel) (my |this |the |your )?(account|order|subscription|plan|booking|reservation|membership)`
	destroysJa = `削除|消去|破棄|廃棄|抹消|除去|消す|初期化|リセット|退会|解約|解除|無効[化に]|停止|取り?消|ゴミ箱|ごみ箱|` + lexicon.LogOutJa + `|退出|^終了$|再起動|再発行|(注文|予約)を?キャンセル|🗑`
	costs      = `pay|purchase|invite|export|buy|check ?out|refund|charge|transfer|withdraw|donate|upgrade|deploy|place (an |the |your )?order|order now`
	costsJa    = `支払|購入|決済|招待|エクスポート|返金|送金|振込|課金|注文を?(する|確定)|(CSV|csv)(出力|ダウンロード)`
)

var (
	risky = regexp.MustCompile(`(?i)\b(` + destroys + `|` + costs + `|payment|deletion|removal|invitation)s?\b|` + destroysJa + `|` + costsJa)
	// A link's words are often a title or a section, as "Purchase orders" is.
	riskyLink = regexp.MustCompile(`(?i)^\W*((permanently |yes,? )?(` + destroys + `)\b|(` + costs + `)( now| all| (to |as )?(csv|excel|pdf|json))?\W*$)|\b(delete|` + lexicon.LogOut + `)\W*$|` +
		destroysJa + `|^(` + costsJa + `)(う|い|する)?$`)
	aboutIt    = regexp.MustCompile(`一覧|済み?|履歴|方法|について|とは`)
	destroying = regexp.MustCompile(`(?i)\b(` + destroys + `)\b|` + destroysJa)
	riskyHint  = regexp.MustCompile(`\b(delete|destroy|remove|trash|` + lexicon.LogOut + `)(link|btn|button|icon)?\b`)
	asksFirst  = regexp.MustCompile(`(?i)(data-(turbo-)?confirm|hx-confirm|wire:confirm)=|\bconfirm\(`)
	sendsAs    = regexp.MustCompile(`(?i)data-(turbo-)?method=(post|put|patch|delete)`)
	humps      = regexp.MustCompile(`([a-z])([A-Z])`)
	separators = regexp.MustCompile(`[^\pL\d]+`)
	jaSpace    = regexp.MustCompile(`([^\x00-\x7f]) +([^\x00-\x7f])`)
)

// plain undoes full-width letters, half-width kana and the spacing of "削 除".
func plain(label string) string { return jaSpace.ReplaceAllString(norm.NFKC.String(label), "$1$2") }

// spaced splits deleteUser and delete_user alike.
func spaced(identifier string) string {
	return strings.TrimSpace(strings.ToLower(separators.ReplaceAllString(humps.ReplaceAllString(identifier, "$1 $2"), " ")))
}

// Label judges the words on a button, an option or a checkbox.
func Label(label string) string {
	if word := risky.FindString(plain(label)); word != "" {
		return `its label says "` + word + `"`
	}
	return ""
}

const confirms = "it asks for confirmation"

func markup(hints string) string {
	if asksFirst.MatchString(hints) {
		return confirms
	}
	if word := riskyHint.FindString(spaced(hints)); word != "" {
		return `its markup says "` + word + `"`
	}
	return ""
}

// Button judges anything that would be clicked.
func Button(c *operate.Control) string {
	if c.Type == "reset" {
		return "it resets a form"
	}
	return cmp.Or(Label(c.Name), markup(c.Hints), address(c.URL))
}

// Link judges a link that would be followed.
func Link(c *operate.Control) string {
	label := plain(c.Name)
	short := len(strings.Fields(label)) <= 4 && (len(label) == utf8.RuneCountInString(label) || utf8.RuneCountInString(label) <= 16)
	if word := riskyLink.FindString(label); word != "" && short && !aboutIt.MatchString(label) {
		return `its label says "` + strings.TrimSpace(word) + `"`
	}
	if m := sendsAs.FindStringSubmatch(c.Hints); m != nil {
		return "it sends a " + strings.ToUpper(m[2])
	}
	if !short {
		return address(c.URL) // its markup may repeat the title
	}
	return cmp.Or(address(c.URL), markup(c.Hints))
}

var question = regexp.MustCompile(`(?i)are you sure|cannot be undone|can't be undone|do you (really )?want|よろしい|ますか|元に戻せ`)

// Dialog judges an HTML dialog that an action opened, and that has nothing to fill in.
func Dialog(d operate.Dialog) string {
	if d.Alert || question.MatchString(d.Text) || destroying.MatchString(plain(d.Text)) {
		return "it opened a confirmation dialog, which was left unanswered"
	}
	return ""
}

var privileged = regexp.MustCompile(`(?i)super.?user|admin|\bstaff\b|\broot\b|\bowner\b|notify|send (an? )?(e-?mail|notification)|管理者|スタッフ権限|スーパーユーザ|通知する|メールを?送`)

// Choice judges an option, a checkbox or a radio button.
func Choice(label, identifier string) string {
	return cmp.Or(Label(label), Label(spaced(identifier)))
}

// Grants reports whether a choice hands out rights or sends mail, so that any other is better.
func Grants(label string) bool { return privileged.MatchString(label) }

var dummy = regexp.MustCompile(`(?i)^[^\pL\d]*($|please |select\b|choose\b|pick |none\W*$)|選択(し|$)|選んで|未選択|指定なし|^[-—―]{2}`)

// Offered reports whether an option is a real and harmless choice.
func Offered(label, value string) bool {
	return !isPrompt(label, value) && Choice(label, value) == ""
}

// isPrompt reports whether an option stands for no choice, as "Select one" and "None" do.
func isPrompt(label, value string) bool { return value == "" || dummy.MatchString(label) }
