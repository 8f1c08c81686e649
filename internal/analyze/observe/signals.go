package observe

import (
	"errors"
	"net/url"

	"github.com/extract-system-blueprint/esb/internal/analyze/tech"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Signal is a technology signal as it was found, and the fact that records it, masked.
type Signal struct {
	tech.Signal
	Fact Fact[tech.Signal]
}

var signal = define("tech-signal", blueprint.SectionTech, func(s *Source, locator string) (tech.Signal, error) {
	// A response that is taken for the site's own gives every signal that it can give.
	found, err := s.findSignals(s.url)
	if err != nil {
		return tech.Signal{}, err
	}
	for _, candidate := range found {
		if candidate = masked(candidate); candidate.Locator() == locator {
			return candidate, nil
		}
	}
	return tech.Signal{}, errNothing
})

func masked(s tech.Signal) tech.Signal {
	return tech.Signal{Kind: s.Kind, Key: blueprint.Mask(s.Key), Value: blueprint.Mask(s.Value)}
}

func (s *Source) findSignals(site *url.URL) ([]tech.Signal, error) {
	if s.signals != nil {
		return s.signals, nil
	}
	found := []tech.Signal{}
	if s.render != nil {
		found = append(found, tech.FromRender(s.render)...)
	} else {
		body, err := s.body()
		if err != nil {
			return nil, err
		}
		found = append(found, tech.FromResponse(site, s.response, body)...)
	}
	if s.render != nil || s.response.OK() && s.response.Kind.IsPage() {
		root, err := s.dom()
		if err == nil {
			found = append(found, tech.FromDocument(root, s.url)...)
		} else if !errors.Is(err, errNothing) {
			return nil, err
		}
	}
	s.signals = found
	return found, nil
}

// takeSignals records the signals that s gives about site, but for those that are known.
func (s *Source) takeSignals(site *url.URL, known map[tech.Signal]bool) (list []Signal) {
	if s == nil {
		return nil
	}
	var found []tech.Signal
	var err error
	s.try(func() { found, err = s.findSignals(site) })
	s.note(err)
	for _, one := range found {
		if safe := masked(one); !known[one] {
			list = append(list, Signal{one, signal.record(s, safe.Locator(), safe)})
		}
	}
	return list
}
