package pipeline

import (
	"context"
	"net/url"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/crawl"
	"github.com/extract-system-blueprint/esb/internal/capture/recording"
)

// walkRecording walks the recorded pages, and then the routes that only their calls give away.
func (s *session) walkRecording(ctx context.Context, rec *recording.Recording, opts crawl.Options, mostPages int) (*crawl.Result, error) {
	tried := map[string]bool{}
	for {
		result, err := crawl.Run(ctx, s.gate, s.store, opts)
		if err != nil || opts.Render == nil || !opts.CanRender() {
			return result, err
		}
		found, err := s.findRoutes(ctx, rec, opts, &result.Survey.Manifest, tried, mostPages-len(opts.Entries))
		if len(found) == 0 || err != nil {
			return result, err
		}
		opts.Entries = append(opts.Entries, found...) // the next walk finds their renders in the store
	}
}

// findRoutes opens the app at links that were not visited, and returns those where it asks for recorded data that no other page does.
func (s *session) findRoutes(
	ctx context.Context, rec *recording.Recording, opts crawl.Options, m *coverage.Manifest, tried map[string]bool, room int,
) (found []*url.URL, _ error) {
	replayed, err := s.replayedAnswers(m)
	if err != nil {
		return nil, err
	}
	var links []*url.URL
	// A link that looks like another record of a shown route may be a page that the visit opened.
	variants := slices.DeleteFunc(slices.Clone(m.Excluded), func(e coverage.Entry) bool { return e.Reason != coverage.CappedVariant })
	for _, entry := range slices.Concat(m.Pending, variants) {
		if u, err := weburl.Absolute(entry.URL); err == nil && !tried[entry.URL] {
			links = append(links, u)
		}
	}
	unexplained := rec.Unexplained(replayed)
	for _, u := range rec.Candidates(links, unexplained) {
		if len(unexplained) == 0 || len(found) >= room {
			break
		}
		tried[u.String()] = true
		undo := rec.TryRoute(u)
		render, err := opts.Render(ctx, u)
		if err != nil {
			return nil, err
		}
		before := len(unexplained)
		for _, a := range render.Requests {
			delete(unexplained, a.SnapshotID)
		}
		if len(unexplained) == before {
			undo()
			if err := s.store.ForgetRender(render); err != nil { // or the next walk would make a screen of it
				return nil, err
			}
			continue
		}
		found = append(found, u)
		opts.Done(crawl.Rendered, u)
	}
	return found, nil
}

// replayedAnswers holds the ids of the answers that the pages' renders were given.
func (s *session) replayedAnswers(m *coverage.Manifest) (map[string]bool, error) {
	replayed := map[string]bool{}
	for _, page := range m.Extracted {
		if page.RenderID == "" {
			continue
		}
		render, err := s.store.Render(page.RenderID)
		if err != nil {
			return nil, err
		}
		for _, a := range render.Requests {
			replayed[a.SnapshotID] = true
		}
	}
	delete(replayed, "") // of the requests that got none
	return replayed, nil
}
