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
	"github.com/extract-system-blueprint/esb/internal/capture/operate/login"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/lang/langflag"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/changes"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/output"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/source"
)

func main() {
	os.Exit(command.Main(&cli.App{
		Name:      "blueprint-compare",
		Usage:     "score a rebuild against a blueprint, or list what a later blueprint has changed",
		UsageText: "blueprint-compare BLUEPRINT URL_OR_FOLDER [flags]\nblueprint-compare BLUEPRINT LATER_BLUEPRINT [flags]",
		Description: `Examples:
   blueprint-compare blueprints/example.com my-app/dist --min-score 90
   blueprint-compare blueprints/example.com http://localhost:5173/ --own-site --parts looks --widths none
   blueprint-compare blueprints/march blueprints/april --fail-on-change`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "out-dir", Usage: "the `FOLDER` for compare.html", DefaultText: "comparisons/NAME"},
			langflag.Flag(),
			&cli.Float64Flag{Name: "min-score", Usage: "against a rebuild, exit 1 if the score is below `N`", DefaultText: "none"},
			&cli.BoolFlag{Name: "same-words", Usage: "the text and the head count too, as they should for a move", DisableDefaultText: true},
			&cli.StringFlag{Name: "parts", Usage: "score only this `LIST` of looks, controls, pages, links and words", DefaultText: "all"},
			&cli.StringFlag{Name: "widths", Usage: "the `LIST` of further widths in pixels, or none", DefaultText: "768,1100,1920"},
			&cli.StringSliceFlag{Name: "moved", Usage: "`OLD=NEW`: the pages under the original's path OLD are under NEW in the rebuild; may be repeated"},
			&cli.BoolFlag{Name: "fail-on-change", Usage: "against a later blueprint, exit 1 if anything has changed", DisableDefaultText: true},
			&cli.IntFlag{Name: "max-pages", Usage: "visit at most `N` pages", DefaultText: "as the load policy allows"},
		}, visit.Flags(), login.Flags(), []cli.Flag{visit.BrowserFlag()}),
		Action: run,
	}))
}

func run(c *cli.Context) error {
	if c.NArg() != 2 {
		return command.Usagef("give a blueprint's folder, and then a URL, a built site's folder or a later blueprint's")
	}
	against, compareWith := c.Args().Get(1), score
	// With --fail-on-change, a folder that is no blueprint is an error, and no rebuild.
	isLater := isFolder(against) && (source.IsBlueprint(against) || c.Bool("fail-on-change"))
	if isLater {
		compareWith = listChanges
	}
	if err := checkUsage(c, isLater); err != nil {
		return err
	}
	language, err := langflag.Resolve(c.String("lang"))
	if err != nil {
		return err
	}
	original, err := source.Open(c.Args().First())
	if err != nil {
		return err
	}
	return compareWith(c, against, output.Job{
		Blueprint: original, OutDir: cmp.Or(c.String("out-dir"), output.DefaultOutDir(original)), Lang: lang.Lang(language),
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

func checkUsage(c *cli.Context, isLater bool) error {
	forRebuild := command.Given(c, "min-score", "same-words", "parts", "widths", "moved", "login-url", "username", "storage-state")
	switch least := c.Float64("min-score"); {
	case isLater && len(forRebuild) > 0:
		return command.Usagef("%s is for a rebuild; against a later blueprint, use --fail-on-change", forRebuild[0])
	case !isLater && c.Bool("fail-on-change"):
		return command.Usagef("--fail-on-change is for a later blueprint; against a rebuild, use --min-score")
	case least >= 0 && least <= 100:
		return nil
	}
	return command.Usagef("--min-score must be from 0 to 100")
}

func score(c *cli.Context, rebuild string, job output.Job) error {
	opts, err := readOptions(c, rebuild)
	if err != nil {
		return err
	}
	result, err := compare.Score(c.Context, job, opts)
	if err != nil {
		return err
	}
	if err := command.Summary(c, result); err != nil {
		return err
	}
	command.Notef(c, "report: %s", result.Report)
	least, unproven := c.Float64("min-score"), result.Unproven()
	switch {
	case result.Score < least:
		next := "open the report"
		if len(result.Differences) > 0 {
			next = result.Differences[0].Advice
		}
		return command.Hint(fmt.Errorf("the score is %v, below --min-score %v", result.Score, least), "%s", command.Printable(next))
	case unproven != nil && least > 0:
		return unproven
	case unproven != nil:
		command.Notef(c, "not in the score: %v; see not_compared", unproven)
	}
	return nil
}

func listChanges(c *cli.Context, folder string, job output.Job) error {
	later, err := source.Open(folder)
	if err != nil {
		return err
	}
	result, err := changes.List(c.Context, job, later)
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
