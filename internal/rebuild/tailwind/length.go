package tailwind

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// scale says what the relative units are worth. An em of 0 is not known, and stays an em.
type scale struct {
	rem string
	em  float64
	// emUnit is px, or rem for the project's.
	emUnit string
}

// scaleAt is the scale under a font size.
func scaleAt(rem, fontSize string) scale {
	if v, unit, _ := split(fontSize); unit == "px" || unit == "rem" {
		return scale{rem, v, unit}
	}
	return scale{rem: rem}
}

var (
	dimension = regexp.MustCompile(`^(-?[\d.]+(?:e[-+]?\d+)?)([a-z]*|%)$`)
	relative  = regexp.MustCompile(`-?\b[\d.]+r?em\b`)
	plainSum  = regexp.MustCompile(`calc\((-?[\d.]+[a-z%]*(?: [-+] -?[\d.]+[a-z%]+)*)\)`)
)

func parse(digits string) float64 {
	v, _ := strconv.ParseFloat(digits, 64) // what is no number counts as 0
	return v
}

func number(v float64) string { return strconv.FormatFloat(math.Round(v*1000)/1000+0, 'f', -1, 64) }

func signOf(v float64) string {
	if v < 0 {
		return "-"
	}
	return ""
}

// length is as exact in rems as in pixels.
func length(v float64, unit string) string {
	if unit == "rem" {
		return rems(v * 16)
	}
	return number(v) + unit
}

// split takes a number with its unit apart.
func split(value string) (v float64, unit string, ok bool) {
	groups := dimension.FindStringSubmatch(value)
	if groups == nil {
		return 0, "", false
	}
	return parse(groups[1]), groups[2], true
}

var pixelsPer = map[string]float64{"px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}

func pixels(value string) (float64, bool) {
	v, unit, _ := split(value)
	return v * pixelsPer[unit], pixelsPer[unit] > 0
}

// resolve writes a value's rems and ems as what they are here, and adds up what calc() then can.
func (s scale) resolve(value string) string {
	if value == "" || strings.ContainsRune(value, '"') || isHex(value) {
		return value
	}
	if strings.Contains(value, "em") {
		value = relative.ReplaceAllStringFunc(value, func(written string) string {
			v, unit, _ := split(written)
			root, rootUnit, isSimple := split(s.rem)
			switch {
			case unit == "rem" && isSimple:
				return length(v*root, rootUnit)
			case unit == "rem":
				return "calc(" + number(v) + " * " + s.rem + ")"
			case s.em > 0:
				return length(v*s.em, s.emUnit)
			}
			return written
		})
	}
	if strings.Contains(value, "calc(") {
		value = plainSum.ReplaceAllStringFunc(value, addUp)
	}
	if px, ok := pixels(value); ok {
		return number(px) + "px"
	}
	return value
}

func addUp(call string) string {
	terms := strings.Fields("+ " + call[len("calc("):len(call)-1])
	var units []string
	sums := map[string]float64{}
	for i := 0; i+1 < len(terms); i += 2 {
		v, unit, _ := split(terms[i+1])
		if terms[i] == "-" {
			v = -v
		}
		if _, seen := sums[unit]; !seen {
			units = append(units, unit)
		}
		sums[unit] += v
	}
	var written []string
	for _, unit := range units {
		switch sum := sums[unit]; {
		case sum == 0 && len(units) > 1:
		case unit == "":
			written = append(written, fixed(sum, -6))
		default:
			written = append(written, fixed(sum, -3)+unit)
		}
	}
	if len(written) <= 1 {
		return append(written, "0px")[0]
	}
	return "calc(" + strings.ReplaceAll(strings.Join(written, " + "), "+ -", "- ") + ")"
}

var sizeKeywords = map[string]string{
	"xx-small": "9px", "x-small": "10px", "small": "13px", "medium": "16px", "large": "18px", "x-large": "24px", "xx-large": "32px", "xxx-large": "48px",
	"smaller": "0.833em", "larger": "1.2em",
}

// fontSize resolves a font size, where an em and a percentage are the parent's.
func fontSize(parent scale, value string) string {
	if keyword := sizeKeywords[value]; keyword != "" {
		value = keyword
	}
	if percent, ok := strings.CutSuffix(value, "%"); ok {
		value = strconv.FormatFloat(parse(percent)/100, 'f', 5, 64) + "em"
	}
	return parent.resolve(value)
}
