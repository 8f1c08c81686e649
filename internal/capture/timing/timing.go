// Package timing times the phases of a run, for those who want to know where its time goes.
// With ESB_TIMINGS set, each phase writes a line to stderr as it ends:
//
//	timing  0.412 +0.380  desktop load
//
// The figures are the seconds from the start of the process to that of the phase, and its length.
package timing

import (
	"fmt"
	"os"
	"strings"
	"time"
)

var (
	wanted = os.Getenv("ESB_TIMINGS") != ""
	origin = time.Now()
)

// Start begins the phase that the words name. Call the result when it ends.
func Start(words ...string) (stop func()) {
	if !wanted {
		return func() {}
	}
	start := time.Now()
	return func() {
		fmt.Fprintf(os.Stderr, "timing %6.3f +%.3f  %s\n", start.Sub(origin).Seconds(), time.Since(start).Seconds(), strings.Join(words, " "))
	}
}
