package style

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
)

// family is the rules that style one thing, at any width and in any of its own states. They stay or go together.
type family struct {
	rules    []*rule
	selector css.Selector
	// uses counts the lines of code that would carry its utilities, size how many those are, and spelt how many of them spell a value out.
	uses, size, spelt int
	// isParametric is true where variables give it other values on each element.
	isParametric bool
}

func (f *family) keep() {
	for _, r := range f.rules {
		r.tier = named
	}
}

// atRest is a selector without the states of its subject.
func atRest(s css.Selector) css.Selector {
	rest := slices.Clone(s)
	rest[len(s)-1].Parts = slices.DeleteFunc(slices.Clone(s.Subject().Parts), func(p css.Simple) bool {
		return p.Kind == css.PseudoClass && (states[p.Name] != nil || placeVariants[p.String()] != "")
	})
	return rest
}

func isNaming(p css.Simple) bool { return p.Kind == css.Class || p.Kind == css.ID }

// madeUpHeading matches tags such as h9, which some authors use as if HTML had them.
var madeUpHeading = regexp.MustCompile(`^h([7-9]|\d\d)$`)

// isBase tells a rule for every element of a kind, or for the document.
func (r *rule) isBase() bool {
	if !r.inProse && r.selector.Has(func(p css.Simple) bool { return p.Kind == css.Tag && madeUpHeading.MatchString(p.Name) }) {
		return false
	}
	onRoot := len(r.hits) > 0 && !slices.ContainsFunc(r.hits, func(e *element) bool { return !e.Is("html", "body") })
	if onRoot || (len(r.selector) == 1 && !slices.ContainsFunc(r.selector[0].Parts, func(p css.Simple) bool {
		return isNaming(p) || (p.Kind == css.Attribute && p.Name != "type" && p.Name != "hidden" && p.Name != "role" && p.Name != "title") ||
			(p.Name != "not" && slices.ContainsFunc(p.Inner, func(s css.Selector) bool { return s.Has(isNaming) }))
	})) {
		return true
	}
	return r.inProse && !r.selector.Has(isNaming)
}

// isAtomic tells a class that is itself a utility, such as .mt-3 or .d-flex.
func (f *family) isAtomic() bool {
	subject := f.selector.Subject().Parts
	i := slices.IndexFunc(subject, func(p css.Simple) bool { return p.Kind == css.Class })
	return i >= 0 && naming.IsLooks(subject[i].Name) && (len(f.selector) == 1 || strings.Contains(subject[i].Name, ":")) && (f.size <= 6 || strings.ContainsAny(subject[i].Name, ":[-"))
}

// isWellNamed reports whether a reader would want to meet the selector in a style sheet.
func (c *compiler) isWellNamed(f *family) bool {
	return !f.selector.Has(func(p css.Simple) bool {
		return p.Kind == css.Attribute && p.Name != "type" || isNaming(p) && (naming.IsGenerated(p.Name) || naming.IsVendors(p.Name))
	})
}

// reasonsToKeep say why a family stays CSS. Without one, it becomes utilities.
var reasonsToKeep = []func(*compiler, *family) bool{
	// No utility can say it.
	func(c *compiler, f *family) bool { return slices.ContainsFunc(f.rules, c.isUnsayable) },
	// Markdown has no classes.
	func(_ *compiler, f *family) bool {
		return slices.ContainsFunc(f.rules, func(r *rule) bool { return r.inProse })
	},
	// It is one rule for all the elements of a kind in a part of the page, such as ".table td".
	func(_ *compiler, f *family) bool {
		return !slices.ContainsFunc(f.selector.Subject().Parts, isNaming) && f.uses > 4 && !f.isParametric
	},
	// It makes an element an icon of a font, as .fas does.
	func(c *compiler, f *family) bool { return !c.OnlyCommon && slices.ContainsFunc(f.rules, setsIconFont) },
	// A drawing made of ::before is a wall of prefixes.
	func(_ *compiler, f *family) bool { return !f.isAtomic() && f.selector.Pseudo() != "" && f.size > 2 },
	// Its name says more than its utilities would, each time.
	func(c *compiler, f *family) bool {
		const brief, longest = 6, 16
		return !f.isAtomic() && c.isWellNamed(f) && (f.size > longest || (f.uses > 1 && f.size*(f.uses-1) > 2*brief) || (f.spelt > 2 && f.spelt*3 > f.size))
	},
	// It has no good name, but is still long and much used.
	func(_ *compiler, f *family) bool {
		const long = 5
		return !f.isAtomic() && !f.isParametric && ((f.size >= long && f.uses > 3) || (f.size > 2 && f.uses > 8) || f.spelt > 3)
	},
}

func setsIconFont(r *rule) bool {
	isGlyph := func(e *element) bool { return e.Seen != nil && e.Seen.Picture != nil && e.Seen.Picture.Glyph != "" }
	return slices.ContainsFunc(r.decls, func(d *decl) bool { return d.Name == "font-family" && d.live }) && slices.ContainsFunc(r.hits, isGlyph)
}

var sayablePseudos = map[string]string{
	"": "", "before": "before", "after": "after", "placeholder": "placeholder", "-webkit-input-placeholder": "placeholder", "marker": "marker",
	"first-letter": "first-letter", "first-line": "first-line", "backdrop": "backdrop", "file-selector-button": "file",
}

