package style

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

func parts(selector string) []css.Simple { return css.ParseSelectors(selector)[0][0].Parts }

// tidySelectors makes the kept selectors fit the project: shorter, for its own states, and only for the pages that had them.
func (c *compiler) tidySelectors(kept []*keptRule) {
	byKey := map[string][]*element{}
	for _, e := range c.elements {
		byKey[e.Tag] = append(byKey[e.Tag], e)
		for _, class := range e.Classes {
			byKey["."+class] = append(byKey["."+class], e)
		}
		for _, s := range e.Switches {
			if s.Name == "class" {
				byKey["."+s.Value] = append(byKey["."+s.Value], e)
			}
		}
	}
	rivals := map[*rule][]contest{}
	for _, x := range c.contests {
		rivals[x.winner], rivals[x.loser] = append(rivals[x.winner], x), append(rivals[x.loser], x)
	}
	byRule := map[*rule]*keptRule{}
	for _, r := range kept {
		byRule[r.rule] = r
	}
	s := shortener{c, byKey, rivals, byRule}
	for _, r := range kept {
		s.weakenLayered(r)
	}
	for _, r := range kept {
		s.shorten(r)
	}
	for _, r := range kept {
		c.followWidth(r)
		s.restate(r)
		c.scope(r)
	}
}

type shortener struct {
	*compiler
	byKey  map[string][]*element
	rivals map[*rule][]contest
	byRule map[*rule]*keptRule
}

// weakenLayered takes the specificity from a rule that lost only for being in a lower layer.
func (s shortener) weakenLayered(r *keptRule) {
	if r.layer != unlayered && !s.keepsOrder(r, r.selector) && r.pseudo == "" && slices.ContainsFunc(s.rivals[r.rule], func(x contest) bool { return x.loser == r.rule }) {
		r.selector = css.Selector{{Parts: []css.Simple{{Kind: css.PseudoClass, Name: "where", Inner: []css.Selector{r.selector}}}}}
	}
}

// keepsOrder reports whether a rule would still win and lose what it does, with another selector.
func (s shortener) keepsOrder(r *keptRule, selector css.Selector) bool {
	return !slices.ContainsFunc(s.rivals[r.rule], func(x contest) bool {
		winner, loser := s.byRule[x.winner], s.byRule[x.loser]
		if winner == nil || loser == nil || winner.tier != loser.tier || x.winnerForces != x.loserForces {
			return false
		}
		strength := func(k *keptRule) int {
			if k == r {
				return selector.Specificity()
			}
			return k.selector.Specificity()
		}
		return cmp.Or(cmp.Compare(strength(winner), strength(loser)), cmp.Compare(winner.id, loser.id)) < 0
	})
}

// candidates are the elements that may match a selector.
func (s shortener) candidates(selector css.Selector) []*element {
	best := s.elements
	for _, part := range selector.Subject().Parts {
		if key := map[css.Kind]string{css.Class: "." + part.Name, css.Tag: part.Name}[part.Kind]; key != "" && key != "*" && len(s.byKey[key]) < len(best) {
			best = s.byKey[key]
		}
	}
	return best
}

// reach is equal for selectors that match the same elements under the same conditions.
func (s shortener) reach(selector css.Selector, among []*element) (reach []match) {
	for _, e := range among {
		if when, ok := (&matcher{}).selector(selector, e); ok {
			reach = append(reach, match{condition: when, group: e})
		}
	}
	return reach
}

// shorten drops the parts of a selector that are a builder's noise, where that changes nothing.
func (s shortener) shorten(r *keptRule) {
	isNoise := func(p css.Simple) bool {
		isScoping := p.Kind == css.Attribute && isUnstyled(p.Name) && (naming.IsGenerated(p.Name+p.Value) || strings.HasPrefix(p.Name, dom.StandInAttr))
		return isScoping || isNaming(p) && (naming.IsGenerated(p.Name) || naming.IsVendors(p.Name) || p.Kind == css.ID || slices.Contains(s.bodies[0].Classes, p.Name))
	}
	if !r.selector.Has(isNoise) || r.inProse || slices.ContainsFunc(r.decls, func(d Declaration) bool { return strings.HasPrefix(d.Name, "--") }) {
		return
	}
	isSteady := func(p css.Simple) bool {
		return p.Kind <= css.Attribute && !slices.ContainsFunc(s.byKey["."+p.Name], func(e *element) bool { return !slices.Contains(e.Classes, p.Name) }) &&
			(p.Kind != css.Attribute || isNoise(p))
	}
	try := func(shorter css.Selector) bool {
		among := s.candidates(shorter)
		const most = 3000 // elements worth matching for a tidier line
		if len(among) > most || !s.keepsOrder(r, shorter) || !slices.Equal(s.reach(shorter, among), s.reach(r.selector, among)) || s.meetsOthers(r, shorter) {
			return false
		}
		r.selector = shorter
		return true
	}
	for i := 0; i < len(r.selector)-1; {
		compound, shorter := r.selector[i], slices.Delete(slices.Clone(r.selector), i, i+1)
		isAncestor := r.selector[i+1].Combinator != '+' && r.selector[i+1].Combinator != '~' && compound.Combinator != '+' && compound.Combinator != '~'
		shorter[i].Combinator = ' '
		shorter[0].Combinator = 0
		if !isAncestor || !slices.ContainsFunc(compound.Parts, isNoise) || slices.ContainsFunc(compound.Parts, func(p css.Simple) bool { return !isSteady(p) }) ||
			!shorter.Has(isNaming) || !try(shorter) {
			i++
		}
	}
	for i := range r.selector {
		for k := 0; k < len(r.selector[i].Parts); {
			shorter, part := slices.Clone(r.selector), r.selector[i].Parts[k]
			shorter[i].Parts = slices.Delete(slices.Clone(shorter[i].Parts), k, k+1)
			isStillNamed := slices.ContainsFunc(shorter[i].Parts, func(p css.Simple) bool { return isSteady(p) && (isNaming(p) || part.Kind == css.Attribute) })
			if !isNoise(part) || !isSteady(part) || !isStillNamed || !try(shorter) {
				k++
			}
		}
	}
}

