package style

import (
	"cmp"
	"slices"
	"strings"
)

// propertyKey names a longhand of an element, or of one of its pseudo-elements.
type propertyKey struct{ pseudo, name string }

// entry is one longhand of a matching declaration.
type entry struct {
	match
	decl *decl
	// part is the longhand's place among the declaration's.
	part int
}

// cascade is the rules that may apply to an element. Elements with the same rules, under like parents, share one.
type cascade struct {
	*compiler
	id     int
	parent *cascade
	tag    string
	// browserHides is true where the browser's own sheet may hide the element, as the hidden attribute does.
	browserHides bool
	matches      []match
	// live lists, for each property, the entries that win at some time, from the weakest to the strongest.
	live  map[propertyKey][]entry
	heirs []heir
	// edges are 0 and the widths at which something changes, and variableEdges those that its children inherit.
	edges, variableEdges []int
	isVertical           bool
	isUsed               bool
	// groups are its utilities by their variants, and inline is what stays in its style attribute.
	groups []group
	inline string
}

// byStrength orders rules as the element's own page does, which may have them in another order than the rest of the site.
func (e *element) byStrength(a, b match) int {
	return cmp.Or(cmp.Compare(a.rule.layer, b.rule.layer), cmp.Compare(a.rule.specificity, b.rule.specificity),
		cmp.Compare(a.rule.source.loads[e.load], b.rule.source.loads[e.load]))
}

// cascadeOf returns the cascade of an element whose matches are known.
func (c *compiler) cascadeOf(e *element) *cascade {
	k := &cascade{compiler: c, tag: e.Tag, browserHides: e.Has("hidden") || e.Has("popover") || e.Is("dialog"), matches: e.matches}
	key := cascadeKey{tag: e.Tag, browserHides: k.browserHides}
	if e.parent != nil {
		k.parent, key.parent = e.parent.cascade, e.parent.cascade
	}
	var ids []byte
	for _, m := range e.matches {
		for _, n := range []int{m.rule.id, m.from, m.below} {
			ids = append(ids, byte(n), byte(n>>8), byte(n>>16))
		}
		ids = append(append(ids, m.variant...), 0)
	}
	if key.matches = string(ids); c.cascades[key] != nil {
		return c.cascades[key]
	}
	k.id, c.cascades[key] = len(c.cascades), k
	k.work()
	for key, entries := range k.live {
		if k.parent != nil && key.pseudo == "" && !isInherited(key.name) && key.name != "box-sizing" && slices.ContainsFunc(entries, func(e entry) bool { return e.decl.Value == "inherit" }) {
			k.parent.heirs = append(k.parent.heirs, heir{k, key})
		}
	}
	return k
}

// heir is a child that asks for its parent's value of a property, as "gap: inherit" does.
type heir struct {
	child *cascade
	key   propertyKey
}

type cascadeKey struct {
	parent       *cascade
	tag, matches string
	browserHides bool
}

// work finds the entries that win.
func (k *cascade) work() {
	k.live, k.edges = map[propertyKey][]entry{}, []int{0}
	if k.parent != nil {
		k.variableEdges, k.isVertical = slices.Clone(k.parent.variableEdges), k.parent.isVertical
	}
	for _, important := range []bool{true, false} {
		for _, m := range slices.Backward(k.matches) {
			for _, d := range slices.Backward(k.declarations(m.rule)) {
				for part, name := range d.longhands {
					if key := (propertyKey{m.rule.pseudo, name}); d.Important == important && !isCovered(m.condition, k.live[key]) {
						k.live[key] = append(k.live[key], entry{m, d, part})
						k.edges = append(k.edges, m.from, m.below)
						if d.isVariable() && m.from+m.below > 0 {
							k.variableEdges = append(k.variableEdges, m.from, m.below)
						}
					}
				}
			}
		}
	}
	for key, entries := range k.live {
		slices.Reverse(entries)
		isGenerated := key.pseudo == "before" || key.pseudo == "after"
		if isGenerated && !slices.ContainsFunc(k.live[propertyKey{key.pseudo, "content"}], func(e entry) bool { return e.decl.Value != "none" && e.decl.Value != "normal" }) {
			defer delete(k.live, key)
		}
	}
	slices.Sort(k.variableEdges)
	k.variableEdges = slices.Compact(k.variableEdges)
	k.edges = append(k.edges, k.variableEdges...)
	slices.Sort(k.edges)
	k.edges = slices.Compact(k.edges)
	if modes := k.values(propertyKey{name: "writing-mode"}); modes != nil {
		k.isVertical = slices.ContainsFunc(modes, func(mode string) bool { return !strings.HasPrefix(mode, "horizontal") })
	}
}

// isCovered reports whether stronger entries hold whenever a condition does.
func isCovered(when condition, stronger []entry) bool {
	for from, advanced := when.from, true; advanced; {
		advanced = false
		for _, e := range stronger {
			if within(e.variant, when.variant) && e.holdsAt(from) {
				if e.end() >= when.end() {
					return true
				}
				from, advanced = e.end(), true
			}
		}
	}
	return false
}

// winner returns the strongest entry that holds at a width and in a state, among those that pass the test.
func (k *cascade) winner(key propertyKey, width int, variant string, test func(entry) bool) (entry, bool) {
	for _, e := range slices.Backward(k.live[key]) {
		if e.holdsAt(width) && within(e.variant, variant) && (test == nil || test(e)) {
			return e, true
		}
	}
	return entry{}, false
}

// valueOf returns an entry's value with its variables filled in. It fails for part of a shorthand that we cannot take apart.
func (k *cascade) valueOf(e entry, width int, variant string) (string, bool) {
	if e.decl.Parts != nil {
		return e.decl.Parts[e.part], true
	}
	whole := k.resolve(e.decl.Value, e.rule.pseudo, width, variant)
	parts, ok := expand(e.decl, whole)
	if !ok {
		return whole, false
	}
	return parts[e.part], true
}

// values lists every value that a property may have.
func (k *cascade) values(key propertyKey) (values []string) {
	for _, e := range k.live[key] {
		for _, width := range k.edges {
			if !e.holdsAt(width) {
				continue
			}
			if value, _ := k.valueOf(e, width, e.variant); !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	return values
}

// displays lists the element's displays, the browser's own among them unless a rule always says another.
func (k *cascade) displays() []string {
	key := propertyKey{name: "display"}
	values := k.values(key)
	for i, value := range values {
		if value == "inherit" {
			values[i] = "block"
		} else if isWideKeyword(value) {
			values[i] = "inline"
		}
	}
	switch {
	case isCovered(condition{}, k.live[key]):
		return values
	case k.browserHides && k.tag != "dialog":
		return append(values, "none")
	}
	return append(values, defaultDisplay(k.tag))
}
