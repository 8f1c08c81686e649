package tailwind

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// rule is a utility of the project's own.
type rule struct {
	name string
	declarations
}

var (
	// shortValue is what may stand in a class: no site's words, and nothing to escape.
	shortValue   = regexp.MustCompile(`^(-?[\d.]+[a-z%]*|calc\([-+*/ \d.a-z%]{1,24}\))$`)
	propertyName = regexp.MustCompile(`^-?[a-z][a-z-]*$`)
	cssString    = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	cssEscape    = regexp.MustCompile(`\\([0-9a-fA-F]{1,6} ?|.)`)
	// unsafeCSS matches what could end a declaration or call one of Tailwind's functions.
	unsafeCSS = regexp.MustCompile(`[{};!@\\'"\n]|/\*|\btheme\(|--[\w-]+\(|image-set\(|\bsrc\(`)
)

// arbitrary writes a short value in brackets, or returns "".
func arbitrary(prefix, value string) string {
	if !shortValue.MatchString(value) {
		return ""
	}
	return prefix + "-[" + strings.ReplaceAll(value, " ", "") + "]"
}

// Unquote returns the text of a CSS string.
func Unquote(literal string) string {
	return cssEscape.ReplaceAllStringFunc(literal[1:len(literal)-1], func(escape string) string {
		if code, err := strconv.ParseUint(strings.TrimSpace(escape[1:]), 16, 21); err == nil {
			return string(rune(code))
		}
		return escape[1:]
	})
}

// defused puts a word joiner, which shows nothing, into what Vite looks for in
// the built style sheet with no regard to strings.
var defused = strings.NewReplacer("@", "@\u2060", "/*", "/\u2060*", "*/", "*\u2060/", "\u2060", "")

