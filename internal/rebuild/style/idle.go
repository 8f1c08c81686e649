package style

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
)

func byWord(table map[string]string) map[string]string {
	values := map[string]string{}
	for value, words := range table {
		for word := range strings.FieldsSeq(words) {
			if strings.Contains(word, "*") {
				for _, sided := range tailwind.Around(word) {
					values[sided] += " " + value + " "
				}
			} else {
				values[word] += " " + value + " "
			}
		}
	}
	return values
}

// initials gives the values that a property has when nobody sets it, and those that come to the same.
var initials = byWord(map[string]string{
	"0": "margin-* padding-* border-*-width row-gap column-gap flex-grow order text-indent letter-spacing outline-offset " + strings.Join(corners, " ") +
		" background-position-x background-position-y",
	"auto": "* width height min-width min-height z-index flex-basis align-self justify-self background-size aspect-ratio pointer-events cursor isolation user-select " +
		"grid-column-start grid-column-end grid-row-start grid-row-end grid-auto-rows grid-auto-columns table-layout text-decoration-thickness clip text-wrap-style touch-action",
	"none": "max-width max-height float clear transform translate rotate scale filter backdrop-filter box-shadow background-image border-*-style text-decoration-line " +
		"text-transform text-shadow outline-style animation-name clip-path mask-image grid-template-columns grid-template-rows grid-template-areas list-style-image " +
		"border-image-source perspective resize animation-fill-mode",
	"normal": "row-gap column-gap align-items align-content justify-content justify-items mix-blend-mode font-style letter-spacing word-spacing word-break overflow-wrap " +
		"line-height font-weight font-stretch font-feature-settings font-variation-settings animation-direction",
	"1": "opacity flex-shrink zoom", "static": "position", "visible": "overflow-x overflow-y visibility backface-visibility", "row": "flex-direction grid-auto-flow", "nowrap": "flex-wrap",
	"stretch": "align-items", "flex-start": "justify-content", "transparent": "background-color", "repeat": "background-repeat", "scroll": "background-attachment",
	"baseline": "vertical-align", "fill": "object-fit", "content-box": "box-sizing", "400": "font-weight", "start": "text-align", "collapse": "white-space-collapse",
	"wrap": "text-wrap-mode", "currentcolor": "border-*-color text-decoration-color outline-color", "solid": "text-decoration-style", "outside": "list-style-position",
	"border-box": "background-clip", "padding-box": "background-origin", "0%": "background-position-x background-position-y", "clip": "text-overflow", "flat": "transform-style",
	"0s": "transition-duration transition-delay animation-delay", "ease": "transition-timing-function animation-timing-function", "running": "animation-play-state",
})

// browserStyles gives the starts of the properties that the browser's own sheet sets on each element.
var browserStyles = byWord(map[string]string{
	"margin-top margin-bottom": "p h1 h2 h3 h4 h5 h6 ul ol dl menu pre form", "margin": "body blockquote figure dd fieldset hr input dialog",
	"padding-left padding-right list-style-type": "ul ol menu", "font-size font-weight": "h1 h2 h3 h4 h5 h6", "font-weight": "b strong th", "font-style": "i em cite var address dfn",
	"font-size vertical-align": "small big sub sup", "font": "code kbd samp pre tt", "white-space text-wrap": "pre nobr", "text-decoration-line": "u s del ins abbr strike",
	"color text-decoration-line cursor": "a", "padding vertical-align": "td th", "text-align": "th center caption", "vertical-align": "tr thead tbody tfoot",
	"border box-sizing text-indent text-align font-size font-weight line-height color": "table", "border padding min-width": "fieldset legend iframe", "cursor": "label",
	"overflow width height": "img video canvas svg iframe", "color background": "mark", "list-style": "summary",
	"all": "option hr dialog progress meter rt math",
	"margin padding border font color background-color box-sizing text-align text-transform text-indent text-shadow line-height letter-spacing word-spacing cursor appearance " +
		"width height overflow white-space text-wrap vertical-align resize outline": "button input select textarea",
})

var displays = byWord(map[string]string{
	"block": "html body div p h1 h2 h3 h4 h5 h6 ul ol dl dt dd menu pre form header footer main nav section article aside figure figcaption blockquote address fieldset legend " +
		"details summary hr center hgroup search option optgroup dialog",
	"list-item": "li", "inline-block": "button input select textarea progress meter marquee", "table": "table", "table-row": "tr", "table-cell": "td th", "table-row-group": "tbody",
	"table-header-group": "thead", "table-footer-group": "tfoot", "table-caption": "caption", "table-column": "col colgroup", "contents": "slot", "none": "source track datalist",
})

func defaultDisplay(tag string) string { return cmp.Or(strings.TrimSpace(displays[tag]), "inline") }

var inheritedStarts = strings.Fields("color font line-height letter-spacing word- text-align text-indent text-transform text-shadow text-wrap white-space visibility cursor " +
	"list-style pointer-events overflow-wrap direction writing-mode fill stroke -webkit-font -webkit-text -webkit-tap text-size border-collapse hyphens tab-size caret-color")

