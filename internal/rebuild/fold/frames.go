package fold

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// foldFrame takes the pages whose shell is the main layout's but for a word or a class, such as a footer's year.
// The layout and those pages then share one component, with what differs as its props.
func (f *folder) foldFrame() {
	const smallest, mostProps = 6, 3
	if len(f.Layouts) == 0 || view.Size(f.Layouts[0].Body) < smallest {
		return
	}
	users, shells, contents := []*sequence{&f.Layouts[0].Body}, []sequence{f.Layouts[0].Body}, []sequence{{{Kind: view.Outlet}}}
	merge := func(shells []sequence) (*merger, sequence) {
		m := f.newMerger(len(shells))
		return m, m.sequence(shells)
	}
	candidates := make([]*sequence, 0, len(f.Pages))
	for _, layout := range f.Layouts[1:] {
		candidates = append(candidates, &layout.Body)
	}
	for _, page := range f.Pages {
		if page.Layout == nil {
			candidates = append(candidates, &page.Body)
		}
	}
	for _, body := range candidates {
		shell, content := cutLike(shells[0], *body)
		if shell == nil || view.FreeFields(shell) != nil {
			continue
		}
		m, _ := merge(append(slices.Clip(shells), shell))
		isPlain := !slices.ContainsFunc(m.shape.Fields, func(prop *view.Field) bool { return prop.Type != view.String })
		if !m.failed && isPlain && len(m.shape.Fields) <= mostProps {
			users, shells, contents = append(users, body), append(shells, shell), append(contents, content)
		}
	}
	if len(users) == 1 {
		return
	}
	m, body := merge(shells)
	m.nameFields("children")
	c := &view.Component{Name: f.names.Take("page frame", "site frame"), Props: m.shape, Body: body, Serial: f.next()}
	f.Components = append(f.Components, c)
	for i, user := range users {
		call := callOf(c, m.records[i], shells[i][0])
		*user = sequence{call.With(call.Attrs, contents[i])}
	}
}

// cutLike cuts the nodes where a shell has its outlet. The cut shell is nil unless the nodes around that place are of the same kinds.
func cutLike(shell, nodes sequence) (cut, content sequence) {
	at := slices.IndexFunc(shell, func(n *view.Node) bool { return view.Any(sequence{n}, view.IsOutlet) })
	if at < 0 || len(nodes) < len(shell) {
		return nil, nil
	}
	end := len(nodes) - len(shell[at+1:])
	if !slices.EqualFunc(shell[:at], nodes[:at], isSameKind) || !slices.EqualFunc(shell[at+1:], nodes[end:], isSameKind) {
		return nil, nil
	}
	place, content := shell[at], nodes[at:end]
	if !view.IsOutlet(place) {
		if len(content) != 1 || !isSameKind(place, content[0]) {
			return nil, nil
		}
		holder := content[0]
		if cut, content = cutLike(place.Children, holder.Children); cut == nil {
			return nil, nil
		}
		place = holder.With(holder.Attrs, cut)
	}
	return slices.Concat(nodes[:at], sequence{place}, nodes[end:]), content
}
