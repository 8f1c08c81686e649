package fold

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

const (
	// maxProps is how many a component may have, and maxLooks how many of them may be classes.
	maxProps, maxLooks = 7, 2
	// largeRepeat is the size from which a piece is worth one component even if its copies differ in some classes.
	largeRepeat = 12
)

// occurrence is a node with its span in a walk of all the templates.
type occurrence struct {
	node     *view.Node
	from, to int
}

// foldRepeats makes components of the markup that stands in several places, the largest first.
func (f *folder) foldRepeats() {
	refused := map[view.Key]bool{}
	const rounds = 6
	for range rounds {
		groups, keys, end := f.findRepeats()
		claimed, calls := make([]bool, end), map[*view.Node]*view.Node{}
		var made []*view.Component
		for _, key := range keys {
			all := groups[key]
			if len(all) < 2 || refused[key] {
				continue
			}
			// One that lies inside what this round has taken is counted anew in the next.
			if !slices.ContainsFunc(all, func(o occurrence) bool { return claimed[o.from] }) {
				component := f.componentOf(all, calls)
				if refused[key] = component == nil; refused[key] {
					continue
				}
				made = append(made, component)
			}
			for _, o := range all {
				for i := o.from; i < o.to; i++ {
					claimed[i] = true
				}
			}
		}
		if made == nil {
			return
		}
		for _, body := range f.bodies() {
			*body = replace(*body, calls, false)
		}
		f.Components = append(f.Components, made...)
	}
}

func replace(nodes sequence, calls map[*view.Node]*view.Node, isSlotted bool) sequence {
	replaced := make(sequence, len(nodes))
	for i, n := range nodes {
		if replaced[i] = calls[n]; replaced[i] == nil || isSlotted {
			replaced[i] = n.With(n.Attrs, replace(n.Children, calls, takesChild(n)))
		}
	}
	return replaced
}

// takesChild is true for a widget that hands its props to its child, which must then be an element and no component.
func takesChild(n *view.Node) bool { return n.Attr("asChild").Type != view.Absent }

// findRepeats groups the nodes by their skeletons, and lists those from the largest on.
func (f *folder) findRepeats() (groups map[view.Key][]occurrence, keys []view.Key, end int) {
	groups = map[view.Key][]occurrence{}
	add := func(key view.Key, o occurrence) {
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], o)
	}
	// A node's keys tell its skeleton with no classes, with those of its paint, and with all.
	var visit func(n *view.Node, isSlotted bool) [3]view.Key
	visit = func(n *view.Node, isSlotted bool) [3]view.Key {
		from := end
		end++
		data := fmt.Appendf(nil, "%d %s %p %p %t", n.Kind, n.Tag, n.Component, n.Item, n.IsSpace())
		if n.Kind == view.Outlet {
			data = fmt.Append(data, from)
		}
		class := n.Attr("class").Text
		parts := [3][]byte{fmt.Append(nil, "bare ", string(data)), fmt.Append(nil, "paint ", string(data), paintOf(class)), append(data, class...)}
		isText := hasText(n.Children) && !view.Any(n.Children, isDressed)
		for _, child := range n.Children {
			for i, key := range visit(child, takesChild(n)) {
				if !isText {
					parts[i] = append(parts[i], key[:]...)
				}
			}
		}
		bare, painted, key := keyOf(parts[0]), keyOf(parts[1]), keyOf(parts[2])
		isInCode := n.Source != nil && n.Source.Parent.Closest(dom.Tagged("pre")) != nil
		if n.Kind <= view.Widget && !isSlotted && !isInCode && !n.Is("td", "th", "option") {
			if n.Size() >= largeRepeat { // it is tried first
				add(bare, occurrence{n, from, end})
			} else if isButton(n) {
				add(painted, occurrence{n, from, end})
			}
			add(key, occurrence{n, from, end})
		}
		return [3]view.Key{bare, painted, key}
	}
	for _, body := range f.bodies() {
		for _, n := range *body {
			visit(n, false)
		}
	}
	slices.SortStableFunc(keys, func(a, b view.Key) int { return cmp.Compare(groups[b][0].node.Size(), groups[a][0].node.Size()) })
	return groups, keys, end
}

