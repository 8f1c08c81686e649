package compare

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// Job is what both forms of a comparison are given.
type Job struct {
	Blueprint  *Source
	OutDir     string
	Lang       lang.Lang
	BrowserBin string
	// Notify is given progress and advice for the user.
	Notify func(text string)
}

// Scored is how a rebuild compares with a blueprint.
type Scored struct {
	SchemaVersion string `json:"schema_version"`
	URL           string `json:"url"`
	// Score is the mean of the screens' scores.
	Score   float64        `json:"score"`
	Screens []ScoredScreen `json:"screens"`
	// Differences are the worst, and MoreDifferences counts those that are left off.
	Differences     []*Difference `json:"differences"`
	MoreDifferences int           `json:"more_differences,omitzero"`
	NotCompared     []NotCompared `json:"not_compared"`
	Report          string        `json:"report"`
}

// ScoredScreen is one screen. Its score is the mean of its views'.
type ScoredScreen struct {
	ScreenID string       `json:"screen_id"`
	URL      string       `json:"url"`
	Status   int          `json:"status,omitzero"`
	Score    float64      `json:"score"`
	Views    []ScoredView `json:"views"`
}

// ScoredView is a screen at one size and colour scheme.
type ScoredView struct {
	View string `json:"view"`
	looks.Measures

	faults   []looks.Fault
	pictures [2]picture
}