// Quote writes a CSS string in which only letters, digits and plain marks stand for themselves.
func Quote(text string) string {
	var b strings.Builder
	escaped := false
	for _, r := range defused.Replace(text) {
		// An escape would swallow a space after it.
		if escaped = !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:+#", r) && (r != ' ' || escaped); escaped {
			fmt.Fprintf(&b, `\%06x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

// safeValue returns a value that cannot be more than a value, or "".
func safeValue(value string) string {
	if unsafeCSS.MatchString(cssString.ReplaceAllString(value, "")) {
		return ""
	}
	return cssString.ReplaceAllStringFunc(value, func(literal string) string { return Quote(Unquote(literal)) })
}

// layered puts the declarations that no utility says into the project's own layer, and returns their
// classes. Those of one background or one mask share a class.
func (s *Sheet) layered(d declarations) (classes []string) {
	groups := map[string]declarations{}
	for _, property := range sortedKeys(d) {
		written := s.written(property, d[property])
		if written == nil {
			continue
		}
		what := cmp.Or(shortNames[property], tree.Words(strings.TrimPrefix(property, "-webkit-"), 3))
		switch family, _, _ := strings.Cut(property, "-"); {
		case family == "background" || family == "mask":
			what = tree.Words(s.noun, 2) + " " + family
		case plainWord.MatchString(d[property]):
			what += " " + tree.Words(d[property], 3)
		default:
			what = tree.Words(s.noun, 2) + " " + what
		}
		if groups[what] == nil {
			groups[what] = declarations{}
		}
		maps.Copy(groups[what], written)
	}
	for _, what := range sortedKeys(groups) {
		classes = append(classes, s.named(what, groups[what]))
	}
	return classes
}

// written returns the CSS for one declaration, or nil if it needs none or can have none.
func (s *Sheet) written(property, value string) declarations {
	if value == "" || (property == "content" && value == `""`) {
		return nil
	}
	light, _, _ := strings.Cut(value, darkSeparator+"#")
	value = safeValue(s.withTheme(pagetree.ReplaceURLs(light, s.URL)))
	switch {
	case value == "" || !propertyName.MatchString(property) || strings.HasPrefix(property, "scale-"):
		s.Dropped[property]++
		return nil
	case strings.HasPrefix(property, "translate-"):
		return declarations{"--tw-" + property: value, "translate": "var(--tw-translate-x, 0) var(--tw-translate-y, 0)"}
	case property == "content" || property == "border-style": // Tailwind's own utilities read these from a variable
		return declarations{"--tw-" + property: value, property: "var(--tw-" + property + ")"}
	}
	return declarations{property: value}
}

var shortNames = map[string]string{"grid-template-columns": "columns", "grid-template-rows": "rows", "grid-template-areas": "areas", "vertical-align": "shift"}

// named returns the class of a rule of the project's own.
func (s *Sheet) named(noun string, d declarations) string {
	key := fmt.Sprint(d)
	if s.ruleNames[key] == "" {
		// The prefix keeps the name clear of Tailwind's own.
		s.ruleNames[key] = "site-" + tree.Unique(s.taken, kebab, noun, s.noun)
		s.rules = append(s.rules, rule{s.ruleNames[key], d})
	}
	return s.ruleNames[key]
}

func kebab(words string) string { return strings.Join(strings.Fields(words), "-") }

// keyFor returns the key of a theme value that has no size to be named by.
func (s *Sheet) keyFor(namespace any, value, noun string, hints ...string) string {
	id := fmt.Sprint(namespace, " ", value)
	if s.keys[id] == "" {
		prefix := fmt.Sprint(namespace, "/")
		spell := func(words string) string {
			all := strings.Fields(words)
			own := len(all) - len(strings.Fields(noun))
			return prefix + strings.Join(slices.Concat(all[own:], all[:own]), "-")
		}
		s.keys[id] = strings.TrimPrefix(tree.Unique(s.taken, spell, noun, hints...), prefix)
	}
	return s.keys[id]
}

// customVariants are the conditions that Tailwind has no word for. Keyboard focus opens what the pointer does.
var customVariants = map[string]string{
	"parent-hover":      ":is(:hover, :focus-within) > &",
	"grandparent-hover": ":is(:hover, :focus-within) > * > &",
	"ancestor-hover":    ":is(:hover, :focus-within) > * > * > &",
	"after-checked":     ":checked + &",
	"current":           `&:where([aria-current="page"], [aria-current="page"] *)`,
	"in-current":        `&:where(.current-scope:has([aria-current="page"]), .current-scope:has([aria-current="page"]) *)`,
}

var stateVariants = map[string]string{
	"hover": "hover", "focus": "focus", "focus-visible": "focus-visible", "focus-within": "focus-within", "checked": "checked", "previous-checked": "after-checked",
	"ancestor-hover-1": "parent-hover", "ancestor-hover-2": "grandparent-hover", "ancestor-hover-3": "ancestor-hover",
}

var containerQuery = regexp.MustCompile(`^([a-z][a-z-]* )?(not )?\((min-width:|max-width:|width [<>]=?) ([\d.]+(?:px|rem|em))\)$`)

// variantOf names a block's condition, or returns "" if the project cannot have it.
func (s *Sheet) variantOf(b snapshot.Block, _ Subject) string {
	if b.Container == "" {
		return stateVariants[b.State]
	}
	groups := containerQuery.FindStringSubmatch(strings.Replace(b.Container, "not (", " not (", 1))
	if groups == nil {
		groups = containerQuery.FindStringSubmatch(b.Container)
	}
	if groups == nil {
		s.Dropped["@container"]++
		return ""
	}
	below := strings.Contains(groups[3], "max") || strings.Contains(groups[3], "<")
	variant := map[bool]string{true: "@max-[", false: "@min-["}[below != (groups[2] != "" || groups[1] == "not ")] + groups[4] + "]"
	if name := strings.TrimSpace(groups[1]); name != "" && name != "not" {
		variant += "/" + name
	}
	return variant
}

// UseVariant makes the theme define a variant of the project's own.
func (s *Sheet) UseVariant(name string) { s.useVariant(name) }

func (s *Sheet) useVariant(name string) {
	if name = strings.TrimSuffix(name, ":"); customVariants[name] != "" {
		s.variants[name] = true
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
