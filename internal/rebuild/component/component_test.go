package component

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/mockapi"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// grow makes a random subtree. Its shape follows one source of chance and its details another, so that siblings are near twins.
func grow(shape, detail *rand.Rand, depth int) *markup.Element {
	if depth == 0 || shape.IntN(5) == 0 {
		text := markup.Attr{Value: tsx.String([]string{"a", "b", "", "c"}[detail.IntN(4)]), Type: markup.StringType, Words: true, Noun: "label"}
		return &markup.Element{Tag: markup.Text, Attrs: []markup.Attr{text}, Space: markup.Space(detail.IntN(3))}
	}
	e := &markup.Element{Tag: []string{"div", "li", "span"}[shape.IntN(3)], Noun: "part", Classes: []string{fmt.Sprint("p-", shape.IntN(3))}, Space: markup.Space(detail.IntN(3))}
	if detail.IntN(3) == 0 {
		e.Classes = append(e.Classes, fmt.Sprint("m-", detail.IntN(3)))
	}
	if detail.IntN(3) == 0 {
		e.Attrs = append(e.Attrs, markup.Attr{Name: "id", Noun: "id", Value: tsx.String(fmt.Sprint(detail.IntN(2))), Type: markup.StringType})
	}
	for range 1 + shape.IntN(3) {
		seed := shape.Uint64()
		for range []int{1, 1, 1, 0, 2, 4}[detail.IntN(6)] {
			e.Children = append(e.Children, grow(rand.New(rand.NewPCG(seed, 0)), detail, depth-1))
		}
	}
	return e
}

func pageOf(children ...*markup.Element) *Page {
	p := &Page{Noun: "some", Content: &markup.Element{Tag: markup.Fragment, Children: children}}
	p.Shell = &markup.Element{Tag: "Document", Children: []*markup.Element{{Tag: markup.Outlet}}}
	p.Content.Measure()
	p.Shell.Measure()
	return p
}

func TestEveryMergeExpandsToItsPages(t *testing.T) {
	for seed := range uint64(120) {
		detail, layout := rand.New(rand.NewPCG(seed, 1)), Layout{Noun: "main"}
		for page := range uint64(3) {
			layout.Pages = append(layout.Pages, pageOf(grow(rand.New(rand.NewPCG(seed, page%2)), detail, 5)))
		}
		project, err := Factor([]Layout{layout}, 60, map[string]bool{}, mockapi.New(blueprint.API{}))
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		paths := map[string]bool{}
		for _, f := range project.Files() {
			if paths[strings.ToLower(f.Path)] {
				t.Fatalf("seed %d: two files are %s", seed, f.Path)
			}
			paths[strings.ToLower(f.Path)] = len(f.Bytes()) > 0
		}
	}
}

func TestTheProofNoticesAWrongMerge(t *testing.T) {
	item := func(text string) *markup.Element {
		words := markup.Attr{Value: tsx.String(text), Type: markup.StringType, Words: true, Noun: "label"}
		return &markup.Element{Tag: "li", Noun: "item", Children: []*markup.Element{{Tag: markup.Text, Attrs: []markup.Attr{words}}}}
	}
	page := pageOf(item("one"), item("two"), item("three"))
	project, err := Factor([]Layout{{Noun: "main", Pages: []*Page{page}}}, 100, map[string]bool{}, mockapi.New(blueprint.API{}))
	if err != nil {
		t.Fatal(err)
	}
	list := project.Pages[page].content[0]
	list.attr.Value = list.attr.Value.(tsx.Array)[:2]
	if project.Pages[page].prove(page) == nil {
		t.Error("a list that lost an item passes")
	}
}

func TestALongFlatPageIsSplit(t *testing.T) {
	var children []*markup.Element
	for i := range 400 {
		children = append(children, &markup.Element{Tag: []string{"div", "p", "hr", "span"}[i%4], Noun: "part", Classes: []string{fmt.Sprint("p-", i)}})
	}
	project, err := Factor([]Layout{{Noun: "main", Pages: []*Page{pageOf(children...)}}}, 190, map[string]bool{}, mockapi.New(blueprint.API{}))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range project.Files() {
		if lines := bytes.Count(f.Bytes(), []byte("\n")); lines > 250 {
			t.Errorf("%s has %d lines", f.Path, lines)
		}
	}
}
