package behave

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// shell is a header, a footer or a menu of one page, with what it says and where it leads.
type shell struct {
	page  *dom.Page
	root  *dom.Node
	shape string
	items map[string]bool
}

func shellOf(page *dom.Page, root *dom.Node) shell {
	s := shell{page: page, root: root, items: map[string]bool{}}
	s.shape, _ = shapeOf(root)
	for n := range root.All() {
		if item := strings.TrimSpace(n.Text) + n.Attr("href") + n.Attr("src") + n.Attr("name"); item != "" {
			s.items[item] = true
		}
	}
	return s
}

// lagsBehind reports whether a shell has most of another's items and none of its own, as a page does that was not saved again after the menu grew.
func (s shell) lagsBehind(model shell) bool {
	isOwn := func(item string) bool { return !model.items[item] }
	return s.shape != model.shape && len(s.items)*10 >= len(model.items)*6 && !slices.ContainsFunc(slices.Collect(maps.Keys(s.items)), isOwn) &&
		sameClasses(s.root, model.root) && s.hasHeading() == model.hasHeading() && s.isStyledLike(model)
}

// isStyledLike is false for a shell with classes and sheets of its own, which may have no rules for the model's classes.
func (s shell) isStyledLike(model shell) bool {
	isOwn := func(class string) bool {
		return !passing.MatchString(class) && model.root.Find(func(n *dom.Node) bool { return slices.Contains(n.Marks, class) }) == nil
	}
	sharesFile := slices.ContainsFunc(s.page.Tree.Sheets, func(sheet snapshot.SheetRef) bool {
		return sheet.URL != "" && slices.Contains(model.page.Tree.Sheets, sheet)
	})
	return sharesFile || s.root.Find(func(n *dom.Node) bool { return slices.ContainsFunc(n.Classes, isOwn) }) == nil
}

// hasHeading tells the home page's header, whose logo is often its h1, from the other pages'.
func (s shell) hasHeading() bool { return s.root.Find(dom.Tagged("h1")) != nil }

// adoptFullMenus gives the header or the footer that most pages have to the few whose own lags behind it.
func adoptFullMenus(site *dom.Site) {
	byPlace := map[string][]shell{}
	for _, page := range site.Pages {
		for _, root := range menusIn(page.Body()) {
			isSites := !root.IsInContent()
			if mark := cmp.Or(root.Marks...); isSites && (root.Is("header", "footer") || menuMark.MatchString(mark)) {
				byPlace[root.Tag+mark] = append(byPlace[root.Tag+mark], shellOf(page, root))
			}
		}
	}
	for _, place := range slices.Sorted(maps.Keys(byPlace)) {
		all, counts := byPlace[place], map[string]int{}
		for _, s := range all {
			counts[s.shape]++
		}
		usual := slices.MaxFunc(all, func(a, b shell) int { return cmp.Or(counts[a.shape]-counts[b.shape], len(a.items)-len(b.items)) })
		models := dom.Without(all, func(s shell) bool { return s.shape != usual.shape })
		plain := dom.Without(models, shell.hasHeading)
		for _, s := range all {
			model := models[0]
			if len(plain) > 0 && !s.hasHeading() {
				model = plain[0]
			}
			if len(models) > 1 && s.lagsBehind(model) {
				s.page.GainedMenu = s.page.GainedMenu || len(s.items) < len(model.items)
				s.adopt(model)
			}
		}
	}
}

// adopt replaces the shell with a copy of another. A widget keeps its page's number, since it may reach outside the shell.
func (s shell) adopt(model shell) {
	copied, numbers := model.root.Clone(), newRenumbering(s.page)
	for n := range copied.All() {
		for _, part := range n.Parts {
			twin := s.root.Find(func(own *dom.Node) bool { return partNamed(own, part.Name) >= 0 && slices.Equal(own.Marks, n.Marks) })
			if twin != nil && strings.HasSuffix(part.Name, "Trigger") && !numbers.isTaken(twin.Parts[partNamed(twin, part.Name)].Group) {
				numbers.groups[part.Group] = twin.Parts[partNamed(twin, part.Name)].Group
				if twin.Has("data-toggles") {
					n.Set("data-toggles", twin.Attr("data-toggles"))
				}
			}
		}
	}
	for n := range copied.All() {
		numbers.apply(n)
	}
	s.root.ReplaceWith(copied)
}

// renumbering gives the widgets that come from another page numbers of this one.
type renumbering struct {
	groups map[int]int
	last   int
}

func newRenumbering(page *dom.Page) *renumbering {
	r := &renumbering{groups: map[int]int{0: 0}}
	for n := range page.Root.All() {
		for _, part := range n.Parts {
			r.last = max(r.last, part.Group)
		}
	}
	return r
}

func (r *renumbering) isTaken(group int) bool {
	return slices.Contains(slices.Collect(maps.Values(r.groups)), group)
}

func (r *renumbering) apply(n *dom.Node) {
	n.Parts = slices.Clone(n.Parts)
	for i, part := range n.Parts {
		if _, known := r.groups[part.Group]; !known {
			r.last++
			r.groups[part.Group] = r.last
		}
		n.Parts[i].Group = r.groups[part.Group]
	}
}

// shareLogo makes one element of a logo that is an h1 on the home page and a p or a div on the others. The styles must be compiled.
func shareLogo(site *dom.Site) {
	home := site.Pages[0]
	heading := home.Body().Find(func(n *dom.Node) bool { return n.Is("h1") && n.Closest(dom.Tagged("header")) != nil })
	if home.Name != "home" || heading == nil || hasParts(heading) || len(heading.Marks) == 0 {
		return
	}
	shape, _ := shapeOf(heading)
	var logos []*dom.Node
	for _, page := range site.Pages[1:] {
		logo := page.Body().Find(func(n *dom.Node) bool { return n.Is("p", "div") && slices.Equal(n.Marks, heading.Marks) })
		if logo != nil && !hasParts(logo) && !logo.Prose {
			if own, _ := shapeOf(logo); own == shape && (logos == nil || (logo.Tag == logos[0].Tag && slices.Equal(logo.Classes, logos[0].Classes))) {
				logos = append(logos, logo)
			}
		}
	}
	if logos == nil {
		return
	}
	props, classes := []dom.Prop{prop("as", logos[0].Tag)}, logos[0].Classes
	if !slices.Equal(heading.Classes, classes) {
		props = append(props, prop("homeClassName", strings.Join(heading.Classes, " ")))
	}
	for _, n := range append(logos, heading) {
		n.Tag, n.Classes = "div", classes
		n.AddPart(0, "LogoHeading", props...)
	}
}
