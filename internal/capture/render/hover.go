package render

import (
	"context"
	_ "embed"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

//go:embed js/styles.js
var stylesJS string

// maxStateSamples is how many differently styled controls are hovered and focused.
const maxStateSamples = 16

var forcedStates = []struct {
	name    string
	classes []string
}{{"hover", []string{"hover"}}, {"focus", []string{"focus", "focus-visible"}}}

// samples picks one control of each look in the top document: buttons and fields, then links.
func samples(l *snapshot.Layout) []int {
	var controls, links []int
	seen, framed := map[int]bool{}, make([]bool, len(l.Nodes))
	for i := 1; i < len(l.Nodes); i++ {
		n := &l.Nodes[i]
		framed[i] = n.Tag == snapshot.TagDocument || framed[n.Parent]
		if framed[i] || n.Box == nil || n.Box[2] < 2 || n.Box[3] < 2 || seen[n.Style] {
			continue
		}
		switch n.Tag {
		case "button", "input", "select", "textarea":
			controls, seen[n.Style] = append(controls, i), true
		case "a":
			links, seen[n.Style] = append(links, i), true
		}
	}
	picked := slices.Concat(controls[:min(len(controls), maxStateSamples/2)], links)
	picked = picked[:min(len(picked), maxStateSamples)]
	slices.Sort(picked)
	return picked
}

// forceStates forces hover and focus on a sample of controls and notes what changes.
func forceStates(t *browser.Tab, f *flattener) (states []snapshot.StateStyle, err error) {
	err = t.Do(func(ctx context.Context) error {
		world, err := t.IsolatedWorld(ctx)
		if err != nil {
			return err
		}
		var picked []int
		var backend []cdp.BackendNodeID
		var elements []*runtime.CallArgument
		for _, i := range samples(&f.layout) {
			// The page may have removed the element since the snapshot.
			if r, err := chromedp.Call(ctx, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: f.backend[i], ExecutionContextID: world}); err == nil {
				picked, backend = append(picked, i), append(backend, f.backend[i])
				elements = append(elements, &runtime.CallArgument{ObjectID: r.Object.ObjectID})
			}
		}
		if len(picked) == 0 {
			return nil
		}
		pushed, err := chromedp.Call(ctx, dom.PushNodesByBackendIDsToFrontend, dom.PushNodesByBackendIDsToFrontendParams{BackendNodeIDs: backend})
		if err != nil {
			return err
		}
		resting, err := browser.CallWith[[]map[string]string](ctx, world, stylesJS, elements...)
		if err != nil {
			return err
		}
		defer force(ctx, pushed.NodeIDs, []string{})
		for _, state := range forcedStates {
			force(ctx, pushed.NodeIDs, state.classes)
			forced, err := browser.CallWith[[]map[string]string](ctx, world, stylesJS, elements...)
			if err != nil {
				return err
			}
			for i, style := range forced {
				for property, v := range style {
					if resting[i][property] == v {
						delete(style, property)
					}
				}
				if len(style) > 0 {
					states = append(states, snapshot.StateStyle{Node: picked[i], State: state.name, Changed: style})
				}
			}
		}
		return nil
	})
	return states, err
}

// force sends all its calls at once, since the page works out its styles again between any two.
func force(ctx context.Context, nodes []cdp.NodeID, classes []string) {
	var group sync.WaitGroup
	for _, id := range nodes {
		group.Go(func() {
			_, _ = chromedp.Call(ctx, css.ForcePseudoState, css.ForcePseudoStateParams{NodeID: id, ForcedPseudoClasses: classes}) // fails only if it is gone
		})
	}
	group.Wait()
}
