package infer

import (
	"math"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

const (
	// themeColor is the key of a declaration by the meta tag, which may hold the brand's colour or the background.
	themeColor = "theme-color"
	// neutral is the OKLCH chroma up to which a colour reads as a grey, warm or cool.
	neutral = 0.045
)

const roleNames lang.Table = "role"

// roleRule scores a colour for a role, zero being unfit, and says what the winner is used for.
type roleRule struct {
	role  string
	score func(*theme, *swatch) float64
	why   func(*swatch) text
}

// roleRules are in an order in which each may look at the roles before it.
var roleRules = []roleRule{
	{"background", func(t *theme, s *swatch) float64 { return float64(t.canvases[s.ColorUse.Hex]) },
		func(*swatch) text {
			return say("color.why-background")
		}},
	{"text", (*theme).textScore, lettersIn},
	{"surface", (*theme).surfaceScore,
		func(s *swatch) text {
			return say("color.why-surface", say("tally.panels", s.Panels))
		}},
	{"muted", (*theme).mutedScore, lettersIn},
	{"border", (*theme).borderScore,
		func(s *swatch) text {
			return say("color.why-border", say("tally.elements", s.Border))
		}},
	{"link", (*theme).linkScore,
		func(s *swatch) text {
			return say("color.why-link", say("tally.links", s.Links+s.NavLinks))
		}},
	{"primary", (*theme).primaryScore, func(s *swatch) text {
		return say("color.why-primary", s.Buttons, s.Bars, s.Links+s.NavLinks, s.Headings)
	}},
	statusRule("success"),
	statusRule("warning"),
	statusRule("danger"),
}

func lettersIn(s *swatch) text {
	return say("color.why-text", say("tally.characters", s.Letters))
}

// assignRoles gives each role to its best colour, and returns what states that, by role.
func (b *builder) assignRoles(t *theme, swatches []*swatch) map[string]blueprint.Refs {
	stated, unstyled := map[string]blueprint.Refs{}, b.lacksStylesheet()
	for _, rule := range roleRules {
		var winner *swatch
		var best, second float64
		for _, s := range swatches {
			if score := rule.score(t, s); score > best {
				winner, best, second = s, score, best
			} else {
				second = max(second, score)
			}
		}
		if winner == nil {
			continue
		}
		t.roles[rule.role] = winner
		why, level := rule.why(winner), blueprint.Medium
		d, declared := winner.declared[rule.role]
		switch {
		case rule.role == "link" && winner.plainLink != "" && winner.Links == 0:
			why = say("color.why-plain-link")
		case winner.Count() == 0:
			why, level = say("color.why-declared-only", d.name), blueprint.Low
		case winner.isBrowsers():
			why, level = say("color.why-browser-default", why), blueprint.Low
		case rule.role == "link" && winner.Links == 0:
			why, level = say("color.why-navigation-only", why), blueprint.Low
		case second > best*0.8:
			why, level = say("color.why-close-rival", why), blueprint.Low
		case declared:
			why, level = say("color.why-declared", why, d.name), blueprint.High
		case isStatus(rule.role) && !winner.isNamed(rule.role): // a convention, and no more
		case second < best/2 && rule.role != "primary" && rule.role != "muted" && rule.role != "surface":
			level = blueprint.High // these roles are measured more than judged
		}
		if unstyled && level == blueprint.High {
			why, level = say("color.why-missing-stylesheet", why), blueprint.Medium
		}
		claim := say("color.role-is", roleNames.Say(rule.role), strings.TrimSuffix(winner.ColorUse.Hex, "ff"))
		if t.name == blueprint.Dark {
			claim = say("color.in-dark-theme", claim)
		}
		stated[rule.role] = b.conclude(blueprint.SectionTokens, "color."+t.name+"."+rule.role, claim, level, why, append(slices.Clone(winner.facts), d.fact, winner.plainLink)...)
	}
	return stated
}

// lacksStylesheet reports whether the entry page went without one, other than a font's.
func (b *builder) lacksStylesheet() bool {
	for e := range exchangesOf(b.Screens[0]) {
		if service, _ := e.Service(); e.Kind == ledger.KindStylesheet && (e.Status == 0 || e.Status >= 400) && service.Purpose != thirdparty.Fonts {
			return true
		}
	}
	return false
}

// isBrowsersLink reports whether hex is Chromium's own colour for links, light or dark.
func isBrowsersLink(hex string) bool { return hex == "#0000eeff" || hex == "#9e9effff" }

func (s *swatch) isBrowsers() bool { return isBrowsersLink(s.ColorUse.Hex) }

func (t *theme) contrast(s *swatch) float64 { return s.Contrast(t.roles["background"].Color) }

// isNamed reports whether a custom property or a class names the colour for the role.
func (s *swatch) isNamed(role string) bool {
	_, declared := s.declared[role]
	return declared || slices.Contains(s.Named, role)
}

// favour is factor if the site names the colour for the role, and else 1.
func (s *swatch) favour(role string, factor float64) float64 {
	if s.isNamed(role) {
		return factor
	}
	return 1
}

func (t *theme) textScore(s *swatch) float64 {
	score := float64(s.Letters) * s.favour("text", 4)
	if t.bodyTexts[s.ColorUse.Hex] > 0 {
		score = 4 * (score + float64(20*(s.Links+s.Headings))) // on a list of articles, most text is links
	}
	if t.contrast(s) < 1.8 { // it stands on a banner or a footer
		score /= 50
	}
	return score
}

func (t *theme) surfaceScore(s *swatch) float64 {
	if _, declared := s.declared["surface"]; !declared && (s == t.roles["background"] || s.chroma > neutral || t.contrast(s) > 1.7) {
		return 0
	}
	return math.Sqrt(float64(s.Panels*s.Area)) * s.favour("surface", 4)
}

func (t *theme) mutedScore(s *swatch) float64 {
	body := t.roles["text"]
	if body == nil || s.chroma > max(neutral, body.chroma)+0.015 || t.contrast(s) < 1.6 || t.contrast(s) > t.contrast(body)*0.9 {
		return 0
	}
	return float64(s.Letters+5*s.NavLinks) * s.favour("muted", 5)
}

func (t *theme) borderScore(s *swatch) float64 {
	score := float64(s.Border) * s.favour("border", 4)
	switch {
	case s.chroma > neutral || s == t.roles["background"]:
		return 0
	case t.contrast(s) > 4.5: // often the text's colour, inherited
		return score / 4
	}
	return score
}

func (t *theme) linkScore(s *swatch) float64 {
	score := float64(s.Links+2*s.ProseLinks) + float64(s.NavLinks)/20
	if s.plainLink != "" {
		score = 2*score + 3
	}
	score *= s.favour("link", 5)
	// A card or a menu that is a link keeps the colour of its text.
	keepsTextColour := s.chroma <= neutral && s.ProseLinks == 0
	switch {
	case t.contrast(s) < 1.8:
		return score / 50
	case keepsTextColour && t.stylesLinks && s.plainLink == "":
		return 0
	case s.plainLink != "" && s == t.roles["text"] && s.ProseLinks == 0: // a reset, and any colour that links do have says more
		return 0.5
	case s.chroma <= neutral:
		return score / 8
	}
	return score
}

// primaryScore looks for the colour that the design leans on. Counts go in by
// their logarithm, so that variety of use outweighs one long list of links.
func (t *theme) primaryScore(s *swatch) float64 {
	log := func(n int) float64 { return math.Log2(1 + float64(n)) }
	score := 3*log(s.Buttons) + 3*log(s.Bars) + 1.2*log(s.Links) + log(s.NavLinks) + log(s.Headings) + 0.5*log(s.Background+s.Border+s.Gradient) + 0.3*log(s.Fill) + 0.3*log(s.Area)
	d, declared := s.declared["primary"]
	if s.Count() == 0 || s.A < 0.8 || score == 0 && !declared {
		return 0
	}
	named := slices.Contains(s.Named, "primary")
	if isOnlyOnBadges := s.Badges > 0 && s.Buttons+s.Bars+s.Links+s.NavLinks+s.Headings == 0; isOnlyOnBadges && s.Statuses > 0 && !declared && !named {
		return 0 // it says how something stands
	}
	switch {
	case declared && strings.Contains(d.name, "accent"):
		score += 4
	case declared:
		score += 10
	}
	if named {
		score += 5
	}
	if _, ok := s.declared[themeColor]; ok {
		score += 4
	}
	// An accent is often a faint tint for hovering.
	ownWord := declared && !strings.Contains(d.name, "accent")
	standsOut := t.contrast(s) >= 4.5 || (s.Buttons+s.Bars > 0 && t.contrast(s) >= 1.25)
	switch {
	case s.chroma <= neutral && ownWord && standsOut && s.Buttons == 0:
		return score * 0.5
	case s.chroma <= neutral && ownWord && standsOut: // a design in black and white
		return score * 0.8
	case s.chroma <= neutral && (s.Buttons+s.Bars == 0 || t.contrast(s) < 4.5):
		return 0
	case s.chroma <= neutral && declared && s.Buttons > 0:
		return score * 0.8
	case s.chroma <= neutral:
		return score * 0.3
	case t.contrast(s) < 1.25, s.isBrowsers(): // a tint, or no choice at all
		return score * 0.4
	case !declared && !named && (s.isNamed("success") || s.isNamed("warning") || s.isNamed("danger")):
		return score * 0.6
	}
	return score
}
