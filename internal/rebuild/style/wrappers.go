package style

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
)

// Page builders wrap everything in boxes that do nothing. These steps take them out, from the leaves up.

func (e *element) may(pseudo, property string, values ...string) bool {
	return e.cascade != nil && slices.ContainsFunc(e.cascade.values(propertyKey{pseudo, property}), func(value string) bool {
		return slices.ContainsFunc(values, func(part string) bool { return strings.Contains(value, part) })
	})
}

// dropIdleParts takes a state away from an element whose looks do not follow it.
func (e *element) dropIdleParts(needs *needs) {
	follows := needs.switched[e] || slices.ContainsFunc(e.Classes, func(class string) bool { return strings.Contains(class, "data-") || strings.HasPrefix(class, "group/") })
	e.Parts = dom.Without(e.Parts, func(p dom.Part) bool { return p.OnlyForLooks && !follows })
	if len(e.Parts) == 0 {
		e.Parts = nil
	}
}

var typeReset = regexp.MustCompile(`^\[(font-(family|weight|style)|text-transform|letter-spacing):inherit\]$`)

// dropTypeResets takes the settings for words from a button that holds only a drawing.
func (e *element) dropTypeResets() {
	if inside := e.Elements(); e.Is("button") && e.Words() == "" && len(inside) == 1 && inside[0].Is("svg", "img") {
		e.Classes = dom.Without(e.Classes, typeReset.MatchString)
	}
}

func (e *element) isLayer() bool {
	return e.may("", "position", "absolute") || e.may("before", "position", "absolute") || e.may("after", "position", "absolute") || (e.inProse && e.Is("div"))
}

var positionAtTimes = regexp.MustCompile(`:(relative|fixed|sticky|static)$`)

// holdsLayer reports whether something under the element may be placed against it.
func (e *element) holdsLayer() bool {
	return slices.ContainsFunc(e.children, func(child *element) bool {
		isAtTimes := slices.ContainsFunc(child.Classes, positionAtTimes.MatchString)
		shields := child.may("", "position", "relative", "fixed", "sticky") && !isAtTimes && !child.may("", "position", "static")
		return child.may("", "position", "absolute") || (!shields && (child.isLayer() || child.holdsLayer()))
	})
}

// keepAnchor positions an element whose transform moves nothing, and so is dropped, though layers were placed against it.
func (e *element) keepAnchor() {
	if e.cascade == nil || e.cascade.live[propertyKey{name: "position"}] != nil {
		return
	}
	isIdle := func(transform string) bool { return strings.Contains(transform, "(") && tailwind.IsIdentity(transform) }
	if slices.ContainsFunc(e.cascade.values(propertyKey{name: "transform"}), isIdle) && e.holdsLayer() {
		e.Classes = append(e.Classes, "relative")
	}
}

// dropRelative takes away a position that places nothing and lifts the element over nothing.
func (e *element) dropRelative() {
	if !slices.Contains(e.Classes, "relative") || e.isLayer() || e.holdsLayer() || e.Parts != nil {
		return
	}
	for _, property := range []string{"top", "right", "bottom", "left", "z-index"} {
		if slices.ContainsFunc(e.cascade.values(propertyKey{name: property}), func(value string) bool { return value != "auto" && !isWideKeyword(value) }) {
			return
		}
	}
	isPulled := func(n *element) bool {
		return n.may("", "margin-top", "-") || n.may("", "margin-bottom", "-") || n.may("", "transform", "(")
	}
	for inner := e; inner.parent != nil; inner = inner.parent {
		if inner.parent.may("before", "position", "absolute") || inner.parent.may("after", "position", "absolute") ||
			slices.ContainsFunc(inner.parent.children, func(n *element) bool {
				return isPulled(n) || (n != inner && n.may("", "position", "absolute", "sticky"))
			}) {
			return
		} else if inner != e && inner.Is("section", "header", "footer") || inner.parent.Is("main", "body") {
			break
		}
	}
	e.Classes = dom.Without(e.Classes, func(class string) bool { return class == "relative" })
}

var (
	// fills matches the classes by which a block only fills its parent, as it does anyway.
	fills = regexp.MustCompile(`^(h-full|w-full|size-full|max-w-full|min-w-0|box-border)$`)
	// byPlace matches those that depend on an element's place among its siblings.
	byPlace = regexp.MustCompile(`(^|:)(not-)?(first|last|odd|even)(-of-type)?:`)
	// passable matches those that do the same on a wrapper as on the one block inside it.
	passable = regexp.MustCompile(`^(w-full|max-w-full|min-w-0|shrink-0|box-border|reveal-on-scroll|([a-z-]+:)?text-(left|center|right|start))$`)
)

// unwrap takes out a div that has nothing left to do.
func (e *element) unwrap(needs *needs) {
	if !e.Is("div") || len(e.Attrs)+len(e.Parts) > 0 || e.Parent == nil || needs.shaped[e] || needs.styled[e] || e.Flow.Inline || e.Flow.Boxes {
		return
	}
	inside := e.Elements()
	isSized := func(n *dom.Node) bool {
		child := needs.elements[n]
		return needs.shaped[child] || slices.ContainsFunc(n.Classes, byPlace.MatchString) || child.may("", "height", "%") || child.may("", "position", "sticky")
	}
	isInLine := func(n *dom.Node) bool { return n.Flow.Inline || n.Prose || strings.TrimSpace(n.Text) != "" }
	all := func(pattern *regexp.Regexp) bool {
		return !slices.ContainsFunc(e.Classes, func(class string) bool { return !pattern.MatchString(class) })
	}
	isOnlyChild := len(e.Parent.Elements()) == 1 && !slices.ContainsFunc(e.Parent.Children, isInLine) && !e.Parent.Flow.Inline
	switch hasLines := slices.ContainsFunc(e.Children, isInLine); {
	case slices.ContainsFunc(inside, isSized):
		return
	case all(fills) && !e.Parent.Flow.Boxes && (isOnlyChild || (!hasLines && len(inside) <= 1 && len(e.Classes) == 0)):
	case all(passable) && len(inside) == 1 && !hasLines && e.Parent.Flow.Boxes && needs.elements[inside[0]].isPlainBlock():
		inside[0].Classes = slices.Concat(dom.Without(e.Classes, func(class string) bool { return slices.Contains(inside[0].Classes, class) }), inside[0].Classes)
	default:
		return
	}
	if len(inside) == 1 {
		inside[0].Marks = slices.Concat(inside[0].Marks, e.Marks)
	}
	e.ReplaceWith(e.Children...)
}

