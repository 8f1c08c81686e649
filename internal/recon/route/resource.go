package route

import (
	"regexp"
	"slices"
	"strings"
)

// Role is what a page does with its resource.
type Role string

// The roles, in the order of a record's life.
const (
	List   Role = "list"
	Create Role = "create"
	View   Role = "view"
	Edit   Role = "edit"
	Delete Role = "delete"
)

// Roles lists them in that order.
var Roles = []Role{List, Create, View, Edit, Delete}

var roleWords = map[Role][]string{
	List:   {"list", "index", "ichiran"},
	Create: {"new", "add", "create", "compose", "regist", "input", "insert"},
	View:   {"show", "view", "detail", "details"},
	Edit:   {"edit", "change", "update", "modify"},
	Delete: {"delete", "destroy", "remove", "del"},
}

func roleOf(word string) Role {
	for role, words := range roleWords {
		if slices.Contains(words, strings.ToLower(word)) {
			return role
		}
	}
	return ""
}

// Place is where a pattern stands among an app's resources.
type Place struct {
	// Base is the same for all pages of a resource: /items for /items/[id]/edit and /item for /item_edit.php.
	Base string
	Role Role
}

// Locate reads a pattern as a resource's page. Any address can be read as a List.
func Locate(pattern string) Place {
	address, parameters, _ := strings.Cut(pattern, "?")
	address = strings.Replace(address, "/multiple/", "/", 1) // /images/multiple/add adds images
	parts := strings.Split(strings.TrimSuffix(address, "/"), "/")
	parts[len(parts)-1], _ = splitExtension(parts[len(parts)-1])
	for pair := range strings.SplitSeq(parameters, "&") {
		if _, value, ok := strings.Cut(pair, "="); ok {
			parts = append(parts, strings.Split(value, "/")...)
		}
	}
	// In /pages/add/blog/[id], the id is that of the new record's parent.
	if i := slices.IndexFunc(parts, func(part string) bool { return roleOf(part) == Create }); i > 1 && IsDynamic(parts[len(parts)-1]) {
		return Place{strings.Join(parts[:i], "/"), Create}
	}
	var role Role
	record := false
	for len(parts) > 1 {
		last := parts[len(parts)-1]
		if IsDynamic(last) && role != Create && role != List {
			record = true
		} else if found := roleOf(last); found != "" && (role == "" || found == List) {
			if role == "" {
				role = found
			}
		} else {
			if role == "" {
				parts[len(parts)-1], role = splitRole(last)
			}
			break
		}
		parts = parts[:len(parts)-1]
	}
	switch {
	case record && (role == "" || role == List):
		role = View
	case role == "":
		role = List
	}
	return Place{strings.Join(parts, "/"), role}
}

// splitRole reads item_edit and edit-item.
func splitRole(segment string) (string, Role) {
	if i := strings.LastIndexAny(segment, "-_"); i > 0 && roleOf(segment[i+1:]) != "" {
		return segment[:i], roleOf(segment[i+1:])
	}
	if i := strings.IndexAny(segment, "-_"); i > 0 && roleOf(segment[:i]) != "" {
		return segment[i+1:], roleOf(segment[:i])
	}
	return segment, ""
}

// Name is the resource's name that a base gives, or "".
func Name(base string) string {
	last := base[strings.LastIndex(base, "/")+1:]
	if strings.ContainsAny(last, "[#") {
		return ""
	}
	return Noun(last)
}

// Noun makes a resource's name of a segment or a heading: "Order item" of order_items.
func Noun(word string) string {
	word = strings.TrimSpace(strings.NewReplacer("_", " ", "-", " ").Replace(word))
	switch lower := strings.ToLower(word); {
	case len(word) < 4, slices.Contains([]string{"news", "series", "status"}, lower), strings.HasSuffix(lower, "ss"):
	case strings.HasSuffix(lower, "ies") && lower != "movies":
		word = word[:len(word)-3] + "y"
	case sibilant.MatchString(lower):
		word = word[:len(word)-2]
	default:
		word = strings.TrimSuffix(word, "s")
	}
	if word != "" && word[0] >= 'a' && word[0] <= 'z' {
		word = strings.ToUpper(word[:1]) + word[1:]
	}
	return word
}

var sibilant = regexp.MustCompile(`(ss|x|ch|sh|atus)es$`)

var (
	peopleName   = regexp.MustCompile(`(?i)^((new|add) )?(user|group|role|permission|member|team|staff|admin user|superuser)$|^(ユーザー?|グループ|ロール|権限)(一覧|管理|登録|追加)?$`)
	settingsPart = regexp.MustCompile(`(?i)[/=](settings?|config(uration)?|preferences)([/?.&]|$)`)
)

// Administers reports whether a pattern is about the app's users, groups, roles or settings, and not its own subject.
func Administers(pattern string) bool {
	return NamesPeople(Name(Locate(pattern).Base)) || settingsPart.MatchString(pattern)
}

// NamesPeople reports whether a name or a title is that of the app's users, groups or roles.
func NamesPeople(name string) bool { return peopleName.MatchString(Noun(name)) }
