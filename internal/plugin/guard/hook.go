package guard

import (
	"context"
	"io"

	"github.com/extract-system-blueprint/esb/internal/base/plainjson"
)

// The hook's exit codes. Claude Code takes any other as leave to go on.
const (
	exitPass  = 0
	exitBlock = 2
)

type reply struct {
	Output struct {
		Event    string `json:"hookEventName"`
		Decision string `json:"permissionDecision"`
		Reason   string `json:"permissionDecisionReason"`
	} `json:"hookSpecificOutput"`
}

// Hook answers one PreToolUse event and returns the exit code. A pass prints
// nothing, since "allow" would skip the user's own permission prompt.
func Hook(stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, cancel := context.WithTimeout(context.Background(), deadline)
	defer cancel()
	switch decided := check(ctx, stdin); {
	case decided.Block != "":
		_, _ = io.WriteString(stderr, decided.Block)
		return exitBlock
	case decided.Ask != "":
		var r reply
		r.Output.Event, r.Output.Decision, r.Output.Reason = "PreToolUse", "ask", decided.Ask
		data, err := plainjson.Marshal(r)
		if err == nil {
			_, err = stdout.Write(data)
		}
		if err != nil {
			return exitBlock
		}
	}
	return exitPass
}
