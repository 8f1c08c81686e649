package style

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

func isField(e *element) bool { return e.Is("input", "select", "textarea") }

func takesFocus(e *element) bool {
	return isField(e) || e.Is("a", "button", "summary") || e.Has("tabindex") || e.Parts != nil
}

// states gives the test of which elements can be in a state that changes under a visitor's hand.
var states = map[string]func(*element) bool{
	"hover": func(*element) bool { return true }, "active": func(*element) bool { return true }, "focus": takesFocus, "focus-visible": takesFocus,
	"focus-within": func(e *element) bool {
		return e.Find(dom.Tagged("a", "button", "input", "select", "textarea", "summary")) != nil
	},
	"checked": func(e *element) bool {
		return e.Is("option") || e.Attr("type") == "checkbox" || e.Attr("type") == "radio"
	},
	"target":            func(e *element) bool { return e.Has("id") || e.Has("name") },
	"visited":           func(e *element) bool { return e.Is("a") },
	"open":              func(e *element) bool { return e.Is("details", "dialog", "select") },
	"placeholder-shown": isField, "invalid": isField, "valid": isField, "user-invalid": isField, "user-valid": isField,
}

// facts are the pseudo-classes that the markup decides.
var facts = map[string]func(*element) bool{
	"root": func(e *element) bool { return e.parent == nil }, "scope": func(e *element) bool { return e.parent == nil }, "defined": func(*element) bool { return true },
	"link": func(e *element) bool { return e.Is("a") && e.Has("href") }, "any-link": func(e *element) bool { return e.Is("a") && e.Has("href") },
	"empty":    func(e *element) bool { return len(e.Children) == 0 && !e.Is("svg") },
	"disabled": func(e *element) bool { return e.Has("disabled") }, "enabled": func(e *element) bool { return !e.Has("disabled") && (isField(e) || e.Is("button")) },
	"required": func(e *element) bool { return e.Has("required") }, "optional": func(e *element) bool { return isField(e) && !e.Has("required") },
	"read-only": func(e *element) bool { return !isField(e) || e.Has("readonly") },
}

func (m *matcher) pseudoClass(part css.Simple, e *element) (condition, bool) {
	if can := states[part.Name]; can != nil {
		return condition{variant: part.Name}, can(e)
	} else if is := facts[part.Name]; is != nil {
		return condition{}, is(e)
	} else if isStructural(part) {
		return m.structural(part, e)
	}
	switch part.Name {
	case "is", "where", "-webkit-any":
		return m.anyOf(part.Inner, e)
	case "not":
		onMatch := m.onMatch
		m.onMatch = nil
		when, ok := m.anyOf(part.Inner, e)
		if m.onMatch = onMatch; !ok {
			return condition{}, true
		}
		return when.not(), when != condition{}
	case "has":
		return m.has(part.Inner, e)
	case "lang":
		tagged := e.Closest(func(n *dom.Node) bool { return n.Has("lang") })
		return condition{}, tagged != nil && strings.HasPrefix(strings.ToLower(tagged.Attr("lang")), strings.ToLower(css.Unquote(part.Value)))
	case "dir":
		tagged := e.Closest(func(n *dom.Node) bool { return n.Has("dir") })
		return condition{}, (tagged != nil && tagged.Attr("dir") == "rtl") == (part.Value == "rtl")
	case "modal", "popover-open":
		return maybe, e.Is("dialog") || e.Has("popover")
	case "host", "host-context", "fullscreen", "-webkit-full-screen":
		return condition{}, false
	}
	return maybe, isField(e) // such as :autofill and :indeterminate
}

func (m *matcher) anyOf(selectors []css.Selector, e *element) (best condition, found bool) {
	for _, s := range selectors {
		if when, ok := m.selector(s, e); ok && (!found || when == condition{}) {
			best, found = when, true
		} else if ok && when != best && (best != condition{}) {
			best = maybe
		}
	}
	return best, found
}

func (m *matcher) has(relative []css.Selector, scope *element) (best condition, found bool) {
	var search func(s css.Selector, e *element, depth int)
	search = func(s css.Selector, e *element, depth int) {
		if when, ok := m.from(s, len(s)-1, e, e, scope); ok && (when == condition{} || !found) {
			best, found = when, true
			if when != (condition{}) {
				best = maybe
			}
		}
		for _, child := range e.children {
			if depth != 0 && (!found || best != condition{}) {
				search(s, child, depth-1)
			}
		}
	}
	for _, s := range relative {
		starts, depth := scope.children, -1
		if first := s[0].Combinator; (first == '+' || first == '~') && scope.parent != nil {
			starts = scope.parent.children[scope.place:]
		}
		if len(s) == 1 && s[0].Combinator > ' ' {
			depth = 0
		}
		for _, e := range starts {
			search(s, e, depth)
		}
	}
	return best, found
}

var (
	structuralNames = strings.Fields("first-child last-child only-child nth-child nth-last-child first-of-type last-of-type only-of-type nth-of-type nth-last-of-type")
	formula         = regexp.MustCompile(`^(?:([+-]?\d*)n)?([+-]?\d+)?$`)
	placeVariants   = map[string]string{":first-child": "first", ":last-child": "last", ":nth-child(2n+1)": "odd", ":nth-child(2n)": "even", ":first-of-type": "first-of-type", ":last-of-type": "last-of-type"}
)

func isStructural(part css.Simple) bool {
	return part.Kind == css.PseudoClass && slices.Contains(structuralNames, part.Name)
}

func (m *matcher) structural(part css.Simple, e *element) (condition, bool) {
	if m.anyPlace {
		return condition{variant: cmp.Or(placeVariants[strings.ReplaceAll(part.String(), " ", "")], unsayable)}, true
	}
	place, count := e.place, 1
	if e.parent != nil {
		count = len(e.parent.children)
	}
	if e.parent != nil && strings.HasSuffix(part.Name, "of-type") {
		place, count = 0, 0
		for _, sibling := range e.parent.children {
			if sibling.Tag == e.Tag {
				count++
			}
			if sibling == e {
				place = count
			}
		}
	}
	if strings.Contains(part.Name, "last") {
		place = count + 1 - place
	}
	if !strings.HasPrefix(part.Name, "nth") {
		return condition{}, place == 1 && (count == 1 || !strings.HasPrefix(part.Name, "only"))
	}
	step, offset, ok := readFormula(part.Value)
	if !ok {
		return maybe, true
	} else if step == 0 {
		return condition{}, place == offset
	}
	return condition{}, (place-offset)%step == 0 && (place-offset)/step >= 0
}

var plainFormula = strings.NewReplacer(" ", "", "odd", "2n+1", "even", "2n")

// readFormula reads the an+b of :nth-child.
func readFormula(text string) (step, offset int, ok bool) {
	if place, err := strconv.Atoi(text); err == nil {
		return 0, place, true
	}
	found := formula.FindStringSubmatch(plainFormula.Replace(text))
	if found == nil {
		return 0, 0, false
	}
	if strings.Contains(found[0], "n") {
		step, _ = strconv.Atoi(cmp.Or(map[string]string{"": "1", "+": "1", "-": "-1"}[found[1]], found[1]))
	}
	offset, _ = strconv.Atoi(found[2])
	return step, offset, true
}
