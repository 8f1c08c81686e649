package markup

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

type attrKind int

const (
	plainAttr attrKind = iota
	wordsAttr
	numberAttr
	flagAttr
	choiceAttr
)

// attrRules say which attributes carry over, to which elements, and under which name in React.
var attrRules = []struct {
	name, prop string
	kind       attrKind
	tags       string // or "" for any
	choices    string
}{
	{"role", "role", plainAttr, "", ""},
	{"type", "type", plainAttr, "input", ""},
	{"type", "type", choiceAttr, "button", "button submit reset"},
	{"name", "name", plainAttr, "input select textarea details", ""},
	{"for", "htmlFor", plainAttr, "label", ""},
	{"placeholder", "placeholder", wordsAttr, "input textarea", ""},
	{"aria-label", "aria-label", wordsAttr, "", ""},
	{"title", "title", wordsAttr, "", ""},
	{"label", "label", wordsAttr, "optgroup", ""},
	{"required", "required", flagAttr, "input select textarea", ""},
	{"disabled", "disabled", flagAttr, "input select textarea button option fieldset", ""},
	{"readonly", "readOnly", flagAttr, "input textarea", ""},
	{"multiple", "multiple", flagAttr, "input select", ""},
	{"checked", "defaultChecked", flagAttr, "input", ""},
	{"autofocus", "autoFocus", flagAttr, "input textarea", ""},
	{"open", "open", flagAttr, "details", ""},
	{"min", "min", plainAttr, "input meter", ""},
	{"max", "max", plainAttr, "input meter progress", ""},
	{"step", "step", plainAttr, "input", ""},
	{"pattern", "pattern", plainAttr, "input", ""},
	{"accept", "accept", plainAttr, "input", ""},
	{"autocomplete", "autoComplete", plainAttr, "input select textarea", ""},
	{"inputmode", "inputMode", choiceAttr, "input textarea", "none text tel url email numeric decimal search"},
	{"minlength", "minLength", numberAttr, "input textarea", ""},
	{"maxlength", "maxLength", numberAttr, "input textarea", ""},
	{"size", "size", numberAttr, "input select", ""},
	{"rows", "rows", numberAttr, "textarea", ""},
	{"cols", "cols", numberAttr, "textarea", ""},
	{"colspan", "colSpan", numberAttr, "td th", ""},
	{"rowspan", "rowSpan", numberAttr, "td th", ""},
	{"span", "span", numberAttr, "col colgroup", ""},
	{"start", "start", numberAttr, "ol", ""},
	{"dir", "dir", choiceAttr, "", "rtl"},
	{"target", "target", choiceAttr, "a", "_blank"},
}

// shownAttr matches the attribute whose text a ::before or an ::after shows.
var shownAttr = regexp.MustCompile(`attr\((data-[a-z-]{1,30})\)`)

func (p *page) addAttrs(e *Element) {
	n := e.Node
	add := func(a Attr) {
		if text, _ := a.Value.(tsx.String); a.Words && a.Name != "placeholder" && string(text) == n.Attrs[a.Name] && len(strings.Fields(string(text))) <= 4 {
			a.Says = tree.Words(string(text), 3)
		}
		a.Noun, a.Hints = cmp.Or(a.Noun, tree.Words(a.Name, 2)), nounsAround(n)
		e.Attrs = append(e.Attrs, a)
	}
	id := n.Attrs["id"]
	if n.Is("a") {
		id = cmp.Or(id, n.Attrs["name"])
	}
	if id != "" && p.targets[id] && n.OpenedBy == "" {
		add(Attr{Name: "id", Value: tsx.String(id), Type: StringType})
	}
	if n.Is("a") && n.Has("href") {
		add(Attr{Name: "href", Value: tsx.String(p.address(n.Attrs["href"])), Type: StringType})
	}
	for _, rule := range attrRules {
		value, has := n.Attrs[rule.name]
		if !has || (rule.tags != "" && !slices.Contains(strings.Fields(rule.tags), e.Tag)) {
			continue
		}
		count, err := strconv.Atoi(strings.TrimSpace(value))
		switch lower := strings.ToLower(value); {
		case rule.kind == flagAttr:
			add(Attr{Name: rule.prop, Value: tsx.True, Type: BooleanType})
		case value == "" || (rule.name == "role" && (lower == "presentation" || lower == "none")) || (rule.kind == wordsAttr && rule.name != "label" && value == n.Words(len(value)+1)):
		case rule.kind == wordsAttr:
			add(Attr{Name: rule.prop, Value: tsx.String(p.labelOr(value)), Type: StringType, Words: true})
		case rule.kind == numberAttr && err == nil && (count != 1 || !strings.HasSuffix(rule.name, "span")):
			add(Attr{Name: rule.prop, Value: tsx.Number(count), Type: numberType})
		case rule.kind == choiceAttr && slices.Contains(strings.Fields(rule.choices), lower):
			add(Attr{Name: rule.prop, Value: tsx.String(lower)})
		case rule.kind == plainAttr:
			add(Attr{Name: rule.prop, Value: tsx.String(value), Type: StringType})
		}
	}
	for _, b := range p.StyleOf(n) {
		if groups := shownAttr.FindStringSubmatch(b.Declarations["content"]); groups != nil && n.Attrs[groups[1]] != "" && e.Attr(groups[1]) == nil {
			add(Attr{Name: groups[1], Value: tsx.String(p.wording(&pagetree.Node{Up: n}, n.Attrs[groups[1]])), Type: StringType, Words: true, Noun: "label"})
		}
	}
	if a, has := p.value(n); has {
		add(a)
	}
}

// value is a field's value, as React wants it.
func (p *page) value(n *pagetree.Node) (Attr, bool) {
	value, has := n.Attrs["value"]
	a := Attr{Name: "value", Noun: "value", Type: StringType}
	switch {
	case n.Is("select"):
		first := n.Find(func(d *pagetree.Node) bool { return d.Is("option") })
		chosen := n.Find(func(d *pagetree.Node) bool { return d.Is("option") && d.Has("checked") })
		if has = chosen != nil && chosen != first && !n.Has("multiple"); has {
			a.Name, value = "defaultValue", chosen.Attrs["value"]
			if !chosen.Has("value") {
				value = p.labelOr(chosen.Words(200))
			}
		}
	case n.Is("input") && n.Role == "button":
		a.Words, a.Noun, value = true, "label", p.labelOr(value)
	case n.Is("textarea") || (n.Is("input") && n.Role != "checkbox" && n.Role != "radio"):
		a.Name, a.Words = "defaultValue", true
		if n.Role == "textbox" || n.Role == "searchbox" {
			value = p.reworded(value)
		}
	case n.Is("input"):
		has = has && value != "on"
	}
	a.Value = tsx.String(value)
	return a, has
}

// address is where a link of the project leads: a path for the site's own pages, and nowhere for a script.
func (p *page) address(href string) string {
	u, err := url.Parse(href)
	switch {
	case strings.HasPrefix(href, "#"):
		return href
	case err != nil:
	case u.Host == p.url.Host && strings.HasPrefix(u.Scheme, "http"):
		local := url.URL{Path: "/" + strings.TrimLeft(u.Path, `/\`), RawQuery: u.RawQuery, Fragment: u.Fragment}
		if !p.Original {
			return blueprint.MaskURL(local.String())
		}
		return local.String()
	case p.Original && slices.Contains([]string{"http", "https", "mailto", "tel"}, u.Scheme):
		return href
	}
	return "#"
}
