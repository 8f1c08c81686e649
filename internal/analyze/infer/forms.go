package infer

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/infer/subject"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// purpose is what a form is for: the key of a feature, and the entity that it fills. The zero purpose is unknown.
type purpose struct{ key, entity string }

var (
	searchWords    = regexp.MustCompile(`(?i)search|検索|recherch|buscar|suche|搜索|검색`)
	searchNames    = []string{"q", "s", "query", "keyword", "keywords", "kw"}
	signUpWords    = regexp.MustCompile(`(?i)regist|sign[-_ ]?up|create (an |your )?account|会員登録|新規登録|inscri|注册`)
	loginWords     = regexp.MustCompile(`(?i)log[-_ ]?in|sign[-_ ]?in|ログイン|connexion|sesión|anmelden|登录|로그인`)
	resetWords     = regexp.MustCompile(`(?i)forgot|reset|recover|lost.password|再設定|再発行|お忘れ|oublié|olvid|忘记`)
	subscribeWords = regexp.MustCompile(`(?i)subscri|suscri|newsletter|mailing|abonn|メルマガ|メールマガジン|購読|订阅|구독`)
	commentWords   = regexp.MustCompile(`(?i)comm?ent|コメント|评论`)
	cartWords      = regexp.MustCompile(`(?i)add to (cart|bag|basket)|/cart|カート|かごに|panier|carrito|warenkorb|购物车`)
	emailWords     = regexp.MustCompile(`(?i)mail|courriel|correo|メール|邮箱`)
	// creating ends the address of a page that makes a record, and making is the button that does.
	creating = naming.NewSet("new create add")
	making   = regexp.MustCompile(`^(?i:(?:new|add|create)(?: an?| new)? (\pL+(?: \pL+)?))$|^(\pL{1,10}?)[をの]?(?:新規)?(?:追加|作成)$|^(?:新增|新建|添加)(\pL{1,6})$`)
)

func visibleFields(f blueprint.Form) []blueprint.FormField {
	return where(f.Fields, func(field blueprint.FormField) bool { return field.Type != "hidden" })
}

// formClues are what a form asks for and what it is called.
type formClues struct {
	// typed counts the fields that are no choice.
	fields, typed, passwords int
	email, phone, message    bool
	searches                 bool
	// words are its name, its button's and the address that it goes to.
	words, submit string
	// feature is the one that its button, its name, its target or its page names, in that order.
	feature string
}

func cluesOf(f blueprint.Form, pageRoute string) formClues {
	target := pageRoute
	if f.Action != "" {
		target = route(f.Action)
	}
	c := formClues{words: f.Name + " " + f.Submit + " " + target, submit: f.Submit}
	for _, field := range visibleFields(f) {
		c.fields++
		if !slices.Contains([]string{"checkbox", "radio", "select"}, field.Type) {
			c.typed++
		}
		if field.Type == "password" {
			c.passwords++
		}
		isText := field.Type == "text"
		c.email = c.email || field.Type == "email" || isText && emailWords.MatchString(field.Name+" "+field.Label)
		c.phone, c.message = c.phone || field.Type == "tel", c.message || field.Type == "textarea"
		c.searches = c.searches || field.Type == "search" || slices.Contains(searchNames, field.Name) || searchWords.MatchString(field.Name+" "+field.Label)
	}
	c.searches = c.searches && c.fields <= 4 || c.fields > 0 && searchWords.MatchString(f.Submit+" "+route(f.Action))
	for _, s := range []*subject.Subject{subject.OfLabel(f.Submit), subject.OfLabel(f.Name), subject.OfAddress(target), subject.OfAddress(pageRoute)} {
		if s != nil && c.feature == "" {
			c.feature = s.Feature
		}
	}
	if section := sectionOf(pageRoute); section != nil && section.Feature == "careers" { // also at /recruit/contact
		c.feature = section.Feature
	}
	return c
}

// reachesBack reports whether the form asks who is writing, and for more than that.
func (c formClues) reachesBack() bool { return (c.email || c.phone) && c.fields > 1 }

