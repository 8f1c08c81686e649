// Package theme turns a blueprint's design tokens into a Tailwind v4 @theme.
// It is exports/theme.css.
package theme

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// File is the theme's name in an output folder.
const File = "exports/theme.css"

// Namespace is the start of a variable's name, which decides the utilities that Tailwind makes of it.
type Namespace string

// The namespaces, in the order of the file.
const (
	Color      Namespace = "color"
	Font       Namespace = "font"
	Text       Namespace = "text"
	Spacing    Namespace = "spacing"
	Radius     Namespace = "radius"
	Shadow     Namespace = "shadow"
	Breakpoint Namespace = "breakpoint"
	Duration   Namespace = "transition-duration"
	Ease       Namespace = "ease"
)

var order = []Namespace{Color, Font, Text, Spacing, Radius, Shadow, Breakpoint, Duration, Ease}

// Variable is --NAMESPACE-KEY. Its values are CSS that is safe to write.
type Variable struct {
	Namespace Namespace
	// Key is what a utility ends in: primary for bg-primary. A font size's line height has the key SIZE--line-height.
	Key   string
	Value string
	// Dark is set where the dark theme's value differs.
	Dark string
}

// Name is the variable's name in CSS.
func (v Variable) Name() string { return "--" + string(v.Namespace) + "-" + v.Key }

// Theme is a list of variables. More may be appended, in any order.
type Theme []Variable

var namespaces = map[string]Namespace{
	tokens.Colors: Color, tokens.Palette: Color, tokens.Fonts: Font, tokens.FontSizes: Text, tokens.LineHeights: Text,
	tokens.Spaces: Spacing, tokens.Radii: Radius, tokens.Shadows: Shadow, tokens.Durations: Duration, tokens.Easings: Ease,
}

// New makes the theme of t.
func New(t blueprint.DesignTokens) Theme {
	var theme Theme
	values := tokens.Collect(t)
	for _, v := range values {
		if namespace, ok := namespaces[v.Group]; ok {
			theme = append(theme, Variable{Namespace: namespace, Key: key(v), Value: v.CSS})
		}
	}
	for _, v := range values {
		if light := theme.Find(Color, v.Name); v.Group == tokens.DarkColors && light != nil && light.Value != v.CSS {
			light.Dark = v.CSS
		}
	}
	return append(theme, breakpoints(t.Breakpoints)...)
}

func key(v tokens.Value) string {
	switch v.Group {
	case tokens.Palette:
		return "palette-" + v.Name
	case tokens.FontSizes:
		return strings.TrimPrefix(v.Name, "text-")
	case tokens.LineHeights:
		return strings.TrimPrefix(v.Name, "text-") + "--line-height"
	case tokens.Spaces:
		return v.Name + "px" // p-16 keeps the meaning that it has in every Tailwind project
	}
	return v.Name
}

// Find returns a variable, or nil.
func (t Theme) Find(namespace Namespace, key string) *Variable {
	if i := slices.IndexFunc(t, func(v Variable) bool { return v.Namespace == namespace && v.Key == key }); i >= 0 {
		return &t[i]
	}
	return nil
}

// CSS is the @theme block and the dark theme's values. It goes after @import "tailwindcss".
func (t Theme) CSS() string {
	var groups []string
	var dark strings.Builder
	for _, namespace := range t.namespaces() {
		var group strings.Builder
		if namespace == Breakpoint {
			// Tailwind sorts breakpoints of one unit only, and its own are in rem.
			group.WriteString("  --breakpoint-*: initial;\n")
		}
		for _, v := range t {
			if v.Namespace != namespace {
				continue
			}
			fmt.Fprintf(&group, "  %s: %s;\n", v.Name(), v.Value)
			if v.Dark != "" {
				fmt.Fprintf(&dark, "    %s: %s;\n", v.Name(), v.Dark)
			}
		}
		groups = append(groups, group.String())
	}
	css := "@theme {\n" + strings.Join(groups, "\n") + "}\n"
	if dark.Len() > 0 {
		css += "\n@media (prefers-color-scheme: dark) {\n  :root {\n" + dark.String() + "  }\n}\n"
	}
	return css
}

// namespaces lists those in use: ours in their order, then any others as they come.
func (t Theme) namespaces() []Namespace {
	all := slices.Clone(order)
	used := map[Namespace]bool{}
	for _, v := range t {
		if used[v.Namespace] = true; !slices.Contains(all, v.Namespace) {
			all = append(all, v.Namespace)
		}
	}
	return slices.DeleteFunc(all, func(n Namespace) bool { return !used[n] })
}
