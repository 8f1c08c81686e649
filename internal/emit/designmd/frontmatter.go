package designmd

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

type frontMatter struct {
	Version    string                `yaml:"version"`
	Name       string                `yaml:"name"`
	Colors     map[string]string     `yaml:"colors,omitempty"`
	Typography map[string]typography `yaml:"typography,omitempty"`
	Rounded    map[string]string     `yaml:"rounded,omitempty"`
	Spacing    map[string]string     `yaml:"spacing,omitempty"`
	Components map[string]component  `yaml:"components,omitempty"`
}

type typography struct {
	FontFamily string `yaml:"fontFamily,omitempty"`
	FontSize   string `yaml:"fontSize"`
	FontWeight int    `yaml:"fontWeight,omitempty"`
	LineHeight string `yaml:"lineHeight,omitempty"`
}

type component struct {
	BackgroundColor string `yaml:"backgroundColor,omitempty"`
	TextColor       string `yaml:"textColor,omitempty"`
	Rounded         string `yaml:"rounded,omitempty"`
	Height          string `yaml:"height,omitempty"`
}

// dimension is what the format takes for a length: no percentage, and no list.
var dimension = regexp.MustCompile(`^\d+(\.\d+)?(px|r?em)$`)

// group returns the values of a group of tokens by name. Of lengths, it keeps those that the format takes.
func group(values []tokens.Value, name string) map[string]string {
	byName := map[string]string{}
	for _, v := range values {
		if v.Group == name && (!tokens.IsLength(v.CSS) || dimension.MatchString(v.CSS)) {
			byName[v.Name] = v.CSS
		}
	}
	return byName
}

func newFrontMatter(bp *blueprint.Blueprint, name string, values []tokens.Value) *frontMatter {
	f := &frontMatter{
		Version: "alpha", Name: name, Colors: group(values, tokens.Colors), Rounded: group(values, tokens.Radii), Spacing: group(values, tokens.Spaces),
		Typography: map[string]typography{}, Components: map[string]component{},
	}
	for role, hex := range group(values, tokens.DarkColors) {
		f.Colors[role+"-dark"] = hex
	}
	sizes, heights := group(values, tokens.FontSizes), group(values, tokens.LineHeights)
	for _, step := range bp.DesignTokens.TypeScale {
		if size := sizes[step.Name]; size != "" {
			family := strings.Trim(tokens.FontStack([]string{step.Family}), `"`)
			f.Typography[step.Name] = typography{family, size, step.FontWeight, heights[step.Name]}
		}
	}
	for _, s := range bp.Screens {
		for _, e := range slices.Concat(s.Layout.Controls, s.Layout.Components) {
			if key := f.componentName(e); key != "" && e.Desktop != nil && f.Components[key] == (component{}) {
				f.Components[key] = f.component(e)
			}
		}
	}
	return f
}

// componentName says which of the format's usual components e is an example of, or is "".
func (f *frontMatter) componentName(e blueprint.Element) string {
	fill := tokens.Hex(e.Style["background-color"])
	switch {
	case !hexColor.MatchString(fill):
		return ""
	case e.Role == "textbox":
		return "input"
	case e.Role == "card":
		return "card"
	case e.Role != "button" && e.Role != "link":
		return ""
	}
	for _, role := range []string{"primary", "success", "warning", "danger"} {
		if f.Colors[role] == fill && e.Name != "" {
			return "button-" + role
		}
	}
	return ""
}

var hexColor = regexp.MustCompile(`^#[0-9a-f]{6}([0-9a-f]{2})?$`)

func (f *frontMatter) component(e blueprint.Element) component {
	c := component{
		BackgroundColor: f.color(e.Style["background-color"], "primary", "success", "warning", "danger", "surface", "background"),
		TextColor:       f.color(e.Style["color"], "text", "muted", "primary"),
	}
	if radius := tokens.Round(e.Style["border-radius"]); dimension.MatchString(radius) {
		c.Rounded = radius
	}
	if e.Role != "card" { // a card is as high as its content
		c.Height = strconv.Itoa(e.Desktop.Height) + "px"
	}
	return c
}

// color is a reference to the first of roles that has the colour, or else the colour.
func (f *frontMatter) color(hex8 string, roles ...string) string {
	hex := tokens.Hex(hex8)
	if !hexColor.MatchString(hex) {
		return ""
	}
	if i := slices.IndexFunc(roles, func(role string) bool { return f.Colors[role] == hex }); i >= 0 {
		return "{colors." + roles[i] + "}"
	}
	return hex
}

func (f *frontMatter) marshal() ([]byte, error) {
	out := bytes.NewBufferString("---\n")
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	if err := encoder.Encode(f); err != nil {
		return nil, err
	}
	err := encoder.Close()
	return append(out.Bytes(), "---\n\n"...), err
}
