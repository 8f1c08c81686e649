package tech

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// The levels of confidence.
const (
	High   = "high"   // a signal that names the technology, and another that agrees
	Medium = "medium" // one signal that names it
	Low    = "low"    // hints only, or implied by another technology
)

// maxSignals is the most that a Technology cites.
const maxSignals = 8

// Technology is a conclusion from signals.
type Technology struct {
	Name, Version, Category string
	// Signals are indexes into Identify's argument, strongest first. There is at least one.
	Signals []int
	Level   string
	// ImpliedBy is set when nothing showed the technology itself. Signals are then the other's.
	ImpliedBy string
}

// sighting is a pattern's match on the signal at an index.
type sighting struct {
	match
	signal int
}

// Identify names the technologies that the signals show, by category and then by name.
func Identify(signals []Signal) []Technology {
	seen := sightings(signals)
	found := map[string]Technology{}
	for r, list := range seen {
		if t, ok := conclude(r, list); ok {
			found[r.name] = t
		}
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		for _, imitated := range rules().byName[name].excludes {
			delete(found, imitated)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		addImplied(found, found[name], seen)
	}
	for _, t := range stated(signals, found) {
		found[t.Name] = t
	}
	return slices.SortedFunc(maps.Values(found), func(a, b Technology) int {
		return cmp.Or(slices.Index(categories, a.Category)-slices.Index(categories, b.Category),
			cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)))
	})
}

// sightings groups the matches by rule, strongest first.
func sightings(signals []Signal) map[*rule][]sighting {
	byRule := map[*rule][]sighting{}
	distinct := map[Signal]bool{}
	for i, s := range signals {
		if distinct[s] {
			continue
		}
		distinct[s] = true
		for m := range rules().matches(s.Kind, s.subject()) {
			if s.Kind == Global || s.Kind == Package {
				m.version = s.Value
			}
			byRule[m.pattern.rule] = append(byRule[m.pattern.rule], sighting{m, i})
		}
	}
	for _, list := range byRule {
		slices.SortStableFunc(list, func(a, b sighting) int {
			return cmp.Or(cmp.Compare(a.pattern.weight, b.pattern.weight), byTrust(a, b))
		})
	}
	return byRule
}

func byTrust(a, b sighting) int {
	return slices.Index(kinds, a.pattern.kind) - slices.Index(kinds, b.pattern.kind)
}

func conclude(r *rule, list []sighting) (Technology, bool) {
	t := Technology{Name: r.name, Category: r.category}
	version, source := bestVersion(list)
	t.Version = version
	// The same pattern on many pages is one piece of evidence.
	counted := map[*pattern]bool{}
	var weights [describing + 1]int
	for _, s := range list {
		if !counted[s.pattern] && !slices.Contains(t.Signals, s.signal) {
			counted[s.pattern] = true
			weights[s.pattern.weight]++
			t.Signals = append(t.Signals, s.signal)
		}
	}
	t.Signals = cite(t.Signals, source)
	switch {
	case weights[names] > 0 && len(t.Signals) > 1:
		t.Level = High
	case weights[names] > 0:
		t.Level = Medium
	case weights[hints] > 1:
		t.Level = Low
	}
	return t, t.Level != ""
}

// cite cuts the list to maxSignals and makes sure that it holds the version's source, if there is one.
func cite(signals []int, source int) []int {
	signals = slices.Clone(signals[:min(len(signals), maxSignals)])
	if source < 0 || slices.Contains(signals, source) {
		return signals
	}
	return append(signals[:min(len(signals), maxSignals-1)], source)
}

// bestVersion takes the most trusted version, made more exact by any that
// extends it, and returns the index of its signal or -1.
func bestVersion(list []sighting) (version string, signal int) {
	signal = -1
	for _, s := range slices.SortedStableFunc(slices.Values(list), byTrust) {
		if s.version != "" && (version == "" || strings.HasPrefix(s.version, version+".")) {
			version, signal = s.version, s.signal
		}
	}
	return version, signal
}

func addImplied(found map[string]Technology, by Technology, seen map[*rule][]sighting) {
	for _, name := range rules().byName[by.Name].implies {
		if _, ok := found[name]; ok || excluded(found, name) {
			continue
		}
		r := rules().byName[name]
		version, source := bestVersion(seen[r])
		found[name] = Technology{Name: name, Version: version, Category: r.category, Signals: cite(by.Signals, source), Level: Low, ImpliedBy: by.Name}
		addImplied(found, found[name], seen)
	}
}

func excluded(found map[string]Technology, name string) bool {
	for other := range found {
		if slices.Contains(rules().byName[other].excludes, name) {
			return true
		}
	}
	return false
}