func (c *compiler) isUnsayable(r *rule) bool {
	if _, sayable := sayablePseudos[r.pseudo]; !sayable || c.unsayable[r] {
		return true
	}
	return slices.ContainsFunc(r.decls, func(d *decl) bool {
		_, expands := expand(d, d.resolved)
		isAnimation := strings.HasPrefix(d.Name, "animation") && !strings.Contains(d.Value, "none") && d.Name != "animation-delay" && d.Name != "animation-duration"
		isText := strings.ContainsAny(d.resolved, `"'`) && d.Name != "font-family" && !strings.HasPrefix(d.resolved, `url("/`) && d.resolved != `""`
		return d.live && !d.isVariable() && (!expands || isAnimation || isText || d.Name == "all")
	})
}

// assignTiers decides where each rule goes.
func (c *compiler) assignTiers() {
	for _, k := range c.used {
		for key, entries := range k.live {
			for _, e := range entries {
				isSided := k.isVertical && (strings.HasPrefix(key.name, "margin") || strings.HasPrefix(key.name, "padding") || strings.HasPrefix(key.name, "border") || e.decl.longhands[0] != e.decl.Name)
				if !e.decl.isVariable() && (e.variant == unsayable || isSided) {
					c.unsayable[e.rule] = true
				}
			}
		}
	}
	byKey := map[string]*family{}
	var families []*family
	for _, r := range c.rules {
		if r.isBase() {
			continue
		}
		rest := atRest(r.selector)
		key := rest.String()
		if r.leaks && !c.isWellNamed(&family{selector: rest}) { // a builder numbers its classes anew on each page
			key += fmt.Sprint(slices.Sorted(maps.Keys(r.source.loads)))
		}
		if byKey[key] == nil {
			byKey[key] = &family{selector: rest}
			families = append(families, byKey[key])
		}
		r.tier, r.family = utility, byKey[key]
		r.family.rules = append(r.family.rules, r)
	}
	for _, f := range families {
		c.measure(f)
		if slices.ContainsFunc(reasonsToKeep, func(holds func(*compiler, *family) bool) bool { return holds(c, f) }) {
			f.keep()
		}
	}
	c.findContests()
	c.keepShellModifiers()
	c.keepWinners()
}

// measure estimates what a family's utilities would cost, on the first element that each of its rules matches.
func (c *compiler) measure(f *family) {
	positions := map[int]bool{}
	for _, r := range f.rules {
		for _, e := range r.hits {
			positions[e.position] = true
		}
		sample := tailwind.Declarations{}
		sample.SoleTransform()
		for _, d := range r.decls {
			if parts, ok := expand(d, d.resolved); ok && d.live && !d.isVariable() && len(r.hits) > 0 && r.hits[0].cascade != nil {
				f.isParametric = f.isParametric || d.varies
				for i, name := range d.longhands {
					if k, key := r.hits[0].cascade, (propertyKey{r.pseudo, name}); parts[i] != "initial" && !k.isUnused(key) && (!k.isDefault(key, parts[i]) || r.when != condition{}) {
						sample[name] = parts[i]
					}
				}
			}
		}
		for _, class := range c.theme.Utilities(sample) {
			if f.size++; tailwind.IsOffScale(class) {
				const short = 24
				f.spelt += 1 + min(3, len(class)/short)
			}
		}
	}
	f.uses = len(positions)
}

// contest is two declarations for one property, of which the first wins wherever both apply.
type contest struct {
	winner, loser             *rule
	winnerForces, loserForces bool
	// variant is the winner's state, where it has one that the loser lacks.
	variant string
}

func (c *compiler) findContests() {
	seen := map[contest]bool{}
	for _, k := range c.used {
		for _, entries := range k.live {
			for i, loser := range entries {
				for _, winner := range entries[i+1:] {
					found := contest{winner.rule, loser.rule, winner.decl.Important, loser.decl.Important, winner.variant}
					if within(winner.variant, loser.variant) {
						found.variant = ""
					}
					if _, meet := winner.and(loser.condition, true); meet && winner.rule != loser.rule && !seen[found] && !winner.decl.isVariable() && winner.decl.live && loser.decl.live {
						seen[found], c.contests = true, append(c.contests, found)
					}
				}
			}
		}
	}
}

// keepWinners moves rules into layer.css until every contest ends as it did on the site.
func (c *compiler) keepWinners() {
	for moved := true; moved; {
		moved = false
		for _, x := range c.contests {
			switch w, l := x.winner, x.loser; {
			case w.tier == base && l.tier == named && (!x.winnerForces || x.loserForces):
				w.tier = named
			case w.tier == named && l.tier == base && x.loserForces: // among important rules, the lower layer wins
				l.tier = named
			case w.tier == utility && l.tier != utility && x.loserForces && !w.own:
				w.family.keep()
			case w.tier != utility && l.tier == utility && x.variant != "" && !x.winnerForces && !l.own && !c.mayRestate(x):
				l.family.keep()
			default:
				continue
			}
			moved = true
		}
	}
}

// mayRestate is true where the winner's state is better said again as a utility than the loser kept as a rule.
func (c *compiler) mayRestate(x contest) bool {
	return x.variant != unsayable && (x.loser.family.isAtomic() || !c.isWellNamed(x.loser.family) || x.winner.family == nil && x.loser.family.size <= 4)
}
