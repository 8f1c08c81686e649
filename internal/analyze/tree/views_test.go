package tree

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

var box = []float64{0, 0, 20, 20}

// built stores one page for each view, each with its nodes inside a body, and builds their tree.
func built(t *testing.T, styles []snapshot.Style, views map[string][]snapshot.StyledNode) *pagetree.Tree {
	t.Helper()
	store := snapshot.Open(t.TempDir())
	put := func(data []byte, err error) string {
		hash, putErr := store.PutBody(data)
		if err != nil || putErr != nil {
			t.Fatal(err, putErr)
		}
		return hash
	}
	render := &snapshot.Render{URL: "http://site.test/", DOM: put([]byte("<html>"), nil)}
	layout, err := store.PutLayout(&snapshot.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	for name, nodes := range views {
		styled := snapshot.Styled{
			SchemaVersion: jsonfile.SchemaVersion, Width: map[bool]int{true: 390, false: 1440}[name == snapshot.Mobile], Styles: styles,
			Nodes: append([]snapshot.StyledNode{{Parent: -1, Tag: "html", Box: box}, {Tag: "body", Box: box}}, nodes...),
		}
		render.Views = append(render.Views, snapshot.View{Name: name, Width: styled.Width, Layout: layout, Styled: put(json.Marshal(styled))})
	}
	tree, err := Build(store, render)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func declared(name, value string) snapshot.Style {
	return snapshot.Style{{Declarations: map[string]string{name: value}}}
}

func FuzzViewsThatDiffer(f *testing.F) {
	for seed := range uint64(40) {
		f.Add(seed)
	}
	styles := []snapshot.Style{{}, declared("background-image", `url("http://site.test/a.png")`), declared("display", "none"), declared("font-family", "icomoon")}
	tags := []string{"div", "img", "svg", "canvas", "i", "a"}
	f.Fuzz(func(t *testing.T, seed uint64) {
		views, fewest := map[string][]snapshot.StyledNode{}, 2
		for view, name := range []string{snapshot.Desktop, snapshot.Mobile, snapshot.Dark} {
			// The views share their structure for the most part, and differ in the rest.
			shared, own := rand.New(rand.NewPCG(seed, 0)), rand.New(rand.NewPCG(seed, uint64(view+1)))
			for i := range 6 + own.IntN(6) {
				n := snapshot.StyledNode{Parent: 1 + shared.IntN(i+1), Tag: tags[shared.IntN(len(tags))], Style: own.IntN(len(styles)), Hidden: own.IntN(5) == 0}
				if own.IntN(3) > 0 {
					n.Box, n.Source = box, "http://site.test/"+name
				}
				views[name] = append(views[name], n)
			}
			fewest = max(fewest, 2+len(views[snapshot.Desktop]), 2+len(views[snapshot.Mobile]))
		}
		if tree := built(t, styles, views); len(tree.Nodes) < fewest {
			t.Errorf("the tree has %d nodes, and a view %d", len(tree.Nodes), fewest)
		}
	})
}

func TestOnlyAnIconFontMakesAWordAnIcon(t *testing.T) {
	for stack, isIcon := range map[string]bool{"Lexicon, serif": false, `Inter, "Noto Sans Symbols"`: false, `"Noto Sans Symbols"`: false, `"Material Symbols Outlined"`: true} {
		tree := built(t, []snapshot.Style{{}, declared("font-family", stack)}, map[string][]snapshot.StyledNode{
			snapshot.Desktop: {{Parent: 1, Tag: "span", Style: 1, Box: box}, {Parent: 2, Tag: snapshot.TagText, Text: "search", Box: box}},
		})
		if got := tree.Nodes[2].Picture != nil; got != isIcon {
			t.Errorf("%s: an icon is %t", stack, got)
		}
	}
}
