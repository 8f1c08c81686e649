package tokens

import (
	"fmt"
	"strings"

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

// JSON returns design-tokens.json.
func JSON(t blueprint.DesignTokens, notice string) ([]byte, error) {
	d := Document{Description: notice}
	d.Extensions.Own.SchemaVersion = jsonfile.SchemaVersion
	groups := map[string]*Group{
		"color": &d.Color, darkGroup: &d.ColorDark, "palette": &d.Palette, "font": &d.Font, "font-size": &d.FontSize,
		"line-height": &d.LineHeight, "font-weight": &d.FontWeight, "space": &d.Space, "radius": &d.Radius,
		"breakpoint": &d.Breakpoint, "shadow": &d.Shadow, "duration": &d.Duration, "easing": &d.Easing,
	}
	for _, each := range collect(t) {
		value, err := jsonfile.Compact(each.value)
		if err != nil {
			return nil, err
		}
		token := Token{Type: each.kind, Value: value}
		token.Extensions.Own.Refs = each.refs[:min(len(each.refs), 1)]
		group := groups[each.group]
		if *group == nil {
			*group = Group{}
		}
		(*group)[each.name] = token
	}
	return jsonfile.Marshal(d)
}

// CSS returns tokens.css. The dark theme gives the colour roles other values.
func CSS(t blueprint.DesignTokens, notice string) []byte {
	var root, dark strings.Builder
	group := ""
	for _, each := range collect(t) {
		if each.group == darkGroup {
			fmt.Fprintf(&dark, "    --color-%s: %s;\n", each.name, each.css)
			continue
		}
		if group != "" && each.group != group {
			root.WriteByte('\n')
		}
		group = each.group
		fmt.Fprintf(&root, "  --%s-%s: %s;\n", group, each.name, each.css)
	}
	css := fmt.Sprintf("/* %s */\n\n:root {\n%s}\n", notice, &root)
	if dark.Len() > 0 {
		css += fmt.Sprintf("\n@media (prefers-color-scheme: dark) {\n  :root {\n%s  }\n}\n", &dark)
	}
	return []byte(css)
}
