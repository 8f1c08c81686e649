package style

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// finish settles the theme, writes the sheets, and gives each element its classes.
func (c *compiler) finish() *Sheets {
	kept := c.keptRules()
	for _, k := range c.used {
		for _, g := range k.groups {
			for property, value := range g.declarations {
				c.theme.Note(property, value)
			}
			c.theme.NoteRange(g.from, g.below)
		}
	}
	noted := map[string]bool{}
	for _, r := range kept {
		for _, d := range r.decls {
			if key := r.source.Selector + d.Name + d.Value; !noted[key] {
				noted[key] = true
				c.theme.Note(d.Name, d.Value)
			}
		}
	}
	proseStyles := c.readProseStyles()
	c.theme.Settle()
	c.tidySelectors(kept)
	needs := c.findNeeds(kept)
	for root, classes := range c.deviceClasses {
		root.Classes = slices.Concat(dom.Without(root.Classes, func(class string) bool { return slices.Contains(classes, class) }), classes)
	}
	utilities := map[*cascade][]string{}
	claimed, variants := map[string]bool{}, map[string]bool{}
	for _, k := range c.used {
		utilities[k] = k.classes()
		for _, class := range utilities[k] {
			claimed[class] = true
		}
		for _, g := range k.groups {
			for variant := range strings.SplitSeq(g.variant, ":") {
				state, _, _ := strings.Cut(variant, "/")
				variants[strings.NewReplacer("group-", "", "not-", "", "has-", "").Replace(state)] = true
			}
		}
	}
	for _, own := range proseStyles {
		for _, class := range c.theme.Utilities(own) {
			claimed[class] = true
		}
	}
	sheets := &Sheets{classes: map[string]bool{}, Tokens: c.theme.Tokens(), Variants: slices.Sorted(maps.Keys(variants))}
	renames := c.rename(kept, needs, claimed, sheets)
	for _, e := range c.elements {
		if c.dress(e, needs, renames, utilities[e.cascade]); e.inProse {
			c.dressProse(e, proseStyles[e], needs)
		}
	}
	c.markGroups()
	for _, e := range slices.Backward(c.elements) {
		if !e.inProse {
			e.dropIdleParts(needs)
			e.dropTypeResets()
			e.evenColumns()
			e.dropRelative()
			e.keepAnchor()
			e.unwrap(needs)
			e.unwrapSpan(needs)
			e.unwrapIsland(needs)
			e.dropEmpty(needs)
		}
	}
	c.print(kept, sheets)
	return sheets
}

// keptRule is a rule that stays CSS, with the values that it will print.
type keptRule struct {
	*rule
	tier     tier
	selector css.Selector
	decls    []Declaration
	// widths is a media query that stands for a class of the site's, or "".
	widths string
}

// keptRules returns the rules that stay, and of the others the variables that those need.
func (c *compiler) keptRules() (kept []*keptRule) {
	valueOf := func(d *decl) string {
		if d.varies {
			return css.ReplaceWords(d.Value, func(word string) string { return cmp.Or(c.tokens[word], word) })
		}
		return d.resolved
	}
	needed := map[string]bool{}
	definitions := map[string][]*decl{}
	for _, r := range slices.Concat(c.rules, slices.Collect(maps.Values(c.ownRules))) {
		for _, d := range r.decls {
			if d.live && d.isVariable() {
				name := cmp.Or(c.tokens[d.Name], d.Name)
				definitions[name] = append(definitions[name], d)
			}
		}
	}
	var need func(value string)
	need = func(value string) {
		for _, name := range variablesIn(value) {
			if !needed[name] {
				needed[name] = true
				for _, d := range definitions[name] {
					need(valueOf(d))
				}
			}
		}
	}
	for _, r := range c.rules {
		for _, d := range r.decls {
			if d.live && !d.isVariable() && r.tier != utility {
				need(valueOf(d))
			}
		}
	}
	for _, k := range c.used {
		need(k.inline)
		for _, g := range k.groups {
			need(strings.Join(slices.Collect(maps.Values(g.declarations)), " "))
		}
	}
	for _, r := range c.rules {
		k := &keptRule{rule: r, tier: min(r.tier, named), selector: r.selector}
		for _, d := range r.decls {
			name := cmp.Or(c.tokens[d.Name], d.Name)
			isInTheme := c.tokens[d.Name] != "" && r.tier == base && r.when == condition{} && !r.leaks && len(r.selector) == 1 && len(r.selector[0].Parts) == 1 &&
				(r.selector[0].Parts[0].Name == "root" || r.selector[0].Parts[0].Name == "html") && !strings.Contains(d.resolved, "var(")
			if d.live && !isInTheme && (d.isVariable() && needed[name] || !d.isVariable() && r.tier != utility) {
				k.decls = append(k.decls, Declaration{name, valueOf(d), d.Important})
			}
		}
		if len(k.decls) > 0 {
			kept = append(kept, k)
		}
	}
	for _, k := range c.used {
		for _, m := range k.matches {
			for _, d := range m.rule.decls {
				if m.rule.own && d.isVariable() && needed[d.Name] && m.variant == "" && m.below == 0 {
					k.inline += d.Name + ": " + d.Value + "; "
				}
			}
		}
	}
	return kept
}

// unstyled are the attributes that did nothing but tell the old site's scripts and rules.
func isUnstyled(name string) bool {
	return strings.HasPrefix(name, "data-") || strings.HasPrefix(name, "_ng") || strings.HasPrefix(name, "ng-")
}

// globalAttr matches the attributes that mean something on a custom element whose script is gone.
var globalAttr = regexp.MustCompile(`^(id|role|style|title|hidden|inert|lang|dir|tabindex|popover|item\w+|aria-.*)$`)

