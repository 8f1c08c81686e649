package tree_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

const shell = `<!doctype html><title>Acme</title><header><nav><a href=/>Home</a> <a href=/pricing>Pricing</a> <a href=/contact>Contact</a> <a href=/team>Team</a>
<span id=item style="position:relative"><a href=#>Products</a><ul id=menu style="display:none;position:absolute"><li><a href=#a>Widgets</a><li><a href=#b>Gadgets</a></ul></span></nav></header>
<main><div class=container><h1>Acme</h1><div class=entry-content>%s</div></div></main><footer><p>Acme</p></footer>
<script>let timer; item.onmouseenter = () => { timer = setTimeout(() => menu.style.display = "block", 300) };
item.onmouseleave = () => { clearTimeout(timer); menu.style.display = "none" }</script>`

func TestUnlikePagesInOneShellWithADelayedMenu(t *testing.T) {
	t.Parallel()
	bodies := map[string]string{
		"/":        "<p>Welcome to Acme.</p><p>More words.</p>",
		"/pricing": "<table><tr><th>Plan<th>Price<tr><td>Basic<td>$5<tr><td>Pro<td>$20</table>",
		"/contact": "<form method=post><p><label>Name <input name=n></label><p><label>Message <textarea name=m></textarea></label><p><button>Send</button></form>",
		"/team":    "<div class=card>Sales</div><div class=card>Design</div><div class=card>Support</div>",
	}
	site := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, exists := bodies[r.URL.Path]; exists {
			fmt.Fprintf(w, shell, body)
		} else {
			http.NotFound(w, r)
		}
	}))
	x := extract(t, site.URL, "--crawl-mode", "full_site")
	if len(x.whole.Screens) != len(bodies) {
		t.Errorf("%d screens", len(x.whole.Screens))
	}
	if !slices.ContainsFunc(x.States, func(s pagetree.State) bool { return s.Hover && s.Delayed }) {
		t.Errorf("the states are %+v", x.States)
	}
}
