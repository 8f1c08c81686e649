package forms_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

func wantActions(t testing.TB, name, plan string) {
	t.Helper()
	message := wideMessage
	if strings.HasPrefix(name, "en-") {
		message = englishMessage
	}
	for _, e := range decode[[]element](t, plan) {
		if want := strings.Replace(e.Attributes["data-want"], "MESSAGE", message, 1); e.got() != want {
			t.Errorf("#%d %s %v got %q, want %q", e.Index, e.Tag, e.Attributes, e.got(), want)
		}
	}
}

func TestEachLayoutGetsItsActions(t *testing.T) {
	t.Parallel()
	for _, page := range pages(t, testdata("layouts.txtar")) {
		t.Run(page.Name, func(t *testing.T) {
			sh := harness.NewShell(t)
			html := save(t, sh, "page.html", string(page.Data))
			plan := sh.Must("form-actions", planArgs(page.Name, "--html", html)...).Stdout
			wantActions(t, page.Name, plan)

			elements := save(t, sh, "elements.json", sh.Must("form-actions", "extract", "--html", html).Stdout)
			if sh.Must("form-actions", planArgs(page.Name, "--elements", elements)...).Stdout != plan {
				t.Error("the plan from the elements differs from the plan from their page")
			}
			actions := save(t, sh, "actions.json", plan)
			sh.Must("form-actions", "check", "--actions", actions, "--html", html)
			sh.Must("form-actions", "check", "--actions", actions, "--elements", elements)
		})
	}
}

// withoutContext leaves only the specification's keys, as another extractor would.
func withoutContext(tb testing.TB, elements string) string {
	objects := decode[[]map[string]any](tb, elements)
	for _, object := range objects {
		delete(object, "context")
	}
	data, err := json.Marshal(objects)
	must(tb, err)
	return string(data)
}

func TestTheSpecificationsKeysAreEnough(t *testing.T) {
	t.Parallel()
	for _, page := range pages(t, testdata("layouts.txtar")) {
		if page.Name == "honeypots" { // those keys do not say that a parent hides a field
			continue
		}
		t.Run(page.Name, func(t *testing.T) {
			sh := harness.NewShell(t)
			extracted := sh.Must("form-actions", "extract", "--html", save(t, sh, "page.html", string(page.Data))).Stdout
			elements := save(t, sh, "elements.json", withoutContext(t, extracted))
			plan := sh.Must("form-actions", planArgs(page.Name, "--elements", elements)...).Stdout
			wantActions(t, page.Name, plan)
			sh.Must("form-actions", "check", "--actions", save(t, sh, "actions.json", plan), "--elements", elements)
		})
	}
}

// confirmXPaths lists the XPaths that do not select their control, or its label, alone.
// Where the plan was made without the page, one after the first may select nothing.
const confirmXPaths = `(elements => {
	const controls = [...document.querySelectorAll("input, select, textarea, button, [data-want]")];
	return elements.flatMap(e => (e.Context.Locators ?? []).filter((xpath, i) => {
		const found = document.evaluate(xpath, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
		if (e.Blind && i > 0 && found.snapshotLength === 0) return false;
		return found.snapshotLength !== 1 || (found.snapshotItem(0).control ?? found.snapshotItem(0)) !== controls[e.Index - 1];
	}));
})(%s)`

func TestChromiumConfirmsEveryXPath(t *testing.T) {
	t.Parallel()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(harness.Chromium(t)), chromedp.NoSandbox,
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	defer stop()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	sh, count := harness.NewShell(t), 0
	for _, page := range pages(t, testdata("layouts.txtar")) {
		plan := sh.Must("form-actions", planArgs(page.Name, "--html", save(t, sh, "page.html", string(page.Data)))...).Stdout
		bare := sh.Must("form-actions", planArgs(page.Name, "--elements", save(t, sh, "bare.json", withoutContext(t, plan)))...).Stdout
		elements := decode[[]element](t, "["+strings.Trim(plan, "[]\n")+","+strings.Trim(bare, "[]\n")+"]")
		for i, e := range elements {
			if elements[i].Blind = i >= len(elements)/2; e.Action != nil {
				elements[i].Context.Locators = e.Action.XPath
			}
			count += len(elements[i].Context.Locators)
		}
		// The control shows that a wrong XPath is caught.
		elements[0].Context.Locators = append(elements[0].Context.Locators, "//body")
		list, err := json.Marshal(elements)
		must(t, err)
		must(t, chromedp.Do(ctx, chromedp.Navigate(harness.Serve(t, serveHTML(string(page.Data))).URL)))
		result, err := chromedp.Call(ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: fmt.Sprintf(confirmXPaths, list), ReturnByValue: new(true)})
		must(t, err)
		if wrong := string(result.Result.Value); wrong != `["//body"]` {
			t.Errorf("%s: %s %v", page.Name, wrong, result.ExceptionDetails)
		}
	}
	t.Logf("%d XPaths", count)
}

func serveHTML(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprint(w, body)
	}
}

func TestARenderedPageGetsTheSameActions(t *testing.T) {
	t.Parallel()
	all := pages(t, testdata("layouts.txtar"))
	traps := all[slices.IndexFunc(all, func(page txtar.File) bool { return page.Name == "honeypots" })]
	// Only a browser can see that the linked stylesheet hides this field.
	body := strings.Replace(string(traps.Data), `<div class="far">`, `<link rel="stylesheet" href="/s.css"><p class="x">部署<input name="d"></p><div class="far">`, 1)
	mux := http.NewServeMux()
	mux.Handle("/contact", serveHTML(body))
	mux.Handle("/{$}", http.RedirectHandler("/contact", http.StatusFound))
	mux.HandleFunc("/s.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css")
		_, _ = fmt.Fprint(w, ".x{height:0;overflow:hidden}")
	})
	plan := harness.NewShell(t).Must("form-actions", planArgs("", "--own-site", "--url", harness.Serve(t, mux).URL)...).Stdout
	wantActions(t, "", plan)
}