func isInherited(property string) bool {
	return slices.ContainsFunc(inheritedStarts, func(start string) bool { return strings.HasPrefix(property, start) })
}

func browserSets(tag, property string) bool {
	return slices.ContainsFunc(strings.Fields(browserStyles[tag]), func(start string) bool { return start == "all" || strings.HasPrefix(property, start) })
}

// plain writes a value so that equal ones compare equal.
func plain(value string) string {
	if c, ok := colour.Parse(value); ok && c.A == 0 {
		return "transparent"
	} else if ok {
		return c.Hex()
	} else if tailwind.IsIdentity(value) && strings.Contains(value, "(") && !strings.HasPrefix(value, "calc") && !strings.HasPrefix(value, "blur") {
		return "none"
	}
	return strings.ToLower(tailwind.Tidy(value))
}

// isDefault reports whether an element would have the value without any rule.
func (k *cascade) isDefault(key propertyKey, value string) bool {
	tag := k.tag
	if key.pseudo != "" {
		tag = "span"
	}
	value = plain(value)
	switch {
	case key.name == "display":
		return value == defaultDisplay(tag) && !k.browserHides
	case browserSets(tag, key.name):
		return false
	case strings.HasPrefix(key.name, "grid-") && value == "span 1":
		return true
	case key.name == "transform-origin":
		return value == "initial" || strings.HasPrefix(value+" 0", "50% 50% 0")
	case key.name == "grid-template-rows" && value == "auto": // as a row is that nobody declared
		return k.live[propertyKey{key.pseudo, "grid-auto-rows"}] == nil
	case !isInherited(key.name):
		return value == "initial" || value == "unset" || strings.Contains(initials[key.name], " "+value+" ")
	case value == "inherit" || value == "unset":
		return true
	}
	above := k.parent
	if key.pseudo != "" {
		above = k
	}
	inherited, isSteady := above.passesDown(key.name)
	if isSteady && inherited == "" {
		isStart := key.name == "text-align" && value == "left" && !k.mayRunLeft
		return isStart || value == "initial" || strings.Contains(initials[key.name], " "+value+" ") || strings.HasPrefix(key.name, "font-variant") && value == "normal"
	}
	return isSteady && inherited == value && !isRelative(value)
}

// isRelative tells a value that gives more each time that it is set.
func isRelative(value string) bool {
	_, unit, _ := css.Dimension(value)
	return unit == "em" || unit == "%" || slices.Contains([]string{"bolder", "lighter", "larger", "smaller"}, value) || strings.Contains(value, "(")
}

// inheritsAt reports whether the element would inherit a value at all the widths of a range, though the value differs at others.
func (k *cascade) inheritsAt(key propertyKey, value string, widths condition) bool {
	above := k.parent
	for above != nil && above.live[key] == nil && !browserSets(above.tag, key.name) {
		above = above.parent
	}
	if above == nil || key.pseudo != "" || !isInherited(key.name) || browserSets(k.tag, key.name) || isRelative(value) ||
		slices.ContainsFunc(above.live[key], func(e entry) bool { return e.variant != "" }) {
		return false
	}
	return !slices.ContainsFunc(append([]int{widths.from}, above.edges...), func(width int) bool {
		top, found := above.winner(key, width, "", nil)
		if !found {
			return widths.holdsAt(width)
		}
		given, ok := above.valueOf(top, width, "")
		return widths.holdsAt(width) && (!ok || plain(given) != plain(value))
	})
}

// needsSizing is false where box-sizing makes no difference: the element has no padding or border, or no size.
func (k *cascade) needsSizing(pseudo string) bool {
	hasEdge, hasSize := browserSets(k.tag, "padding-left") || browserSets(k.tag, "border"), browserSets(k.tag, "width")
	for key := range k.live {
		switch {
		case key.pseudo != pseudo:
		case strings.HasPrefix(key.name, "padding") || (strings.HasPrefix(key.name, "border") && strings.HasSuffix(key.name, "width")):
			hasEdge = hasEdge || slices.ContainsFunc(k.values(key), func(value string) bool { return plain(value) != "0" })
		case strings.HasSuffix(key.name, "width") || (strings.HasSuffix(key.name, "height") && key.name != "line-height") || key.name == "flex-basis" || key.name == "aspect-ratio":
			hasSize = true
		}
	}
	return k.inheritsSizing || (hasEdge && hasSize)
}

