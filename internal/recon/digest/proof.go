package digest

import (
	"net/http"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/explore"
	"github.com/extract-system-blueprint/esb/internal/recon/locate"
	"github.com/extract-system-blueprint/esb/internal/recon/sample"
)

// outcome returns what showed that the last move of a step worked. before may be nil, and next are the moves that follow.
func (g *guide) outcome(m pilot.Move, before *pilot.Scene, next []pilot.Move, r *explore.Record) []appmap.Proof {
	after := m.Result
	var proofs []appmap.Proof
	// What a page sends as it loads proves nothing. A file that ends a step was sent as soon as it was picked.
	if m.Verb != pilot.Visit && !savedDraft(before, after) {
		proofs = g.request(after, m.Verb == pilot.Upload)
	}
	if m.Verb == pilot.Visit || before == nil || pilot.Key(before.Address) != pilot.Key(after.Address) {
		proofs = append(proofs, appmap.Proof{Kind: appmap.AtURL, Value: g.general(after.Address)})
	}
	if len(next) > 0 {
		if next[0].Control != nil && m.Verb != pilot.Visit && !next[0].OutOfReach {
			proofs = append(proofs, appmap.Proof{Kind: appmap.Visible, Target: g.on(next[0].On).Find(next[0].Control).Target()})
		}
		return proofs
	}
	if r != nil && r.Stamp != "" {
		text := r.Stamp
		if i := slices.IndexFunc(after.Trail, func(m pilot.Move) bool { return strings.HasSuffix(m.Value, sample.Edited) }); i >= 0 {
			text = after.Trail[i].Value
		} else if r.Value != "" && strings.Contains(after.Text, r.Value) {
			text = r.Value
		}
		if shown := g.showing(after.Screen, text); shown != nil {
			return append(proofs, shown...)
		}
	}
	if before != nil {
		proofs = append(proofs, g.news(before, after)...)
	}
	return proofs
}

// savedDraft reports whether the page saved a draft, and moved to its address, while a form was filled in.
// A test may press the button before that or after, so it cannot know where the form will be sent.
func savedDraft(before, after *pilot.Scene) bool {
	wrote := slices.ContainsFunc(after.Writes, func(c pilot.Call) bool { return c.WhileFilling && c.Method == http.MethodPost })
	return wrote && before != nil && after.Filled != nil && after.Filled.URL != before.URL
}

// derived returns the fields that the page filled in once another was left. A test must wait for them.
func (g *guide) derived(m pilot.Move) (proofs []appmap.Proof) {
	for _, c := range m.Derived {
		if g.stampIn(c.Value) != "" {
			proofs = append(proofs, appmap.Proof{Kind: appmap.Holds, Target: g.on(m.Filled).Find(&c).Target(), Value: c.Value})
		}
	}
	return proofs
}

// request returns the request that carried a form: the one sent while it was filled in, or else the one after.
func (g *guide) request(s *pilot.Scene, whileFilling bool) []appmap.Proof {
	for _, c := range slices.Concat(s.Carriers, s.Writes) {
		if c.WhileFilling == whileFilling && c.Status < http.StatusBadRequest {
			return []appmap.Proof{{Kind: appmap.Answered, Value: c.Method + " " + g.general(c.URL)}}
		}
	}
	return nil
}

// showing returns where a screen shows a text that the run typed, or nil.
func (g *guide) showing(s *operate.Screen, text string) []appmap.Proof {
	if strings.Contains(s.Text, text) {
		return []appmap.Proof{{Kind: appmap.Says, Value: text}}
	}
	for i := range s.Controls {
		if c := &s.Controls[i]; strings.Contains(c.Value, text) && c.Tag != "select" && c.Type != "richtext" {
			return []appmap.Proof{{Kind: appmap.Holds, Target: g.on(s).Find(c).Target(), Value: strings.TrimSuffix(c.Value, "\n")}}
		}
	}
	return nil
}

// news returns the app's word of success, or else a heading or a short page that a step brought up.
func (g *guide) news(before, after *pilot.Scene) []appmap.Proof {
	const longest = 100
	texts := slices.DeleteFunc(slices.Clone(after.Problems), func(text string) bool { return !intent.Succeeded(text) })
	texts = append(texts, after.Heading)
	if intent.Succeeded(after.Text) {
		texts = append(texts, after.Text)
	}
	for _, text := range texts {
		if text = locate.Stem(text); locate.Lasts(text) && len(text) <= longest && !strings.Contains(before.Text, text) && g.Clean(text) == text {
			return []appmap.Proof{{Kind: appmap.Says, Value: text}}
		}
	}
	return nil
}
