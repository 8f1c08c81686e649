// Command validate-anchor checks and extends the goal-seek log.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/plugin/anchor"
)

const example = `{"delta_from_original": "what is left", "merged_directive_for_next": "what to do next"}`

func main() {
	os.Exit(command.Main(&cli.App{
		Name:      "validate-anchor",
		Usage:     "check that every round of an agent's loop keeps its first goal",
		UsageText: "validate-anchor [--intermediate FILE] [--append | --start [--goal TEXT]]",
		Description: "Examples:\n  validate-anchor --start --goal 'A blueprint of example.com to build from'\n" +
			"  echo '" + example + "' | validate-anchor --append\n  validate-anchor --intermediate " + anchor.DefaultLog,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "intermediate", Value: anchor.DefaultLog, Usage: "the log `FILE`; eval-log lies at the repository's root"},
			&cli.BoolFlag{Name: "append", Usage: "add the round that stdin holds as JSON"},
			&cli.BoolFlag{Name: "start", Usage: "move the log to the archive and begin a fresh one"},
			&cli.StringFlag{Name: "goal", Usage: "with --start, the new goal `TEXT` of every log in the folder"},
		},
		Action: func(c *cli.Context) error {
			status, err := run(c)
			if err == nil {
				return command.Summary(c, status)
			}
			if command.ExitCode(err) == command.ExitFailed {
				_ = command.Summary(c, failure{Error: err.Error()})
			}
			return err
		},
	}))
}

type failure struct {
	OK    bool   `json:"ok"`
	Error string `json:"error"`
}

func run(c *cli.Context) (*anchor.Status, error) {
	if err := errors.Join(command.NoArgs(c), command.Require(c, "intermediate")); err != nil {
		return nil, err
	}
	log, goal := anchor.Locate(c.String("intermediate"), os.Getenv("CLAUDE_PROJECT_DIR")), strings.TrimSpace(c.String("goal"))
	switch {
	case c.Bool("start") && c.Bool("append"):
		return nil, command.Usagef("give --start or --append, not both")
	case c.IsSet("goal") && (goal == "" || !c.Bool("start")):
		return nil, command.Usagef("--goal needs --start and a text")
	case c.Bool("start"):
		return anchor.Start(log, goal, time.Now())
	case c.Bool("append"):
		round, err := anchor.ReadRound("-")
		if err != nil {
			return nil, command.Hint(fmt.Errorf("the round on stdin: %w", err), "send JSON such as %s", example)
		}
		return anchor.Append(log, round, time.Now())
	}
	status, err := anchor.Check(log)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, command.Hint(fmt.Errorf("%s is missing", log), "record a round with --append first")
	} else if err != nil {
		return nil, command.Hint(err, "stop the loop; --append writes a sound log, and --start --goal TEXT archives this one")
	}
	return status, nil
}
