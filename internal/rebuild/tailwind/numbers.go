package tailwind

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
)

var plainWord = regexp.MustCompile(`^[a-z][a-z-]{0,30}$`)

// signed writes a negative value with the sign in front, as Tailwind does.
func signed(prefix, value string) string {
	if rest, negative := strings.CutPrefix(value, "-"); negative {
		return "-" + prefix + "-" + rest
	}
	return prefix + "-" + value
}

func word(_ *Sheet, prefix, value string) string {
	if !plainWord.MatchString(value) || value == "inherit" || value == "initial" {
		return ""
	}
	return prefix + "-" + value
}

func whole(_ *Sheet, prefix, value string) string {
	if v, unit, ok := split(value); ok && unit == "" && v == math.Trunc(v) {
		return signed(prefix, number(v))
	} else if value == "auto" {
		return prefix + "-auto"
	}
	return ""
}

func wholePixels(s *Sheet, prefix, value string) string {
	if px, ok := pixels(value); ok {
		return whole(s, prefix, number(math.Round(px)))
	}
	return ""
}

func factor(s *Sheet, prefix, value string) string {
	if value == "1" {
		return prefix
	}
	return whole(s, prefix, value)
}

func lineWidth(s *Sheet, prefix, value string) string {
	if value == "1px" {
		return prefix
	}
	return wholePixels(s, prefix, value)
}

func percent(s *Sheet, prefix, value string) string {
	v, unit, ok := split(value)
	if !ok {
		return ""
	} else if unit == "" {
		v *= 100
	}
	return whole(s, prefix, number(math.Round(v)))
}

func degrees(s *Sheet, prefix, value string) string {
	if v, unit, ok := split(value); ok && (unit == "deg" || unit == "turn") {
		return whole(s, prefix, number(math.Round(v*cmp.Or(map[string]float64{"turn": 360}[unit], 1))))
	}
	return ""
}

func duration(s *Sheet, _, value string) string {
	first, _, _ := strings.Cut(value, ",")
	v, unit, _ := split(first)
	if unit == "s" {
		v *= 1000
	}
	if v = math.Round(v); v == 150 || v == 0 {
		return "transition"
	}
	return "transition " + whole(s, "duration", number(v))
}

func gridSpan(s *Sheet, prefix, value string) string {
	if count, ok := strings.CutPrefix(value, "span "); ok {
		return whole(s, prefix+"-span", count)
	}
	return ""
}

var evenTracks = regexp.MustCompile(`^repeat\((\d+), (?:1fr|minmax\(0(?:px)?, 1fr\))\)$`)

func tracks(_ *Sheet, prefix, value string) string {
	if groups := evenTracks.FindStringSubmatch(value); groups != nil {
		return prefix + "-" + groups[1]
	}
	if value == "none" || value == "subgrid" {
		return prefix + "-" + value
	}
	if parts := strings.Fields(value); len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool { return part != "1fr" }) {
		return prefix + "-" + number(float64(len(parts)))
	}
	return ""
}

var wholeRatio = regexp.MustCompile(`^(\d+) / (\d+)$`)

func aspect(_ *Sheet, prefix, value string) string {
	switch groups := wholeRatio.FindStringSubmatch(value); {
	case value == "auto":
		return prefix + "-auto"
	case value == "1 / 1":
		return prefix + "-square"
	case groups != nil:
		return prefix + "-" + groups[1] + "/" + groups[2]
	}
	return ""
}