// meetsOthers reports whether a weaker selector would let a declaration win that it had always beaten, and that is kept for another element.
func (s shortener) meetsOthers(r *keptRule, shorter css.Selector) bool {
	strength, seen := shorter.Specificity(), map[*cascade]bool{}
	return slices.ContainsFunc(r.hits, func(e *element) bool {
		if seen[e.cascade] {
			return false
		}
		seen[e.cascade] = true
		return slices.ContainsFunc(e.matches, func(m match) bool {
			other := s.byRule[m.rule]
			return other != nil && other != r && other.tier == r.tier && other.pseudo == r.pseudo && e.byStrength(m, match{rule: r.rule}) < 0 &&
				cmp.Or(cmp.Compare(strength, other.selector.Specificity()), cmp.Compare(r.id, other.id)) < 0 && setsSame(r.rule, other.rule)
		})
	})
}

// restate writes a class or an attribute that a script switched as the attribute of the project's own state.
func (s shortener) restate(r *keptRule) {
	involved := map[string][]*element{}
	var collect func(selector css.Selector, e *element)
	collect = func(selector css.Selector, e *element) {
		(&matcher{onMatch: func(compound css.Compound, e *element) {
			for _, part := range compound.Parts {
				if part.Kind == css.Class || part.Kind == css.Attribute {
					involved[part.String()] = append(involved[part.String()], e)
				}
				for _, inner := range part.Inner {
					if part.Name == "not" {
						collect(inner, e)
					}
				}
			}
		}}).selector(selector, e)
	}
	for _, e := range r.hits {
		collect(r.selector, e)
	}
	r.selector = r.selector.Map(func(part css.Simple) []css.Simple {
		var forms []string
		known := map[string]bool{}
		for _, e := range involved[part.String()] {
			switches := switchesFor(e.Node, part)
			if len(switches) == 0 || slices.Contains(e.Classes, part.Name) {
				forms = append(forms, part.String())
			}
			for _, sw := range switches {
				forms, s.switched[e] = append(forms, s.formOf(r, part, e, sw, known)), true
			}
		}
		slices.Sort(forms)
		if forms = slices.Compact(forms); len(forms) == 0 {
			return []css.Simple{part}
		} else if len(forms) > 1 {
			return parts(":is(" + strings.Join(forms, ", ") + ")")
		}
		return parts(forms[0])
	})
	// A state's rule is meant to win, so its class may count wherever that keeps the order.
	plainer := r.selector.Map(func(part css.Simple) []css.Simple {
		if part.Name == "where" && len(part.Inner) == 1 && len(part.Inner[0]) == 1 && s.hooks[part.Inner[0][0].Parts[0].Name] {
			return part.Inner[0][0].Parts
		}
		return []css.Simple{part}
	})
	if s.keepsOrder(r, plainer) {
		r.selector = plainer
	}
	if r.isDark {
		r.selector = onPagesOf(r, ".dark", true)
	}
}

