// Package command holds the conventions that all binaries share: flags on
// either side of an argument, one JSON summary on stdout, errors with a next
// step on stderr, and the exit codes.
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/terminal"
	"github.com/extract-system-blueprint/esb/internal/base/version"
)

// Main runs app on the process's arguments and returns its exit code. The
// first SIGINT or SIGTERM cancels the action's context; a second one kills.
func Main(app *cli.App) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	usage := func(_ *cli.Context, err error, _ bool) error { return Usagef("%w", err) }
	app.Version = version.Number
	app.HideHelpCommand = true
	app.DisableSliceFlagSeparator = true
	app.ExitErrHandler = func(*cli.Context, error) {}
	app.OnUsageError = usage
	for _, sub := range app.Commands {
		sub.OnUsageError = usage
		sub.HideHelpCommand = true
	}
	if app.Action == nil {
		app.Action = missingSubcommand
	}
	args, err := flagsFirst(app, os.Args)
	if err == nil {
		err = app.RunContext(ctx, args)
	}
	report(os.Stderr, app.Name, err)
	return ExitCode(err)
}

// Summary prints the command's one JSON value on stdout.
func Summary(c *cli.Context, v any) error {
	data, err := jsonfile.Marshal(v)
	if err != nil {
		return err
	}
	_, err = c.App.Writer.Write(data)
	return err
}

// Notef prints one line of progress or advice on stderr.
func Notef(c *cli.Context, format string, args ...any) {
	_, _ = fmt.Fprintln(c.App.ErrWriter, Printable(fmt.Sprintf(format, args...)))
}

// Require is a usage error unless every named flag has a value. The library's
// own Required prints the whole help on stdout, where the summary belongs.
func Require(c *cli.Context, flags ...string) error {
	for _, name := range flags {
		if c.String(name) == "" {
			return Usagef("--%s is required", name)
		}
	}
	return nil
}

// OneOf returns the choice that a flag names, in any letter case.
func OneOf[T ~string](c *cli.Context, flag string, choices ...T) (T, error) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		if strings.EqualFold(c.String(flag), string(choice)) {
			return choice, nil
		}
		names[i] = string(choice)
	}
	return "", Usagef("--%s is %q; use %s", flag, c.String(flag), strings.Join(names, " or "))
}

// Given returns those of the named flags that the user gave, as words for a later command.
func Given(c *cli.Context, flags ...string) (words []string) {
	for _, name := range flags {
		on, isSwitch := c.Value(name).(bool)
		switch {
		case on:
			words = append(words, "--"+name)
		case !isSwitch && c.IsSet(name):
			words = append(words, "--"+name, c.String(name))
		}
	}
	return words
}

// NoArgs is a usage error if the command was given a positional argument.
func NoArgs(c *cli.Context) error {
	if c.Args().Present() {
		return Usagef("unexpected argument %q", c.Args().First())
	}
	return nil
}

// Printable keeps a site's text from driving the terminal with control codes.
func Printable(s string) string { return terminal.Printable(s) }

// Quote writes word so that a POSIX shell reads it back as that one word.
func Quote(word string) string { return terminal.Quote(word) }

func missingSubcommand(c *cli.Context) error {
	var names []string
	for _, sub := range c.App.VisibleCommands() {
		names = append(names, sub.Name)
	}
	if c.Args().Present() {
		return Usagef("unknown command %q; use %s", c.Args().First(), strings.Join(names, ", "))
	}
	return Usagef("name a command: %s", strings.Join(names, ", "))
}

func report(w io.Writer, name string, err error) {
	if err == nil || errors.Is(err, ErrReported) {
		return
	}
	text := fmt.Sprintf("%s: %v\n", name, err)
	e, _ := errors.AsType[*Error](err)
	switch {
	case errors.Is(err, syscall.ENOSPC):
		text += "next: the disk is full; free some space and run the command again, which keeps what is stored\n"
	case e != nil && e.Next != "":
		text += "next: " + e.Next + "\n"
	case ExitCode(err) == ExitUsage:
		text += "next: see " + name + " --help\n"
	}
	_, _ = io.WriteString(w, Printable(text))
}

// flagsFirst moves positional arguments behind the flags, because urfave/cli
// stops parsing at the first one.
func flagsFirst(app *cli.App, args []string) ([]string, error) {
	flags, rest, known := slices.Clone(args[:1]), args[1:], app.Flags
	if len(app.Commands) > 0 {
		if len(rest) == 0 || app.Command(rest[0]) == nil {
			return args, nil
		}
		flags, known, rest = append(flags, rest[0]), app.Command(rest[0]).Flags, rest[1:]
	}
	var positional []string
	for i := 0; i < len(rest); i++ {
		switch arg := rest[i]; {
		case arg == "--":
			positional, i = append(positional, rest[i+1:]...), len(rest)
		case arg == "-" || !strings.HasPrefix(arg, "-"):
			positional = append(positional, arg)
		case arg == "-h" || arg == "--help":
			return append(flags, arg), nil
		case !takesValue(known, strings.TrimLeft(arg, "-")):
			flags = append(flags, arg)
		case i+1 == len(rest):
			return nil, Usagef("%s needs a value", arg)
		default:
			flags, i = append(flags, arg, rest[i+1]), i+1
		}
	}
	if len(positional) == 0 {
		return flags, nil
	}
	return slices.Concat(flags, []string{"--"}, positional), nil
}

func takesValue(flags []cli.Flag, name string) bool {
	return slices.ContainsFunc(flags, func(f cli.Flag) bool {
		doc, ok := f.(cli.DocGenerationFlag)
		return ok && doc.TakesValue() && slices.Contains(f.Names(), name)
	})
}
