package tokens

import (
	"encoding/hex"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// JSON returns design-tokens.json, in DTCG 2025.10. A length that the format has no unit for is left out.
func JSON(t blueprint.DesignTokens, notice string) ([]byte, error) {
	var values []Value
	for _, v := range Collect(t) {
		if v.value = structured(v); v.value != nil {
			values = append(values, v)
		}
	}
	return document(values, notice)
}

// structured is a token's value with colours and measures as objects, or nil.
func structured(v Value) any {
	switch v.kind {
	case "color":
		return newColor(v.CSS)
	case "dimension", "duration":
		if m := newMeasure(v.CSS); slices.Contains([]string{"px", "rem", "ms", "s"}, m.Unit) {
			return m
		}
		return nil
	case "shadow":
		var all []shadow
		for _, l := range v.value.([]layer) {
			all = append(all, shadow{newColor(l.Color), newMeasure(l.OffsetX), newMeasure(l.OffsetY), newMeasure(l.Blur), newMeasure(l.Spread), l.Inset})
		}
		return all
	}
	return v.value
}

type color struct {
	ColorSpace string     `json:"colorSpace"`
	Components [3]float64 `json:"components"`
	Alpha      float64    `json:"alpha"`
	Hex        string     `json:"hex"`
}

// newColor reads #rrggbb or #rrggbbaa.
func newColor(css string) color {
	channels, _ := hex.DecodeString(css[1:] + "ff") // Collect has checked the digits
	unit := func(i int) float64 { return math.Round(float64(channels[i])/255*1e4) / 1e4 }
	return color{"srgb", [3]float64{unit(0), unit(1), unit(2)}, unit(3), css[:len("#rrggbb")]}
}

type measure struct {
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
}

var oneMeasure = regexp.MustCompile(`^(-?[\d.]+)([a-z]+)$`)

// newMeasure has no unit unless css is one number with its unit.
func newMeasure(css string) measure {
	parts := oneMeasure.FindStringSubmatch(css)
	if parts == nil {
		return measure{}
	}
	n, _ := strconv.ParseFloat(parts[1], 64) // Collect has checked the number
	return measure{n, parts[2]}
}

// Pixels is the number in a length such as 16px.
func Pixels(css string) (n float64, ok bool) {
	m := newMeasure(css)
	return m.Value, m.Unit == "px"
}

type shadow struct {
	Color   color   `json:"color"`
	OffsetX measure `json:"offsetX"`
	OffsetY measure `json:"offsetY"`
	Blur    measure `json:"blur"`
	Spread  measure `json:"spread"`
	Inset   bool    `json:"inset,omitzero"`
}
