package stage

import (
	"embed"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

//go:embed js/*.js
var stepFiles embed.FS

// step is a file in js, which reads or alters the page.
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
	source, err := stepFiles.ReadFile("js/" + string(s) + ".js")
	if err != nil {
		panic(err) // the constants above name the embedded files
	}
	return browser.Expression(string(source))
}

// stepOptions are StepOptions in js/types.d.ts.
type stepOptions struct {
	Limit   int  `json:"limit"`
	Listens bool `json:"listens"`
	Attempt *int `json:"attempt,omitzero"`
}

// findings are what steps report. Each fills in its own fields.
type findings struct {
	Size Extent `json:"size"`
	// Altered is true if a step overrode one of the page's styles, and Stirred if it gave the page cause to change.
	Altered  bool               `json:"altered"`
	Stirred  bool               `json:"stirred"`
	Overlays []snapshot.Overlay `json:"overlays"`
	audit
	Appearance
}

// runner is a function expression that takes stepOptions, and then the steps in order.
func runner(steps ...step) string {
	sources := make([]string, len(steps))
	for i, s := range steps {
		sources[i] = s.source()
	}
	return stepRun.source() + ".bind(null, [" + strings.Join(sources, ",\n") + "])"
}

// run takes the steps in one call, so that they share a survey of the page.
func run(t *browser.Tab, opts stepOptions, steps ...step) (findings, error) {
	opts.Limit = browser.MaxPictureHeight
	return browser.Eval[findings](t, runner(steps...), opts)
}

// maxFramesRead is how many of a page's frames, the last ones, are read. Banners are appended.
const maxFramesRead = 6

// readFrames tells later steps what the page's frames say. It must follow a run, which makes the steps' memory.
func readFrames(t *browser.Tab) error {
	const keep = `(frame, wording) => { globalThis[Symbol.for("esb.page")].frames.set(frame, wording) }`
	return t.AskFrames(maxFramesRead, keep, runner(stepFrame), stepOptions{Limit: browser.MaxPictureHeight})
}
