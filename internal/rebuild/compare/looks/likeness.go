package looks

import (
	"fmt"
	"math"
	"strings"
)

// aspect is one way in which two marks can differ.
type aspect int

const (
	across aspect = iota
	down
	width
	height
	fill
	fontSize
	fontWeight
	fontFamily
	fontStyle
	borderColour
	borderSides
	corner
	shadow
	aspects
)

// likeness holds, for each aspect, the share of a mark's worth that is left: 1 where it is right.
type likeness [aspects]float64

var perfect = likeness{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}

func (l *likeness) product() float64 {
	p := 1.0
	for _, share := range l {
		p *= share
	}
	return p
}

// exact is the error in pixels that rounding explains.
const exact = 3

// fade is 1 for no error, and a half for an error of half.
func fade(err, half float64) float64 {
	e := max(0, err) / half
	return 1 / (1 + e*e)
}

func keptIf(right bool, otherwise float64) float64 {
	if right {
		return 1
	}
	return otherwise
}

// sideways is how far b is from a, whether they are set left, centred or right.
func sideways(a, b Rect) float64 {
	left, right := b.X-a.X, b.right()-a.right()
	return min(math.Abs(left), math.Abs(right), math.Abs(left+right)/2)
}

// liken judges all but the height on the page, which only the marks around can
// tell. With otherWords it allows for the room that other words take.
func liken(a, b *mark, otherWords bool) likeness {
	l := perfect
	give, wider, taller := 0.0, 0.0, 0.0
	if otherWords {
		give, wider = a.give, a.give
		if a.kind == text || a.inPassage {
			line := max(a.lineHeight, 24)
			wider, taller = 0.2*a.place.W+line/2, line+0.15*a.place.H
		}
	}
	l[across] = fade(sideways(a.place, b.place)-exact-give, 24)
	l[width] = fade(math.Abs(a.place.W-b.place.W)-exact-wider, 8+0.3*a.place.W)
	l[height] = fade(math.Abs(a.place.H-b.place.H)-exact-taller, 8+0.5*a.place.H)
	l[fill] = fillLikeness(a, b)
	if a.kind == text {
		l[fontSize] = 1 - min(0.6, 3*max(0, math.Abs(a.font.size-b.font.size)-0.1)/max(a.font.size, b.font.size))
		l[fontWeight] = keptIf(math.Abs(a.font.weight-b.font.weight) < 100, 0.85)
		l[fontFamily] = keptIf(strings.EqualFold(a.font.family, b.font.family), 0.88)
		l[fontStyle] = keptIf(a.font.italic == b.font.italic, 0.92)
		return l
	}
	if a.sides != 0 && b.sides != 0 {
		l[borderColour] = 1 - 0.25*wrongness(a.border.distance(&b.border), sameColour)
	}
	l[borderSides] = keptIf(a.sides == b.sides, 0.8)
	l[shadow] = keptIf(a.shadow == b.shadow, 0.92)
	if a.kind == surface && b.kind == surface {
		l[corner] = keptIf(math.Abs(a.corner-b.corner) <= 1+0.25*a.corner, 0.9)
	}
	return l
}

// wrongness grows from 0 for a distance that is allowed to 1 for another colour.
func wrongness(distance, allowed float64) float64 {
	return min(1, max(0, distance-allowed)/(otherColour-sameColour))
}

// iconSize is the largest picture whose mean colour depends more on its shape than on its ink.
const iconSize = 48

func fillLikeness(a, b *mark) float64 {
	allowed := sameColour
	switch {
	case a.kind != picture && b.kind != picture:
	case a.paint == paint{} || b.paint == paint{}: // it lies beyond a screenshot that was cut
		return 1
	case max(a.box.W, a.box.H) <= iconSize:
		allowed = 0.15
	default:
		allowed = 0.04
	}
	return 1 - 0.5*wrongness(a.paint.distance(&b.paint), allowed)
}

// describe names an aspect as CSS does, with its value in each mark.
func (p aspect) describe(a, b *mark) (property, expected, got string) {
	property, expected = p.of(a)
	_, got = p.of(b)
	return property, expected, got
}

func (p aspect) of(m *mark) (property, value string) {
	switch p {
	case across:
		return "left", px(m.place.X)
	case down:
		return "top", px(m.place.Y)
	case width:
		return "width", px(m.place.W)
	case height:
		return "height", px(m.place.H)
	case fill:
		return map[kind]string{text: "color", surface: "background-color", picture: MeanColour}[m.kind], Hex(m.paint.written)
	case fontSize:
		return "font-size", fmt.Sprintf("%.4gpx", m.font.size)
	case fontWeight:
		return "font-weight", fmt.Sprint(m.font.weight)
	case fontFamily:
		return "font-family", m.font.family
	case fontStyle:
		if m.font.italic {
			return "font-style", "italic"
		}
		return "font-style", "normal"
	case borderColour:
		return "border-color", Hex(m.border.written)
	case borderSides:
		return "border-sides", m.sides.String()
	case corner:
		return "border-radius", px(m.corner)
	}
	if m.shadow {
		return "box-shadow", "present"
	}
	return "box-shadow", "none"
}

func px(v float64) string { return fmt.Sprintf("%dpx", int(math.Round(v))) }
