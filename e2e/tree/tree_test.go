package tree_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// extracted is a blueprint's first screen.
type extracted struct {
	*pagetree.Tree
	t       *testing.T
	shell   *harness.Shell
	whole   *blueprint.Blueprint
	file    string
	outline string
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func extract(t *testing.T, entry string, flags ...string) *extracted {
	t.Helper()
	harness.Chromium(t)
	x := &extracted{t: t, shell: harness.NewShell(t)}
	x.shell.Must("extract-blueprint", append(flags, entry, "--own-site", "--out-dir", "out", "--lang", "en")...)
	var err error
	if x.whole, err = harness.ReadBlueprint(x.shell.Path("out", blueprint.File)); err != nil {
		t.Fatal(err)
	}
	dir := x.shell.Path("out", "screens", x.whole.Screens[0].ID)
	x.file, x.outline = filepath.Join(dir, pagetree.File), read(t, filepath.Join(dir, pagetree.OutlineFile))
	if err := jsonfile.Read(x.file, "screen-tree", &pagetree.Tree{}); err != nil {
		t.Fatal(err)
	}
	if x.Tree, err = pagetree.Decode([]byte(read(t, x.file))); err != nil {
		t.Fatal(err)
	}
	return x
}

// around returns the element that a text is in.
func (x *extracted) around(text string) *pagetree.Node {
	x.t.Helper()
	n := x.Nodes[0].Find(func(n *pagetree.Node) bool { return strings.TrimSpace(n.Text) == text })
	if n == nil {
		x.t.Fatalf("%q is not in the tree", text)
	}
	return n.Up
}

func (x *extracted) wantInOutline(parts ...string) {
	x.t.Helper()
	for _, part := range parts {
		if !strings.Contains(x.outline, part) {
			x.t.Errorf("the outline lacks %s:\n%s", part, x.outline[:min(len(x.outline), 6000)])
			return
		}
	}
}

func (x *extracted) gaps(reason string) (details string) {
	for _, r := range x.whole.Records {
		if r.Kind == blueprint.Gap && r.Reason == reason {
			details += r.Detail
		}
	}
	return details
}

func TestStylesAreAsAuthoredAndStatesCostNoRequest(t *testing.T) {
	t.Parallel()
	other := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css")
		fmt.Fprint(w, ":root { --brand: #0b6e4f }")
	}))
	page := strings.Replace(read(t, "testdata/states.html"), "OTHER", other.URL, 1)
	site := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) }))
	x := extract(t, site.URL)

	title := x.around("Harbour")
	hero := x.StyleOf(title.Up)
	for _, c := range []struct {
		width           int
		property, value string
	}{
		{1440, "min-height", "100vh"}, {1440, "margin-left", "auto"}, {1440, "max-width", "60rem"}, {769, "padding-left", "1.5rem"}, {768, "padding-left", "0.5rem"},
		{1440, "border-bottom-color", "#0b6e4fff"}, {1440, "border-top-width", ""}, {1440, "color", "#008000ff"},
	} {
		if got := pagetree.Value(hero, c.width, c.property); got != c.value {
			t.Errorf("at %d px, %s is %q, want %q", c.width, c.property, got, c.value)
		}
	}
	has := func(n *pagetree.Node, test func(snapshot.Block) bool) bool {
		return slices.ContainsFunc(x.StyleOf(n), test)
	}
	if !has(title, func(b snapshot.Block) bool { return b.State == "hover" && b.Declarations["color"] == "#ff0000ff" }) ||
		!has(x.Body(), func(b snapshot.Block) bool { return b.Theme == "dark" && b.Declarations["color"] == "#eeeeeeff" }) ||
		pagetree.At(hero, 1440, "before")["content"] != `"New"` || x.Value(x.around("In a shadow"), "color") != "#123456ff" || !slices.Equal(x.Breakpoints, []int{769}) {
		t.Errorf("a state, the theme, a pseudo-element, the shadow tree or a breakpoint is wrong: %v\n%v", x.Breakpoints, x.Styles)
	}

	var states []string
	for _, s := range x.States {
		states = append(states, fmt.Sprint(s.Kind, " ", s.Name, " ", s.Within))
	}
	if want := []string{"menu Account ", "dialog Really leave? s1", "navigation Menu "}; !slices.Equal(states, want) {
		t.Errorf("the states are %q, want %q", states, want)
	}
	x.wantInOutline(`"Done" "Lost"`, `"In a frame"`, "on a phone only", "border-bottom: 2px #0b6e4f", "For reference and study")
	if strings.Contains(x.outline+read(t, x.file), "jo@example.test") || len(x.Missing) > 0 {
		t.Errorf("an address is not masked, or texts are missing: %q", x.Missing)
	}

	lines, err := ledger.Read(x.shell.Path("out", ledger.File))
	sent := slices.DeleteFunc(lines, func(l ledger.Line) bool { return l.Event != ledger.Request })
	if hits := site.Hits(); err != nil || len(sent) != len(hits)+len(other.Hits()) || slices.ContainsFunc(hits, func(h harness.Hit) bool { return strings.Contains(h.URI, "never") }) {
		t.Errorf("%v: the ledger has %d requests, and the server saw %v", err, len(sent), hits)
	}
	if !strings.Contains(x.gaps(snapshot.StateUnopened), "/never-sent") {
		t.Errorf("no gap names the request that the menu made: %q", x.gaps(snapshot.StateUnopened))
	}

	for query, want := range map[string]string{"outline": "Really leave?", fmt.Sprintf("tree.%s.n%d", x.whole.Screens[0].ID, title.Up.ID): "100vh", "tree.states": "navigation"} {
		if answer := x.shell.Must("doc-emit", "--out-dir", "out", "--query", query).Stdout; !strings.Contains(answer, want) {
			t.Errorf("--query %s lacks %q:\n%s", query, want, answer)
		}
	}
	x.shell.Must("doc-emit", "--out-dir", "out", "--check-facts", "--check-screens")
	if err := os.WriteFile(x.file, []byte(strings.Replace(read(t, x.file), `"text":"Harbour"`, `"text":"x"`, 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	if r := x.shell.Run("doc-emit", "--out-dir", "out", "--check-screens"); r.Code != 1 || !strings.Contains(r.Stderr, `"Harbour" is in neither the tree nor a gap`) {
		t.Errorf("with a text taken out of the tree: exit %d\n%s", r.Code, r.Stderr)
	}
}

func TestLooks(t *testing.T) {
	t.Parallel()
	x := extract(t, harness.Serve(t, harness.Files("testdata")).URL+"/looks.html")
	x.wantInOutline("border-bottom: 2px #000000", `"Archive" (disabled)`, `"Author" name="Shows at most 30 users"`, `radio "Slate"`, `radio "Light"`, "×3", `"Order 3"`)
	screen := x.whole.Screens[0]
	named := func(name string) blueprint.Element {
		i := slices.IndexFunc(screen.Layout.Controls, func(e blueprint.Element) bool { return e.Name == name || e.Text == name })
		if i < 0 {
			t.Fatalf("no control is called %q: %+v", name, screen.Layout.Controls)
		}
		return screen.Layout.Controls[i]
	}
	if open := named("Open"); open.Style["border-bottom"] != "2px #000000ff" || open.Style["border"] != "" || !named("Archive").Disabled || named("Author").Name != "Shows at most 30 users" {
		t.Errorf("the controls are %+v", screen.Layout.Controls)
	}
	if form := screen.Forms[0]; form.Submit != "" || !slices.Equal(form.Fields[1].Options, []string{"Slate", "Gray"}) {
		t.Errorf("the form is %+v", form)
	}
	if !slices.ContainsFunc(screen.Layout.Components, func(e blueprint.Element) bool { return e.Count == 3 && e.Component != "" }) {
		t.Errorf("the rows are no component: %+v", screen.Layout.Components)
	}
}

func TestAFolderFromBeforeTheTreeSaysHowToAddIt(t *testing.T) {
	t.Parallel()
	r := harness.NewShell(t).Must("doc-emit", "--out-dir", filepath.Join(harness.Root(), "testdata", "released", "1", "out"), "--check-screens")
	if !strings.Contains(r.Stderr, "--refresh adds it") {
		t.Errorf("stderr is %q", r.Stderr)
	}
}
