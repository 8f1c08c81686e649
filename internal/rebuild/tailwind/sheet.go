package tailwind

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/emit/theme"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// Dark says what turns the dark theme on.
type Dark string

// The ways. A project with no dark theme has none.
const (
	DarkByPreference Dark = "preference"
	DarkByClass      Dark = "class"
)

// Sheet collects the theme and the layer for the classes that it hands out.
type Sheet struct {
	// remScales is true while a page is styled whose rem changes with the window, so that pixels cannot be rems.
	remScales bool
	// URL replaces a url() of the site's by a value of the project's.
	URL func(address string) string
	// HasFontFiles is true for a project that has the site's own.
	HasFontFiles bool
	// Families are the font families in use, in lower case.
	Families map[string]bool
	// Dropped counts, by property, the declarations that could not be written.
	Dropped map[string]int

	dark       Dark
	variables  map[variable]*theme.Variable
	colorNames map[string][]string
	usualDark  map[string]string
	primary    string
	fontRoles  map[string]string
	edgeNames  map[int]string
	rules      []rule
	ruleNames  map[string]string
	keys       map[string]string
	variants   map[string]bool
	taken      map[string]bool
	noun       string // of the element being written
}

type variable struct {
	namespace theme.Namespace
	key       string
}

// New begins the sheet of a project.
func New(tokens blueprint.DesignTokens, trees []*pagetree.Tree, dark Dark) *Sheet {
	s := &Sheet{
		Families: map[string]bool{}, Dropped: map[string]int{}, dark: dark, variables: map[variable]*theme.Variable{}, colorNames: map[string][]string{},
		usualDark: map[string]string{}, fontRoles: map[string]string{}, edgeNames: map[int]string{}, ruleNames: map[string]string{}, keys: map[string]string{},
		variants: map[string]bool{}, taken: map[string]bool{},
	}
	for _, font := range slices.Backward(tokens.Fonts) {
		if slices.Contains([]string{"body", "heading", "code"}, font.Name) {
			s.fontRoles[strings.ToLower(font.Family)] = font.Name
		}
	}
	s.addRoles(tokens.Palette, trees)
	s.nameBreakpoints(trees)
	return s
}

func (s *Sheet) define(namespace theme.Namespace, key, value string) *theme.Variable {
	at := variable{namespace, key}
	if s.variables[at] == nil {
		s.variables[at] = &theme.Variable{Namespace: namespace, Key: key, Value: value}
	}
	return s.variables[at]
}

// fixed writes a number with that many decimals or, for a negative count, with at most that many.
func fixed(v float64, decimals int) string {
	text := strconv.FormatFloat(v, 'f', max(decimals, -decimals), 64)
	if decimals < 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

var breakpointBands = []struct {
	below int
	name  string
}{{540, "xs"}, {700, "sm"}, {900, "md"}, {1100, "lg"}, {1340, "xl"}, {1700, "2xl"}, {4000, "3xl"}}

// nameBreakpoints gives Tailwind's usual name to the most used width of each band.
func (s *Sheet) nameBreakpoints(trees []*pagetree.Tree) {
	uses := map[int]int{}
	for _, t := range trees {
		for _, style := range t.Styles {
			for _, edge := range pagetree.Edges(style)[1:] {
				uses[edge]++
			}
		}
	}
	named := map[string]bool{}
	for _, width := range slices.SortedFunc(maps.Keys(uses), func(a, b int) int { return cmp.Or(uses[b]-uses[a], a-b) }) {
		for _, band := range breakpointBands {
			if width >= band.below {
				continue
			}
			if !named[band.name] {
				named[band.name], s.edgeNames[width] = true, band.name
			}
			break
		}
	}
}

func (s *Sheet) breakpoint(width int) string {
	px := strconv.Itoa(width) + "px"
	return s.define(theme.Breakpoint, cmp.Or(s.edgeNames[width], px), px).Key
}

// replaced are the namespaces whose defaults the site's values take the place of.
var replaced = []theme.Namespace{theme.Color, theme.Text, theme.Breakpoint}

var namespaceOrder = []theme.Namespace{theme.Color, theme.Font, weights, theme.Text, leadings, trackings, theme.Spacing, theme.Radius, theme.Shadow, theme.Breakpoint}

// Theme returns the @theme block and the dark theme's values.
func (s *Sheet) Theme() string {
	var groups []string
	var dark []*theme.Variable
	for _, namespace := range namespaceOrder {
		var group string
		if slices.Contains(replaced, namespace) {
			group = fmt.Sprintf("  --%s-*: initial;\n", namespace)
		}
		for _, v := range s.sorted(namespace) {
			if group += tsx.Declaration(1, v.Name(), v.Value); v.Dark != "" {
				dark = append(dark, v)
			}
		}
		if group != "" {
			groups = append(groups, group)
		}
	}
	css := "@theme {\n" + strings.Join(groups, "\n") + "}\n"
	opening, depth, closing := "\n@media (prefers-color-scheme: dark) {\n  :root {\n", 2, "  }\n}\n"
	if s.dark == DarkByClass {
		opening, depth, closing = "\n@custom-variant dark (&:where(.dark, .dark *));\n\n:root.dark {\n", 1, "}\n"
	}
	if s.dark == "" {
		return css
	}
	css += opening + tsx.Declaration(depth, "color-scheme", "dark")
	for _, v := range dark {
		css += tsx.Declaration(depth, v.Name(), v.Dark)
	}
	return css + closing
}

// sorted lists a namespace: roles first, then by family and size.
func (s *Sheet) sorted(namespace theme.Namespace) (list []*theme.Variable) {
	for at, v := range s.variables {
		if at.namespace == namespace {
			list = append(list, v)
		}
	}
	rank := func(v *theme.Variable) (role int, family string, size float64) {
		role = slices.Index(blueprint.ColorRoles, v.Key)
		family, shade, _ := strings.Cut(v.Key, "-")
		if size, unit, ok := split(v.Value); ok {
			return 0, unit, size
		} else if role < 0 {
			role = len(blueprint.ColorRoles)
		}
		return role, family, parse(shade)
	}
	slices.SortFunc(list, func(a, b *theme.Variable) int {
		roleA, familyA, sizeA := rank(a)
		roleB, familyB, sizeB := rank(b)
		return cmp.Or(roleA-roleB, cmp.Compare(familyA, familyB), cmp.Compare(sizeA, sizeB), cmp.Compare(a.Key, b.Key))
	})
	return list
}

// Layer returns the variants and the utilities of the project's own, for the classes that pass the test.
func (s *Sheet) Layer(used func(class string) bool) string {
	parts := []string{"@layer base {\n  button:enabled {\n    cursor: pointer;\n  }\n}\n"}
	for _, name := range sortedKeys(s.variants) {
		parts = append(parts, fmt.Sprintf("@custom-variant %s (%s);\n", name, customVariants[name]))
	}
	for _, r := range s.rules {
		if !used(r.name) {
			continue
		}
		text := "@utility " + r.name + " {\n"
		for _, property := range sortedKeys(r.declarations) {
			text += tsx.Declaration(1, property, r.declarations[property])
		}
		parts = append(parts, text+"}\n")
	}
	return strings.Join(parts, "\n")
}
