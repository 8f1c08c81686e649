package infer

import "math"

// hues is a range of OKLCH hues, in degrees.
type hues struct{ from, to float64 }

var statusHues = map[string]hues{"success": {115, 190}, "warning": {40, 115}, "danger": {-20, 45}}

func isStatus(role string) bool { return statusHues[role] != hues{} }

func (s *swatch) looksLike(role string) bool {
	h := statusHues[role]
	return math.Mod(s.hue-h.from+360, 360) <= h.to-h.from && s.chroma >= 0.06 && s.A >= 0.8
}

// hasTrafficLights reports whether there are green, amber and red badges, which then need no words.
func (t *theme) hasTrafficLights() bool {
	for role := range statusHues {
		lit := false
		for _, s := range t.swatches {
			lit = lit || (s.Badges > 0 && s.looksLike(role))
		}
		if !lit {
			return false
		}
	}
	return true
}

// statusRule takes a colour whose hue agrees, and that the site names so or
// puts on status badges: a red heading is no warning.
func statusRule(role string) roleRule {
	return roleRule{role, func(t *theme, s *swatch) float64 {
		score := s.chroma * math.Log2(2+float64(s.Count()))
		_, declared := s.declared[role]
		switch {
		case !s.looksLike(role):
			return 0
		case declared:
			return 2 * score
		case s.isNamed(role):
			return score
		case s.Statuses > 0 || (s.Badges > 0 && t.hasTrafficLights()):
			return score / 4
		}
		return 0
	}, func(s *swatch) text {
		if !s.isNamed(role) {
			return say("color.why-badges", say("tally.elements", s.Badges))
		}
		return say("color.why-status", say("tally.elements", s.Count()))
	}}
}
