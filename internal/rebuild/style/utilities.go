package style

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
)

// group is the declarations that share their variants.
type group struct {
	pseudo string
	condition
	declarations tailwind.Declarations
}

func isUtility(e entry) bool { return e.rule.tier == utility }

func isKept(e entry) bool { return e.rule.tier != utility }

// staysInline reports whether an element's own declaration is data, such as a card's picture, or has no utility.
func (k *cascade) staysInline(e entry) bool {
	if !e.rule.own || e.rule.layer != inlineLayer || e.condition != (condition{}) {
		return false
	}
	_, expands := k.valueOf(e, 0, "")
	isShare := e.decl.Name == "width" && strings.HasSuffix(e.decl.Value, "%") && e.decl.Value != "100%"
	return !expands || isShare || strings.Contains(e.decl.Value, "url(") || strings.HasPrefix(e.decl.Name, "animation") || k.isVertical
}

// findGroups works out the utilities that give the element its winning declarations, at each width and in each state.
func (k *cascade) findGroups() {
	var inline []*decl
	variants := k.variants()
	for _, key := range slices.SortedFunc(maps.Keys(k.live), func(a, b propertyKey) int {
		return cmp.Or(cmp.Compare(a.pseudo, b.pseudo), cmp.Compare(a.name, b.name))
	}) {
		entries := k.live[key]
		if strings.HasPrefix(key.name, "--") || !slices.ContainsFunc(entries, isUtility) || k.isUnused(key) {
			continue
		} else if key.name == "box-sizing" && !k.needsSizing(key.pseudo) {
			continue
		}
		if top := entries[len(entries)-1]; k.staysInline(top) {
			if !slices.Contains(inline, top.decl) {
				inline = append(inline, top.decl)
			}
			continue
		}
		resting := k.steps(key, "", nil)
		k.addSteps(key, "", resting)
		for _, variant := range variants[1:] {
			k.addSteps(key, variant, k.steps(key, variant, resting))
		}
	}
	for _, m := range k.matches {
		for _, d := range m.rule.decls {
			if slices.Contains(inline, d) {
				k.inline += d.Name + ": " + k.resolve(d.Value, "", 0, "") + "; "
			}
		}
	}
	k.restOpposites()
	k.completeGroups()
}

// restOpposites writes "a data-active:b" for "not-data-active:a data-active:b", where no other state has a say.
func (k *cascade) restOpposites() {
	for _, off := range slices.Clone(k.groups) {
		variant, isOff := strings.CutPrefix(off.variant, "not-")
		for _, name := range slices.Sorted(maps.Keys(off.declarations)) {
			setters := dom.Without(k.groups, func(g group) bool { return g.pseudo != off.pseudo || g.declarations[name] == "" })
			on := slices.IndexFunc(setters, func(g group) bool { return g.condition == condition{variant, off.from, off.below} })
			if !isOff || len(setters) != 2 || on < 0 || strings.HasPrefix(name, "border") && !strings.HasSuffix(name, "color") || name == "transform" {
				continue
			}
			value := off.declarations[name]
			if delete(off.declarations, name); plain(setters[on].declarations[name]) == plain(value) {
				delete(setters[on].declarations, name)
			}
			k.groupFor(off.pseudo, condition{from: off.from, below: off.below})[name] = value
		}
	}
}

func (k *cascade) groupFor(pseudo string, when condition) tailwind.Declarations {
	at := slices.IndexFunc(k.groups, func(g group) bool { return g.pseudo == pseudo && g.condition == when })
	if at < 0 {
		at, k.groups = len(k.groups), append(k.groups, group{pseudo, when, tailwind.Declarations{}})
	}
	return k.groups[at].declarations
}

