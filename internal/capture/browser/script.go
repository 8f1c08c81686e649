package browser

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
)

var (
	//go:embed js/watch.js
	watchJS string
	//go:embed js/steady.js
	steadyJS string
	//go:embed js/rest.js
	restJS string
	//go:embed js/quiet.js
	quietJS string
	//go:embed js/hold.js
	holdJS string
	//go:embed js/routes.js
	routesJS string
)

// Expression is a file's function without the semicolon that may end it.
func Expression(function string) string {
	return strings.TrimSuffix(strings.TrimSpace(function), ";")
}

// invocation is the source of a call to a function expression, with args as JSON.
func invocation(function string, args ...any) (string, error) {
	texts := make([]string, len(args))
	for i, arg := range args {
		text, err := jsonfile.Compact(arg)
		if err != nil {
			return "", err
		}
		texts[i] = string(text)
	}
	return Expression(function) + "(" + strings.Join(texts, ",") + ")", nil
}

// Eval calls a JavaScript function expression with args as JSON, awaits it and
// decodes its result. It runs beside the page's scripts, which can neither see
// it nor replace the built-ins that it uses.
func Eval[T any](t *Tab, function string, args ...any) (result T, err error) {
	err = t.Do(func(ctx context.Context) error { return t.callIsolated(ctx, &result, function, args...) })
	return result, err
}

// EvalInPage is Eval among the page's own scripts, whose variables it can read.
func EvalInPage[T any](t *Tab, function string, args ...any) (result T, err error) {
	err = t.Do(func(ctx context.Context) error { return call(ctx, mainWorld, &result, function, args...) })
	return result, err
}

// BeforeEachPage calls a function expression in the page's own world, before the scripts of each later document.
func (t *Tab) BeforeEachPage(function string, args ...any) error {
	return t.Do(func(ctx context.Context) error { return inject(ctx, "", function, args...) })
}

// inject is BeforeEachPage for the named world, where "" is the page's own.
func inject(ctx context.Context, world, function string, args ...any) error {
	source, err := invocation(function, args...)
	if err != nil {
		return err
	}
	return do(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source, WorldName: world})
}

// worldName makes all our scripts share one isolated world.
const worldName = "esb"

// mainWorld is where the page's own scripts run.
const mainWorld runtime.ExecutionContextID = 0

// IsolatedWorld is where Eval runs. It is for steps of Do that hand elements to a script.
func (t *Tab) IsolatedWorld(ctx context.Context) (runtime.ExecutionContextID, error) {
	world, err := chromedp.Call(ctx, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: t.frame, WorldName: worldName})
	return world.ExecutionContextID, err
}

func (t *Tab) callIsolated(ctx context.Context, result any, function string, args ...any) error {
	world, err := t.IsolatedWorld(ctx)
	if err != nil {
		return err
	}
	return call(ctx, world, result, function, args...)
}

func call(ctx context.Context, world runtime.ExecutionContextID, result any, function string, args ...any) error {
	source, err := invocation(function, args...)
	if err != nil {
		return err
	}
	r, err := chromedp.Call(ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: source, ContextID: world, ReturnByValue: new(true), AwaitPromise: new(true)})
	if err != nil {
		return err
	}
	return decodeResult(r.Result, r.ExceptionDetails, result)
}

// CallWith calls a function expression with objects of a world, such as elements, in a step of Do.
func CallWith[T any](ctx context.Context, world runtime.ExecutionContextID, function string, args ...*runtime.CallArgument) (result T, err error) {
	r, err := chromedp.Call(ctx, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: Expression(function), ExecutionContextID: world, Arguments: args, ReturnByValue: new(true),
	})
	if err == nil {
		err = decodeResult(r.Result, r.ExceptionDetails, &result)
	}
	return result, err
}

func decodeResult(value *runtime.RemoteObject, thrown *runtime.ExceptionDetails, result any) error {
	if thrown != nil {
		return fmt.Errorf("script failed: %w", &chromedp.ExceptionError{ExceptionDetails: thrown})
	}
	if len(value.Value) == 0 {
		return nil
	}
	return jsonfile.Decode(value.Value, "", result)
}
