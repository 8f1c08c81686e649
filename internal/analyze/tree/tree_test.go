package tree

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

func TestAlignKeepsEveryItemInOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		a, b := r.Perm(r.IntN(60)), []int{}
		for _, item := range a {
			if r.IntN(5) > 0 {
				b = append(b, item)
			}
		}
		nextA, nextB, paired := 0, 0, 0
		for _, p := range Align(len(a), len(b), func(i, j int) float64 { return map[bool]float64{true: 1}[a[i] == b[j]] }) {
			if (p.A >= 0 && p.A != nextA) || (p.B >= 0 && p.B != nextB) {
				t.Fatalf("%v and %v: %v is out of order", a, b, p)
			}
			nextA, nextB = max(nextA, p.A+1), max(nextB, p.B+1)
			if p.A >= 0 && p.B >= 0 {
				paired++
			}
		}
		if nextA != len(a) || paired != len(b) {
			t.Fatalf("%v and %v: %d pairs", a, b, paired)
		}
	}
}

func TestSpliceAndDifferenceAgreeAtEveryWidth(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	random := func() (style snapshot.Style) {
		for range r.IntN(5) {
			from := r.IntN(4) * 300
			style = append(style, snapshot.Block{MinWidth: from, BelowWidth: r.IntN(2) * (from + 400), Declarations: map[string]string{"abc"[r.IntN(3):][:1]: "xy"[r.IntN(2):][:1]}})
		}
		return style
	}
	for range 300 {
		narrow, wide := random(), random()
		spliced, changed := (&builder{Tree: &pagetree.Tree{PhoneBelow: 768}}).splice(narrow, wide), slices.Concat(narrow, pagetree.Difference(narrow, wide))
		for width := 0; width < 1500; width += 64 {
			for _, name := range []string{"a", "b", "c"} {
				want := pagetree.Value(wide, width, name)
				if got := strings.TrimPrefix(pagetree.Value(changed, width, name), pagetree.Unset); got != want {
					t.Fatalf("%v to %v at %d: %s is %q", narrow, wide, width, name, got)
				}
				if width < 768 {
					want = pagetree.Value(narrow, width, name)
				}
				if got := pagetree.Value(spliced, width, name); got != want {
					t.Fatalf("%v and %v at %d: %s is %q", narrow, wide, width, name, got)
				}
			}
		}
	}
}

func TestClassNouns(t *testing.T) {
	for class, want := range map[string]string{
		"col-xl-3 mb-4 card": "card", "p-top-news__item js-x": "top news item", "c-btn c-btn--large": "button", "Hero_title__a1B2c": "hero title",
		"css-1x2y3z tw-flex": "", "md:flex px-2.5 [&>a]:x": "", "ui pointing menu": "menu",
	} {
		if got := ClassNoun(&pagetree.Node{Attrs: map[string]string{"class": class}}); got != want {
			t.Errorf("%q gives %q, want %q", class, got, want)
		}
	}
}

func TestUniqueNamesHaveNoCounter(t *testing.T) {
	taken, seen := map[string]bool{}, map[string]bool{}
	for range 500 {
		name := Unique(taken, Pascal, "card", "issue")
		if seen[name] || strings.ContainsFunc(name, unicode.IsDigit) || !strings.HasSuffix(name, "Card") {
			t.Fatalf("%q", name)
		}
		seen[name] = true
	}
}