// steps returns the value that a utility must give from each edge on, or "" where none is needed.
func (k *cascade) steps(key propertyKey, variant string, resting []string) []string {
	steps := make([]string, len(k.edges))
	isIdle := make([]bool, len(k.edges))
	for i, width := range k.edges {
		top, found := k.winner(key, width, variant, nil)
		if !found {
			continue
		}
		value, expands := k.valueOf(top, width, variant)
		if !expands {
			continue
		}
		value = k.spellOut(key, value)
		if variant != "" {
			// A state needs a utility if it changes a value that a utility gives, or is one itself.
			before, wasSet := k.winner(key, width, "", nil)
			was := ""
			if wasSet {
				was, _ = k.valueOf(before, width, "")
			}
			isNews := plain(k.spellOut(key, was)) != plain(value) && (top.variant == variant || top.variant == "")
			if isNews && (isUtility(top) || resting[i] != "") && (wasSet || !k.isDefault(key, value)) {
				steps[i] = value
			}
			continue
		}
		if !isUtility(top) {
			continue
		}
		steps[i] = value
		if below, isSet := k.winner(key, width, "", isKept); isSet {
			was, ok := k.valueOf(below, width, "")
			isIdle[i] = ok && plain(k.spellOut(key, was)) == plain(value)
		} else {
			isIdle[i] = k.isDefault(key, value) || k.inheritsAt(key, value, k.widthsOf(i))
		}
		// A kept rule that lost here is gone from the entries, but would apply.
		isIdle[i] = isIdle[i] && !k.isOverruled(key, value)
	}
	// Where an ancestor is not displayed, any value will do, and the neighbour's needs no variant.
	for i := range steps {
		if i > 0 && k.isUndisplayed(k.widthsOf(i)) {
			steps[i], isIdle[i] = steps[i-1], isIdle[i-1]
		}
	}
	for i := len(steps) - 2; i >= 0; i-- {
		if k.isUndisplayed(condition{below: k.edges[i+1]}) {
			steps[i], isIdle[i] = steps[i+1], isIdle[i+1]
		}
	}
	// What holds anyway needs no utility, unless a narrower width has set another value.
	for i := 0; i < len(steps) && (isIdle[i] || steps[i] == ""); i++ {
		steps[i] = ""
	}
	for i := len(steps) - 1; i > 0 && isIdle[i] && isWideKeyword(steps[i]); i-- {
		steps[i] = ""
	}
	return steps
}

// widthsOf is the range from one of the edges to the next.
func (k *cascade) widthsOf(edge int) condition {
	if edge+1 < len(k.edges) {
		return condition{from: k.edges[edge], below: k.edges[edge+1]}
	}
	return condition{from: k.edges[edge]}
}

// isUndisplayed reports whether an ancestor hides the element at all the widths of a range, in every state.
func (k *cascade) isUndisplayed(widths condition) bool {
	key := propertyKey{name: "display"}
	for above := k.parent; above != nil; above = above.parent {
		isShown := func(width int) bool {
			top, found := above.winner(key, width, "", nil)
			mayOpen := slices.ContainsFunc(above.live[key], func(e entry) bool { return e.variant != "" && e.holdsAt(width) })
			return widths.holdsAt(width) && (!found || top.decl.Value != "none" || mayOpen)
		}
		if above.live[key] != nil && !isShown(widths.from) && !slices.ContainsFunc(above.edges, isShown) {
			return true
		}
	}
	return false
}

// spellOut writes the keywords that come to a property's initial value as that one.
func (k *cascade) spellOut(key propertyKey, value string) string {
	if (value == "unset" || (value == "revert" && !browserSets(k.tag, key.name) && key.name != "display")) && !isInherited(key.name) {
		return "initial"
	}
	return fullWidth.Replace(value)
}

var fullWidth = strings.NewReplacer("min(100%, 100%)", "100%", "min(100%,100%)", "100%")

// isOverruled reports whether a kept rule would give the property another value, were it not for a utility.
func (k *cascade) isOverruled(key propertyKey, value string) bool {
	for _, m := range slices.Backward(k.matches) {
		if m.rule.tier == utility || m.rule.pseudo != key.pseudo {
			continue
		}
		for _, d := range slices.Backward(m.rule.decls) {
			if part := slices.Index(d.longhands, key.name); part >= 0 && d.live {
				if other, ok := k.valueOf(entry{m, d, part}, m.from, m.variant); !ok || plain(k.spellOut(key, other)) != plain(value) {
					return true
				} else if m.condition == (condition{}) {
					return false
				}
			}
		}
	}
	return false
}

// addSteps writes the steps from narrow to wide, as Tailwind does. A value gets an upper bound only if a later width has none.
func (k *cascade) addSteps(key propertyKey, variant string, steps []string) {
	for i, value := range steps {
		if value == "" || (i > 0 && plain(steps[i-1]) == plain(value)) {
			continue
		}
		when := condition{variant: variant, from: k.edges[i]}
		if slices.Contains(steps[i:], "") {
			end := i + slices.IndexFunc(steps[i:], func(later string) bool { return plain(later) != plain(value) })
			when.below = k.edges[end]
		}
		k.groupFor(key.pseudo, when)[key.name] = initialOf(key.name, value)
	}
}

