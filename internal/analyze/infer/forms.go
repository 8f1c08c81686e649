package infer

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// purpose is what a form is for: the key of a feature, and the entity that it fills. The zero purpose is unknown.
type purpose struct{ key, entity string }

var (
	searchWords    = regexp.MustCompile(`(?i)search|検索`)
	searchNames    = []string{"q", "s", "query", "keyword", "keywords", "kw"}
	signUpWords    = regexp.MustCompile(`(?i)regist|sign[-_ ]?up|create (an |your )?account|会員登録|新規登録`)
	resetWords     = regexp.MustCompile(`(?i)forgot|reset|再設定|再発行|お忘れ`)
	subscribeWords = regexp.MustCompile(`(?i)subscri|newsletter|メルマガ|メールマガジン|購読`)
	commentWords   = regexp.MustCompile(`(?i)comment|コメント`)
	contactWords   = regexp.MustCompile(`(?i)contact|inquiry|enquiry|toiawase|問い?合わ?せ|ご相談|資料請求`)
	cartWords      = regexp.MustCompile(`(?i)add to (cart|bag|basket)|/cart|カート|かごに`)
)

func visibleFields(f blueprint.Form) []blueprint.FormField {
	return where(f.Fields, func(field blueprint.FormField) bool { return field.Type != "hidden" })
}

func purposeOf(f blueprint.Form, pageRoute string) purpose {
	fields := visibleFields(f)
	count := func(kind string) int {
		return len(where(fields, func(field blueprint.FormField) bool { return field.Type == kind }))
	}
	own := f.Name + " " + f.Submit + " " + route(f.Action)
	if f.Action == "" {
		own += " " + pageRoute
	}
	asksEmail := slices.ContainsFunc(fields, func(field blueprint.FormField) bool {
		return field.Type == "email" || strings.Contains(strings.ToLower(field.Name), "mail")
	})
	searches := slices.ContainsFunc(fields, func(field blueprint.FormField) bool {
		return field.Type == "search" || slices.Contains(searchNames, field.Name) || searchWords.MatchString(field.Name+" "+field.Label)
	})
	switch passwords := count("password"); {
	case passwords > 0 && signUpWords.MatchString(own):
		return purpose{"sign-up", "User"}
	case passwords == 1 && len(fields) <= 4:
		return purpose{"login", "User"}
	case passwords > 0:
		return purpose{}
	case count("textarea") == 0 && !asksEmail && (searches && len(fields) <= 4 || searchWords.MatchString(f.Submit+" "+route(f.Action))):
		return purpose{"search", ""}
	case asksEmail && len(fields) == 1 && resetWords.MatchString(own):
		return purpose{"password-reset", "User"}
	case asksEmail && len(fields) <= 3 && subscribeWords.MatchString(own):
		return purpose{"newsletter", "Subscriber"}
	case count("textarea") > 0 && commentWords.MatchString(own):
		return purpose{"comments", "Comment"}
	case len(fields) > 1 && contactWords.MatchString(own), asksEmail && count("textarea") > 0 && len(fields) <= 6:
		return purpose{"contact", "Inquiry"}
	case cartWords.MatchString(own):
		return purpose{"cart", "CartItem"}
	}
	return purpose{}
}
