package screen_test

import (
	"errors"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/recon/screen"
)

func TestATabThatHangsAnswersAgainAfterHalt(t *testing.T) {
	bin, err := browser.Find("")
	if err != nil {
		t.Fatal(err)
	}
	b, err := browser.Launch(t.Context(), bin)
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	tab, err := b.Open(nil, browser.TabOptions{Timeout: 3 * time.Second}) // a blank page asks no gate
	if err != nil {
		t.Fatal(err)
	}
	defer tab.Close()
	const hang = "(() => { document.title = 'kept'; for (;;); })"
	if _, err := browser.Eval[any](tab, hang); !errors.Is(err, browser.ErrTimeout) {
		t.Fatalf("the page did not hang: %v", err)
	}
	if err := screen.Halt(tab); err != nil || !screen.Answers(tab) {
		t.Fatalf("the tab does not answer: %v", err)
	}
	if title, err := browser.Eval[string](tab, "(() => document.title)"); title != "kept" {
		t.Errorf("the page was lost: %q, %v", title, err)
	}
}
