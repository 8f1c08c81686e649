package browser

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// How many controls are pressed in one view, and for how long.
const (
	MaxPresses     = 80
	maxPressMillis = 12_000
)

// pressPlan is Tree.Plan of js/tree/types.d.ts.
type pressPlan struct {
	MaxPresses int `json:"max_presses"`
	MaxMillis  int `json:"max_ms"`
	// Done are the paths of the triggers that the desktop view shows, and so presses.
	Done    []string `json:"done"`
	Scrolls bool     `json:"scrolls"`
}

// openStates presses the page's controls, with the tab sealed, and returns its tree.
func (c *capture) openStates(tab *Tab, view string, resting *treeReport) (*snapshot.Styled, error) {
	if view == snapshot.Dark {
		return resting.styled()
	}
	plan := pressPlan{MaxPresses: MaxPresses, MaxMillis: maxPressMillis}
	if view == snapshot.Mobile {
		plan.Done = c.triggers.get()
	} else {
		plan.Scrolls, _ = tab.askWatch("watchesScroll") // a page that cannot answer fails the next step too
	}
	unanswered := tab.seal()
	opened, err := Eval[treeReport](tab, treeScript("open"), plan)
	if err != nil {
		tab.fallShort(snapshot.StateUnopened, "the %s view's menus and dialogs could not be opened: %v", view, err)
		return resting.styled()
	}
	if len(opened.Unopened) > 0 {
		tab.fallShort(snapshot.StateUnopened, "in the %s view, the tree lacks what these open: %s", view, some(opened.Unopened))
	}
	if urls := unanswered(); len(urls) > 0 {
		tab.fallShort(snapshot.StateUnopened, "in the %s view, opened states asked for what was not stored, and nothing was sent: %s", view, some(urls))
	}
	opened.Page = cmp.Or(opened.Page, resting.Page)
	return opened.styled()
}

// some quotes the first few of items.
func some(items []string) string {
	const few = 5
	var quoted []string
	for _, item := range items[:min(len(items), few)] {
		quoted = append(quoted, strconv.Quote(item))
	}
	if len(items) > few {
		quoted = append(quoted, "and "+strconv.Itoa(len(items)-few)+" more")
	}
	return strings.Join(quoted, ", ")
}

// seal makes the store the tab's only source for good: what the page asks for from
// now on is neither sent nor logged. The function lists what went unanswered.
func (t *Tab) seal() (unanswered func() []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sealed = true
	return func() []string {
		t.mu.Lock()
		defer t.mu.Unlock()
		return t.unsent
	}
}

func (t *Tab) isSealed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.sealed
}

func (t *Tab) answerSealed(req *gate.Request) (*gate.Response, error) {
	if req.Kind.IsPage() {
		return nil, &authz.Refusal{Decision: authz.Denied(authz.NotNeeded, "the page may not be left"), URL: req.URL.String()}
	}
	resp, err := t.gate.Replay(*req)
	if refusal, refused := gate.AsRefusal(err); refused && refusal.Reason != authz.Tracker && refusal.Reason != authz.NotNeeded {
		t.mu.Lock()
		defer t.mu.Unlock()
		// A poll is no answer to a press.
		if address := req.URL.Host + req.URL.Path; t.asked[identity(req)] == 1 && len(t.unsent) < maxListed {
			t.unsent = append(t.unsent, address)
		}
	}
	return resp, err
}
