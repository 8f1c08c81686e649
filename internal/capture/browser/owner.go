package browser

import (
	"context"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// owners knows which tab a frame or a worker belongs to. Requests are paused for
// the whole browser, and a replay's request must never pass for another tab's.
type owners struct {
	mu     sync.Mutex
	open   []*Tab
	frames map[cdp.FrameID]*Tab
}

func (o *owners) add(t *Tab) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.frames == nil {
		o.frames = map[cdp.FrameID]*Tab{}
	}
	o.open, o.frames[t.frame] = append(o.open, t), t
}

func (o *owners) remove(t *Tab) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.open = slices.DeleteFunc(o.open, func(other *Tab) bool { return other == t })
	for frame, owner := range o.frames {
		if owner == t {
			delete(o.frames, frame)
		}
	}
}

func (o *owners) claim(frame cdp.FrameID, t *Tab) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if slices.Contains(o.open, t) {
		o.frames[frame] = t
	}
}

func (o *owners) lookup(frame cdp.FrameID) (owner *Tab, open []*Tab) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.frames[frame], slices.Clone(o.open)
}

// route hands a paused request to its tab, and fails one whose tab has closed.
func (b *Browser) route(e *fetch.EventRequestPaused) {
	owner, open := b.owners.lookup(e.FrameID)
	if owner != nil {
		owner.intercept(e)
		return
	}
	b.answering.Go(func() {
		if owner = b.findOwner(e.FrameID, open); owner == nil {
			b.fail(e.RequestID, network.ErrorReasonAborted)
			return
		}
		b.owners.claim(e.FrameID, owner)
		owner.intercept(e)
	})
}

// findOwner asks Chromium about a worker, a popup, or a frame that its tab has not announced yet.
func (b *Browser) findOwner(frame cdp.FrameID, open []*Tab) *Tab {
	if about, err := chromedp.CallBrowser(b.ctx, target.GetTargetInfo, target.GetTargetInfoParams{TargetID: target.ID(frame)}); err == nil {
		for _, t := range open {
			if t.profile == about.TargetInfo.BrowserContextID {
				return t
			}
		}
		return nil
	}
	// A tab answers after its earlier events, and a busy one must not hold up the others.
	ctx, cancel := context.WithTimeout(b.ctx, DefaultTimeout)
	defer cancel()
	answered := make(chan struct{}, len(open))
	for _, t := range open {
		go func() {
			if do(t.ctx, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: frame}) == nil {
				b.owners.claim(frame, t)
			}
			answered <- struct{}{}
		}()
	}
	for range open {
		select {
		case <-answered:
		case <-ctx.Done():
		}
		if owner, _ := b.owners.lookup(frame); owner != nil {
			return owner
		}
	}
	return nil
}
