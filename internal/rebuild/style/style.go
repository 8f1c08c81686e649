// Package style compiles a site's rules. Each becomes a base rule, a named rule or utilities on
// its elements, such that every element keeps its winning declarations at each width and in each state.
//
// The steps are: match each rule against every page (match.go), find what wins (cascade.go), fill
// in variables (variables.go), choose each rule's place (tiers.go), write utilities (utilities.go),
// tidy the selectors that stay (selectors.go, names.go), and print them (sheet.go).
package style

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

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
	site        *dom.Site
	theme       *tailwind.Theme
	rightToLeft bool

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

	registered map[string]registration
	changing   map[string]bool
	lights     map[string]themedColour
	// proseVariables are those that rules for running text set.
	proseVariables map[string]bool
	// tokens gives the theme's name for a variable.
	tokens map[string]string
}

// Compile returns the site with the classes that the project needs, and the sheets that go with them.
func Compile(input *dom.Site, opts Options) (*dom.Site, *Sheets, error) {
	c := &compiler{
		Options: opts, site: input.Clone(), theme: tailwind.NewTheme(), index: ruleIndex{}, ownRules: map[string]*rule{}, keyframes: map[string][]*written{},
		positions: map[int][]*element{}, cascades: map[cascadeKey]*cascade{}, unsayable: map[*rule]bool{},
		switched: map[*element]bool{}, hooks: map[string]bool{}, scopes: map[string]string{}, scopeNames: naming.NewScope(naming.Kebab),
		registered: map[string]registration{}, changing: map[string]bool{}, lights: map[string]themedColour{}, tokens: map[string]string{},
	}
	first := c.site.Pages[0]
	c.rightToLeft = first.Root.Attr("dir") == "rtl" || first.Body().Attr("dir") == "rtl"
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

// matchAll finds each element's rules, and takes out the elements that nothing ever shows.
func (c *compiler) matchAll() {
	var all []*element
	for _, page := range c.site.Pages {
		root := &element{Node: page.Root, page: page, load: loadOf(page), place: 1}
		all = appendTree(all, root)
		c.bodies = append(c.bodies, root.children[0])
	}
	numbers := map[string]int{}
	for _, e := range all {
		c.matchRules(e)
		if e.parent == nil || e.inProse {
			continue
		}
		key := fmt.Sprint(e.parent.position, e.Tag)
		for _, class := range e.Classes {
			if c.index["."+class] != nil && !e.Is("body") {
				key += "." + class
			}
		}
		if numbers[key] == 0 {
			numbers[key] = len(numbers) + 1
		}
		e.position = numbers[key]
		c.positions[e.position] = append(c.positions[e.position], e)
	}
	c.evenOut()
	for _, r := range c.rules {
		r.hits = slices.DeleteFunc(r.hits, func(e *element) bool { return !e.inProse })
	}
	for _, e := range all {
		if e.parent != nil && e.parent.cascade == nil && !e.parent.inProse {
			continue // inside one that was taken out
		}
		c.elements = append(c.elements, e)
		if !e.inProse {
			c.addCascade(e)
		}
	}
	c.elements = slices.DeleteFunc(c.elements, func(e *element) bool { return e.cascade == nil && !e.inProse })
}

func appendTree(all []*element, e *element) []*element {
	all = append(all, e)
	var before *element
	for _, n := range e.Elements() {
		before = &element{Node: n, page: e.page, load: e.load, parent: e, before: before, place: len(e.children) + 1, inProse: e.inProse || n.Prose}
		e.children = append(e.children, before)
	}
	for _, child := range e.children {
		all = appendTree(all, child)
	}
	return all
}

// proseSamples is how many of a rule's elements in running text are remembered. A manual has millions.
const proseSamples = 40

func (c *compiler) matchRules(e *element) {
	c.index.candidates(e, func(r *rule) {
		if e.inProse && len(r.hits) >= proseSamples && r.inProse {
			return
		}
		m := &matcher{}
		when, ok := m.selector(r.selector, e)
		if when, ok = r.when.and(when, ok); !ok {
			return
		}
		if !r.source.loads[e.load] {
			r.leaks = true
			return
		}
		if r.hits, r.inProse = append(r.hits, e), r.inProse || e.inProse; !e.inProse {
			e.matches = append(e.matches, match{r, when, m.group})
		}
	})
}

// evenOut makes a condition of a rule that tells like siblings apart by their place, so that they all get the same classes.
func (c *compiler) evenOut() {
	for _, r := range c.rules {
		hasSiblings := slices.ContainsFunc(r.selector, func(part css.Compound) bool { return part.Combinator == '+' || part.Combinator == '~' })
		if len(r.hits) == 0 || (!hasSiblings && !r.selector.Has(isStructural)) {
			continue
		}
		counts := map[int]int{}
		for _, e := range r.hits {
			counts[e.position]++
		}
		for position, count := range counts {
			if position == 0 || count == len(c.positions[position]) {
				continue
			}
			for _, e := range c.positions[position] {
				m := &matcher{anyPlace: true}
				when, ok := m.selector(r.selector, e)
				if hasSiblings {
					when, ok = afterFirst(r, c.positions[position]), true
				}
				if when, ok = r.when.and(when, ok && r.source.loads[e.load]); ok {
					e.matches = append(slices.DeleteFunc(e.matches, func(old match) bool { return old.rule == r }), match{r, when, m.group})
				}
			}
		}
	}
}

// afterFirst is the condition of a rule such as "li + li", if it matches all the elements but the first children.
func afterFirst(r *rule, elements []*element) condition {
	for _, e := range elements {
		if when, ok := (&matcher{}).selector(r.selector, e); ok == (e.place == 1) || (ok && when != condition{}) {
			return maybe
		}
	}
	return condition{variant: "not-first"}
}

// spacing is Tailwind's own space-y, whose rule gives children margins by their place.
var spacing = regexp.MustCompile(`^space-[xy]-\d[\d.]*$`)

func spacingOf(m match) (class string) {
	m.rule.selector.Has(func(p css.Simple) bool {
		if p.Kind == css.Class && spacing.MatchString(p.Name[strings.LastIndex(p.Name, ":")+1:]) && m.rule.when.variant == "" {
			class = p.Name[strings.LastIndex(p.Name, ":")+1:]
		}
		return class != ""
	})
	return class
}

// liftSpacing leaves space-y on the parent as the utility that it is, unless a child has a margin of its own to compete with it.
func (c *compiler) liftSpacing(parent *element) {
	hasMargin := func(m match) bool {
		return spacingOf(m) == "" && m.rule.selector.Has(isNaming) && slices.ContainsFunc(m.rule.source.Declarations, func(d snapshot.Declaration) bool { return strings.HasPrefix(d.Name, "margin") })
	}
	if !slices.ContainsFunc(parent.Classes, func(class string) bool { return strings.Contains(class, "space-") }) ||
		slices.ContainsFunc(parent.children, func(child *element) bool { return slices.ContainsFunc(child.matches, hasMargin) }) {
		return
	}
	for _, child := range parent.children {
		child.matches = slices.DeleteFunc(child.matches, func(m match) bool {
			lifted := liftedClass{m.rule.when, spacingOf(m)}
			if lifted.class != "" && !slices.Contains(parent.lifted, lifted) {
				parent.lifted = append(parent.lifted, lifted)
				c.theme.NoteRange(lifted.from, lifted.below)
			}
			return lifted.class != ""
		})
	}
}

// liftedClass is a utility that the site had already.
type liftedClass struct {
	condition
	class string
}

func (c *compiler) addCascade(e *element) {
	c.liftSpacing(e)
	e.matches = append(e.matches, c.ownMatches(e)...)
	slices.SortStableFunc(e.matches, byStrength)
	k := c.cascadeOf(e)
	isNeeded := e.Is("html", "body", "input", "source", "track", "datalist", "option") || e.Parts != nil || e.Has("popover") || (e.Art != nil && e.Art.Find(dom.Tagged("clipPath", "filter", "mask")) != nil)
	if !isNeeded && !slices.ContainsFunc(k.displays(), func(display string) bool { return display != "none" }) {
		e.ReplaceWith()
		return
	}
	if e.cascade = k; !k.isUsed {
		k.isUsed, c.used = true, append(c.used, k)
	}
	for _, m := range e.matches {
		m.rule.hits = append(m.rule.hits, e)
	}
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

// proseTags are what a new article may hold, though none has yet.
var proseTags = strings.Fields("h2 h3 h4 p a ul ol li blockquote pre code strong em table th td img hr")

// dropDeadRules leaves the rules that win somewhere, and those for what a collection's next entry may hold.
func (c *compiler) dropDeadRules() {
	var holders []*element
	for _, e := range c.elements {
		if e.Prose && !slices.ContainsFunc(holders, func(h *element) bool { return h.position == e.parent.position }) {
			holders = append(holders, e.parent)
		}
	}
	for _, holder := range holders {
		for _, tag := range proseTags {
			sample := &element{Node: &dom.Node{Tag: tag, Attrs: []dom.Attr{{Name: "href"}}, Parent: holder.Node}, parent: holder, place: 2, page: holder.page}
			for _, r := range c.index[tag] {
				if _, ok := (&matcher{}).selector(r.selector, sample); ok && r.source.loads[holder.load] && !r.selector.Has(isStructural) {
					r.inProse, r.hits = true, append(r.hits, sample)
				}
			}
		}
	}
	for _, r := range c.rules {
		if r.inProse {
			c.keepWhole(r)
		}
	}
	c.rules = slices.DeleteFunc(c.rules, func(r *rule) bool { return !slices.ContainsFunc(r.decls, func(d *decl) bool { return d.live }) })
}

// keepWhole keeps every declaration of a rule for running text, where we do not work out what wins.
func (c *compiler) keepWhole(r *rule) {
	for _, d := range c.declarations(r) {
		isLocal := slices.ContainsFunc(variablesIn(d.Value), func(name string) bool { return c.isSetInProse(name) })
		if d.live = true; isLocal {
			d.varies = true
		} else if d.resolved == "" {
			above := r.hits[0]
			for above.cascade == nil {
				above = above.parent
			}
			d.resolved = above.cascade.resolve(d.Value, "", 0, "")
		}
	}
}

func (c *compiler) isSetInProse(variable string) bool {
	if c.proseVariables == nil {
		c.proseVariables = map[string]bool{}
		for _, r := range c.rules {
			for _, d := range r.source.Declarations {
				c.proseVariables[d.Name] = c.proseVariables[d.Name] || (r.inProse && r.selector.Subject().Parts[0].Name != "*")
			}
		}
	}
	return c.proseVariables[variable]
}
