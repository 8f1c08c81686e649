package operate

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
)

// ErrGone means that an element is not on the page, or no longer.
var ErrGone = errors.New("the element is no longer on the page")

// Frame is a document of a tab: its own, or that of an iframe of any origin.
type Frame struct {
	tab *browser.Tab
	// owner is the iframe element, and id its frame; both are unset at the top.
	owner *Element
	id    cdp.FrameID
}

// Top returns the tab's own document.
func Top(tab *browser.Tab) *Frame { return &Frame{tab: tab} }

// Find returns the first element that a path leads to in the tab, or ErrGone.
func Find(tab *browser.Tab, path string) (*Element, error) { return Top(tab).Find(path) }

// Find returns the first element that a path leads to from this document, or ErrGone.
func (f *Frame) Find(path string) (found *Element, err error) {
	for _, part := range SplitPath(path) {
		host := found
		if found != nil {
			if inner, err := found.Content(); err == nil {
				f, host = inner, nil
			}
		}
		if found, err = f.Hold(source("find"), part, isXPath(part), host); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// Held returns the element that a Screen gave this handle, or ErrGone.
func Held(tab *browser.Tab, handle string) (*Element, error) {
	return Top(tab).Hold("(handle) => "+source("handles")+"().find(handle)", handle)
}

// Hold calls a function expression in the document, and keeps the element that
// it returns. Null gives ErrGone. The arguments are as for Eval.
func (f *Frame) Hold(function string, args ...any) (*Element, error) {
	object, err := f.call(function, false, args)
	if err != nil {
		return nil, err
	}
	if object.ObjectID == "" {
		return nil, ErrGone
	}
	return &Element{frame: f, object: object.ObjectID}, nil
}

// Eval calls a function expression in a document, out of its scripts' sight, and
// decodes the result. An *Element of that document arrives as itself, any other argument as JSON.
func Eval[T any](f *Frame, function string, args ...any) (result T, err error) {
	object, err := f.call(function, true, args)
	if err != nil || len(object.Value) == 0 {
		return result, err
	}
	return result, jsonfile.Decode(object.Value, "", &result)
}

func (f *Frame) call(function string, byValue bool, args []any) (object *runtime.RemoteObject, err error) {
	params := runtime.CallFunctionOnParams{ReturnByValue: &byValue, AwaitPromise: new(true)}
	// Values are written into the call, since cdproto leaves out an argument that is "", [] or null.
	var written []string
	for _, arg := range args {
		if e, ok := arg.(*Element); ok && e != nil {
			written = append(written, fmt.Sprintf("held[%d]", len(params.Arguments)))
			params.Arguments = append(params.Arguments, &runtime.CallArgument{ObjectID: e.object})
			continue
		}
		value, err := jsonfile.Compact(arg)
		if err != nil {
			return nil, err
		}
		written = append(written, string(value))
	}
	params.FunctionDeclaration = "(...held) => (" + browser.Expression(function) + "\n)(" + strings.Join(written, ",") + ")"
	holds := f.owner != nil || len(params.Arguments) > 0
	err = f.tab.Do(func(ctx context.Context) error {
		r, err := f.callInWorld(ctx, params)
		switch {
		case err != nil && holds:
			return ErrGone // what is held ends with its document
		case err == nil && r.ExceptionDetails != nil:
			return fmt.Errorf("script failed: %w", &chromedp.ExceptionError{ExceptionDetails: r.ExceptionDetails})
		}
		object = r.Result
		return err
	})
	return object, err
}

func (f *Frame) callInWorld(ctx context.Context, params runtime.CallFunctionOnParams) (r runtime.CallFunctionOnResult, err error) {
	id := f.id
	if f.owner == nil {
		id = cdp.FrameID(chromedp.FromContext(ctx).Target.TargetID)
	}
	// Chromium gives the same world for the same name, for as long as the document lives.
	world, err := chromedp.Call(ctx, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: id, WorldName: "operate"})
	if err != nil {
		return r, err
	}
	params.ExecutionContextID = world.ExecutionContextID
	return chromedp.Call(ctx, runtime.CallFunctionOn, params)
}

// Content returns the document that an iframe shows. Any other element gives ErrGone.
func (e *Element) Content() (inner *Frame, err error) {
	err = e.frame.tab.Do(func(ctx context.Context) error {
		r, err := chromedp.Call(ctx, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: e.object})
		// The root element names its own frame.
		if err != nil || r.Node.FrameID == "" || r.Node.LocalName == "html" {
			return ErrGone
		}
		inner = &Frame{tab: e.frame.tab, owner: e, id: r.Node.FrameID}
		return nil
	})
	return inner, err
}
