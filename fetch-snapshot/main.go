// Fetch-snapshot stores a page with its stylesheets and scripts, without a browser.
package main

import (
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/pipeline"
)

func main() {
	os.Exit(command.Main(&cli.App{
		Name:      "fetch-snapshot",
		Usage:     "store a page with its stylesheets and scripts, and bring extraction.json up to date",
		UsageText: "fetch-snapshot --url URL [flags]",
		Description: `Example:
   authz-classify --url https://example.com/
   fetch-snapshot --url https://example.com/ --out-dir blueprints/example.com`,
		Flags: append(pipeline.StepFlags(),
			&cli.BoolFlag{Name: "discover-urls", Usage: "also read the sitemaps, and list every URL that is known", DisableDefaultText: true},
			&cli.StringFlag{Name: "discovered-urls-out", Usage: "the `FILE` for that list", DefaultText: "discovered-urls.json in the output folder"}),
		Action: run,
	}))
}

func run(c *cli.Context) error {
	step, err := pipeline.NewStep(c)
	if err != nil {
		return err
	}
	discovered := c.String("discovered-urls-out")
	if discovered == "" && c.Bool("discover-urls") {
		discovered = filepath.Join(step.OutDir, "discovered-urls.json")
	}
	summary, err := step.Fetch(c.Context, discovered)
	if err != nil {
		return err
	}
	return command.Summary(c, summary)
}
