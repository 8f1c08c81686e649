// Package guard decides on an agent's tool calls while an extraction runs. It
// keeps a well-meaning agent inside the authorisation; it is not a sandbox.
package guard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/extract-system-blueprint/esb/internal/plugin/guard/effects"
)

// deadline is well inside the hook's timeout, so that a block can still say why.
const deadline = 8 * time.Second

// outcome is the decision on one tool call. The zero value passes it.
type outcome struct {
	// Block is the message for the agent, if the call must not run.
	Block string
	// Ask is the question for the user, if only they may decide.
	Ask string
}

// check decides on the PreToolUse payload in stdin. During a run it fails
// closed: a payload it cannot read, a panic and the end of ctx all block.
func check(ctx context.Context, stdin io.Reader) outcome {
	var current atomic.Pointer[run]
	current.Store(findRun(""))
	failed := func(cause any) outcome {
		return current.Load().block(effects.Objection{
			Reason:  fmt.Sprintf("the call could not be checked: %v", cause),
			Instead: "try it again, or in smaller steps",
		})
	}
	done := make(chan outcome, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- failed(cause)
			}
		}()
		p, err := readPayload(stdin)
		if p.Cwd != "" {
			current.Store(findRun(p.Cwd))
		}
		if err != nil {
			done <- failed(err)
			return
		}
		done <- decide(ctx, current.Load(), p)
	}()
	select {
	case decided := <-done:
		return decided
	case <-ctx.Done():
		return failed(errors.New("the guard ran out of time"))
	}
}

func decide(ctx context.Context, r *run, p payload) outcome {
	e := p.effects(place(p.Cwd))
	if r != nil {
		if objection := r.judge(ctx, e); objection != nil {
			return r.block(*objection)
		}
	}
	if len(e.Asks) == 0 {
		return outcome{}
	}
	meanings := make([]string, len(e.Asks))
	for i, flag := range e.Asks {
		meanings[i] = flag.Name + " " + flag.Meaning + "."
	}
	return outcome{Ask: "Only you can decide this. " + strings.Join(meanings, " ")}
}

func (r *run) judge(ctx context.Context, e effects.Effects) *effects.Objection {
	if len(e.Objections) > 0 {
		return &e.Objections[0]
	}
	for _, w := range e.Writes {
		if folder := r.touched(w); folder != "" {
			return &effects.Objection{
				Reason:  "this could change " + folder + ", which holds the state of the run",
				Instead: "read it freely, and leave it out of what you write, move or delete; only authz-classify and blueprint-verdict write there",
			}
		}
	}
	if len(e.Fetches) > 0 {
		return r.admit(ctx, e.Fetches[0])
	}
	return nil
}

func place(cwd string) effects.Place {
	at := effects.Place{Vars: map[string]string{}, Zsh: filepath.Base(os.Getenv("SHELL")) == "zsh"}
	at.Dir, _ = filepath.Abs(cwd) // without a working folder, state folders are still known by name
	for _, name := range []string{"HOME", "CLAUDE_PROJECT_DIR", "ESB_AUTHZ_DIR", "ESB_VERDICT_DIR"} {
		if value := os.Getenv(name); value != "" {
			at.Vars[name] = value
		}
	}
	return at
}
