package style

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// match is a rule that may apply to an element.
type match struct {
	rule *rule
	condition
	// group is the ancestor whose state the rule waits for.
	group *element
}

// ruleIndex finds the rules that an element may match, by one thing that their subject must have.
type ruleIndex map[string][]*rule

func (index ruleIndex) add(r *rule) {
	key := ""
	for _, part := range r.selector.Subject().Parts {
		switch {
		case part.Kind == css.ID:
			key = "#" + part.Name
		case part.Kind == css.Class && !strings.HasPrefix(key, "#"):
			key = "." + part.Name
		case part.Kind == css.Tag && part.Name != "*" && key == "":
			key = strings.ToLower(part.Name)
		case part.Kind == css.Attribute && key == "" && part.Name != "class" && !strings.HasPrefix(part.Name, "data-state"):
			key = "[" + part.Name
		}
	}
	index[key] = append(index[key], r)
}

func (index ruleIndex) candidates(e *element, visit func(*rule)) {
	keys := []string{"", e.Tag}
	for _, class := range e.Classes {
		keys = append(keys, "."+class)
	}
	for _, a := range e.Attrs {
		if keys = append(keys, "["+a.Name); a.Name == "id" {
			keys = append(keys, "#"+a.Value)
		}
	}
	for _, s := range e.Switches {
		key := "[" + s.Name
		if s.Name == "class" {
			key = "." + s.Value
		}
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	if e.Is("details", "dialog") && !e.Has("open") {
		keys = append(keys, "[open")
	}
	for _, key := range keys {
		for _, r := range index[key] {
			visit(r)
		}
	}
}

// matcher matches one selector. Besides yes and no, its answer may be a condition.
type matcher struct {
	// anyPlace takes structural pseudo-classes as conditions, for a rule that tells like siblings apart.
	anyPlace bool
	group    *element
	// onMatch, if set, is told of each compound of a match with its element.
	onMatch func(css.Compound, *element)
}

var maybe = condition{variant: unsayable}

func (m *matcher) selector(s css.Selector, e *element) (condition, bool) {
	return m.from(s, len(s)-1, e, e, nil)
}

// from matches the compounds up to i, with that one on e. In a relative selector the first must lead back to scope.
func (m *matcher) from(s css.Selector, i int, e, subject, scope *element) (condition, bool) {
	own, ok := m.compound(s[i], e)
	if !ok {
		return own, false
	}
	if e != subject {
		own = m.seenFromBelow(own, e, subject)
	}
	best, found := condition{}, i == 0 && scope == nil
	combinator := cmp.Or(s[i].Combinator, ' ')
	step := func(from *element) *element {
		if combinator == ' ' || combinator == '>' {
			return from.parent
		}
		return from.before
	}
	for next := step(e); next != nil && (!found || best != condition{}); next = step(next) {
		if i == 0 {
			found = next == scope
		} else if rest, ok := m.from(s, i-1, next, subject, scope); ok && (!found || rest == condition{}) {
			best, found = rest, true
		} else if ok && rest != best {
			best = maybe
		}
		if combinator == '>' || combinator == '+' {
			break
		}
	}
	when, ok := own.and(best, found)
	if ok && m.onMatch != nil {
		m.onMatch(s[i], e)
	}
	return when, ok
}

// seenFromBelow is another element's state, as a variant of the subject.
func (m *matcher) seenFromBelow(when condition, e, subject *element) condition {
	switch {
	case when.variant == "" || when.variant == "dark" || when.variant == "not-dark":
	case groupStates.MatchString(when.variant) && !e.Is("html", "body") && (m.group == nil || m.group == e) && e.isOnlyGroupOf(subject):
		when.variant, m.group = "group-"+when.variant+"/"+e.groupName(), e
	default:
		when.variant = unsayable
	}
	return when
}

var groupStates = regexp.MustCompile(`^(hover|focus|focus-within|open|(not-)?data-(open|active|scrolled)|current)$`)

// groupName tells an ancestor whose state a utility waits for from the other ancestors.
func (e *element) groupName() string {
	if e.nameAsGroup == "" {
		words := strings.Fields(dom.MarkName(e.Node, true))
		e.nameAsGroup = cmp.Or(tagNouns[e.Tag], naming.Words(e.Tag)[0])
		if len(words) > 0 && e.Is("div", "span", "section") {
			e.nameAsGroup = words[len(words)-1]
		}
	}
	return e.nameAsGroup
}

// isOnlyGroupOf reports whether the element is an ancestor of the subject, and no other would be marked as the same group.
func (e *element) isOnlyGroupOf(subject *element) (found bool) {
	for above := subject.parent; above != nil; above = above.parent {
		if above == e {
			found = true
		} else if above.Tag == e.Tag && above.groupName() == e.groupName() && (!e.Is("div") || slices.Equal(above.Classes, e.Classes)) {
			return false
		}
	}
	return found
}

func (m *matcher) compound(c css.Compound, e *element) (when condition, ok bool) {
	for _, part := range c.Parts {
		if when, ok = when.and(m.simple(part, e)); !ok {
			break
		}
	}
	return when, ok || len(c.Parts) == 0
}

func (m *matcher) simple(part css.Simple, e *element) (condition, bool) {
	switch part.Kind {
	case css.Tag:
		return condition{}, part.Name == "*" || strings.EqualFold(part.Name, e.Tag)
	case css.ID:
		return condition{}, e.Attr("id") == part.Name
	case css.Class:
		if slices.Contains(e.Classes, part.Name) {
			return condition{}, true
		}
		return switched(e, part)
	case css.Attribute:
		return attribute(part, e)
	case css.PseudoElement:
		fits := pseudoElementOwners[part.Name]
		for start, tags := range vendorPartOwners {
			if strings.HasPrefix(part.Name, start) {
				fits = tags
			}
		}
		return condition{}, fits == "" || slices.ContainsFunc(strings.Fields(fits), func(tag string) bool { return tag == e.Tag || tag == e.Tag+"/"+e.Attr("type") })
	}
	return m.pseudoClass(part, e)
}

// These give the elements that have a pseudo-element, as tags or as input/TYPE.
var (
	pseudoElementOwners = map[string]string{
		"placeholder": "input textarea", "marker": "li summary", "backdrop": "dialog", "file-selector-button": "input/file", "part": "-", "slotted": "-", "details-content": "details",
	}
	vendorPartOwners = map[string]string{
		"-webkit-input": "input textarea", "-webkit-file": "input/file", "-webkit-datetime": "input/date input/time", "-webkit-date-": "input/date", "-webkit-calendar": "input/date input/time",
		"-webkit-inner": "input/number", "-webkit-outer": "input/number", "-webkit-search": "input/search", "-webkit-color": "input/color", "-webkit-slider": "input/range",
		"-webkit-progress": "progress", "-webkit-meter": "meter", "-webkit-details": "summary", "-webkit-media": "video audio", "view-transition": "-", "-moz": "-",
	}
)

// switchesFor returns the switches that make an element match a class or an attribute.
func switchesFor(e *dom.Node, part css.Simple) []dom.Switch {
	return dom.Without(e.Switches, func(s dom.Switch) bool {
		if part.Kind == css.Class {
			return s.Name != "class" || s.Value != part.Name
		}
		isWhole := s.Name != "class" || part.Operator == "*=" || part.Operator == "~=" // other tests need all the classes
		return s.Name != part.Name || s.Name == "style" || !isWhole || !passes(part, s.Value)
	})
}

func switched(e *element, part css.Simple) (condition, bool) {
	if len(e.Switches) == 0 {
		return condition{}, false
	}
	found := switchesFor(e.Node, part)
	if len(found) == 0 || slices.ContainsFunc(found, func(s dom.Switch) bool { return s.When != found[0].When }) {
		return maybe, len(found) > 0
	}
	return conditionWhen(found[0].When), true
}

func conditionWhen(when dom.When) condition {
	if when.Marker != "" && when.Variant == "" {
		when.Variant = unsayable
	}
	return condition{when.Variant, when.From, when.Below}
}

func attribute(part css.Simple, e *element) (condition, bool) {
	if part.Name == "open" && e.Is("details", "dialog") {
		return condition{variant: "open"}, true
	}
	value, has := e.Lookup(part.Name)
	if part.Name == "class" {
		value, has = strings.Join(e.Classes, " "), len(e.Classes) > 0
	}
	if has && passes(part, value) {
		return condition{}, true
	}
	return switched(e, part)
}

func passes(test css.Simple, value string) bool {
	wanted := test.Value
	if test.AnyCase || test.Name == "type" {
		wanted, value = strings.ToLower(wanted), strings.ToLower(value)
	}
	switch test.Operator {
	case "":
		return true
	case "=":
		return value == wanted
	case "~=":
		return slices.Contains(strings.Fields(value), wanted)
	case "|=":
		return value == wanted || strings.HasPrefix(value, wanted+"-")
	case "^=":
		return wanted != "" && strings.HasPrefix(value, wanted)
	case "$=":
		return wanted != "" && strings.HasSuffix(value, wanted)
	}
	return wanted != "" && strings.Contains(value, wanted)
}
