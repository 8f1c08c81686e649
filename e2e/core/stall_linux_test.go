package core_test

import (
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// stallBrowser stops Chromium's main process for a while, as a busy machine
// does. The page's process runs on.
func stallBrowser(t *testing.T, temp string, d time.Duration) {
	for _, name := range browsersIn(temp) {
		line, _ := os.ReadFile("/proc/" + name + "/cmdline")
		if pid, _ := strconv.Atoi(name); !strings.Contains(string(line), "--type=") && syscall.Kill(pid, syscall.SIGSTOP) == nil {
			time.Sleep(d)
			_ = syscall.Kill(pid, syscall.SIGCONT)
			return
		}
	}
	t.Error("the test cannot see the browser")
}

func TestAStalledBrowserLosesNoStepOfAChain(t *testing.T) {
	t.Parallel()
	const steps = 6
	tr := newTrial(t)
	temp := withOwnTemp(tr)
	var stalls sync.WaitGroup
	defer stalls.Wait()
	// Each step leaves the page at work for a moment, so that it asks for the next during the stall.
	pages := site{"/": page("Waiting", `<script>(async () => {
		for (let i = 0; i < `+strconv.Itoa(steps)+`; i++) {
			await (await fetch("/step/" + i)).text();
			for (const end = Date.now() + 60; Date.now() < end;);
		}
		document.title = "Done" })()</script>`)}
	for i := range steps {
		pages["/step/"+strconv.Itoa(i)] = http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
			time.Sleep(150 * time.Millisecond)
			stalls.Go(func() {
				time.Sleep(30 * time.Millisecond)
				stallBrowser(t, temp, 250*time.Millisecond)
			})
		})
	}
	tr.extract(harness.Serve(t, pages).URL, "--own-site")
	if m, _ := tr.manifest(); m.Extracted[0].Title != "Done" {
		t.Errorf("the page was taken in mid-chain: the title is %q", m.Extracted[0].Title)
	}
}
