package analysis_test

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// labelled is what a person would name for a site. Each item of wanted holds the names for one thing.
type labelled struct {
	name, kind string
	wanted     [][]string
	// allowed are the names that were labelled as true beforehand, and checked those found true once a blueprint had claimed them.
	allowed, checked []string
}

func readLabels(t *testing.T, file string) (sites []*labelled) {
	data, err := os.ReadFile(filepath.Join("testdata", file))
	check(t, err)
	for line := range strings.Lines(string(data)) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		if strings.HasPrefix(line, "[") {
			sites = append(sites, &labelled{name: strings.Trim(words[0], "[]"), kind: words[1]})
			continue
		}
		site := sites[len(sites)-1]
		for _, item := range words[1:] {
			switch names := strings.Split(item, "|"); words[0] {
			case "checked":
				site.checked = append(site.checked, names...)
			case "also":
				site.allowed = append(site.allowed, names...)
			default:
				site.wanted, site.allowed = append(site.wanted, names), append(site.allowed, names...)
			}
		}
	}
	return sites
}

// TestAgainstLabels measures the conclusions on real sites. ESB_REAL_SITES/wild holds them, as e2e/sites/wild-sites unpacks them.
// Each is captured once, into ESB_REAL_SITES/concluded, and derived again on every run.
func TestAgainstLabels(t *testing.T) {
	harness.WildSites(t)
	for file, leastFound := range map[string]float64{"labels.txt": 0.8, "labels-unseen.txt": 0.65} {
		t.Run(file, func(t *testing.T) {
			var claimed, foreseen, right, wanted, found, kinds int
			sites := readLabels(t, file)
			for _, site := range sites {
				b := concluded(t, site.name)
				got := claims(b, false)
				unforeseen := slices.DeleteFunc(slices.Clone(got), func(name string) bool { return slices.Contains(site.allowed, name) })
				wrong := slices.DeleteFunc(slices.Clone(unforeseen), func(name string) bool { return slices.Contains(site.checked, name) })
				missed := slices.DeleteFunc(slices.Clone(site.wanted), func(names []string) bool {
					return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(got, name) })
				})
				claimed, foreseen, right = claimed+len(got), foreseen+len(got)-len(unforeseen), right+len(got)-len(wrong)
				wanted, found = wanted+len(site.wanted), found+len(site.wanted)-len(missed)
				if string(b.Product.Kind) == site.kind {
					kinds++
				}
				t.Logf("%s: %s, wrong %v, missed %v", site.name, cmp.Or(string(b.Product.Kind), "no kind"), wrong, missed)
			}
			t.Logf("%d of %d claims are true, %d by the first labels; %d of %d are found; %d of %d kinds are right", right, claimed, foreseen, found, wanted, kinds, len(sites))
			if float64(right) < 0.95*float64(claimed) || float64(found) < leastFound*float64(wanted) {
				t.Errorf("95%% should be true, and %.0f%% found", 100*leastFound)
			}
		})
	}
}

func concluded(t *testing.T, name string) *blueprint.Blueprint {
	sh, out := harness.NewShell(t), filepath.Join(harness.Slow(t), "concluded", name)
	if _, err := os.Stat(filepath.Join(out, blueprint.File)); err == nil {
		sh.Must("doc-emit", "--out-dir", out, "--upgrade")
	} else {
		harness.Chromium(t)
		password, words := visitOf(t, name)
		sh.Env = append(sh.Env, "ESB_PASSWORD="+password)
		sh.Must("extract-blueprint", append(words, "--own-site", "--assets", "same-origin", "--crawl-mode", "full_site", "--lang", "en", "--out-dir", out)...)
	}
	b, err := harness.ReadBlueprint(filepath.Join(out, blueprint.File))
	check(t, err)
	return b
}

// visitOf starts a site, and returns how to capture it.
func visitOf(t *testing.T, name string) (password string, words []string) {
	switch name {
	case "gitea":
		return appPassword, []string{harness.RealApp(t, name).Origin + "/tester/widgets/issues", "--login-url", "/user/login", "--username", "tester", "--max-pages", "24"}
	case "mailpit":
		return "", []string{harness.RealApp(t, name).Origin, "--max-pages", "5"}
	case "pocketbase":
		return appPassword, []string{harness.PocketBase(t) + "/_/", "--login-url", "/_/#/login", "--username", harness.PocketBaseUser, "--max-pages", "12"}
	case "react-admin":
		return "demo", []string{wildSite(t, name), "--login-url", "/#/login", "--username", "demo", "--max-pages", "12"}
	case "pure-admin": // its login has a captcha
		return "", []string{wildSite(t, name), "--max-pages", "3"}
	}
	return "", []string{wildSite(t, name), "--max-pages", "16"}
}

func wildSite(t *testing.T, name string) string {
	origin, entry := harness.WildSite(t, name)
	return origin + entry
}
