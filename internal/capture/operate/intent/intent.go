// Package intent reads what a form or a button is for, in English and Japanese.
package intent

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
)

var (
	creates  = regexp.MustCompile(`(?i)\b(new|add|create|compose|write|register)\b|^post\b|^[+＋]|新規|新しい|追加|作成|登録|投稿`)
	edits    = regexp.MustCompile(`(?i)\b(edit|update|change)\b|編集|変更|更新|登録(情報|内容|済)`)
	commits  = regexp.MustCompile(`(?i)\b(save|submit|send|ok|go|next|continue|proceed|review|confirm|finish|done|apply|update|upload|book|reserve)\b|保存|送信|次へ|確認|確定|完了|更新|決定|申請|予約|申し?込`)
	detours  = regexp.MustCompile(`(?i)\b(cancel|close|back|previous|another|preview|draft|clear|choose|browse|show|hide)\b|continue editing|キャンセル|閉じる|戻る|修正|下書き|プレビュー|クリア|続けて|もう一つ|住所検索|^[×✕x]$`)
	opens    = regexp.MustCompile(`(?i)\b(view|open|details?|edit|start|more|sign ?up|try|manage|settings)\b|詳細|表示|編集|開く|開始|始める|はじめる|一覧|設定`)
	saves    = regexp.MustCompile(`(?i)\b(save|update)\b|保存|更新`)
	applies  = regexp.MustCompile(`(?i)^(apply|go|show|view|display|sort|refresh)\b|表示|適用|並び?[べ替]`)
	ranges   = regexp.MustCompile(`(?i)(^|[ _-])(date|since|until|before|after|min|max)\W*$|(^|[_-]|date )(from|to|at)\W*$|期間|日付|[始了]日`)
	searches = regexp.MustCompile(`(?i)search|filter|\bfind\b|keyword|検索|絞り?込|キーワード`)
	queryKey = regexp.MustCompile(`^(q|s|query|kw|term)$`)
	logsIn   = regexp.MustCompile(`(?i)\b(log|sign)[ -]?(in|on)\b|ログイン|サインイン|ログオン`)
	logsOut  = regexp.MustCompile(`(?i)` + lexicon.LogOut + `|` + lexicon.LogOutJa)
	signsUp  = regexp.MustCompile(`(?i)sign[ _-]?up|regist(er|ration)\b|create (an |your )?account|\bjoin\b|会員登録|アカウント(を)?(作成|登録)|サインアップ`)
	provider = regexp.MustCompile(`(?i)(with|via|using) (google|github|microsoft|apple|facebook|gitlab|okta|sso|line)|(google|github|microsoft|apple|facebook|line|sso)\s*(アカウント)?で`)
	primary  = regexp.MustCompile(`(?i)primary|\bcta\b|\bfab\b`)
	adds     = regexp.MustCompile(`(?i)(^|[^a-z])(add|plus|new|create)([^a-z]|icon|$)`)
)

// Creates reports whether a button says that it makes something new.
func Creates(c *operate.Control) bool {
	const mostWords = 5 // more is a record's text, not a button's
	return creates.MatchString(c.Name) && !edits.MatchString(c.Name) && len(strings.Fields(c.Name)) <= mostWords ||
		!hasLetters(c.Name) && adds.MatchString(c.Hints)
}

var deletes = regexp.MustCompile(`(?i)\b(delete|remove|destroy)\b|削除`)

// Edits reports whether a button says that it changes a record.
func Edits(c *operate.Control) bool { return edits.MatchString(c.Name) }

// Deletes reports whether a control says that it deletes a record.
func Deletes(c *operate.Control) bool { return deletes.MatchString(c.Name) }

var letters = regexp.MustCompile(`\pL`)

// HasWords reports whether a control says what it does.
func HasWords(c *operate.Control) bool { return hasLetters(c.Name) }

func hasLetters(name string) bool { return letters.MatchString(name) }

// Commits reports whether a button says that it saves or goes on.
func Commits(c *operate.Control) bool { return commits.MatchString(c.Name) && !Detours(c) }

// Detours reports whether a button leaves a form's main path.
func Detours(c *operate.Control) bool { return detours.MatchString(c.Name) }

