package scaffold_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

// customersPage has an @ wherever an app may put someone's data.
const customersPage = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>@ | Customers</title><meta name="description" content="@"><meta property="og:title" content="@">
<script type="application/ld+json">{"@type": "Person", "name": "@"}</script>
<style>.badge::after { content: "@" } .owner-@ { color: #a00; --tint-@: red } #row-@ { padding: 3px } [data-user="@"] { margin: 2px }
.photo { height: 40px; background: url(/photos/@.svg) } .menu { display: none } .menu.open { display: block }</style>
<header><nav><a href="/">Customers</a> <a href="/users/@">@</a> <a href="/search?q=@">お問い合わせ</a> <a href="mailto:@">@</a> <a href="#@">@</a></nav>
<button aria-label="Open @" title="@" onclick="this.nextElementSibling.classList.toggle('open')">@</button><ul class="menu"><li><a href="/chats/@">@</a></li></ul></header>
<main><ol class="breadcrumb"><li><a href="/teams/@">@</a></li></ol><h1>@</h1>
<div role="tablist"><button role="tab">@</button><button role="tab">@ (3)</button></div>
<table><thead><tr><th>Name</th><th>@</th></tr></thead><tbody>
<tr id="row-@" class="owner-@"><th>@</th><td data-user="@"><span class="badge">@</span></td></tr><tr><th>@</th><td><time datetime="@">@</time></td></tr></tbody></table>
<section id="@"><h2>@</h2><img src="/photos/@.svg" alt="@" width="40" height="40"><div class="photo"></div><p>Ask <b>@</b> about @.<!-- @ --></p>
<svg width="200" height="60" viewBox="0 0 200 60"><title>@</title><text y="20">@</text></svg><details><summary>@</summary>@</details></section>
<form method="post" action="/customers/@"><label for="f-@">@</label><input id="f-@" name="field_@" value="@" placeholder="@" pattern="@" list="l">
<datalist id="l"><option value="@"></datalist><input type="hidden" name="token" value="@"><select name="owner"><optgroup label="@"><option value="@">@</option></optgroup></select>
<textarea name="note">@</textarea><button value="@">Save</button></form></main><footer>© @</footer>`

// withMarkers fills a page with names that no word list holds, and returns a pattern that finds them all.
func withMarkers(page string, seed uint64) (string, *regexp.Regexp) {
	random := rand.New(rand.NewPCG(seed, 24))
	syllables := strings.Fields("zor vek qui mab tul gry pho wex")
	var markers []string
	marked := map[string]string{} // a selector and its element get the same
	page = regexp.MustCompile(`(owner-|row-|f-|user=")?@(type)?`).ReplaceAllStringFunc(page, func(place string) string {
		if place == "@type" {
			return place
		}
		if place == "@" || marked[place] == "" {
			marker := ""
			for range 4 {
				marker += syllables[random.IntN(len(syllables))]
			}
			markers, marked[place] = append(markers, marker), strings.Replace(place, "@", marker, 1)
		}
		return marked[place]
	})
	return page, regexp.MustCompile(`(?i).{0,30}(` + strings.Join(markers, "|") + `)`)
}

func (p *project) wantNone(private *regexp.Regexp) {
	p.tb.Helper()
	for name, text := range p.files() {
		if found := private.FindAllString(name+"\n"+text, 5); found != nil {
			p.tb.Errorf("%s holds %q", name, found)
		}
	}
}

func TestPlaceholdersKeepTheInterfaceAndNobodysData(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		page, markers := withMarkers(customersPage, seed)
		site := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case strings.HasSuffix(r.URL.Path, ".svg"):
				w.Header().Set("Content-Type", "image/svg+xml")
				fmt.Fprint(w, `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="30"/></svg>`)
			case r.URL.Path == "/":
				fmt.Fprint(w, page)
			default:
				http.NotFound(w, r)
			}
		}))
		blueprint := extract(t, append(ownSite, site.URL)...)
		if original := fmt.Sprint(generate(t, blueprint, scaffold.Original).files()); !markers.MatchString(original) {
			t.Fatal("the markers were not captured")
		}
		p := generate(t, blueprint, scaffold.Placeholder)
		p.wantNone(markers)
		for _, label := range []string{"Customers", "Save", "お問い合わせ"} {
			if !strings.Contains(fmt.Sprint(p.files()), label) {
				t.Errorf("the label %q is gone", label)
			}
		}
	}
}

func fromRecording(t *testing.T, path ...string) *project {
	t.Helper()
	return generate(t, extract(t, "--har", filepath.Join(harness.Root(), "e2e", filepath.Join(path...))), scaffold.Placeholder)
}

func TestARecordedVisitLeavesNothingPrivateInAProject(t *testing.T) {
	t.Parallel()
	for name, private := range map[string]string{
		"clinic.har":        `(?i)maria|gonzalez|tobias|lindqvist|priya|raman\b|helga|brandt|okonkwo|petrova|87450|1961|\bHIV\b|layoffs|oncology|text secret|hunter2|madeup-pass|8842`,
		"private-paths.har": `(?i)alice|p2bob|jane\.doe|P[56]tok|0123456789abcdef`,
	} {
		fromRecording(t, "recording", "testdata", name).wantNone(regexp.MustCompile(private))
	}
}

func TestNoFileHasANameThatWindowsRefuses(t *testing.T) {
	t.Parallel()
	files := fromRecording(t, "scaffold", "testdata", "odd-names.har").files()
	if files["src/api/client.ts"] == "" {
		t.Error("the project has no API client")
	}
	for name := range files {
		if regexp.MustCompile(`(?i)(^|/)(aux|con|nul|prn|com\d|lpt\d)([./]|$)`).MatchString(name) {
			t.Errorf("a file is called %s", name)
		}
	}
}

func TestADeeplyNestedAnswerBuilds(t *testing.T) {
	t.Parallel()
	fromRecording(t, "scaffold", "testdata", "nested-40.har").build()
}
