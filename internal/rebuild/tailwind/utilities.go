package tailwind

import (
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/emit/theme"
)

// utilities writes declarations that hold under one variant.
func (s *Sheet) utilities(noun string, d declarations) (classes []string) {
	d, s.noun = maps.Clone(d), noun
	maps.DeleteFunc(d, func(_, value string) bool { return value == SetElsewhere })
	classes = s.idioms(d)
	var candidates []int
	for name := range d {
		candidates = append(candidates, familiesOf[name]...)
	}
	slices.Sort(candidates)
	for _, i := range candidates {
		f := families[i]
		value := d[f.names[0]]
		if value == "" || slices.ContainsFunc(f.names, func(name string) bool { return d[name] != value }) {
			continue
		}
		if class := f.write(s, f.prefix, value); class != "" {
			classes = append(classes, strings.Fields(class)...)
			for _, name := range f.names {
				delete(d, name)
			}
		}
	}
	return append(classes, s.layered(d)...)
}

var whiteSpaces = map[string]string{
	"collapse": "normal", "collapsewrap": "normal", "collapsenowrap": "nowrap", "preservenowrap": "pre", "preserve": "pre-wrap", "preservewrap": "pre-wrap",
	"preserve-breaks": "pre-line", "preserve-breakswrap": "pre-line", "break-spaces": "break-spaces", "break-spaceswrap": "break-spaces",
}

// idioms takes out of d what Tailwind has one word for.
func (s *Sheet) idioms(d declarations) (classes []string) {
	take := func(class, wanted string) {
		needs := pairs(wanted)
		for name, value := range needs {
			if d[name] != value {
				return
			}
		}
		maps.DeleteFunc(d, func(name, _ string) bool { return needs[name] != "" })
		classes = append(classes, class)
	}
	if d["clip"] != "" && d["position"] == "absolute" && d["width"] == "1px" {
		clear(d)
		return []string{"sr-only"}
	}
	if d["flex-grow"] != "" {
		take("flex-1", "flex-grow:1;flex-basis:0%")
	}
	if d["text-overflow"] != "" {
		take("truncate", "text-overflow:ellipsis;overflow-x:hidden;overflow-y:hidden;text-wrap-mode:nowrap")
	}
	if d["native"] == "yes" {
		classes = append(classes, s.named("native control", declarations{"border": "revert", "border-radius": "revert", "background-color": "revert"}))
	}
	delete(d, "native")
	if collapse := d["white-space-collapse"]; collapse != "" {
		d["white-space"] = whiteSpaces[collapse+d["text-wrap-mode"]]
		delete(d, "white-space-collapse")
		delete(d, "text-wrap-mode")
	}
	if d["-webkit-line-clamp"] != "" && d["display"] == "-webkit-box" {
		maps.DeleteFunc(d, func(name, _ string) bool {
			return name == "display" || name == "-webkit-box-orient" || strings.HasPrefix(name, "overflow-")
		})
	}
	if start := d["grid-column-start"]; start == "1" && d["grid-column-end"] == "-1" {
		take("col-span-full", "grid-column-start:1;grid-column-end:-1")
	}
	if name := d["container-name"]; name != "" && plainWord.MatchString(name) && d["container-type"] == "inline-size" {
		take("@container/"+name, "container-type:inline-size;container-name:"+name)
	}
	return classes
}

// token returns a utility on a theme variable, and adds that variable.
func (s *Sheet) token(namespace theme.Namespace, prefix, key, value string) string {
	s.define(namespace, strings.ReplaceAll(key, ".", "_"), value)
	return prefix + "-" + key
}
