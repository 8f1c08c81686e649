package tree

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/jinzhu/inflection"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

var (
	// utilityClass matches the classes that say how a thing looks, or what state it is in, and not what it is.
	utilityClass = regexp.MustCompile(`[:\[\]/@!().%]|^-|^(fa-|img-|tw-|u-|is-|has-|js-|no-|not-|ng-|wp-block-|css-|sc-|jsx-|svelte-|astro-|elementor-element|uk-(width|margin))|` +
		`^(col|g[xy]?|gap|[mp][trblxyse]?|[wh]|z|d|fs|fw|lh|order|offset|size|top|left|right|bottom|inset|start|end|basis|span|opacity|duration|delay|scale)(-(xs|sm|md|lg|x+l))?-?(\d.*|auto|full|px|n\d|none|screen|fit)$|` +
		`^(d|text|bg|border|rounded|shadow|font|flex|grid|align|justify|items|self|place|float|position|overflow|min|max|leading|tracking|space|divide|ring|outline|` +
		`cursor|select|transition|animated?|ease|whitespace|shrink|grow|object|aspect|col|row|pointer|backdrop|fill|stroke|scroll|list|line|gap|fw|fs|display|translate|order|offset)-|` +
		`^(row|col|flex|grid|block|inline|inline-flex|inline-block|hidden|contents|relative|absolute|fixed|sticky|static|border|rounded|shadow|truncate|group|peer|grow|shrink|` +
		`clearfix|cf|active|current|show|open|fade|collapse|collapsed|disabled|selected|small|tiny|mini|large|basic|ui|fa[srbl]?|bi|ti|svg|pointing|tabular|borderless|fluid|compact|labeled|attached|stackable|floating|jump|left|right|center|first|last|odd|even|lead|h\d|pc|sp|` +
		`.+-(active|current|cloned|visible|initialized|dotted)|wow|aos-.*|fade.*|inview|container(-.*)?|wrap|wrapper|inner|sr-only|visually-hidden|uppercase|italic|underline|prose|isolate|transition|primary|secondary|light|dark)$`)
	moduleClass = regexp.MustCompile(`^([A-Za-z][A-Za-z-]+)_([a-zA-Z]+)__?[\w-]{5,}$`)
	// namespace is the prefix of a naming scheme or a library.
	namespace = regexp.MustCompile(`^([a-z]|el|ly|bl|mod|ant|fd|nd|uk|Mui|slick|swiper|owl|splide|apexcharts|svgjs)(?:[-_]+|([A-Z]))`)
	nameWord  = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]{2,}`)
	generated = regexp.MustCompile(`[a-zA-Z]\d+[a-zA-Z]|^_|«|:`)
	spelt     = map[string]string{"btn": "button", "ttl": "title", "txt": "text", "img": "image", "desc": "description", "gnav": "nav", "navi": "nav", "mv": "hero", "kv": "hero", "root": "", "offcanvas": "drawer", "cat": "category"}
	tagNouns  = map[string]string{
		"header": "header", "footer": "footer", "nav": "nav", "aside": "sidebar", "main": "main", "form": "form", "table": "table", "tr": "row", "li": "item", "a": "link",
		"button": "button", "article": "article", "section": "section", "figure": "figure", "ul": "list", "ol": "list", "dl": "list", "option": "option", "td": "cell", "th": "column",
		"p": "paragraph", "h1": "title", "h2": "heading", "h3": "heading", "h4": "heading", "h5": "heading", "h6": "heading", "hr": "rule", "label": "field", "input": "input",
	}
	// vague are the nouns that need another beside them.
	vague = []string{"", "item", "row", "card", "link", "box", "cell", "list", "entry", "section", "block", "content", "body", "column", "option"}
)

// FirstClass is the class that most likely says which piece of a template a node comes from.
func FirstClass(n *pagetree.Node) string {
	first, _, _ := strings.Cut(strings.TrimSpace(n.Attrs["class"]), " ")
	return strings.TrimRight(first, "0123456789")
}

// Words splits an identifier or a phrase into lower-case words of ASCII letters, and keeps the first few.
func Words(text string, few int) string {
	var words []string
	for _, word := range nameWord.FindAllString(text, few) {
		word = strings.ToLower(word)
		if long, known := spelt[word]; known {
			word = long
		}
		if len(word) > 1 && len(word) <= 20 && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// Pascal joins words as a component's name.
func Pascal(words string) (name string) {
	for word := range strings.FieldsSeq(words) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

func markNoun(mark string) string {
	if groups := moduleClass.FindStringSubmatch(mark); groups != nil && strings.ContainsAny(mark[len(mark)-5:], "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
		mark = strings.TrimSuffix(groups[1], "-module") + " " + groups[2]
	} else if utilityClass.MatchString(mark) || generated.MatchString(mark) {
		return ""
	}
	mark, _, _ = strings.Cut(mark, "--")
	return Words(namespace.ReplaceAllString(mark, "$2"), 3)
}

// ClassNoun is what a node's classes call it, or "".
func ClassNoun(n *pagetree.Node) string {
	for class := range strings.FieldsSeq(n.Attrs["data-slot"] + " " + n.Attrs["class"]) {
		if noun := markNoun(class); noun != "" {
			return noun
		}
	}
	return ""
}

// IDNoun is what a node's id calls it, or "".
func IDNoun(n *pagetree.Node) string { return markNoun(n.Attrs["id"]) }

// Noun is what a node is called by its classes or its tag, or by those of the one element that it wraps.
func Noun(n *pagetree.Node) string {
	for d, depth := n, 0; depth < 3; depth++ {
		if d.Picture != nil && d.Picture.Kind != pagetree.Backdrop && (d.Picture.Kind == pagetree.Icon || ClassNoun(d)+IDNoun(d) == "") {
			return string(d.Picture.Kind)
		}
		if noun := cmp.Or(ClassNoun(d), tagNouns[d.Tag], IDNoun(d)); noun != "" {
			return noun
		}
		only := d.Elements()
		if len(only) != 1 {
			break
		}
		d = only[0]
	}
	return ""
}

// IsVague reports whether a noun says too little by itself.
func IsVague(noun string) bool { return slices.Contains(vague, noun) }

var figure = regexp.MustCompile(`^[\p{Sc}+-]?\d[\d,.]*\s?[%\p{Sc}kKmM円件人]?$`)

// RepeatNoun names the items of a repeat, in lower-case words. A vague noun gets
// its subject from where the items link to, what they show, or what is around them.
func RepeatNoun(items []*pagetree.Node) string {
	first := items[0]
	noun := Noun(first)
	if subject := linkSubject(items); subject != "" && (IsVague(noun) || strings.HasSuffix(noun, "item")) {
		if stacked := len(items) > 1 && first.Box() != nil && items[1].Box() != nil && first.Box().X == items[1].Box().X; stacked && noun != "card" && noun != "link" {
			return subject + " row"
		}
		return subject + " " + cmp.Or(noun[strings.LastIndex(noun, " ")+1:], "card")
	}
	if !IsVague(noun) {
		return noun
	}
	noun = cmp.Or(noun, "item")
	if noun == "card" && !slices.ContainsFunc(items, func(n *pagetree.Node) bool { return !showsFigure(n) }) {
		return "stat card"
	}
	for above, depth := first.Up, 0; above != nil && depth < 5 && !above.Is("body"); above, depth = above.Up, depth+1 {
		words := slices.DeleteFunc(strings.Fields(cmp.Or(ClassNoun(above), IDNoun(above), tagNouns[above.Tag])), func(word string) bool {
			return IsVague(inflection.Singular(word)) || word == "wrapper" || word == "group"
		})
		if len(words) > 0 {
			return Words(inflection.Singular(strings.Join(words[:min(2, len(words))], " "))+" "+noun, 3)
		}
	}
	return noun
}

// IsBrief tells a card that is about one thing from a table or an article.
func IsBrief(card *pagetree.Node) bool {
	const few = 200
	return len(card.Words(few)) < few && card.Find(func(d *pagetree.Node) bool { return d.Is("table") }) == nil
}

func showsFigure(n *pagetree.Node) bool {
	return IsBrief(n) && n.Find(func(d *pagetree.Node) bool {
		return d.IsText() && d.Box() != nil && figure.MatchString(strings.TrimSpace(d.Text))
	}) != nil
}

// linkSubject is the kind of record that the items link to: issue for /issues/1 and /issues/2.
func linkSubject(items []*pagetree.Node) string {
	subjects := map[string]int{}
	for _, item := range items {
		var subject string
		item.Find(func(d *pagetree.Node) bool {
			u, err := url.Parse(d.Attrs["href"])
			if err != nil {
				return false
			}
			if steps := strings.Split(strings.Trim(u.Path, "/"), "/"); len(steps) > 1 && weburl.Placeholder(steps[len(steps)-1]) != "" {
				subject = inflection.Singular(Words(steps[len(steps)-2], 2))
			}
			return subject != ""
		})
		if subjects[subject]++; subjects[subject] > max(1, len(items)/2) {
			return subject
		}
	}
	return ""
}
