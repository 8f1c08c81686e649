// Package style compiles a site's rules. Each becomes a base rule, a named rule or utilities on
// its elements, such that every element keeps its winning declarations at each width and in each state.
//
// The steps are: match each rule against every page (match.go), find what wins (cascade.go), fill
// in variables (variables.go), choose each rule's place (tiers.go), write utilities (utilities.go),
// tidy the selectors that stay (selectors.go, names.go), and print them (sheet.go).
package style

import (
	"maps"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
)

// Options say where the rules come from, and what may be kept of them.
type Options struct {
	// Sheet returns a stored style sheet.
	Sheet func(snapshot.SheetRef) (*snapshot.Sheet, error)
	// Rewrite gives a value the project's addresses and words.
	Rewrite func(property, value string) string
	// Rename gives a part of a selector the names that the project's elements have.
	Rename func(css.Simple) css.Simple
	// Roles are the colours that the blueprint knows by role.
	Roles map[string]colour.Colour
	// DarkByClass is true where the class "dark" turns the dark theme on.
	DarkByClass bool
	// Own are the classes that the project itself defines.
	Own map[string]bool
	// OnlyCommon keeps out the names that may be someone's data.
	OnlyCommon bool
}

// Sheets are the project's styles.
type Sheets struct {
	Tokens []tailwind.Token
	// Base is for theme.css and Named for layer.css. Fonts and AtRules, such as keyframes, are those that they use.
	Base, Named, Fonts, AtRules []Rule
	// Unclaimed are the named classes that Tailwind must not take for its own.
	Unclaimed []string
	// Variants are those that the utilities use.
	Variants []string
	// NamedOnce counts the named rules that style one line of code.
	NamedOnce int
	classes   map[string]bool
}

// IsNamed reports whether a class has a rule of its own.
func (s *Sheets) IsNamed(class string) bool { return s.classes[class] }

type compiler struct {
	Options
	site  *dom.Site
	theme *tailwind.Theme
	// rightToLeft is the first page's direction, and runsBothWays is true if another page has the other.
	rightToLeft, runsBothWays bool

	count     int
	rules     []*rule
	index     ruleIndex
	ownRules  map[string]*rule
	layers    []string
	keyframes map[string][]*written
	atRules   []*written

	// elements are those that stay, in document order.
	elements, bodies []*element
	positions        map[int][]*element
	cascades         map[cascadeKey]*cascade
	used             []*cascade
	contests         []contest
	unsayable        map[*rule]bool

	// hooks are the classes that we have added to selectors, and scopes those that stand for sets of pages.
	hooks  map[string]bool
	scopes map[string]string
	// switched are the elements whose state a kept selector tests.
	switched   map[*element]bool
	scopeNames *naming.Scope
	// deviceClasses are those that the html and body elements had only at some widths, and now keep.
	deviceClasses map[*dom.Node][]string

	registered map[string]registration
	changing   map[string]bool
	lights     map[string]themedColour
	// proseVariables are those that rules for running text set.
	proseVariables map[string]bool
	// tokens gives the theme's name for a variable.
	tokens map[string]string
	// classOrders gives each set of named classes the order in which it was first met.
	classOrders map[string][]string
	// inheritsSizing is true where a rule passes box-sizing down, and mayRunLeft where some text is written from the right.
	inheritsSizing, mayRunLeft bool
}

// Compile returns the site with the classes that the project needs, and the sheets that go with them.
func Compile(input *dom.Site, opts Options) (*dom.Site, *Sheets, error) {
	c := &compiler{
		Options: opts, site: input.Clone(), theme: tailwind.NewTheme(), index: ruleIndex{}, ownRules: map[string]*rule{}, keyframes: map[string][]*written{},
		positions: map[int][]*element{}, cascades: map[cascadeKey]*cascade{}, unsayable: map[*rule]bool{},
		switched: map[*element]bool{}, hooks: map[string]bool{}, scopes: map[string]string{}, scopeNames: naming.NewScope(naming.Kebab),
		registered: map[string]registration{}, changing: map[string]bool{}, lights: map[string]themedColour{}, tokens: map[string]string{},
		classOrders: map[string][]string{}, deviceClasses: map[*dom.Node][]string{},
	}
	c.readDirections()
	c.theme.Roles, c.theme.OnlyCommon = opts.Roles, opts.OnlyCommon
	all, err := c.mergeSheets()
	if err != nil {
		return nil, nil, err
	}
	for _, w := range all {
		c.addWritten(w)
	}
	c.readRegistrations()
	c.matchAll()
	c.findChanging()
	c.readRoot()
	c.nameThemedColours()
	c.resolveDeclarations()
	c.dropDeadRules()
	c.assignTiers()
	for _, k := range c.used {
		k.findGroups()
	}
	return c.site, c.finish(), nil
}

// readRoot finds the size of a rem, and the body's type.
func (c *compiler) readRoot() {
	body := c.bodies[0].cascade
	size := func(k *cascade, outer float64) float64 {
		sizes := k.values(propertyKey{name: "font-size"})
		if len(sizes) == 0 {
			return outer
		}
		n, unit, _ := css.Dimension(sizes[0])
		if len(sizes) > 1 || (k.tag == "html" && !isCovered(condition{}, k.live[propertyKey{name: "font-size"}])) {
			return 0
		}
		return n * map[string]float64{"px": 1, "%": outer / 100, "em": outer, "rem": outer, "pt": 4.0 / 3}[unit]
	}
	c.theme.Rem = size(body.parent, 16)
	for _, other := range c.bodies {
		if size(other.cascade.parent, 16) != c.theme.Rem {
			c.theme.Rem = 0
		}
	}
	if px := size(body, c.theme.Rem); px >= 12 {
		c.theme.BodySize = px
	}
	for _, k := range []*cascade{body.parent, body} {
		if fonts := k.values(propertyKey{name: "font-family"}); len(fonts) > 0 && fonts[0] != "inherit" {
			c.theme.BodyFont = fonts[0]
		}
	}
}

// nameThemedColours gives tokens to the changing colours that something uses.
func (c *compiler) nameThemedColours() {
	isUsed := map[string]bool{}
	for _, k := range c.used {
		for _, entries := range k.live {
			for _, e := range entries {
				if len(c.lights) > 0 && !e.decl.isVariable() {
					for _, name := range variablesIn(k.resolve(e.decl.Value, e.rule.pseudo, e.from, e.variant)) {
						isUsed[name] = true
					}
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.lights)) {
		if isUsed[name] {
			c.tokens[name] = c.theme.AddThemed(c.lights[name].words, c.lights[name].light)
		}
	}
}
