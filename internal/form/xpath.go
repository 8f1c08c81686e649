package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Literal quotes text for XPath 1.0, which has no escapes.
func Literal(text string) string {
	switch {
	case !strings.Contains(text, "'"):
		return "'" + text + "'"
	case !strings.Contains(text, `"`):
		return `"` + text + `"`
	}
	var parts []string
	for i, part := range strings.Split(text, "'") {
		if i > 0 {
			parts = append(parts, `"'"`)
		}
		if part != "" {
			parts = append(parts, "'"+part+"'")
		}
	}
	return "concat(" + strings.Join(parts, ", ") + ")"
}

// IsName reports whether a tag can stand in an XPath as it is.
func IsName(tag string) bool {
	return tag != "" && tag[0] >= 'a' && strings.Trim(tag, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

// Paths are the XPaths that an element's attributes give.
type Paths struct {
	// Leading are by id, by name and type, and by placeholder, in that order.
	Leading []string
	// Spare holds at most one by another attribute.
	Spare []string
}

// AttributePaths returns the XPaths by attributes that match e alone. unique
// says whether no other element of its tag has its values for those attributes.
func AttributePaths(e *Element, unique func(names ...string) bool) Paths {
	first := func(sets ...[]string) []string {
		for _, names := range sets {
			if e.Attr(names[0]) == "" || !IsName(e.Tag) {
				continue
			}
			names = slices.DeleteFunc(names, func(name string) bool { return e.Attr(name) == "" })
			if !unique(names...) {
				continue
			}
			tests := make([]string, len(names))
			for i, name := range names {
				tests[i] = "@" + name + "=" + Literal(e.Attr(name))
			}
			return []string{"//" + e.Tag + "[" + strings.Join(tests, " and ") + "]"}
		}
		return nil
	}
	byName := [][]string{{"name", "type"}, {"name", "type", "maxlength"}}
	if e.IsChoice() || e.IsButton() {
		byName = [][]string{{"name", "type", "value"}}
	}
	paths := Paths{Leading: slices.Concat(first([]string{"id"}), first(byName...), first([]string{"placeholder"}))}
	spare := [][]string{{"aria-label"}, {"title"}, {"alt"}, {"autocomplete"}, {"type"}, {"class", "type"}, {"src"}, {"onclick"}}
	if e.Has("role") && !e.IsButton() {
		spare = append([][]string{{"aria-labelledby", "role"}, {"data-value", "role"}}, spare...)
	}
	if e.IsChoice() || e.IsButton() {
		spare = slices.Insert(spare, 0, []string{"value", "type"})
	}
	paths.Spare = first(spare...)
	if e.IsButton() && len(paths.Leading) == 0 && e.Attr("value") != "" && e.Tag == "input" {
		paths.Leading, paths.Spare = paths.Spare, slices.DeleteFunc(first([]string{"type"}, []string{"class"}), func(s string) bool { return slices.Contains(paths.Spare, s) })
	}
	return paths
}

// ListPaths returns what AttributePaths does, with the list standing in for the page.
func ListPaths(e *Element, all []*Element) Paths {
	return AttributePaths(e, func(names ...string) bool {
		return !slices.ContainsFunc(all, func(other *Element) bool {
			return other != e && other.Tag == e.Tag && !slices.ContainsFunc(names, func(name string) bool { return other.Attr(name) != e.Attr(name) })
		})
	})
}

// Locators returns the XPaths of an element. For one that came without them,
// they are made from its own keys, and are unique as far as the list can tell.
func Locators(e *Element, all []*Element) []string {
	if e.Context != nil {
		return e.Context.Locators
	}
	byAttributes := ListPaths(e, all)
	paths := byAttributes.Leading
	if !IsName(e.Tag) {
		return nil
	}
	around, structure := e.Around(), e.TextStructure
	shared := func(text string, among []*Element) int {
		count := 0
		for _, other := range among {
			if other.Tag == e.Tag && slices.ContainsFunc(other.Strings(), func(s string) bool { return s == text }) {
				count++
			}
		}
		return count
	}
	holding := func(text string) string {
		if structure.HasDescendantText && structure.TextSource != "label" && structure.TextSource != e.Tag && IsName(structure.TextSource) && text == e.TextCandidates.InnerText {
			return ".//" + structure.TextSource + "[text()=" + Literal(text) + "]"
		}
		return "contains(., " + Literal(text) + ")"
	}
	// A text may stand after its box. The path from it then finds nothing, not the next box.
	own := ""
	if name := e.Attr("name"); name != "" {
		own = "[@name=" + Literal(name) + "]"
	} else if id := e.Attr("id"); id != "" {
		own = "[@id=" + Literal(id) + "]"
	}
	if id := e.Attr("id"); id != "" && around.Label != "" && !e.WrappedByLabel && !e.IsChoice() {
		paths = append(paths, "//label[@for="+Literal(id)+"]/following::"+e.Tag+"[1]"+own)
	}
	switch text := e.TextCandidates.InnerText; {
	case e.IsButton() && !e.Has("alt") && e.TextCandidates.Alt != "" && shared(e.TextCandidates.Alt, all) == 1:
		paths = append(paths, "//"+e.Tag+"[.//img[@alt="+Literal(e.TextCandidates.Alt)+"]]")
	case e.WrappedByLabel && around.Label != "" && shared(around.Label, all) == 1:
		path := "//label[" + holding(around.Label) + "]//" + e.Tag
		if e.Has("type") {
			path += "[@type=" + Literal(e.Attr("type")) + "]"
		}
		paths = append(paths, path)
	case e.IsButton() && e.Tag != "input" && text != "" && shared(text, all) == 1:
		if structure.HasDirectText {
			paths = append(paths, "//"+e.Tag+"[contains(text(), "+Literal(text)+")]")
		} else {
			paths = append(paths, "//"+e.Tag+"["+holding(text)+"]")
		}
	}
	if title := e.Title(); len(paths) < 2 && namesAlone(title, e, all) {
		paths = append(paths, "//text()[normalize-space()="+Literal(title)+"]/following::"+e.Tag+"[1]"+own)
	}
	if len(paths) < 2 {
		paths = append(paths, byAttributes.Spare...)
	}
	if len(paths) > 0 {
		return paths
	}
	// Nothing here shows that a text is unique on the page, so it is the last resort.
	for _, text := range slices.Concat([]string{around.Label}, around.Headings, around.Before) {
		// The count starts at the first element near the text, which must be that one's label.
		first := slices.IndexFunc(all, func(other *Element) bool { return other.Tag == e.Tag && slices.Contains(other.Strings(), text) })
		if n := shared(text, all[:slices.Index(all, e)+1]); n > 0 && text != "" && all[first].Title() == text {
			return []string{fmt.Sprintf("//text()[normalize-space()=%s]/following::%s[%d]%s", Literal(text), e.Tag, n, own)}
		}
	}
	return nil
}

// namesAlone reports whether text is a plain label, which stands before its box,
// and is near no other element.
func namesAlone(text string, e *Element, all []*Element) bool {
	near := func(other *Element) bool {
		return slices.ContainsFunc(other.NearbyText, func(n Nearby) bool { return n.Text == text })
	}
	concept := vocab.Fields.Sole(text)
	return near(e) && !e.IsChoice() && !e.IsButton() && !e.WrappedByLabel && concept != "" && concept != "again" && !strings.ContainsAny(text, " \n(（") && !vocab.Match("required", text) &&
		!slices.ContainsFunc(all, func(other *Element) bool { return other != e && near(other) })
}
