package safemode

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
)

var (
	// These name rights wherever they stand, as in "Can delete user" or name="perms[]".
	rightsWords = regexp.MustCompile(`(?i)permission|privilege|\b(perms?|acl)\b|super ?user|\bis (staff|admin)\b|access (level|rights?)|` +
		`\bcan (add|create|change|edit|delete|view|read|write|manage|publish|access)\b|権限|スーパーユーザ`)
	// These do so only in a form about an account, or beside a choice such as "Administrator".
	membership = regexp.MustCompile(`(?i)\b(roles?|groups?|teams?|access|(user|account) (type|level))\b|ロール|役割|グループ|(ユーザー?|アカウント)(種別|区分)`)
	powerful   = regexp.MustCompile(`(?i)^(is |make )?(an? )?(site |system |super ?)?(admin(istrator)?s?|staff|owners?)( status| access| rights)?$|^(システム)?管理者(にする)?$`)
	people     = regexp.MustCompile(`(?i)\b(users?|members?|roles?|staff)\b|ユーザ|メンバー|スタッフ`)
)

// ConfersRights reports whether a checkbox, a radio button or a list of the form hands out permissions or a role.
func ConfersRights(c *operate.Control, f *operate.Form) bool {
	if !c.Ticks() && c.Type != "select" && !c.Picks() {
		return false
	}
	label := strings.Trim(plain(c.Label), " :*")
	words := spaced(c.Attributes["name"]) + " " + label
	switch {
	case strings.HasPrefix(label, "I "): // "I give permission to be contacted"
		return false
	case rightsWords.MatchString(words), c.Type == "checkbox" && powerful.MatchString(label):
		return true
	}
	return membership.MatchString(words) && (len(intent.Passwords(f)) > 0 || people.MatchString(f.Heading) || offersPower(c, f))
}

// offersPower reports whether a list, or the group of a checkbox or a radio button, has a choice such as "Administrator".
func offersPower(c *operate.Control, f *operate.Form) bool {
	return slices.ContainsFunc(c.Options, func(o operate.Option) bool { return powerful.MatchString(plain(o.Label)) }) ||
		hasField(f, func(other operate.Control) bool {
			return other.Ticks() && other.Key() == c.Key() && powerful.MatchString(plain(other.Label))
		})
}

// Granted returns the permissions and roles that the form would send as it stands.
func Granted(f *operate.Form) (rights []string) {
	for _, c := range f.Fields {
		if held := chosen(&c); len(held) > 0 && ConfersRights(&c, f) {
			rights = append(rights, held...)
		}
	}
	return rights
}

// chosen returns the labels of the real choices that a field holds.
func chosen(c *operate.Control) (labels []string) {
	switch {
	case c.Disabled:
	case c.Ticks() && c.Checked && (c.Type == "checkbox" || !isPrompt(c.Label, c.Value)):
		return []string{cmp.Or(c.Label, c.Value)}
	case c.Picks() && c.Value != "":
		return []string{c.Value}
	}
	for _, o := range c.Options {
		if o.Selected && !c.Disabled && !isPrompt(o.Label, o.Value) {
			labels = append(labels, o.Label)
		}
	}
	return labels
}

// BlankOption returns the option of a select that chooses nothing, or nil.
func BlankOption(c *operate.Control) *operate.Option {
	if i := slices.IndexFunc(c.Options, func(o operate.Option) bool { return !o.Disabled && isPrompt(o.Label, o.Value) }); i >= 0 {
		return &c.Options[i]
	}
	return nil
}

// grants judges a form that cannot be sent without a permission or a role.
func grants(f *operate.Form) string {
	for _, c := range f.Fields {
		unavoidable := (c.Required && !c.Disabled) || (len(chosen(&c)) > 0 && BlankOption(&c) == nil)
		if unavoidable && ConfersRights(&c, f) {
			return `it would grant rights through "` + cmp.Or(c.Label, c.Key()) + `"`
		}
	}
	return ""
}
