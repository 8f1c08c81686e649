// Extract-blueprint turns a URL into a blueprint of the system behind it.
package main

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/login"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/emit"
	"github.com/extract-system-blueprint/esb/internal/lang/langflag"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/pipeline"
)

func main() {
	os.Exit(command.Main(&cli.App{
		Name:      "extract-blueprint",
		Usage:     "turn a URL into a blueprint: screens, design tokens, technologies, API calls, data model and diagrams",
		UsageText: "extract-blueprint URL [flags]\nextract-blueprint --har FILE [URL] [flags]\nextract-blueprint --demo",
		Description: `Examples:
   extract-blueprint example.com
   extract-blueprint example.com --crawl-mode full_site --resume
   ESB_PASSWORD=... extract-blueprint http://localhost:3000/ --own-site --login-url /login --username me
   extract-blueprint --har visit.har`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "out-dir", Usage: "the output `FOLDER`", DefaultText: "blueprints/HOST"},
			langflag.Flag(),
			&cli.BoolFlag{Name: "demo", Usage: "extract a small built-in app, served on loopback", DisableDefaultText: true},
		}, visit.CrawlFlags(), []cli.Flag{
			&cli.BoolFlag{Name: "resume", Usage: "go on with a new run's budget, fetching nothing that is stored", DisableDefaultText: true},
			&cli.BoolFlag{Name: "refresh", Usage: "fetch anew what is stored", DisableDefaultText: true},
		}, visit.Flags(), login.Flags(), []cli.Flag{
			&cli.StringFlag{Name: "har", Usage: "work from a visit that you recorded as a HAR `FILE`, and send nothing"},
			visit.BrowserFlag(),
			&cli.BoolFlag{Name: "no-browser", Usage: "work from the static HTML alone", DisableDefaultText: true},
			&cli.StringFlag{Name: "authz-evidence", Usage: "work under this evidence `FILE` from authz-classify"},
			&cli.StringFlag{Name: "request-budget", Usage: "the budget `FILE` that goes with it", DefaultText: "budget.json beside the evidence"},
		}),
		Action: run,
	}))
}

func run(c *cli.Context) error {
	job, err := readJob(c)
	if err != nil {
		return err
	}
	extract := pipeline.Extract
	if c.Bool("demo") {
		extract = pipeline.Demo
	} else if c.IsSet("har") {
		extract = func(ctx context.Context, job pipeline.Job) (*pipeline.Extracted, error) {
			return pipeline.Recorded(ctx, job, c.String("har"))
		}
	}
	emit.Warm()
	job.Progress = pipeline.NewProgress(os.Stderr)
	summary, err := extract(c.Context, job)
	job.Progress.Done()
	if err != nil {
		return err
	}
	if err := command.Summary(c, summary); err != nil {
		return err
	}
	for _, line := range summary.Advice() {
		command.Notef(c, "%s", line)
	}
	return nil
}

func checkUsage(c *cli.Context) error {
	live := command.Given(c, "demo", "resume", "login-url", "username", "storage-state", "authz-evidence")
	switch demo, issued := c.Bool("demo"), c.IsSet("authz-evidence"); {
	case c.NArg() > 1:
		return command.Usagef("give one URL, not %d; for many sites, use xargs -P", c.NArg())
	case c.IsSet("har") && len(live) > 0:
		return command.Usagef("--har sends nothing, so it does not go with %s", live[0])
	case c.IsSet("har"):
	case demo && (c.Args().Present() || issued):
		return command.Usagef("--demo takes no URL and no evidence")
	case !demo && !c.Args().Present() && (!c.Bool("resume") || !c.IsSet("out-dir")):
		return command.Usagef("give a URL, or --demo, or --har FILE")
	case c.Bool("resume") && c.Bool("refresh"):
		return command.Usagef("--resume keeps what is stored and --refresh fetches it anew; give one of them")
	case c.IsSet("request-budget") && !issued:
		return command.Usagef("--request-budget needs --authz-evidence")
	case issued && (c.Bool("own-site") || c.IsSet("operator-policy")):
		return command.Usagef("issued evidence cannot be loosened; pass --own-site or --operator-policy to authz-classify")
	}
	return nil
}

func readJob(c *cli.Context) (job pipeline.Job, err error) {
	if err := checkUsage(c); err != nil {
		return job, err
	}
	job = pipeline.Job{
		OutDir: c.String("out-dir"), Resume: c.Bool("resume"), Refresh: c.Bool("refresh"),
		BrowserBin: c.String("browser-bin"), NoBrowser: c.Bool("no-browser"),
		Issued: pipeline.Issued{Evidence: c.String("authz-evidence"), Budget: c.String("request-budget")},
		Again: command.Given(c, "lang", "max-pages", "assets", "own-site", "operator-policy", "browser-bin", "no-browser", "authz-evidence", "request-budget",
			"login-url", "username", "storage-state"),
	}
	lang, err := langflag.Resolve(c.String("lang"))
	if err != nil {
		return job, err
	}
	job.Emit = func(ctx context.Context, x *blueprint.Extraction, outDir string) (pipeline.Documents, error) {
		r, err := emit.Write(ctx, x, emit.Options{OutDir: outDir, Lang: lang})
		if err != nil {
			return pipeline.Documents{}, err
		}
		return pipeline.Documents{Report: r.Report, DraftHash: r.DraftHash, Screens: r.Screens, Gaps: r.Gaps}, nil
	}
	if c.Args().Present() {
		if job.Target, err = visit.Target(c.Args().First()); err != nil {
			return job, err
		}
		job.OutDir = cmp.Or(job.OutDir, pipeline.DefaultOutDir(job.Target))
	}
	if job.Terms, err = visit.Terms(c); err != nil {
		return job, err
	}
	job.Access, err = readAccess(c, job)
	return job, err
}

func readAccess(c *cli.Context, job pipeline.Job) (access login.Access, err error) {
	switch given := command.Given(c, "login-url", "username", "storage-state"); {
	case len(given) == 0:
		return access, nil
	case c.Bool("demo") || job.NoBrowser:
		return access, command.Usagef("%s goes with neither --demo nor --no-browser", given[0])
	case job.Target == nil:
		if job.Target, err = pipeline.TargetOf(job.OutDir); err != nil {
			return access, err
		}
	}
	return login.ReadFlags(c, job.Target)
}