func (c formClues) logsIn() bool {
	const nameAndPassword, withCode = 2, 3
	return c.passwords == 1 && (c.typed == nameAndPassword || c.typed == withCode && !c.email || c.typed <= withCode && loginWords.MatchString(c.words))
}

// purposes are tried in order. What a form asks for decides, and its words choose among those that ask the same.
var purposes = []struct {
	purpose
	holds func(formClues) bool
}{
	{purpose{"sign-up", "User"}, func(c formClues) bool {
		return c.passwords > 0 && signUpWords.MatchString(c.words) && c.feature != "login"
	}},
	{purpose{"login", "User"}, formClues.logsIn},
	{purpose{}, func(c formClues) bool { return c.passwords > 0 }},
	{purpose{"search", ""}, func(c formClues) bool { return c.searches && !c.message && !c.email }},
	{purpose{"password-reset", ""}, func(c formClues) bool { return c.email && c.fields == 1 && resetWords.MatchString(c.words) }},
	{purpose{"newsletter", "Subscriber"}, func(c formClues) bool {
		return c.email && !c.message && c.fields <= 4 && subscribeWords.MatchString(c.words)
	}},
	{purpose{"comments", "Comment"}, func(c formClues) bool { return c.message && commentWords.MatchString(c.words) }},
	{purpose{"checkout", "Order"}, func(c formClues) bool { return c.feature == "checkout" && c.fields > 1 }},
	{purpose{"checkout", ""}, func(c formClues) bool { return c.feature == "checkout" && c.submit != "" }},
	{purpose{"booking", "Booking"}, func(c formClues) bool { return c.feature == "booking" && c.reachesBack() }},
	{purpose{"apply", "Application"}, func(c formClues) bool { return c.feature == "careers" && c.reachesBack() }},
	{purpose{"contact", "Inquiry"}, func(c formClues) bool { return c.feature == "contact" && (c.reachesBack() || c.message) }},
	{purpose{"cart", "CartItem"}, func(c formClues) bool { return cartWords.MatchString(c.words) && (c.submit != "" || c.fields > 0) }},
}

// purposeOf says what a form on that page is for. In an app, a form with an address and a message is as often a profile.
func (b *builder) purposeOf(f blueprint.Form, pageRoute string) purpose {
	c := cluesOf(f, pageRoute)
	for _, p := range purposes {
		if p.holds(c) {
			return p.purpose
		}
	}
	if name := createdBy(f, pageRoute); name != "" && c.fields > 0 {
		return purpose{"create-" + name, name}
	}
	if !b.isApp() && c.reachesBack() && (c.message || c.email && c.phone) {
		return purpose{"contact", "Inquiry"}
	}
	return purpose{}
}

// nestedName is such as user[email], as Rails and PHP name fields.
var nestedName = regexp.MustCompile(`^(\w+)\[([^\]]+)\]`)

// createdBy names what a form makes: it stands at /issues/new, or posts to /issues under a button such as "Create issue".
func createdBy(f blueprint.Form, pageRoute string) string {
	if f.Method == http.MethodGet {
		return ""
	}
	made := madeBy(f.Submit)
	if name := createdAt(pageRoute); name != "" && (f.Submit != "" || len(f.Fields) > 1) {
		return name
	}
	if noun := naming.Resource(route(f.Action)); made != "" && naming.Entity(noun) == made {
		return made
	}
	return ""
}

// createdAt names what a page such as /issues/new makes, or is "".
func createdAt(pageRoute string) string {
	s := subject.Segments(pageRoute)
	if n := len(s); n > 1 && creating.Has(strings.TrimSuffix(s[n-1], ".html")) && naming.IsNoun(s[n-2]) && !namesNoThing(s[n-2]) {
		return naming.Entity(s[n-2])
	}
	return ""
}

// madeBy names what a button such as "New issue" makes, or is "".
func madeBy(label string) string {
	if m := making.FindStringSubmatch(strings.Trim(label, "+＋ …")); m != nil {
		return naming.Entity(m[1] + m[2] + m[3])
	}
	return ""
}
