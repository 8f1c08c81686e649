package pipeline

import (
	"cmp"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// StepFlags are the flags that fetch-snapshot and browser-render share.
func StepFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "url", Usage: "the page's `URL`"},
		&cli.StringFlag{Name: "out-dir", Usage: "the output `FOLDER`", DefaultText: "blueprints/HOST"},
		&cli.StringFlag{Name: "authz-evidence", Usage: "the evidence `FILE` from authz-classify", DefaultText: "authz.json in ESB_AUTHZ_DIR or .esb-authz"},
		&cli.StringFlag{Name: "request-budget", Usage: "the budget `FILE` from authz-classify", DefaultText: "budget.json beside the evidence"},
	}
}

// NewStep reads StepFlags.
func NewStep(c *cli.Context) (Step, error) {
	if err := cmp.Or(command.NoArgs(c), command.Require(c, "url")); err != nil {
		return Step{}, err
	}
	target, err := visit.Target(c.String("url"))
	if err != nil {
		return Step{}, err
	}
	return Step{
		Target: target,
		OutDir: cmp.Or(c.String("out-dir"), DefaultOutDir(target)),
		Issued: Issued{cmp.Or(c.String("authz-evidence"), filepath.Join(authz.StateDir("."), authz.EvidenceFile)), c.String("request-budget")},
		Notify: func(text string) { command.Notef(c, "%s", text) },
	}, nil
}
