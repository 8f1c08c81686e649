package markup

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// RoutePath is the one spelling of a page's path, as src/lib/routePath.ts has it.
func RoutePath(address string) string {
	path, _, _ := strings.Cut(address, "#")
	path, _, _ = strings.Cut(path, "?")
	for _, index := range []string{"/index.html", "/index.htm", "/index.php"} {
		path = strings.TrimSuffix(path, index)
	}
	return "/" + strings.Trim(path, "/")
}

// FollowCurrentPage rewrites the shells of pages, which differ in the menu item that they mark,
// into one shell that marks the item of whichever page is shown.
func (s *Site) FollowCurrentPage(shells []*Element, paths []string) {
	shareToggles(shells)
	before := map[*Element]string{}
	for _, shell := range shells {
		noteLooks(shell, "", before)
	}
	s.follow(shells, paths, nil)
	// An item whose page was not rendered is marked like its neighbours.
	marked := map[string][]string{}
	for e := range shells[0].All() {
		if slices.ContainsFunc(e.Classes, func(class string) bool { return strings.Contains(class, "current") }) {
			for _, shell := range shells {
				if twin := counterpart(shells[0], shell, e); twin != nil {
					marked[before[twin]] = e.Classes
				}
			}
		}
	}
	for e, look := range before {
		if marked[look] != nil {
			e.Classes = slices.Clone(marked[look])
		}
	}
}

func noteLooks(e *Element, parent string, looks map[*Element]string) {
	own := e.Identity() + "." + e.Kind()
	looks[e] = parent + " > " + own + " " + strings.Join(e.Classes, " ")
	for _, child := range e.Children {
		noteLooks(child, own, looks)
	}
}

// counterpart finds in another shell the element that stands where e does in the first, or returns nil.
func counterpart(first, other, e *Element) *Element {
	if first == e {
		return other
	}
	for i, child := range first.Children[:min(len(first.Children), len(other.Children))] {
		if twin := counterpart(child, other.Children[i], e); twin != nil {
			return twin
		}
	}
	return nil
}

// follow takes the same element of each shell, with the ancestors of each above it.
func (s *Site) follow(same []*Element, paths []string, above [][]*Element) {
	above = append(above, same)
	s.explainClasses(above, paths)
	opensOn := func(e *Element) bool { return e.Attr("startsOpen") != nil }
	if slices.ContainsFunc(same, opensOn) && slices.ContainsFunc(same, func(e *Element) bool { return !opensOn(e) }) {
		for _, e := range same {
			e.Attrs = append(slices.DeleteFunc(e.Attrs, func(a Attr) bool { return a.Name == "startsOpen" }), Attr{Name: "startsOpen", Value: tsx.String("when-current"), Noun: "starts open"})
		}
	}
	for i := range same[0].Children {
		if children := nth(same, i); len(children) == len(same) {
			s.follow(children, paths, above)
		}
	}
}

// nth returns the child at one place of each element, where that is of the same kind as the first element's.
func nth(same []*Element, i int) (children []*Element) {
	for _, e := range same {
		if i < len(e.Children) && sourceTag(e.Children[i]) == sourceTag(same[0].Children[i]) {
			children = append(children, e.Children[i])
		}
	}
	return children
}

func sourceTag(e *Element) string {
	if e.Node == nil || e.Tag == Text {
		return e.Tag
	}
	return e.Node.Tag
}

func followsToggle(class string) bool {
	return strings.Contains(class, "data-open") || strings.HasPrefix(class, "group/")
}

// shareToggles gives all pages what a control was seen to do on any. A press that
// one page did not answer, or answered with a side effect, makes no other layout.
func shareToggles(same []*Element) {
	looks, best := map[string]int{}, ""
	for _, e := range same {
		if key := strings.Join(slices.DeleteFunc(slices.Clone(e.Classes), func(c string) bool { return !followsToggle(c) }), " "); key != "" {
			if looks[key]++; looks[key] > looks[best] {
				best = key
			}
		}
	}
	donor := slices.IndexFunc(same, func(e *Element) bool { return strings.HasPrefix(e.Tag, "Toggle") })
	for _, e := range same {
		e.Classes = append(slices.DeleteFunc(e.Classes, followsToggle), strings.Fields(best)...)
		if donor >= 0 && (e.Tag != same[donor].Tag || e.Tag != "Toggle") && e != same[donor] {
			e.Tag, e.Attrs = same[donor].Tag, slices.Clone(same[donor].Attrs)
		}
	}
	for i := range same[0].Children {
		if children := nth(same, i); len(children) > 1 {
			shareToggles(children)
		}
	}
}

// explainClasses makes the classes of the last element in the trail the same on all pages, if
// it has just one other look and the links around it say when.
func (s *Site) explainClasses(trail [][]*Element, paths []string) {
	same := trail[len(trail)-1]
	looks := map[string][]int{}
	var keys []string
	for i, e := range same {
		key := strings.Join(e.Classes, " ")
		if looks[key] = append(looks[key], i); len(looks[key]) == 1 {
			keys = append(keys, key)
		}
	}
	for i := 0; len(keys) == 2 && i < 2; i++ {
		variant := markerOf(trail, paths, looks[keys[i]])
		if variant == "" {
			continue
		}
		s.Sheet.UseVariant(variant)
		current, usual := strings.Fields(keys[i]), strings.Fields(keys[1-i])
		var classes []string
		for _, class := range usual {
			if !slices.Contains(current, class) && !strings.HasPrefix(class, "group/") {
				class = "not-" + variant + ":" + class
			}
			classes = append(classes, class)
		}
		for _, class := range current {
			if !slices.Contains(usual, class) {
				if !strings.HasPrefix(class, "group/") {
					class = variant + ":" + class
				}
				classes = append(classes, class)
			}
		}
		for _, e := range same {
			if slices.Contains(e.Classes, scopeClass) && !slices.Contains(classes, scopeClass) {
				classes = append(classes, scopeClass)
			}
			e.Classes = slices.Clone(classes)
		}
		return
	}
}

const scopeClass = "current-scope"

// markerOf finds the nearest element of a trail that links to just the given pages, and returns the variant for being in it.
func markerOf(trail [][]*Element, paths []string, pages []int) string {
	for _, same := range slices.Backward(trail[1:]) {
		var linked []int
		for i, path := range paths {
			if same[0].Holds(func(d *Element) bool {
				return strings.HasPrefix(d.literal("href"), "/") && RoutePath(d.literal("href")) == path
			}) {
				linked = append(linked, i)
			}
		}
		switch {
		case len(linked) == 0:
			continue
		case !slices.Equal(linked, pages):
			return ""
		case same[0].Tag == "Link":
			return "current"
		}
		for _, e := range same {
			if !slices.Contains(e.Classes, scopeClass) {
				e.Classes = append(e.Classes, scopeClass)
			}
		}
		return "in-current"
	}
	return ""
}
