package compare

import (
	"maps"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

const (
	// headShare is how much of a page's words its head is.
	headShare = 0.2
	// longText is the length past which a text weighs no more, so that a price counts beside a paragraph.
	longText = 40
)

// wordsPart gives each page an equal share, and each of its texts a share of that.
func (s *scoring) wordsPart() (found []finding.Finding) {
	if !s.asks(finding.Words) {
		return nil
	}
	points := 100 / float64(len(s.pages))
	for _, p := range s.pages {
		if p.fault != nil || p.rebuilt == nil {
			p.fail(propertyRender, "a page", "HTML that cannot be read")
			found = append(found, p.blame(finding.Words, points))
			continue
		}
		for _, f := range slices.Concat(s.lackingTexts(p, points*(1-headShare)), lackingHead(p, points*headShare)) {
			found = append(found, finding.Finding{Fault: f, Place: p.place, Part: finding.Words})
		}
	}
	return found
}

func (s *scoring) lackingTexts(p *page, points float64) (faults []looks.Fault) {
	expected := p.original.Texts
	if !p.isScreen() {
		expected = content.Without(expected, s.hidden)
	} else if p.replayed != nil {
		// What a second load says otherwise, as a clock does, is not asked for. If that is most of it, the replay has failed.
		if unsteady := content.Without(expected, p.replayed.Texts); 2*len(unsteady) < len(expected) {
			expected = content.Without(expected, unsteady)
		}
	}
	weight := func(text string) float64 { return float64(min(content.Letters(text), longText)) }
	all := 0.0
	for _, text := range expected {
		all += weight(text)
	}
	for _, lack := range content.Lacking(expected, p.rebuilt.Texts) {
		f := looks.Fault{Cause: "text " + lack.Text, Property: "text", Label: p.place.Path, Selector: "body", Cost: points * weight(lack.Text) / all}
		f.Expected, f.Got = quoteBoth(lack.Text, lack.Instead)
		faults = append(faults, f)
	}
	return faults
}

func lackingHead(p *page, points float64) (faults []looks.Fault) {
	for _, name := range slices.Sorted(maps.Keys(p.original.Head)) {
		expected, got := p.original.Head[name], p.rebuilt.Head[name]
		if unsteady := p.replayed != nil && p.replayed.Head[name] != expected; got != expected && !unsteady {
			f := looks.Fault{Cause: "head " + name, Property: "head", Label: name, Selector: "head", Cost: points / float64(len(p.original.Head))}
			f.Expected, f.Got = quoteBoth(expected, got)
			faults = append(faults, f)
		}
	}
	return faults
}

// quoteBoth quotes two texts where they differ.
func quoteBoth(expected, got string) (string, string) {
	const length = 80
	expected, got = content.Excerpts(blueprint.Mask(expected), blueprint.Mask(got), length)
	if got == "" {
		return "“" + expected + "”", "none"
	}
	return "“" + expected + "”", "“" + got + "”"
}
