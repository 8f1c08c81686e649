package tree

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// Alike is the likeness from which two subtrees count as one component.
const Alike = 0.6

// The kinds of component.
const (
	kindCard   = "card"
	kindList   = "list"
	kindMenu   = "menu"
	kindTabs   = "tabs"
	kindTable  = "table"
	kindForm   = "form"
	kindDialog = "dialog"
	kindChart  = "chart"
)

// finder gathers components. Its slices are indexed by node.
type finder struct {
	*builder
	sizes    []int // elements and words that are ever shown
	sketches map[string][]Sketch
	numbers  map[string][]int // of the components, beside their sketches
	taken    map[string]bool
}

func (b *builder) findComponents() {
	f := &finder{builder: b, sizes: make([]int, len(b.Nodes)), sketches: map[string][]Sketch{}, numbers: map[string][]int{}, taken: map[string]bool{}}
	for _, n := range slices.Backward(b.Nodes) {
		if n.Box() != nil || f.sizes[n.ID] > 0 || (n.IsText() && n.Up.Box() != nil && n.Text != " ") {
			f.sizes[n.ID]++
		}
		if n.Up != nil {
			f.sizes[n.Parent] += f.sizes[n.ID]
		}
	}
	for n := range b.Body().All() {
		if kind := f.kindOf(n); kind != "" && n.Component == "" && f.sizes[n.ID] > 0 {
			f.add(kind, f.singleNoun(n, kind), n)
		}
		for _, run := range f.runs(n) {
			f.addRun(run)
		}
	}
}

var cardClass = regexp.MustCompile(`(?i)(^|[ _-])(card|panel|tile)( |$)`)

// kindOf names the job of a node that is a component even if it stands alone, or returns "".
func (f *finder) kindOf(n *pagetree.Node) string {
	switch {
	case n.IsText():
	case n.OpenedBy != "" && f.State(n.OpenedBy).Kind == pagetree.Dialog && n.Words(5) != "":
		return kindDialog
	case n.Is("form") && n.Find(func(d *pagetree.Node) bool { return d.Is("input", "select", "textarea") }) != nil:
		return kindForm
	case n.Is("table") && n.Find(func(d *pagetree.Node) bool { return d.Is("th") }) != nil:
		return kindTable
	case n.Role == "tablist":
		return kindTabs
	case n.Pictures(pagetree.Chart, pagetree.Map):
		return kindChart
	case f.isCard(n):
		return kindCard
	}
	return ""
}

// isCard tells a box that is a card even if it stands alone: by its class, or by a rounded frame.
func (f *finder) isCard(n *pagetree.Node) bool {
	isNamed := cardClass.MatchString(n.Attrs["class"]) && !strings.Contains(n.Attrs["class"], "bg-card")
	return (isNamed && f.isFilledBox(n)) || (f.isFramed(n) && f.has(n, "border-top-left-radius"))
}

func (f *finder) isFilledBox(n *pagetree.Node) bool {
	box := n.Desktop
	return box != nil && box.Width >= 100 && box.Height >= 48 && f.sizes[n.ID] >= 3 && n.Is("div", "li", "article", "a", "section", "figure")
}

// isFramed tells a box that a border or a shadow sets apart, unless it shows code.
func (f *finder) isFramed(n *pagetree.Node) bool {
	if !f.isFilledBox(n) || n.Desktop.Width >= f.DesktopWidth*9/10 {
		return false
	}
	bordered := f.has(n, "border-left-width") && f.has(n, "border-top-width") && f.has(n, "border-top-style")
	return (bordered || f.has(n, "box-shadow")) && n.Find(func(d *pagetree.Node) bool { return d.Is("pre") }) == nil
}

func (f *finder) has(n *pagetree.Node, property string) bool {
	return !slices.Contains([]string{"", "none", "0px", "initial", "#00000000"}, f.Value(n, property))
}

func (f *finder) singleNoun(n *pagetree.Node, kind string) string {
	switch kind {
	case kindCard:
		return cmp.Or(ClassNoun(n), kind)
	case kindDialog:
		return Words(f.State(n.OpenedBy).Name, 3) + " " + kind
	}
	subject := cmp.Or(IDNoun(n), Words(n.Name, 2))
	for above, depth := n, 0; subject == "" && above != nil && depth < 4; above, depth = above.Up, depth+1 {
		subject = cmp.Or(IDNoun(above), Words(Heading(above), 2))
	}
	return Words(strings.TrimSuffix(strings.TrimPrefix(subject, kind), kind)+" "+kind, 4)
}

