// Authz-classify decides whether a URL may be fetched, and issues the evidence
// and the budget that the other commands work under.
package main

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/pipeline"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

func main() {
	os.Exit(command.Main(&cli.App{
		Name:      "authz-classify",
		Usage:     "decide whether a URL may be fetched, and how much",
		UsageText: "authz-classify --url URL [flags]\nauthz-classify --end-run",
		Description: `Exits 0 only for "allow". Example:
   authz-classify --url https://example.com/ --crawl-mode full_site`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "url", Usage: "the target's `URL`"},
			&cli.StringFlag{Name: "evidence-out", Usage: "the evidence `FILE`", DefaultText: "authz.json in ESB_AUTHZ_DIR or .esb-authz"},
			&cli.StringFlag{Name: "budget-out", Usage: "the budget `FILE`", DefaultText: "budget.json in ESB_AUTHZ_DIR or .esb-authz"},
		}, visit.CrawlFlags(), visit.Flags(), []cli.Flag{
			&cli.StringFlag{Name: "robots-file", Usage: "decide from this local robots.txt `FILE`, with no network"},
			&cli.StringFlag{Name: "user-agent", Usage: "the `TOKEN` that the groups of --robots-file are matched against"},
			&cli.StringFlag{Name: "discovered-urls", Usage: "sort the URLs of this `FILE` from fetch-snapshot into in_scope and excluded"},
			&cli.StringFlag{Name: "coverage-manifest-in", Usage: "begin a new run that carries on from this manifest `FILE`"},
			&cli.BoolFlag{Name: "end-run", Usage: "end the run, which puts the guard to rest", DisableDefaultText: true},
		}),
		Action: run,
	}))
}

func run(c *cli.Context) error {
	state := authz.StateDir(".")
	if c.Bool("end-run") {
		return endRun(c, state)
	}
	if err := cmp.Or(command.NoArgs(c), command.Require(c, "url")); err != nil {
		return err
	}
	if c.IsSet("user-agent") && !c.IsSet("robots-file") {
		return command.Usagef("--user-agent needs --robots-file: a site's own rules are always read for our own name")
	}
	target, err := visit.Target(c.String("url"))
	if err != nil {
		return err
	}
	terms, err := visit.Terms(c)
	if err != nil {
		return err
	}
	terms.UserAgent = c.String("user-agent")
	summary, err := pipeline.Classify(c.Context, pipeline.Classification{
		Target: target,
		Terms:  terms,
		Out: pipeline.Issued{
			Evidence: cmp.Or(c.String("evidence-out"), filepath.Join(state, authz.EvidenceFile)),
			Budget:   cmp.Or(c.String("budget-out"), filepath.Join(state, authz.BudgetFile)),
		},
		RobotsFile:     c.String("robots-file"),
		DiscoveredURLs: c.String("discovered-urls"),
		Manifest:       c.String("coverage-manifest-in"),
		Notify:         func(text string) { command.Notef(c, "%s", text) },
	})
	if summary == nil {
		return err
	}
	return cmp.Or(command.Summary(c, summary), err)
}

func endRun(c *cli.Context, state string) error {
	if c.IsSet("url") || c.Args().Present() {
		return command.Usagef("--end-run takes no URL")
	}
	if err := authz.EndRun(state, time.Now()); err != nil {
		return err
	}
	return command.Summary(c, struct {
		Ended    bool   `json:"ended"`
		StateDir string `json:"state_dir"`
	}{true, state})
}
