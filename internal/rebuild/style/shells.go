package style

import (
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// keepShellModifiers leaves as CSS the rules by which a header or a footer looks different on some pages, such as
// ".header--clear .logo", and the rules that those contend with. As utilities, they would make a copy of it for each look.
func (c *compiler) keepShellModifiers() {
	twins := c.shellTwins()
	isKeepable := func(r *rule) bool { return r.family != nil && !r.family.isAtomic() }
	modifiers := map[*rule]bool{}
	for _, r := range c.rules {
		if !isKeepable(r) || r.leaks || !c.isWellNamed(r.family) {
			continue
		}
		missesTwin := func(e *element) bool {
			return slices.ContainsFunc(twins[e], func(twin *element) bool {
				return !slices.ContainsFunc(twin.matches, func(m match) bool { return m.rule == r })
			})
		}
		if slices.ContainsFunc(r.decls, func(d *decl) bool { return d.live }) && slices.ContainsFunc(r.hits, missesTwin) {
			modifiers[r] = true
			r.family.keep()
		}
	}
	for _, x := range c.contests {
		for _, pair := range [][2]*rule{{x.winner, x.loser}, {x.loser, x.winner}} {
			if modifiers[pair[0]] && isKeepable(pair[1]) {
				pair[1].family.keep()
			}
		}
	}
	// Where a modifier wins outright, the rule that it beats is in no contest.
	for r := range modifiers {
		for _, e := range r.hits {
			for _, m := range e.matches {
				if isKeepable(m.rule) && m.rule.pseudo == r.pseudo && setsSame(r, m.rule) {
					m.rule.family.keep()
				}
			}
		}
	}
}

// shellTwins gives each element of a header or a footer those in its place, one for each way that it is styled,
// in the shells that have the same words.
func (c *compiler) shellTwins() map[*element][]*element {
	places, byPlace := map[*element]string{}, map[string][]*element{}
	for _, e := range c.elements {
		switch {
		case e.inProse:
			continue
		case places[e.parent] != "":
			places[e] = fmt.Sprint(places[e.parent], ">", e.Tag, e.place)
		case e.Is("header", "footer") && !e.IsInContent():
			places[e] = fmt.Sprint(e.Tag, snapshot.Hash([]byte(e.Words())))
		default:
			continue
		}
		if !slices.ContainsFunc(byPlace[places[e]], func(known *element) bool { return known.cascade == e.cascade }) {
			byPlace[places[e]] = append(byPlace[places[e]], e)
		}
	}
	twins := map[*element][]*element{}
	for e, place := range places {
		twins[e] = byPlace[place]
	}
	return twins
}
