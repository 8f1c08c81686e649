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

// Family is a primitive with the site's looks as its variants, such as Button.
type Family struct {
	Name, Tag string
	Base      []string
	Variants  []Variant
}

// Variant is one look.
type Variant struct {
	Name    string
	Classes []string
	// Members are the elements that have it.
	Members []*Element
}

// maxVariants keeps a family's file short. Rarer looks stay on their elements.
const maxVariants = 24

var families = []struct {
	name, tag string
	has       func(*Element) bool
}{
	{"Button", "button", isButton},
	{"Input", "input", func(e *Element) bool {
		return e.Tag == "input" && (e.Node.Role == "textbox" || e.Node.Role == "searchbox" || e.Node.Role == "spinbutton") && len(e.Classes) > 2
	}},
	{"Card", "div", func(e *Element) bool {
		return e.Tag == "div" && strings.HasSuffix(e.Node.Component, "Card") && isPainted(e)
	}},
	{"Badge", "span", func(e *Element) bool {
		return e.Tag == "span" && badgeClass.MatchString(e.Node.Attrs["class"]) && isPainted(e)
	}},
}

var (
	badgeClass  = regexp.MustCompile(`(^|[ _-])(badge|chip|pill)( |$)`)
	buttonClass = regexp.MustCompile(`(?i)(^|[ _-])(btn|button)([ _-]|$)`)
	// placement matches the classes that say where an element goes, which stay with it.
	placement = regexp.MustCompile(`^(group/|current-scope)|(^|:)-?(m[trblxy]?|w|h|size|max-w|top|right|bottom|left|inset|z|order|col|row|self|float|basis|translate)-|` +
		`(^|:)(absolute|fixed|grow|shrink-0|hidden)$|^(xs|sm|md|lg|x?\d?xl|max-\w+|\d+px):`)
)

func isPainted(e *Element) bool {
	return slices.ContainsFunc(e.Classes, func(c string) bool {
		return strings.HasPrefix(c, "bg-") || c == "border" || strings.HasPrefix(c, "shadow-")
	})
}

func isButton(e *Element) bool {
	pressed := e.Tag == "button" || e.Tag == "Link" || e.Tag == "ToggleButton"
	padded := slices.ContainsFunc(e.Classes, func(c string) bool { return strings.HasPrefix(c, "px-") || strings.HasPrefix(c, "p-") })
	box := e.Node.Box()
	small := box != nil && box.Height <= 100 && !strings.HasSuffix(e.Node.Component, "Card")
	return pressed && padded && small && isPainted(e) && (e.Node.Is("button") || buttonClass.MatchString(e.Node.Attrs["class"]) || e.Node.Component == "")
}

// GatherFamilies makes the buttons, fields, cards and badges of all pages elements of one component each.
func (s *Site) GatherFamilies(roots []*Element) {
	for _, kind := range families {
		var members []*Element
		for _, root := range roots {
			for e := range root.All() {
				if e.Node != nil && kind.has(e) {
					members = append(members, e)
				}
			}
		}
		if len(members) == 0 {
			continue
		}
		f := &Family{Name: kind.name, Tag: kind.tag}
		f.Base, f.Variants = Variants(members, func(class string) bool { return !placement.MatchString(class) })
		f.Variants = f.Variants[:min(len(f.Variants), maxVariants)]
		for i, v := range f.Variants {
			for _, e := range v.Members {
				f.adopt(e, v.Name, i == 0)
			}
		}
		s.Families = append(s.Families, f)
	}
}

func (f *Family) adopt(e *Element, variant string, isDefault bool) {
	var attrs []Attr
	if e.Tag != f.Tag {
		attrs = append(attrs, Attr{Name: "as", Value: Primitive(e.Tag), Noun: "as"})
	}
	if !isDefault {
		typ := tsx.Ref{Name: f.Name + "Variant", From: Primitive(f.Name).From, Type: true}
		attrs = append(attrs, Attr{Name: "variant", Value: tsx.String(variant), Type: typ, Noun: strings.ToLower(f.Name) + " variant"})
	}
	e.Tag, e.Attrs = f.Name, slices.Concat(attrs, e.Attrs)
	e.Classes = slices.DeleteFunc(e.Classes, func(class string) bool { return !placement.MatchString(class) })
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
			places[key], variants = len(variants), append(variants, Variant{Classes: own})
		}
		variants[places[key]].Members = append(variants[places[key]].Members, e)
	}
	slices.SortStableFunc(variants, func(a, b Variant) int { return len(b.Members) - len(a.Members) })
	nameVariants(variants)
	return base, variants
}

var (
	toneClass = regexp.MustCompile(`^(?:bg|border(?:-[trbl])?|text)-(primary|success|warning|danger|muted|link|surface|white|black|[a-z]+-\d+)`)
	toneWord  = regexp.MustCompile(`(?:^|[-_])(primary|secondary|success|info|warning|danger|light|dark|outline|ghost|link|active|current|selected|disabled|small|large|sm|lg|xl|icon|red|green|blue)$`)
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
		for _, class := range siteClassesOf(v.Members[0]) {
			if groups := toneWord.FindStringSubmatch(class); groups != nil && siteClasses[class] < len(variants) {
				words = append(words, groups[1])
			}
		}
		for _, class := range v.Classes {
			if groups := toneClass.FindStringSubmatch(class); groups != nil {
				words = append(words, tree.Words(groups[1], 1))
			}
		}
		for _, class := range v.Classes {
			words = append(words, effectOf(class))
		}
		words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
		if isUsual := i == 0 && (len(variants) == 1 || len(v.Members) > len(variants[1].Members)); len(words) == 0 || (isUsual && words[0] != "primary") {
			words = []string{map[bool]string{true: "default", false: "plain"}[i == 0]}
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
	if len(root) == 2 && strings.Contains("mp", root[:1]) {
		root = root[:1]
	}
	return cmp.Or(effects[root], tree.Words(root, 1))
}