// Opens reports whether a button is a call to action, or leads to another screen.
func Opens(c *operate.Control) bool { return opens.MatchString(c.Name) || IsPrimary(c) }

var settingsMenu = regexp.MustCompile(`(?i)^\W*(settings|configuration|administration|(システム|環境|各種)?設定)`)

// InSettings reports whether a link stands in the app's menu of settings.
func InSettings(c *operate.Control) bool { return settingsMenu.MatchString(c.Menu) }

// LogsIn reports whether a control leads to a login.
func LogsIn(c *operate.Control) bool { return logsIn.MatchString(c.Name) && !Federates(c) }

// Federates reports whether a control logs in through another service.
func Federates(c *operate.Control) bool { return provider.MatchString(c.Name) }

// OffersLogout reports whether the screen has a way to log out, in a closed menu or not.
func OffersLogout(s *operate.Screen) bool {
	return slices.ContainsFunc(slices.Concat(s.Controls, s.Leads), func(c operate.Control) bool { return logsOut.MatchString(c.Name + " " + c.URL) }) ||
		slices.ContainsFunc(s.Forms, func(f operate.Form) bool { return logsOut.MatchString(f.Action) })
}

// Filters reports whether a field narrows a list.
func Filters(c *operate.Control) bool {
	return c.Type == "search" || searches.MatchString(c.Words()) || queryKey.MatchString(c.Attributes["name"])
}

// Searches reports whether a form only looks things up.
func Searches(f *operate.Form) bool {
	b := Button(f)
	switch {
	case b != nil && (Creates(b) || searches.MatchString(b.Name)):
		return !Creates(b)
	case f.Method == http.MethodPost, b != nil && saves.MatchString(b.Name):
		return false
	}
	fields := f.Editable()
	onlySearchBoxes := !slices.ContainsFunc(fields, func(c operate.Control) bool { return !Filters(&c) })
	return (len(fields) > 0 && (searches.MatchString(f.Hints) || onlySearchBoxes)) || narrows(f, b)
}

// narrows reports whether a GET form filters a list without saying so: it has only
// choices, ranges and search boxes, and its button, if any, says "Apply" or the like.
func narrows(f *operate.Form, button *operate.Control) bool {
	if f.Method != http.MethodGet || (button != nil && !applies.MatchString(button.Name)) {
		return false
	}
	fields := slices.DeleteFunc(slices.Clone(f.Fields), func(c operate.Control) bool {
		return c.Type == "hidden" && c.Attributes["name"] != "id" // an id names a record to change
	})
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(c operate.Control) bool {
		return c.Type == "hidden" || c.Type == "file" || (c.TakesText() && !c.Picks() && !Filters(&c) && !Bounds(&c))
	})
}

// Bounds reports whether a text field is for a date, or for one end of a range.
func Bounds(c *operate.Control) bool {
	return !Filters(c) && (ranges.MatchString(c.Attributes["name"]) || ranges.MatchString(c.Label))
}

// Button returns the button that sends a form on its main path, or nil.
func Button(f *operate.Form) *operate.Control {
	var best *operate.Control
	most := 0
	for i := range f.Buttons {
		b, score := &f.Buttons[i], 0
		if !f.Loose && (b.Type == "submit" || b.Type == "image") {
			score += 4
		}
		switch {
		case b.Hidden && !f.Hidden || b.Type == "reset" || Federates(b):
			continue
		case Detours(b) && saves.MatchString(b.Name): // "Save draft" gives way only to another button that sends
			score--
		case Detours(b):
			score -= 3
		case Commits(b) || LogsIn(b) || signsUp.MatchString(b.Name):
			score += 3
		case Creates(b) || searches.MatchString(b.Name):
			score += 2
		}
		if score > most {
			best, most = b, score
		}
	}
	return best
}

// Passwords returns a form's visible password fields.
func Passwords(f *operate.Form) []operate.Control {
	return slices.DeleteFunc(f.Editable(), func(c operate.Control) bool { return c.Type != "password" })
}

func addressOf(s *operate.Screen) *url.URL {
	u, err := url.Parse(s.URL)
	if err != nil {
		return &url.URL{}
	}
	return u
}

