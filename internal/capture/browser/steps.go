package browser

import (
	"context"
	"embed"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

//go:embed js/page/*.js
var stepFiles embed.FS

// step is a file in js/page, which reads or alters the page.
type step string

const (
	stepMeasure step = "measure"
	stepConsent step = "consent"
	stepDialogs step = "dialogs"
	stepUncover step = "uncover"
	stepUnfold  step = "unfold"
	stepScroll  step = "scroll"
	stepUnveil  step = "unveil"
	stepAudit   step = "audit"
	stepStill   step = "still"
	stepTone    step = "tone"
	stepTheme   step = "theme"
	stepFrame   step = "frame"
	stepRun     step = "run" // runs the others
)

func (s step) source() string {
	source, err := stepFiles.ReadFile("js/page/" + string(s) + ".js")
	if err != nil {
		panic(err) // the constants above name the embedded files
	}
	return expression(string(source))
}

// stepOptions are StepOptions in js/page/types.d.ts.
type stepOptions struct {
	Limit   int  `json:"limit"`
	Listens bool `json:"listens"`
	Attempt *int `json:"attempt,omitzero"`
}

// findings are what steps report. Each fills in its own fields.
type findings struct {
	Size extent `json:"size"`
	// Altered is true if a step overrode one of the page's styles, and Stirred if it gave the page cause to change.
	Altered  bool               `json:"altered"`
	Stirred  bool               `json:"stirred"`
	Overlays []snapshot.Overlay `json:"overlays"`
	audit
	appearance
}

func stepsCall(opts stepOptions, steps ...step) (string, error) {
	opts.Limit = MaxPictureHeight
	options, err := jsonfile.Compact(opts)
	sources := make([]string, len(steps))
	for i, s := range steps {
		sources[i] = s.source()
	}
	return invocation(stepRun.source(), "["+strings.Join(sources, ",\n")+"]", string(options)), err
}

// run takes the steps in order, in one call, so that they share a survey of the page.
func (t *Tab) run(opts stepOptions, steps ...step) (found findings, err error) {
	call, err := stepsCall(opts, steps...)
	if err != nil {
		return found, err
	}
	err = t.Do(func(ctx context.Context) error {
		world, err := t.isolatedWorld(ctx)
		if err != nil {
			return err
		}
		return evaluate(ctx, world, call, &found)
	})
	return found, err
}

// askWatch calls a method of js/watch.js, which Chromium's own error pages lack.
func (t *Tab) askWatch(method string) (yes bool, err error) {
	err = t.Do(func(ctx context.Context) error {
		return evaluate(ctx, mainWorld, `window[Symbol.for("esb.watch")]?.`+method+`()`, &yes)
	})
	return yes, err
}

// maxFramesRead is how many of a page's frames, the last ones, are read. Banners are appended.
const maxFramesRead = 6

// readFrames tells later steps what the page's frames say. It must follow a run, which makes the steps' memory.
func (t *Tab) readFrames() error {
	call, err := stepsCall(stepOptions{}, stepFrame)
	if err != nil {
		return err
	}
	return t.Do(func(ctx context.Context) error {
		tree, err := chromedp.Call(ctx, page.GetFrameTree, cdp.Empty{})
		if err != nil {
			return err
		}
		frames := tree.FrameTree.ChildFrames
		for _, child := range frames[max(0, len(frames)-maxFramesRead):] {
			if child.Frame.UnreachableURL == "" {
				_ = t.readFrame(ctx, child.Frame.ID, call) // a frame may go at any moment
			}
		}
		return context.Cause(ctx)
	})
}

func (t *Tab) readFrame(ctx context.Context, frame cdp.FrameID, call string) error {
	inside, err := chromedp.Call(ctx, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: frame, WorldName: worldName})
	if err != nil {
		return err
	}
	var wording jsonfile.Raw
	if err := evaluate(ctx, inside.ExecutionContextID, call, &wording); err != nil {
		return err
	}
	owner, err := chromedp.Call(ctx, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: frame})
	if err != nil {
		return err
	}
	world, err := t.isolatedWorld(ctx)
	if err != nil {
		return err
	}
	element, err := chromedp.Call(ctx, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: owner.BackendNodeID, ExecutionContextID: world})
	if err != nil {
		return err
	}
	return do(ctx, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: `function (wording) { globalThis[Symbol.for("esb.page")].frames.set(this, wording) }`,
		ObjectID:            element.Object.ObjectID,
		Arguments:           []*runtime.CallArgument{{Value: wording}},
	})
}