// initialOf spells "initial" out, where a utility exists for that value.
func initialOf(property, value string) string {
	if values := strings.Fields(initials[property]); value == "initial" && len(values) > 0 {
		slices.Sort(values)
		return values[0]
	}
	return value
}

// completeGroups tells each group what its utilities need to know of the others.
func (k *cascade) completeGroups() {
	for _, g := range k.groups {
		d := g.declarations
		at := func(name string) string {
			e, found := k.winner(propertyKey{g.pseudo, name}, g.from, g.variant, nil)
			if !found {
				return ""
			}
			value, _ := k.valueOf(e, g.from, g.variant)
			return value
		}
		isOnlyBorder := g.condition == condition{} && !browserSets(k.tag, "border")
		for _, side := range tailwind.Sides {
			width, style, tint := "border-"+side+"-width", "border-"+side+"-style", "border-"+side+"-color"
			isDrawn := slices.ContainsFunc(k.values(propertyKey{g.pseudo, width}), func(v string) bool { return plain(v) != "0" }) || k.live[propertyKey{g.pseudo, width}] == nil
			isDrawn = isDrawn && slices.ContainsFunc(k.values(propertyKey{g.pseudo, style}), func(v string) bool { return v != "none" && v != "initial" })
			switch {
			case !isDrawn && !browserSets(k.tag, "border") && !k.isOverruled(propertyKey{g.pseudo, width}, at(width)) && !k.isOverruled(propertyKey{g.pseudo, style}, at(style)):
				delete(d, width)
				delete(d, style)
				delete(d, tint)
			case d[width] != "" && d[style] == "": // a width's utility would make it solid
				d[style] = at(style)
			case d[style] != "" && d[width] == "":
				d[width] = cmp.Or(at(width), "medium")
			}
			isOnlyBorder = isOnlyBorder && (!isDrawn || d[tint] != "")
		}
		if isOnlyBorder {
			d.OnlyBorder()
		}
		if len(k.live[propertyKey{g.pseudo, "grid-column-end"}]) <= 1 && len(k.live[propertyKey{g.pseudo, "grid-row-end"}]) <= 1 {
			d.OnlyPlace()
		}
		for _, pair := range [][2]string{{"background-position-x", "background-position-y"}, {"transition-property", "transition-duration"}, {"white-space-collapse", "text-wrap-mode"}} {
			if (d[pair[0]] == "") != (d[pair[1]] == "") && at(pair[0]) != "" && at(pair[1]) != "" {
				d[pair[0]], d[pair[1]] = initialOf(pair[0], at(pair[0])), initialOf(pair[1], at(pair[1]))
			}
		}
		transforms := slices.DeleteFunc(k.values(propertyKey{g.pseudo, "transform"}), tailwind.IsIdentity)
		isLast := !slices.ContainsFunc(k.groups, func(other group) bool {
			return tailwind.IsIdentity(other.declarations["transform"]) && other.declarations["transform"] != ""
		})
		if len(transforms) == 1 && isLast && k.live[propertyKey{g.pseudo, "animation-name"}] == nil && !k.isOverruled(propertyKey{g.pseudo, "transform"}, "none") {
			d.SoleTransform()
		}
	}
	slices.SortStableFunc(k.groups, func(a, b group) int {
		return cmp.Or(cmp.Compare(a.pseudo, b.pseudo), cmp.Compare(a.variant, b.variant), cmp.Compare(a.from, b.from), cmp.Compare(a.below, b.below))
	})
}

// classes writes the groups, once the theme is settled.
func (k *cascade) classes() (classes []string) {
	for _, g := range k.groups {
		prefix := k.theme.Range(g.from, g.below)
		for _, variant := range []string{g.variant, sayablePseudos[g.pseudo]} {
			if variant != "" {
				prefix += variant + ":"
			}
		}
		own := k.theme.Utilities(g.declarations)
		// Any utility for ::before or ::after gives it an empty content.
		if len(own) > 1 && len(k.live[propertyKey{g.pseudo, "content"}]) == 1 {
			own = dom.Without(own, func(class string) bool { return class == "content-['']" })
		}
		for _, class := range own {
			classes = append(classes, prefix+class)
		}
	}
	return classes
}
