// Package tailwind turns the declarations of a page tree into Tailwind v4
// classes, and collects the theme and the small CSS layer that those need.
package tailwind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// declarations are longhands at one width.
type declarations = map[string]string

// SetElsewhere is the value of a property that an inline style gives. It gets no class, but what goes with it does.
const SetElsewhere = "(inline)"

// Subject is an element to be styled.
type Subject struct {
	// Tag is the element that will be written, and Was the one that the site had.
	Tag, Was string
	// Noun names what must be named after the element.
	Noun  string
	Style snapshot.Style
	// Opened are its looks while states are open.
	Opened []Opened
}

// Opened is what changes under a variant, such as data-open.
type Opened struct {
	Variant string
	Delta   snapshot.Style
}

// Computed is what an element's children need to know of it. Its slices have an entry for each of the page's widths.
type Computed struct {
	page *Page
	// inherited are the values that pass down, and unsteady those of them that some state changes.
	inherited []declarations
	unsteady  map[string]bool
	// written are the declarations before they were brought to normal form, for a child that says inherit.
	written      look
	inlinePseudo map[string]bool
	display      []string
	outOfFlow    bool
}

// Page styles the elements of one tree.
type Page struct {
	*Sheet
	// widths are the page's breakpoints after 0, and desktop is the index of the range that a desktop falls in.
	widths  []int
	desktop int
	hasDark bool
	root    rootSize
}

// Page begins a tree, and returns what its root inherits.
func (s *Sheet) Page(t *pagetree.Tree) *Computed {
	p := &Page{Sheet: s, widths: pagetree.Edges(append(slices.Clone(t.Styles), snapshot.Style{{MinWidth: t.PhoneBelow}})...), hasDark: s.dark != ""}
	root := &Computed{page: p, written: make(look, len(p.widths))}
	for i, width := range p.widths {
		if width <= t.DesktopWidth {
			p.desktop = i
		}
		root.inherited, root.display = append(root.inherited, rootValues), append(root.display, "block")
	}
	p.root = rootSizeOf(t, p.widths)
	return root
}

// Classes returns the classes that give s its look, as a child of c.
func (c *Computed) Classes(s Subject) ([]string, *Computed) { return c.page.classes(s, c) }

func (p *Page) classes(s Subject, parent *Computed) ([]string, *Computed) {
	p.remScales = p.root.project != nil
	own, declared := p.look(s, "", nil, parent)
	computed := own.computed(s, parent)
	computed.written = declared
	var classes []string
	for _, pseudo := range pagetree.Pseudos(s.Style) {
		above, prefix, resting := parent, "", own
		if pseudo != "" {
			above, prefix = computed, pseudo+":"
			resting, _ = p.look(s, pseudo, nil, above)
			computed.inlinePseudo[pseudo] = resting.exists() && resting.isInLine()
		}
		changes := p.changes(s, pseudo, resting, above)
		if pseudo != "" && !resting.exists() && !slices.ContainsFunc(changes, func(c change) bool { return c.to.exists() }) {
			continue
		}
		shown := resting.trimmed(s, pseudo, above, changes)
		if s.Tag == "html" && pseudo == "" {
			p.root.addTo(shown)
		}
		written := p.responsive(s.Noun, "", prefix, shown)
		for _, c := range changes {
			written = append(written, p.responsive(s.Noun, c.variant+":", prefix, c.steps)...)
		}
		if len(written) == 0 && resting.exists() && (pseudo == "before" || pseudo == "after") && !parent.LaysOutItems() {
			continue
		}
		classes = append(classes, written...)
	}
	return classes, computed
}

// LaysOutItems reports whether the element is a flex, grid or table container at every width, where spaces count for nothing.
func (c *Computed) LaysOutItems() bool {
	return !slices.ContainsFunc(c.display, func(d string) bool {
		isTable := strings.Contains(d, "table") && d != "table-cell" && d != "table-caption"
		return d != "none" && !isTable && !strings.HasSuffix(d, "flex") && !strings.HasSuffix(d, "grid")
	})
}

// IsBlock reports whether the element never shares a line.
func (c *Computed) IsBlock() bool {
	shares := func(d string) bool {
		return strings.HasPrefix(d, "inline") || d == "contents" || strings.HasPrefix(d, "ruby")
	}
	return !c.outOfFlow && !slices.ContainsFunc(c.display, shares) && slices.ContainsFunc(c.display, func(d string) bool { return d != "none" })
}

// IsOutOfFlow reports whether the element floats or is positioned, so that the line goes on past it.
func (c *Computed) IsOutOfFlow() bool { return c.outOfFlow }

// HasInline reports whether the element's "before" or "after" stands in its line of text.
func (c *Computed) HasInline(pseudo string) bool { return c.inlinePseudo[pseudo] }

// IsInline reports whether the element's text runs on in the line around it.
func (c *Computed) IsInline() bool {
	return !c.outOfFlow && (slices.Contains(c.display, "inline") || slices.Contains(c.display, "contents"))
}

// KeepsSpaces reports whether white space is shown as it is written.
func (c *Computed) KeepsSpaces() bool {
	return cmp.Or(c.Inherited("white-space-collapse"), "collapse") != "collapse"
}

// Inherited is a value that passes down, on a desktop.
func (c *Computed) Inherited(property string) string {
	light, _, _ := strings.Cut(c.inherited[c.page.desktop][property], darkSeparator)
	return light
}

// responsive writes what holds at each width, from the narrowest up. A value that a
// wider window replaces needs no upper bound; one that it drops does.
func (p *Page) responsive(noun, variant, pseudo string, steps []declarations) (classes []string) {
	type span struct{ from, below int }
	spans := map[span]declarations{}
	for from, step := range steps {
		for name, value := range step {
			if from > 0 && steps[from-1][name] == value {
				continue
			}
			at := span{from, len(steps)}
			if slices.ContainsFunc(steps[from:], func(later declarations) bool { return later[name] == "" }) {
				at.below = from + slices.IndexFunc(steps[from:], func(later declarations) bool { return later[name] != value })
			}
			if spans[at] == nil {
				spans[at] = declarations{}
			}
			spans[at][name] = value
		}
	}
	order := func(a, b span) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(b.below, a.below)) }
	for _, at := range slices.SortedFunc(maps.Keys(spans), order) {
		utilities := p.utilities(noun, spans[at])
		if len(utilities) == 0 {
			continue
		}
		prefix := ""
		if at.from > 0 {
			prefix = p.breakpoint(p.widths[at.from]) + ":"
		}
		if at.below < len(steps) {
			prefix += "max-" + p.breakpoint(p.widths[at.below]) + ":"
		}
		p.UseVariant(variant)
		for _, utility := range utilities {
			classes = append(classes, prefix+variant+pseudo+utility)
		}
	}
	return classes
}
