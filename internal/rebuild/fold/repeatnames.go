package fold

import (
	"cmp"
	"path"
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// pageOf names the page that a node came from.
func (f *folder) pageOf(n *view.Node) string {
	if page := f.pageWith(n); page != nil {
		return page.Name
	}
	return ""
}

func (f *folder) pageWith(n *view.Node) *view.Page {
	if n.Source == nil {
		return nil
	}
	root := n.Source.Closest(func(a *dom.Node) bool { return a.Parent == nil })
	for _, page := range f.Pages {
		if page.Source.Root == root {
			return page
		}
	}
	return nil
}

// sharedScopes names the parts of pages that all the uses of a component stand in.
func (f *folder) sharedScopes(uses sequence) []string {
	scopesOf := func(n *view.Node) []string { return append(ScopesOf(n, f.OnlyCommon), f.pageOf(n)) }
	return dom.Without(scopesOf(uses[0]), func(scope string) bool {
		return slices.ContainsFunc(uses[1:], func(n *view.Node) bool { return !slices.Contains(scopesOf(n), scope) })
	})
}

// lookWords tell a component from its namesakes by a class that it has.
var lookWords = []struct {
	word    string
	classes *regexp.Regexp
}{
	{"centered", regexp.MustCompile(`(^| )text-center( |$)`)},
	{"numbered", regexp.MustCompile(`(^| )(list-decimal|tabular-nums)( |$)`)},
	{"small", regexp.MustCompile(`(^| )text-(\dxs|xs|sm)( |$)`)},
	{"large", regexp.MustCompile(`(^| )text-[3-9]xl( |$)`)},
	{"outlined", regexp.MustCompile(`(^| )border(-2)?( |$)`)},
}

// qualifiers are the words that may tell a component from others of its kind: where all its uses are, how it looks, and where the first is.
func (f *folder) qualifiers(body *view.Node, uses sequence) []string {
	words := append([]string{deviceOf(body)}, f.sharedScopes(uses)...)
	for _, look := range lookWords {
		if view.Any(sequence{body}, func(n *view.Node) bool { return look.classes.MatchString(n.Attr("class").Text) }) {
			words = append(words, look.word)
		}
	}
	return append(words, ScopesOf(uses[0], f.OnlyCommon)...)
}

// componentNames suggests names for a repeated piece: the author's, or else one for what it is made of.
func (f *folder) componentNames(body *view.Node, props *view.Shape, scopes []string) []string {
	has := func(tags ...string) bool {
		return view.Any(sequence{body}, func(n *view.Node) bool { return slices.Contains(tags, view.TagOf(n)) })
	}
	isWords := func(prop *view.Field) bool { return showsAsText(body, prop) || prop.Type == view.List }
	kind := ""
	switch isControl := slices.Contains([]string{"a", "button"}, view.TagOf(body)); {
	case body.Is("main"):
		kind = "page content"
	case body.Is("img") && path.Ext(body.Attr("src").Text) == ".svg":
		return naming.Within(naming.Join(naming.OfText(body.Attr("alt").Text, f.OnlyCommon), "icon"), scopes...)
	case !slices.ContainsFunc(props.Fields, isWords) && body.Size() >= largeRepeat, len(props.Fields) == 0, isLandmark(body) && (body.Size() > 8 || body.Is("footer")):
		return f.sectionNames(body, false)
	case has("input", "select", "textarea"):
		kind = "field"
	case isControl && body.Size() <= 3 && (isFilled(body) || has("button") && view.Any(body.Children, isFilled)):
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
	if !dom.IsVague(own) && (!naming.IsThing(own) || kind == "row") {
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

var filledClass = regexp.MustCompile(`(?i)(^|[^a-z])(bg|btn|button|border)([^a-z]|$)`)

func isFilled(n *view.Node) bool {
	class := n.Attr("class")
	return filledClass.MatchString(class.Text) || (class.Parts != nil && filledClass.MatchString(class.Parts[0].Text))
}