// sizing matches the classes in which the uses of one button differ.
var sizing = regexp.MustCompile(`(^|:)-?([mp][trblxy]?|[wh]|size|m(in|ax)-[wh]|gap|leading|flex|text)-(\d|\[\d|full|auto|x[sl]$|sm$|base$|lg$)`)

func paintOf(class string) []string { return dom.Without(strings.Fields(class), sizing.MatchString) }

// isButton tells a link or a button that has many classes, itself or on its one child.
func isButton(n *view.Node) bool {
	const many = 10
	isStyled := func(n *view.Node) bool { return len(strings.Fields(n.Attr("class").Text)) >= many }
	return (view.TagOf(n) == "a" || view.TagOf(n) == "button") && (isStyled(n) || (len(n.Children) == 1 && isStyled(n.Children[0])))
}

func keyOf(data []byte) view.Key {
	sum := sha256.Sum256(data)
	return view.Key(sum[:16])
}

// weight is about how many characters the nodes take to write.
func weight(nodes sequence) (sum int) {
	for n := range view.All(nodes...) {
		if n.Kind <= view.Call {
			sum += 2*len(n.Tag) + 12
		}
		for _, a := range n.Attrs {
			sum += len(a.Name) + 4
		}
		for v := range n.Values() {
			sum += len(v.Text) + 60*len(v.Records)
		}
	}
	return sum
}

// componentOf makes a component of the occurrences if that makes the project shorter and it has a good name. It adds their calls.
func (f *folder) componentOf(all []occurrence, calls map[*view.Node]*view.Node) *view.Component {
	const overhead, perProp, perCall = 220, 24, 30
	column := make(sequence, len(all))
	for i, o := range all {
		column[i] = o.node
	}
	if (len(all)-1)*weight(column[:1]) < overhead {
		return nil
	}
	m := f.newMerger(len(all))
	body := m.node(column)
	props := m.shape.Fields
	saved := (len(all)-1)*weight(sequence{body}) - overhead - len(props)*perProp - len(all)*(perCall+len(props)*perProp/2)
	isUnfit := func(p *view.Field) bool {
		isMarkupInFile := p.Type == view.Icon && slices.ContainsFunc(m.records, func(r view.Record) bool { return f.isStored(r[p].Field) })
		return p.Type == view.Body || (p.Type == view.True && p.IsLooks) || isMarkupInFile
	}
	if m.failed || len(props) > maxProps || m.looks > maxLooks || m.blocks > 0 || saved <= 0 || slices.ContainsFunc(props, isUnfit) {
		return nil
	}
	for i, record := range m.records {
		if view.FreeFields(column[i:i+1]) == nil && !view.ShowSame(view.Expand(sequence{body}, record), view.Expand(column[i:i+1], nil)) {
			return nil
		}
	}
	names := f.componentNames(body, m.shape, f.qualifiers(body, column))
	c := &view.Component{Name: f.names.Free(names...), Props: m.shape, Body: sequence{body}, Serial: f.next()}
	if c.Name == "" && body.Size() >= largeRepeat {
		c.Name = f.names.Take(append(names, naming.Join(f.pageOf(body), "panel"))...)
	} else if c.Name == "" {
		return nil
	}
	if words := slices.DeleteFunc(slices.Clone(props), func(p *view.Field) bool { return !showsAsText(body, p) }); len(words) == 1 && body.Size() <= 3 {
		words[0].Hints = append([]string{"children"}, words[0].Hints...)
	}
	if looks := dom.Without(props, func(p *view.Field) bool { return !p.IsLooks }); len(looks) == 1 && isButton(column[0]) && strings.HasSuffix(cmp.Or(looks[0].Hints...), "class") {
		looks[0].Hints = []string{"class name"}
	}
	m.nameFields()
	for i, record := range m.records {
		calls[column[i]] = callOf(c, record, column[i])
	}
	return c
}

// showsAsText reports whether a field is shown as text, and is used for nothing else.
func showsAsText(body *view.Node, field *view.Field) bool {
	uses := func(isText bool) bool {
		return view.Any(sequence{body}, func(n *view.Node) bool {
			return (n.Kind == view.Text) == isText && slices.ContainsFunc(slices.Collect(n.Values()), func(v view.Value) bool { return v.Field == field })
		})
	}
	return uses(true) && !uses(false)
}
