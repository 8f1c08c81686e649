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
	//go:embed js/rest.js
	restJS string
	//go:embed js/quiet.js
	quietJS string
	//go:embed js/hold.js
	holdJS string
	//go:embed js/collect.js
	collectJS string
	//go:embed js/routes.js
	routesJS string
	//go:embed js/vitals.js
	vitalsJS string
	//go:embed js/widgets.js
	widgetsJS string
	//go:embed js/styles.js
	stylesJS string
)

// expression is a file's function without the semicolon that may end it.
func expression(function string) string {
	return strings.TrimSuffix(strings.TrimSpace(function), ";")
}

func invocation(function string, args ...string) string {
	return expression(function) + "(" + strings.Join(args, ",") + ")"
}

// Eval calls a JavaScript function expression with args as JSON, awaits it and
// decodes its result. It runs beside the page's scripts, which can neither see
// it nor replace the built-ins that it uses.
func Eval[T any](t *Tab, function string, args ...any) (result T, err error) {
	texts := make([]string, len(args))
	for i, arg := range args {
		text, err := jsonfile.Compact(arg)
		if err != nil {
			return result, err
		}
		texts[i] = string(text)
	}
	err = t.Do(func(ctx context.Context) error {
		world, err := t.isolatedWorld(ctx)
		if err != nil {
			return err
		}
		return evaluate(ctx, world, invocation(function, texts...), &result)
	})
	return result, err
}

// worldName makes all our scripts share one isolated world.
const worldName = "esb"

func (t *Tab) isolatedWorld(ctx context.Context) (runtime.ExecutionContextID, error) {
	world, err := chromedp.Call(ctx, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: t.frame, WorldName: worldName})
	return world.ExecutionContextID, err
}

// mainWorld is where the page's own scripts run.
const mainWorld runtime.ExecutionContextID = 0

func evaluate(ctx context.Context, world runtime.ExecutionContextID, source string, result any) error {
	r, err := chromedp.Call(ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: source, ContextID: world, ReturnByValue: new(true), AwaitPromise: new(true)})
	if err != nil {
		return err
	}
	return decodeResult(r.Result, r.ExceptionDetails, result)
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
