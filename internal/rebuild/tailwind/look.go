package tailwind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// look is the normal form of an element's declarations at each of the page's widths.
type look []declarations

// look works out an element's or a pseudo-element's look, with some blocks laid over its style.
func (p *Page) look(s Subject, pseudo string, over snapshot.Style, parent *Computed) (steps, written look) {
	steps, written = make(look, len(p.widths)), make(look, len(p.widths))
	style := slices.Concat(s.Style, over)
	edges := pagetree.Edges(style)
	dark := darkValues(s.Style, pseudo, "")
	var light declarations
	if len(dark) > 0 {
		light = pagetree.At(s.Style, p.widths[p.desktop], pseudo)
	}
	for i, width := range p.widths {
		if i > 0 && !slices.Contains(edges, width) && !parent.changesAt(i, written[i-1]) {
			steps[i], written[i] = steps[i-1], written[i-1]
			continue
		}
		d := pagetree.At(style, width, pseudo)
		for name, value := range d {
			switch themed := dark[name] != "" && light[name] == value; {
			case themed && (name == "background-image" || (isPaint(name) && isHex(value))):
				d[name] = pairColors(value, dark[name])
			case isPaint(name) && light[name] != value && isOver(over, name): // the dark view did not open this state
				d[name] = pairOf(value, p.usualDark[value])
			}
			if value == "inherit" && !inheritedProperties[name] && tagValues[tagOf(s, pseudo).now][name] != "inherit" {
				d[name], d[inherits] = cmp.Or(parent.written[i][name], "unset"), "yes"
			}
		}
		written[i] = maps.Clone(d)
		delete(d, inherits)
		steps[i] = normalise(d, tagOf(s, pseudo), parent.inherited[i], p.root.rems[i])
	}
	return steps, written
}

// inherits marks the declarations of an element that takes a property from its parent which does not pass down by itself.
const inherits = "(inherits)"

// changesAt reports whether a child's look may differ at one width from that at the width before, though its own declarations do not.
func (c *Computed) changesAt(i int, child declarations) bool {
	sized := c.page.root.rems[i] != c.page.root.rems[i-1] || c.inherited[i]["font-size"] != c.inherited[i-1]["font-size"]
	return sized || child[inherits] != "" || c.inherited[i]["font-weight"] != c.inherited[i-1]["font-weight"]
}

func isOver(over snapshot.Style, name string) bool {
	return slices.ContainsFunc(over, func(b snapshot.Block) bool { return b.Declarations[name] != "" && b.Origin != onlyDark })
}

// tags are the element that the site had and the one that is written.
type tags struct{ was, now string }

func tagOf(s Subject, pseudo string) tags {
	if pseudo != "" {
		return tags{"::" + pseudo, "::" + pseudo}
	}
	return tags{s.Was, s.Tag}
}

func darkValues(style snapshot.Style, pseudo, state string) declarations {
	for _, b := range style {
		if b.Theme != "" && b.Pseudo == pseudo && b.State == state {
			return b.Declarations
		}
	}
	return nil
}

// exists reports whether a generated pseudo-element is there at some width.
func (l look) exists() bool {
	return slices.ContainsFunc(l, func(d declarations) bool { return len(d) > 0 && d["content"] != "none" })
}

func (l look) computed(s Subject, parent *Computed) *Computed {
	c := &Computed{page: parent.page, unsteady: parent.unsteady, outOfFlow: true, inlinePseudo: map[string]bool{}}
	for i, d := range l {
		inherited, own := parent.inherited[i], false
		for name := range inheritedProperties {
			value := cmp.Or(d[name], tagValues[s.Tag][name])
			if value == "" || value == "inherit" || value == inherited[name] {
				continue
			}
			if !own {
				inherited, own = maps.Clone(inherited), true
			}
			inherited[name] = value
		}
		c.inherited, c.display = append(c.inherited, inherited), append(c.display, cmp.Or(d["display"], startingValue(s.Tag, "display")))
		c.outOfFlow = c.outOfFlow && (d["position"] == "absolute" || d["position"] == "fixed" || cmp.Or(d["float"], "none") != "none")
	}
	changing := slices.DeleteFunc(slices.Clone(s.Style), func(b snapshot.Block) bool { return b.State == "" && b.Container == "" })
	for _, opened := range s.Opened {
		changing = append(changing, opened.Delta...)
	}
	for _, b := range changing {
		for name := range b.Declarations {
			if inheritedProperties[name] && !c.unsteady[name] {
				c.unsteady = maps.Collect(maps.All(c.unsteady))
				c.unsteady[name] = true
			}
		}
	}
	return c
}

// change is how a look differs under a variant.
type change struct {
	variant string
	to      look
	steps   []declarations
}

