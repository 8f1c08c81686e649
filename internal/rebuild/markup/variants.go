package markup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// Variant is one look.
type Variant struct {
	Name    string
	Classes []string
	// Members are the elements that have it.
	Members []*Element
	has     map[*Element]bool
	hints   []string
}

// Variants splits the classes of elements, as far as they pass the test, into those that all
// have and a named set for each look. The commonest look comes first.
func Variants(elements []*Element, counts func(class string) bool) (base []string, variants []Variant) {
	uses := map[string]int{}
	for _, e := range elements {
		for _, class := range e.Classes {
			uses[class]++
		}
	}
	base = slices.DeleteFunc(slices.Clone(elements[0].Classes), func(class string) bool { return uses[class] < len(elements) || !counts(class) })
	places := map[string]int{}
	for _, e := range elements {
		own := slices.DeleteFunc(slices.Clone(e.Classes), func(class string) bool { return uses[class] >= len(elements) || !counts(class) })
		key := strings.Join(own, " ")
		if _, known := places[key]; !known {
			places[key], variants = len(variants), append(variants, Variant{Classes: own, has: map[*Element]bool{}})
		}
		v := &variants[places[key]]
		v.Members, v.has[e] = append(v.Members, e), true
	}
	slices.SortStableFunc(variants, func(a, b Variant) int { return len(b.Members) - len(a.Members) })
	nameVariants(variants)
	return base, variants
}

var (
	toneClass = regexp.MustCompile(`^(?:bg|border(?:-[trbl])?|text)-(primary|success|warning|danger|muted|link|surface|white|black|[a-z]+-\d+)`)
	toneWord  = regexp.MustCompile(`(?:^|[-_])(outline|ghost)?-?(primary|secondary|success|info|warning|danger|light|dark|outline|ghost|active|current|selected|disabled|red|green|blue)$`)
	sizeWord  = regexp.MustCompile(`(?:^|[-_])(small|large|sm|lg|xl|icon|link|wide|narrow)$`)
)

func nameVariants(variants []Variant) {
	siteClasses := map[string]int{}
	for _, v := range variants {
		for _, class := range siteClassesOf(v.Members[0]) {
			siteClasses[class]++
		}
	}
	taken := map[string]bool{}
	for i := range variants {
		v := &variants[i]
		var words []string
		if n := v.Members[0].Node; n != nil && slices.Contains(n.States, pagetree.Current) {
			words = append(words, "current")
		}
		var sizes []string
		for _, class := range siteClassesOf(v.Members[0]) {
			if groups := toneWord.FindStringSubmatch(class); groups != nil && siteClasses[class] < len(variants) && !strings.HasPrefix(class, "text-") {
				words = append(words, tree.Words(groups[1]+" "+groups[2], 2))
			} else if groups := sizeWord.FindStringSubmatch(class); groups != nil && siteClasses[class] < len(variants) {
				sizes = append(sizes, groups[1])
			}
		}
		for _, class := range v.Classes {
			if groups := toneClass.FindStringSubmatch(class); groups != nil {
				words = append(words, tree.Words(groups[1], 1))
			}
		}
		words = append(words, sizes...)
		for _, class := range v.Classes {
			words = append(words, effectOf(class))
		}
		words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
		v.hints = words
		isUsual := i == 0 && (len(variants) == 1 || len(v.Members) > len(variants[1].Members))
		switch {
		case len(words) == 0 && i > 0:
			words = []string{"plain"}
		case len(words) == 0, isUsual && words[0] != "primary":
			words = []string{"default"}
		}
		v.Name = tree.Unique(taken, Camel, words[0], words[1:]...)
	}
}

func siteClassesOf(e *Element) []string {
	if e.Node == nil {
		return nil
	}
	return strings.Fields(e.Node.Attrs["class"])
}

var effects = map[string]string{
	"m": "spaced", "p": "padded", "w": "wide", "h": "tall", "size": "sized", "border": "bordered", "rounded": "rounded", "shadow": "raised", "font": "bold", "bg": "filled",
	"hidden": "hidden", "opacity": "faded", "basis": "wide", "max": "limited", "text": "text", "leading": "loose", "site": "custom",
}

// effectOf says in a word what a class does.
func effectOf(class string) string {
	utility := strings.TrimPrefix(class[strings.LastIndex(class, ":")+1:], "-")
	root, _, _ := strings.Cut(utility, "-")
	if len(root) == 2 && (root[0] == 'm' || root[0] == 'p') {
		root = root[:1]
	}
	return cmp.Or(effects[root], tree.Words(root, 1))
}

// Looks is the table of variants as it is written.
func Looks(variants []Variant) (table tsx.Object) {
	for _, v := range variants {
		table = append(table, tsx.Property{Key: v.Name, Value: tsx.String(strings.Join(v.Classes, " "))})
	}
	return table
}