// isPlainBlock reports whether an element would be laid out the same as a flex item, in its wrapper's place.
func (e *element) isPlainBlock() bool {
	return e.Is("div", "p", "h1", "h2", "h3", "h4", "h5", "h6", "ul") && !e.may("", "margin-left", "auto") && !e.may("", "display", "none", "table") && !e.may("", "position", "absolute", "fixed") &&
		!slices.ContainsFunc([]string{"width", "max-width", "text-align", "flex-grow", "flex-basis", "align-self", "float", "order"}, func(property string) bool {
			return e.cascade.live[propertyKey{name: property}] != nil
		})
}

// unwrapSpan takes out a span that changes nothing, as editors leave them around words.
func (e *element) unwrapSpan(needs *needs) {
	if !e.Is("span") || len(e.Attrs)+len(e.Classes)+len(e.Parts)+len(e.Bindings) > 0 || e.Parent == nil || needs.shaped[e] || needs.styled[e] {
		return
	}
	isPlaced := func(n *dom.Node) bool {
		return needs.shaped[needs.elements[n]] || slices.ContainsFunc(n.Classes, byPlace.MatchString)
	}
	if e.Parent.Flow.Boxes || slices.ContainsFunc(e.Parent.Classes, spacing.MatchString) || slices.ContainsFunc(e.Elements(), isPlaced) {
		return
	}
	for key, entries := range e.cascade.live {
		top := entries[len(entries)-1]
		value, _ := e.cascade.valueOf(top, 0, "")
		if isForSpans := top.rule.tier == base && top.rule.selector.Subject().String() == "span"; isForSpans && !isWideKeyword(value) && !e.cascade.isDefault(key, value) {
			return
		}
	}
	e.ReplaceWith(e.Children...)
}

// unwrapIsland takes out a custom element that has no box, as a framework leaves around what it hydrates.
func (e *element) unwrapIsland(needs *needs) {
	if !strings.Contains(e.Tag, "-") || len(e.Attrs)+len(e.Classes)+len(e.Parts) > 0 || needs.shaped[e] || needs.styled[e] || !e.cascade.always("display", "contents") {
		return
	}
	for key := range e.cascade.live {
		if isInherited(key.name) && slices.ContainsFunc(e.cascade.values(key), func(value string) bool { return !e.cascade.isDefault(key, value) }) {
			return
		}
	}
	e.ReplaceWith(e.Children...)
}

// dropEmpty takes out a block that holds nothing and that no rule sees.
func (e *element) dropEmpty(needs *needs) {
	isItem := e.Is("div") && len(e.Attrs) == 1 && e.Attr("role") == "listitem" // a builder leaves one for each record that it filters out
	isBare := (len(e.Attrs) == 0 || isItem) && len(e.Classes)+len(e.Parts)+len(e.Elements()) == 0 && e.Words() == "" && e.Parent != nil
	if (!isItem && !e.Is("header", "footer", "section", "aside", "nav")) || !isBare || needs.shaped[e] || e.Parent.Flow.Boxes {
		return
	}
	for key := range e.cascade.live {
		if !isInherited(key.name) && key.name != "box-sizing" && slices.ContainsFunc(e.cascade.values(key), func(value string) bool { return !e.cascade.isDefault(key, value) }) {
			return
		}
	}
	e.ReplaceWith()
}

// paints are the starts of the properties by which an empty box can be seen.
var paints = strings.Fields("background-color background-image box-shadow backdrop-filter -webkit-backdrop outline-style border-top-width border-right-width " +
	"border-bottom-width border-left-width animation-name content")

// showsNothing reports whether an element can never be seen, and takes no room: an empty layer with no paint, or a box that clips all it holds.
func (e *element) showsNothing(k *cascade) bool {
	if !e.Is("div", "span") || !k.always("position", "absolute", "fixed") || e.Switches != nil {
		return false
	}
	if k.always("width", "0px", "0") && k.always("height", "0px", "0") && k.always("overflow-x", "hidden") {
		isNeeded := func(n *dom.Node) bool {
			definesOnly := n.Art != nil && !slices.ContainsFunc(n.Art.Children, func(shape *dom.Node) bool { return !shape.Is("defs") })
			return definesOnly || n.Parts != nil || n.Is("a", "input", "label") || strings.TrimSpace(n.Text) != ""
		}
		return e.Find(isNeeded) == nil
	}
	if len(e.Elements()) == 0 && k.always("visibility", "hidden") {
		return true
	}
	for key := range k.live {
		isSeen := func(value string) bool { return !k.isDefault(key, value) }
		if slices.ContainsFunc(paints, func(start string) bool { return strings.HasPrefix(key.name, start) }) && slices.ContainsFunc(k.values(key), isSeen) {
			return false
		}
	}
	isAnchor := e.Has("id") && !e.Has("aria-live")
	return len(e.Elements()) == 0 && e.Words() == "" && !isAnchor
}
