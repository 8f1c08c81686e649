package command

import (
	"errors"
	"fmt"
)

// The exit codes that every binary but the guard shares.
const (
	ExitOK        = 0
	ExitFailed    = 1 // refused, or a check failed
	ExitUsage     = 2
	ExitNoBrowser = 3
)

// Error is a failure that knows its exit code and the user's next step.
type Error struct {
	Code int
	Err  error
	Next string
}

func (e *Error) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// ErrReported ends a command with exit 1 after it has printed its own findings.
var ErrReported = errors.New("the check failed")

// Hint adds the next step to err and keeps its exit code.
func Hint(err error, format string, args ...any) error {
	return &Error{Code: ExitCode(err), Err: err, Next: fmt.Sprintf(format, args...)}
}

// Usagef reports a mistake on the command line.
func Usagef(format string, args ...any) error {
	return &Error{Code: ExitUsage, Err: fmt.Errorf(format, args...)}
}

// ExitCode is the status that err ends the process with.
func ExitCode(err error) int {
	if err == nil {
		return ExitOK
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return ExitFailed
}
