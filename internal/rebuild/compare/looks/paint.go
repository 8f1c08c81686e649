package looks

import (
	"math"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
)

// Distances between colours, in OKLab, where black and white are 1 apart.
const (
	sameColour  = 0.012
	otherColour = 0.12
	// colourful is the least chroma of a colour that is no grey.
	colourful = 0.04
)

// paint is a colour as it was written and as it shows on what lies behind it.
type paint struct {
	written, shown observe.Color
	lab            [3]float64
}

func newPaint(written observe.Color, opacity float64, behind observe.Color) paint {
	faded := written
	faded.A *= opacity
	p := paint{written: written, shown: faded.Over(behind)}
	lightness, chroma, hue := p.shown.OKLCH()
	sin, cos := math.Sincos(hue * math.Pi / 180)
	p.lab = [3]float64{lightness, chroma * cos, chroma * sin}
	return p
}

func opaque(c observe.Color) paint { return newPaint(c, 1, c) }

// distance is nothing between paints that are written alike: what differs then is what lies behind them.
func (p *paint) distance(o *paint) float64 {
	if p.written == o.written {
		return 0
	}
	l, a, b := p.lab[0]-o.lab[0], p.lab[1]-o.lab[1], p.lab[2]-o.lab[2]
	return math.Sqrt(l*l + a*a + b*b)
}

// Hex is a colour as #rrggbb, or as #rrggbbaa if it is not opaque.
func Hex(c observe.Color) string { return strings.TrimSuffix(c.Hex(), "ff") }

// SameHue reports whether two colours may be shades of one: both have a hue, and about the same.
func SameHue(a, b observe.Color) bool {
	const faintest, spread = 0.008, 22
	_, chromaA, hueA := a.OKLCH()
	_, chromaB, hueB := b.OKLCH()
	return min(chromaA, chromaB) >= faintest && math.Abs(math.Remainder(hueA-hueB, 360)) <= spread
}

// IsGrey reports whether a colour has too little hue to serve as an accent.
func IsGrey(c observe.Color) bool {
	_, chroma, _ := c.OKLCH()
	return chroma < colourful
}
