package safemode

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
)

// Setting is what a form's verdict depends on besides the form.
type Setting struct {
	Screen *operate.Screen
	// Pattern is the route of the page.
	Pattern string
	// Creates, Shows and Edits say what the route does with a record, and Dynamic that it names one.
	Creates, Shows, Edits, Dynamic bool
	LoggedIn                       bool
	Username                       string
	// Own is true if the form holds a record that this run made.
	Own bool
	// Opened is true if a button that creates something led to the form.
	Opened bool
	// Continues is true for a further step of a form that was allowed.
	Continues bool
	// Foreign is true if the form's action is outside the app.
	Foreign bool
}

const (
	changesAccount = "it changes the logged-in account"
	changesRecord  = "it would change data that this run did not create"
)

var (
	accountPlace = regexp.MustCompile(`(?i)(^|[/#_=-])(account|profile|me|user$|my-?page|my-?account|preferences|security|password|passwd|2fa|mfa)($|[/._?&-])`)
	accountTitle = regexp.MustCompile(`(?i)\b(my|your|edit) (account|profile)|account settings|^(profile|account)$|change (your )?(password|e-?mail)|two.factor|プロフィール|アカウント(設定|情報)|会員情報|登録情報|(パスワード|メールアドレス)(の|を)?(変更|再設定)`)
	oldPassword  = regexp.MustCompile(`(?i)(old|current|existing).?pass|現在のパスワード|(旧|元の|古い)パスワード`)
	settings     = regexp.MustCompile(`(?i)settings?\b|config|preferences|設定`)
	bulkSelect   = regexp.MustCompile(`(?i)(^|[^a-z])action|bulk|batch|operation|操作|一括`)
	rewrites     = regexp.MustCompile(`(?i)\b(update|edit|rename|change|changes|modify|set|assign|move|replace)\b|更新|変更|編集`)
	// 登録 alone also means "save".
	saysNew     = regexp.MustCompile(`(?i)\b(new|add|create)\b|^\+|新規|追加|作成|投稿`)
	saves       = regexp.MustCompile(`(?i)save|保存|登録`)
	uploads     = regexp.MustCompile(`(?i)upload|attach|アップロード|添付`)
	overwrites  = regexp.MustCompile(`(?i)\b(import|restore|install)\b|インポート|復元|リストア|取り?込`)
	recordField = regexp.MustCompile(`(?i)^(id|pk|\w+\[id\])$`)
)

// Form judges a form that would be filled in and sent.
func Form(f *operate.Form, at Setting) string {
	button := cmp.Or(intent.Button(f), &operate.Control{})
	switch {
	case at.Foreign:
		return "it posts to another site"
	case intent.IsLogin(at.Screen, f):
		return "it is a login form; pass --login-url and --username to log in"
	case at.LoggedIn && intent.SignsUp(at.Screen, f):
		return "signing up would replace the session"
	}
	if reason := cmp.Or(Button(button), markup(f.Hints), fields(f)); reason != "" {
		return reason
	}
	if button.Selector == "" {
		// Enter would press the form's first button, whatever it says.
		for i := range f.Buttons {
			if reason := Button(&f.Buttons[i]); reason != "" && !f.Loose {
				return reason
			}
		}
	}
	if reason := address(f.Action); reason != "" {
		return reason
	}
	if intent.Searches(f) {
		return ""
	}
	if word := destroying.FindString(plain(f.Heading)); word != "" && !at.Own {
		return `its heading says "` + word + `"`
	}
	if question.MatchString(f.Dialog) && (len(f.Editable()) == 0 || destroying.MatchString(plain(f.Dialog))) {
		return confirms
	}
	if reason := change(f, button, at); reason != "" {
		return reason
	}
	if takesFile(f) && overwrites.MatchString(button.Name+" "+f.Heading+" "+spaced(at.Pattern)) {
		return "it imports a file, which may overwrite data"
	}
	if reason := grants(f); reason != "" && !at.Own {
		return reason
	}
	heading := f.Heading
	if at.Shows {
		heading = "" // it is a record's own text
	}
	for _, address := range []string{at.Pattern, Destination(f)} {
		if reason := Place(address, button.Name, heading); reason == connects || (reason != "" && !at.Own) {
			return reason
		}
	}
	return ""
}