// IsLogin reports whether a form asks for credentials. One that makes a user has a password field too.
func IsLogin(s *operate.Screen, f *operate.Form) bool {
	passwords := Passwords(f)
	if len(passwords) > 1 || len(f.Editable()) == 0 || Searches(f) {
		return false
	}
	if b := Button(f); b != nil && (LogsIn(b) || Creates(b) || signsUp.MatchString(b.Name)) {
		return LogsIn(b)
	}
	return weburl.IsLogin(addressOf(s)) || len(passwords) == 1 && logsIn.MatchString(f.Heading+" "+f.Action+" "+f.Hints)
}

// Login returns the screen's login form, or nil.
func Login(s *operate.Screen) *operate.Form {
	for i := range s.Forms {
		if IsLogin(s, &s.Forms[i]) {
			return &s.Forms[i]
		}
	}
	return nil
}

// SignsUp reports whether a form opens an account for the visitor.
func SignsUp(s *operate.Screen, f *operate.Form) bool {
	u := addressOf(s)
	return len(Passwords(f)) > 0 && signsUp.MatchString(u.Path+" "+u.Fragment+" "+f.Action+" "+f.Heading)
}

// Prefilled reports whether a form shows words that are already stored.
func Prefilled(f *operate.Form) bool {
	return slices.ContainsFunc(f.Fields, func(c operate.Control) bool {
		return c.Editable() && c.TakesText() && hasLetters(strings.TrimPrefix(strings.TrimPrefix(c.Value, "https://"), "http://"))
	})
}

var (
	succeeded = regexp.MustCompile(`(?i)success|created|added|saved|updated|\bsent\b|thank|welcome|しました|されました|完了|ありがとう`)
	failed    = regexp.MustCompile(`(?i)error|fail|invalid|incorrect|wrong|\bnot\b|n't|must|required|already|denied|エラー|失敗|ません|必須|不正|違い|誤|既に|すでに`)
)

// Succeeded reports whether an app's message is good news.
func Succeeded(message string) bool {
	return succeeded.MatchString(message) && !failed.MatchString(message)
}

// Failed reports whether an app's message is bad news.
func Failed(message string) bool {
	return failed.MatchString(message) || strings.Contains(message, "ください") && !succeeded.MatchString(message)
}

var notFound = regexp.MustCompile(`(?i)^404\b|\bnot found\b|見つかりません|存在しません`)

// NotFound reports whether a screen says that its address leads nowhere.
func NotFound(s *operate.Screen) bool { return notFound.MatchString(s.Heading) }

// IsPrimary reports whether a button is styled as its page's call to action.
func IsPrimary(c *operate.Control) bool { return primary.MatchString(c.Hints) }

var (
	toggles  = regexp.MustCompile(`(?i)toggle|theme|collapse|menu|切り?替|メニュー`)
	goesOn   = regexp.MustCompile(`(?i)\b(next|continue|proceed|review)\b|次へ|進む|確認`)
	confirms = regexp.MustCompile(`(?i)confirm|\bstep\b|確認|ステップ`)
)

// Toggles reports whether a button only changes how the page looks.
func Toggles(c *operate.Control) bool { return toggles.MatchString(c.Name) }

// LeadsOn reports whether the screen after a button, which may be nil, is a further step of the same form.
func LeadsOn(button *operate.Control, after *operate.Screen) bool {
	return button != nil && goesOn.MatchString(button.Name) || confirms.MatchString(addressOf(after).Path+" "+after.Heading)
}

// FormButtons returns the handles of the buttons that serve a form, and are pressed only as part of it.
func FormButtons(s *operate.Screen) map[string]bool {
	serving := map[string]bool{}
	for i := range s.Forms {
		f := &s.Forms[i]
		// Older apps wrap a whole list, and its New button, in a form.
		filled := !Searches(f) && slices.ContainsFunc(f.Editable(), func(c operate.Control) bool { return c.TakesText() })
		for _, b := range f.Buttons {
			serving[b.Handle] = serving[b.Handle] || b.Submits() || filled
		}
		if b := Button(f); b != nil {
			serving[b.Handle] = true
		}
	}
	return serving
}
