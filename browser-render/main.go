// Browser-render stores what a headless Chromium, behind the gate, sees of a page.
package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/render"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/pipeline"
)

func main() {
	os.Exit(command.Main(&cli.App{
		Name:      "browser-render",
		Usage:     "store a page's rendered DOM, styles, boxes and screenshots, and bring extraction.json up to date",
		UsageText: "browser-render --url URL [flags]",
		Description: `Example:
   authz-classify --url https://example.com/
   browser-render --url https://example.com/ --out-dir blueprints/example.com --screenshot`,
		Flags: append(pipeline.StepFlags(),
			&cli.BoolFlag{Name: "screenshot", Usage: "take desktop, mobile and dark screenshots", DisableDefaultText: true},
			&cli.StringFlag{Name: "viewport", Value: "1440x900", Usage: "the desktop window as `WxH`"},
			&cli.StringFlag{Name: "timeout", Value: "30", Usage: "`SECONDS`, or a time such as 2m, for one step in the page; pauses do not count"},
			visit.BrowserFlag(),
			&cli.StringFlag{Name: "request-ledger", Usage: "the ledger `FILE`", DefaultText: "request-ledger.jsonl in the output folder"}),
		Action: run,
	}))
}

func run(c *cli.Context) error {
	step, err := pipeline.NewStep(c)
	if err != nil {
		return err
	}
	step.Ledger = c.String("request-ledger")
	opts := render.Options{Screenshots: c.Bool("screenshot")}
	if opts.Desktop, err = viewport(c.String("viewport")); err != nil {
		return err
	}
	if opts.Timeout, err = timeout(c.String("timeout")); err != nil {
		return err
	}
	summary, err := step.Render(c.Context, c.String("browser-bin"), opts)
	if err != nil {
		return err
	}
	return command.Summary(c, summary)
}

func viewport(text string) (s browser.Size, err error) {
	const least = 200
	_, err = fmt.Sscanf(strings.ToLower(text)+"\n", "%dx%d\n", &s.Width, &s.Height)
	if err != nil || min(s.Width, s.Height) < least || s.Width > browser.MaxPictureWidth || s.Height > browser.MaxPictureHeight {
		return s, command.Usagef("--viewport is %q; give a size such as 1280x800, from %dx%[2]d to %dx%d", text, least, browser.MaxPictureWidth, browser.MaxPictureHeight)
	}
	return s, nil
}

func timeout(text string) (time.Duration, error) {
	withUnit := text
	if strings.Trim(text, "0123456789.") == "" {
		withUnit += "s"
	}
	d, err := time.ParseDuration(withUnit)
	if err != nil || d <= 0 {
		return 0, command.Usagef("--timeout is %q; give seconds, such as 30, or a time such as 2m", text)
	}
	return d, nil
}
