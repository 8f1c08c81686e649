package fold

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// maxProps is how many a component may have.
const maxProps = 7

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
	var visit func(n *view.Node, isSlotted bool) view.Key
	visit = func(n *view.Node, isSlotted bool) view.Key {
		from := end
		end++
		data := fmt.Appendf(nil, "%d %s %p %p %t", n.Kind, n.Tag, n.Component, n.Item, n.IsSpace())
		if class := n.Attr("class"); class.Type == view.String {
			data = append(data, class.Text...)
		}
		isText := hasText(n.Children) && !view.Any(n.Children, isDressed)
		for _, child := range n.Children {
			if key := visit(child, takesChild(n)); !isText {
				data = append(data, key[:]...)
			}
		}
		if n.Kind == view.Outlet {
			data = fmt.Append(data, from)
		}
		sum := sha256.Sum256(data)
		key := view.Key(sum[:16])
		isInCode := n.Source != nil && n.Source.Parent.Closest(dom.Tagged("pre")) != nil
		if n.Kind <= view.Widget && !isSlotted && !isInCode && !n.Is("td", "th", "option") {
			if groups[key] == nil {
				keys = append(keys, key)
			}
			groups[key] = append(groups[key], occurrence{n, from, end})
		}
		return key
	}
	for _, body := range f.bodies() {
		for _, n := range *body {
			visit(n, false)
		}
	}
	slices.SortStableFunc(keys, func(a, b view.Key) int { return cmp.Compare(groups[b][0].node.Size(), groups[a][0].node.Size()) })
	return groups, keys, end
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
	if m.failed || len(props) > maxProps || m.blocks > 0 || saved <= 0 || slices.ContainsFunc(props, isUnfit) {
		return nil
	}
	for i, record := range m.records {
		if view.FreeFields(column[i:i+1]) == nil && !view.ShowSame(view.Expand(sequence{body}, record), view.Expand(column[i:i+1], nil)) {
			return nil
		}
	}
	names := f.componentNames(body, m.shape, f.sharedScopes(column))
	c := &view.Component{Name: f.names.Free(names...), Props: m.shape, Body: sequence{body}, Serial: f.next()}
	const large = 12
	if c.Name == "" && body.Size() >= large {
		c.Name = f.names.Take(append(names, naming.Join(f.pageOf(body), "panel"))...)
	} else if c.Name == "" {
		return nil
	}
	if words := slices.DeleteFunc(slices.Clone(props), func(p *view.Field) bool { return !showsAsText(body, p) }); len(words) == 1 && body.Size() <= 3 {
		words[0].Hints = append([]string{"children"}, words[0].Hints...)
	}
	m.nameFields()
	for i, record := range m.records {
		call := &view.Node{Kind: view.Call, Component: c, Source: column[i].Source}
		for _, p := range props {
			if record[p].Type != view.Absent {
				call.Attrs = append(call.Attrs, view.Attr{Name: fmt.Sprint(p.Serial), Value: record[p]})
			}
		}
		calls[column[i]] = call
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

// pageOf names the page that a node came from.
func (f *folder) pageOf(n *view.Node) string {
	if n.Source == nil {
		return ""
	}
	root := n.Source.Closest(func(a *dom.Node) bool { return a.Parent == nil })
	for _, page := range f.Pages {
		if page.Source.Root == root {
			return page.Name
		}
	}
	return ""
}

// sharedScopes names the parts of pages that the uses of a component stand in. Those that all have come first.
func (f *folder) sharedScopes(uses sequence) []string {
	scopesOf := func(n *view.Node) []string { return append(ScopesOf(n, f.OnlyCommon), f.pageOf(n)) }
	first := scopesOf(uses[0])
	shared := dom.Without(first, func(scope string) bool {
		return slices.ContainsFunc(uses[1:], func(n *view.Node) bool { return !slices.Contains(scopesOf(n), scope) })
	})
	return slices.Concat(shared, first[:len(first)-1])
}

// componentNames suggests names for a repeated piece: the author's, or else one for what it is made of.
func (f *folder) componentNames(body *view.Node, props *view.Shape, scopes []string) []string {
	has := func(tags ...string) bool {
		return view.Any(sequence{body}, func(n *view.Node) bool { return slices.Contains(tags, view.TagOf(n)) })
	}
	kind := ""
	switch isControl := slices.Contains([]string{"a", "button"}, view.TagOf(body)); {
	case len(props.Fields) == 0 || isLandmark(body) && (body.Size() > 8 || body.Is("footer")):
		return f.sectionNames(body, false)
	case has("input", "select", "textarea"):
		kind = "field"
	case isControl && body.Size() <= 3 && isFilled(body):
		kind = "button"
	case isControl && body.Size() <= 3:
		kind = "text link"
	case has("h1") && body.Size() <= 10:
		kind = "page heading"
	case has("h2", "h3") && body.Size() <= 6 && !has("img"):
		kind = "section heading"
	case body.Is("li"):
		kind = "item"
	case body.Is("tr"):
		kind = "row"
	case has("h2", "h3", "h4", "h5", "h6") || (has("img") && body.Size() > 3):
		kind = "card"
	case has("img"):
		kind = "picture"
	case body.Is("span") && isFilled(body):
		kind = "badge"
	}
	own := f.markName(body)
	if !dom.IsVague(own) && !naming.IsThing(own) {
		own = naming.Join(own, cmp.Or(kind, "block"))
	}
	if !dom.IsVague(own) {
		return slices.Concat([]string{own, naming.Join(own, kind)}, naming.Within(own, scopes...))
	} else if kind == "item" || kind == "row" || kind == "card" {
		return append(naming.Within(kind, scopes...)[1:], kind)
	}
	return naming.Within(kind, scopes...)
}

// markName is what the author called a node, or the one thing that it wraps.
func (f *folder) markName(n *view.Node) (name string) {
	const reach = 4
	for range reach {
		if n.Source != nil && dom.IsVague(name) {
			name = cmp.Or(dom.MarkName(n.Source, f.OnlyCommon), name)
		}
		if len(n.Children) != 1 || n.Children[0].Kind > view.Widget {
			break
		}
		n = n.Children[0]
	}
	return name
}

func isFilled(n *view.Node) bool {
	return slices.ContainsFunc(naming.Words(n.Attr("class").Text), func(word string) bool { return word == "bg" || word == "btn" || word == "button" || word == "border" })
}
