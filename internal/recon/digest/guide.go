package digest

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/explore"
	"github.com/extract-system-blueprint/esb/internal/recon/locate"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
	"github.com/extract-system-blueprint/esb/internal/recon/sample"
)

// guide turns the run's moves into steps that hold on another instance of the app.
type guide struct {
	*explore.Findings
	addresses map[string]int // indexes of Addresses, by key
	finders   map[*operate.Screen]*locate.Finder
	// given are the ids in the addresses that the user gave, such as that of a workspace.
	given []string
	// pagesWith counts the pages that have a control, by its role and name.
	pagesWith map[string]int
}

func newGuide(found *explore.Findings) *guide {
	g := &guide{Findings: found, addresses: map[string]int{}, finders: map[*operate.Screen]*locate.Finder{}, pagesWith: map[string]int{}}
	for i, a := range found.Addresses {
		g.addresses[pilot.Key(a.URL)] = i
	}
	if len(found.Pages) > 0 {
		g.given = partsOf(g.show(found.Pages[0].Address))
	}
	if len(found.LoginMoves) > 0 {
		g.given = append(g.given, partsOf(found.LoginMoves[0].Address.String())...)
	}
	for _, p := range found.Pages {
		seen := map[string]bool{}
		for _, c := range slices.Concat(p.Screen.Controls, p.Screen.Headings) {
			if !seen[caption(&c)] {
				seen[caption(&c)] = true
				g.pagesWith[caption(&c)]++
			}
		}
	}
	return g
}

func caption(c *operate.Control) string { return c.Role + " " + c.Name }

func (g *guide) on(s *operate.Screen) *locate.Finder {
	if g.finders[s] == nil {
		g.finders[s] = locate.On(s, g.Stamps, g.Clean)
	}
	return g.finders[s]
}

func (g *guide) show(u *url.URL) string { return pilot.Show(u, g.Pages[0].Address) }

// stampIn returns the latest of the run's stamps that a text holds, or "".
func (g *guide) stampIn(text string) string {
	for _, stamp := range slices.Backward(g.Stamps) {
		if strings.Contains(text, stamp) {
			return stamp
		}
	}
	return ""
}

// steps returns nil if a test could not get to where the moves start. r is the record that they are about, or nil.
func (g *guide) steps(stage string, moves []pilot.Move, r *explore.Record) (steps []appmap.Step) {
	var before *pilot.Scene
	for i, m := range moves {
		if m.Verb == pilot.Visit {
			way := g.reach(m.Address, maxLinks)
			if way == nil {
				return nil
			}
			steps = append(steps, way...)
		} else if step, ok := g.step(m, r); ok {
			steps = append(steps, step)
		} else {
			return nil
		}
		if m.Result == nil {
			continue
		}
		last := &steps[len(steps)-1]
		last.Landing = g.show(m.Result.Address)
		last.Proof = g.outcome(m, before, moves[i+1:], r)
		proveLiveSearch(steps, g.request(m.Result, true))
		before = m.Result
	}
	for i := range steps {
		steps[i].Stage = stage
	}
	return steps
}

// proveLiveSearch gives the request that typing alone has sent to the step that typed.
func proveLiveSearch(steps []appmap.Step, request []appmap.Proof) {
	if i := slices.IndexFunc(steps, func(s appmap.Step) bool { return s.Action == appmap.Fill && s.Value == sample.Term }); i >= 0 {
		steps[i].Proof = append(request, steps[i].Proof...)
	}
}

func (g *guide) step(m pilot.Move, r *explore.Record) (appmap.Step, bool) {
	l := g.on(m.On).Find(m.Control)
	if m.Control.Tag == "a" && m.Result != nil && route.Root(m.Control.URL, "") != "" {
		if l = g.on(m.On).Link(m.Control); l == nil {
			return appmap.Step{}, false
		}
	}
	step := appmap.Step{Action: appmap.Action(m.Verb), Target: l.Target(), Value: m.Value, OutOfReach: m.OutOfReach}
	if m.Control.Type == "password" {
		step.Value, step.Password = "", true
	} else if m.Kept {
		step.Proof = []appmap.Proof{{Kind: appmap.Holds, Value: cmp.Or(m.Value, "checked")}}
	}
	if m.Verb == pilot.Leave {
		step.Proof = g.derived(m)
	}
	if m.Verb == pilot.Select && (r == nil || !strings.Contains(m.Value, r.Stamp)) && g.stampIn(m.Value) != "" {
		step.Value = strings.TrimSuffix(m.Value, sample.Edited) // a test makes the record that it needs, and does not edit it
	}
	return step, true
}

