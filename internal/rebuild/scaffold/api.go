package scaffold

import (
	"maps"
	"net/url"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/rebuild/mockapi"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// mocks returns a function that makes a fresh mock, which knows the answers that the screens got.
func (g *generator) mocks() (func() *mockapi.Mock, error) {
	site, err := url.Parse(g.blueprint.Site.Origin)
	if err != nil {
		return nil, err
	}
	var answers []api.Part
	for _, s := range g.screens {
		parts, err := api.Answered(snapshot.Open(g.dir), s.render)
		if err != nil {
			return nil, err
		}
		answers = append(answers, parts...)
	}
	return func() *mockapi.Mock {
		mock := mockapi.New(g.blueprint.API)
		mock.Learn(site, answers, g.Content == Original)
		return mock
	}, nil
}

// addAPI adds src/api, and the words for a fed list's states.
func (g *generator) addAPI(mock *mockapi.Mock, fedLists int) {
	maps.Copy(g.Files, mock.Files())
	if g.FedLists = fedLists; fedLists == 0 {
		return
	}
	f := &tsx.File{Path: "content/listStates.ts"}
	for _, state := range []struct {
		name  string
		words lang.ID
	}{{"loading", "mock.loading"}, {"empty", "mock.empty"}, {"failed", "mock.failed"}, {"retry", "mock.retry"}} {
		f.Const("export const "+state.name, nil, tsx.String(g.Lang.T(state.words)))
	}
	g.add(f)
}

// apiGuide is the section of the README and of AGENTS.md on src/api, or "".
func (g *generator) apiGuide() string {
	if g.Files["src/api/client.ts"] == nil {
		return ""
	}
	return "## API\n\n" + bullets(g.Lang.Each("mock.guide"))
}