// formOf is the selector by which one element says that it has a switched class.
// known keeps the answers that are the same for every element, since each takes a look at the whole site.
func (s shortener) formOf(r *keptRule, part css.Simple, e *element, sw dom.Switch, known map[string]bool) string {
	holdsForAny := func(question string, among []*element, test func(*element) bool) bool {
		if _, isKnown := known[question]; !isKnown {
			known[question] = slices.ContainsFunc(among, test)
		}
		return known[question]
	}
	if sw.When.Marker == "" { // it depends on the width, and a rule that is kept follows the desktop
		if sw.When.Below == 0 && part.Kind == css.Class && !slices.Contains(e.Classes, part.Name) {
			e.Classes = append(slices.Clip(e.Classes), part.Name)
		}
		return part.String()
	}
	// The marker alone will do where the rest of the compound picks out just these elements.
	for _, compound := range r.selector {
		isPart := func(p css.Simple) bool { return p.String() == part.String() }
		rest := css.Compound{Parts: dom.Without(compound.Parts, func(p css.Simple) bool { return isPart(p) || p.Kind >= css.PseudoClass })}
		if !(css.Selector{compound}).Has(isPart) {
			continue
		}
		isAmbiguous := holdsForAny(fmt.Sprint(compound, sw.When), s.candidates(css.Selector{rest}), func(other *element) bool {
			_, fits := (&matcher{}).compound(rest, other)
			mayBeMarked := other.Parts != nil || other.Switches != nil || strings.HasPrefix(sw.When.Marker, ":") || (other.Is("a") && strings.Contains(sw.When.Marker, "current"))
			return fits && mayBeMarked && !slices.ContainsFunc(switchesFor(other.Node, part), func(o dom.Switch) bool { return o.When == sw.When })
		})
		if !isAmbiguous || sw.When.Marker == ".dark" {
			return sw.When.Marker
		}
	}
	if e.Is("html", "body") {
		return ":where(" + e.Tag + ")" + sw.When.Marker
	}
	// Or else one of its own classes does, if all that have it are switched alike.
	hook := "can-" + naming.Kebab(cmp.Or(strings.TrimPrefix(naming.Readable(part.Name), "is "), "change"))
	if i := slices.IndexFunc(e.Classes, func(class string) bool {
		return !holdsForAny("."+class+" is not switched", s.byKey["."+class], func(other *element) bool { return len(switchesFor(other.Node, part)) == 0 }) && !naming.IsLooks(class)
	}); i >= 0 {
		hook = e.Classes[i]
	} else if !slices.Contains(e.Classes, hook) {
		e.Classes = append(slices.Clip(e.Classes), hook)
	}
	s.hooks[hook] = true
	return ":where(." + css.Name(hook) + ")" + sw.When.Marker
}

// scope confines a rule to the pages that load it, if another page has an element that it would match.
func (c *compiler) scope(r *keptRule) {
	if !r.leaks {
		return
	}
	var bodies []*element
	key := ""
	for _, body := range c.bodies {
		if r.source.loads[body.load] > 0 {
			bodies, key = append(bodies, body), key+body.load
		}
	}
	if c.scopes[key] == "" {
		c.scopes[key] = c.scopeNames.Take(naming.Within("styles", c.scopeHints(r.source.file, bodies)...)[1:]...)
		c.hooks[c.scopes[key]] = true
		for _, body := range bodies {
			body.Classes = append(slices.Clip(body.Classes), c.scopes[key])
		}
	}
	r.selector = onPagesOf(r, "."+c.scopes[key], false)
}

// scopeHints names a set of pages: by the sheet that they load, or by themselves.
func (c *compiler) scopeHints(file string, bodies []*element) []string {
	first, last := bodies[0].page.Name, bodies[len(bodies)-1].page.Name
	switch {
	case len(bodies) <= 2:
		return []string{naming.Join(first, last), c.sheetName(file), naming.Join(first, last, "page")}
	case len(bodies)*2 > len(c.bodies):
		return []string{c.sheetName(file), "site", "shared", "common", first, last}
	}
	return []string{c.sheetName(file), naming.Join(first, "group"), naming.Join(last, "group")}
}

// sheetName is what a style sheet's file is called, or "" if that says nothing.
func (c *compiler) sheetName(address string) string {
	file, _, _ := strings.Cut(path.Base(address), ".")
	if name := naming.OfMark(file, c.OnlyCommon); !strings.HasPrefix(name, "style") {
		return name
	}
	return ""
}

// onPagesOf adds to a selector, without specificity, that the html element or else the body has a class.
func onPagesOf(r *keptRule, class string, onHTML bool) css.Selector {
	selector := slices.Clone(r.selector)
	subject := &selector[len(selector)-1]
	test := ":where(" + class + " *)"
	switch first := r.hits[0]; {
	case first.Is("html") && len(selector) == 1 && r.tier == base && selector[0].String() != "*" && !onHTML:
		test = ":where(:has(> " + class + "))"
	case first.Is("html") || (first.Is("body") && !onHTML):
		test = ":where(" + class + ", " + class + " *)"
	case !slices.ContainsFunc(selector[0].Parts, func(p css.Simple) bool {
		return p.Name == "html" || p.Name == "body" || p.Name == "root" || p.Kind == css.Attribute || p.Name == "dark" || slices.Contains(first.page.Body().Classes, p.Name) ||
			slices.Contains(first.page.Root.Classes, p.Name) || p.Name == first.page.Body().Attr("id")
	}):
		selector[0].Combinator = ' '
		return append(css.ParseSelectors(":where(" + class + ")")[0], selector...)
	}
	at := len(subject.Parts)
	if i := slices.IndexFunc(subject.Parts, func(p css.Simple) bool { return p.Kind == css.PseudoElement }); i >= 0 {
		at = i
	}
	subject.Parts = slices.Insert(slices.Clone(subject.Parts), at, parts(test)...)
	return selector
}
