package blueprint

// The themes: what a browser shows when it prefers light, and when it prefers dark.
const (
	Light = "light"
	Dark  = "dark"
)

// NoRole is the role of a colour that has none of ColorRoles.
const NoRole = "other"

// ColorRoles are the roles that a colour can have, in the order of the palette.
var ColorRoles = []string{"primary", "background", "surface", "text", "muted", "border", "link", "success", "warning", "danger"}

// DesignTokens are merged across screens. Lengths are CSS values such as 16px.
type DesignTokens struct {
	// Palette holds every observed colour: light before dark, roles first, then by
	// use. A colour with two roles has two entries; a role has one for each theme at most.
	Palette []Color `json:"palette"`
	// Fonts begins with the body's.
	Fonts []Font `json:"fonts"`
	// TypeScale is sorted from the largest size down, the other scales from the smallest up.
	TypeScale   []TypeStep `json:"type_scale"`
	Spacing     []Token    `json:"spacing"`
	Radii       []Token    `json:"radii"`
	Shadows     []Shadow   `json:"shadows"`
	Breakpoints []Token    `json:"breakpoints"`
	// Motion holds durations (150ms) named duration-N, and timing functions named easing-N.
	Motion           []Token          `json:"motion"`
	States           []State          `json:"states"`
	CustomProperties []CustomProperty `json:"custom_properties"`
}

// Color is a palette entry.
type Color struct {
	// Name is the role, or color-N. It is unique in its theme.
	Name          string `json:"name"`
	CanonicalHex8 string `json:"canonical_hex8" jsonschema:"pattern=^#[0-9a-f]{8}$"`
	Role          string `json:"role"`
	Theme         string `json:"theme" jsonschema:"enum=light,enum=dark"`
	// UsageCount is how many visible elements use the colour, and UsedAs how:
	// text, background, border, fill, gradient or state.
	UsageCount int      `json:"usage_count"`
	UsedAs     []string `json:"used_as"`
	Refs       Refs     `json:"refs"`
}

// Font is a font stack in use.
type Font struct {
	// Name is body, heading, code or font-N.
	Name string `json:"name"`
	// Family is the first of Stack. Neither has quotes.
	Family     string   `json:"family"`
	Stack      []string `json:"stack"`
	Weights    []int    `json:"weights"`
	UsageCount int      `json:"usage_count"`
	Refs       Refs     `json:"refs"`
}

// TypeStep is the body's, a heading's or another font size, with the values that most of its text has.
type TypeStep struct {
	// Name is body, h1 to h6, or text-N for N pixels.
	Name       string `json:"name"`
	FontSize   string `json:"font_size"`
	LineHeight string `json:"line_height"`
	FontWeight int    `json:"font_weight"`
	Family     string `json:"family"`
	Sample     string `json:"sample"`
	UsageCount int    `json:"usage_count"`
	Refs       Refs   `json:"refs"`
}

// Token is one step of a scale. Its name is unique in the scale and holds only a-z, 0-9 and -.
type Token struct {
	Name       string `json:"name"`
	Value      string `json:"value"`
	UsageCount int    `json:"usage_count"`
	Refs       Refs   `json:"refs"`
}

// Shadow is a box-shadow, as CSS and in parts.
type Shadow struct {
	Token
	Layers []ShadowLayer `json:"layers"`
}

// ShadowLayer has lengths in pixels and a colour as #rrggbbaa.
type ShadowLayer struct {
	Color   string  `json:"color"`
	OffsetX float64 `json:"offset_x"`
	OffsetY float64 `json:"offset_y"`
	Blur    float64 `json:"blur"`
	Spread  float64 `json:"spread"`
	Inset   bool    `json:"inset,omitzero"`
}

// State is how a control changes under the pointer or in focus.
type State struct {
	State   string            `json:"state" jsonschema:"enum=hover,enum=focus"`
	Role    string            `json:"role"`
	Name    string            `json:"name,omitzero"`
	Locator string            `json:"locator"`
	Changed map[string]string `json:"changed"`
	Refs    Refs              `json:"refs,omitzero"`
}

// CustomProperty is one of the site's own --* properties. Name and values are the site's text.
type CustomProperty struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// DarkValue is set where the dark theme's differs.
	DarkValue string `json:"dark_value,omitzero"`
	Refs      Refs   `json:"refs"`
}