// isIdle reports whether an entry does nothing here: its property is unused, or it only repeats the default.
func (k *cascade) isIdle(key propertyKey, e entry) bool {
	if k.isUnused(key) {
		return true
	}
	// A border that has a style is 3px wide until a rule says otherwise.
	if side, isWidth := strings.CutSuffix(key.name, "-width"); isWidth && strings.HasPrefix(side, "border-") {
		if slices.ContainsFunc(k.live[propertyKey{key.pseudo, side + "-style"}], func(style entry) bool { return !strings.Contains(style.decl.Value, "none") && style.decl != e.decl }) {
			return false
		}
	}
	value, ok := k.valueOf(e, e.from, e.variant)
	if !ok || len(k.live[key]) > 1 || strings.Contains(e.decl.Value, "var(") || isInherited(key.name) || key.name == "box-sizing" || !k.isDefault(key, value) {
		return false
	}
	return !slices.ContainsFunc(k.matches, func(m match) bool {
		return m.rule.pseudo == key.pseudo && slices.ContainsFunc(m.rule.decls, func(d *decl) bool { return d != e.decl && slices.Contains(d.longhands, key.name) })
	})
}

// passesDown returns the value that the element's children inherit, "" if nobody has set one, and whether it is always that.
func (k *cascade) passesDown(property string) (value string, isSteady bool) {
	for ; k != nil; k = k.parent {
		if entries := k.live[propertyKey{name: property}]; len(entries) > 0 {
			top := entries[len(entries)-1]
			value, ok := k.valueOf(top, 0, "")
			if isSteady = top.condition == (condition{}) && ok && len(k.edges) == 1 || top.condition == (condition{}) && top.decl.Parts != nil ||
				top.condition == (condition{}) && ok && !strings.Contains(top.decl.Value, "var("); !isSteady || (value != "inherit" && value != "unset") {
				return plain(value), isSteady
			}
		} else if browserSets(k.tag, property) {
			return "", false
		}
	}
	return "", true
}

// layoutOnly gives the displays in which a property does something, by the start of its name.
var layoutOnly = map[string]string{
	"flex-direction": "flex", "flex-wrap": "flex", "grid-template": "grid", "grid-auto": "grid", "align-items": "flex grid", "justify-content": "flex grid", "justify-items": "grid",
	"row-gap": "flex grid", "-webkit-box-orient": "box",
}

// stillVariants are the conditions that do not change while a page is shown.
var stillVariants = strings.Fields("print first last not-first not-last odd even motion-safe motion-reduce")

// isUnused reports whether a property can do nothing on this element, as a grid's do outside a grid.
func (k *cascade) isUnused(key propertyKey) bool {
	if slices.ContainsFunc(k.heirs, func(h heir) bool { return h.key == key && !h.child.isUnused(key) }) {
		return false
	}
	mayBe := func(on *cascade, pseudo, property, values string) bool {
		return on != nil && slices.ContainsFunc(on.values(propertyKey{pseudo, property}), func(value string) bool {
			return strings.Contains(value, "var(") || value == "inherit" || slices.ContainsFunc(strings.Fields(values), func(v string) bool { return strings.Contains(value, v) })
		})
	}
	above := k.parent
	if key.pseudo != "" {
		above = k
	}
	isItem, isPlaced := mayBe(above, "", "display", "flex grid box contents"), mayBe(k, key.pseudo, "position", "relative absolute fixed sticky")
	for start, needed := range layoutOnly {
		if strings.HasPrefix(key.name, start) {
			return !mayBe(k, key.pseudo, "display", needed)
		}
	}
	switch name := key.name; {
	case name == "align-content" && !mayBe(k, key.pseudo, "display", "grid"):
		return !mayBe(k, key.pseudo, "flex-wrap", "wrap") && mayBe(k, key.pseudo, "display", "flex")
	case name == "column-gap":
		return !mayBe(k, key.pseudo, "display", "flex grid") && k.live[propertyKey{key.pseudo, "column-count"}] == nil && k.live[propertyKey{key.pseudo, "column-width"}] == nil
	case strings.HasPrefix(name, "flex-") || name == "order" || name == "align-self" && !isPlaced || strings.HasPrefix(name, "grid-"):
		return !isItem
	case slices.Contains(tailwind.Sides, name):
		return !isPlaced
	case name == "z-index":
		return !isPlaced && !isItem
	case strings.HasPrefix(name, "background-") && name != "background-color" && name != "background-image" && name != "background-clip":
		return !mayBe(k, key.pseudo, "background-image", "(")
	case strings.HasPrefix(name, "border-image"):
		return !mayBe(k, key.pseudo, "border-image-source", "(")
	case name == "transform-origin":
		return k.live[propertyKey{key.pseudo, "transform"}] == nil && k.live[propertyKey{key.pseudo, "animation-name"}] == nil && k.live[propertyKey{key.pseudo, "scale"}] == nil
	case strings.HasPrefix(name, "transition"):
		return !slices.ContainsFunc(k.matches, func(m match) bool { return m.variant != "" && !slices.Contains(stillVariants, m.variant) })
	case name == "color" && k.tag == "img": // Next.js hides the alternative text so, even of a picture that fails
		return slices.Equal(k.values(key), []string{"transparent"})
	case strings.HasPrefix(name, "object-"):
		return !slices.Contains([]string{"img", "video", "canvas", "iframe"}, k.tag)
	}
	return false
}