// maxLinks is how many links and redirects a test follows to reach an address that it cannot open.
const maxLinks = 4

// reach returns the steps that lead to u, or nil.
func (g *guide) reach(u *url.URL, links int) []appmap.Step {
	if g.portable(u) {
		return []appmap.Step{{Action: appmap.Open, Value: g.show(u)}}
	}
	i, known := g.addresses[pilot.Key(u)]
	if !known || links == 0 {
		return nil
	}
	a := g.Addresses[i]
	switch {
	case a.Link == nil && a.Asked != nil:
		return g.reach(a.Asked, links-1)
	case a.Link == nil:
		return nil
	}
	from, err := weburl.Absolute(a.On.URL)
	link := g.on(a.On).Link(a.Link)
	if err != nil || link == nil {
		return nil
	}
	way := g.reach(from, links-1)
	if way == nil {
		return nil
	}
	return append(way, appmap.Step{Action: appmap.Click, Target: link.Target(), Proof: []appmap.Proof{{Kind: appmap.AtURL, Value: g.general(u)}}})
}

// longestCount is how many digits an id may have and still be taken as counted, not random.
const longestCount = 7

func partsOf(address string) []string { return addressPart.FindAllString(address, -1) }

// portable reports whether an address will lead to the same page on another
// instance with the same sample data, given the address of a record that a test made.
func (g *guide) portable(u *url.URL) bool {
	address, root := g.show(u), ""
	for _, r := range g.Records {
		if appmap.Under(address, r.Root) && len(r.Root) > len(root) {
			root = r.Root
		}
	}
	i, known := g.addresses[pilot.Key(u)]
	predatesRecords := len(g.Records) == 0 || (known && i < g.Records[0].Horizon)
	for _, part := range partsOf(address[len(root):]) {
		counted := len(part) <= longestCount && strings.Trim(part, "0123456789") == ""
		if route.IsID(part) && !slices.Contains(g.given, part) && (!counted || !predatesRecords) {
			return false
		}
	}
	return g.Clean(address) == address
}

// general is an address with * for what differs between instances, and only the parameters that matter.
func (g *guide) general(u *url.URL) string {
	pattern := g.Routes.Pattern(u)
	trim := func(part string) string {
		path, text, _ := strings.Cut(part, "?")
		query, _ := url.ParseQuery(text) // what can be read is enough
		var kept []string
		for _, name := range slices.Sorted(maps.Keys(query)) {
			if value := query.Get(name); value == sample.Term || strings.Contains(pattern, "?"+name+"=") || strings.Contains(pattern, "&"+name+"=") {
				kept = append(kept, url.QueryEscape(name)+"="+url.QueryEscape(value))
			}
		}
		return strings.TrimSuffix(path+"?"+strings.Join(kept, "&"), "?")
	}
	address, fragment, isRoute := strings.Cut(g.show(u), "#")
	if address = trim(address); isRoute {
		address += "#" + trim(fragment)
	}
	return g.wildcards(address)
}

var addressPart = regexp.MustCompile(`[^/?&=#]+`)

// wildcards puts * in place of each id, stamp and secret of an address.
func (g *guide) wildcards(address string) string {
	return addressPart.ReplaceAllStringFunc(address, func(part string) string {
		if route.IsID(part) || g.stampIn(part) != "" || g.Clean(part) != part {
			return "*"
		}
		return part
	})
}

// login returns the steps of the login, which has worked once its form is gone.
func (g *guide) login(moves []pilot.Move) []appmap.Step {
	if len(g.Pages) == 0 || len(moves) == 0 {
		return nil
	}
	steps := g.steps("", moves, nil)
	if i := slices.IndexFunc(steps, func(s appmap.Step) bool { return s.Password }); i >= 0 {
		last := &steps[len(steps)-1]
		last.Proof = slices.DeleteFunc(last.Proof, func(p appmap.Proof) bool { return p.Kind != appmap.Answered && p.Kind != appmap.AtURL })
		last.Proof = append(last.Proof, appmap.Proof{Kind: appmap.Gone, Target: steps[i].Target})
	}
	return steps
}
