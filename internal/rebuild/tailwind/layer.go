package tailwind

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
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
	value = SafeValue(s.withTheme(pagetree.ReplaceURLs(value, s.URL)))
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

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
