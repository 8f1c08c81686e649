package analysis_test

import (
	"os"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/analyze/infer"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/pipeline/demo"
)

func TestDemo(t *testing.T) {
	t.Parallel()
	f := extract(t, harness.Serve(t, demo.Handler()).URL, "--crawl-mode", "full_site")

	t.Run("the data model is the API's", func(t *testing.T) {
		same(t, "model", f.model(), []string{
			"Category[json] id:integer:primary name:string slug:string plant_count:integer",
			"Plant[json json-ld pages rows table] id:integer:primary category_id:integer:foreign name:string botanical_name:string slug:string description:string " +
				"price_cents:integer in_stock:boolean featured:boolean light:string water_every_days:integer",
			"Review[json] id:integer:primary plant_id:integer:foreign rating:integer title:string body:string created_at:datetime",
			"Inquiry[form] name:string email:email plant_id:string:foreign message:string consent:boolean",
			"Plant.category_id many-to-one Category", "Review.plant_id many-to-one Plant", "Inquiry.plant_id many-to-one Plant",
		})
		var calls []string
		for _, r := range f.ObservedRequests {
			if r.API {
				calls = append(calls, r.Method+" "+r.URLPattern+" "+strings.Join(r.Entities, ","))
			}
		}
		// An endpoint has a row for each query that was sent, such as for a table's next page.
		same(t, "calls", calls, []string{
			"GET /api/categories Category", "GET /api/plants Plant", "GET /api/plants Plant", "GET /api/plants Plant",
			"GET /api/reviews Review", "GET /api/reviews Review", "GET /api/plants/[id] Plant",
		})
		holds(t, "backend", findings(f.Backend), map[string]string{"rendering_mode": "hybrid", "api_style": "rest"})
	})
	t.Run("the tokens are the stylesheet's", func(t *testing.T) {
		same(t, "light", f.roles(blueprint.Light), map[string]string{
			"primary": "#1f7a4d", "background": "#faf8f2", "surface": "#ffffff", "text": "#1c2a22", "muted": "#5a675e",
			"border": "#e1dfd3", "link": "#1f7a4d", "success": "#17693f", "warning": "#96590a", "danger": "#b3372b",
		})
		holds(t, "dark", f.roles(blueprint.Dark), map[string]string{"primary": "#6fd39b", "background": "#101814", "text": "#ecf2ec"})
		same(t, "fonts", each(f.DesignTokens.Fonts, func(f blueprint.Font) string { return f.Name + " " + f.Family }), []string{"body system-ui", "heading Georgia"})
	})
	t.Run("the flow joins templates", func(t *testing.T) {
		among(t, "routes", each(f.ScreenFlow, func(t blueprint.Transition) string { return t.ToRoute }), "/plants/[id]", "/contact")
		for _, p := range f.SiteInventory.Pages {
			if (p.ScreenID == "") == (p.Representative == "") || f.Index()[p.Refs[0]].Kind != blueprint.Fact {
				t.Errorf("neither a screen nor a page with a fact and a representative: %+v", p)
			}
		}
	})
	t.Run("the same bytes give the same extraction", func(t *testing.T) {
		var first []byte
		for range 3 {
			x, err := infer.Extract(snapshot.Open(f.Path("out")), survey(t, f.Path("out")))
			check(t, err)
			data, err := jsonfile.Marshal(x)
			check(t, err)
			if first == nil {
				first = data
			}
			same(t, "extraction", string(data), string(first))
		}
	})
	t.Run("a changed fact is named", func(t *testing.T) {
		c := f.copy(t)
		c.write(blueprint.ExtractionFile, strings.Replace(c.read(blueprint.ExtractionFile), `"canvas": "#faf8f2ff"`, `"canvas": "#faf8f3ff"`, 1))
		c.fails("--check-facts", "extraction.json: "+c.fact("style-colors").ID, "#faf8f3ff")
	})
	t.Run("a changed body is named", func(t *testing.T) {
		c := f.copy(t)
		fact := c.fact("json-shape")
		response, err := snapshot.Open(c.Path("out")).Response(fact.SnapshotID)
		check(t, err)
		c.write(snapshot.Path(response.Body), c.read(snapshot.Path(response.Body))+" ")
		c.fails("--check-facts", response.Body, fact.ID)
	})
	t.Run("what the screens lack is named", func(t *testing.T) {
		c := f.copy(t)
		check(t, os.Remove(c.Path("out", c.Screens[0].Views[0].Screenshot)))
		c.Screens[1].Views[1].Screenshot = ""
		c.Screens[1].Layout.Controls[0].Parent = "r99"
		c.DesignTokens.Palette = c.DesignTokens.Palette[2:]
		c.SiteInventory.Pages = c.SiteInventory.Pages[1:]
		check(t, c.Write(c.Path("out", blueprint.File)))
		m := survey(t, c.Path("out")).Manifest
		m.Pending = append(m.Pending, coverage.Entry{URL: "http://example.test/later", Reason: coverage.NotReached})
		check(t, jsonfile.Write(c.Path("out", coverage.File), m))
		c.fails("--check-screens", "desktop.png", "no mobile screenshot", `"r99"`, "#faf8f2ff was observed", "as extracted", "example.test/later as pending")
		c.fails("--check-facts", "draft_hash differs")
	})
}

func survey(tb testing.TB, outDir string) *coverage.Survey {
	s := &coverage.Survey{}
	check(tb, jsonfile.Read(outDir+"/"+coverage.File, "", &s.Manifest))
	return s
}
