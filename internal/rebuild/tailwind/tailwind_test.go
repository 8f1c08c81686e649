package tailwind

import (
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

func block(text string) snapshot.Block { return snapshot.Block{Declarations: pairs(text)} }

func within(from, below int, text string) snapshot.Block {
	return snapshot.Block{MinWidth: from, BelowWidth: below, Declarations: pairs(text)}
}

func TestClasses(t *testing.T) {
	tokens := blueprint.DesignTokens{Palette: []blueprint.Color{
		{Role: "primary", Theme: blueprint.Light, CanonicalHex8: "#4e73dfff"}, {Role: "surface", Theme: blueprint.Light, CanonicalHex8: "#ffffffff"},
	}}
	hover := block("background-color:#2e59d9ff")
	hover.State = "hover"
	for _, c := range []struct {
		name, tag, root string
		style           snapshot.Style
		classes, css    string
	}{
		{"sides join", "div", "", snapshot.Style{block("padding-*:1rem;margin-left:auto;margin-right:auto;margin-top:0px")}, "mx-auto p-4", ""},
		{"a rem is the site's", "div", "62.5%", snapshot.Style{block("padding-*:1.6rem;font-size:1.4rem")}, "p-4 text-sm", ""},
		{"a fluid rem stays one, and a pixel a pixel", "div", "0.7vw", snapshot.Style{block("margin-top:2rem;padding-top:8px")}, "mt-5 pt-8px", "--spacing-8px: 8px"},
		{"off the scale", "div", "", snapshot.Style{block("margin-top:-0.35rem;width:33.3333%")}, "-mt-5.6px w-1/3", "--spacing-5_6px: 5.6px"},
		{"calc adds up", "div", "", snapshot.Style{block("height:calc(1.5em + 0.75rem + 4px)")}, "h-10", ""},
		{"a wider window replaces", "div", "", snapshot.Style{within(0, 768, "width:100%"), within(768, 0, "width:50%")}, "w-full md:w-1/2", "--breakpoint-md: 768px"},
		{"a wider window drops", "div", "", snapshot.Style{within(0, 769, "display:none"), within(769, 0, "display:block")}, "max-md:hidden", "--breakpoint-md: 769px"},
		{"preflight is undone", "img", "", snapshot.Style{}, "inline max-w-none align-baseline", ""},
		{"content-box where it matters", "div", "", snapshot.Style{block("width:100px;padding-*:8px")}, "box-content w-25 p-2", ""},
		{"one side's border", "div", "", snapshot.Style{block("border-top-style:solid;border-top-width:2px;border-top-color:#4e73dfff;border-left-width:3px")}, "border-t-2 border-t-primary", ""},
		{"white text is no surface", "div", "", snapshot.Style{block("color:#ffffffcc;background-color:#ffffffff")}, "bg-surface text-white/80", ""},
		{"a shade follows the primary", "div", "", snapshot.Style{block("background-color:#4e73dfff"), hover}, "bg-primary hover:bg-primary-600", "from var(--color-primary)"},
		{"a cut ratio", "div", "", snapshot.Style{block("line-height:1.42857")}, "leading-1.429x", "calc(10 / 7)"},
		{"a transform's parts", "div", "", snapshot.Style{block("transform:translate(-50%, -50%) rotate(45deg)")}, "-translate-1/2 rotate-45", ""},
		{"what no utility says", "div", "", snapshot.Style{block("height:min(60vh, 520px)")}, "site-hero-height", "height: min(60vh, 520px)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tree := &pagetree.Tree{DesktopWidth: 1440, Nodes: []*pagetree.Node{{Tag: "html"}}, Styles: []snapshot.Style{{block("font-size:" + c.root)}, c.style}}
			sheet := New(tokens, []*pagetree.Tree{tree}, "")
			classes, _ := sheet.Page(tree).Classes(Subject{Tag: c.tag, Was: c.tag, Noun: "hero", Style: c.style})
			css := sheet.Theme() + sheet.Layer(func(string) bool { return true })
			if got := strings.Join(classes, " "); got != c.classes || !strings.Contains(css, c.css) {
				t.Errorf("got %q, want %q and %q in\n%s", got, c.classes, c.css, css)
			}
		})
	}
}

func FuzzASitesValueStaysAValue(f *testing.F) {
	for _, seed := range []string{`"a\"; }"`, `url("x") }`, `calc(1px + (2px`, `"\7d ", theme(--x)`, `a /* b`, `translate(,) scale()`, `, ,`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		if written := tsx.Declaration(1, "content", SafeValue(value)); strings.ContainsAny(written, "{}@") || strings.Count(written, ";") != 1 || strings.Count(written, `"`)%2 != 0 {
			t.Errorf("%q is written as %q", value, written)
		}
		d := declarations{}
		for _, name := range []string{"transform", "background-image", "background-position-x", "font-size", "width", "box-shadow", "font-family", "line-height"} {
			d[name] = value
		}
		sheet := New(blueprint.DesignTokens{}, nil, "")
		sheet.URL = func(string) string { return "none" }
		for _, class := range sheet.utilities("box", normalise(d, tags{"div", "div"}, rootValues, "16px")) {
			if strings.ContainsAny(class, "\"'`\\{} ") {
				t.Errorf("%q gives the class %q", value, class)
			}
		}
	})
}
