package digest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/explore"
	"github.com/extract-system-blueprint/esb/internal/recon/locate"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
	"github.com/extract-system-blueprint/esb/internal/recon/sample"
)

// maxLandmarks is how many of a page's headings and controls a test looks for.
const maxLandmarks = 3

// way returns the steps to a page, ending in what tells it from the others.
func (g *guide) way(p *explore.Page) (steps []appmap.Step) {
	if !p.Answer {
		steps = g.reach(p.Address, maxLinks)
	}
	if steps == nil && len(p.Moves) > 1 {
		steps = g.steps("", p.Moves, nil)
	}
	if steps == nil {
		return nil
	}
	last := &steps[len(steps)-1]
	last.Proof = slices.DeleteFunc(last.Proof, func(p appmap.Proof) bool { return p.Kind != appmap.Answered })
	last.Proof = slices.Concat(last.Proof, []appmap.Proof{{Kind: appmap.AtURL, Value: g.general(p.Address)}}, g.title(p))
	landmarks := g.landmarks(p)
	if stamp := g.stampIn(p.Path + " " + p.Title + " " + p.Screen.Heading); stamp != "" && strings.Contains(p.Screen.Text, stamp) {
		landmarks = append(landmarks, appmap.Proof{Kind: appmap.Says, Value: stamp})
	}
	if landmarks == nil {
		landmarks = g.opening(p)
	}
	last.Proof = append(last.Proof, landmarks...)
	return steps
}

func (g *guide) title(p *explore.Page) []appmap.Proof {
	title, later := p.Screen.Title, cmp.Or(p.Later, p.Screen).Title
	if stamp := g.stampIn(title); stamp != "" {
		return []appmap.Proof{{Kind: appmap.TitleHas, Value: stamp}}
	}
	switch stem := locate.Stem(title); {
	case !locate.Lasts(stem) || !strings.Contains(later, stem) || g.Clean(title) != title:
		return nil
	case title == later && !strings.ContainsAny(title, "0123456789"):
		return []appmap.Proof{{Kind: appmap.Titled, Value: title}}
	default:
		return []appmap.Proof{{Kind: appmap.TitleHas, Value: stem}}
	}
}

// emptyState is what a page says only until it has a record.
var emptyState = regexp.MustCompile(`(?i)^(no|nothing|there (is|are) no)\b|\b(yet|first)\b|ありません|まだ|最初`)

// landmarks returns the headings and controls that fewest other pages have, and that do not depend on the records.
func (g *guide) landmarks(p *explore.Page) (proofs []appmap.Proof) {
	// The button of a form with no fields says "Watch" or "Unwatch", as the data has it.
	switches := map[string]bool{}
	for _, f := range p.Screen.Forms {
		for _, b := range f.Buttons {
			switches[b.Handle] = len(f.Editable()) == 0
		}
	}
	// What a search for the run's term finds are the run's records.
	listsRecords := len(g.Records) > 0 && strings.Contains(p.Path, "="+sample.Term)
	candidates := slices.DeleteFunc(slices.Concat(p.Screen.Headings[:min(len(p.Screen.Headings), 1)], p.Screen.Controls), func(c operate.Control) bool {
		ofRecord := (c.Row != "" && !c.Navigational() && c.RowKind != ".card") || route.Root(c.URL, "") != ""
		ofRecord = ofRecord || (listsRecords && !c.TakesText() && c.Region != "sidebar" && c.Region != "header")
		return ofRecord || switches[c.Handle] || !c.Boxed || !locate.Lasts(c.Name) || emptyState.MatchString(c.Name) || c.Region == "pagination"
	})
	weight := func(c operate.Control) int {
		if c.Role == "link" && !intent.Creates(&c) {
			return 2*g.pagesWith[caption(&c)] + len(g.Pages)/2 + 1 // a link is more often data
		}
		return 2 * g.pagesWith[caption(&c)]
	}
	slices.SortStableFunc(candidates, func(a, b operate.Control) int { return cmp.Compare(weight(a), weight(b)) })
	for _, c := range candidates {
		l := g.on(p.Screen).Find(&c)
		if l.Fragile || l.Positional() || !g.stays(p, &c, l) {
			continue
		}
		if proofs = append(proofs, appmap.Proof{Kind: appmap.Visible, Target: l.Target()}); len(proofs) == maxLandmarks {
			break
		}
	}
	return proofs
}

// stays reports whether the same locator found the control once the run's records existed.
func (g *guide) stays(p *explore.Page, c *operate.Control, l *appmap.Locator) bool {
	return p.Later == nil || slices.ContainsFunc(slices.Concat(p.Later.Headings, p.Later.Controls), func(later operate.Control) bool {
		return later.Role == c.Role && later.Boxed && locate.Stem(later.Name) == locate.Stem(c.Name) && g.on(p.Later).Find(&later).Target().Locator == l.Target().Locator
	})
}

// opening returns the first words of a page that has nothing else to know it by.
func (g *guide) opening(p *explore.Page) []appmap.Proof {
	const most = 40
	letters := []rune(p.Screen.Text)
	text := locate.Stem(string(letters[:min(len(letters), most)]))
	if !locate.Lasts(text) || g.Clean(p.Screen.Text) != p.Screen.Text || !strings.Contains(cmp.Or(p.Later, p.Screen).Text, text) {
		return nil
	}
	return []appmap.Proof{{Kind: appmap.Says, Value: text}}
}