func fields(f *operate.Form) string {
	for _, c := range f.Fields {
		name := c.Attributes["name"]
		if c.Type == "hidden" && actionKey.MatchString(name) && riskyCall.MatchString(spaced(c.Value)) {
			return `its field ` + name + ` says "` + c.Value + `"`
		}
		risky := slices.IndexFunc(c.Options, func(o operate.Option) bool { return Choice(o.Label, o.Value) != "" })
		harmless := slices.ContainsFunc(c.Options, func(o operate.Option) bool { return o.Value != "" && Choice(o.Label, o.Value) == "" })
		if risky >= 0 && (!harmless || bulkSelect.MatchString(c.Words()) || !c.Editable() && c.Options[risky].Selected) {
			return `its select offers "` + c.Options[risky].Label + `"`
		}
	}
	return ""
}

func hasField(f *operate.Form, test func(c operate.Control) bool) bool {
	return slices.ContainsFunc(f.Fields, test)
}

func takesFile(f *operate.Form) bool {
	return hasField(f, func(c operate.Control) bool { return c.Type == "file" })
}

// change lets a form make something new, or change what the run itself made.
func change(f *operate.Form, button *operate.Control, at Setting) string {
	dynamic, prefilled := at.Dynamic, intent.Prefilled(f)
	creating := at.Opened || at.Creates && (len(f.Editable()) > 0 || takesFile(f)) && !button.Navigational()
	if prefilled && (dynamic || at.Opened) {
		// One page often serves for both making and editing.
		creating = creating && saysNew.MatchString(button.Name+" "+f.Heading)
	}
	if at.LoggedIn && ofAccount(f, button, at, creating) {
		return changesAccount
	}
	stored := hasField(f, func(c operate.Control) bool {
		name := c.Attributes["name"]
		return c.Type == "hidden" && (name == "_method" && !strings.EqualFold(c.Value, "post") || recordField.MatchString(name) && strings.Trim(c.Value, "0") != "" && !at.Shows)
	})
	typed := hasField(f, func(c operate.Control) bool { return c.Editable() && c.TakesText() && !c.Picks() && c.Value == "" })
	switch {
	case at.Own:
		return ""
	case at.Shows && dynamic && !typed && !at.Continues:
		return changesRecord // a label, a date or a link to another record
	case creating && !stored:
		return ""
	case stored, rewrites.MatchString(button.Name), at.Edits && (prefilled || dynamic):
		return changesRecord
	case saysNew.MatchString(button.Name) && (!prefilled || (typed && !dynamic)):
		return ""
	case takesFile(f) && !prefilled && !dynamic && uploads.MatchString(button.Name+" "+f.Heading) && !settings.MatchString(at.Pattern+" "+f.Heading):
		return ""
	case typed && !prefilled && !settings.MatchString(at.Pattern+" "+f.Heading):
		return ""
	}
	return changesRecord
}

func ofAccount(f *operate.Form, button *operate.Control, at Setting, creating bool) bool {
	passwords := intent.Passwords(f)
	personal := len(passwords) > 0 || hasField(f, func(c operate.Control) bool { return c.Type == "email" })
	switch {
	case len(passwords) > 0 && len(passwords) == len(f.Editable()),
		slices.ContainsFunc(passwords, func(c operate.Control) bool { return oldPassword.MatchString(c.Words()) }):
		return true
	case at.Own:
		return false
	case accountPlace.MatchString(at.Pattern) || accountPlace.MatchString(pathOf(f.Action)) || accountTitle.MatchString(f.Heading):
		return personal || !creating && (intent.Prefilled(f) || !saysNew.MatchString(button.Name))
	case creating:
		return false
	}
	return at.Username != "" && hasField(f, func(c operate.Control) bool { return c.TakesText() && strings.EqualFold(c.Value, at.Username) }) ||
		personal && !saysNew.MatchString(button.Name+" "+f.Heading) && (len(passwords) > 0 || len(f.Editable()) == 1 && saves.MatchString(button.Name))
}

func pathOf(action string) string {
	_, rest, _ := strings.Cut(action, "://")
	_, rest, _ = strings.Cut(rest, "/")
	return "/" + rest
}
