package view

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

var (
	flags = strings.Fields("allowfullscreen async autoplay checked controls default disabled formnovalidate hidden inert itemscope loop multiple muted novalidate open playsinline " +
		"readonly required reversed")
	numbers = strings.Fields("colspan rowspan span start rows cols size maxlength minlength tabindex border aria-level aria-valuenow aria-valuemin aria-valuemax aria-posinset " +
		"aria-setsize aria-colindex aria-rowindex aria-colcount aria-rowcount aria-colspan aria-rowspan low high optimum")
	// keywords gives the values that an attribute may have. A browser ignores any other, and a type checker refuses it.
	keywords = map[string]string{
		"aria-hidden": "true false", "aria-expanded": "true false", "aria-selected": "true false", "aria-disabled": "true false", "aria-required": "true false", "aria-modal": "true false",
		"aria-busy": "true false", "aria-atomic": "true false", "aria-readonly": "true false", "aria-multiselectable": "true false", "aria-multiline": "true false",
		"aria-invalid": "true", "aria-checked": "true false mixed", "aria-pressed": "true false mixed", "aria-current": "page step location date time true",
		"aria-haspopup": "true menu listbox tree grid dialog", "aria-live": "polite assertive", "aria-orientation": "horizontal vertical", "aria-sort": "ascending descending",
		"aria-autocomplete": "inline list both", "aria-relevant": "additions removals text all", "loading": "lazy", "draggable": "true false", "spellcheck": "true false",
		"contenteditable": "true", "translate": "yes no", "inputmode": "none text tel url email numeric decimal search", "crossorigin": "anonymous use-credentials",
		"enterkeyhint": "enter done go next previous search send", "referrerpolicy": "no-referrer no-referrer-when-downgrade origin same-origin strict-origin strict-origin-when-cross-origin",
		"fetchpriority": "high low", "decoding": "sync", "autocapitalize": "off none on sentences words characters",
	}
	// owners gives the elements that an attribute means something on. One that is not listed may stand on any.
	owners = map[string]string{
		"href": "a area image", "target": "a area form", "rel": "a form", "download": "a area", "hreflang": "a area", "alt": "img area input", "src": "img iframe video audio source track input",
		"srcset": "img source", "sizes": "img source", "media": "source", "width": "img video canvas iframe svg source input image rect table td", "height": "img video canvas iframe svg source input image rect td",
		"name": "input select textarea button form fieldset output iframe details map a", "value": "input textarea button option progress meter li data", "type": "input button source ol a",
		"checked": "input", "disabled": "input select textarea button option optgroup fieldset", "required": "input select textarea", "readonly": "input textarea", "placeholder": "input textarea",
		"for": "label output", "action": "form", "method": "form", "enctype": "form", "novalidate": "form", "accept-charset": "form", "autocomplete": "form input select textarea",
		"colspan": "td th", "rowspan": "td th", "scope": "th td", "headers": "td th", "abbr": "th", "span": "col colgroup", "start": "ol", "reversed": "ol", "rows": "textarea", "cols": "textarea",
		"wrap": "textarea", "size": "input select", "multiple": "input select", "maxlength": "input textarea", "minlength": "input textarea", "min": "input meter", "max": "input meter progress",
		"step": "input", "pattern": "input", "list": "input", "accept": "input", "form": "input select textarea button", "formaction": "input button", "formnovalidate": "input button",
		"label": "option optgroup track", "open": "details dialog", "datetime": "time ins del", "cite": "blockquote q ins del", "loading": "img iframe", "allow": "iframe", "sandbox": "iframe",
		"allowfullscreen": "iframe", "referrerpolicy": "a img iframe", "crossorigin": "img video audio", "poster": "video", "autoplay": "video audio", "controls": "video audio",
		"loop": "video audio", "muted": "video audio", "playsinline": "video", "preload": "video audio", "kind": "track", "srclang": "track", "default": "track", "usemap": "img",
		"coords": "area", "shape": "area", "border": "table", "cellpadding": "table", "cellspacing": "table", "summary": "table", "low": "meter", "high": "meter", "optimum": "meter",
		"command": "button", "commandfor": "button", "popovertarget": "button input", "popovertargetaction": "button input", "fetchpriority": "img", "decoding": "img",
	}
	global = strings.Fields("id title lang dir role hidden inert tabindex accesskey translate draggable spellcheck contenteditable inputmode enterkeyhint autocapitalize popover " +
		"itemscope itemtype itemprop itemid")
	mathTags = strings.Fields("math mi mn mo ms mtext mspace mrow mfrac msqrt mroot msub msup msubsup munder mover munderover mtable mtr mtd mstyle mpadded mphantom semantics annotation")
)

// attributeOf returns an attribute as the data that it is, or nothing for one that a browser would ignore.
func attributeOf(n *dom.Node, a dom.Attr) []Attr {
	isForeign := slices.Contains(mathTags, n.Tag) || strings.Contains(n.Tag, "-") || n.Closest(dom.Tagged("svg")) != nil
	isKnown := slices.Contains(global, a.Name) || strings.HasPrefix(a.Name, "aria-") || strings.HasPrefix(a.Name, "data-") || slices.Contains(strings.Fields(owners[a.Name]), n.Tag)
	number, err := strconv.ParseFloat(strings.TrimSpace(a.Value), 64)
	switch {
	case a.Name == dom.SectionAttr && n.Is("a") && n.Has("href"):
		return []Attr{{PropPrefix + a.Name, Value{Type: True}}}
	case !isKnown && !isForeign, a.Name == "value" && n.Is("option") && a.Value == n.Words(), a.Name == "value" && a.Value == "" && !n.Is("option"):
		return nil
	case a.Value == "" && slices.Contains([]string{"id", "title", "target", "rel", "name", "role", "placeholder", "aria-label", "action"}, a.Name), a.Name == "target" && a.Value == "_self":
		return nil
	case a.Name == "value" && a.Value == "on" && n.Attr("type") == "checkbox":
		return nil
	case a.Name == "tabindex" && a.Value == "0" && (n.Is("button", "input") || n.Has("href")):
		return nil
	case a.Name == "name" && n.Is("a"): // the old way to mark where a link leads
		if n.Has("id") {
			return nil
		}
		return []Attr{{"id", Str(a.Value)}}
	case a.Name == "type" && !n.Is("input", "source") && !slices.Contains(strings.Fields(map[string]string{"button": "button submit reset", "ol": "1 a A i I"}[n.Tag]), a.Value):
		return nil
	case slices.Contains(flags, a.Name) || (a.Name == "download" && a.Value == ""):
		return []Attr{{a.Name, Value{Type: True}}}
	case slices.Contains(numbers, a.Name) || ((a.Name == "width" || a.Name == "height") && err == nil):
		if isSane := err == nil && math.Abs(number) < 1e9; !isSane {
			return nil
		}
		return []Attr{{a.Name, Value{Type: Number, Text: strconv.FormatFloat(number, 'f', -1, 64)}}}
	case keywords[a.Name] != "" && !slices.Contains(strings.Fields(keywords[a.Name]), a.Value):
		return nil
	}
	return []Attr{{a.Name, Str(a.Value)}}
}

// IsKeyword reports whether an attribute takes only certain words, which a type checker must see where they are used.
func IsKeyword(tag, attribute string) bool {
	return keywords[attribute] != "" || (attribute == "type" && tag != "input" && tag != "source") || attribute == "popover" ||
		slices.Contains([]string{PropPrefix + "side", PropPrefix + "align", PropPrefix + "as"}, attribute)
}
