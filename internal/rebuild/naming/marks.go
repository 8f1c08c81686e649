package naming

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
)

var (
	// moduleClass is what CSS Modules write: Header_title__3xY2z, or title_3xY2.
	moduleClass = regexp.MustCompile(`^_?([A-Za-z][A-Za-z-]+?)(?:-module)?(?:_+([a-zA-Z][a-zA-Z-]+))?_+[\w-]{4,8}(?:_\d+)?$`)
	// vendor is the prefix of a builder, a library or a plugin.
	vendor = regexp.MustCompile(`^(elementor(-widget|-element)?|e(-con|-n)?|wp(-block|-element|-container-core)?|wpcf7|w|vk|veu|is-layout|is-style|has|ast|et_pb|framer|` +
		`swiper|slick|owl|splide|bx|Mui|Ra|mat(-mdc)?|mdc|cdk|ng|el|ant|uk|md|ekit|elementskit|woocommerce|wc|shopify|theme|js|aos|animate|bs|tblr|ifm|jet|premium|uael)([-_]+|$|(?P<capital>[A-Z]))`)
	// scheme is the prefix of a naming scheme, such as FLOCSS's p- and c-.
	scheme    = regexp.MustCompile(`^([clpum]|ly|bl|mod)[-_]+`)
	generated = regexp.MustCompile(`^(css|sc|jsx|jss|svelte|astro|emotion|framer|ng-tns|w-node|makeStyles)-|^jss\d|__\w+(-sc)?-\w{5,7}-\d+$|[a-zA-Z]\d+[a-zA-Z]|\d[a-zA-Z]+\d|\d{4}|^_|[^\w-]|^[a-z]{1,3}[A-Z][a-zA-Z]{0,2}[A-Z]`)
	// looks matches the classes that say how a thing looks, or what state it is in, and not what it is.
	looks = regexp.MustCompile(`^-|^(fa|img|tw|u|is|has|no|not)-|` +
		`^(col|g[xy]?|gap|[mp][trblxyse]?|[wh]|z|d|fs|fw|lh|order|offset|size|top|left|right|bottom|inset|start|end|basis|span|opacity|duration|delay|scale)(-(xs|sm|md|lg|x+l))?-?(\d.*|auto|full|px|n\d|none|screen|fit)$|` +
		`^(d|text|bg|border|rounded|shadow|font|flex|grid|align|justify|items|self|place|float|position|overflow|min|max|leading|tracking|space|divide|ring|outline|` +
		`cursor|select|transition|animated?|ease|whitespace|shrink|grow|object|aspect|col|row|pointer|backdrop|fill|stroke|scroll|line|gap|fw|fs|display|translate|order|offset|from|to|via)-|` +
		`^(row|col|flex|grid|block|inline|inline-flex|inline-block|hidden|contents|relative|absolute|fixed|sticky|static|border|rounded|shadow|truncate|group|peer|grow|shrink|` +
		`clearfix|cf|clear|active|current|show|open|fade|collapse|collapsed|disabled|selected|small|tiny|mini|large|basic|ui|fa[srbl]?|bi|ti|svg|fluid|left|right|center|first|last|odd|even|h\d|pc|sp|` +
		`.+-(active|current|cloned|visible|initialized)|wow|fade.*|inview|sr-only|visually-hidden|uppercase|italic|underline|isolate|transition|transform|antialiased|primary|secondary|light|dark|reveal|align\w+)$`)
	spelt = map[string]string{
		"btn": "button", "ttl": "title", "tit": "title", "txt": "text", "img": "image", "desc": "description", "gnav": "nav", "navi": "nav", "gnavi": "nav", "mv": "hero", "kv": "hero",
		"fv": "hero", "mainvisual": "hero", "offcanvas": "drawer", "cat": "category", "sec": "section", "hd": "header", "ft": "footer", "foot": "footer", "num": "number",
		"bnr": "banner", "thumb": "thumbnail", "pankuzu": "breadcrumbs", "breadcrumb": "breadcrumbs", "pagetop": "page top", "ico": "icon", "cont": "content",
		"btns": "buttons", "scrl": "scroll", "imgs": "images", "anker": "anchor", "lst": "list", "tbl": "table", "hdr": "header", "ftr": "footer",
	}
	// wrapping are the words for a box that only holds another.
	wrapping = strings.Fields("wrap wrapper inner outer container root div holder area box block column columns widget element con boxed full parent child default " +
		"group layout flow constrained global padding type status publish hentry template star inserted location markup base other extra further another")
)

// IsGenerated reports whether a class or an id is a build tool's, and so means nothing to a reader.
func IsGenerated(mark string) bool {
	if generated.MatchString(mark) || isModuleClass(mark) {
		return true
	}
	// A hash may happen to have no figure.
	return slices.ContainsFunc(strings.FieldsFunc(mark, func(r rune) bool { return r == '-' || r == '_' }), func(part string) bool {
		const shortestHash = 6
		isHex := !strings.ContainsFunc(part, func(r rune) bool { return !strings.ContainsRune("0123456789abcdef", r) })
		return len(part) >= shortestHash && (isHex || len(Words(part))*5 > len(part)*2 || slices.ContainsFunc(Words(part), isUnspeakable))
	})
}

var (
	consonants = regexp.MustCompile(`^[^aeiouy]{4}|[^aeiouy]{6}`)
	// acronyms may stand in a word and leave it without a vowel for a while.
	acronyms = regexp.MustCompile(`^(btn|ttl|txt|html|http|pdf|css|sns|cms|php|svg|pc|sp|schw|wp|js)`)
)

// isUnspeakable tells letters such as "crgvqe", which nobody chose.
func isUnspeakable(word string) bool {
	return len(word) > 4 && consonants.MatchString(acronyms.ReplaceAllString(word, ""))
}

