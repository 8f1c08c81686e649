package main

import (
	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/plugin/verdict"
)

// checkApply is doc-emit --check-apply FILE --blueprint FILE.
func checkApply(c *cli.Context) error {
	if err := command.Require(c, "check-apply", "blueprint"); err != nil {
		return err
	}
	for _, flag := range []string{"extraction", "check-facts", "check-screens", "query"} {
		if c.IsSet(flag) {
			return command.Usagef("--check-apply runs alone; leave out --%s", flag)
		}
	}
	applied, err := verdict.CheckApply(c.String("check-apply"), c.String("blueprint"))
	if err != nil {
		_ = command.Summary(c, verdict.Applied{Problems: []string{err.Error()}})
		return err
	}
	for _, problem := range applied.Problems {
		command.Notef(c, "%s: %s", c.String("check-apply"), problem)
	}
	if err := command.Summary(c, applied); err != nil || applied.OK {
		return err
	}
	return command.ErrReported
}
