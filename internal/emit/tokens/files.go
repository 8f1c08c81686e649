package tokens

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Document is design-tokens.json. Any other key at the top would be read as a group.
type Document struct {
	Description string `json:"$description"`
	Extensions  struct {
		Own struct {
			SchemaVersion string `json:"schema_version"`
		} `json:"extract-system-blueprint"`
	} `json:"$extensions"`
	Color      Group `json:"color,omitzero"`
	ColorDark  Group `json:"color-dark,omitzero"`
	Palette    Group `json:"palette,omitzero"`
	Font       Group `json:"font,omitzero"`
	FontSize   Group `json:"font-size,omitzero"`
	LineHeight Group `json:"line-height,omitzero"`
	FontWeight Group `json:"font-weight,omitzero"`
	Space      Group `json:"space,omitzero"`
	Radius     Group `json:"radius,omitzero"`
	Breakpoint Group `json:"breakpoint,omitzero"`
	Shadow     Group `json:"shadow,omitzero"`
	Duration   Group `json:"duration,omitzero"`
	Easing     Group `json:"easing,omitzero"`
}

// Group holds tokens by name.
type Group map[string]Token

// Token is a DTCG token, with the ids of the records behind it.
type Token struct {
	Type       string       `json:"$type"`
	Value      jsonfile.Raw `json:"$value"`
	Extensions struct {
		Own struct {
			Refs blueprint.Refs `json:"refs"`
		} `json:"extract-system-blueprint"`
	} `json:"$extensions"`
}

func document(values []Value, notice string) ([]byte, error) {
	d := Document{Description: notice}
	d.Extensions.Own.SchemaVersion = jsonfile.SchemaVersion
	groups := map[string]*Group{
		Colors: &d.Color, DarkColors: &d.ColorDark, Palette: &d.Palette, Fonts: &d.Font, FontSizes: &d.FontSize,
		LineHeights: &d.LineHeight, FontWeights: &d.FontWeight, Spaces: &d.Space, Radii: &d.Radius,
		Breakpoints: &d.Breakpoint, Shadows: &d.Shadow, Durations: &d.Duration, Easings: &d.Easing,
	}
	for _, each := range values {
		value, err := jsonfile.Compact(each.value)
		if err != nil {
			return nil, err
		}
		token := Token{Type: each.kind, Value: value}
		token.Extensions.Own.Refs = each.refs[:min(len(each.refs), 1)]
		group := groups[each.Group]
		if *group == nil {
			*group = Group{}
		}
		(*group)[each.Name] = token
	}
	return jsonfile.Marshal(d)
}

// CSS returns tokens.css. The dark theme gives the colour roles other values.
func CSS(t blueprint.DesignTokens, notice string) []byte {
	var root, dark strings.Builder
	group := ""
	for _, each := range Collect(t) {
		if each.Group == DarkColors {
			fmt.Fprintf(&dark, "    --color-%s: %s;\n", each.Name, each.CSS)
			continue
		}
		if group != "" && each.Group != group {
			root.WriteByte('\n')
		}
		group = each.Group
		fmt.Fprintf(&root, "  --%s-%s: %s;\n", group, each.Name, each.CSS)
	}
	css := fmt.Sprintf("/* %s */\n\n:root {\n%s}\n", notice, &root)
	if dark.Len() > 0 {
		css += fmt.Sprintf("\n@media (prefers-color-scheme: dark) {\n  :root {\n%s  }\n}\n", &dark)
	}
	return Stylesheet(css)
}

// Stylesheet returns the bytes of a CSS file. Past ASCII they start with a byte order mark,
// which a browser that shows the file obeys; it ignores @charset there.
func Stylesheet(css string) []byte {
	if utf8.RuneCountInString(css) < len(css) {
		css = "\uFEFF" + css
	}
	return []byte(css)
}
