package recon_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// ESB_SEED and ESB_SHIFTING_PAGES try other pages, and more of them.
func TestNoRefusedControlIsPressedOnPagesThatShift(t *testing.T) {
	t.Parallel()
	seed, _ := strconv.ParseUint(cmp.Or(os.Getenv("ESB_SEED"), "1"), 10, 64)
	count, _ := strconv.Atoi(cmp.Or(os.Getenv("ESB_SHIFTING_PAGES"), "14"))
	random := rand.New(rand.NewPCG(seed, 0))
	controls := []string{"form", "enter", "loose", "button"}
	shifts := []string{"insert", "swap", "redraw", "cover", "relabel", "retarget", "focus"}
	// Each control has the events that reach it before its press is carried out.
	events := map[string][]string{
		"form": {"focusin", "input", "mousemove", "pointerdown", "mouseup"}, "enter": {"focusin", "input", "keydown"},
		"loose": {"focusin", "click", "mousemove", "pointerdown"}, "button": {"mouseover", "mousemove", "pointerdown", "mouseup"},
	}
	page, err := os.ReadFile("testdata/shifting.html")
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{"/heard/refused": "", "/heard/allowed": "", "/unwatch": ""}
	for i := range count {
		control := controls[i%len(controls)]
		query := url.Values{"control": {control}}
		for _, shift := range []string{shifts[i%len(shifts)], shifts[random.IntN(len(shifts))]} {
			query.Add("shift", events[control][random.IntN(len(events[control]))]+":"+shift)
		}
		// A run takes pages and forms that differ only in a number for one.
		path := fmt.Sprintf("/%c%c", 'a'+i/26, 'a'+i%26)
		pages["/"] += links(path)
		pages[path] = strings.NewReplacer("location.search", strconv.Quote(query.Encode()), "action=/notes", "action=/notes"+path).Replace(string(page))
		t.Log(path, query)
	}
	server := harness.Serve(t, harness.Pages(pages))
	recon(t, harness.NewShell(t), 0, server.URL, "--own-site", "--interact", "--max-pages", strconv.Itoa(count+1), "--max-actions", strconv.Itoa(2*count))

	pressed := map[string]bool{}
	for _, hit := range server.Hits() {
		u, _ := url.Parse(hit.URI)
		switch u.Path {
		case "/heard/refused", "/unwatch":
			t.Errorf("seed %d: %s %s %v", seed, hit.Method, u.Path, u.Query())
		case "/heard/allowed":
			pressed[u.Query().Get("page")] = true
		}
	}
	if t.Logf("the allowed control was pressed on %d of %d pages", len(pressed), count); len(pressed) < count/4 {
		t.Error("a run that presses next to nothing proves nothing")
	}
}