func isModuleClass(mark string) bool {
	if !moduleClass.MatchString(mark) {
		return false
	}
	tail := mark[strings.LastIndex(mark, "_")+1:]
	return len(tail) < 4 || !lexicon.IsCommon(strings.ToLower(tail)) && (len(Words(tail)) > 1 || strings.ContainsAny(tail[:len(tail)-2], "0123456789")) &&
		slices.ContainsFunc(Words(tail), func(word string) bool { return len(word) < 3 })
}

// IsVendors reports whether a class is that of a builder or a library which the project no longer has.
func IsVendors(class string) bool { return vendor.MatchString(class) }

// IsLooks reports whether a class says how a thing looks, as mt-3 and d-flex do.
func IsLooks(class string) bool { return looks.MatchString(class) || strings.ContainsAny(class, ":[/") }

// Readable returns the words of a class or an id without its hash and its vendor, or "".
func Readable(mark string) string {
	if isModuleClass(mark) {
		parts := moduleClass.FindStringSubmatch(mark)
		mark = parts[1] + "-" + parts[2]
	} else if IsGenerated(mark) {
		return ""
	}
	// A builder may put its prefix before a plugin's.
	for range 2 {
		mark = vendor.ReplaceAllString(mark, "$capital")
	}
	words := Words(scheme.ReplaceAllString(mark, ""))
	for i, word := range words {
		if long, known := spelt[word]; known {
			words[i] = long
		}
	}
	return Join(slices.DeleteFunc(words, func(word string) bool { return len(word) < 2 || slices.Contains(wrapping[len(wrapping)-4:], word) })...)
}

var (
	lookWords = strings.Fields("flex hidden invisible width height align col stretched middle variant desktop tablet revealed populated min max animated sticky fixed visible " +
		"sorting appear inview anime hover active open closed lazyloaded loaded lg md sm xl xs xxl padding margin spacer reverse size")
	// qualities say where a thing is or what it is like, and name nothing.
	qualities = strings.Fields("left right down side center centre one two three four five six first second third last odd even red blue green yellow orange pink purple " +
		"beige brown navy black white gray grey gold dark light color colour background blur glass clean transparent round rounded solid big small large wide narrow half " +
		"layer capa calque ebene artboard draggable ratio asterisk lottie lucide elementor styled")
	patterns = strings.Fields("hero header footer nav navigation navbar menu sidebar banner slider carousel gallery features services pricing faq testimonials reviews team contact about " +
		"news blog posts works products cta breadcrumbs pagination search cart form table tabs accordion card button logo steps stats video map social comments newsletter " +
		"partners clients projects portfolio careers access greeting concept history events schedule benefits price title heading image icon drawer dialog toolbar")
)

// gluedLook matches a word such as "nobottommargin".
var gluedLook = regexp.MustCompile(`(margin|padding|hidden)$|^no\w*(border|shadow|radius)$`)

// IsPattern reports whether a word names a well-known part of a page.
func IsPattern(word string) bool {
	return slices.Contains(patterns, word) || slices.Contains(patterns, word+"s")
}

// IsThing reports whether a name ends in a word that any reader knows as a noun of pages.
func IsThing(name string) bool {
	last := name[strings.LastIndex(name, " ")+1:]
	return last != "" && (IsPattern(last) || IsCommon(last))
}

// OfMark names a thing by a class or an id, or gives "".
func OfMark(mark string, onlyCommon bool) string {
	if IsLooks(mark) {
		return ""
	}
	mark, _, _ = strings.Cut(mark, "--")
	all := strings.Fields(Readable(mark))
	// A builder's class names a thing only where it ends in a known part of a page.
	isLook := func(word string) bool { return slices.Contains(lookWords, word) || gluedLook.MatchString(word) }
	if slices.ContainsFunc(all, isLook) || (IsVendors(mark) && (len(all) == 0 || !IsPattern(all[len(all)-1]))) {
		return ""
	}
	words := slices.DeleteFunc(all, func(word string) bool {
		return slices.Contains(wrapping, word) || slices.Contains(grammar, word) || slices.Contains(qualities, word)
	})
	isCode := func(word string) bool { return len(word) <= 3 && !lexicon.IsCommon(word) && word != "cta" }
	if words = slices.DeleteFunc(words, isCode); onlyCommon && !IsCommon(strings.Join(words, " ")) {
		return ""
	}
	if i := slices.IndexFunc(words, IsPattern); i >= 0 && len(words) > 2 {
		words = words[i:]
	}
	const most = 3
	return strings.Join(words[max(0, len(words)-most):], " ")
}

var markupWords = strings.Fields("accordion carousel cta drawer dropdown jumbotron navbar topbar toolbar tooltip popover pager thead tbody pane hamburger burger " +
	"masthead eyebrow subheader subnav submenu checkbox textarea btn divider separator spinner loader overlay backdrop toggler opener caret chevron arrow dot " +
	"circle square wrap wrapper slider stepper chip pill lg md sm xl xs li ul dl dt dd sr nowrap")

// IsCommon reports whether all the words of an identifier are ones that any site might use, so that it is nobody's data.
func IsCommon(mark string) bool {
	const mostFigures = 2
	figures := 0
	for _, r := range mark {
		if r >= '0' && r <= '9' {
			figures++
		}
	}
	isASCII := !strings.ContainsFunc(mark, func(r rune) bool { return r > 0x7f || r == '@' })
	return isASCII && figures <= mostFigures && !slices.ContainsFunc(wordPattern.FindAllString(mark, -1), func(word string) bool {
		word = strings.ToLower(word)
		return len(word) > 1 && spelt[word] == "" && !slices.Contains(markupWords, word) && !lexicon.IsInterfaceWord(word)
	})
}
