package browser

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
)

// AskFrames calls the function expression ask, with args, in each of the page's last few frames,
// whatever their origin. Then it calls keep in the page, with the frame's element and its answer.
func (t *Tab) AskFrames(few int, keep, ask string, args ...any) error {
	return t.Do(func(ctx context.Context) error {
		tree, err := chromedp.Call(ctx, page.GetFrameTree, cdp.Empty{})
		if err != nil {
			return err
		}
		frames := tree.FrameTree.ChildFrames
		for _, child := range frames[max(0, len(frames)-few):] {
			if child.Frame.UnreachableURL == "" {
				_ = t.askFrame(ctx, child.Frame.ID, keep, ask, args) // a frame may go at any moment
			}
		}
		return context.Cause(ctx)
	})
}

func (t *Tab) askFrame(ctx context.Context, frame cdp.FrameID, keep, ask string, args []any) error {
	inside, err := chromedp.Call(ctx, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: frame, WorldName: worldName})
	if err != nil {
		return err
	}
	var answer jsonfile.Raw
	if err := call(ctx, inside.ExecutionContextID, &answer, ask, args...); err != nil {
		return err
	}
	owner, err := chromedp.Call(ctx, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: frame})
	if err != nil {
		return err
	}
	world, err := t.IsolatedWorld(ctx)
	if err != nil {
		return err
	}
	element, err := chromedp.Call(ctx, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: owner.BackendNodeID, ExecutionContextID: world})
	if err != nil {
		return err
	}
	_, err = CallWith[any](ctx, world, keep, &runtime.CallArgument{ObjectID: element.Object.ObjectID}, &runtime.CallArgument{Value: answer})
	return err
}
