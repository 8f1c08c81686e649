package pictures_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func TestAHashedFontGetsItsName(t *testing.T) {
	t.Parallel()
	fonts := extract(t, folder("hashed-font"), "--own-site").DesignTokens.Fonts
	if fonts[0].Family != "Inter" || !slices.Equal(fonts[0].Stack, []string{"Inter", "sans-serif"}) {
		t.Errorf("the fonts are %+v", fonts)
	}
}

func TestOnlyWhatTheSiteChoseIsAToken(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		x              func(*testing.T) extraction
		spacing, focus string
	}{
		"browser-defaults": {func(t *testing.T) extraction { return extract(t, folder("browser-defaults"), "--own-site") }, "12px 24px", ""},
		"controls, lists and a ring of its own": {func(t *testing.T) extraction {
			return extract(t, page(`<style>.btn:focus{outline:2px solid #f0a} h3{margin:0 0 20px}</style>`+hero+
				`<h3>Fleet</h3><ul><li>Skiff</ul><fieldset><input><input type=checkbox><button>Send</button></fieldset>`), "--own-site")
		}, "12px 20px 24px", "#ff00aaff"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tokens := c.x(t).DesignTokens
			var spacing, focus []string
			for _, token := range tokens.Spacing {
				spacing = append(spacing, token.Value)
			}
			for _, state := range tokens.States {
				focus = append(focus, state.Changed["outline-color"])
			}
			if strings.Join(spacing, " ") != c.spacing || strings.Join(focus, " ") != c.focus {
				t.Errorf("the spacing is %q, and the focus rings are %q", spacing, focus)
			}
			if all := fmt.Sprint(tokens.Palette, tokens.TypeScale); strings.Contains(all, "#101010") || strings.Contains(all, "13.33") {
				t.Errorf("the browser's ring or font is among %s", all)
			}
		})
	}
}

func TestALigatureIsAnIconAndNoWord(t *testing.T) {
	t.Parallel()
	for _, flags := range [][]string{{"--own-site"}, {"--own-site", "--no-browser"}} {
		x := extract(t, folder("icon-ligatures"), flags...)
		i := slices.IndexFunc(x.Records, func(r blueprint.Record) bool { return r.Method == "page-wording" })
		words := strings.Join(strings.Fields(string(x.Records[i].Value)), "")
		for _, want := range []string{`"Ourfleet"`, `"Seethefleet"`, `"icons":["sailing","arrow_forward"]`} {
			if !strings.Contains(words, want) {
				t.Errorf("%q: %s lacks %s", flags, words, want)
			}
		}
	}
}

func TestALateCharsetIsRead(t *testing.T) {
	t.Parallel()
	x := extract(t, folder("late-charset"), "--own-site", "--crawl-mode", "full_site", "--no-browser")
	if manifest := x.read("site-coverage-manifest.json"); !strings.Contains(manifest, "会社概要") {
		t.Errorf("no page is titled 会社概要:\n%s", manifest)
	}
	euc, _ := japanese.EUCJP.NewEncoder().String("<title>会社概要</title><!--" + strings.Repeat(" ", 2000) + `--><META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=EUC-JP">`)
	x = extract(t, undeclared(euc), "--own-site", "--no-browser")
	if title := x.Screens[0].Title; title != "会社概要" {
		t.Errorf("the title is %q", title)
	}
}

func TestColourRoles(t *testing.T) {
	t.Parallel()
	pill := func(background, colour, label string) string {
		return `<span style="padding:2px 8px;background:` + background + `;color:` + colour + `">` + label + `</span> `
	}
	for name, c := range map[string]struct {
		body  string
		roles []string
	}{
		"panes in the flow, restyled links and status badges": {
			`<style>a{color:#4183c4} li a{color:#5b6167}</style><div style="display:flex;gap:6px;padding:6px;height:98vh;background:#bdbdbd">
			<div style="flex:1;background:#fff">` + hero + `<ul>` + strings.Repeat(`<li><a href=/issue>An issue</a>`, 9) + `</ul></div><div style="flex:1;background:#fff">` +
				pill("#dcfce7", "#166534", "Livré") + pill("#f59e0b", "#fff", "En attente") + pill("#fee2e2", "#b91c1c", "Annulé") + `</div></div>`,
			[]string{"background", "#ffffff", "link", "#4183c4", "primary", brand, "success", "#166534", "warning", "#f59e0b", "danger", "#b91c1c"}},
		"a black primary, and a tag that is no status": {
			`<style>:root{--color-fd-primary:#171717} a{color:inherit}</style><nav><a href=/ style="color:var(--color-fd-primary)">Home</a></nav>` +
				sentence + sentence + pill("#dc2626", "#fff", "Sailing") + pill("#16a34a", "#fff", "In stock"),
			[]string{"primary", "#171717", "success", "#16a34a", "danger", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			extract(t, page(c.body), "--own-site").wantRoles(blueprint.Light, c.roles...)
		})
	}
	t.Run("panes", func(t *testing.T) {
		t.Parallel()
		extract(t, folder("panes"), "--own-site").wantRoles(blueprint.Light, "background", "#ffffff")
	})
}
