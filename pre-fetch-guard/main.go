// Command pre-fetch-guard is the plugin's PreToolUse hook.
//
// It starts before each of an agent's tool calls and has no flags, so it does
// without package command, whose library is slow to load.
package main

import (
	"fmt"
	"os"

	"github.com/extract-system-blueprint/esb/internal/base/version"
	"github.com/extract-system-blueprint/esb/internal/plugin/guard"
)

const help = `NAME:
   pre-fetch-guard - keep an agent's tool calls inside the authorisation of a blueprint run

USAGE:
   pre-fetch-guard < PAYLOAD

VERSION:
   ` + version.Number + `

DESCRIPTION:
   Reads a Claude Code PreToolUse payload on stdin. Exit 0 passes the call, or asks
   the user; exit 2 blocks it, with the reason on stderr. It opens no connection.

   Example:
     echo '{"tool_name":"Bash","tool_input":{"command":"curl https://example.com/"}}' | ESB_RUN=1 pre-fetch-guard

GLOBAL OPTIONS:
   --help, -h     show help
   --version, -v  print the version`

func main() {
	if len(os.Args) == 1 {
		os.Exit(guard.Hook(os.Stdin, os.Stdout, os.Stderr))
	}
	switch os.Args[1] {
	case "--help", "-help", "-h":
		fmt.Println(help)
	case "--version", "-version", "-v":
		fmt.Println("pre-fetch-guard version", version.Number)
	default:
		const exitUsage = 2
		fmt.Fprintln(os.Stderr, "pre-fetch-guard: give the payload on stdin, with no arguments\nnext: see pre-fetch-guard --help")
		os.Exit(exitUsage)
	}
}
