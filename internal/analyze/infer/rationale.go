package infer

import (
	"math"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func designTopic(key string, label lang.ID) topic {
	return topic{blueprint.SectionUIUX, key, say(label)}
}

// rationale states the design decisions that can be measured. Why they were made is left to an agent.
func (b *builder) rationale() {
	b.x.UIUXRationale = slices.Concat(b.navigationPattern(), b.responsiveness(), b.spacingGrid(), b.hierarchy(), []blueprint.Finding{
		b.unknown(designTopic("intent", "rationale.intent"), needsJudgement,
			say("rationale.intent-needs-judgement")),
	})
}

func (b *builder) navigationPattern() []blueprint.Finding {
	entry := b.Screens[0]
	var top, side *blueprint.Element
	for i, r := range entry.Regions.Value {
		switch box := r.Desktop; {
		case box == nil || r.Role != "header" && r.Role != "navigation" && r.Role != "sidebar":
		case side == nil && box.Height > box.Width && box.Width >= 48:
			side = &entry.Regions.Value[i]
		case top == nil && box.Y < 160 && box.Width > 4*box.Height && box.Width > entry.Render.Views[0].Width/2:
			top = &entry.Regions.Value[i]
		}
	}
	var value string
	var claim text
	switch {
	case top != nil && side != nil:
		value, claim = "top_bar_and_sidebar", say("rationale.top-bar-and-sidebar", top.Desktop.Height, side.Desktop.Width)
	case side != nil:
		value, claim = "sidebar", say("rationale.sidebar", side.Desktop.Width)
	case top != nil:
		value, claim = "top_bar", say("rationale.top-bar", top.Desktop.Height)
	default:
		return nil
	}
	if top != nil && (top.Style["position"] == "fixed" || top.Style["position"] == "sticky") {
		claim = say("rationale.sticky-bar", claim)
	}
	if side != nil && side.Mobile == nil && entry.Render.View(snapshot.Mobile) != nil {
		claim = say("rationale.sidebar-put-away", claim)
	}
	return []blueprint.Finding{b.inferred(designTopic("navigation", "rationale.navigation"), value, claim, blueprint.Medium,
		say("rationale.why-regions"), entry.Regions.ID)}
}

func (b *builder) responsiveness() []blueprint.Finding {
	entry, t := b.Screens[0], designTopic("responsive", "rationale.small-screens")
	if entry.Phone.Value.Differs {
		return []blueprint.Finding{b.inferred(t, "separate_page", say("rationale.separate-page"), blueprint.Medium,
			say("rationale.why-phone-answer"), entry.Phone.ID)}
	}
	if !entry.Meta.Seen() {
		return nil
	}
	if viewport := entry.Meta.Value["viewport"]; !strings.Contains(viewport, "device-width") && !strings.Contains(viewport, "initial-scale") {
		return []blueprint.Finding{b.inferred(t, "desktop_only", say("rationale.desktop-only"), blueprint.Medium,
			say("rationale.why-no-viewport"), entry.Meta.ID)}
	}
	breakpoints := slices.Clone(b.x.DesignTokens.Breakpoints)
	if len(breakpoints) == 0 {
		return []blueprint.Finding{b.inferred(t, "fluid", say("rationale.fluid"), blueprint.Low,
			say("rationale.why-no-breakpoint"), entry.Meta.ID)}
	}
	main := slices.MaxFunc(breakpoints, func(x, y blueprint.Token) int { return x.UsageCount - y.UsageCount })
	return []blueprint.Finding{b.inferred(t, "responsive", say("rationale.responsive", main.Value), blueprint.Medium,
		say("rationale.why-breakpoint", main.UsageCount), entry.Meta.ID, main.Refs[0])}
}

func (b *builder) spacingGrid() []blueprint.Finding {
	spacing := b.x.DesignTokens.Spacing
	for _, unit := range []float64{8, 5, 4} {
		on, all := 0, 0
		for _, token := range spacing {
			if all += token.UsageCount; math.Mod(magnitude(token.Value), unit) == 0 {
				on += token.UsageCount
			}
		}
		if len(spacing) >= 4 && on*100 >= all*75 {
			return []blueprint.Finding{b.inferred(designTopic("spacing_grid", "rationale.spacing"), "", say("rationale.spacing-grid", unit), blueprint.Medium,
				say("rationale.why-multiples", 100*on/all), spacing[0].Refs...)}
		}
	}
	return nil
}

func (b *builder) hierarchy() []blueprint.Finding {
	steps := b.x.DesignTokens.TypeScale
	body := slices.IndexFunc(steps, func(s blueprint.TypeStep) bool { return s.Name == "body" })
	heading := slices.IndexFunc(steps, func(s blueprint.TypeStep) bool { return strings.HasPrefix(s.Name, "h") })
	if body < 0 || heading < 0 || heading > body {
		return nil
	}
	h, p := steps[heading], steps[body]
	return []blueprint.Finding{b.inferred(designTopic("hierarchy", "rationale.type-hierarchy"), "",
		say("rationale.heading-ratio",
			magnitude(h.FontSize)/magnitude(p.FontSize), h.FontSize, h.Family, h.FontWeight, p.FontSize, p.Family), blueprint.Medium,
		say("rationale.why-common-sizes"), h.Refs[0], p.Refs[0])}
}
