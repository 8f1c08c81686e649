// Command mermaid-validate checks Mermaid diagrams without a browser or Node.js.
package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/plugin/mermaid"
)

func main() {
	os.Exit(command.Main(&cli.App{
		Name:      "mermaid-validate",
		Usage:     "check the syntax of Mermaid diagrams",
		UsageText: "mermaid-validate FILE...\nmermaid-validate --docs-dir DIR",
		Description: "A FILE is Markdown (.md), one diagram (.mmd), or - for stdin.\n\n" +
			"Examples:\n  mermaid-validate README.md docs/*.md\n  mermaid-validate --docs-dir blueprints/example.com",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "docs-dir", Usage: "check the blueprint in `DIR`, and require its five marked diagrams"},
		},
		Action: run,
	}))
}

func run(c *cli.Context) (err error) {
	var report mermaid.Report
	switch dir := c.String("docs-dir"); {
	case (dir != "") == c.Args().Present():
		return command.Usagef("give either files or --docs-dir")
	case dir == "":
		report = mermaid.CheckFiles(c.Args().Slice()...)
	default:
		if report, err = mermaid.CheckDocs(dir); err != nil {
			return command.Hint(err, "give the folder that extract-blueprint or doc-emit wrote")
		}
	}
	for _, problem := range report.Errors {
		command.Notef(c, "%s", problem)
	}
	if err := command.Summary(c, report); err != nil || report.OK {
		return err
	}
	return command.ErrReported
}
