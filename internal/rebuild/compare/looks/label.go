package looks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Quote gives the start of a site's words, on one line and without secrets, for a report.
func Quote(words string) string {
	const quoted = 40
	letters := []rune(blueprint.Mask(oneLine(words)))
	if len(letters) > quoted {
		letters = append(letters[:quoted], '…')
	}
	return "“" + string(letters) + "”"
}

func oneLine(words string) string { return strings.Join(strings.Fields(words), " ") }

// label names an element by its words, as in <a> “Prices”. One that has none is
// named by the text before it, as in “The fleet” › <img>. caption may be nil.
func (s *Shot) label(node int, caption *mark) string {
	n := &s.tree.nodes[node]
	tag := "<" + n.Tag + ">"
	if caption != nil {
		return tag + " " + Quote(caption.words)
	}
	if name := cmp.Or(n.Name, n.Attrs["aria-label"], n.Attrs["alt"], n.Attrs["title"], n.Attrs["placeholder"], n.Attrs["name"]); oneLine(name) != "" {
		return tag + " " + Quote(name)
	}
	const reach = 200
	for _, before := range slices.Backward(s.tree.nodes[max(0, node-reach):node]) {
		if before.Tag == snapshot.TagText && before.Box != nil && oneLine(before.Text) != "" {
			return Quote(before.Text) + " › " + tag
		}
	}
	return tag
}

// hiddenText finds an element that has the words of a mark, and does not show them. m may be nil.
func (s *Shot) hiddenText(m *mark) (element int, found bool) {
	if m == nil {
		return 0, false
	}
	if s.unshown == nil {
		s.unshown = map[string]int{}
		for _, n := range s.tree.nodes {
			if n.Tag == snapshot.TagText && n.Box == nil {
				s.unshown[oneLine(n.Text)] = n.Parent
			}
		}
		for _, shown := range s.runs {
			delete(s.unshown, shown.words)
		}
	}
	element, found = s.unshown[m.words]
	return element, found
}