// runs returns the groups of a node's children that repeat one pattern.
func (f *finder) runs(n *pagetree.Node) (runs [][]*pagetree.Node) {
	const maxPatterns = 12
	if n.Is("select", "tr", "p", "pre", "code") {
		return nil
	}
	var sketches []Sketch
	for _, child := range n.Children {
		if child.IsText() || f.sizes[child.ID] < 2 || child.Is("p", "h1", "h2", "h3", "h4", "h5", "h6", "span", "dt", "dd", "tbody", "thead") {
			continue
		}
		sketch := sketchOf(child)
		i := slices.IndexFunc(sketches, func(s Sketch) bool { return s.Likeness(sketch) >= Alike })
		if i >= 0 && runs[i][0].Tag == child.Tag && f.comparable(runs[i][0], child) {
			runs[i] = append(runs[i], child)
		} else if len(runs) < maxPatterns {
			sketches, runs = append(sketches, sketch), append(runs, []*pagetree.Node{child})
		}
	}
	return slices.DeleteFunc(runs, func(run []*pagetree.Node) bool { return len(run) < 2 || (len(run) == 2 && f.sizes[run[0].ID] < 5) })
}

// comparable is false for the large parts of a page, whose tops often look alike while all inside differs.
func (f *finder) comparable(a, b *pagetree.Node) bool {
	const large = 60
	small, big := min(f.sizes[a.ID], f.sizes[b.ID]), max(f.sizes[a.ID], f.sizes[b.ID])
	return big <= large || big <= small*5/4 || a.Is("li", "tr")
}

func (f *finder) addRun(run []*pagetree.Node) {
	first, kind := run[0], kindList
	inner := first
	for depth := 0; depth < 2 && !f.isCard(inner) && len(inner.Elements()) == 1; depth++ {
		inner = inner.Elements()[0]
	}
	switch {
	case f.isCard(inner), f.isFramed(first) && f.isFramed(run[1]):
		kind = kindCard
	case first.Closest(isNavigation) != nil && first.Find(func(d *pagetree.Node) bool { return d.Is("a", "button") }) != nil:
		kind = kindMenu
	}
	if isLayout := kind == kindList && ClassNoun(first) == "" && first.Is("div") && f.sizes[first.ID] > 25; isLayout {
		return
	}
	items := slices.Clone(run)
	for i, n := range run {
		// The card is the component, and not the grid column around it.
		if card := n.Find(f.isCard); f.isCard(inner) && card != nil {
			items[i] = card
		}
	}
	f.add(kind, RepeatNoun(items), items...)
}

func isNavigation(n *pagetree.Node) bool {
	return n.Is("nav") || n.Role == "menu" || n.Role == "navigation" || strings.Contains(ClassNoun(n), "nav") || strings.Contains(ClassNoun(n), "menu")
}

// add files nodes under the component of that noun which looks like them, or under a new one.
func (f *finder) add(kind, noun string, nodes ...*pagetree.Node) {
	const maxCompared = 20
	sketch, key := sketchOf(nodes[0]), kind+" "+noun
	i := slices.IndexFunc(f.sketches[key], func(s Sketch) bool { return kind == kindCard || s.Likeness(sketch) >= Alike })
	if i < 0 && len(f.sketches[key]) == maxCompared {
		i = 0
	}
	if i < 0 {
		name := Unique(f.taken, Pascal, noun, f.purpose(nodes[0]), Words(headingAround(nodes), 2), Noun(nodes[0].Up))
		i = len(f.sketches[key])
		f.sketches[key], f.numbers[key] = append(f.sketches[key], sketch), append(f.numbers[key], len(f.Components))
		f.Components = append(f.Components, pagetree.Component{Name: name, Kind: kind})
	}
	component := &f.Components[f.numbers[key][i]]
	for _, n := range nodes {
		if n.Component == "" {
			n.Component, component.Nodes = component.Name, append(component.Nodes, n.ID)
		}
	}
}

// purpose is the name of the menu that a node lies in, or "search" for what holds a search box.
func (f *finder) purpose(n *pagetree.Node) string {
	if panel := n.Closest(func(a *pagetree.Node) bool { return a.OpenedBy != "" }); panel != nil {
		if name := f.State(panel.OpenedBy).Name; len(strings.Fields(name)) == 1 { // two words may name a person
			return Words(name, 1)
		}
	}
	if n.Find(func(d *pagetree.Node) bool { return d.Attrs["type"] == "search" }) != nil {
		return "search"
	}
	return ""
}

// headingAround is the heading of a single node or, for several, that of the card or the section that they are in.
func headingAround(nodes []*pagetree.Node) string {
	n := nodes[0]
	if len(nodes) > 1 {
		n = n.Up
	}
	for depth := 0; n != nil && depth < 6; n, depth = n.Up, depth+1 {
		if heading := Heading(n); heading != "" && (len(nodes) == 1 || !strings.Contains(nodes[0].Words(200), heading)) {
			return heading
		}
	}
	return ""
}