// ownRoles are those that an element has without saying so.
var ownRoles = map[string]string{
	"header": "banner", "footer": "contentinfo", "nav": "navigation", "main": "main", "aside": "complementary", "button": "button", "a": "link", "img": "img",
	"ul": "list", "ol": "list", "li": "listitem",
}

// dress gives an element the classes and attributes that the kept rules need, and its utilities.
func (c *compiler) dress(e *element, needs *needs, renames map[string]string, utilities []string) {
	var classes []string
	for _, class := range e.Classes {
		if needs.has(e, "."+class) || c.Own[class] || (c.lacksIconFont(e) && tree.IsIconClass(class)) {
			classes = append(classes, cmp.Or(renames["."+class], class))
		}
	}
	// A minifier may order one element's classes otherwise on each page.
	if set := strings.Join(slices.Sorted(slices.Values(classes)), " "); c.classOrders[set] == nil {
		c.classOrders[set] = slices.Clone(classes)
	} else {
		copy(classes, c.classOrders[set])
	}
	for _, lifted := range e.lifted {
		utilities = append(slices.Clip(utilities), c.theme.Range(lifted.from, lifted.below)+lifted.class)
	}
	if id := e.Attr("id"); id != "" && needs.has(e, "#"+id) && renames["#"+id] != "" {
		e.Set("id", renames["#"+id])
	} else if id != "" && !needs.has(e, "#"+id) && !needs.targets[id] && (!e.inProse || !c.isHeading(e)) {
		e.Remove("id")
	}
	e.Attrs = dom.Without(e.Attrs, func(a dom.Attr) bool {
		isScripts := strings.Contains(e.Tag, "-") && !globalAttr.MatchString(a.Name)
		return (isUnstyled(a.Name) || isScripts || (a.Name == "role" && a.Value == ownRoles[e.Tag])) && !needs.has(e, "["+a.Name)
	})
	e.Switches = nil
	if e.inProse {
		e.Classes = classes
		return
	}
	withoutPresentation(e.Node)
	k := e.cascade
	if e.Classes = slices.Concat(classes, utilities); k.inline == "" {
		e.Remove("style")
	} else {
		e.Set("style", strings.TrimSuffix(k.inline, "; "))
	}
	e.Flow = k.flow()
	if !k.isPre() {
		for _, child := range e.Children {
			child.Text = dom.Collapse(child.Text)
		}
	}
	// An old tag, or a custom element whose script is gone, is only a box.
	if isPlain := e.Is("font", "center", "slot", "nobr", "big", "tt") || strings.Contains(e.Tag, "-") || madeUpHeading.MatchString(e.Tag); isPlain && !needs.has(e, e.Tag) && !e.Is("big", "tt", "nobr") {
		if e.Is("slot") {
			e.Classes = append(e.Classes, "contents")
		}
		if e.Tag = "span"; !slices.Contains(k.displays(), "inline") && e.Parent.Closest(dom.Tagged("p", "span", "a", "button", "label")) == nil {
			e.Tag, e.Classes = "div", dom.Without(e.Classes, func(class string) bool { return class == "block" })
		}
	}
}

// lacksIconFont tells an icon whose font was not captured. It keeps its classes, so that it shows once the font is added.
func (c *compiler) lacksIconFont(e *element) bool {
	return !c.OnlyCommon && e.Is("i") && len(e.Children) == 0 && e.cascade != nil && e.cascade.live[propertyKey{"before", "content"}] == nil
}

func (*compiler) isHeading(e *element) bool { return e.Is("h1", "h2", "h3", "h4", "h5", "h6") }

func (k *cascade) isPre() bool {
	for on := k; on != nil; on = on.parent {
		if values := on.values(propertyKey{name: "white-space-collapse"}); len(values) > 0 && values[0] != "inherit" {
			return slices.ContainsFunc(values, func(value string) bool { return value != "collapse" && value != "initial" })
		} else if on.tag == "pre" {
			return true
		}
	}
	return false
}

// always reports whether a property has one of the values, at each width and in each state.
func (k *cascade) always(name string, values ...string) bool {
	key := propertyKey{name: name}
	return isCovered(condition{}, k.live[key]) && !slices.ContainsFunc(k.values(key), func(value string) bool { return !slices.Contains(values, value) })
}

func (k *cascade) flow() dom.Flow {
	displays := k.displays()
	isOutOfFlow := k.always("position", "absolute", "fixed") || k.always("float", "left", "right")
	return dom.Flow{
		Inline: !isOutOfFlow && slices.ContainsFunc(displays, func(d string) bool { return strings.HasPrefix(d, "inline") || d == "contents" || d == "ruby" }),
		Boxes: !slices.ContainsFunc(displays, func(d string) bool {
			holdsCells := strings.HasPrefix(d, "table") && d != "table-cell" && d != "table-caption"
			return !strings.HasSuffix(d, "flex") && !strings.HasSuffix(d, "grid") && d != "none" && !holdsCells
		}) || slices.Contains([]string{"select", "optgroup", "datalist", "picture", "video", "audio"}, k.tag),
		Pre: k.isPre(),
	}
}

// markGroups makes a group of each ancestor whose state a utility waits for, and of its like siblings.
func (c *compiler) markGroups() {
	done := map[int]bool{}
	for _, e := range c.elements {
		for _, m := range e.matches {
			if m.group == nil || done[m.group.position] {
				continue
			}
			name := "/" + m.group.groupName()
			if !slices.ContainsFunc(e.Classes, func(class string) bool { return strings.Contains(class, name+":") }) {
				continue
			}
			done[m.group.position] = true
			for _, anchor := range c.positions[m.group.position] {
				anchor.Classes = append([]string{"group" + name}, anchor.Classes...)
			}
		}
	}
}
