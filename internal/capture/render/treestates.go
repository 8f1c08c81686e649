package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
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
	Answers []int32  `json:"answers"`
	Scrolls bool     `json:"scrolls"`
	Sorts   bool     `json:"sorts"`
}

// answerShelf remembers what the controls of a site's pages did, as the digests of js/tree/waiting.js.
// A later page need not wait for more of a control that has done the same.
type answerShelf struct {
	mu      sync.Mutex
	digests []int32
}

// maxAnswers is enough for the shells of many layouts.
const maxAnswers = 5000

func (s *answerShelf) add(digests []int32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.digests) < maxAnswers {
		s.digests = append(s.digests, digests...)
	}
}

func (s *answerShelf) all() []int32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.digests)
}

// openStates presses the page's controls, with the tab sealed, and returns its tree.
func (l *load) openStates(resting *treeReport) *treeReport {
	defer l.phase("presses")()
	tab, view := l.tab, l.plan.name
	plan := pressPlan{MaxPresses: MaxPresses, MaxMillis: maxPressMillis, Answers: l.answers.all(), Sorts: l.plan.sorts}
	if !l.plan.leads {
		plan.Done = l.triggers.get()
	}
	if l.plan.scrolls {
		plan.Scrolls, _ = tab.WatchesScroll() // a page that cannot answer fails the next step too
	}
	unanswered := tab.Seal(maxPressMillis * time.Millisecond)
	opened, err := browser.Eval[treeReport](tab, treeScript("open"), plan)
	if err != nil {
		tab.FallShort(snapshot.StateUnopened, "the %s view's menus and dialogs could not be opened: %v", view, err)
		return resting
	}
	l.answers.add(opened.Answers)
	if len(opened.Unopened) > 0 {
		tab.FallShort(snapshot.StateUnopened, "in the %s view, the tree lacks what these open: %s", view, some(opened.Unopened))
	}
	if slices.ContainsFunc(opened.Paging, func(p snapshot.Paging) bool { return p.IsCut }) {
		tab.FallShort(snapshot.StateUnopened, "in the %s view, a table has more pages than were turned", view)
	}
	if urls := unanswered(); len(urls) > 0 {
		tab.FallShort(snapshot.StateUnopened, "in the %s view, opened states asked for what was not stored, and nothing was sent: %s", view, some(urls))
	}
	opened.Page = cmp.Or(opened.Page, resting.Page)
	return &opened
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
