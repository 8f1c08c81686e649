package observe

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/mazznoer/csscolorparser"
)

// Color is a colour in sRGB, each channel from 0 to 1.
type Color struct{ R, G, B, A float64 }

var (
	colorFunction = regexp.MustCompile(`^color\((srgb|srgb-linear|display-p3) (\S+) (\S+) ([^ )]+)(?: / ([^ )]+))?\)$`)
	labFunction   = regexp.MustCompile(`^(lab|lch)\(([\d.]+)%? ([-\d.e]+|none) ([-\d.e]+|none)(?: / ([\d.]+))?\)$`)
	// computedColor finds the colours in a computed shadow or gradient.
	computedColor = regexp.MustCompile(`\b(?:rgba?|oklch|oklab|lab|lch|color)\([^()]*\)`)
)

// ParseColor reads a CSS colour, clipped to sRGB.
func ParseColor(css string) (Color, bool) {
	css = strings.TrimSpace(css)
	if m := colorFunction.FindStringSubmatch(css); m != nil {
		return fromColorFunction(m), true
	}
	if m := labFunction.FindStringSubmatch(css); m != nil {
		return fromLab(m), true
	}
	// The library takes a bare "400" or "add" for hex digits.
	if strings.Trim(strings.ToLower(css), "0123456789abcdef") == "" {
		return Color{}, false
	}
	c, err := csscolorparser.Parse(strings.ReplaceAll(css, "none", "0"))
	if err != nil || math.IsNaN(c.R+c.G+c.B+c.A) {
		return Color{}, false
	}
	return Color(c.Clamp()), true
}

func fromColorFunction(m []string) Color {
	v := [4]float64{3: 1}
	for i, text := range m[2:] {
		if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(number) {
			v[i] = max(-10, min(number, 10))
		}
	}
	r, g, b := v[0], v[1], v[2]
	if m[1] == "display-p3" { // the matrix of CSS Color 4, through XYZ
		r, g, b = linear(r), linear(g), linear(b)
		r, g, b = 1.2249401*r-0.2249404*g, -0.0420569*r+1.0420571*g, -0.0196376*r-0.0786361*g+1.0982735*b
	}
	if m[1] != "srgb" {
		r, g, b = gamma(r), gamma(g), gamma(b)
	}
	return Color(csscolorparser.Color{R: r, G: g, B: b, A: v[3]}.Clamp())
}

// fromLab follows CSS Color 4, whose white is D50. The library's is D65, which shifts each hue.
func fromLab(m []string) Color {
	v := [4]float64{3: 1}
	for i, text := range m[2:] {
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			v[i] = max(-1000, min(number, 1000))
		}
	}
	if m[1] == "lch" {
		sin, cos := math.Sincos(v[2] * math.Pi / 180)
		v[1], v[2] = v[1]*cos, v[1]*sin
	}
	cube := func(f float64) float64 {
		if f > 6.0/29 {
			return f * f * f
		}
		return (116*f - 16) * 27 / 24389
	}
	f := (v[0] + 16) / 116
	x, y, z := 0.9642957*cube(f+v[1]/500), cube(f), 0.8251046*cube(f-v[2]/200)
	r, g, b := 3.1341360*x-1.6173863*y-0.4906619*z, -0.9787955*x+1.9162546*y+0.0334427*z, 0.0719554*x-0.2289768*y+1.4053861*z
	return Color(csscolorparser.Color{R: gamma(r), G: gamma(g), B: gamma(b), A: v[3]}.Clamp())
}

func linear(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

func gamma(v float64) float64 {
	if v <= 0.0031308 {
		return v * 12.92
	}
	return 1.055*math.Pow(v, 1/2.4) - 0.055
}

// Hex is the colour as #rrggbbaa.
func (c Color) Hex() string {
	b := func(v float64) int { return int(math.Round(v * 255)) }
	return fmt.Sprintf("#%02x%02x%02x%02x", b(c.R), b(c.G), b(c.B), b(c.A))
}

// paintHex is a CSS colour as #rrggbbaa, or "" if it paints nothing.
func paintHex(css string) string {
	if c, ok := ParseColor(css); ok && c.A*255 >= 0.5 {
		return c.Hex()
	}
	return ""
}

// FromHex reads #rrggbbaa.
func FromHex(hex string) Color {
	v, _ := strconv.ParseUint(strings.TrimPrefix(hex, "#"), 16, 32) // "" is transparent
	channel := func(shift int) float64 { return float64(v>>shift&0xff) / 255 }
	return Color{channel(24), channel(16), channel(8), channel(0)}
}

// Over is c painted on an opaque background.
func (c Color) Over(background Color) Color {
	mix := func(top, bottom float64) float64 { return top*c.A + bottom*(1-c.A) }
	return Color{mix(c.R, background.R), mix(c.G, background.G), mix(c.B, background.B), 1}
}

// Contrast is WCAG 2's ratio of c on an opaque background, from 1 to 21.
func (c Color) Contrast(background Color) float64 {
	luminance := func(c Color) float64 { return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B) + 0.05 }
	a, b := luminance(c.Over(background)), luminance(background)
	return max(a, b) / min(a, b)
}

// OKLCH returns perceived lightness from 0 to 1, chroma from 0 to about 0.3, and hue in degrees.
func (c Color) OKLCH() (lightness, chroma, hue float64) {
	r, g, b := linear(c.R), linear(c.G), linear(c.B)
	l := math.Cbrt(0.4122214708*r + 0.5363325363*g + 0.0514459929*b)
	m := math.Cbrt(0.2119034982*r + 0.6806995451*g + 0.1073969566*b)
	s := math.Cbrt(0.0883024619*r + 0.2817188376*g + 0.6299787005*b)
	x, y := 1.9779984951*l-2.4285922050*m+0.4505937099*s, 0.0259040371*l+0.7827717662*m-0.8086757660*s
	return 0.2104542553*l + 0.7936177850*m - 0.0040720468*s, math.Hypot(x, y), math.Mod(math.Atan2(y, x)*180/math.Pi+360, 360)
}
