package style

import (
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// element is a node as selectors see it.
type element struct {
	*dom.Node
	page           *dom.Page
	load           string
	parent, before *element
	children       []*element
	// place counts from 1 among its siblings.
	place int
	// position is the same for the elements that one line of code will print: like siblings, and the shell of each page.
	position    int
	inProse     bool
	nameAsGroup string
	matches     []match
	cascade     *cascade
	lifted      []liftedClass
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

// proseSamples is how many of a rule's elements in running text are remembered, and after those one on each page. A manual has millions.
const proseSamples = 40

func (c *compiler) matchRules(e *element) {
	c.index.candidates(e, func(r *rule) {
		if e.inProse && len(r.hits) >= proseSamples && r.inProse && r.hits[len(r.hits)-1].page == e.page {
			return
		}
		m := &matcher{}
		when, ok := m.selector(r.selector, e)
		if when, ok = r.when.and(when, ok); !ok {
			return
		}
		if r.source.loads[e.load] == 0 {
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
				if when, ok = r.when.and(when, ok && r.source.loads[e.load] > 0); ok {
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

func (c *compiler) addCascade(e *element) {
	c.liftSpacing(e)
	c.mayRunLeft = c.mayRunLeft || e.Attr("dir") == "rtl"
	e.matches = append(e.matches, c.ownMatches(e)...)
	slices.SortStableFunc(e.matches, e.byStrength)
	k := c.cascadeOf(e)
	isNeeded := e.Is("html", "body", "input", "source", "track", "datalist", "option") || e.Parts != nil || e.Has("popover") || (e.Art != nil && e.Art.Find(dom.Tagged("clipPath", "filter", "mask")) != nil)
	isDisplayed := slices.ContainsFunc(k.displays(), func(display string) bool { return display != "none" })
	if !isNeeded && (!isDisplayed || e.showsNothing(k)) {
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
