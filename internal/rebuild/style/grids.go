package style

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// An author's "1fr 1fr" lets a column grow to fit what cannot shrink, and Tailwind's grid-cols-2 does not.

var evenTracks = regexp.MustCompile(`grid-cols-\[(?:(1fr(?:_1fr)*)|repeat\((\d+),1fr\))\]$|auto-cols-\[1fr\]$`)

// longWord matches what a line cannot break, such as an e-mail address.
var longWord = regexp.MustCompile(`[\p{Latin}\d@._/:]{16}`)

// evenColumns says equal columns in Tailwind's words, where nothing in them is too rigid to tell the difference.
func (e *element) evenColumns() {
	if e.cascade == nil || !slices.ContainsFunc(e.Classes, evenTracks.MatchString) || e.holdsRigid() {
		return
	}
	e.Classes = slices.Clone(e.Classes)
	for i, class := range e.Classes {
		found := evenTracks.FindStringSubmatch(class)
		if found == nil {
			continue
		}
		even := "auto-cols-fr"
		if found[1] != "" {
			even = fmt.Sprint("grid-cols-", strings.Count(found[1], "fr"))
		} else if found[2] != "" {
			even = "grid-cols-" + found[2]
		}
		e.Classes[i] = strings.TrimSuffix(class, found[0]) + even
	}
}

func (e *element) holdsRigid() bool {
	const mostColumns = 6 // narrower ones are too narrow for a word or an icon
	isCrowded := slices.ContainsFunc(e.cascade.values(propertyKey{name: "grid-template-columns"}), func(tracks string) bool { return len(css.Words(tracks)) > mostColumns })
	return isCrowded || slices.ContainsFunc(e.children, (*element).isRigid)
}

// isRigid reports whether an element, or something in it, may be wider than a column and unable to shrink.
func (e *element) isRigid() bool {
	const narrow, short = 120, 12
	if e.cascade == nil || e.cascade.always("position", "absolute", "fixed") || e.may("", "overflow-x", "hidden", "auto", "scroll") {
		return e.inProse && e.Is("table", "pre")
	}
	isWide := func(value string) bool {
		n, unit, _ := css.Dimension(value)
		return n*map[string]float64{"px": 1, "rem": 16, "em": 16, "vw": 4}[unit] > narrow
	}
	hasWide := func(property string) bool {
		return slices.ContainsFunc(e.cascade.values(propertyKey{name: property}), isWide)
	}
	isUnbounded := (e.Is("img", "video", "iframe", "canvas", "table", "pre", "input", "select", "textarea") || (e.Is("svg") && isWide(e.Attr("width")+"px"))) && e.cascade.live[propertyKey{name: "width"}] == nil && !e.may("", "max-width", "%")
	isOneLine := e.may("", "text-wrap-mode", "nowrap") && len([]rune(e.Words())) > short
	hasLongWord := slices.ContainsFunc(e.Children, func(n *dom.Node) bool { return longWord.MatchString(n.Text) })
	return hasWide("width") || hasWide("min-width") || isUnbounded || isOneLine || hasLongWord || slices.ContainsFunc(e.children, (*element).isRigid)
}
