// Package colour reads, compares, mixes and names colours.
package colour

import (
	"fmt"
	"math"
	"strings"

	"github.com/mazznoer/csscolorparser"
)

// Colour is sRGB with an alpha channel.
type Colour struct{ R, G, B, A uint8 }

// The two ends of the scale.
var (
	White = Colour{255, 255, 255, 255}
	Black = Colour{0, 0, 0, 255}
)

// Parse reads a CSS colour that depends on nothing else.
func Parse(text string) (Colour, bool) {
	isBareHex := !strings.ContainsFunc(text, func(r rune) bool { return !strings.ContainsRune("0123456789abcdefABCDEF", r) })
	if isBareHex || strings.Contains(text, "var(") || strings.Contains(text, "from ") || strings.Contains(text, "calc(") {
		return Colour{}, false
	}
	parsed, err := csscolorparser.Parse(text)
	r, g, b, a := parsed.Clamp().RGBA255()
	return Colour{r, g, b, a}, err == nil
}

// Opaque is the colour without its transparency.
func (c Colour) Opaque() Colour { return Colour{c.R, c.G, c.B, 255} }

// Percent is the colour's opacity.
func (c Colour) Percent() int { return int(math.Round(float64(c.A) / 2.55)) }

// Hex is the shortest hex notation.
func (c Colour) Hex() string {
	text := fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	if c.A != 255 {
		return fmt.Sprintf("%s%02x", text, c.A)
	} else if c.R%17 == 0 && c.G%17 == 0 && c.B%17 == 0 {
		return fmt.Sprintf("#%x%x%x", c.R/17, c.G/17, c.B/17)
	}
	return text
}

// Mix is color-mix(in srgb, c percent%, other).
func (c Colour) Mix(percent int, other Colour) Colour {
	mix := func(a, b uint8) uint8 { return uint8((int(a)*percent + int(b)*(100-percent) + 50) / 100) }
	return Colour{mix(c.R, other.R), mix(c.G, other.G), mix(c.B, other.B), 255}
}

// Lab is the colour in CIELAB.
func (c Colour) Lab() (l, a, b float64) {
	linear := func(channel uint8) float64 {
		if v := float64(channel) / 255; v > 0.04045 {
			return math.Pow((v+0.055)/1.055, 2.4)
		}
		return float64(channel) / 255 / 12.92
	}
	bend := func(t float64) float64 {
		if t > 0.008856 {
			return math.Cbrt(t)
		}
		return 7.787*t + 16.0/116
	}
	red, green, blue := linear(c.R), linear(c.G), linear(c.B)
	x, y := bend((0.4124*red+0.3576*green+0.1805*blue)/0.95047), bend(0.2126*red+0.7152*green+0.0722*blue)
	z := bend((0.0193*red + 0.1192*green + 0.9505*blue) / 1.08883)
	return 116*y - 16, 500 * (x - y), 200 * (y - z)
}

// Distance is CIE76. Nobody sees one of about 2.
func (c Colour) Distance(other Colour) float64 {
	l1, a1, b1 := c.Lab()
	l2, a2, b2 := other.Lab()
	return math.Sqrt((l1-l2)*(l1-l2) + (a1-a2)*(a1-a2) + (b1-b2)*(b1-b2))
}

// hues give the name of the angles below each bound.
var hues = []struct {
	below float64
	name  string
}{{12, "red"}, {34, "orange"}, {46, "amber"}, {66, "yellow"}, {95, "lime"}, {155, "green"}, {180, "teal"}, {195, "cyan"},
	{208, "sky"}, {232, "blue"}, {255, "indigo"}, {290, "purple"}, {340, "pink"}, {361, "red"}}

// Hue names the colour's family, as Tailwind's palette would.
func (c Colour) Hue() string {
	l, a, b := c.Lab()
	r, g, blue := float64(c.R), float64(c.G), float64(c.B)
	angle := math.Mod(math.Atan2(math.Sqrt(3)*(g-blue), 2*r-g-blue)*180/math.Pi+360, 360)
	switch chroma := math.Hypot(a, b); {
	case chroma < 3:
		return "gray"
	case chroma < 16 && l < 88 && b < 0:
		return "slate"
	case chroma < 10 && b < 0:
		return "slate"
	case chroma < 10:
		return "stone"
	}
	for _, hue := range hues {
		if angle < hue.below {
			return hue.name
		}
	}
	return "red"
}

// Shade is the colour's step on Tailwind's scale, from 50 to 950.
func (c Colour) Shade() int {
	l, _, _ := c.Lab()
	for i, lightest := range []float64{97, 93, 87, 76, 61, 48, 38, 28, 18, 8} {
		if l >= lightest {
			return max(50, 100*i)
		}
	}
	return 950
}