// changes lists the differences in each state, container query and theme.
func (p *Page) changes(s Subject, pseudo string, resting look, parent *Computed) (all []change) {
	add := func(variant string, over snapshot.Style) {
		c := change{variant: variant}
		c.to, _ = p.look(s, pseudo, over, parent)
		for i := range resting {
			c.steps = append(c.steps, difference(tagOf(s, pseudo).now, resting[i], c.to[i], parent.inherited[i]))
		}
		if variant != "" && slices.ContainsFunc(c.steps, func(d declarations) bool { return len(d) > 0 }) {
			all = append(all, c)
		}
	}
	for _, b := range s.Style {
		switch laid := (snapshot.Style{{Pseudo: pseudo, Declarations: b.Declarations}}); {
		case b.Pseudo != pseudo || pagetree.Resting(b):
		case b.Theme == "":
			add(p.variantOf(b), laid)
		case b.State == "" && p.hasDark:
			if unpaired := p.unpaired(s, b); len(unpaired) > 0 {
				add("dark", snapshot.Style{{Pseudo: pseudo, Origin: onlyDark, Declarations: unpaired}})
			}
		}
	}
	for _, opened := range s.Opened {
		if slices.ContainsFunc(opened.Delta, func(b snapshot.Block) bool { return b.Pseudo == pseudo }) {
			add(opened.Variant, opened.Delta)
		}
	}
	return withoutRepeatedFocus(all)
}

// onlyDark is the origin of a block that is laid over a style under the dark variant.
const onlyDark = "dark"

// unpaired is what of a dark block no theme colour can stand for: a swap of icons, and paint that the light theme does not have.
func (p *Page) unpaired(s Subject, dark snapshot.Block) declarations {
	light, d := pagetree.At(s.Style, p.widths[p.desktop], dark.Pseudo), maps.Clone(dark.Declarations)
	maps.DeleteFunc(d, func(name, value string) bool {
		return name != "display" && (!isPaint(name) || !isHex(value) || isHex(light[name]))
	})
	return d
}

// withoutRepeatedFocus drops what focus-visible only repeats of focus.
func withoutRepeatedFocus(all []change) []change {
	focus := slices.IndexFunc(all, func(c change) bool { return c.variant == "focus" })
	if focus < 0 {
		return all
	}
	for _, c := range all {
		for i := 0; strings.HasPrefix(c.variant, "focus-") && i < len(c.steps); i++ {
			maps.DeleteFunc(c.steps[i], func(name, value string) bool { return all[focus].steps[i][name] == value })
		}
	}
	return all
}

func difference(tag string, from, to, inherited declarations) declarations {
	d := declarations{}
	shown := func(values declarations, name string) string {
		if inheritedProperties[name] {
			return cmp.Or(values[name], tagValues[tag][name], inherited[name], "inherit")
		}
		return cmp.Or(values[name], startingValue(tag, name), "initial")
	}
	for _, values := range []declarations{from, to} {
		for name := range values {
			if value := shown(to, name); value != shown(from, name) && !strings.HasPrefix(name, "transition") {
				d[name] = value
			}
		}
	}
	return d
}

// trimmed returns the look without what would hold anyway.
func (l look) trimmed(s Subject, pseudo string, parent *Computed, changes []change) []declarations {
	tag := tagOf(s, pseudo).now
	steps := make([]declarations, len(l))
	passesDown := func(name string) bool {
		for i, d := range l {
			if d[name] != "" && d[name] != "inherit" && (d[name] != parent.inherited[i][name] || parent.unsteady[name]) {
				return false
			}
		}
		return true
	}
	for i, d := range l {
		steps[i] = declarations{}
		for name, value := range d {
			var needless bool
			switch own := tagValues[tag][name]; {
			case strings.HasPrefix(name, "transition"):
				needless = len(changes) == 0
			case name == "font-size" && (tag == "html" || tag == "body"):
				needless = tag == "html" || value == parent.page.root.oneRem() // see rootSize
			case inheritedProperties[name] && own == "":
				needless = passesDown(name)
			case name == "display" && parent.LaysOutItems() && pseudo == "":
				needless = blockified(value) == blockified(startingValue(tag, name))
			case name == "vertical-align":
				needless = value == startingValue(tag, name) || l.neverInLine(tag) || parent.LaysOutItems() && tag != "td" && tag != "th" && !strings.HasPrefix(tag, "t")
			default:
				needless = value == startingValue(tag, name)
			}
			if !needless {
				steps[i][name] = value
			}
		}
	}
	return steps
}

func (l look) neverInLine(tag string) bool {
	return !slices.ContainsFunc(l, func(d declarations) bool {
		display := cmp.Or(d["display"], startingValue(tag, "display"))
		return strings.HasPrefix(display, "inline") || strings.HasPrefix(display, "table-")
	})
}

// blockified is the display that a flex or grid item really has.
func blockified(display string) string {
	if display == "inline" {
		return "block"
	}
	return strings.TrimPrefix(display, "inline-")
}

func (l look) isInLine() bool {
	return slices.ContainsFunc(l, func(d declarations) bool {
		return strings.HasPrefix(cmp.Or(d["display"], "inline"), "inline") && d["position"] != "absolute" && d["content"] != "none" && cmp.Or(d["float"], "none") == "none"
	})
}
