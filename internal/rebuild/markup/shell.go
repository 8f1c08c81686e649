package markup

import (
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

var shellMark = regexp.MustCompile(`(?i)(^|[ _-])(header|footer|sidebar|sidenav|topbar|navbar|gnav|breadcrumbs?|pagetop)( |$)`)

// isShell tells what stands around a page's own content, and what floats over it.
func isShell(e *Element) bool {
	n := e.Node
	if n == nil || e.Tag == Text || n.Find(isMain) != nil {
		return false
	}
	isLandmark := n.Is("header", "nav", "aside", "footer") || n.Role == "navigation" || e.Noun == "sidebar" || shellMark.MatchString(marksOf(n))
	holdsTitle := n.Find(func(d *pagetree.Node) bool {
		return d.Is("h1", "h2") && d.Find(isLink) == nil && d.Closest(isLink) == nil && d.Desktop != nil
	}) != nil
	floats := n.Desktop == nil || slices.Contains(e.Classes, "fixed") || slices.Contains(e.Classes, "sr-only")
	isLarge := n.Desktop != nil && n.Desktop.Height > 400 && n.Desktop.Width > 600 && !n.Is("footer") && !footerMark.MatchString(marksOf(n))
	isPageHead := holdsTitle && !n.Is("footer", "nav", "aside") && n.Find(func(d *pagetree.Node) bool { return d.Is("nav") }) == nil
	if only := e.Children; !isLandmark && len(only) == 1 {
		return isShell(only[0])
	}
	return (isLandmark && !isLarge && !isPageHead) || (floats && n.Find(func(d *pagetree.Node) bool {
		return d.Desktop != nil && d.Desktop.Width > 600 && d.Desktop.Height > 400
	}) == nil)
}

var footerMark = regexp.MustCompile(`(?i)footer`)

func isMain(n *pagetree.Node) bool { return n.Is("main") || n.Role == "main" }
func isLink(n *pagetree.Node) bool { return n.Is("a") }

// TakeContent leaves a document with its shell and an Outlet, and returns the page's own content.
func TakeContent(document *Element) (content []*Element) {
	var home, at = document, document
	from, to := 0, len(document.Children)
	for sinceShell := 0; ; sinceShell++ {
		first := slices.IndexFunc(at.Children, func(e *Element) bool { return !isShell(e) })
		last := len(at.Children)
		for last > first+1 && isShell(at.Children[last-1]) {
			last--
		}
		if first < 0 {
			break
		}
		if last-first < len(at.Children) {
			sinceShell = 0
		}
		// The box just inside the shell is the layout's too: it sets every page's margins.
		if sinceShell <= 1 || isMain(at.Node) {
			home, from, to = at, first, last
		}
		if next := at.Children[first]; last-first == 1 && slices.Contains([]string{"div", "main", "TogglePanel"}, next.Tag) && len(next.Children) > 0 && !isMain(at.Node) {
			at = next
			continue
		}
		break
	}
	content = slices.Clone(home.Children[from:to])
	home.Children = slices.Replace(home.Children, from, to, &Element{Tag: Outlet})
	for _, e := range Spine(document) {
		e.Space = EitherWay // it is the same code on every page
	}
	return content
}

// Spine lists the elements from a shell's root down to its outlet.
func Spine(e *Element) []*Element {
	if e.Tag == Outlet {
		return []*Element{e}
	}
	for _, child := range e.Children {
		if below := Spine(child); below != nil {
			return append([]*Element{e}, below...)
		}
	}
	return nil
}

// SameLayout reports whether one layout can stand for two measured shells.
func SameLayout(a, b *Element) bool {
	const alike = 0.6
	return slices.EqualFunc(Spine(a), Spine(b), func(x, y *Element) bool { return x.Identity() == y.Identity() }) && a.Likeness(b) >= alike
}
