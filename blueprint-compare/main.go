// Blueprint-compare scores a rebuild against a blueprint, or lists what a later blueprint has changed.
package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/lang/langflag"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare"
)

func main() {
	os.Exit(command.Main(&cli.App{
		Name:      "blueprint-compare",
		Usage:     "score how closely a rebuild looks like a blueprint, or list what a later blueprint has changed",
		UsageText: "blueprint-compare BLUEPRINT URL [flags]\nblueprint-compare BLUEPRINT LATER_BLUEPRINT [flags]",
		Description: `Examples:
   blueprint-compare blueprints/example.com http://localhost:5173/ --own-site --min-score 90
   blueprint-compare blueprints/march blueprints/april --fail-on-change`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "out-dir", Usage: "the `FOLDER` for compare.html", DefaultText: "comparisons/NAME"},
			langflag.Flag(),
			&cli.Float64Flag{Name: "min-score", Usage: "against a URL, exit 1 if the score is below `N`", DefaultText: "none"},
			&cli.BoolFlag{Name: "fail-on-change", Usage: "against a later blueprint, exit 1 if anything has changed", DisableDefaultText: true},
			&cli.IntFlag{Name: "max-pages", Usage: "visit at most `N` pages", DefaultText: "as the load policy allows"},
		}, visit.Flags(), []cli.Flag{visit.BrowserFlag()}),
		Action: run,
	}))
}

func run(c *cli.Context) error {
	if c.NArg() != 2 {
		return command.Usagef("give a blueprint's folder, and then a URL or a later blueprint's folder")
	}
	against, compareWith := c.Args().Get(1), score
	if isFolder(against) {
		compareWith = listChanges
	}
	if err := checkUsage(c, isFolder(against)); err != nil {
		return err
	}
	language, err := langflag.Resolve(c.String("lang"))
	if err != nil {
		return err
	}
	source, err := compare.Open(c.Args().First())
	if err != nil {
		return err
	}
	return compareWith(c, against, compare.Job{
		Blueprint: source, OutDir: cmp.Or(c.String("out-dir"), compare.DefaultOutDir(source)), Lang: lang.Lang(language),
		BrowserBin: c.String("browser-bin"), Notify: func(text string) { command.Notef(c, "%s", text) },
	})
}

// isFolder tells a path from a URL, so that a mistyped folder is never looked up as a host.
func isFolder(arg string) bool {
	if strings.Contains(arg, "://") {
		return false
	}
	first, _, _ := strings.Cut(strings.ReplaceAll(arg, `\`, "/"), "/")
	_, err := os.Stat(first)
	isHost := first == "localhost" || strings.ContainsAny(strings.Trim(first, ".:"), ".:")
	return err == nil || !isHost
}

func checkUsage(c *cli.Context, againstFolder bool) error {
	switch least := c.Float64("min-score"); {
	case againstFolder && c.IsSet("min-score"):
		return command.Usagef("--min-score is for a URL; against a later blueprint, use --fail-on-change")
	case !againstFolder && c.Bool("fail-on-change"):
		return command.Usagef("--fail-on-change is for a later blueprint; against a URL, use --min-score")
	case least >= 0 && least <= 100:
		return nil
	}
	return command.Usagef("--min-score must be from 0 to 100")
}

func score(c *cli.Context, address string, job compare.Job) error {
	target, err := visit.Target(address)
	if err != nil {
		return err
	}
	terms, err := visit.Terms(c)
	if err != nil {
		return err
	}
	result, err := job.Score(c.Context, target, terms)
	if err != nil {
		return err
	}
	if err := command.Summary(c, result); err != nil {
		return err
	}
	command.Notef(c, "report: %s", result.Report)
	least, unvisited := c.Float64("min-score"), result.Unvisited()
	if unvisited > 0 {
		command.Notef(c, "screens left out of the score: %d (see not_compared); if the site is yours, pass --own-site", unvisited)
	}
	if result.Score < least {
		return command.Hint(fmt.Errorf("the score is %v, below --min-score %v", result.Score, least), "mend the first of differences[], and compare again")
	}
	return nil
}

func listChanges(c *cli.Context, folder string, job compare.Job) error {
	later, err := compare.Open(folder)
	if err != nil {
		return err
	}
	result, err := job.Changes(c.Context, later)
	if err != nil {
		return err
	}
	if err := command.Summary(c, result); err != nil {
		return err
	}
	command.Notef(c, "report: %s", result.Report)
	if n := len(result.Changes); n > 0 && c.Bool("fail-on-change") {
		return command.Hint(fmt.Errorf("changes found: %d", n), "see changes[], or open the report")
	}
	return nil
}
