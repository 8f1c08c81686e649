package markup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// Family is a primitive with the site's looks as its variants, such as Button.
type Family struct {
	Name, Tag string
	Base      []string
	// Variants and Sizes each begin with their default. Only buttons have sizes.
	Variants, Sizes []Variant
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

var (
	metric = regexp.MustCompile(`^(p[trblxy]?|leading|gap(-[xy])?|min-[wh]|rounded(-[a-z]{1,2})?)-|^text-(xs|sm|base|lg|\d?xl|[\d.]+px)$`)
	paint  = regexp.MustCompile(`(^|:)(bg-|border|shadow-|outline|opacity-|underline|no-underline|site-.*gradient)|(^|:)text-(primary|text|muted|link|success|warning|danger|white|black|[a-z]+-\d+)`)
)

func among(roots []*Element, has func(*Element) bool) (members []*Element) {
	for _, root := range roots {
		for e := range root.All() {
			if e.Node != nil && has(e) {
				members = append(members, e)
			}
		}
	}
	return members
}

// GatherFamilies makes the buttons, fields, cards and badges of all pages elements of one component each.
func (s *Site) GatherFamilies(roots []*Element) {
	for _, kind := range families {
		members := among(roots, kind.has)
		if len(members) == 0 {
			continue
		}
		f := &Family{Name: kind.name, Tag: kind.tag}
		isLook := func(class string) bool { return !placement.MatchString(class) }
		isSize := func(string) bool { return false }
		if f.Name == "Button" {
			isSize = func(class string) bool { return metric.MatchString(class) }
			isLook = func(class string) bool {
				return paint.MatchString(class) && !placement.MatchString(class) && !strings.Contains(class, "after:")
			}
		}
		_, f.Variants = Variants(members, isLook)
		f.Variants = f.Variants[:min(len(f.Variants), maxVariants)]
		members = slices.DeleteFunc(members, func(e *Element) bool { return memberOf(f.Variants, e) < 0 })
		f.Base, _ = Variants(members, func(class string) bool { return !placement.MatchString(class) })
		f.Variants = f.axis(members, isLook)
		if f.Sizes = f.axis(members, isSize); len(f.Sizes) == 1 || len(f.Sizes) > maxVariants {
			f.Sizes = nil
		}
		nameSizes(f.Sizes)
		for _, e := range members {
			f.adopt(e)
		}
		s.Families = append(s.Families, f)
	}
	if glyphs := among(roots, func(e *Element) bool { return e.Tag == "Glyph" }); len(glyphs) > 0 {
		s.GlyphClasses, _ = Variants(glyphs, func(class string) bool { return !placement.MatchString(class) })
		for _, e := range glyphs {
			e.Classes = slices.DeleteFunc(e.Classes, func(class string) bool { return slices.Contains(s.GlyphClasses, class) })
		}
	}
}

func (f *Family) axis(members []*Element, counts func(string) bool) []Variant {
	_, variants := Variants(members, func(class string) bool { return counts(class) && !slices.Contains(f.Base, class) })
	return variants
}

func memberOf(variants []Variant, e *Element) int {
	return slices.IndexFunc(variants, func(v Variant) bool { return v.has[e] })
}

// nameSizes calls the commonest size the default, and the others by how their height compares with that.
func nameSizes(sizes []Variant) {
	taken := map[string]bool{}
	for i := range sizes {
		box, usual := sizes[i].Members[0].Node.Box(), sizes[0].Members[0].Node.Box()
		name := "default"
		switch {
		case i == 0:
		case box.Width <= box.Height+8:
			name = "icon"
		case box.Height < usual.Height:
			name = "small"
		case box.Height > usual.Height:
			name = "large"
		default:
			name = "medium"
		}
		sizes[i].Name = tree.Unique(taken, Camel, name, sizes[i].hints...)
	}
}

func (f *Family) adopt(e *Element) {
	var attrs []Attr
	if e.Tag != f.Tag {
		attrs = append(attrs, Attr{Name: "as", Value: Primitive(e.Tag), Noun: "as"})
	}
	given := slices.Clone(f.Base)
	for k, variants := range [][]Variant{f.Variants, f.Sizes} {
		i, axis := memberOf(variants, e), []string{"variant", "size"}[k]
		if i >= 0 {
			given = append(given, variants[i].Classes...)
		}
		if i > 0 {
			typ := tsx.Ref{Name: f.Name + tree.Pascal(axis), From: Primitive(f.Name).From, Type: true}
			attrs = append(attrs, Attr{Name: axis, Value: tsx.String(variants[i].Name), Type: typ, Noun: axis, Hints: []string{strings.ToLower(f.Name)}})
		}
	}
	e.Tag, e.Attrs = f.Name, slices.Concat(attrs, e.Attrs)
	e.Classes = slices.DeleteFunc(e.Classes, func(class string) bool { return slices.Contains(given, class) })
}
