package infer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// swatch is one colour's uses across the screens of a theme.
type swatch struct {
	observe.ColorUse
	observe.Color
	chroma, hue float64
	state       bool
	// plainLink is the fact which says that a link with no class has it.
	plainLink string
	facts     blueprint.Refs
	// declared gives, by role, the custom property or meta tag that names the colour for it.
	declared map[string]declaration
}

type declaration struct{ name, fact string }

// theme is the colours of the light views, or of the dark ones.
type theme struct {
	name     string
	swatches map[string]*swatch
	// canvases and bodyTexts are the screens' votes.
	canvases, bodyTexts map[string]int
	roles               map[string]*swatch
	// stylesLinks is true if the site gives a colour to links in general.
	stylesLinks bool
}

func (t *theme) swatch(hex string) *swatch {
	if t.swatches[hex] == nil {
		s := &swatch{ColorUse: observe.ColorUse{Hex: hex}, Color: observe.FromHex(hex), declared: map[string]declaration{}}
		_, s.chroma, s.hue = s.OKLCH()
		t.swatches[hex] = s
	}
	return t.swatches[hex]
}

func (s *swatch) absorb(u observe.ColorUse, fact string) {
	s.Text, s.Background, s.Border, s.Fill, s.Gradient = s.Text+u.Text, s.Background+u.Background, s.Border+u.Border, s.Fill+u.Fill, s.Gradient+u.Gradient
	s.Letters, s.Links, s.NavLinks, s.Headings = s.Letters+u.Letters, s.Links+u.Links, s.NavLinks+u.NavLinks, s.Headings+u.Headings
	s.Buttons, s.Bars, s.Panels, s.Area = s.Buttons+u.Buttons, s.Bars+u.Bars, s.Panels+u.Panels, s.Area+u.Area
	s.ProseLinks, s.Badges, s.Statuses = s.ProseLinks+u.ProseLinks, s.Badges+u.Badges, s.Statuses+u.Statuses
	s.Named, s.facts = appendNew(s.Named, u.Named...), cite(s.facts, fact)
}

// cite adds a fact to the first few that show a token.
func cite(facts blueprint.Refs, id string) blueprint.Refs { return head(appendNew(facts, id), 3) }

func (s *swatch) usedAs() (ways []string) {
	for i, n := range []int{s.Text, s.Background, s.Border, s.Fill, s.Gradient} {
		if n > 0 {
			ways = append(ways, []string{"text", "background", "border", "fill", "gradient"}[i])
		}
	}
	if s.state {
		ways = append(ways, "state")
	}
	return ways
}

func (b *builder) theme(view string) *theme {
	t := &theme{name: observe.ThemeOf(view), swatches: map[string]*swatch{}, canvases: map[string]int{}, bodyTexts: map[string]int{}, roles: map[string]*swatch{}}
	for i, p := range b.Screens {
		f := p.Colors[view]
		if !f.Seen() {
			continue
		}
		vote := min(b.screens[p.ScreenID].PageCount, 4)
		if i == 0 {
			vote += 2
		}
		t.canvases[f.Value.Canvas] += vote
		t.bodyTexts[f.Value.BodyText] += vote
		for _, use := range f.Value.Uses {
			t.swatch(use.Hex).absorb(use, f.ID)
		}
		if hex := f.Value.PlainLink; hex != "" && !isBrowsersLink(hex) {
			t.swatch(hex).plainLink, t.stylesLinks = f.ID, true
		}
		t.readDeclarations(p.Properties[view])
		if c, ok := observe.ParseColor(p.Meta.Value["theme-color"]); ok {
			t.swatch(c.Hex()).declared[themeColor] = declaration{"theme-color", p.Meta.ID}
		}
		if view == snapshot.Desktop {
			t.readStates(p.States)
		}
	}
	return t
}

func (t *theme) readStates(f observe.Fact[[]blueprint.State]) {
	for _, state := range f.Value {
		for property, value := range state.Changed {
			if strings.HasSuffix(property, "color") && strings.HasPrefix(value, "#") {
				s := t.swatch(value)
				s.state, s.facts = true, cite(s.facts, f.ID)
			}
		}
	}
}

func (b *builder) palette() {
	for _, view := range []string{snapshot.Desktop, snapshot.Dark} {
		t := b.theme(view)
		if len(t.swatches) == 0 {
			continue
		}
		ordered := slices.SortedFunc(maps.Values(t.swatches), func(x, y *swatch) int {
			return cmp.Or(y.Count()-x.Count(), cmp.Compare(x.ColorUse.Hex, y.ColorUse.Hex))
		})
		add := func(s *swatch, name, role string, ids blueprint.Refs) {
			b.x.DesignTokens.Palette = append(b.x.DesignTokens.Palette, blueprint.Color{
				Name: name, CanonicalHex8: s.ColorUse.Hex, Role: role, Theme: t.name, UsageCount: s.Count(), UsedAs: s.usedAs(), Refs: ids,
			})
		}
		stated := b.assignRoles(t, ordered)
		var missing []string
		hasRole := map[*swatch]bool{}
		for _, role := range blueprint.ColorRoles {
			if s := t.roles[role]; s != nil {
				hasRole[s] = true
				add(s, role, role, stated[role])
			} else {
				missing = append(missing, role)
			}
		}
		others := slices.DeleteFunc(ordered, func(s *swatch) bool { return hasRole[s] || len(s.facts) == 0 })
		for i, s := range others {
			add(s, fmt.Sprint("color-", i+1), blueprint.NoRole, s.facts)
		}
		if missing != nil && view == snapshot.Desktop {
			b.unseen(topic{blueprint.SectionTokens, "color-roles", say("color.colour-roles")}, noEvidence,
				say("color.missing-roles", roleNames.List(missing)))
		}
	}
}
