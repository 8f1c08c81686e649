package analysis_test

import (
	"io/fs"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const cookieValue = "s3cr3tcookievalue"

// company serves a Japanese company's site with no landmarks, no lang and no custom properties.
func company(t *testing.T) string {
	files := harness.Files("testdata/company")
	return harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Set-Cookie", "PHPSESSID="+cookieValue+"; Path=/")
		w.Header().Set("Content-Security-Policy", "script-src 'self' 'unsafe-inline'")
		files.ServeHTTP(w, r)
	})).URL
}

func (f folder) gaps() (gaps []string) {
	for _, r := range f.Records {
		if r.Kind == blueprint.Gap {
			gaps = append(gaps, r.Section+" "+r.ObservationStatus+" "+r.Reason)
		}
	}
	return gaps
}

func TestASiteWithoutLandmarks(t *testing.T) {
	t.Parallel()
	f := extract(t, company(t))
	same(t, "language", f.Site.Language, "ja")
	same(t, "roles", f.roles(blueprint.Light), map[string]string{
		"primary": "#005bac", "background": "#f5f5f5", "surface": "#ffffff", "text": "#333333", "muted": "#777777", "border": "#dddddd", "link": "#0077cc",
	})
	same(t, "font", f.DesignTokens.Fonts[0].Stack, []string{"ヒラギノ角ゴ ProN", "Meiryo", "sans-serif"})
	same(t, "breakpoints", each(f.DesignTokens.Breakpoints, func(t blueprint.Token) string { return t.Value }), []string{"767px", "991.98px"})
	role := func(e blueprint.Element) string { return e.Role }
	same(t, "regions", each(f.Screens[0].Layout.Regions, role), []string{"header", "main", "footer"})
	among(t, "components", each(f.Screens[0].Layout.Components, role), "card")
	holds(t, "findings", findings(f.SecurityDesign, f.ComplianceSurfaces.Findings), map[string]string{
		"cookie_flags": "weak", "content_security_policy": "weak script-src 'self' 'unsafe-inline'", "x_frame_options": "missing",
		"commerce_disclosure": "present " + f.Site.Origin + "/law.html", "terms": "",
	})
	check(t, fs.WalkDir(os.DirFS(f.Path("out")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if strings.Contains(f.read(name), cookieValue) {
			t.Errorf("%s holds a cookie's value", name)
		}
		if text := f.read(name); !strings.HasPrefix(name, "snapshots/") && (strings.Contains(text, "03-5555-0100") || strings.Contains(text, "info@example.test")) {
			t.Errorf("%s holds a phone number or an e-mail address", name)
		}
		return nil
	}))
}

func TestWithoutABrowser(t *testing.T) {
	t.Parallel()
	f := extract(t, company(t), "--no-browser", "--crawl-mode", "full_site")
	for _, section := range []string{"screens", "design_tokens", "observed_requests", "cwv_field_sample", "nonfunctional_baseline", "compliance_surfaces"} {
		among(t, "gaps", f.gaps(), section+" blocked browser-unavailable")
	}
	same(t, "colours", len(f.DesignTokens.Palette), 0)
	same(t, "model", f.model(), []string{"Inquiry[form] your-name:string your-email:email your-message:string"})
	holds(t, "findings", findings(f.SecurityDesign), map[string]string{"csrf": "present"})
	same(t, "journey", each(f.UserJourneys[0].Steps, func(s blueprint.Step) string { return s.ActionJA }),
		[]string{"入口のページを開く", "「お問い合わせ」へ進む", "お名前、メールアドレス、内容 を入力し、「送信する」を押す"})
}

func TestABlockedEntryIsAGap(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	f := folder{Shell: harness.NewShell(t), tb: t}
	same(t, "exit code", f.Run("extract-blueprint", s.URL, "--own-site", "--no-browser", "--out-dir", "out").Code, 1)
	f.Must("doc-emit", "--out-dir", "out", "--check-facts", "--check-screens")
	same(t, "gaps", f.reread().gaps(), []string{"site_inventory blocked needs-login"})
}

func TestRealSites(t *testing.T) {
	t.Parallel()
	for name, truths := range map[string]func(*testing.T, folder){
		"sbadmin2": func(t *testing.T, f folder) {
			same(t, "primary", f.roles(blueprint.Light)["primary"], "#4e73df")
			same(t, "font", f.DesignTokens.Fonts[0].Family, "Nunito")
			among(t, "features", each(f.FeatureMap, func(f blueprint.Feature) string { return f.Key }), "login", "sign-up", "search", "chart")
		},
		"pydoc": func(t *testing.T, f folder) {
			same(t, "link", f.roles(blueprint.Light)["link"], "#0072aa")
			same(t, "font", f.DesignTokens.Fonts[0].Family, "Lucida Grande")
			same(t, "model", f.model(), []string{"Page[pages] slug:string title:string"})
		},
		"debref-ja": func(t *testing.T, f folder) {
			same(t, "link", f.roles(blueprint.Light)["link"], "#0035c7")
			same(t, "language", f.Site.Language, "ja")
		},
		"todomvc": func(t *testing.T, f folder) {
			same(t, "rendering", findings(f.Backend)["rendering_mode"], "client_rendered")
			among(t, "routes", each(f.Screens, func(s blueprint.Screen) string { return s.Route }), "/examples/emberjs/#/active")
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, url := harness.RealSite(t, name)
			truths(t, extract(t, url, "--crawl-mode", "full_site", "--max-pages", map[bool]string{true: "15", false: "3"}[name == "sbadmin2"]))
		})
	}
}
