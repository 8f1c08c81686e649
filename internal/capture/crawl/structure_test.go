package crawl

import (
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestAPageWithAControlOfItsOwnIsAnotherTemplateOnlyOnOnesOwnSite(t *testing.T) {
	structureWith := func(class string) structure {
		root, err := html.Parse(strings.NewReader(`<body><header></header><div class=page><p class="` + class + `">Text</p></div><footer></footer>`))
		if err != nil {
			t.Fatal(err)
		}
		return structureOf(root.LastChild.LastChild)
	}
	plain := structureWith("offer")
	if got := plain.closeLikeness(structureWith("price")); got < 1 {
		t.Errorf("two plain pages have the likeness %v", got)
	}
	if folding := structureWith("Accordion-item"); plain.closeLikeness(folding) >= 1 || plain.likeness(folding) < 1 {
		t.Errorf("a page with an accordion has the likenesses %v and %v", plain.closeLikeness(folding), plain.likeness(folding))
	}
}
