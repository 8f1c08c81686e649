package scaffold_test

import (
	"strings"
	"testing"
)

// The script writes what GSAP's ScrollTrigger does when it pins a section.
func TestAPinnedSectionStillFillsItsRow(t *testing.T) {
	t.Parallel()
	files := filesOf(t, map[string]string{"/": `<!doctype html><meta name=viewport content="width=device-width"><main><div class=pin-spacer><section style="background: gold"><h1>Pinned</h1></section></div></main>
			<script>const size = "width:" + innerWidth + "px", spacer = document.querySelector(".pin-spacer");
			spacer.style.cssText = "display: flex;" + size; spacer.firstChild.style.cssText += size</script>`})
	for name, source := range files {
		if strings.Contains(source, "Pinned\n") || strings.Contains(source, ">Pinned<") {
			if strings.Contains(source, "flex") {
				t.Errorf("%s leaves the section as narrow as its words:\n%s", name, source)
			}
			return
		}
	}
	t.Error("no file has the section")
}
