// Command pre-fetch-guard is the plugin's PreToolUse hook.
package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/plugin/guard"
)

func main() {
	// The hook runs before every tool call, so it skips flag parsing and signal handling.
	if len(os.Args) == 1 {
		os.Exit(guard.Hook(os.Stdin, os.Stdout, os.Stderr))
	}
	os.Exit(command.Main(&cli.App{
		Name:      "pre-fetch-guard",
		Usage:     "keep an agent's tool calls inside the authorisation of a blueprint run",
		UsageText: "pre-fetch-guard < PAYLOAD",
		Description: `Reads a Claude Code PreToolUse payload on stdin. Exit 0 passes the call, or asks
the user; exit 2 blocks it, with the reason on stderr. It opens no connection.

Example:
  echo '{"tool_name":"Bash","tool_input":{"command":"curl https://example.com/"}}' | ESB_RUN=1 pre-fetch-guard`,
		Action: func(*cli.Context) error { return command.Usagef("give the payload on stdin, with no arguments") },
	}))
}