// NotCompared is something that one side did not see.
type NotCompared struct {
	Kind   Kind   `json:"kind"`
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Unvisited counts the screens that the load policy kept from being scored.
func (s *Scored) Unvisited() (n int) {
	for _, skipped := range s.NotCompared {
		if skipped.Reason != noScreenshot {
			n++
		}
	}
	return n
}

// scoring is the work on one rebuild.
type scoring struct {
	Job
	camera *camera
	gate   *gate.Gate
}

// Score visits each of the blueprint's screens on target's origin, and writes the report.
func (j Job) Score(ctx context.Context, target *url.URL, terms authz.Terms) (*Scored, error) {
	result := &Scored{SchemaVersion: jsonfile.SchemaVersion, URL: target.String()}
	screens, err := j.pictured(result)
	if err != nil {
		return nil, err
	}
	if err := j.claimOutDir(); err != nil {
		return nil, err
	}
	s := &scoring{Job: j}
	if s.camera, err = newCamera(ctx, j.BrowserBin); err != nil {
		return nil, err
	}
	defer s.camera.close()
	if _, err := s.camera.ready(); err != nil {
		return nil, err
	}
	addresses, err := addressesOn(target, screens)
	if err != nil {
		return nil, err
	}
	if err := s.openGate(ctx, addresses[0], terms, len(screens)); err != nil {
		return nil, err
	}
	defer s.gate.Close()
	if err := s.scoreAll(ctx, screens, addresses, result); err != nil {
		return nil, err
	}
	result.Differences, result.MoreDifferences = differencesOf(result.Screens)
	result.Report = j.reportPath()
	return result, j.write(result, &page{
		Scored: result, Against: result.URL, Screens: result.Screens, Differences: result.Differences, NotCompared: result.NotCompared,
	})
}

// pictured lists the screens that can be compared, and notes the others in result.
func (j Job) pictured(result *Scored) (pictured []screen, err error) {
	screens, err := j.Blueprint.screens()
	for _, s := range screens {
		if s.render != nil {
			pictured = append(pictured, s)
		} else {
			result.NotCompared = append(result.NotCompared, NotCompared{Screen, s.ID, noScreenshot})
		}
	}
	if err == nil && len(pictured) == 0 {
		err = command.Hint(fmt.Errorf("%s has no screenshot to compare with", j.Blueprint.dir), "run extract-blueprint again, with a browser")
	}
	return pictured, err
}

// addressesOn gives each screen's address on target's origin.
func addressesOn(target *url.URL, screens []screen) (addresses []*url.URL, err error) {
	if hasPath := strings.Trim(target.Path, "/") != "" || weburl.IsHashRoute(target); hasPath && len(screens) == 1 {
		return []*url.URL{target}, nil
	}
	for _, s := range screens {
		u, err := weburl.Absolute(s.render.URL)
		if err != nil {
			return nil, err
		}
		u.Scheme, u.Host = target.Scheme, target.Host
		addresses = append(addresses, u)
	}
	return addresses, nil
}

// openGate starts a run with a budget of its own, and nothing stored: the rebuild has changed since the last.
func (s *scoring) openGate(ctx context.Context, first *url.URL, terms authz.Terms, screens int) error {
	if screens > authz.DefaultLimits(authz.Single).MaxPages {
		terms.Mode = authz.FullSite
	}
	files := gate.FilesIn(s.OutDir)
	if _, err := authz.UpdateBudget(files.Budget, (*authz.Budget).NewRun); err != nil {
		return err
	}
	// Issued afresh, since a rebuild's robots.txt changes with the rest of it.
	evidence, err := visit.Issue(first, terms, "")
	if err == nil {
		s.gate, err = gate.Open(ctx, gate.Config{Evidence: *evidence, Files: files, Store: s.camera.store, Notify: s.Notify})
	}
	return err
}

func (s *scoring) scoreAll(ctx context.Context, screens []screen, addresses []*url.URL, result *Scored) error {
	var firstRefusal error
	for i, screen := range screens {
		s.Notify(fmt.Sprintf("screen %d of %d: %s", i+1, len(screens), addresses[i]))
		scored, err := s.scoreScreen(ctx, screen, addresses[i])
		if refusal, ok := gate.AsRefusal(err); ok && !isUnreachable(refusal.Reason) {
			result.NotCompared = append(result.NotCompared, NotCompared{Screen, screen.ID, refusal.Reason})
			if firstRefusal == nil {
				firstRefusal = err
			}
			continue
		} else if err != nil {
			return visit.Explain(err, s.gate.Evidence())
		}
		result.Screens = append(result.Screens, *scored)
	}
	if len(result.Screens) == 0 {
		return visit.Explain(firstRefusal, s.gate.Evidence())
	}
	result.Score = mean(result.Screens, func(s ScoredScreen) float64 { return s.Score })
	return nil
}

func isUnreachable(reason string) bool {
	return reason == authz.NetworkError || reason == authz.Timeout || reason == authz.Certificate || reason == authz.RobotsUnknown
}

func (s *scoring) scoreScreen(ctx context.Context, screen screen, address *url.URL) (*ScoredScreen, error) {
	answer, _, err := s.gate.Follow(ctx, gate.Request{URL: address, Kind: ledger.KindDocument}, s.gate.Adopt)
	if err != nil {
		return nil, err
	}
	rebuilt, err := s.camera.take(ctx, s.gate, address, screen.render, false)
	if err != nil {
		return nil, err
	}
	s.noteRefusals(rebuilt)
	scored, err := s.compareScreen(screen, s.camera.store, rebuilt, s.camera.secondLoad(ctx, s.Blueprint, screen.render))
	if err != nil {
		return nil, err
	}
	scored.URL, scored.Status = address.String(), answer.Status
	if answer.Status >= 400 {
		scored.failWith(answer.Status)
	}
	return scored, nil
}

// noteRefusals says when the load policy, and not the rebuild, may be why a page looks wrong.
func (s *scoring) noteRefusals(rebuilt *snapshot.Render) {
	for _, a := range rebuilt.Requests {
		if a.Refused != nil && (a.Refused.Reason == authz.BudgetSpent || a.Refused.Reason == authz.RobotsDisallow) {
			s.Notify(fmt.Sprintf("%s was not fetched (%s), which may lower the score; if the site is yours, pass --own-site", a.URL, a.Refused.Reason))
			return
		}
	}
}

// failWith leaves a tenth of the score to an error page, however much of the site's frame it has.
func (s *ScoredScreen) failWith(status int) {
	for i := range s.Views {
		v := &s.Views[i]
		v.Score = looks.Percent(v.Score / 1000)
		v.faults = []looks.Fault{{Cause: fmt.Sprint(status), Property: "status", Expected: "200", Got: fmt.Sprint(status), Selector: ":root", Cost: 100 - v.Score}}
	}
	s.Score = mean(s.Views, func(v ScoredView) float64 { return v.Score })
}
