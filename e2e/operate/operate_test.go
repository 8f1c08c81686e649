// Package operate_test drives a real Chromium through the page driver.
package operate_test

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func find(t *testing.T, tab *browser.Tab, path string) *operate.Element {
	t.Helper()
	e, err := operate.Find(tab, path)
	check(t, err)
	return e
}

func eval(t *testing.T, e *operate.Element, function string) string {
	t.Helper()
	got, err := operate.Eval[string](e.Frame(), function, e)
	check(t, err)
	return got
}

func TestTheDriver(t *testing.T) {
	b, err := browser.Launch(t.Context(), harness.Chromium(t))
	check(t, err)
	defer b.Close()
	tab, err := b.Open(nil, browser.TabOptions{Timeout: 8 * time.Second}) // a blank page asks no gate
	check(t, err)
	defer tab.Close()
	page, err := os.ReadFile("testdata/nested.html")
	check(t, err)
	_, err = browser.Eval[any](tab, `(html => new Promise(loaded => { document.write(html); addEventListener("load", () => loaded()); document.close(); }))`, string(page))
	check(t, err)
	const clicks = "(e) => e.dataset.clicks ?? ''"

	t.Run("types and clicks in frames and shadow roots", func(t *testing.T) {
		for _, within := range []string{"#host >> ", "//*[@id='host'] >>> ", "iframe >>> ", "iframe >>> #inner >>> "} {
			field, button := find(t, tab, within+"//input"), find(t, tab, within+"button")
			before := eval(t, button, clicks)
			check(t, field.Type(within))
			check(t, button.Click())
			if typed, after := eval(t, field, "(e) => e.value"), eval(t, button, clicks); typed != within || after != before+"mouse " {
				t.Errorf("%s: the field holds %q, and the button had %q", within, typed, after)
			}
		}
	})
	t.Run("a click reaches no other element", func(t *testing.T) {
		for _, id := range []string{"#covered", "#shy"} {
			check(t, find(t, tab, id).Click())
			if own, other := eval(t, find(t, tab, id), clicks), eval(t, find(t, tab, id+"-rival"), clicks); own != "script " || other != "" {
				t.Errorf("%s had %q, and its rival %q", id, own, other)
			}
		}
	})
	t.Run("an element that has left is gone", func(t *testing.T) {
		e := find(t, tab, "#covered")
		eval(t, e, "(e) => { e.remove(); return ''; }")
		if _, err := operate.Find(tab, "#covered"); !errors.Is(err, operate.ErrGone) || !errors.Is(e.Click(), operate.ErrGone) {
			t.Errorf("it is still used: %v", err)
		}
	})
	t.Run("a tab that hangs answers again after Halt", func(t *testing.T) {
		if _, err := browser.Eval[any](tab, "(() => { document.title = 'kept'; for (;;); })"); !errors.Is(err, browser.ErrTimeout) {
			t.Fatalf("the page did not hang: %v", err)
		}
		if err := operate.Halt(tab); err != nil || !operate.Answers(tab) {
			t.Fatalf("the tab does not answer: %v", err)
		}
		if title, err := browser.Eval[string](tab, "(() => document.title)"); title != "kept" {
			t.Errorf("the page was lost: %q, %v", title, err)
		}
	})
}
