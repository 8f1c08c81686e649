// Command blueprint-verdict judges an output folder and writes a receipt.
package main

import (
	"os"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/plugin/verdict"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

const example = `{"draft_hash": "...", "findings": [{"severity": "minor", "summary": "..."}]}`

const unreviewed = "only the mechanical checks passed: nobody has reviewed this draft; give an independent evaluator's findings with --findings"

func main() {
	os.Exit(command.Main(&cli.App{
		Name:      "blueprint-verdict",
		Usage:     "check a blueprint and its ledger, offline, and write a receipt: PASS, UNREVIEWED or FAIL",
		UsageText: "blueprint-verdict --out-dir DIR [--findings FILE]",
		Description: "PASS needs an independent review. Without one, a draft that passes the checks is UNREVIEWED, also with exit 0.\n" +
			"The receipt is DRAFT_HASH.json in ESB_VERDICT_DIR, or in .esb-verdict.\nFindings are JSON: " + example + "\n\n" +
			"Example:\n  blueprint-verdict --out-dir blueprints/example.com --findings findings.json",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out-dir", Usage: "the blueprint's folder, `DIR`"},
			&cli.StringFlag{Name: "findings", Usage: "an independent evaluator's findings: a `FILE`, or - for stdin"},
			&cli.StringSliceFlag{Name: "request-ledger", Usage: "also audit the requests in `FILE`, a ledger kept outside DIR"},
		},
		Action: run,
	}))
}

type summary struct {
	OK bool `json:"ok"`
	// Note comes before the verdict, which it qualifies.
	Note string `json:"note,omitzero"`
	Path string `json:"receipt,omitzero"`
	// Error says why there is no verdict.
	Error string `json:"error,omitzero"`
	*verdict.Receipt
}

func run(c *cli.Context) error {
	if err := command.NoArgs(c); err != nil {
		return err
	}
	if err := command.Require(c, "out-dir"); err != nil {
		return err
	}
	r, err := judge(c)
	if err != nil {
		_ = command.Summary(c, summary{Error: err.Error()})
		return err
	}
	passed := r.Verdict != verdict.Fail
	s := summary{OK: passed, Path: verdict.ReceiptPath(r.DraftHash), Receipt: r}
	if r.Verdict == verdict.Unreviewed {
		s.Note = unreviewed
		command.Notef(c, "%s", unreviewed)
	}
	for _, check := range r.Checks {
		for _, problem := range check.Problems {
			command.Notef(c, "%s: %s", check.Name, problem)
		}
	}
	for _, note := range r.NotRechecked {
		command.Notef(c, "facts: %s", note)
	}
	if r.IndependentReview && !c.IsSet("findings") {
		command.Notef(c, "the earlier review of this same draft still counts; --findings replaces it")
	}
	for _, finding := range r.Findings {
		command.Notef(c, "%s: %s", finding.Severity, finding.Summary)
	}
	if err := command.Summary(c, s); err != nil || passed {
		return err
	}
	command.Notef(c, "next: mend what is listed above, and run this command again")
	return command.ErrReported
}

func judge(c *cli.Context) (_ *verdict.Receipt, err error) {
	job := verdict.Job{OutDir: c.String("out-dir"), StateDir: authz.StateDir("."), Ledgers: c.StringSlice("request-ledger")}
	if c.IsSet("findings") {
		if job.Review, err = verdict.ReadReview(c.String("findings")); err != nil {
			return nil, command.Hint(err, "write the findings as %s", example)
		}
	}
	return job.Judge(time.Now())
}
