// Package langflag is the flag --lang, which every command that writes for a reader has.
package langflag

import (
	"os"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/lang"
)

// Flag declares --lang.
func Flag() cli.Flag {
	return &cli.StringFlag{Name: "lang", Usage: "write the documents in `LANG`: en or ja", DefaultText: "from the locale"}
}

// Resolve resolves the value of --lang. An empty one means the locale's.
func Resolve(flag string) (string, error) {
	if flag == "" {
		return string(lang.FromLocale(os.Getenv)), nil
	}
	l, ok := lang.Parse(flag)
	if !ok {
		return "", command.Usagef("--lang is %q; use en or ja", flag)
	}
	return string(l), nil
}
