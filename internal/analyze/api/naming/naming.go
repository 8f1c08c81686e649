// Package naming reads the names in paths and JSON keys: which are words, which
// are ids, and what kind of thing they speak of.
package naming

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/jinzhu/inflection"
)

const (
	maxWords      = 12
	maxNameLength = 40
)

// Set is a list of words in the form that Fold gives.
type Set map[string]bool

// NewSet makes a Set of words that white space separates.
func NewSet(words string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// Has reports whether the name, in any case style, is in the set.
func (s Set) Has(name string) bool { return s[Fold(name)] }

// The first alternatives keep IDs whole, and split HTMLCheck before its last capital.
var word = regexp.MustCompile(`(\p{Lu}{2,}s)(?:$|\P{Ll})|(\p{Lu}+)\p{Lu}\p{Ll}|(\p{Lu}+\p{Ll}*\d*|[\p{Ll}\p{Lo}\p{Lm}\d]+)`)

// Words splits a name in any case style into lower-case words.
func Words(name string) (words []string) {
	for len(words) < maxWords {
		at := word.FindStringSubmatchIndex(name)
		if at == nil {
			break
		}
		end := max(at[3], at[5], at[7])
		words, name = append(words, strings.ToLower(name[at[0]:end])), name[end:]
	}
	return words
}

// Fold makes createdAt, created_at and "Created at" equal.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Last is the last word of a name, or "".
func Last(name string) string {
	if words := Words(name); words != nil {
		return words[len(words)-1]
	}
	return ""
}

// Pascal joins the words of the names as OrderItem.
func Pascal(names ...string) string {
	var b strings.Builder
	for _, name := range names {
		for _, w := range Words(name) {
			letters := []rune(w)
			b.WriteString(string(unicode.ToUpper(letters[0])) + string(letters[1:]))
		}
	}
	return b.String()
}

// Camel joins the words of the names as orderItem.
func Camel(names ...string) string {
	letters := []rune(Pascal(names...))
	if len(letters) > 0 {
		letters[0] = unicode.ToLower(letters[0])
	}
	return string(letters)
}

var (
	massNouns = NewSet("media data metadata info chaos status news series canvas sms dns cors gps ios alias analytics")
	// The library takes these for plurals of other words, or gives a wrong singular.
	singulars = map[string]string{"caches": "cache", "cookies": "cookie", "menus": "menu", "leaves": "leave", "bases": "base", "drives": "drive", "skus": "sku", "waves": "wave"}
)

func singular(w string) string {
	if known, ok := singulars[w]; ok {
		return known
	}
	if massNouns[w] || strings.HasSuffix(w, "ous") || !strings.HasSuffix(w, "s") && w != "people" && w != "children" {
		return w
	}
	one, isKnown := inflected.Load(w)
	if !isKnown {
		one = inflection.Singular(w)
		inflected.Store(w, one)
	}
	return one.(string)
}

// inflected remembers singulars: the library tries dozens of patterns on a word, and each path is asked about once for each entity.
var inflected sync.Map

// IsPlural reports whether a name speaks of several things.
func IsPlural(name string) bool {
	last := Last(name)
	return singular(last) != last || last == "list" || last == "news" || strings.HasSuffix(last, "一覧")
}

// Singular gives orderItem for order_items.
func Singular(name string) string {
	words := Words(name)
	if n := len(words); n > 0 {
		words[n-1] = singular(words[n-1])
	}
	return Camel(words...)
}

// Plural gives orderItems for order_item.
func Plural(name string) string {
	words := Words(name)
	if n := len(words); n > 0 && !IsPlural(name) && !massNouns[words[n-1]] {
		words[n-1] = inflection.Plural(words[n-1])
	}
	return Camel(words...)
}

var (
	leading   = NewSet("all get list fetch load my search find create update add delete featured latest recent related popular current initial top")
	trailing  = NewSet("list data collection connection detail details info table form add edit new create map index")
	shortened = map[string]string{"repo": "repository", "org": "organization", "msg": "message", "pull": "pull request", "img": "image"}
)

// Entity turns a name such as order_items, allPosts or usersById into OrderItem, Post or User.
func Entity(name string) string {
	words := Words(name)
	if by := slices.Index(words, "by"); by > 0 {
		words = words[:by]
	}
	for len(words) > 1 && leading[words[0]] {
		words = words[1:]
	}
	if n := len(words); n > 1 && trailing[words[n-1]] {
		words = words[:n-1]
	}
	if n := len(words); n > 0 {
		words[n-1] = singular(words[n-1])
		if whole, ok := shortened[words[n-1]]; ok {
			words[n-1] = whole
		}
	}
	letters := []rune(strings.TrimSuffix(Pascal(words...), "一覧"))
	return string(letters[:min(len(letters), maxNameLength)])
}

var (
	// prefix is what stands before the paths of an API.
	prefix = regexp.MustCompile(`^(?i)(v?\d+(\.\d+)*((alpha|beta)\d*)?|\d{4}-\d\d(-\d\d)?|_?api|rest|graphql|trpc|rpc|ajax|json|wp-json|wp|public|internal)$`)
	vague  = NewSet(`index default home list all get getall getone getmany findmany findone infinite show view detail details new add create
		edit update change save submit send confirm delete remove search query data latest featured popular recent
		table tables form forms pages dashboard admin explore en ja`)
)

// IsPrefix reports whether a path segment is such as api or v2.
func IsPrefix(segment string) bool { return prefix.MatchString(segment) }

// IsNoun reports whether a path segment may name a kind of thing.
func IsNoun(segment string) bool {
	words := Words(segment)
	isLookup := slices.Index(words, "by") == 0 || len(words) > 1 && vague[words[0]] && words[1] == "by"
	return words != nil && !strings.ContainsAny(segment[:1], "[{*:") && !IsPrefix(segment) && !vague.Has(segment) && !isLookup && !IsID(segment)
}

// IsName reports whether text may name an entity: it starts with a letter, and has no number as the copy index2 does.
func IsName(text string) bool {
	return text != "" && unicode.IsLetter([]rune(text)[0]) && !unicode.IsDigit(rune(text[len(text)-1]))
}

var (
	tableHolders = NewSet("collections tables")
	tableRows    = NewSet("records rows items entries documents")
)

// IsTableRows reports whether the segments around a name make it a table's, as in /collections/books/records.
func IsTableRows(before, after string) bool { return tableHolders.Has(before) && tableRows.Has(after) }

// Resource is the part of a route that names the kind of thing that it serves, or "".
func Resource(route string) string {
	segments := strings.FieldsFunc(route, func(r rune) bool { return r == '/' || r == '#' || r == '!' })
	for i, segment := range slices.Backward(segments) {
		if segment = strings.TrimSuffix(segment, path.Ext(segment)); !IsNoun(segment) {
			continue
		}
		// /collections/books/records serves books.
		if i > 1 && IsTableRows(segments[i-2], segment) && IsNoun(segments[i-1]) {
			return segments[i-1]
		}
		// /orders/pending serves orders.
		if i > 0 && !IsPlural(segment) && IsNoun(segments[i-1]) && IsPlural(segments[i-1]) {
			return segments[i-1]
		}
		return segment
	}
	return ""
}

// Wrappers are keys that hold things without saying what they are.
var Wrappers = NewSet(`data item items result results list record records rows entries edges node nodes hits content contents docs documents
	objects value values payload response body embedded props pageprops state json d included entities byid elements collection hydramember`)
