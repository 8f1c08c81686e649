// Package infer makes an extraction of a crawl, offline: it arranges the facts
// in sections, draws conclusions from them, and states what was not seen as gaps.
// The same stored bytes give the same extraction.
package infer

import (
	"cmp"
	"strconv"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/contain"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// builder fills an extraction, section by section.
type builder struct {
	*observe.Site
	survey *coverage.Survey
	x      *blueprint.Extraction
	// at gives the place in x.Records of each inference and gap.
	at map[string]int
	// homes gives, for each extracted URL, the id of the screen that stands for it.
	homes   map[string]string
	screens map[string]*blueprint.Screen
	// twins gives, for a page's second address, its first.
	twins     map[string]string
	endpoints []*api.Endpoint
	features  []*feature
	// nature is set for an app and for a manual.
	nature         verdict
	authentication blueprint.Finding
	// listedAt gives, by an entity's name, the page that lists it.
	listedAt map[string]*observe.Page
	// These are made on first use, by forms, namedLinks and isDead.
	placedForms []placedForm
	links       []namedLink
	dead        map[string]bool
}

// Extract derives all that can be known from the survey's snapshots with no model.
func Extract(store *snapshot.Store, survey *coverage.Survey) (*blueprint.Extraction, error) {
	site, err := observe.Collect(store, &survey.Manifest)
	if err != nil {
		return nil, err
	}
	for i := range site.Records {
		site.Records[i].RecordedAt = survey.Evidence.Overrides.RecordedAt
	}
	b := &builder{
		Site: site, survey: survey, x: &blueprint.Extraction{SchemaVersion: jsonfile.SchemaVersion, Records: site.Records},
		at: map[string]int{}, homes: map[string]string{}, screens: map[string]*blueprint.Screen{},
	}
	b.twins = findTwins(store, b.Pages)
	b.describeSite()
	b.listScreens()
	b.listPages()
	b.listGaps()
	if len(b.Screens) == 0 {
		if survey.Manifest.CallsID != "" {
			b.endpointsAndModel()
			b.login()
		}
		return b.x, nil
	}
	// Each step may read the sections that those before it filled.
	for i, step := range []func(){
		b.technologies, b.tokens, b.requests, b.hosts, b.flow, b.featureMap, b.product, b.journeys, b.compliance,
		b.login, b.backend, b.security, b.delivery, b.performance, b.accessibility, b.rationale, b.essence,
	} {
		if fault := contain.Panic(step); fault != nil {
			b.faultGap(strconv.Itoa(i+1), fault)
		}
	}
	return b.x, nil
}

func (b *builder) describeSite() {
	e := &b.survey.Evidence
	s := &b.x.Site
	*s = blueprint.Site{
		URL: blueprint.MaskURL(b.URL.String()), Origin: weburl.Origin(b.URL), CapturedAt: cmp.Or(e.Overrides.RecordedAt, e.IssuedAt),
		Profile: e.CrawlProfile, Assets: e.Assets, Overrides: e.Overrides,
	}
	if len(b.Screens) == 0 {
		return
	}
	entry := b.Screens[0]
	seen := entry.Seen()
	s.Title, s.Description, s.Language = title(entry), cmp.Or(seen.Value.Description, entry.Meta.Value["og:description"]), seen.Value.Language
	s.CapturedAt, s.Refs = entry.Headers.CapturedAt(), refs(seen.ID, entry.Meta.ID, entry.Headers.ID)
	if entry.Render != nil {
		s.Browser = entry.Render.Browser
	}
	// Chinese shares the kanji, so the kana tell.
	if v := seen.Value; s.Language == "" && v.Kana >= 10 && v.Kana*20 >= v.Letters {
		s.Language = "ja"
		s.Refs = append(s.Refs, b.conclude(blueprint.SectionContent, "language", say("site.japanese"), blueprint.Medium,
			say("site.why-kana", v.Kana, v.Letters), seen.ID)[0])
	}
}
